"""Run-time scalars."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias

from asc2._context import builder, error_here
from asc2._dtypes import DataType, int1
from asc2._values import operands as check
from asc2._values.operands import RunTimeValue
from ascsim import _engine
from ascsim._engine import ScalarOp

Integer: TypeAlias = "int | PlainValue"
Number: TypeAlias = "int | float | PlainValue"


def compute(op: ScalarOp, *operands: Any) -> PlainValue:
    return PlainValue(builder().arithmetic(op, [check.number(each, "operand") for each in operands]))


def truth(value: Any) -> PlainValue:
    return PlainValue(builder().scalar(check.number(value, "condition"), int1._code))


def as_int32(value: PlainValue, what: str) -> PlainValue:
    """For what the language holds in 32 bits. A wider integer that would wrap stops the launch."""
    return PlainValue(builder().narrow_to_int32(value._handle, what))


def _operator(op: ScalarOp, reflected: bool = False) -> Callable[[PlainValue, Any], Any]:
    def method(self: PlainValue, other: Any) -> Any:
        if not check.is_number(other):
            return NotImplemented
        return compute(op, other, self) if reflected else compute(op, self, other)

    return method


def _both_ways(op: ScalarOp) -> tuple[Callable[[PlainValue, Any], Any], Callable[[PlainValue, Any], Any]]:
    return _operator(op), _operator(op, reflected=True)


class PlainValue(RunTimeValue):
    """A number that is known only when the kernel runs.

    A result has the dtype of its left scalar operand. Between integers, `/` and `//` both truncate.
    """

    _is_scalar = True

    def __init__(self, handle: _engine.Value) -> None:
        super().__init__(handle, builder().type(handle).dtype)

    __add__, __radd__ = _both_ways(ScalarOp.add)
    __sub__, __rsub__ = _both_ways(ScalarOp.sub)
    __mul__, __rmul__ = _both_ways(ScalarOp.mul)
    __truediv__, __rtruediv__ = _both_ways(ScalarOp.div)
    __mod__, __rmod__ = _both_ways(ScalarOp.rem)
    __and__, __rand__ = _both_ways(ScalarOp.bitwise_and)
    __or__, __ror__ = _both_ways(ScalarOp.bitwise_or)
    __xor__, __rxor__ = _both_ways(ScalarOp.bitwise_xor)
    __lshift__, __rlshift__ = _both_ways(ScalarOp.left_shift)
    __rshift__, __rrshift__ = _both_ways(ScalarOp.right_shift)
    __lt__ = _operator(ScalarOp.less)
    __le__ = _operator(ScalarOp.less_equal)
    __gt__ = _operator(ScalarOp.greater)
    __ge__ = _operator(ScalarOp.greater_equal)
    __eq__ = _operator(ScalarOp.equal)
    __ne__ = _operator(ScalarOp.not_equal)

    def __hash__(self) -> int:
        hint = "compare it with each key, using `==` and `or`"
        raise error_here(TypeError, f"{self!r} cannot be looked up in a set or a dict", hint)

    def __floordiv__(self, other: Any) -> Any:
        if not check.is_number(other):
            return NotImplemented
        return PlainValue(builder().floor_divide(self._handle, check.number(other, "operand")))

    def __rfloordiv__(self, other: Number) -> PlainValue:
        return PlainValue(builder().floor_divide(check.number(other, "operand"), self._handle))

    def __neg__(self) -> PlainValue:
        return compute(ScalarOp.negative, self)

    def __pos__(self) -> PlainValue:
        return self

    def __invert__(self) -> PlainValue:
        raise error_here(NotImplementedError, "a scalar has no `~`", "write `x ^ -1`, or `not x`")

    def __pow__(self, other: Any) -> Any:
        if isinstance(other, RunTimeValue) and not isinstance(other, PlainValue):
            return NotImplemented
        raise error_here(NotImplementedError, "a scalar has no `**`", "multiply it out, or use asc2.sqrt or asc2.exp")

    __rpow__ = __pow__

    def cast(self, dtype: DataType) -> PlainValue:
        """Converts it: integers wrap, floats round, and a float becomes an integer by truncation."""
        return PlainValue(builder().scalar(self._handle, check.dtype_code(dtype)))

    to = cast

    def view(self, dtype: DataType) -> PlainValue:
        """The same bits as another dtype of the same width."""
        return PlainValue(builder().bitcast(self._handle, check.dtype_code(dtype)))

    def ceildiv(self, other: Number) -> PlainValue:
        """`(self + other - 1) // other`."""
        quotient: PlainValue = (self + other - 1) // other
        return quotient

    def min(self, other: Number) -> PlainValue:
        """The smaller of the two."""
        return compute(ScalarOp.minimum, self, other)

    def max(self, other: Number) -> PlainValue:
        """The larger of the two."""
        return compute(ScalarOp.maximum, self, other)

    def __repr__(self) -> str:
        return f"a run-time {self.dtype} scalar"
