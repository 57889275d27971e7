"""The vendor profiler's interface, with ascsim's predictions in place of measurements."""

from __future__ import annotations

import contextlib
import os
import statistics
import uuid
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from asc2.runtime import set_device
from ascsim import Profile, profile


@dataclass(frozen=True)
class ProfilingTask:
    """One launch, with its duration in microseconds."""

    id: int
    name: str
    type: str
    duration: float


@dataclass(frozen=True)
class ProfilingResult:
    """The launches of one profiled session."""

    tasks: list[ProfilingTask]
    run_id: str
    stored_at: str | None


class Profiler:
    """Gives the predicted duration of each launch between `start` and `stop`.

    With a `result_path`, each session's report is saved in a folder there, named by its `run_id`.
    """

    def __init__(self, result_path: str | os.PathLike[str] | None = None) -> None:
        self.result_path = result_path
        self.last_result: ProfilingResult | None = None
        self._running: Profile | None = None

    def start(self, device_id: int | None = None) -> None:
        """Begins a session."""
        if self._running is not None:
            raise RuntimeError("the profiler is already running; call stop() first")
        set_device(device_id or 0)
        self._running = profile().__enter__()

    def stop(self) -> ProfilingResult:
        """Ends the session, and returns what `last_result` now holds."""
        if self._running is None:
            raise RuntimeError("the profiler is not running; call start() first")
        finished, self._running = self._running, None
        finished.__exit__(None, None, None)
        tasks = [
            ProfilingTask(index, launch.kernel, launch.task_type, launch.time_us)
            for index, launch in enumerate(finished.launches)
        ]
        run_id = uuid.uuid4().hex
        folder = None if self.result_path is None else str(finished.save(Path(self.result_path, run_id)))
        self.last_result = ProfilingResult(tasks, run_id, folder)
        return self.last_result

    @contextlib.contextmanager
    def profile(self, device_id: int | None = None, cleanup: bool = True) -> Iterator[Profiler]:
        """A session as a `with` block. There are no raw files for `cleanup` to remove."""
        self.start(device_id)
        try:
            yield self
        finally:
            self.stop()


def task_time_median(tasks: Iterable[ProfilingTask], name: str | None = None, skip: int = 0) -> float:
    """The median duration of the tasks, or of those with that name, after the first `skip` of them."""
    return statistics.median([task.duration for task in tasks if name in (None, task.name)][skip:])
