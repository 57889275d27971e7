"""One launch as the chip would run it: a view of the engine's figures."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ascsim import _engine
from ascsim._accuracy import error_for, length_of

_TASK_TYPES = {("cube",): "AI_CORE", ("vector",): "AI_VECTOR_CORE", ("cube", "vector"): "MIX_AIC"}


@dataclass(frozen=True)
class Advice:
    """A slow pattern, an edit that removes it, and in `cost_us` what the launch is predicted to save by that edit."""

    code: str
    file: str
    line: int
    message: str
    hint: str
    cost_us: float


class LaunchProfile:
    """The prediction for one launch. Times are in microseconds."""

    def __init__(self, figures: dict[str, Any], timeline: Callable[[], dict[str, Any]]) -> None:
        self._figures = figures
        self.timeline = timeline
        self.kernel: str = figures["kernel"]
        self.file: str = figures["file"]
        self.line: int = figures["line"]
        self.chip: str = figures["chip"]["name"]
        self.blocks: int = figures["blocks"]
        self.instructions: int = figures["instructions"]
        self.time_us: float = figures["time_us"]
        self.advice = [Advice(**advice) for advice in figures["advice"]]
        self.memories: dict[str, int] = {name: use["peak_bytes"] for name, use in figures["memories"].items()}
        self.bound: str = figures["bound"]
        """What limits the launch: "start-up", "HBM", "L2", "waiting", or a pipe such as "aic_mac"."""
        self.explanation: str = figures["explanation"]
        """`bound`, in words and with its figure."""

    def __repr__(self) -> str:
        kernel = _engine.printable_line(self.kernel)
        return f"<{kernel}[{self.blocks}] on {self.chip}: {self.time_us:.2f} us, bound by {self.bound}>"

    @property
    def core_kinds(self) -> tuple[str, ...]:
        """Those of "cube" and "vector" that the launch runs on."""
        return tuple(sorted({core["kind"] for core in self._figures["cores"]}))

    @property
    def task_type(self) -> str:
        """The vendor profiler's name for those cores, such as "AI_VECTOR_CORE"."""
        return _TASK_TYPES[self.core_kinds]

    @property
    def pipes(self) -> dict[str, float]:
        """Each pipe's busy share of its cores' time, from 0 to 1, by the vendor profiler's column: `aic_mac_ratio`."""
        return dict(self._figures["pipes"])

    @property
    def pipe_times_us(self) -> dict[str, float]:
        """Each pipe's busy time on the mean core, by the vendor profiler's column: `aic_mac_time`."""
        return {f"{row['column']}_time": row["us"] for row in self._figures["pipe_details"]}

    def to_dict(self) -> dict[str, Any]:
        """This launch's entry in summary.json."""
        return self._figures | {"expected_error": error_for(length_of(self.time_us)).to_dict()}
