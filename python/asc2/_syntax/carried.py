"""Works out which variables a run-time loop or branch carries: those that its body really rebinds."""

from __future__ import annotations

import ast
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from asc2._context import builder, current, error_here
from asc2._dtypes import DataType, float32, int1, int32
from asc2._errors import UnsupportedSyntaxError
from asc2._operations.creation import number
from asc2._values import operands as check
from asc2._values.operands import RunTimeValue
from asc2._values.scalar import PlainValue
from asc2._values.tile import LocalTensor, wrap
from ascsim import _engine

# A variable's name, and after it the indices of an element of a list in that variable.
Slot = tuple[Any, ...]

_LARGEST = {"int8": 127, "uint8": 255, "int16": 32767, "uint16": 65535, "float16": 65504}


@dataclass
class Unusable:
    """What a variable holds when reading it would be a mistake."""

    kind: type[Exception]
    reason: str
    hint: str


def usable(value: Any, name: str) -> Any:
    if isinstance(value, Unusable):
        raise error_here(value.kind, f"`{name}` {value.reason}", value.hint)
    return value


def _out_of_scope(line: int) -> Unusable:
    reason = f"is not defined here: it exists only inside the loop, branch or `with` of line {line}"
    return Unusable(NameError, reason, "give it a value before that line")


def _changes_kind(old: Any, new: Any, line: int) -> Unusable:
    reason = f"changes from {old!r} to {new!r} in the run-time loop or branch of line {line}"
    hint = "only a tile or a number can be carried, and it must keep its kind, dtype and shape"
    return Unusable(UnsupportedSyntaxError, reason, f"{hint}; asc2.number(value, dtype) gives a constant a dtype")


def _same(a: Any, b: Any) -> bool:
    if isinstance(a, tuple) and isinstance(b, tuple):
        return len(a) == len(b) and all(map(_same, a, b))
    return a is b or (type(a) is type(b) and isinstance(a, int | float | str | DataType) and repr(a) == repr(b))


def common_dtype(a: Any, b: Any) -> DataType | None:
    """The dtype in which one variable can hold either of two values, if there is one."""
    if isinstance(a, LocalTensor) and isinstance(b, LocalTensor):
        return a.dtype if (a.dtype, a.shape) == (b.dtype, b.shape) else None
    if not check.is_number(a) or not check.is_number(b):
        return None
    dtypes = {value.dtype for value in (a, b) if isinstance(value, PlainValue)}
    constants = [check.operand(value, "value") for value in (a, b) if not isinstance(value, PlainValue)]
    has_float = any(isinstance(constant, float) for constant in constants)
    all_bools = all(isinstance(constant, bool) for constant in constants)
    if not dtypes:
        return float32 if has_float else int1 if all_bools else int32
    dtype = dtypes.pop()
    largest = _LARGEST.get(dtype.name, math.inf)
    if any(largest < abs(constant) < math.inf for constant in constants if isinstance(constant, int | float)):
        return None
    return None if dtypes or (has_float and not dtype.is_float()) or (dtype == int1 and not all_bools) else dtype


class Snapshot:
    """The variables, and the elements of the lists in them, as they were before a loop or branch."""

    def __init__(self, scope: dict[str, Any], line: int) -> None:
        self._scope = scope
        self._line = line
        self._variables = dict(scope)
        self._lists: dict[int, tuple[list[Any], list[Any]]] = {}
        self._places: dict[Slot, Any] = {}
        self.old: dict[Slot, Any] = {}
        for name, value in scope.items():
            self._add((name,), scope, value)

    def _add(self, slot: Slot, container: Any, value: Any) -> None:
        if not isinstance(container, tuple) and not isinstance(value, Unusable):
            self._places[slot] = container
            self.old[slot] = value
        if isinstance(value, list | tuple) and id(value) not in self._lists:
            if isinstance(value, list):
                self._lists[id(value)] = value, list(value)
            for index, element in enumerate(value):
                self._add((*slot, index), value, element)

    def set(self, slot: Slot, value: Any) -> None:
        self._places.get(slot, self._scope)[slot[-1]] = value
        if isinstance(value, RunTimeValue):
            builder().name(value._handle, slot[0])

    def take_values(self) -> dict[Slot, Any]:
        """Returns what every slot, old or new, holds now, and puts the old values back."""
        if any(len(now) != len(before) for now, before in self._lists.values()):
            message = f"a list changes its length in the run-time loop or branch of line {self._line}"
            raise error_here(UnsupportedSyntaxError, message, "build it under asc2.static_range")
        values = {(name,): value for name, value in self._scope.items()}
        values |= {slot: container[slot[-1]] for slot, container in self._places.items()}
        self._scope |= {
            name: _out_of_scope(self._line) for name in self._scope if not isinstance(self._scope[name], Unusable)
        }
        self._scope |= self._variables
        for now, before in self._lists.values():
            now[:] = before
        return values


def _handle(value: Any, dtype: DataType) -> _engine.Value:
    return (value if isinstance(value, RunTimeValue) else number(value, dtype))._handle


def trace_loop(
    node: ast.stmt,
    scope: dict[str, Any],
    begin: Callable[[list[_engine.Value]], list[_engine.Value]],
    body: Callable[[], list[_engine.Value]],
) -> None:
    """Compiles the body, again if it turns out to rebind other variables than it was thought to.

    `begin` opens the loop with the carried values and returns them as the body sees them. `body` returns the values
    that the loop itself carries ahead of those.
    """
    compilation, before = current(), Snapshot(scope, node.lineno)
    # Starting from what this loop carried last time keeps the cost of nested loops from doubling at each level.
    site = node, *(caller.line for caller in compilation.callers)
    remembered = compilation.carried_before.get(site, set())
    carried = {
        slot: old.dtype for slot, old in before.old.items() if slot in remembered and isinstance(old, RunTimeValue)
    }
    broken: dict[Slot, Unusable] = {}
    where, printed, is_guess = compilation.where, len(compilation.printed), True
    while True:
        compilation.move_to(where)
        arguments = begin([_handle(before.old[slot], dtype) for slot, dtype in carried.items()])
        entered = before.old | dict(zip(carried, map(wrap, arguments), strict=True)) | broken
        for slot in (*carried, *broken):
            before.set(slot, entered[slot])
        own = body()
        after = before.take_values()

        found = {} if is_guess else dict(carried)
        known_broken = len(broken)
        for slot, value in entered.items():
            if slot in broken or _same(after[slot], value):
                continue
            dtype = common_dtype(value, after[slot])
            # A sum that starts from a plain 0 must not silently get the few bits of its first term.
            if dtype and (isinstance(value, RunTimeValue) or dtype == int1 or dtype.bitwidth >= 32):
                found[slot] = dtype
            else:
                found.pop(slot, None)
                broken[slot] = (
                    after[slot] if isinstance(after[slot], Unusable) else _changes_kind(value, after[slot], node.lineno)
                )
        if found == carried and len(broken) == known_broken:
            break
        builder().discard_loop()
        del compilation.printed[printed:]
        carried, is_guess = found, False

    compilation.carried_before[site] = set(carried)
    results = builder().end_loop(own + [_handle(after[slot], dtype) for slot, dtype in carried.items()])
    for slot, value in (dict(zip(carried, map(wrap, results[len(own) :]), strict=True)) | broken).items():
        before.set(slot, value)


def trace_branch(
    line: int, scope: dict[str, Any], condition: PlainValue, if_true: Callable[[], None], if_false: Callable[[], None]
) -> None:
    before, where = Snapshot(scope, line), current().where
    builder().begin_if(condition._handle)
    if_true()
    first = before.take_values()
    builder().begin_else()
    if_false()
    second = before.take_values()
    current().move_to(where)

    merged = []
    for slot, a in first.items():
        b = second[slot]
        if isinstance(a, Unusable) or isinstance(b, Unusable):
            before.set(slot, a if isinstance(a, Unusable) else b)
        elif _same(a, b):
            before.set(slot, a)
        elif common_dtype(a, b):
            merged.append(slot)
        else:
            before.set(slot, _changes_kind(a, b, line))
    results = builder().end_if(*([check.operand(arm[slot], "value") for slot in merged] for arm in (first, second)))
    for slot, result in zip(merged, results, strict=True):
        before.set(slot, wrap(result))
