"""The current compilation. The language's functions add their operations to it."""

from __future__ import annotations

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

from asc2._errors import UnsupportedSyntaxError
from asc2._guards import Guards
from asc2._options import CompileOptions
from asc2._views import View
from ascsim import _engine

_CODES = {
    TypeError: "type",
    ValueError: "value",
    NameError: "name",
    AttributeError: "name",
    AssertionError: "assertion-failed",
}


@dataclass
class Compilation:
    builder: _engine.Builder
    options: CompileOptions
    where: _engine.SourceLocation
    arguments: dict[str, Any] = field(default_factory=dict)
    views: dict[int, View] = field(default_factory=dict)
    """The arguments that are not contiguous, by position."""
    matched_views: set[int] = field(default_factory=set)
    guards: list[Guards] = field(default_factory=lambda: [Guards()])
    """Those of the whole kernel, then those of each open run-time loop or branch."""
    callers: list[_engine.SourceLocation] = field(default_factory=list)
    frames: list[tuple[Callable[..., Any], dict[str, Any]]] = field(default_factory=list)
    """The kernel and each function that is being inlined, with its variables."""
    probes: list[Callable[..., str | None]] = field(default_factory=list)
    mentions: set[tuple[Any, ...]] = field(default_factory=set)
    printed: list[tuple[str, Any]] = field(default_factory=list)
    """The text and file of each `static_print`, held back because a loop's body may be read twice."""
    carried_before: dict[Any, set[Any]] = field(default_factory=dict)
    run_time_depth: int = 0
    """How many run-time loops and branches are open, in all the functions being inlined."""
    unrolled: int = 0

    def move_to(self, where: _engine.SourceLocation) -> None:
        self.where = where
        self.builder.move_to(where)


active: ContextVar[Compilation | None] = ContextVar("compilation", default=None)


def current() -> Compilation:
    compilation = active.get()
    if compilation is None:
        raise RuntimeError("this asc2 operation works only inside a kernel; launch it as kernel[blocks](...)")
    return compilation


def builder() -> _engine.Builder:
    return current().builder


def error_at(where: _engine.SourceLocation, kind: type[Exception], message: str, hint: str = "") -> Exception:
    """An exception whose text shows the user's line."""
    code = _CODES.get(kind, "syntax" if kind is UnsupportedSyntaxError else "unsupported")
    return kind(_engine.render_error(where, code, message, hint))


def error_here(kind: type[Exception], message: str, hint: str = "") -> Exception:
    """An exception about the line that is being compiled, if there is one."""
    compilation = active.get()
    return kind(message) if compilation is None else error_at(compilation.where, kind, message, hint)
