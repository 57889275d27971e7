"""Evaluates a kernel's expressions. Constants follow Python; the operators of scalars and tiles add operations."""

from __future__ import annotations

import ast
import builtins
import difflib
import math
import operator
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from asc2._context import builder, current, error_here
from asc2._errors import UnsupportedSyntaxError
from asc2._guards import MISSING, Reader, cell_reader, item_reader
from asc2._operations import debug, earlier_spelling, probes
from asc2._operations.control import KERNEL_BUILTINS
from asc2._syntax.carried import merged_dtype, objects_unchanged
from asc2._syntax.function import Function
from asc2._values import operands as check
from asc2._values.constants import own_copy
from asc2._values.operands import RunTimeValue
from asc2._values.scalar import PlainValue, truth
from asc2._values.tile import wrap
from asc2._values.unusable import Unusable, usable
from ascsim import _engine
from ascsim._engine import ScalarOp


def _is(a: Any, b: Any) -> bool:
    if a is not b and check.is_number(a) and check.is_number(b) and (check.is_scalar(a) or check.is_scalar(b)):
        raise error_here(TypeError, "`is` cannot compare the value of a run-time scalar", "use `==` or `!=`")
    return a is b


OPERATORS: dict[type[ast.AST], Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
    ast.MatMult: operator.matmul,
    ast.LShift: operator.lshift,
    ast.RShift: operator.rshift,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.BitXor: operator.xor,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Invert: operator.invert,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Is: _is,
    ast.IsNot: lambda a, b: not _is(a, b),
    ast.In: lambda item, items: item in items,
    ast.NotIn: lambda item, items: item not in items,
}

_BUILTINS = vars(builtins) | KERNEL_BUILTINS
_BUILTINS |= {"range": earlier_spelling.range, "print": debug.run_time_print, "breakpoint": debug.run_time_breakpoint}
_CONVERSIONS: dict[int, Callable[[Any], str]] = {ord("s"): str, ord("r"): repr, ord("a"): ascii}


def _nearest(name: str, known: Iterable[str]) -> str:
    """A hint with the known name that is most like this one, or nothing."""
    matches = difflib.get_close_matches(name, [each for each in known if not each.startswith(("_", "<"))], n=1)
    return f"did you mean `{matches[0]}`?" if matches else ""


def _mention(node: ast.expr, value: Any, axis: int = 0) -> Any:
    """Returns the value. If it is a constant number, an export is told what this line calls it."""
    if (type(value) is int and abs(value) < 2**31) or (type(value) is float and math.isfinite(value)):
        name = node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else ""
        compilation, mention = current(), (name, float(value), type(value) is float, axis)
        if (key := (compilation.where.file, compilation.where.line, *mention)) not in compilation.mentions:
            compilation.mentions.add(key)
            compilation.builder.mention(*mention)
    return value


class Expressions(ast.NodeVisitor):
    """The variables of one call of a function, and the expressions in it."""

    def __init__(self, function: Function, scope: dict[str, Any]) -> None:
        self.function = function
        self.scope = scope
        self._copies: dict[str, tuple[Any, Any]] = {}

    def at(self, node: ast.expr | ast.stmt) -> None:
        current().move_to(_engine.SourceLocation(self.function.where.file, node.lineno))

    def generic_visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.expr | ast.stmt):
            self.at(node)
        text = ast.unparse(node).partition("\n")[0]
        hint = "compute constants in a plain Python function, and control run-time work with `if`, `for` and `while`"
        raise error_here(
            UnsupportedSyntaxError, f"a kernel cannot contain {type(node).__name__} syntax: `{text}`", hint
        )

    def condition(self, node: ast.expr) -> PlainValue | bool:
        return self._truth(self.visit(node))

    @staticmethod
    def _truth(value: Any) -> PlainValue | bool:
        if isinstance(value, RunTimeValue) and not isinstance(value, PlainValue):
            raise error_here(
                UnsupportedSyntaxError, "a tile cannot be a condition", "use asc2.where, or reduce it to a scalar"
            )
        return truth(value) if isinstance(value, PlainValue) else bool(value)

    def _places(self, name: str) -> Iterator[tuple[Reader, object]]:
        """Where a name that is not local is looked up, in order."""
        fn = self.function.fn
        if fn.__closure__ and name in fn.__code__.co_freevars:
            cell = fn.__closure__[fn.__code__.co_freevars.index(name)]
            yield cell_reader(cell), cell
        for names in (fn.__globals__, current().options.custom_builtins, _BUILTINS):
            if names is not None:
                yield item_reader(names, name), names

    def _variable(self, name: str, attributes: tuple[str, ...]) -> Any:
        """The value of a name. `attributes` are those that are about to be read from it."""
        if name in self.scope:
            return usable(self.scope[name], name)
        all_guards = current().guards
        for read, place in self._places(name):
            for guards in all_guards:
                guards.watch_variable(read, name, attributes, place)
            if (value := read()) is not MISSING:
                break
        else:
            known = [*self.scope, *self.function.fn.__globals__, *_BUILTINS]
            raise error_here(NameError, f"name `{name}` is not defined", _nearest(name, known))
        if name not in self._copies or self._copies[name][0] is not value:
            self._copies[name] = value, own_copy(value)
        copy = self._copies[name][1]
        for guards in all_guards[1:] if copy is not value else ():
            guards.watch(copy, name)
        return copy

    def _path(self, node: ast.expr, attributes: tuple[str, ...]) -> Any:
        if isinstance(node, ast.Name):
            return self._variable(node.id, attributes)
        if not isinstance(node, ast.Attribute):
            return self.visit(node)
        owner = self._path(node.value, (node.attr, *attributes))
        self.at(node)
        try:
            return getattr(owner, node.attr)
        except AttributeError as error:
            if error.name != node.attr or not (hint := _nearest(node.attr, dir(owner))):
                raise
            raise error_here(AttributeError, f"`{ast.unparse(node.value)}` has no `{node.attr}`", hint) from None

    def visit_Name(self, node: ast.Name) -> Any:
        return _mention(node, self._path(node, ()))

    def visit_Attribute(self, node: ast.Attribute) -> Any:
        return _mention(node, self._path(node, ()))

    def visit_Constant(self, node: ast.Constant) -> Any:
        return _mention(node, node.value)

    def visit_Subscript(self, node: ast.Subscript) -> Any:
        container, index = self.visit(node.value), self.index(node.slice)
        element = container[index]
        return usable(element, ast.unparse(node)) if isinstance(element, Unusable) else element

    def index(self, node: ast.expr) -> Any:
        index = self.visit(node)
        if isinstance(index, RunTimeValue):
            raise check.wrong_kind("index", "a constant", index, "loop with asc2.static_range")
        return index

    def visit_Slice(self, node: ast.Slice) -> slice:
        return slice(*(None if part is None else self.index(part) for part in (node.lower, node.upper, node.step)))

    def _items(self, nodes: list[ast.expr]) -> list[Any]:
        return [
            item
            for node in nodes
            for item in (self.visit(node.value) if isinstance(node, ast.Starred) else [self.visit(node)])
        ]

    def visit_List(self, node: ast.List) -> list[Any]:
        return self._display(node.elts)

    def visit_Tuple(self, node: ast.Tuple) -> tuple[Any, ...]:
        return tuple(self._display(node.elts))

    def _display(self, nodes: list[ast.expr]) -> list[Any]:
        items = self._items(nodes)
        if not any(isinstance(node, ast.Starred) for node in nodes):
            for position, (node, item) in enumerate(zip(nodes, items, strict=True)):
                _mention(node, item, axis=len(items) - position)
        return items

    def visit_Call(self, node: ast.Call) -> Any:
        callee, args = self.visit(node.func), self._items(node.args)
        kwargs: dict[str, Any] = {}
        for keyword in node.keywords:
            kwargs |= self.visit(keyword.value) if keyword.arg is None else {keyword.arg: self.visit(keyword.value)}
        self.at(node)
        return callee(*args, **kwargs)

    def visit_BinOp(self, node: ast.BinOp) -> Any:
        left, right = self.visit(node.left), self.visit(node.right)
        self.at(node)
        return _mention(node, self.operate(OPERATORS[type(node.op)], left, right))

    @staticmethod
    def operate(function: Callable[[Any, Any], Any], left: Any, right: Any) -> Any:
        try:
            return function(left, right)
        except ZeroDivisionError:
            if not current().run_time_depth:
                raise
            # The divisor may be a counter that has not been seen to change yet, or the branch may never be taken.
            return function(PlainValue(builder().scalar(check.number(left, "operand"), None)), right)

    def visit_UnaryOp(self, node: ast.UnaryOp) -> Any:
        if isinstance(node.op, ast.Not):
            return self.condition(node.operand) ^ True
        return OPERATORS[type(node.op)](self.visit(node.operand))

    def visit_Compare(self, node: ast.Compare) -> Any:
        operands = [self.visit(each) for each in (node.left, *node.comparators)]
        self.at(node)
        result, *more = (OPERATORS[type(op)](*operands[i : i + 2]) for i, op in enumerate(node.ops))
        for other in more:
            result = self._truth(result) & self._truth(other)
        return result

    def visit_BoolOp(self, node: ast.BoolOp) -> Any:
        """Constants short-circuit; scalars do not."""
        is_and = isinstance(node.op, ast.And)
        result = self.visit(node.values[0])
        for following in node.values[1:]:
            if isinstance(result, PlainValue):
                with objects_unchanged(self.scope, node.lineno):
                    other = self.visit(following)
                other = check.number(other if check.is_number(other) else self._truth(other), "operand")
                op = ScalarOp.bitwise_and if is_and else ScalarOp.bitwise_or
                result = PlainValue(builder().logical(op, result._handle, other))
            elif self._truth(result) == is_and:
                result = self.visit(following)
            else:
                break
        return result

    def visit_IfExp(self, node: ast.IfExp) -> Any:
        condition = self.condition(node.test)
        if not isinstance(condition, PlainValue):
            return self.visit(node.body if condition else node.orelse)
        builder().begin_if(condition._handle)
        with objects_unchanged(self.scope, node.lineno):
            first = self.visit(node.body)
        builder().begin_else()
        with objects_unchanged(self.scope, node.lineno):
            second = self.visit(node.orelse)
        if merged_dtype(first, second) is None:
            message = f"the sides of a run-time `a if c else b` need one dtype and shape, not {first!r} and {second!r}"
            raise error_here(UnsupportedSyntaxError, message, "convert one side with asc2.cast")
        return wrap(builder().end_if([check.operand(first, "a")], [check.operand(second, "b")])[0])

    def visit_JoinedStr(self, node: ast.JoinedStr) -> Any:
        parts = [self.visit(part) for part in node.values]
        return "".join(parts) if all(isinstance(part, str) for part in parts) else probes.Interpolated(parts)

    def visit_FormattedValue(self, node: ast.FormattedValue) -> Any:
        value, conversion = self.visit(node.value), _CONVERSIONS.get(node.conversion)
        spec = "" if node.format_spec is None else self.visit(node.format_spec)
        if probes.has_run_time_value(value) or not isinstance(spec, str):
            return probes.Field(value, conversion, spec)
        return format(value if conversion is None else conversion(value), spec)
