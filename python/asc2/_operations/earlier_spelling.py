"""The vendor's earlier spelling of asc2, which its published branch and tests use. Nothing is added to it."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from asc2._context import error_here
from asc2._enums import TensorLocation
from asc2._operations import control, creation, cube, memory
from asc2._values import operands as check
from asc2._values.global_tensor import GlobalTensor, global_tensor
from asc2._values.operands import Location
from asc2._values.scalar import Integer, Number
from asc2._values.tile import LocalTensor

tensor = global_tensor
Tensor = GlobalTensor
Tile = LocalTensor
TileLocation = TensorLocation

_Function = TypeVar("_Function", bound=Callable[..., Any])
_Call = tuple[tuple[Any, ...], dict[str, Any]]


def _offsets(tile_id: Iterable[Integer] | None, offsets: Iterable[Integer] | None, shape: Iterable[Integer]) -> Any:
    if (tile_id is None) == (offsets is None):
        raise error_here(ValueError, "give exactly one of `tile_id` and `offsets`")
    if tile_id is None:
        return offsets
    ids, extents = check.entries(tile_id, "tile_id"), list(shape)
    return [index * extent for index, extent in zip(ids, [1] * (len(ids) - len(extents)) + extents, strict=False)]


def load(
    tensor: GlobalTensor,
    *positional: Any,
    shape: Any = None,
    tile_id: Iterable[Integer] | None = None,
    offsets: Iterable[Integer] | None = None,
    location: Location = TensorLocation.Auto,
    real_shape: Iterable[Integer] | None = None,
    pad_value: Number | None = 0,
) -> Any:
    """`copy_in`, as `load(tensor, shape, offsets=...)`, the same with `tile_id=`, or `load(tensor, offsets, shape)`."""
    order = ("offsets", "shape", "location") if tile_id is None and offsets is None else ("shape", "location")
    if len(positional) > len(order):
        raise error_here(TypeError, f"after the tensor, load takes only {', '.join(order)} by position")
    given = {"offsets": offsets, "shape": shape, "location": location, **dict(zip(order, positional, strict=False))}
    at = _offsets(tile_id, given["offsets"], given["shape"] or ())
    if given["shape"] is None and type(pad_value) is int and pad_value == 0:
        pad_value = None
    return memory.copy_in(tensor, at, given["shape"], given["location"], real_shape=real_shape, pad_value=pad_value)


def store(
    value: LocalTensor | Number,
    tensor: GlobalTensor,
    offsets: Iterable[Integer] | None = None,
    *,
    tile_id: Iterable[Integer] | None = None,
    real_shape: Iterable[Integer] | None = None,
) -> None:
    """`copy_out`, at `offsets` or at the `tile_id`-th tile along each dimension."""
    memory.copy_out(value, tensor, _offsets(tile_id, offsets, getattr(value, "shape", ())), real_shape=real_shape)


def num_tiles(tensor: GlobalTensor, axis: int, shape: Iterable[int]) -> Integer:
    """How many tiles of `shape` cover that axis of the tensor."""
    return control.ceildiv(tensor.shape[axis], list(shape)[axis])


class range(control.range):
    __doc__ = control.range.__doc__

    def __init__(
        self, *bounds: Integer, unroll_factor: int = 1, gm_barrier: bool = False, parallel: bool = True
    ) -> None:
        super().__init__(*bounds, unroll_factor=unroll_factor, gm_barrier=gm_barrier)
        self.gm_barrier |= not check.flag(parallel, "parallel")


def _also(function: _Function, respell: Callable[..., _Call]) -> _Function:
    """The function, under its own signature, taking the earlier form of call as well."""

    @functools.wraps(function)
    def either(*args: Any, **kwargs: Any) -> Any:
        args, kwargs = respell(*args, **kwargs)
        return function(*args, **kwargs)

    return either  # type: ignore[return-value]


def _shape_second(*args: Any, **kwargs: Any) -> _Call:
    if "tile" in kwargs:
        kwargs["src"] = kwargs.pop("tile")
    # As offsets, positive numbers would push a window of the whole tile out of that tile.
    if (
        len(args) == 2
        and "shape" not in kwargs
        and ("offsets" in kwargs or all(type(n) is int and n > 0 for n in args[1] or [0]))
    ):
        return args[:1], {**kwargs, "shape": args[1]}
    return args, kwargs


def _accumulator_last(*args: Any, **kwargs: Any) -> _Call:
    if len(args) == 2 and "acc" in kwargs:
        return (kwargs.pop("acc"), *args), kwargs
    in_l0c = [getattr(tile, "location", None) is TensorLocation.L0C for tile in args]
    return (args[2], *args[:2]) if in_l0c == [False, False, True] else args, kwargs


def _trailing_location(position: int) -> Callable[..., _Call]:
    def respell(*args: Any, location: Location = TensorLocation.UB, **kwargs: Any) -> _Call:
        if TensorLocation(args[position] if len(args) > position else location).name not in ("UB", "Auto"):
            raise error_here(
                RuntimeError, "a filled tile's location is always UB", "for an accumulator, use asc2.zeros_acc"
            )
        return args[:position] + args[position + 1 :], kwargs

    return respell


def _tile_and_tensor(*args: Any, **kwargs: Any) -> _Call:
    return args, {{"tile": "src", "tensor": "dst"}.get(name, name): value for name, value in kwargs.items()}


def _index_before_dim(*args: Any, **kwargs: Any) -> _Call:
    if len(args) > 2 and isinstance(args[2], LocalTensor):
        kwargs |= dict(zip(("index", "dim", "check_bounds", "num_indices", "pad_value"), args[2:], strict=False))
        args = args[:2]
    if (real_shape := kwargs.pop("real_shape", None)) is not None:
        kwargs["num_indices"] = real_shape if check.is_number(real_shape) else real_shape[0]
    return args, kwargs


def _index_first(*args: Any, **kwargs: Any) -> _Call:
    if len(args) > 1 and isinstance(args[1], LocalTensor):
        return (), kwargs | dict(
            zip(("index", "src", "dst", "offsets", "dim", "check_bounds", "num_indices"), args, strict=False)
        )
    return args, kwargs


copy = _also(memory.copy, _shape_second)
gather = _also(memory.gather, _index_before_dim)
scatter = _also(memory.scatter, _index_first)
atomic_add = _also(memory.atomic_add, _tile_and_tensor)
atomic_max = _also(memory.atomic_max, _tile_and_tensor)
atomic_min = _also(memory.atomic_min, _tile_and_tensor)
matmul_acc = _also(cube.matmul_acc, _accumulator_last)
full = _also(creation.full, _trailing_location(3))
zeros = _also(creation.zeros, _trailing_location(2))
full_like = _also(creation.full_like, _trailing_location(2))
zeros_like = _also(creation.zeros_like, _trailing_location(1))
