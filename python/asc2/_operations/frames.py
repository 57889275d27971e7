"""Python frames that look like a running kernel's, so that any Python debugger can stop in them."""

from __future__ import annotations

import ast
import os
import sys
import types
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

# The loop's jump back makes a debugger that starts in the call stop on this same line.
_TEMPLATE = "def frame({}):\n  for () in [()]: CALL()"


class Frame(NamedTuple):
    function: Callable[..., Any]
    line: int
    variables: dict[str, Any]


def _entry(frame: Frame, call: Callable[[], object]) -> Callable[[], object]:
    """A function with the frame's name, line, globals and variables, which only makes that call."""
    original, variables = frame.function.__code__, {}
    for name, cell in zip(original.co_freevars, frame.function.__closure__ or (), strict=True):
        with suppress(ValueError):  # The cell is still empty.
            variables[name] = cell.cell_contents
    variables |= frame.variables

    module = ast.parse(_TEMPLATE.format(", ".join(variables)))
    for node in ast.walk(module):
        if isinstance(node, ast.Name):
            node.id = "<call>"
        if isinstance(node, ast.stmt | ast.expr | ast.arg):
            node.lineno = node.end_lineno = original.co_firstlineno if node is module.body[0] else frame.line
            node.col_offset = node.end_col_offset = 0
    code = next(
        each for each in compile(module, original.co_filename, "exec").co_consts if type(each) is types.CodeType
    )
    code = code.replace(co_name=original.co_name, co_qualname=original.co_qualname)
    return partial(types.FunctionType(code, frame.function.__globals__ | {"<call>": call}), *variables.values())


def stop_in(stack: Sequence[Frame], core: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
    """Calls `breakpoint` in the last of the frames. `core` is as " (in block 3)", or empty."""
    if core and os.environ.get("PYTHONBREAKPOINT") != "0":
        print(f"`{stack[0].function.__name__}` is at a breakpoint{core}", file=sys.stderr, flush=True)
    call: Callable[[], object] = partial(breakpoint, *args, **kwargs)
    for frame in reversed(stack):
        call = _entry(frame, call)
    call()
