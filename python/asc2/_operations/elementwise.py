# Written by scripts/generate_wrappers.py from src/base/vector_op.h. Do not edit.
"""The functions that are one element-wise operation each."""

from __future__ import annotations

from typing import overload

from asc2._values.operands import is_number
from asc2._values.scalar import Integer, Number, PlainValue, compute
from asc2._values.tile import LocalTensor
from ascsim._engine import CompareOp, ScalarOp, VectorOp

__all__ = [
    "abs",
    "add",
    "bitwise_and",
    "bitwise_not",
    "bitwise_or",
    "bitwise_xor",
    "ceil",
    "cos",
    "cosh",
    "div",
    "equal",
    "erf",
    "exp",
    "floor",
    "frac",
    "greater",
    "greater_equal",
    "left_shift",
    "less",
    "less_equal",
    "log",
    "log2",
    "maximum",
    "minimum",
    "mul",
    "not_equal",
    "pow",
    "relu",
    "right_shift",
    "sin",
    "sinh",
    "sqrt",
    "sub",
    "tan",
    "tanh",
]


def add(input: LocalTensor | Number, other: LocalTensor | Number) -> LocalTensor:
    """The sum of each pair.

    Tiles broadcast as in NumPy, and a number takes the tile's dtype.
    """
    return LocalTensor._binary(VectorOp.add, input, other)


def sub(input: LocalTensor | Number, other: LocalTensor | Number) -> LocalTensor:
    """The first of each pair minus the second.

    Tiles broadcast as in NumPy, and a number takes the tile's dtype.
    """
    return LocalTensor._binary(VectorOp.sub, input, other)


def mul(input: LocalTensor | Number, other: LocalTensor | Number) -> LocalTensor:
    """The product of each pair.

    Tiles broadcast as in NumPy, and a number takes the tile's dtype.
    """
    return LocalTensor._binary(VectorOp.mul, input, other)


def div(input: LocalTensor | Number, other: LocalTensor | Number) -> LocalTensor:
    """The first of each pair divided by the second. Integers truncate toward zero.

    Tiles broadcast as in NumPy, and a number takes the tile's dtype.
    """
    return LocalTensor._binary(VectorOp.div, input, other)


def maximum(input: LocalTensor | Number, other: LocalTensor | Number) -> LocalTensor:
    """The larger of each pair.

    Tiles broadcast as in NumPy, and a number takes the tile's dtype.
    """
    return LocalTensor._binary(VectorOp.maximum, input, other)


def minimum(input: LocalTensor | Number, other: LocalTensor | Number) -> LocalTensor:
    """The smaller of each pair.

    Tiles broadcast as in NumPy, and a number takes the tile's dtype.
    """
    return LocalTensor._binary(VectorOp.minimum, input, other)


def bitwise_and(input: LocalTensor | Number, other: LocalTensor | Number) -> LocalTensor:
    """The bitwise AND of each pair.

    Tiles broadcast as in NumPy, and a number takes the tile's dtype.
    """
    return LocalTensor._binary(VectorOp.bitwise_and, input, other)


def bitwise_or(input: LocalTensor | Number, other: LocalTensor | Number) -> LocalTensor:
    """The bitwise OR of each pair.

    Tiles broadcast as in NumPy, and a number takes the tile's dtype.
    """
    return LocalTensor._binary(VectorOp.bitwise_or, input, other)


def bitwise_xor(input: LocalTensor | Number, other: LocalTensor | Number) -> LocalTensor:
    """The bitwise XOR of each pair.

    Tiles broadcast as in NumPy, and a number takes the tile's dtype.
    """
    return LocalTensor._binary(VectorOp.bitwise_xor, input, other)


def left_shift(input: LocalTensor, other: Integer) -> LocalTensor:
    """Shifts each element to the left."""
    return LocalTensor._binary(VectorOp.left_shift, input, other)


def right_shift(input: LocalTensor, other: Integer) -> LocalTensor:
    """Shifts each element to the right, and keeps its sign."""
    return LocalTensor._binary(VectorOp.right_shift, input, other)


def pow(input: LocalTensor | Number, other: LocalTensor | Number) -> LocalTensor:
    """The first of each pair to the power of the second.

    Tiles broadcast as in NumPy, and a number takes the tile's dtype.
    """
    return LocalTensor._binary(VectorOp.pow, input, other)


def abs(input: LocalTensor) -> LocalTensor:
    """The absolute value."""
    return LocalTensor._unary(VectorOp.abs, input)


def bitwise_not(input: LocalTensor) -> LocalTensor:
    """Inverts every bit."""
    return LocalTensor._unary(VectorOp.bitwise_not, input)


def relu(input: LocalTensor) -> LocalTensor:
    """The larger of each element and 0."""
    return LocalTensor._unary(VectorOp.relu, input)


@overload
def sqrt(input: LocalTensor) -> LocalTensor: ...
@overload
def sqrt(input: Number) -> PlainValue: ...
def sqrt(input: LocalTensor | Number) -> LocalTensor | PlainValue:
    """The square root.

    A number gives a float32 scalar.
    """
    return compute(ScalarOp.sqrt, input) if is_number(input) else LocalTensor._unary(VectorOp.sqrt, input)


@overload
def exp(input: LocalTensor) -> LocalTensor: ...
@overload
def exp(input: Number) -> PlainValue: ...
def exp(input: LocalTensor | Number) -> LocalTensor | PlainValue:
    """e to the power of each element.

    A number gives a float32 scalar.
    """
    return compute(ScalarOp.exp, input) if is_number(input) else LocalTensor._unary(VectorOp.exp, input)


def log(input: LocalTensor) -> LocalTensor:
    """The natural logarithm."""
    return LocalTensor._unary(VectorOp.log, input)


def log2(input: LocalTensor) -> LocalTensor:
    """The logarithm to base 2."""
    return LocalTensor._unary(VectorOp.log2, input)


def sin(input: LocalTensor) -> LocalTensor:
    """The sine, of radians."""
    return LocalTensor._unary(VectorOp.sin, input)


def cos(input: LocalTensor) -> LocalTensor:
    """The cosine, of radians."""
    return LocalTensor._unary(VectorOp.cos, input)


def tan(input: LocalTensor) -> LocalTensor:
    """The tangent, of radians."""
    return LocalTensor._unary(VectorOp.tan, input)


def sinh(input: LocalTensor) -> LocalTensor:
    """The hyperbolic sine."""
    return LocalTensor._unary(VectorOp.sinh, input)


def cosh(input: LocalTensor) -> LocalTensor:
    """The hyperbolic cosine."""
    return LocalTensor._unary(VectorOp.cosh, input)


def tanh(input: LocalTensor) -> LocalTensor:
    """The hyperbolic tangent."""
    return LocalTensor._unary(VectorOp.tanh, input)


@overload
def erf(input: LocalTensor) -> LocalTensor: ...
@overload
def erf(input: Number) -> PlainValue: ...
def erf(input: LocalTensor | Number) -> LocalTensor | PlainValue:
    """The error function.

    A number gives a float32 scalar.
    """
    return compute(ScalarOp.erf, input) if is_number(input) else LocalTensor._unary(VectorOp.erf, input)


def ceil(input: LocalTensor) -> LocalTensor:
    """Rounds up to a whole number, and keeps the dtype."""
    return LocalTensor._unary(VectorOp.ceil, input)


def floor(input: LocalTensor) -> LocalTensor:
    """Rounds down to a whole number, and keeps the dtype."""
    return LocalTensor._unary(VectorOp.floor, input)


def frac(input: LocalTensor) -> LocalTensor:
    """The fractional part, x - trunc(x).

    This is ascsim's own: the vendor's asc2 does not have it.
    """
    return LocalTensor._unary(VectorOp.frac, input)


def less(input: LocalTensor | Number, other: LocalTensor | Number) -> LocalTensor:
    """`input < other`, as a mask for `where`."""
    return LocalTensor._compare(CompareOp.less, input, other)


def less_equal(input: LocalTensor | Number, other: LocalTensor | Number) -> LocalTensor:
    """`input <= other`, as a mask for `where`."""
    return LocalTensor._compare(CompareOp.less_equal, input, other)


def greater(input: LocalTensor | Number, other: LocalTensor | Number) -> LocalTensor:
    """`input > other`, as a mask for `where`."""
    return LocalTensor._compare(CompareOp.greater, input, other)


def greater_equal(input: LocalTensor | Number, other: LocalTensor | Number) -> LocalTensor:
    """`input >= other`, as a mask for `where`."""
    return LocalTensor._compare(CompareOp.greater_equal, input, other)


def equal(input: LocalTensor | Number, other: LocalTensor | Number) -> LocalTensor:
    """`input == other`, as a mask for `where`."""
    return LocalTensor._compare(CompareOp.equal, input, other)


def not_equal(input: LocalTensor | Number, other: LocalTensor | Number) -> LocalTensor:
    """`input != other`, as a mask for `where`."""
    return LocalTensor._compare(CompareOp.not_equal, input, other)
