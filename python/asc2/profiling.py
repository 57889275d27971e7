"""The vendor profiler's interface."""

from __future__ import annotations

import statistics
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class ProfilingTask:
    """One launch, with its duration in microseconds."""

    id: int
    name: str
    type: str
    duration: float


@dataclass(frozen=True)
class ProfilingResult:
    """The launches of one profiled stretch."""

    tasks: list[ProfilingTask]
    run_id: str
    stored_at: str | None


class Profiler:
    """Not supported: ascsim does not predict the chip's time."""

    def __init__(self, result_path: str | None = None) -> None:
        raise NotImplementedError("ascsim does not predict the chip's time")


def task_time_median(tasks: Iterable[ProfilingTask], name: str | None = None, skip: int = 0) -> float:
    """The median duration of the tasks, or of those with that name, after the first `skip` of them."""
    return statistics.median([task.duration for task in tasks if name in (None, task.name)][skip:])
