"""A kernel's Python source and parameters."""

from __future__ import annotations

import ast
import functools
import inspect
import re
from collections.abc import Callable
from typing import Any, get_args, get_origin

from asc2._context import error_at
from asc2._errors import CodegenError
from asc2._values.constants import ConstExpr
from ascsim import _engine


def _constant_type(annotation: Any, namespace: dict[str, Any]) -> Any:
    """The type that a ConstExpr parameter's value must have, or None for any other parameter."""
    if isinstance(annotation, str):
        # Under `from __future__ import annotations` it may name a local that is out of reach by now.
        try:
            annotation = eval(annotation, namespace)
        except NameError:
            return object if re.search(r"\bConstExpr\b", annotation) else None
    if get_origin(annotation) is not ConstExpr:
        return object if annotation is ConstExpr else None
    wanted = get_args(annotation)[0]
    origin = get_origin(wanted)
    if origin in (list, tuple, dict):
        return origin
    return wanted if wanted is not Any and (origin is None or inspect.isclass(get_args(wanted)[0])) else object


class Function:
    """Reads the source at once, before the file can change, but refuses a function without one only when it is used."""

    def __init__(self, fn: Callable[..., Any]) -> None:
        if not inspect.isfunction(fn):
            raise TypeError(f"asc2.jit takes a function, not {type(fn).__name__}")
        self.fn = fn
        self.signature = inspect.signature(fn)
        self.constant_types = {
            name: _constant_type(parameter.annotation, fn.__globals__)
            for name, parameter in self.signature.parameters.items()
        }
        code = inspect.unwrap(fn).__code__
        self.where = _engine.SourceLocation(code.co_filename, code.co_firstlineno)
        try:
            self._source: str | None = "".join(inspect.getsourcelines(fn)[0])
            _engine.remember_source(self.where, self._source)
        except OSError:
            self._source = None

    @functools.cached_property
    def tree(self) -> ast.FunctionDef:
        name = self.fn.__name__
        if self._source is None:
            hint = "define it in a file or a notebook cell, not with exec() or at the plain interpreter's prompt"
            raise error_at(self.where, CodegenError, f"Python cannot supply the source of `{name}`", hint)
        # An `if` lets indented source parse as it is; dedenting would break on strings and comments at the margin.
        indented = self._source[0].isspace()
        statements = (
            ast.parse("if 1:\n" + self._source if indented else self._source).body if name != "<lambda>" else []
        )
        definition = (
            statements[0].body[0] if statements and isinstance(statements[0], ast.If) else next(iter(statements), None)
        )
        if not isinstance(definition, ast.FunctionDef) or definition.name != inspect.unwrap(self.fn).__code__.co_name:
            raise error_at(
                self.where, CodegenError, f"the source of `{name}` is not a plain `def`", "write the kernel with `def`"
            )
        return ast.increment_lineno(definition, self.where.line - 1 - indented)
