"""The checker's findings, and the way to collect them."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from types import FrameType
from typing import Any, Literal

from ascsim import _engine


@dataclass(frozen=True)
class Note:
    """Another line that has a part in a finding, such as the first of two accesses that race."""

    file: str
    line: int
    message: str


@dataclass(frozen=True)
class Finding:
    """One cause of a fault on the chip, which the launches showed `count` times. It prints as a compiler error."""

    code: str
    severity: Literal["error", "warning"]
    file: str
    line: int
    message: str
    hint: str
    notes: tuple[Note, ...]
    kernel: str
    count: int
    stops_launch: bool
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text if self.count == 1 else f"{self.text}\nseen {self.count} times"


class Report:
    """What the checker has found so far: one finding for each cause, in the same order on every run."""

    def __init__(self, read: Callable[[], bytes]) -> None:
        self._read = read

    def _load(self) -> tuple[int, list[Finding]]:
        report = json.loads(self._read())
        return report["launches"], [
            Finding(**{**finding, "notes": tuple(Note(**note) for note in finding["notes"])})
            for finding in report["findings"]
        ]

    @property
    def launches(self) -> int:
        return self._load()[0]

    @property
    def findings(self) -> list[Finding]:
        return self._load()[1]

    @property
    def errors(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == "error"]

    @property
    def warnings(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == "warning"]

    def summary(self) -> str:
        """Such as "1 error and 0 warnings in 3 launches"."""
        errors, warnings, launches = len(self.errors), len(self.warnings), self.launches
        return (
            f"{errors} error{'s' * (errors != 1)} and {warnings} warning{'s' * (warnings != 1)} "
            f"in {launches} launch{'es' * (launches != 1)}"
        )

    def to_json(self) -> str:
        launches, findings = self._load()
        return json.dumps({"version": 1, "launches": launches, "findings": list(map(asdict, findings))}, indent=2)

    def __str__(self) -> str:
        return "\n\n".join([*map(str, self.findings), self.summary()])


def users_line() -> _engine.SourceLocation:
    """The innermost line of Python that is not ascsim's or torch's."""
    frame: FrameType | None = sys._getframe()
    while frame is not None:
        if frame.f_globals.get("__name__", "").partition(".")[0] not in ("ascsim", "contextlib", "torch", "torch_npu"):
            return _engine.SourceLocation(frame.f_code.co_filename, frame.f_lineno)
        frame = frame.f_back
    return _engine.SourceLocation("", 0)


def listed_tensors(tensors: Iterable[Any]) -> list[Any]:
    """One tensor stands for a list of one, and not for its rows."""
    return [tensors] if hasattr(tensors, "__dlpack__") else list(tensors)


def _describe_output(index: int, tensor: Any) -> tuple[str, int, int, int, list[int]]:
    from ascsim._arguments import ArgumentError, as_buffer  # It imports NumPy, which would slow down every command.

    name = f"outputs[{index}]"
    try:
        described = as_buffer(tensor)
    except ArgumentError as error:
        raise error.kind(f"{name} {error}") from None
    if described is None:
        raise TypeError(f"{name} must be a tensor of rank 1 or more, not {type(tensor).__name__}")
    dtype, (address, size, _) = described
    width = max(_engine.bit_width(dtype) // 8, 1)  # An element of an fp4 tensor is a pair.
    return name, address, size, width, list(getattr(tensor, "shape", [size // width]))


@contextmanager
def check(
    *, half_overflow: bool = False, non_finite: bool = False, allow: Iterable[str] = (), outputs: Iterable[Any] = ()
) -> Iterator[Report]:
    """Checks every launch, from any thread, while it is open. It raises nothing of its own: read the report.

    With `half_overflow`, it also names float16 arithmetic whose infinities or NaNs reach GM. `non_finite` does so for
    every float type, and lists the lines in between.

    `allow` lists codes to ignore. With "gm-out-of-bounds" among them, a copy that reads past its tensor goes on, and
    those bytes are undefined. A fault that stops a launch is reported whatever its code.

    `outputs` lists tensors of which the launches, taken together, should store every element.
    """
    tensors = listed_tensors(outputs)
    codes = [allow] if isinstance(allow, str) else list(allow)
    described = [_describe_output(index, tensor) for index, tensor in enumerate(tensors)]
    checker = _engine.Checker(half_overflow, codes, non_finite, described, users_line())
    checker.attach()
    try:
        yield Report(checker.json)
    finally:
        checker.detach()


@contextmanager
def isolated() -> Iterator[None]:
    """Hides this thread's launches from every observer attached so far. Those attached inside see only this thread."""
    _engine.begin_isolation()
    try:
        yield
    finally:
        _engine.end_isolation()
