"""Walks a kernel's statements, and inlines the jit functions that it calls."""

from __future__ import annotations

import ast
import operator
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from asc2._context import builder, current, error_here
from asc2._errors import UnsupportedSyntaxError
from asc2._guards import item_reader
from asc2._operations import control, debug
from asc2._syntax.carried import trace_branch, trace_loop, trace_with
from asc2._syntax.expressions import OPERATORS, Expressions
from asc2._syntax.function import Function
from asc2._values import operands as check
from asc2._values.constants import ConstExpr, own_copy
from asc2._values.operands import RunTimeValue
from asc2._values.scalar import PlainValue, truth
from asc2._values.unusable import usable
from ascsim import _engine

MAX_INLINE_DEPTH = 32
MAX_UNROLLED = 100_000
_DEFAULTS = operator.attrgetter("__defaults__", "__kwdefaults__")

# Hidden variables of each function. Each is a bool, or an int1 scalar once it depends on a run-time condition.
_SKIPS = "<skips_iteration>"
_BREAKS = "<leaves_loop>"
_RETURNS = "<has_returned>"
_JUMPS = (_SKIPS, _BREAKS, _RETURNS)
_RESULT = "<result>"
_GOES_ON = "<goes_on>"


class _Return(Exception):
    def __init__(self, value: Any) -> None:
        self.value = value


def _count_unrolled(copies: int) -> None:
    current().unrolled += copies
    if current().unrolled > MAX_UNROLLED:
        message = f"the kernel unrolls and inlines more than {MAX_UNROLLED} times"
        raise error_here(RuntimeError, message, "use asc2.range, which is not unrolled")


def _has_return(node: ast.stmt) -> bool:
    return any(isinstance(each, ast.Return) for each in ast.walk(node))


def inline(function: Function, args: Any, kwargs: dict[str, Any]) -> Any:
    compilation = current()
    if len(compilation.callers) == MAX_INLINE_DEPTH:
        message = f"jit functions call one another more than {MAX_INLINE_DEPTH} deep"
        raise error_here(RuntimeError, message, "calls are inlined, so a recursion must end on a ConstExpr condition")
    _count_unrolled(1)
    for guards in compilation.guards:
        guards.watch_variable(partial(_DEFAULTS, function.fn), function.fn.__name__, (), function.fn)
    scope = {}
    for name, value in function.bind(args, kwargs).items():
        if function.constant_types[name] is None and check.is_constant_number(value):
            value = PlainValue(builder().scalar(check.number(value, name), None))
        scope[name] = own_copy(value) if isinstance(value, ConstExpr) else value
    compilation.callers.append(compilation.where)
    result = Statements(function, scope).run()
    compilation.move_to(compilation.callers.pop())
    return result


class Statements(Expressions):
    _in_run_time_block = False
    """Whether a `return` here cannot simply end the walk."""
    _in_with = False
    _loop_is_inside_with = False

    def run(self) -> Any:
        self.scope |= dict.fromkeys(_JUMPS, False)
        current().frames.append((self.function.fn, self.scope))
        result = self._result_of(self.function.tree.body)
        current().frames.pop()
        return result

    def _result_of(self, statements: list[ast.stmt]) -> Any:
        """Compiles statements that reach to the end of the function."""
        try:
            self._block(statements, ends_function=True)
        except _Return as returned:
            return returned.value
        return None

    def _block(self, statements: list[ast.stmt], ends_function: bool = False) -> None:
        for position, statement in enumerate(statements):
            if self.scope[_SKIPS] is not False:
                return self._unless(_SKIPS, statement.lineno, partial(self._block, statements[position:]))
            self.at(statement)
            if ends_function and isinstance(statement, ast.If) and _has_return(statement):
                return self._if_that_returns(statement, statements[position + 1 :])
            self.visit(statement)

    def _unless(self, jump: str, line: int, body: Callable[[], None]) -> None:
        """Compiles code that must not run after that kind of jump."""
        has_jumped = self.scope[jump]
        if not isinstance(has_jumped, PlainValue):
            return None if has_jumped else body()

        def without_jump() -> None:
            self.scope |= dict.fromkeys(_JUMPS[_JUMPS.index(jump) :], False)
            body()

        with self._run_time():
            trace_branch(line, self.scope, has_jumped ^ True, without_jump, lambda: None)

    def _if_that_returns(self, node: ast.If, rest: list[ast.stmt]) -> None:
        """The rest of the function is compiled into each arm that reaches it."""
        condition = self.condition(node.test)
        if not isinstance(condition, PlainValue):
            return self._block((node.body if condition else node.orelse) + rest, ends_function=True)

        def arm(statements: list[ast.stmt]) -> None:
            self.scope[_RESULT] = self._result_of(statements + rest)

        with self._run_time(can_return=True):
            trace_branch(node.lineno, self.scope, condition, partial(arm, node.body), partial(arm, node.orelse))
        self.at(node)
        raise _Return(usable(self.scope[_RESULT], "return"))

    @contextmanager
    def _run_time(self, can_return: bool = False) -> Iterator[None]:
        outer = self._in_run_time_block
        self._in_run_time_block = outer or not can_return
        current().run_time_depth += 1
        yield
        current().run_time_depth -= 1
        self._in_run_time_block = outer
        if not current().run_time_depth:
            current().carried_before.clear()

    @contextmanager
    def _loop(self) -> Iterator[None]:
        outer, self._loop_is_inside_with = self._loop_is_inside_with, self._in_with
        yield
        self._loop_is_inside_with = outer
        self.scope[_SKIPS] = self.scope[_BREAKS] = self.scope[_RETURNS]

    def _iteration(self, node: ast.For | ast.While, start: Callable[[], None] = lambda: None) -> None:
        def body() -> None:
            start()
            self._block(node.body)

        self._unless(_BREAKS, node.lineno, body)
        self.scope[_SKIPS] = False

    def _jump(self, word: str, last: str) -> None:
        if self._in_with and (last == _RETURNS or not self._loop_is_inside_with):
            raise error_here(UnsupportedSyntaxError, f"`{word}` cannot leave a `with`", "put the rest under an `if`")
        self.scope |= dict.fromkeys(_JUMPS[: _JUMPS.index(last) + 1], True)

    def _container(self, target: ast.Subscript | ast.Attribute) -> Any:
        """What the target stores into. A loop or branch can carry only the elements of a local list."""
        container, root = self.visit(target.value), target.value
        while isinstance(root, ast.Subscript):
            root = root.value
        is_local = isinstance(root, ast.Name) and isinstance(self.scope.get(root.id), list | tuple)
        if current().run_time_depth and not (is_local and isinstance(container, list)):
            message = f"`{ast.unparse(target)}` cannot be assigned in a run-time loop or branch"
            raise error_here(UnsupportedSyntaxError, message, "keep the value in a local variable, or in a local list")
        return container

    def _assign(self, target: ast.expr, value: Any) -> None:
        if isinstance(target, ast.Name):
            self.scope[target.id] = value
            if isinstance(value, RunTimeValue):
                builder().name(value._handle, target.id)
        elif isinstance(target, ast.Tuple | ast.List):
            values = check.entries(value, "the value to unpack")
            if len(values) != len(target.elts):
                raise error_here(ValueError, f"cannot unpack {len(values)} values into {len(target.elts)} names")
            for element, each in zip(target.elts, values, strict=True):
                self._assign(element, each)
        elif isinstance(target, ast.Subscript):
            self._container(target)[self.index(target.slice)] = value
        elif isinstance(target, ast.Attribute):
            setattr(self._container(target), target.attr, value)
        else:
            self.generic_visit(target)

    def visit_Expr(self, node: ast.Expr) -> None:
        self.visit(node.value)

    def visit_Pass(self, node: ast.Pass) -> None:
        pass

    def visit_Assign(self, node: ast.Assign) -> None:
        value = self.visit(node.value)
        for target in node.targets:
            self._assign(target, value)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> None:
        if node.value is not None:
            self._assign(node.target, self.visit(node.value))

    def visit_AugAssign(self, node: ast.AugAssign) -> None:
        target = node.target
        if isinstance(target, ast.Subscript):
            container, index = self._container(target), self.index(target.slice)
            left, store = usable(container[index], ast.unparse(target)), partial(operator.setitem, container, index)
        elif isinstance(target, ast.Attribute):
            owner = self._container(target)
            left, store = getattr(owner, target.attr), partial(setattr, owner, target.attr)
        else:
            left, store = self.visit(target), partial(self._assign, target)
        right = self.visit(node.value)
        self.at(node)
        in_place = getattr(operator, "i" + OPERATORS[type(node.op)].__name__.rstrip("_"))
        result = self.operate(in_place, left, right)
        if result is not left:
            store(result)

    def visit_Assert(self, node: ast.Assert) -> None:
        test = self.condition(node.test)
        check_it = debug.run_time_assert if isinstance(test, PlainValue) else debug.static_assert
        if (custom := current().options.custom_builtins) is not None:
            current().guards[0].watch_variable(item_reader(custom, "assert"), "assert", (), custom)
            check_it = custom.get("assert", check_it)
        check_it(test, f"`{ast.unparse(node.test)}` is false" if node.msg is None else self.visit(node.msg))

    def visit_Continue(self, node: ast.Continue) -> None:
        self._jump("continue", _SKIPS)

    def visit_Break(self, node: ast.Break) -> None:
        self._jump("break", _BREAKS)

    def visit_Return(self, node: ast.Return) -> None:
        if not self._in_run_time_block:
            raise _Return(None if node.value is None else self.visit(node.value))
        if node.value is not None:
            message = "a value cannot be returned from inside a run-time loop or a `with`, nor after a jump in a loop"
            raise error_here(UnsupportedSyntaxError, message, "assign it to a variable, `break`, and return that")
        self._jump("return", _RETURNS)

    def visit_If(self, node: ast.If) -> None:
        condition = self.condition(node.test)
        if not isinstance(condition, PlainValue):
            return self._block(node.body if condition else node.orelse)
        with self._run_time():
            trace_branch(
                node.lineno, self.scope, condition, lambda: self._block(node.body), lambda: self._block(node.orelse)
            )

    def visit_With(self, node: ast.With) -> None:
        if len(node.items) != 1:
            raise error_here(UnsupportedSyntaxError, "a kernel's `with` takes one item", "nest them")
        manager = self.visit(node.items[0].context_expr)
        if isinstance(manager, control.cv_strategy):
            with manager:  # It changes no value, so names and jumps may leave it.
                return self._block(node.body)

        def body() -> None:
            with self._run_time(), manager as entered:
                if node.items[0].optional_vars is not None:
                    self._assign(node.items[0].optional_vars, entered)
                self._block(node.body)

        outer = self._in_with, self._loop_is_inside_with
        self._in_with, self._loop_is_inside_with = True, False
        trace_with(node.lineno, self.scope, body)
        self._in_with, self._loop_is_inside_with = outer

    @staticmethod
    def _refuse_else(node: ast.For | ast.While) -> None:
        if node.orelse:
            raise error_here(
                UnsupportedSyntaxError, "a kernel's loop cannot have an `else`", "put that code after the loop"
            )

    def visit_For(self, node: ast.For) -> None:
        self._refuse_else(node)
        loop = self.visit(node.iter)
        if isinstance(loop, control.static_range):
            _count_unrolled(len(loop))
            with self._loop():
                for value in loop:
                    self._iteration(node, partial(self._assign, node.target, value))
            return
        if not isinstance(loop, control.range) or not isinstance(node.target, ast.Name):
            hint = "index a list under `for i in asc2.static_range(len(items))`"
            raise error_here(
                UnsupportedSyntaxError, "a kernel's `for` runs one name over range or asc2.static_range", hint
            )

        def begin(carried: list[_engine.Value]) -> list[_engine.Value]:
            index, *arguments = builder().begin_loop(loop._bounds, carried, loop.unroll_factor, loop.gm_barrier)
            self._assign(node.target, PlainValue(index))
            return arguments

        def body() -> list[_engine.Value]:
            self._iteration(node)
            return []

        self.scope.pop(node.target.id, None)
        with self._loop(), self._run_time():
            trace_loop(node, self.scope, begin, body)

    def visit_While(self, node: ast.While) -> None:
        self._refuse_else(node)
        first_test = truth(self.condition(node.test))._handle

        def test() -> None:
            self.at(node)
            self.scope[_GOES_ON] = self.condition(node.test)

        def body() -> list[_engine.Value]:
            self._iteration(node)
            self.scope[_GOES_ON] = False
            self._unless(_BREAKS, node.lineno, test)
            self.scope[_BREAKS] = False
            goes_on, self.scope[_GOES_ON] = self.scope[_GOES_ON], False
            return [truth(goes_on)._handle]

        with self._loop(), self._run_time():
            # With no keyword to ask for it, a `while` always keeps its iterations in order in global memory.
            trace_loop(
                node, self.scope, lambda carried: builder().begin_loop([], [first_test, *carried], 1, True)[1:], body
            )
