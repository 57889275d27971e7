"""Matrix multiplication."""

from __future__ import annotations

from collections.abc import Iterable

from asc2._context import builder, error_here
from asc2._dtypes import DataType, float16, int8
from asc2._values import operands as check
from asc2._values.scalar import Integer, Number
from asc2._values.tile import LocalTensor
from asc2._values.tile_base import tile_handle
from ascsim import _engine


def matmul(
    input: LocalTensor, other: LocalTensor, bias: LocalTensor | None = None, *, hf32: bool = False
) -> LocalTensor:
    """`input @ other`, of [M, K] in L0A and [K, N] in L0B, plus a `bias` of [N] in BT. The result is float32, in L0C.

    `hf32` first rounds float32 operands to a short mantissa, which makes the chip faster. With
    `extensions=True`, int8 operands give int32, and either operand may be a batch of matrices.
    """
    row = None if bias is None else tile_handle(bias, "bias")
    return LocalTensor(
        builder().matmul(tile_handle(input, "input"), tile_handle(other, "other"), row, check.flag(hf32, "hf32"))
    )


def zeros_acc(shape: Iterable[Integer], dtype: DataType, *, bias: LocalTensor | None = None) -> LocalTensor:
    """A float32 accumulator for `matmul_acc`, in L0C. Each row starts as `bias`, or as zeros.

    With `extensions=True` it may be int32, for int8 operands, and it may be a batch of matrices.
    """
    row = None if bias is None else tile_handle(bias, "bias")
    return LocalTensor(builder().zeros_acc(check.shape(shape), check.dtype_code(dtype), row))


def matmul_acc(acc: LocalTensor, input: LocalTensor, other: LocalTensor, *, hf32: bool = False) -> None:
    """`acc += input @ other`, in place. `acc` comes straight from `zeros_acc`, or with extensions from `matmul`."""
    builder().matmul_acc(
        tile_handle(acc, "acc"), tile_handle(input, "input"), tile_handle(other, "other"), check.flag(hf32, "hf32")
    )


def dequantize(product: LocalTensor, scale: LocalTensor | Number, dtype: DataType = float16) -> LocalTensor:
    """An int32 matmul result times `scale`, as it leaves L0C. An addition of ascsim's; it needs `extensions=True`.

    `scale` is a number, or a tile with one for each column. The chip keeps 10 bits of its mantissa.
    """
    code = check.dtype_code(dtype)
    if not _engine.is_float(code):
        raise error_here(RuntimeError, f"dequantize gives floats, not {dtype}", "for int8, use asc2.requantize")
    return LocalTensor(builder().quantize(tile_handle(product, "product"), check.operand(scale, "scale"), 0, code))


def requantize(product: LocalTensor, scale: LocalTensor | Number, offset: Integer = 0) -> LocalTensor:
    """`round(product * scale) + offset` as int8, which saturates. An addition of ascsim's; see `dequantize`."""
    operands = tile_handle(product, "product"), check.operand(scale, "scale"), check.number(offset, "offset")
    return LocalTensor(builder().quantize(*operands, int8._code))
