"""Changing a tile's shape."""

from __future__ import annotations

from collections.abc import Iterable

from asc2._context import builder, error_here
from asc2._values import operands as check
from asc2._values.scalar import Integer
from asc2._values.tile import LocalTensor, as_tile
from asc2._values.tile_base import tile_handle
from ascsim import _engine


def reshape(input: LocalTensor, *shape: Integer | Iterable[Integer]) -> LocalTensor:
    """The same elements, in row-major order, under another shape. There is no -1."""
    return as_tile(input, "input").reshape(*shape)


def ravel(input: LocalTensor) -> LocalTensor:
    """The same elements in one dimension."""
    return as_tile(input, "input").ravel()


def expand_dims(input: LocalTensor, *axis: int) -> LocalTensor:
    """Inserts a dimension of size 1 at each axis of the result."""
    return as_tile(input, "input").expand_dims(*axis)


def squeeze(input: LocalTensor, *axis: int) -> LocalTensor:
    """Drops the given dimensions of size 1, or all of them."""
    return as_tile(input, "input").squeeze(*axis)


def transpose(input: LocalTensor, *axis: int) -> LocalTensor:
    """Dimension i of the result is dimension `axis[i]` of the input. With no axes, swaps the last two."""
    return as_tile(input, "input").transpose(*axis)


def broadcast_to(input: LocalTensor, *shape: Integer | Iterable[Integer]) -> LocalTensor:
    """Repeats a tile along its dimensions of size 1, and along new leading ones."""
    return as_tile(input, "input").broadcast_to(*shape)


def broadcast_shapes(*shapes: Iterable[int]) -> tuple[int, ...]:
    """The shape that they all broadcast to. Works outside a kernel too."""
    if not shapes:
        raise error_here(ValueError, "broadcast_shapes needs at least one shape")
    common: list[int] = []
    for shape in map(check.shape, shapes):
        both = _engine.broadcast_shapes(common, shape)
        if both is None or min(shape, default=0) <= 0:
            raise error_here(RuntimeError, f"the shapes {common} and {shape} do not broadcast")
        common = both
    return tuple(common)


def broadcast_tensors(*tensors: LocalTensor) -> tuple[LocalTensor, ...]:
    """The tiles, each broadcast to their common shape."""
    for tensor in tensors:
        tile_handle(tensor, "tensors")
    return tuple(broadcast_to(tensor, broadcast_shapes(*(each.shape for each in tensors))) for tensor in tensors)


def reindex(src: LocalTensor, index: LocalTensor) -> LocalTensor:
    """`src.ravel()[index]`: the elements at the int32 positions `index`, in the shape of `index`."""
    return LocalTensor(builder().reindex(tile_handle(src, "src"), tile_handle(index, "index")))
