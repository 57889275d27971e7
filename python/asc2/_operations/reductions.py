"""Operations along the axes of a tile."""

from __future__ import annotations

from typing import Any, Literal

from asc2._context import builder
from asc2._values import operands as check
from asc2._values.scalar import Integer, Number
from asc2._values.tile import LocalTensor, Sorted, as_tile
from asc2._values.tile_base import tile_handle


def reduce_sum(input: LocalTensor, *dims: int, keep_dims: bool = False) -> Any:
    """The sum along `dims`, as a tile; with no dims, of the whole tile, as a scalar. Padding counts."""
    return as_tile(input, "input").sum(*dims, keep_dims=keep_dims)


def reduce_max(input: LocalTensor, *dims: int, keep_dims: bool = False) -> Any:
    """The largest along `dims`, as a tile; with no dims, of the whole tile, as a scalar. Padding counts."""
    return as_tile(input, "input").max(*dims, keep_dims=keep_dims)


def reduce_min(input: LocalTensor, *dims: int, keep_dims: bool = False) -> Any:
    """The smallest along `dims`, as a tile; with no dims, of the whole tile, as a scalar. Padding counts."""
    return as_tile(input, "input").min(*dims, keep_dims=keep_dims)


def reduce_prod(input: LocalTensor, *dims: int, keep_dims: bool = False) -> Any:
    """The product along `dims`, of float32."""
    return as_tile(input, "input").prod(*dims, keep_dims=keep_dims)


def cumsum(tile: LocalTensor, axis: int, *, algorithm: Literal["linebyline", "sklansky"] = "linebyline") -> LocalTensor:
    """The running sums along `axis` of a 1-D or 2-D tile, added in float32. An addition of ascsim's to the language.

    "linebyline" adds in order; "sklansky", on the 950 only, adds as a binary tree.
    """
    return as_tile(tile, "tile").cumsum(axis, algorithm=algorithm)


def softmax(input: LocalTensor) -> LocalTensor:
    """The softmax of each row of a 1-D or 2-D tile. Pad with -inf, which gives 0."""
    return as_tile(input, "input").softmax()


def rms_norm(input: LocalTensor, gamma: LocalTensor, epsilon: Number) -> LocalTensor:
    """`x / sqrt(mean(x * x) + epsilon) * gamma` for each row x."""
    return LocalTensor(
        builder().rms_norm(tile_handle(input, "input"), tile_handle(gamma, "gamma"), check.number(epsilon, "epsilon"))
    )


def layer_norm(
    input: LocalTensor, gamma: LocalTensor, beta: LocalTensor, epsilon: Number, output_rstd: bool = True
) -> tuple[LocalTensor, LocalTensor, LocalTensor]:
    """Normalises each row. Returns the result, the rows' means, and their `1 / sqrt(variance + epsilon)`.

    With `output_rstd=False` the third is the biased variance. The last two are float32.
    """
    tiles = tile_handle(input, "input"), tile_handle(gamma, "gamma"), tile_handle(beta, "beta")
    result, mean, spread = builder().layer_norm(
        *tiles, check.number(epsilon, "epsilon"), check.flag(output_rstd, "output_rstd")
    )
    return LocalTensor(result), LocalTensor(mean), LocalTensor(spread)


def mean(input: LocalTensor, *dims: int, keep_dims: bool = False) -> Any:
    """The mean along `dims`, or of the whole tile, summed in float32. Padding counts. An addition of ascsim's."""
    return as_tile(input, "input").mean(*dims, keep_dims=keep_dims)


def argmax(input: LocalTensor, dim: int | None = None, *, keep_dims: bool = False) -> Any:
    """The int32 position of the first largest element along `dim`, or in the flat tile. An addition of ascsim's."""
    return as_tile(input, "input").argmax(dim, keep_dims=keep_dims)


def argmin(input: LocalTensor, dim: int | None = None, *, keep_dims: bool = False) -> Any:
    """The int32 position of the first smallest element along `dim`, or in the flat tile. An addition of ascsim's."""
    return as_tile(input, "input").argmin(dim, keep_dims=keep_dims)


def sort(input: LocalTensor, descending: bool = False) -> Sorted:
    """Each row in order, and the int32 position that each element had. An addition of ascsim's.

    Equal elements keep their order, and NaN is the largest value.
    """
    return as_tile(input, "input").sort(descending=descending)


def topk(input: LocalTensor, k: Integer, *, largest: bool = True) -> Sorted:
    """The first `k` of each row's `sort`, from the largest or from the smallest. An addition of ascsim's."""
    return as_tile(input, "input").topk(k, largest=largest)
