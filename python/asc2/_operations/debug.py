"""Printing, assertions and breakpoints."""

from __future__ import annotations

import io
from collections.abc import Iterable
from typing import Any, NoReturn, TextIO

from asc2._context import builder, current, error_here
from asc2._dtypes import int1
from asc2._enums import TensorLocation
from asc2._operations.frames import Frame, stop_in
from asc2._operations.probes import Field, Interpolated, Probe, Stop, formatted
from asc2._values import operands as check
from asc2._values.global_tensor import GlobalTensor
from asc2._values.operands import RunTimeValue
from asc2._values.tile import LocalTensor
from ascsim import _engine


def _leaves(value: Any) -> list[Any]:
    """The constants and run-time values of a text, in order. The chip's `printf` has no format specs."""
    if isinstance(value, Interpolated):
        return [leaf for part in value.parts for leaf in _leaves(part)]
    return _leaves(value.value) if isinstance(value, Field) else [value]


def _pieces(leaves: list[Any]) -> list[_engine.Value | str | _engine.GlobalTensor]:
    def piece(value: Any) -> _engine.Value | str | _engine.GlobalTensor:
        if isinstance(value, RunTimeValue | GlobalTensor):
            return value._handle
        return f"{value:d}" if isinstance(value, bool) else f"{value:f}" if isinstance(value, float) else str(value)

    return list(map(piece, leaves))


def _line(values: tuple[Any, ...], sep: str | None, end: str | None) -> Interpolated:
    for name, text in (("sep", sep), ("end", end)):
        if not isinstance(text, str | None):
            raise check.wrong_kind(name, "a constant string", text)
    separated = [part for value in values for part in (" " if sep is None else sep, value)][1:]
    return Interpolated([*separated, "\n" if end is None else end])


def device_print(*values: Any, sep: str | None = None, end: str | None = None) -> None:
    """Prints scalars, tiles and tensors as the chip's `printf` does, block by block. Needs `jit(debug=True)`."""
    if not current().options.debug:
        return
    parts = [part for value in values if isinstance(value, Interpolated) for part in value.parts]
    if any(isinstance(part, Field) and part.spec for part in parts):
        raise error_here(ValueError, "device_print takes no format spec for a run-time value", "use `print`")
    builder().print(_pieces(_leaves(_line(values, sep, end))), False)


def run_time_print(
    *values: Any, sep: str | None = None, end: str | None = None, file: TextIO | None = None, flush: bool = False
) -> None:
    """Python's `print`, as the kernel runs. It always flushes. An export keeps it only under `debug=True`."""
    line, probe = _line(values, sep, end), Probe()
    text = probe.reader(line)
    probe.add(lambda stop: print(text(stop), end="", file=file, flush=True))
    if current().options.debug:

        def is_out_of_reach(value: Any) -> bool:
            return isinstance(value, LocalTensor) and (value.dtype == int1 or value.location is TensorLocation.L0C)

        builder().print(_pieces([f"<{leaf}>" if is_out_of_reach(leaf) else leaf for leaf in _leaves(line)]), True)


def run_time_breakpoint(*args: Any, **kwargs: Any) -> None:
    """Python's `breakpoint`, as the kernel runs."""
    compilation, probe = current(), Probe(needs_every_tile=False)
    places = [*compilation.callers, compilation.where]
    frames = [
        (function, where.line, {name: probe.reader(value) for name, value in scope.items() if name.isidentifier()})
        for (function, scope), where in zip(compilation.frames, places, strict=True)
    ]

    def stop_here(stop: Stop) -> None:
        stop.copy_memory()
        stack = [
            Frame(function, line, {name: read(stop) for name, read in readers.items()})
            for function, line, readers in frames
        ]
        stop_in(stack, stop.core, args, kwargs)

    probe.add(stop_here)


def run_time_assert(test: Any, message: Any = None) -> None:
    """Python's `assert` of a scalar. It is always checked, but an export keeps it only under `debug=True`."""
    condition, probe = check.number(test, "test"), Probe()
    text = probe.reader(message)
    if probe.is_needed:
        probe.add(lambda stop: formatted(text(stop)), assertion=condition)
    leaves = _leaves(message if probe.is_needed else message or "the assertion failed")
    pieces = [leaf._handle if check.is_scalar(leaf) else str(leaf) for leaf in leaves]
    builder().assert_true(condition, pieces, current().options.debug)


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


def inline(code: str, args: Iterable[Any] | None = None, before_function: bool = False) -> NoReturn:
    """Not supported: it would paste Ascend C into the kernel."""
    message = "asc2.inline pastes Ascend C into the kernel, which ascsim does not support"
    hint = "write it with asc2 operations or asc2.inline_vf, or write the whole kernel in Ascend C"
    raise error_here(NotImplementedError, message, hint)
