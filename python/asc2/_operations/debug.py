"""Printing and assertions."""

from __future__ import annotations

import io
from collections.abc import Iterable
from typing import Any, NoReturn

from asc2._context import builder, current, error_here
from asc2._dtypes import DataType
from asc2._values import operands as check
from asc2._values.global_tensor import GlobalTensor
from asc2._values.operands import RunTimeValue
from ascsim import _engine


class Interpolated:
    """An f-string with run-time values in it, which only `device_print` can show."""

    def __init__(self, parts: list[Any]) -> None:
        self.parts = parts

    def __str__(self) -> str:
        return "".join(map(str, self.parts))


def _pieces(value: Any) -> list[_engine.Value | str | _engine.GlobalTensor]:
    if isinstance(value, Interpolated):
        return [piece for part in value.parts for piece in _pieces(part)]
    if isinstance(value, RunTimeValue | GlobalTensor):
        return [value._handle]
    return [f"{value:d}" if isinstance(value, bool) else f"{value:f}" if isinstance(value, float) else str(value)]


def device_print(*values: Any, sep: str | None = None, end: str | None = None) -> None:
    """Prints scalars, tiles and tensors as the kernel runs, block by block. Needs `jit(debug=True)`."""
    if not current().options.debug:
        return
    separated = [part for value in values for part in (" " if sep is None else sep, value)][1:]
    builder().print(_pieces(Interpolated([*separated, "\n" if end is None else end])))


def run_time_assert(test: Any, message: Any = None) -> None:
    """Python's `assert` of a scalar. It is always checked, but an export keeps it only under `debug=True`."""
    pieces = _pieces(message if isinstance(message, Interpolated) else str(message or "the assertion failed"))
    shown = [piece for piece in pieces if isinstance(piece, _engine.Value | str)]
    if len(shown) != len(pieces):
        raise error_here(TypeError, "an assertion's message can show scalars, but not a global tensor")
    builder().assert_true(check.number(test, "test"), shown, current().options.debug)


def device_assert(test: Any, message: str | None = None) -> None:
    """Stops the launch with a DeviceError if `test` is false as the kernel runs. Needs `jit(debug=True)`."""
    check.number(test, "test")
    if current().options.debug:
        run_time_assert(test, message)


def static_assert(test: Any, message: str | None = None) -> None:
    """Raises AssertionError while the kernel is compiled if the constant `test` is false."""
    if isinstance(test, RunTimeValue):
        raise check.wrong_kind("test", "a constant", test, "use asc2.device_assert")
    if not test:
        raise error_here(AssertionError, "the assertion failed" if message is None else str(message))


def static_print(*args: Any, **kwargs: Any) -> None:
    """Python's `print`, while the kernel is compiled."""
    text, file = io.StringIO(), kwargs.pop("file", None)
    print(*args, **kwargs, file=text)
    current().printed.append((text.getvalue(), file))


def _refuse_pasted_code(name: str) -> NoReturn:
    hint = "write it with asc2 operations, or write the whole kernel in Ascend C"
    raise error_here(
        NotImplementedError, f"asc2.{name} pastes Ascend C into the kernel, which ascsim does not support", hint
    )


def inline(code: str, args: Iterable[Any] | None = None, before_function: bool = False) -> NoReturn:
    """Not supported: it would paste Ascend C into the kernel."""
    _refuse_pasted_code("inline")


def inline_vf(code: str, shape: Iterable[int], dtype: DataType, inputs: Iterable[Any] | None = None) -> NoReturn:
    """Not supported: it would paste register-level Ascend C into the kernel."""
    _refuse_pasted_code("inline_vf")
