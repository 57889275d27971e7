"""Operations along the axes of a tile."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal

from asc2 import _operands as check
from asc2._context import builder, mistake
from asc2._operands import Number
from ascsim._engine import ReduceOp

if TYPE_CHECKING:
    from asc2._tile import LocalTensor


def _reduce(op: ReduceOp, input: LocalTensor, dims: tuple[int, ...], keep_dims: bool) -> Any:
    axes = [check.integer(dim, "dims") for dim in dims]
    return check.wrap(builder().reduce(op, check.tile(input, "input"), axes, check.flag(keep_dims, "keep_dims")))


def reduce_sum(input: LocalTensor, *dims: int, keep_dims: bool = False) -> Any:
    """The sum along `dims`, as a tile; with no dims, of the whole tile, as a scalar. Padding counts."""
    return _reduce(ReduceOp.sum, input, dims, keep_dims)


def reduce_max(input: LocalTensor, *dims: int, keep_dims: bool = False) -> Any:
    """The largest along `dims`, as a tile; with no dims, of the whole tile, as a scalar. Padding counts."""
    return _reduce(ReduceOp.max, input, dims, keep_dims)


def reduce_min(input: LocalTensor, *dims: int, keep_dims: bool = False) -> Any:
    """The smallest along `dims`, as a tile; with no dims, of the whole tile, as a scalar. Padding counts."""
    return _reduce(ReduceOp.min, input, dims, keep_dims)


def reduce_prod(input: LocalTensor, *dims: int, keep_dims: bool = False) -> Any:
    """The product along `dims`, of float32."""
    return _reduce(ReduceOp.prod, input, dims, keep_dims)


def cumsum(tile: LocalTensor, axis: int, *, algorithm: Literal["linebyline", "sklansky"] = "linebyline") -> LocalTensor:
    """The running sums along `axis` of a 1-D or 2-D tile, added in float32. An addition of ascsim's to the language.

    "linebyline" adds in order; "sklansky", on the 950 only, adds as a binary tree.
    """
    if algorithm not in ("linebyline", "sklansky"):
        raise mistake(ValueError, f"`algorithm` must be 'linebyline' or 'sklansky', not {algorithm!r}")
    return check.wrap_tile(
        builder().cumsum(check.tile(tile, "tile"), check.integer(axis, "axis"), algorithm == "sklansky")
    )


def softmax(input: LocalTensor) -> LocalTensor:
    """The softmax of each row of a 1-D or 2-D tile. Pad with -inf, which gives 0."""
    return check.wrap_tile(builder().softmax(check.tile(input, "input")))


def rms_norm(input: LocalTensor, gamma: LocalTensor, epsilon: Number) -> LocalTensor:
    """`x / sqrt(mean(x * x) + epsilon) * gamma` for each row x."""
    return check.wrap_tile(
        builder().rms_norm(check.tile(input, "input"), check.tile(gamma, "gamma"), check.number(epsilon, "epsilon"))
    )


def layer_norm(
    input: LocalTensor, gamma: LocalTensor, beta: LocalTensor, epsilon: Number, output_rstd: bool = True
) -> tuple[LocalTensor, LocalTensor, LocalTensor]:
    """Normalises each row. Returns the result, the rows' means, and their `1 / sqrt(variance + epsilon)`.

    With `output_rstd=False` the third is the biased variance. The last two are float32.
    """
    tiles = check.tile(input, "input"), check.tile(gamma, "gamma"), check.tile(beta, "beta")
    result, mean, spread = builder().layer_norm(
        *tiles, check.number(epsilon, "epsilon"), check.flag(output_rstd, "output_rstd")
    )
    return check.wrap_tile(result), check.wrap_tile(mean), check.wrap_tile(spread)
