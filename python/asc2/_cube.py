"""Matrix multiplication."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from asc2 import _operands as check
from asc2._context import builder
from asc2._dtypes import DataType
from asc2._operands import Integer

if TYPE_CHECKING:
    from asc2._tile import LocalTensor


def matmul(
    input: LocalTensor, other: LocalTensor, bias: LocalTensor | None = None, *, hf32: bool = False
) -> LocalTensor:
    """`input @ other`, of [M, K] in L0A and [K, N] in L0B, plus a `bias` of [N] in BT. The result is float32, in L0C.

    `hf32` first rounds float32 operands to a short mantissa, which makes the chip faster.
    """
    row = None if bias is None else check.tile(bias, "bias")
    return check.wrap_tile(
        builder().matmul(check.tile(input, "input"), check.tile(other, "other"), row, check.flag(hf32, "hf32"))
    )


def zeros_acc(shape: Iterable[Integer], dtype: DataType, *, bias: LocalTensor | None = None) -> LocalTensor:
    """A float32 accumulator for `matmul_acc`, in L0C. Each row starts as `bias`, or as zeros."""
    row = None if bias is None else check.tile(bias, "bias")
    return check.wrap_tile(builder().zeros_acc(check.shape(shape), check.dtype_code(dtype), row))


def matmul_acc(acc: LocalTensor, input: LocalTensor, other: LocalTensor, *, hf32: bool = False) -> None:
    """`acc += input @ other`, in place. `acc` must come straight from `zeros_acc`."""
    builder().matmul_acc(
        check.tile(acc, "acc"), check.tile(input, "input"), check.tile(other, "other"), check.flag(hf32, "hf32")
    )
