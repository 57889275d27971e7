"""Operations that treat some lanes of a tile differently from the others."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from asc2._context import builder, error_here
from asc2._values import operands as check
from asc2._values.scalar import Integer, Number
from asc2._values.tile import LocalTensor
from asc2._values.tile_base import tile_handle


def where(mask: LocalTensor, src0: LocalTensor | Number, src1: LocalTensor | Number) -> LocalTensor:
    """`src0` where the comparison `mask` is true, else `src1`. All three broadcast."""
    return LocalTensor(
        builder().where(tile_handle(mask, "mask"), check.operand(src0, "src0"), check.operand(src1, "src1"))
    )


@contextmanager
def mask(
    *, count: Integer | None = None, bits: Iterable[Integer] | None = None, other: Number | None = None
) -> Iterator[None]:
    """In this `with` block, basic element-wise operations compute only some lanes of each 256 bytes.

    Those are the first `count`, or the set bits of `bits=[high, low]`. The other lanes get `other`, by default 0.
    A name that the block assigns cannot be read after it, so store its results inside it.
    """
    if (count is None) == (bits is None):
        raise error_here(ValueError, "mask takes exactly one of `count` and `bits`")
    selector = [check.number(count, "count")] if bits is None else check.numbers(bits, "bits")
    if bits is not None and len(selector) != 2:
        raise error_here(ValueError, f"`bits` must be [high, low], but has {len(selector)} entries")
    builder().push_mask(selector, check.number(0 if other is None else other, "other"))
    yield
    builder().pop_mask()
