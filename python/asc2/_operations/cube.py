"""Matrix multiplication."""

from __future__ import annotations

from collections.abc import Iterable

from asc2._context import builder
from asc2._dtypes import DataType
from asc2._values import operands as check
from asc2._values.scalar import Integer
from asc2._values.tile import LocalTensor
from asc2._values.tile_base import tile_handle


def matmul(
    input: LocalTensor, other: LocalTensor, bias: LocalTensor | None = None, *, hf32: bool = False
) -> LocalTensor:
    """`input @ other`, of [M, K] in L0A and [K, N] in L0B, plus a `bias` of [N] in BT. The result is float32, in L0C.

    `hf32` first rounds float32 operands to a short mantissa, which makes the chip faster.
    """
    row = None if bias is None else tile_handle(bias, "bias")
    return LocalTensor(
        builder().matmul(tile_handle(input, "input"), tile_handle(other, "other"), row, check.flag(hf32, "hf32"))
    )


def zeros_acc(shape: Iterable[Integer], dtype: DataType, *, bias: LocalTensor | None = None) -> LocalTensor:
    """A float32 accumulator for `matmul_acc`, in L0C. Each row starts as `bias`, or as zeros."""
    row = None if bias is None else tile_handle(bias, "bias")
    return LocalTensor(builder().zeros_acc(check.shape(shape), check.dtype_code(dtype), row))


def matmul_acc(acc: LocalTensor, input: LocalTensor, other: LocalTensor, *, hf32: bool = False) -> None:
    """`acc += input @ other`, in place. `acc` must come straight from `zeros_acc`."""
    builder().matmul_acc(
        tile_handle(acc, "acc"), tile_handle(input, "input"), tile_handle(other, "other"), check.flag(hf32, "hf32")
    )
