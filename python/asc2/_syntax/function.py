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
        # Under `from __future__ import annotations` it may name a local that no longer exists.
        try:
            annotation = eval(annotation, namespace)
        except NameError:
            return object if re.search(r"\bConstExpr\b", annotation) else None
    # If the vendor's package is installed, `asc.ConstExpr` is its class.
    if getattr(get_origin(annotation) or annotation, "__name__", None) != ConstExpr.__name__:
        return None
    if not get_args(annotation):
        return object
    wanted = get_args(annotation)[0]
    origin = get_origin(wanted)
    if origin in (list, tuple, dict):
        return origin
    return wanted if wanted is not Any and (origin is None or inspect.isclass(get_args(wanted)[0])) else object


class Function:
    """Reads the source at once, before the file can change. A function with no source is refused only when used."""

    def __init__(self, fn: Callable[..., Any]) -> None:
        if not inspect.isfunction(fn):
            raise TypeError(f"asc2.jit takes a function, not {type(fn).__name__}")
        self.fn = fn
        self._read_signature()
        self.constant_types = {
            name: _constant_type(parameter.annotation, fn.__globals__)
            for name, parameter in self.signature.parameters.items()
        }
        kinds = {parameter.kind for parameter in self.signature.parameters.values()}
        self.is_positional = kinds <= {inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD}
        code = getattr(inspect.unwrap(fn), "__code__", fn.__code__)
        self.where = _engine.SourceLocation(code.co_filename, code.co_firstlineno)
        try:
            self._source: str | None = "".join(inspect.getsourcelines(code)[0])
            _engine.remember_source(self.where, self._source)
        except OSError:
            self._source = None

    def _read_signature(self) -> None:
        self.signature = inspect.signature(self.fn)
        self._defaults = self.fn.__defaults__

    def bind(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> dict[str, Any]:
        """The value of each parameter in a call, in order."""
        if self._defaults is not self.fn.__defaults__ or self.fn.__kwdefaults__:
            self._read_signature()
        bound = self.signature.bind(*args, **kwargs)
        bound.apply_defaults()
        return bound.arguments

    @functools.cached_property
    def tree(self) -> ast.FunctionDef:
        name = self.fn.__name__
        if hasattr(self.fn, "__wrapped__"):
            message = f"a decorator under @asc2.jit wraps `{name}`, but only the function's own source is compiled"
            hint = "remove the decorator, and do its work in the kernel or around the launch"
            raise error_at(self.where, CodegenError, message, hint)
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
        if not isinstance(definition, ast.FunctionDef) or definition.name != self.fn.__code__.co_name:
            raise error_at(
                self.where, CodegenError, f"the source of `{name}` is not a plain `def`", "write the kernel with `def`"
            )
        return ast.increment_lineno(definition, self.where.line - 1 - indented)
