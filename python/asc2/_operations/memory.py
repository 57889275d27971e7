"""Moving data between global memory and tiles."""

from __future__ import annotations

from collections.abc import Iterable
from typing import overload

from asc2._context import builder, error_here
from asc2._enums import DistribMode, TensorLocation
from asc2._values import operands as check
from asc2._values.global_tensor import GlobalTensor, tensor_handle
from asc2._values.operands import Location
from asc2._values.scalar import Integer, Number, PlainValue
from asc2._values.tile import LocalTensor
from asc2._values.tile_base import tile_handle
from ascsim import _engine
from ascsim._engine import Atomic


@overload
def copy_in(src: GlobalTensor, offsets: Iterable[Integer]) -> PlainValue: ...
@overload
def copy_in(
    src: GlobalTensor,
    offsets: Iterable[Integer],
    shape: Iterable[Integer],
    location: Location = ...,
    *,
    real_shape: Iterable[Integer] | None = None,
    pad_value: Number | None = None,
) -> LocalTensor: ...
def copy_in(
    src: GlobalTensor,
    offsets: Iterable[Integer],
    shape: Iterable[Integer] | None = None,
    location: Location = TensorLocation.Auto,
    *,
    real_shape: Iterable[Integer] | None = None,
    pad_value: Number | None = None,
) -> LocalTensor | PlainValue:
    """Loads the tile of `shape` that starts at `offsets` in `src`; with no shape, that one element as a scalar.

    No offset may be negative. The copy stops at the tensor's far edges, and at `real_shape`. The rest of the tile
    gets `pad_value`; without one it is 0 for the cube or under `real_shape`, and otherwise undefined.
    """
    tensor, at = tensor_handle(src, "src"), check.numbers(offsets, "offsets")
    if shape is None:
        if real_shape is not None or pad_value is not None:
            message = f"{'pad_value' if real_shape is None else 'real_shape'} has no meaning when one element is loaded"
            raise error_here(ValueError, message, "give a shape")
        return PlainValue(builder().load_scalar(tensor, at))
    cut, pad = check.optional_numbers(real_shape, "real_shape"), check.optional_number(pad_value, "pad_value")
    return LocalTensor(builder().load(tensor, at, check.shape(shape), check.memory(location), cut, pad))


def copy_out(
    src: LocalTensor | Number,
    dst: GlobalTensor,
    offsets: Iterable[Integer],
    *,
    real_shape: Iterable[Integer] | None = None,
) -> None:
    """Stores a tile, which must have the dtype of `dst`, or a number at `offsets`.

    A tile is clipped at `real_shape` and at the tensor's far edges. A number or a one-element tile is a scalar store,
    and must lie inside the tensor.
    """
    source, tensor = check.operand(src, "src"), tensor_handle(dst, "dst")
    cut = check.optional_numbers(real_shape, "real_shape")
    builder().store(source, tensor, check.numbers(offsets, "offsets"), cut, Atomic.none)


def copy(
    src: LocalTensor,
    offsets: Iterable[Integer] | None = None,
    shape: Iterable[Integer] | None = None,
    location: Location | None = None,
    distrib: DistribMode | None = None,
) -> LocalTensor:
    """Copies the window of `shape` at `offsets` in a tile, by default all of it, to `location`.

    `distrib` shares the copy between two vector cores. With a split or a join, `shape` is that of the result.
    """
    tile, at = tile_handle(src, "src"), check.optional_numbers(offsets, "offsets")
    memory = None if location is None else check.memory(location)
    window = None if shape is None else check.shape(shape)
    if distrib is None:
        return LocalTensor(builder().copy(tile, at, src.shape if window is None else window, memory))
    if not isinstance(distrib, DistribMode):
        raise check.wrong_kind("distrib", "a DistribMode", distrib)
    return LocalTensor(builder().distribute(tile, _engine.DistribMode[distrib.name], at, window, memory))


def gather(
    src: GlobalTensor,
    offsets: Iterable[Integer],
    dim: int,
    index: LocalTensor,
    check_bounds: bool = True,
    num_indices: Integer | None = None,
    pad_value: Number | None = None,
) -> LocalTensor:
    """`result[i] = src[offsets[0], ..., offsets[dim] + index[i]]`, with its rows padded to 32 bytes.

    An index outside the tensor gives an entry of `pad_value`, by default 0. Only `num_indices` entries are loaded.
    """
    return LocalTensor(
        builder().gather(
            tensor_handle(src, "src"),
            check.numbers(offsets, "offsets"),
            check.integer(dim, "dim"),
            tile_handle(index, "index"),
            check.flag(check_bounds, "check_bounds"),
            check.optional_number(num_indices, "num_indices"),
            check.number(0 if pad_value is None else pad_value, "pad_value"),
        )
    )


def scatter(
    src: LocalTensor,
    dim: int,
    index: LocalTensor,
    dst: GlobalTensor,
    offsets: Iterable[Integer],
    check_bounds: bool = True,
    num_indices: Integer | None = None,
) -> None:
    """`dst[offsets[0], ..., offsets[dim] + index[i]] = src[i]` for rising i. Indices outside the tensor are skipped."""
    builder().scatter(
        tile_handle(src, "src"),
        tensor_handle(dst, "dst"),
        check.numbers(offsets, "offsets"),
        check.integer(dim, "dim"),
        tile_handle(index, "index"),
        check.flag(check_bounds, "check_bounds"),
        check.optional_number(num_indices, "num_indices"),
    )


def _combine(atomic: Atomic, src: LocalTensor, dst: GlobalTensor, offsets: Iterable[Integer]) -> None:
    builder().store(tile_handle(src, "src"), tensor_handle(dst, "dst"), check.numbers(offsets, "offsets"), None, atomic)


def atomic_add(src: LocalTensor, dst: GlobalTensor, offsets: Iterable[Integer]) -> None:
    """A `copy_out` that adds to what is there, atomically across blocks."""
    _combine(Atomic.add, src, dst, offsets)


def atomic_max(src: LocalTensor, dst: GlobalTensor, offsets: Iterable[Integer]) -> None:
    """A `copy_out` that keeps the larger of each pair, atomically across blocks."""
    _combine(Atomic.max, src, dst, offsets)


def atomic_min(src: LocalTensor, dst: GlobalTensor, offsets: Iterable[Integer]) -> None:
    """A `copy_out` that keeps the smaller of each pair, atomically across blocks."""
    _combine(Atomic.min, src, dst, offsets)
