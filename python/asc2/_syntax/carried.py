"""Finds which variables a run-time loop or branch carries: those that its body really rebinds."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from asc2._context import builder, current, error_here
from asc2._dtypes import DataType, from_code, int1
from asc2._errors import UnsupportedSyntaxError
from asc2._guards import BlockGuards
from asc2._operations.creation import number
from asc2._values import operands as check
from asc2._values.operands import RunTimeValue
from asc2._values.scalar import PlainValue
from asc2._values.tile import wrap
from asc2._values.unusable import Unusable
from ascsim import _engine

# A variable's name, and after it the indices of an element of a list in that variable.
Slot = tuple[Any, ...]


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


def merged_dtype(a: Any, b: Any) -> DataType | None:
    """The dtype in which one variable can hold either of two values, if there is one."""
    if not all(isinstance(value, RunTimeValue) or check.is_constant_number(value) for value in (a, b)):
        return None
    code = builder().merged_dtype(check.operand(a, "value"), check.operand(b, "value"))
    return None if code is None else from_code(code)


@contextmanager
def objects_unchanged(scope: dict[str, Any], line: int) -> Iterator[None]:
    """Surrounds a run-time block. A change to a Python object would happen once, however often the block runs."""
    compilation, guards = current(), BlockGuards()
    where = compilation.where
    for name, value in scope.items():
        guards.watch(value, name)
    compilation.guards.append(guards)
    yield
    compilation.guards.pop()
    if (name_reached := guards.first_change()) is not None:
        compilation.move_to(where)
        message = (
            f"the run-time loop or branch of line {line} changes `{name_reached}` or an object that it refers to, "
            "but Python code runs once, while the kernel is compiled"
        )
        hint = "keep what changes in a local variable or a local list, or unroll the loop with asc2.static_range"
        raise error_here(UnsupportedSyntaxError, message, hint)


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
            builder().name(value._handle, slot[0].strip("<>"))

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
    unusable: dict[Slot, Unusable] = {}
    where, printed, is_guess = compilation.where, len(compilation.printed), True
    while True:
        compilation.move_to(where)
        arguments = begin([_handle(before.old[slot], dtype) for slot, dtype in carried.items()])
        entered = before.old | dict(zip(carried, map(wrap, arguments), strict=True)) | unusable
        with objects_unchanged(scope, node.lineno):
            for slot in (*carried, *unusable):
                before.set(slot, entered[slot])
            own = body()
            after = before.take_values()

        found = {} if is_guess else dict(carried)
        known_unusable = len(unusable)
        for slot, value in entered.items():
            if slot in unusable or _same(after[slot], value):
                continue
            dtype = merged_dtype(value, after[slot])
            # A sum that starts from a plain 0 must not silently get the narrow dtype of its first term.
            if dtype and (isinstance(value, RunTimeValue) or dtype == int1 or dtype.bitwidth >= 32):
                found[slot] = dtype
            else:
                found.pop(slot, None)
                unusable[slot] = (
                    after[slot] if isinstance(after[slot], Unusable) else _changes_kind(value, after[slot], node.lineno)
                )
        if found == carried and len(unusable) == known_unusable:
            break
        builder().discard_loop()
        del compilation.printed[printed:]
        carried, is_guess = found, False

    compilation.carried_before[site] = set(carried)
    results = builder().end_loop(own + [_handle(after[slot], dtype) for slot, dtype in carried.items()])
    for slot, value in (dict(zip(carried, map(wrap, results[len(own) :]), strict=True)) | unusable).items():
        before.set(slot, value)


def trace_with(line: int, scope: dict[str, Any], body: Callable[[], None]) -> None:
    before = Snapshot(scope, line)
    body()
    after = before.take_values()
    reason = f"is assigned under the `with` of line {line}, and the vendor's compiler would give it its old value back"
    rebound = Unusable(UnsupportedSyntaxError, reason, "use or store the result inside the `with`, under a new name")
    for slot, old in before.old.items():
        if not _same(after[slot], old):
            before.set(slot, rebound)


def trace_branch(
    line: int, scope: dict[str, Any], condition: PlainValue, if_true: Callable[[], None], if_false: Callable[[], None]
) -> None:
    before, where = Snapshot(scope, line), current().where
    builder().begin_if(condition._handle)
    with objects_unchanged(scope, line):
        if_true()
        first = before.take_values()
    builder().begin_else()
    with objects_unchanged(scope, line):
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
        elif merged_dtype(a, b):
            merged.append(slot)
        else:
            before.set(slot, _changes_kind(*((b, a) if b is before.old.get(slot) else (a, b)), line))
    results = builder().end_if(*([check.operand(arm[slot], "value") for slot in merged] for arm in (first, second)))
    for slot, result in zip(merged, results, strict=True):
        before.set(slot, wrap(result))
