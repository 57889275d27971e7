"""Element-wise functions that are built from other operations."""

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
