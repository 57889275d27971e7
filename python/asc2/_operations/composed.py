"""Element-wise functions that are built from other operations."""

from __future__ import annotations

from asc2._values.scalar import Number
from asc2._values.tile import LocalTensor, as_tile


def negative(input: LocalTensor) -> LocalTensor:
    """`-input`."""
    return -as_tile(input, "input")


def exp2(input: LocalTensor) -> LocalTensor:
    """2 to the power of each element."""
    return as_tile(input, "input").exp2()


def rsqrt(input: LocalTensor) -> LocalTensor:
    """`1 / sqrt(input)`, not the chip's approximation of it."""
    return as_tile(input, "input").rsqrt()


def sigmoid(input: LocalTensor) -> LocalTensor:
    """`1 / (1 + exp(-input))`. An addition of ascsim's."""
    return as_tile(input, "input").sigmoid()


def clamp(
    input: LocalTensor, min: LocalTensor | Number | None = None, max: LocalTensor | Number | None = None
) -> LocalTensor:
    """`minimum(maximum(input, min), max)`; either bound may be left out. An addition of ascsim's."""
    return as_tile(input, "input").clamp(min, max)
