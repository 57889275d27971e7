"""Changing a tile's shape."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from asc2 import _operands as check
from asc2._context import builder, mistake
from asc2._operands import Integer
from ascsim import _engine

if TYPE_CHECKING:
    from asc2._tile import LocalTensor


def _axes(arguments: tuple[int, ...], rank: int) -> list[int]:
    axes = [check.integer(axis, "axis") for axis in check.spread(arguments)]
    if not all(-rank <= axis < rank for axis in axes):
        raise mistake(RuntimeError, f"an axis of {axes} is out of range for a shape of rank {rank}")
    return [axis % rank for axis in axes]


def reshape(input: LocalTensor, *shape: Integer | Iterable[Integer]) -> LocalTensor:
    """The same elements, in row-major order, under another shape. There is no -1."""
    return check.wrap_tile(builder().reshape(check.tile(input, "input"), check.shape(check.spread(shape))))


def ravel(input: LocalTensor) -> LocalTensor:
    """The same elements in one dimension."""
    check.tile(input, "input")
    return reshape(input, input.size)


def expand_dims(input: LocalTensor, *axis: int) -> LocalTensor:
    """Inserts a dimension of size 1 at each axis of the result."""
    check.tile(input, "input")
    shape = list(input.shape)
    for position in sorted(set(_axes(axis, input.rank + len(set(check.spread(axis)))))):
        shape.insert(position, 1)
    return reshape(input, shape)


def squeeze(input: LocalTensor, *axis: int) -> LocalTensor:
    """Drops the given dimensions of size 1, or all of them."""
    check.tile(input, "input")
    dropped = _axes(axis, input.rank) or [i for i, extent in enumerate(input.shape) if extent == 1]
    if any(input.shape[i] != 1 for i in dropped):
        raise mistake(
            RuntimeError, f"squeeze drops only dimensions of size 1, not axis {dropped} of shape {input.shape}"
        )
    return reshape(input, [extent for i, extent in enumerate(input.shape) if i not in dropped])


def transpose(input: LocalTensor, *axis: int) -> LocalTensor:
    """Dimension i of the result is dimension `axis[i]` of the input. With no axes, swaps the last two."""
    return check.wrap_tile(builder().transpose(check.tile(input, "input"), _axes(axis, input.rank)))


def broadcast_to(input: LocalTensor, *shape: Integer | Iterable[Integer]) -> LocalTensor:
    """Repeats a tile along its dimensions of size 1, and along new leading ones."""
    return check.wrap_tile(builder().broadcast(check.tile(input, "input"), check.shape(check.spread(shape))))


def broadcast_shapes(*shapes: Iterable[int]) -> tuple[int, ...]:
    """The shape that they all broadcast to. Works outside a kernel too."""
    if not shapes:
        raise mistake(ValueError, "broadcast_shapes needs at least one shape")
    common: list[int] = []
    for shape in map(check.shape, shapes):
        both = _engine.broadcast_shapes(common, shape)
        if both is None or min(shape, default=0) <= 0:
            raise mistake(RuntimeError, f"the shapes {common} and {shape} do not broadcast")
        common = both
    return tuple(common)


def broadcast_tensors(*tensors: LocalTensor) -> tuple[LocalTensor, ...]:
    """The tiles, each broadcast to their common shape."""
    for tensor in tensors:
        check.tile(tensor, "tensors")
    return tuple(broadcast_to(tensor, broadcast_shapes(*(each.shape for each in tensors))) for tensor in tensors)
