"""What the engine raises and warns with."""

import atexit
import linecache
import sys
import warnings
from contextvars import ContextVar

from ascsim import _engine

is_trial = ContextVar("is_trial", default=False)
"""Whether the tuner is trying a configuration. Such a launch is not part of the user's program."""


class DeviceError(RuntimeError):
    """A fault that stops a launch. `code` names its kind, such as "local-overflow"; `file` and `line` its cause."""

    __module__ = "ascsim"

    def __init__(self, text: str, code: str = "", file: str = "", line: int = 0) -> None:
        super().__init__(text)
        self.code = code
        self.file = file
        self.line = line


class LaunchError(DeviceError, ValueError):
    """The fault "launch-invalid", which asc2 knows as a ValueError."""


def device_error(text: str, code: str, file: str, line: int) -> DeviceError:
    return (LaunchError if code == "launch-invalid" else DeviceError)(text, code, file, line)


@atexit.register
def _report_uncaught_fault() -> None:
    """Python has printed the fault that ended the script, so `ascsim run` need not."""
    if isinstance(error := getattr(sys, "last_value", None), DeviceError):
        _engine.report_shown(str(error))


class DeviceWarning(UserWarning):
    """Something that works here, but may go wrong on the chip."""

    __module__ = "ascsim"


def warn(text: str, file: str, line: int) -> None:
    if is_trial.get():
        return
    # Python prints the file's name and that line as they are. It reads no line from a name in angle brackets.
    if _engine.printable(shown := file + linecache.getline(file, line)) != shown:
        file = f"<{_engine.printable_line(file)}>"
    warnings.warn_explicit(text, DeviceWarning, file, line)


class BuildError(RuntimeError):
    """Ascend C that does not compile or link. The text is the compiler's."""

    __module__ = "ascsim"


class TilingError(RuntimeError):
    """An operator's host code refuses a call, or crashes on it. The text has what it logged."""

    __module__ = "ascsim"
