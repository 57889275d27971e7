"""Loops, block indices, and Python's built-ins as a kernel has them."""

from __future__ import annotations

import builtins
import functools
from collections.abc import Callable, Iterable, Iterator
from typing import Any, overload

from asc2._context import builder, error_here
from asc2._enums import DistribMode
from asc2._operations import elementwise
from asc2._values import operands as check
from asc2._values.operands import RunTimeValue
from asc2._values.scalar import Integer, PlainValue, as_int32, compute
from ascsim._engine import ScalarOp


def _start_stop_step(bounds: tuple[Any, ...]) -> tuple[Any, Any, Any]:
    if not 1 <= len(bounds) <= 3:
        raise error_here(ValueError, f"a range takes 1 to 3 bounds, not {len(bounds)}")
    start, stop, step = (0, bounds[0], 1) if len(bounds) == 1 else (*bounds, 1)[:3]
    return start, stop, step


class range:
    """A run-time loop over `range(stop)` or `range(start, stop[, step])`, with a positive step.

    `unroll_factor` asks for that many buffers for each of the loop's copies, so that iterations overlap on the chip.
    `gm_barrier` stops them overlapping in global memory, for an iteration that reads what an earlier one stored.
    """

    def __init__(self, *bounds: Integer, unroll_factor: int = 1, gm_barrier: bool = False) -> None:
        narrowed = [
            as_int32(bound, "a range's bound") if isinstance(bound, PlainValue) and bound.dtype.is_int() else bound
            for bound in _start_stop_step(bounds)
        ]
        self._bounds = check.numbers(narrowed, "bounds")
        self.unroll_factor = check.integer(unroll_factor, "unroll_factor")
        self.gm_barrier = check.flag(gm_barrier, "gm_barrier")

    def __iter__(self) -> Iterator[PlainValue]:
        raise error_here(
            TypeError, "asc2.range works only in a jit function's `for`", "use asc2.static_range for constants"
        )


class static_range:
    """A loop that is unrolled while the kernel is compiled. Its bounds are constants, and so is its variable."""

    def __init__(self, *bounds: int) -> None:
        self._values = builtins.range(*(check.integer(bound, "bounds") for bound in _start_stop_step(bounds)))

    def __iter__(self) -> Iterator[int]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)


def block_idx() -> PlainValue:
    """This block's number, from 0. On a vector core it is `block * sub_block_num() + sub_block_idx()`."""
    return PlainValue(builder().block_index())


def block_num() -> PlainValue:
    """The number of blocks in the launch."""
    return PlainValue(builder().block_count())


def sub_block_idx() -> PlainValue:
    """Which of its block's vector cores this is; 0 on the cube core."""
    return PlainValue(builder().sub_block_index())


def sub_block_num() -> PlainValue:
    """The block's cores of this kind: 2 on the vector cores of a mixed kernel under `cv_ratio=2`, and else 1."""
    return PlainValue(builder().sub_block_count())


def sync_all() -> None:
    """Waits until every core of the launch has got here and finished its work. All blocks must fit on the chip."""
    builder().sync_all()


class cv_strategy:
    """In this `with` block, a product that goes to UB is split between the two vector cores of `cv_ratio=2`.

    The code keeps its whole shapes and offsets. The compiler halves every tile that meets the product, inside the
    block or outside it.
    """

    def __init__(self, split: DistribMode) -> None:
        if not isinstance(split, DistribMode):
            raise check.wrong_kind("split", "a DistribMode", split)
        if split not in (DistribMode.SplitByM, DistribMode.SplitByN):
            message = f"cv_strategy takes SplitByM or SplitByN, not {split.name}"
            raise error_here(ValueError, message, "give the other modes to asc2.copy, as `distrib`")
        self._axis = int(split is DistribMode.SplitByN)

    def __enter__(self) -> None:
        self._outer = builder().split_along(self._axis)

    def __exit__(self, *_: object) -> None:
        builder().split_along(self._outer)


@overload
def ceildiv(x: int, y: int) -> int: ...
@overload
def ceildiv(x: Integer, y: Integer) -> Integer: ...
def ceildiv(x: Any, y: Any) -> Any:
    """`(x + y - 1) // y`: a constant for constants, and then also outside a kernel."""
    check.number(x, "x")
    check.number(y, "y")
    return (x + y - 1) // y


def _extreme(python: Callable[..., Any], scalar: ScalarOp, tiles: Callable[[Any, Any], Any]) -> Callable[..., Any]:
    def pair(a: Any, b: Any) -> Any:
        if not isinstance(a, RunTimeValue) and not isinstance(b, RunTimeValue):
            return python(a, b)
        return compute(scalar, a, b) if check.is_number(a) and check.is_number(b) else tiles(a, b)

    def extreme(*arguments: Any, **keywords: Any) -> Any:
        if len(arguments) == 1 and not isinstance(arguments[0], Iterable):
            name = python.__name__
            message = f"Python's `{name}` takes a list or several values, not only {arguments[0]!r}"
            raise error_here(TypeError, message, f"to reduce a tile, write tile.{name}()")
        values = check.spread(arguments)
        if keywords or not any(isinstance(value, RunTimeValue) for value in values):
            return python(values, **keywords)
        return functools.reduce(pair, values)

    return extreme


def _sum(values: Iterable[Any], start: Any = None) -> Any:
    items = list(values) if start is None else [start, *values]
    return sum(items[1:], items[0]) if items else 0


KERNEL_BUILTINS: dict[str, Any] = {
    "min": _extreme(min, ScalarOp.minimum, elementwise.minimum),
    "max": _extreme(max, ScalarOp.maximum, elementwise.maximum),
    "sum": _sum,
}
