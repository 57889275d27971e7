"""One launch as the chip would run it: the engine's figures, and what follows from them."""

from __future__ import annotations

import functools
from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any

# The median error that `make calibrate` finds, and the margin that holds its short launches and its held-out family.
EXPECTED_ERROR = {"median_percent": 2.7, "margin_percent": 25}
EXPECTED_ERROR_TEXT = (
    "expected error: allow {margin_percent}%; the median on measured kernels is {median_percent}%".format(
        **EXPECTED_ERROR
    )
)

# Each pipe's name in the vendor's profiler, and what it does.
PIPES = {
    ("cube", "S"): ("aic_scalar", "cube scalar unit"),
    ("cube", "MTE2"): ("aic_mte2", "loads from GM into L1"),
    ("cube", "MTE1"): ("aic_mte1", "moves from L1 into L0"),
    ("cube", "M"): ("aic_mac", "matrix multiplication"),
    ("cube", "FIX"): ("aic_fixpipe", "stores from L0C"),
    ("cube", "MTE3"): ("aic_mte3", "stores from L1 to GM"),
    ("vector", "S"): ("aiv_scalar", "vector scalar unit"),
    ("vector", "MTE2"): ("aiv_mte2", "loads from GM into UB"),
    ("vector", "V"): ("aiv_vec", "vector arithmetic"),
    ("vector", "MTE3"): ("aiv_mte3", "stores from UB"),
}

# A resource that is busy for less of the time than this does not explain it.
_DOMINANT = 0.6


@dataclass(frozen=True)
class Advice:
    """A slow pattern, and the most that the launch is predicted to save without it."""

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

    def __repr__(self) -> str:
        return f"<{self.kernel}[{self.blocks}] on {self.chip}: {self.time_us:.2f} us, bound by {self.bound}>"

    @property
    def core_kinds(self) -> tuple[str, ...]:
        """Those of "cube" and "vector" that the launch runs on."""
        return tuple(sorted({core["kind"] for core in self._figures["cores"]}))

    def _cores(self, kind: str) -> list[dict[str, Any]]:
        return [core for core in self._figures["cores"] if core["kind"] == kind]

    @functools.cached_property
    def _pipe_rows(self) -> list[dict[str, Any]]:
        rows = []
        for (kind, pipe), (column, work) in PIPES.items():
            if cores := self._cores(kind):
                busy = sum(core["busy_us"][pipe] for core in cores)
                ratio = busy / sum(core["active_us"] for core in cores)
                rows.append(
                    {
                        "core": kind,
                        "pipe": pipe,
                        "column": column,
                        "work": work,
                        "us": busy / len(cores),
                        "ratio": ratio,
                    }
                )
        return rows

    @property
    def pipes(self) -> dict[str, float]:
        """Each pipe's busy share of its cores' time, from 0 to 1, by the vendor profiler's column: `aic_mac_ratio`."""
        return {f"{row['column']}_ratio": row["ratio"] for row in self._pipe_rows}

    @property
    def pipe_times_us(self) -> dict[str, float]:
        """Each pipe's busy time on the mean core, by the vendor profiler's column: `aic_mac_time`."""
        return {f"{row['column']}_time": row["us"] for row in self._pipe_rows}

    @functools.cached_property
    def _verdict(self) -> tuple[str, str]:
        figures = self._figures
        slowest = max(figures["cores"], key=lambda core: core["active_us"] - core["start_up_us"])
        working = slowest["active_us"] - slowest["start_up_us"]
        if working <= self.time_us / 2:
            return "start-up", f"starting the launch and its blocks takes {1 - working / self.time_us:.0%} of the time"
        for memory in ("HBM", "L2"):
            busy = figures[f"{memory.lower()}_us"]
            if busy > 0.85 * working:
                return (
                    memory,
                    f"{memory} bandwidth, which all cores share, is in use {busy / self.time_us:.0%} of the time",
                )
        # For each pipe, the time and the share of its busiest core.
        busiest: dict[tuple[str, str], tuple[float, float]] = {}
        for core in figures["cores"]:
            for pipe, us in core["busy_us"].items():
                busy = us - (core["start_up_us"] if pipe == "S" else 0)
                key = core["kind"], pipe
                busiest[key] = max(busiest.get(key, (0, 0)), (busy, us / core["active_us"]))
        first, second = sorted(busiest, key=busiest.__getitem__, reverse=True)[:2]
        (column, work), (busy, share) = PIPES[first], busiest[first]
        if busy < _DOMINANT * working:
            return "waiting", f"the pipes take turns; the busiest, {first[1]} ({work}), works {share:.0%} of the time"
        rival = f", with {second[1]} ({PIPES[second][1]}) close behind" if busiest[second][0] > 0.9 * busy else ""
        return column, f"pipe {first[1]} works {share:.0%} of the time on the busiest core{rival}"

    @property
    def bound(self) -> str:
        """What limits the launch: "start-up", "HBM", "L2", "waiting", or a pipe such as "aic_mac"."""
        return self._verdict[0]

    @property
    def explanation(self) -> str:
        """`bound`, in words and with its figure."""
        return self._verdict[1]

    def to_dict(self) -> dict[str, Any]:
        """This launch's entry in summary.json."""
        return self._figures | {
            "bound": self.bound,
            "explanation": self.explanation,
            "pipes": self.pipes,
            "pipe_details": self._pipe_rows,
            "advice": [asdict(advice) for advice in self.advice],
        }
