"""Operations on each element of a tile."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, overload

from asc2 import _operands as check
from asc2._context import builder, mistake
from asc2._operands import Integer, Number
from asc2._scalar import PlainValue, compute
from ascsim._engine import CompareOp, ScalarOp, VectorOp

if TYPE_CHECKING:
    from asc2._tile import LocalTensor


def _binary(op: VectorOp, input: Any, other: Any) -> LocalTensor:
    return check.wrap_tile(builder().elementwise(op, [check.operand(input, "input"), check.operand(other, "other")]))


def _compare(op: CompareOp, input: Any, other: Any) -> LocalTensor:
    return check.wrap_tile(builder().compare(op, check.operand(input, "input"), check.operand(other, "other")))


def _unary(op: VectorOp, input: Any) -> LocalTensor:
    return check.wrap_tile(builder().elementwise(op, [check.tile(input, "input")]))


def _unary_or_scalar(op: VectorOp, input: Any) -> LocalTensor | PlainValue:
    return compute(ScalarOp[op.name], input) if check.is_number(input) else _unary(op, input)


def add(input: LocalTensor | Number, other: LocalTensor | Number) -> LocalTensor:
    """`input + other`, with NumPy's broadcasting, as for all of these. A number takes the tile's dtype."""
    return _binary(VectorOp.add, input, other)


def sub(input: LocalTensor | Number, other: LocalTensor | Number) -> LocalTensor:
    """`input - other`."""
    return _binary(VectorOp.sub, input, other)


def mul(input: LocalTensor | Number, other: LocalTensor | Number) -> LocalTensor:
    """`input * other`."""
    return _binary(VectorOp.mul, input, other)


def div(input: LocalTensor | Number, other: LocalTensor | Number) -> LocalTensor:
    """`input / other`. Integers truncate toward zero."""
    return _binary(VectorOp.div, input, other)


def pow(input: LocalTensor | Number, other: LocalTensor | Number) -> LocalTensor:
    """`input ** other`."""
    return _binary(VectorOp.pow, input, other)


def maximum(input: LocalTensor | Number, other: LocalTensor | Number) -> LocalTensor:
    """The larger of each pair."""
    return _binary(VectorOp.maximum, input, other)


def minimum(input: LocalTensor | Number, other: LocalTensor | Number) -> LocalTensor:
    """The smaller of each pair."""
    return _binary(VectorOp.minimum, input, other)


def bitwise_and(input: LocalTensor | Number, other: LocalTensor | Number) -> LocalTensor:
    """`input & other`."""
    return _binary(VectorOp.bitwise_and, input, other)


def bitwise_or(input: LocalTensor | Number, other: LocalTensor | Number) -> LocalTensor:
    """`input | other`."""
    return _binary(VectorOp.bitwise_or, input, other)


def bitwise_xor(input: LocalTensor | Number, other: LocalTensor | Number) -> LocalTensor:
    """`input ^ other`."""
    return _binary(VectorOp.bitwise_xor, input, other)


def left_shift(input: LocalTensor, other: Integer) -> LocalTensor:
    """`input << other`."""
    return _binary(VectorOp.left_shift, input, other)


def right_shift(input: LocalTensor, other: Integer) -> LocalTensor:
    """`input >> other`, which keeps the sign."""
    return _binary(VectorOp.right_shift, input, other)


def equal(input: LocalTensor | Number, other: LocalTensor | Number) -> LocalTensor:
    """`input == other`, as a mask for `where`."""
    return _compare(CompareOp.equal, input, other)


def not_equal(input: LocalTensor | Number, other: LocalTensor | Number) -> LocalTensor:
    """`input != other`, as a mask for `where`."""
    return _compare(CompareOp.not_equal, input, other)


def greater(input: LocalTensor | Number, other: LocalTensor | Number) -> LocalTensor:
    """`input > other`, as a mask for `where`."""
    return _compare(CompareOp.greater, input, other)


def greater_equal(input: LocalTensor | Number, other: LocalTensor | Number) -> LocalTensor:
    """`input >= other`, as a mask for `where`."""
    return _compare(CompareOp.greater_equal, input, other)


def less(input: LocalTensor | Number, other: LocalTensor | Number) -> LocalTensor:
    """`input < other`, as a mask for `where`."""
    return _compare(CompareOp.less, input, other)


def less_equal(input: LocalTensor | Number, other: LocalTensor | Number) -> LocalTensor:
    """`input <= other`, as a mask for `where`."""
    return _compare(CompareOp.less_equal, input, other)


def abs(input: LocalTensor) -> LocalTensor:
    """The absolute value of each element."""
    return _unary(VectorOp.abs, input)


def bitwise_not(input: LocalTensor) -> LocalTensor:
    """`~input`."""
    return _unary(VectorOp.bitwise_not, input)


def ceil(input: LocalTensor) -> LocalTensor:
    """Rounds up to a whole number, and keeps the dtype."""
    return _unary(VectorOp.ceil, input)


def floor(input: LocalTensor) -> LocalTensor:
    """Rounds down to a whole number, and keeps the dtype."""
    return _unary(VectorOp.floor, input)


def relu(input: LocalTensor) -> LocalTensor:
    """`maximum(input, 0)`. On a matmul's result it is done as the result is copied out."""
    return _unary(VectorOp.relu, input)


def log(input: LocalTensor) -> LocalTensor:
    """The natural logarithm."""
    return _unary(VectorOp.log, input)


def log2(input: LocalTensor) -> LocalTensor:
    """The logarithm to base 2."""
    return _unary(VectorOp.log2, input)


def sin(input: LocalTensor) -> LocalTensor:
    """The sine, of radians."""
    return _unary(VectorOp.sin, input)


def cos(input: LocalTensor) -> LocalTensor:
    """The cosine, of radians."""
    return _unary(VectorOp.cos, input)


def tan(input: LocalTensor) -> LocalTensor:
    """The tangent, of radians."""
    return _unary(VectorOp.tan, input)


def sinh(input: LocalTensor) -> LocalTensor:
    """The hyperbolic sine."""
    return _unary(VectorOp.sinh, input)


def cosh(input: LocalTensor) -> LocalTensor:
    """The hyperbolic cosine."""
    return _unary(VectorOp.cosh, input)


def tanh(input: LocalTensor) -> LocalTensor:
    """The hyperbolic tangent."""
    return _unary(VectorOp.tanh, input)


@overload
def exp(input: LocalTensor) -> LocalTensor: ...
@overload
def exp(input: Number) -> PlainValue: ...
def exp(input: LocalTensor | Number) -> LocalTensor | PlainValue:
    """e to the power of each element. A number gives a float32 scalar."""
    return _unary_or_scalar(VectorOp.exp, input)


@overload
def sqrt(input: LocalTensor) -> LocalTensor: ...
@overload
def sqrt(input: Number) -> PlainValue: ...
def sqrt(input: LocalTensor | Number) -> LocalTensor | PlainValue:
    """The square root. A number gives a float32 scalar."""
    return _unary_or_scalar(VectorOp.sqrt, input)


@overload
def erf(input: LocalTensor) -> LocalTensor: ...
@overload
def erf(input: Number) -> PlainValue: ...
def erf(input: LocalTensor | Number) -> LocalTensor | PlainValue:
    """The error function. A number gives a float32 scalar."""
    return _unary_or_scalar(VectorOp.erf, input)


def negative(input: LocalTensor) -> LocalTensor:
    """`-input`."""
    check.tile(input, "input")
    return mul(input, -1)


def exp2(input: LocalTensor) -> LocalTensor:
    """2 to the power of each element."""
    check.tile(input, "input")
    if not input.dtype.is_float():
        raise mistake(RuntimeError, f"exp2 does not take dtype {input.dtype}; it takes float16 or float32")
    return pow(2, input)


def rsqrt(input: LocalTensor) -> LocalTensor:
    """`1 / sqrt(input)`, not the chip's approximation of it."""
    return div(1, _unary(VectorOp.sqrt, input))


def where(mask: LocalTensor, src0: LocalTensor | Number, src1: LocalTensor | Number) -> LocalTensor:
    """`src0` where the comparison `mask` is true, else `src1`."""
    return check.wrap_tile(
        builder().where(check.tile(mask, "mask"), check.operand(src0, "src0"), check.operand(src1, "src1"))
    )


@contextmanager
def mask(
    *, count: Integer | None = None, bits: Iterable[Integer] | None = None, other: Number | None = None
) -> Iterator[None]:
    """In this `with` block, basic element-wise operations compute only some lanes of each 256 bytes.

    Those are the first `count`, or the set bits of `bits=[high, low]`. The other lanes get `other`, by default 0.
    Names that the block assigns get their old values back when it ends, so store its results inside it.
    """
    if (count is None) == (bits is None):
        raise mistake(ValueError, "mask takes exactly one of `count` and `bits`")
    selector = [check.number(count, "count")] if bits is None else check.numbers(bits, "bits")
    if bits is not None and len(selector) != 2:
        raise mistake(ValueError, f"`bits` must be [high, low], but has {len(selector)} entries")
    builder().push_mask(selector, check.number(0 if other is None else other, "other"))
    yield
    builder().pop_mask()
