"""What the engine raises and warns with."""

import warnings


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


class DeviceWarning(UserWarning):
    """Something that a kernel gets away with here, and may not on the chip."""

    __module__ = "ascsim"


def warn(text: str, file: str, line: int) -> None:
    warnings.warn_explicit(text, DeviceWarning, file, line)


class BuildError(RuntimeError):
    """Ascend C that does not compile or link. The text is the compiler's."""

    __module__ = "ascsim"
