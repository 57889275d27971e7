"""Tiles."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, NoReturn

from asc2 import _creation, _cube, _elementwise, _memory, _reductions, _shapes
from asc2._context import mistake
from asc2._dtypes import DataType
from asc2._enums import RoundMode, TensorLocation
from asc2._operands import Location, RunTimeValue
from ascsim import _engine


def _reflected(function: Callable[[Any, Any], LocalTensor]) -> Callable[[LocalTensor, Any], LocalTensor]:
    return lambda self, other: function(other, self)


class LocalTensor(RunTimeValue):
    """A tile: an immutable array of constant shape in one of the core's memories."""

    def __init__(self, handle: _engine.Value, described: _engine.Type) -> None:
        super().__init__(handle, described.dtype)
        self.shape: tuple[int, ...] = tuple(described.shape)
        self.rank: int = len(self.shape)
        self.size: int = math.prod(self.shape)
        memory = "Auto" if described.location is None else described.location.name
        self.location: TensorLocation = TensorLocation("FIX" if memory == "FB" else memory)

    def to(
        self,
        dtype: DataType | Location | None = None,
        round_mode: RoundMode = RoundMode.Default,
        *,
        location: Location | None = None,
    ) -> LocalTensor:
        """Given a dtype, `cast`; given a location, `copy`."""
        if isinstance(dtype, DataType) and location is None:
            return _creation.cast(self, dtype, round_mode)
        target = location if dtype is None else dtype if location is None else None
        if not isinstance(target, TensorLocation | str):
            raise mistake(
                RuntimeError, f"`to` takes either a dtype, such as asc2.float16, or a location, not {dtype!r}"
            )
        return self if TensorLocation(target) is self.location else _memory.copy(self, location=target)

    @property
    def T(self) -> LocalTensor:
        """The tile with its last two dimensions swapped."""
        return _shapes.transpose(self)

    sum = _reductions.reduce_sum
    max = _reductions.reduce_max
    min = _reductions.reduce_min
    prod = _reductions.reduce_prod
    softmax = _reductions.softmax
    cumsum = _reductions.cumsum

    broadcast_to = _shapes.broadcast_to
    reshape = _shapes.reshape
    ravel = _shapes.ravel
    expand_dims = _shapes.expand_dims
    squeeze = _shapes.squeeze
    transpose = _shapes.transpose

    abs = __abs__ = _elementwise.abs
    ceil = _elementwise.ceil
    floor = _elementwise.floor
    relu = _elementwise.relu
    sqrt = _elementwise.sqrt
    rsqrt = _elementwise.rsqrt
    exp = _elementwise.exp
    exp2 = _elementwise.exp2
    log = _elementwise.log
    log2 = _elementwise.log2
    sin = _elementwise.sin
    cos = _elementwise.cos
    tan = _elementwise.tan
    sinh = _elementwise.sinh
    cosh = _elementwise.cosh
    tanh = _elementwise.tanh
    erf = _elementwise.erf

    __add__, __radd__ = _elementwise.add, _reflected(_elementwise.add)
    __sub__, __rsub__ = _elementwise.sub, _reflected(_elementwise.sub)
    __mul__, __rmul__ = _elementwise.mul, _reflected(_elementwise.mul)
    __truediv__, __rtruediv__ = _elementwise.div, _reflected(_elementwise.div)
    __floordiv__, __rfloordiv__ = __truediv__, __rtruediv__
    __pow__, __rpow__ = _elementwise.pow, _reflected(_elementwise.pow)
    __and__, __rand__ = _elementwise.bitwise_and, _reflected(_elementwise.bitwise_and)
    __or__, __ror__ = _elementwise.bitwise_or, _reflected(_elementwise.bitwise_or)
    __xor__, __rxor__ = _elementwise.bitwise_xor, _reflected(_elementwise.bitwise_xor)
    __matmul__, __rmatmul__ = _cube.matmul, _reflected(_cube.matmul)
    __lshift__ = _elementwise.left_shift
    __rshift__ = _elementwise.right_shift
    __lt__ = _elementwise.less
    __le__ = _elementwise.less_equal
    __gt__ = _elementwise.greater
    __ge__ = _elementwise.greater_equal
    __eq__ = _elementwise.equal  # type: ignore[assignment]
    __ne__ = _elementwise.not_equal  # type: ignore[assignment]
    __hash__ = RunTimeValue.__hash__
    __neg__ = _elementwise.negative
    __invert__ = _elementwise.bitwise_not

    def __pos__(self) -> LocalTensor:
        return self

    def __getitem__(self, index: object) -> NoReturn:
        raise mistake(
            TypeError, "a tile cannot be indexed or sliced", "take a window with asc2.copy(tile, offsets, shape)"
        )

    def __repr__(self) -> str:
        return f"a {self.dtype}{list(self.shape)} tile"
