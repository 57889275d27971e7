"""`emit`: the Ascend C of one launch."""

import re
import reprlib
from typing import Any

from ascsim import _engine
from ascsim._launcher import Launcher

_SHORT = reprlib.Repr()
_SHORT.maxother = _SHORT.maxstring = 200


def _shown(value: Any) -> str:
    """Short, and the same in every run."""
    return str(value.__name__) if hasattr(value, "__name__") else re.sub(" at 0x[0-9a-f]+", "", _SHORT.repr(value))


def source_of(
    executable: _engine.Executable, name: str, constants: dict[str, Any], as_function: bool = False
) -> _engine.AscendCSource:
    """The entry gets `name`, or the nearest that C++ allows. With `as_function` there is a plain `Run` in its place."""
    shown = [(parameter, _shown(value)) for parameter, value in constants.items()]
    return _engine.emit(executable, name, shown, as_function)


def emit(launcher: Launcher, /, *args: Any, **kwargs: Any) -> str:
    """The Ascend C of `kernel[blocks](*args)` for the current chip. Nothing is run.

    It defines an `extern "C"` entry with the kernel's name and its run-time arguments, in order.
    """
    if not isinstance(launcher, Launcher):
        raise TypeError(
            f"emit takes an asc2 kernel with its block count, not a {type(launcher).__name__}: "
            "call it as ascsim.emit(kernel[8], ...)"
        )
    executable, _, _ = launcher.prepare(args, kwargs)
    return source_of(executable, launcher.name, launcher.constants(args, kwargs)).text
