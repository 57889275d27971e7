"""`ascsim.profile`: predictions for the launches inside a `with` block."""

from __future__ import annotations

import functools
import json
import os
from pathlib import Path
from typing import Any

from ascsim import _engine
from ascsim._json import parse
from ascsim._prediction import EXPECTED_ERROR, LaunchProfile


class Profile:
    """The predicted time of every launch that the process makes while this is entered, from any thread."""

    def __init__(self) -> None:
        self._clock = _engine.Clock(_engine.Keep.report)
        self._launches: list[LaunchProfile] = []
        self._is_running = False

    @classmethod
    def from_process(cls, path: Path) -> Profile:
        """What a process that ran under ASCSIM_PROFILE left at that path."""
        recorded = cls()
        for launch in parse(path.read_bytes())["launches"]:
            recorded._launches.append(LaunchProfile(launch["summary"], functools.partial(launch.get, "timeline")))
        return recorded

    def __enter__(self) -> Profile:
        if self._is_running:
            raise RuntimeError("this profile is already running; call ascsim.profile() again for another")
        self._is_running = True
        self._clock.attach()
        return self

    def __exit__(self, *exception: object) -> None:
        self._clock.detach()
        self._is_running = False

    @property
    def launches(self) -> list[LaunchProfile]:
        """In the order in which they ended. One that faulted is left out."""
        for index in range(len(self._launches), len(self._clock)):
            timeline = functools.partial(_timeline, self._clock, index)
            self._launches.append(LaunchProfile(parse(self._clock.summary(index)), timeline))
        return self._launches

    @property
    def time_us(self) -> float:
        """All launches, one after another, without the host's time between them."""
        return sum(launch.time_us for launch in self.launches)

    def __str__(self) -> str:
        from ascsim._profile_text import as_text, describe_profile

        return as_text(describe_profile(self.launches))

    def save(self, folder: str | os.PathLike[str]) -> Path:
        """Writes report.html, trace.json and summary.json into the folder, which is made if need be, and returns it."""
        from ascsim._report import report_html
        from ascsim._trace import trace_events

        folder = Path(folder)
        folder.mkdir(parents=True, exist_ok=True)
        summary = {
            "version": 1,
            "time_us": self.time_us,
            "expected_error": EXPECTED_ERROR,
            "launches": [launch.to_dict() for launch in self.launches],
        }
        (folder / "summary.json").write_text(json.dumps(summary, indent=1))
        (folder / "trace.json").write_text(json.dumps(trace_events(self.launches), separators=(",", ":")))
        (folder / "report.html").write_text(report_html(self.launches), encoding="utf-8")
        return folder


def _timeline(clock: _engine.Clock, index: int) -> Any:
    return parse(clock.timeline(index))


def profile() -> Profile:
    """`with ascsim.profile() as profile:` predicts the chip's time for each launch in the block.

    Afterwards `profile.launches` has the figures, `print(profile)` shows them, and `profile.save(folder)` writes the
    report.
    """
    return Profile()
