"""Loops, block indices, and Python's built-ins as a kernel has them."""

from __future__ import annotations

import builtins
import functools
from collections.abc import Callable, Iterable, Iterator
from typing import Any, overload

from asc2._context import builder, error_here
from asc2._dtypes import int32
from asc2._operations import creation, elementwise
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
    """This block's number, from 0."""
    return PlainValue(builder().block_index())


def block_num() -> PlainValue:
    """The number of blocks in the launch."""
    return PlainValue(builder().block_count())


def sub_block_idx() -> PlainValue:
    """Which of its block's vector cores this is: 0, since each block uses one."""
    return creation.number(0, int32)


def sub_block_num() -> PlainValue:
    """The vector cores that each block uses: 1."""
    return creation.number(1, int32)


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
