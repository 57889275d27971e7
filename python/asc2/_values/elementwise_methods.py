# Written by scripts/generate_wrappers.py from src/base/vector_op.h. Do not edit.
"""The methods and operators of a tile that are one element-wise operation each."""

from __future__ import annotations

from typing import Self

from asc2._values.scalar import Integer, Number
from asc2._values.tile_base import TileBase
from ascsim._engine import CompareOp, VectorOp


class ElementwiseMethods(TileBase):
    def __add__(self, other: Self | Number) -> Self:
        return self._binary(VectorOp.add, self, other)

    def __radd__(self, other: Number) -> Self:
        return self._binary(VectorOp.add, other, self)

    def __sub__(self, other: Self | Number) -> Self:
        return self._binary(VectorOp.sub, self, other)

    def __rsub__(self, other: Number) -> Self:
        return self._binary(VectorOp.sub, other, self)

    def __mul__(self, other: Self | Number) -> Self:
        return self._binary(VectorOp.mul, self, other)

    def __rmul__(self, other: Number) -> Self:
        return self._binary(VectorOp.mul, other, self)

    def __truediv__(self, other: Self | Number) -> Self:
        return self._binary(VectorOp.div, self, other)

    def __rtruediv__(self, other: Number) -> Self:
        return self._binary(VectorOp.div, other, self)

    def __and__(self, other: Self | Number) -> Self:
        return self._binary(VectorOp.bitwise_and, self, other)

    def __rand__(self, other: Number) -> Self:
        return self._binary(VectorOp.bitwise_and, other, self)

    def __or__(self, other: Self | Number) -> Self:
        return self._binary(VectorOp.bitwise_or, self, other)

    def __ror__(self, other: Number) -> Self:
        return self._binary(VectorOp.bitwise_or, other, self)

    def __xor__(self, other: Self | Number) -> Self:
        return self._binary(VectorOp.bitwise_xor, self, other)

    def __rxor__(self, other: Number) -> Self:
        return self._binary(VectorOp.bitwise_xor, other, self)

    def __lshift__(self, other: Integer) -> Self:
        return self._binary(VectorOp.left_shift, self, other)

    def __rshift__(self, other: Integer) -> Self:
        return self._binary(VectorOp.right_shift, self, other)

    def __pow__(self, other: Self | Number) -> Self:
        return self._binary(VectorOp.pow, self, other)

    def __rpow__(self, other: Number) -> Self:
        return self._binary(VectorOp.pow, other, self)

    def abs(self) -> Self:
        """The absolute value."""
        return self._unary(VectorOp.abs, self)

    def __abs__(self) -> Self:
        return self._unary(VectorOp.abs, self)

    def __invert__(self) -> Self:
        return self._unary(VectorOp.bitwise_not, self)

    def relu(self) -> Self:
        """The larger of each element and 0."""
        return self._unary(VectorOp.relu, self)

    def sqrt(self) -> Self:
        """The square root."""
        return self._unary(VectorOp.sqrt, self)

    def exp(self) -> Self:
        """e to the power of each element."""
        return self._unary(VectorOp.exp, self)

    def log(self) -> Self:
        """The natural logarithm."""
        return self._unary(VectorOp.log, self)

    def log2(self) -> Self:
        """The logarithm to base 2."""
        return self._unary(VectorOp.log2, self)

    def sin(self) -> Self:
        """The sine, of radians."""
        return self._unary(VectorOp.sin, self)

    def cos(self) -> Self:
        """The cosine, of radians."""
        return self._unary(VectorOp.cos, self)

    def tan(self) -> Self:
        """The tangent, of radians."""
        return self._unary(VectorOp.tan, self)

    def sinh(self) -> Self:
        """The hyperbolic sine."""
        return self._unary(VectorOp.sinh, self)

    def cosh(self) -> Self:
        """The hyperbolic cosine."""
        return self._unary(VectorOp.cosh, self)

    def tanh(self) -> Self:
        """The hyperbolic tangent."""
        return self._unary(VectorOp.tanh, self)

    def erf(self) -> Self:
        """The error function."""
        return self._unary(VectorOp.erf, self)

    def ceil(self) -> Self:
        """Rounds up to a whole number, and keeps the dtype."""
        return self._unary(VectorOp.ceil, self)

    def floor(self) -> Self:
        """Rounds down to a whole number, and keeps the dtype."""
        return self._unary(VectorOp.floor, self)

    def frac(self) -> Self:
        """The fractional part, x - trunc(x).

        This is ascsim's own: the vendor's asc2 does not have it.
        """
        return self._unary(VectorOp.frac, self)

    def __lt__(self, other: Self | Number) -> Self:
        return self._compare(CompareOp.less, self, other)

    def __le__(self, other: Self | Number) -> Self:
        return self._compare(CompareOp.less_equal, self, other)

    def __gt__(self, other: Self | Number) -> Self:
        return self._compare(CompareOp.greater, self, other)

    def __ge__(self, other: Self | Number) -> Self:
        return self._compare(CompareOp.greater_equal, self, other)

    def __eq__(self, other: Self | Number) -> Self:  # type: ignore[override]
        return self._compare(CompareOp.equal, self, other)

    def __ne__(self, other: Self | Number) -> Self:  # type: ignore[override]
        return self._compare(CompareOp.not_equal, self, other)

    __hash__ = TileBase.__hash__
