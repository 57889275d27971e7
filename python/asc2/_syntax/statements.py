"""Walks a kernel's statements, and inlines the jit functions that it calls."""

from __future__ import annotations

import ast
import operator
from collections.abc import Iterator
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


class _Return(Exception):
    def __init__(self, value: Any) -> None:
        self.value = value


def _count_unrolled(copies: int) -> None:
    current().unrolled += copies
    if current().unrolled > MAX_UNROLLED:
        message = f"the kernel unrolls and inlines more than {MAX_UNROLLED} times"
        raise error_here(RuntimeError, message, "use asc2.range, which is not unrolled")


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

    def run(self) -> Any:
        try:
            self._block(self.function.tree.body)
        except _Return as returned:
            return returned.value
        return None

    def _block(self, statements: list[ast.stmt]) -> None:
        for statement in statements:
            self.at(statement)
            self.visit(statement)

    @contextmanager
    def _run_time(self) -> Iterator[None]:
        outer, self._in_run_time_block = self._in_run_time_block, True
        current().run_time_depth += 1
        yield
        current().run_time_depth -= 1
        self._in_run_time_block = outer
        if not current().run_time_depth:
            current().carried_before.clear()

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
        check_it = debug.device_assert if isinstance(test, PlainValue) else debug.static_assert
        if (custom := current().options.custom_builtins) is not None:
            current().guards[0].watch_variable(item_reader(custom, "assert"), "assert", (), custom)
            check_it = custom.get("assert", check_it)
        check_it(test, f"`{ast.unparse(node.test)}` is false" if node.msg is None else self.visit(node.msg))

    def visit_Return(self, node: ast.Return) -> None:
        if self._in_run_time_block:
            message = "a kernel cannot `return` from inside a run-time loop, branch or `with`"
            raise error_here(UnsupportedSyntaxError, message, "put the rest under `if` or `else`, and return after it")
        raise _Return(None if node.value is None else self.visit(node.value))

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

        def body() -> None:
            with self._run_time(), self.visit(node.items[0].context_expr) as entered:
                if node.items[0].optional_vars is not None:
                    self._assign(node.items[0].optional_vars, entered)
                self._block(node.body)

        trace_with(node.lineno, self.scope, body)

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
            for value in loop:
                self._assign(node.target, value)
                self._block(node.body)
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
            self._block(node.body)
            return []

        self.scope.pop(node.target.id, None)
        with self._run_time():
            trace_loop(node, self.scope, begin, body)

    def visit_While(self, node: ast.While) -> None:
        self._refuse_else(node)
        first_test = truth(self.condition(node.test))._handle

        def body() -> list[_engine.Value]:
            self._block(node.body)
            self.at(node)
            return [truth(self.condition(node.test))._handle]

        with self._run_time():
            # With no keyword to ask for it, a `while` always keeps its iterations in order in global memory.
            trace_loop(
                node, self.scope, lambda carried: builder().begin_loop([], [first_test, *carried], 1, True)[1:], body
            )
