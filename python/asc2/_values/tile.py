"""Tiles. A function such as `asc2.reshape` calls the method of the same name, and has its full description."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple, NoReturn, cast

from asc2._context import builder, error_here
from asc2._dtypes import DataType, float32, int8, int32, int64, is_torch_dtype
from asc2._enums import RoundMode, TensorLocation
from asc2._values import operands as check
from asc2._values.elementwise_methods import ElementwiseMethods
from asc2._values.operands import Location
from asc2._values.scalar import Integer, Number, PlainValue
from asc2._values.tile_base import tile_handle
from ascsim import _engine
from ascsim._engine import ReduceOp, VectorOp


def _axes(arguments: tuple[int, ...], rank: int) -> list[int]:
    axes = [check.integer(axis, "axis") for axis in check.spread(arguments)]
    if not all(-rank <= axis < rank for axis in axes):
        raise error_here(RuntimeError, f"an axis of {axes} is out of range for a shape of rank {rank}")
    return [axis % rank for axis in axes]


class Sorted(NamedTuple):
    """What `sort` and `topk` give."""

    values: LocalTensor
    indices: LocalTensor


class LocalTensor(ElementwiseMethods):
    """A tile: an immutable array of constant shape in one of the core's memories."""

    def to(
        self,
        dtype: DataType | Location | None = None,
        round_mode: RoundMode = RoundMode.Default,
        *,
        location: Location | None = None,
    ) -> LocalTensor:
        """Given a dtype, `asc2.cast`; given a location, `asc2.copy`."""
        if not isinstance(round_mode, RoundMode):
            raise check.wrong_kind("round_mode", "a RoundMode", round_mode)
        if (isinstance(dtype, DataType) or is_torch_dtype(dtype)) and location is None:
            return LocalTensor(
                builder().cast(self._handle, check.dtype_code(dtype), _engine.RoundMode[round_mode.name])
            )
        target = location if dtype is None else dtype if location is None else None
        if not isinstance(target, TensorLocation | str):
            message = f"`to` takes either a dtype, such as asc2.float16, or a location, not {dtype!r}"
            raise error_here(RuntimeError, message)
        if round_mode is not RoundMode.Default:
            raise error_here(RuntimeError, "a round_mode applies to a change of dtype, not of location")
        if TensorLocation(target) is self.location:
            return self
        return LocalTensor(builder().copy(self._handle, None, self.shape, check.memory(target)))

    def _reduce(self, op: ReduceOp, dims: tuple[int, ...], keep_dims: bool) -> Any:
        axes = [check.integer(dim, "dims") for dim in dims]
        return wrap(builder().reduce(op, self._handle, axes, check.flag(keep_dims, "keep_dims")))

    def sum(self, *dims: int, keep_dims: bool = False) -> Any:
        """`asc2.reduce_sum` of this tile."""
        return self._reduce(ReduceOp.sum, dims, keep_dims)

    def max(self, *dims: int, keep_dims: bool = False) -> Any:
        """`asc2.reduce_max` of this tile."""
        return self._reduce(ReduceOp.max, dims, keep_dims)

    def min(self, *dims: int, keep_dims: bool = False) -> Any:
        """`asc2.reduce_min` of this tile."""
        return self._reduce(ReduceOp.min, dims, keep_dims)

    def prod(self, *dims: int, keep_dims: bool = False) -> Any:
        """`asc2.reduce_prod` of this tile."""
        return self._reduce(ReduceOp.prod, dims, keep_dims)

    def softmax(self) -> LocalTensor:
        """`asc2.softmax` of this tile."""
        return LocalTensor(builder().softmax(self._handle))

    def cumsum(self, axis: int, *, algorithm: Literal["linebyline", "sklansky"] = "linebyline") -> LocalTensor:
        """`asc2.cumsum` of this tile."""
        if algorithm not in ("linebyline", "sklansky"):
            raise error_here(ValueError, f"`algorithm` must be 'linebyline' or 'sklansky', not {algorithm!r}")
        return LocalTensor(builder().cumsum(self._handle, check.integer(axis, "axis"), algorithm == "sklansky"))

    def reshape(self, *shape: Integer | Iterable[Integer]) -> LocalTensor:
        """`asc2.reshape` of this tile."""
        return LocalTensor(builder().reshape(self._handle, check.shape(check.spread(shape))))

    def ravel(self) -> LocalTensor:
        """`asc2.ravel` of this tile."""
        return self.reshape(self.size)

    def expand_dims(self, *axis: int) -> LocalTensor:
        """`asc2.expand_dims` of this tile."""
        shape = list(self.shape)
        for position in sorted(set(_axes(axis, self.rank + len(set(check.spread(axis)))))):
            shape.insert(position, 1)
        return self.reshape(shape)

    def squeeze(self, *axis: int) -> LocalTensor:
        """`asc2.squeeze` of this tile."""
        dropped = _axes(axis, self.rank) or [i for i, extent in enumerate(self.shape) if extent == 1]
        if any(self.shape[i] != 1 for i in dropped):
            message = f"squeeze drops only dimensions of size 1, not axis {dropped} of shape {self.shape}"
            raise error_here(RuntimeError, message)
        return self.reshape([extent for i, extent in enumerate(self.shape) if i not in dropped])

    def transpose(self, *axis: int) -> LocalTensor:
        """`asc2.transpose` of this tile."""
        return LocalTensor(builder().transpose(self._handle, _axes(axis, self.rank)))

    @property
    def T(self) -> LocalTensor:
        """The tile with its last two dimensions swapped."""
        return self.transpose()

    def broadcast_to(self, *shape: Integer | Iterable[Integer]) -> LocalTensor:
        """`asc2.broadcast_to` of this tile."""
        return LocalTensor(builder().broadcast(self._handle, check.shape(check.spread(shape))))

    def exp2(self) -> LocalTensor:
        """`asc2.exp2` of this tile."""
        if not self.dtype.is_float():
            raise error_here(RuntimeError, f"exp2 does not take dtype {self.dtype}; it takes float16 or float32")
        return 2**self

    def rsqrt(self) -> LocalTensor:
        """`asc2.rsqrt` of this tile."""
        return 1 / self.sqrt()

    def sigmoid(self) -> LocalTensor:
        """`asc2.sigmoid` of this tile."""
        return self._unary(VectorOp.sigmoid, self)

    def clamp(self, min: LocalTensor | Number | None = None, max: LocalTensor | Number | None = None) -> LocalTensor:
        """`asc2.clamp` of this tile."""
        if min is None and max is None:
            raise error_here(ValueError, "clamp needs `min`, `max` or both")
        raised = self if min is None else self._binary(VectorOp.maximum, self, min)
        return raised if max is None else self._binary(VectorOp.minimum, raised, max)

    def view(self, dtype: DataType) -> LocalTensor:
        """`asc2.bitcast` of this tile."""
        return LocalTensor(builder().bitcast(self._handle, check.dtype_code(dtype)))

    def get_value(self, index: Integer) -> PlainValue:
        """One element of a tile in UB, as a scalar. `index` counts the elements in row-major order."""
        return PlainValue(builder().element(self._handle, check.number(index, "index")))

    def mean(self, *dims: int, keep_dims: bool = False) -> Any:
        """`asc2.mean` of this tile."""
        if not self.dtype.is_float():
            raise self._needs_float32("mean")
        total = self.to(float32).sum(*dims, keep_dims=keep_dims)
        count = self.size // getattr(total, "size", 1)
        return wrap(builder().unmasked(lambda: (total / count)._handle)).to(self.dtype)

    def _needs_float32(self, operation: str) -> Exception:
        steps = ".to(asc2.float16)" * (self.dtype is int8) + ".to(asc2.float32)"
        message = f"{operation} does not take dtype {self.dtype}"
        return error_here(RuntimeError, message, f"convert the operand first, as in tile{steps}")

    def _position_of(self, op: ReduceOp, dim: int | None, keep_dims: bool) -> Any:
        if self.dtype is int64:
            raise self._needs_float32(f"arg{op.name}")
        values = self.to(float32) if self.dtype.is_float() else self
        if dim is None:
            values = values.ravel()
        (axis,) = _axes((dim or 0,), values.rank)
        is_whole = dim is None or (values.rank == 1 and not keep_dims)
        dims, length = () if is_whole else (axis,), values.shape[axis]
        is_best = values == values._reduce(op, dims, not is_whole)
        if values.dtype.is_float():
            is_best |= ~(values == values)  # As in torch, a NaN wins.
        # Every chip can reduce float32, which holds any position exactly.
        positions = LocalTensor(builder().arange(length, float32._code))
        positions = positions.reshape(length, *[1] * (values.rank - 1 - axis))
        candidates = LocalTensor(builder().where(is_best._handle, positions._handle, length))
        return candidates.min(*dims, keep_dims=keep_dims).to(int32)

    def argmax(self, dim: int | None = None, *, keep_dims: bool = False) -> Any:
        """`asc2.argmax` of this tile."""
        return self._position_of(ReduceOp.max, dim, keep_dims)

    def argmin(self, dim: int | None = None, *, keep_dims: bool = False) -> Any:
        """`asc2.argmin` of this tile."""
        return self._position_of(ReduceOp.min, dim, keep_dims)

    def sort(self, descending: bool = False) -> Sorted:
        """`asc2.sort` of this tile."""
        return self.topk(self.shape[-1], largest=check.flag(descending, "descending"))

    def topk(self, k: Integer, *, largest: bool = True) -> Sorted:
        """`asc2.topk` of this tile."""
        values, indices = builder().sort(self._handle, check.extent(k, "k"), check.flag(largest, "largest"))
        return Sorted(LocalTensor(values), LocalTensor(indices))

    def __floordiv__(self, other: LocalTensor | Number) -> LocalTensor:
        return LocalTensor(builder().floor_divide(self._handle, check.operand(other, "other")))

    def __rfloordiv__(self, other: Number) -> LocalTensor:
        return LocalTensor(builder().floor_divide(check.operand(other, "input"), self._handle))

    def __matmul__(self, other: LocalTensor) -> LocalTensor:
        return LocalTensor(builder().matmul(self._handle, tile_handle(other, "other"), None, False))

    def __rmatmul__(self, other: LocalTensor) -> LocalTensor:
        return as_tile(other, "input") @ self

    def __neg__(self) -> LocalTensor:
        return self * -1

    def __pos__(self) -> LocalTensor:
        return self

    def __getitem__(self, index: object) -> NoReturn:
        hint = "take a window with asc2.copy(tile, offsets, shape)"
        raise error_here(TypeError, "a tile cannot be indexed or sliced", hint)

    def __repr__(self) -> str:
        return f"a {self.dtype}{list(self.shape)} tile"


def as_tile(value: Any, name: str) -> LocalTensor:
    """The argument itself, after a check that it really is a tile."""
    tile_handle(value, name)
    return cast(LocalTensor, value)


def wrap(handle: _engine.Value) -> Any:
    """A value of the builder as a tile or a scalar."""
    return LocalTensor(handle) if builder().type(handle).shape else PlainValue(handle)
