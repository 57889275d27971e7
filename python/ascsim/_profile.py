"""`ascsim.profile`: predictions for the launches inside a `with` block."""

from __future__ import annotations

import functools
import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal, get_args

from ascsim import _engine
from ascsim._prediction import LaunchProfile
from ascsim._profile_files import write_profile_folder

L2Mode = Literal["carry", "cold", "warm"]
L2_MODES: tuple[str, ...] = get_args(L2Mode)


class Profile:
    """The predicted time of every launch that the process makes while this is entered, from any thread."""

    def __init__(self, l2: L2Mode = "carry") -> None:
        if l2 not in L2_MODES:
            raise ValueError(f"l2 is {l2!r}, but must be 'carry', 'cold' or 'warm'")
        self._profiler = _engine.Profiler(_engine.Keep.report, _engine.L2Mode[l2])
        self._launches: list[LaunchProfile] = []
        self._is_running = False

    @classmethod
    def from_records(cls, records: Iterable[dict[str, Any]]) -> Profile:
        """The launches that other processes reported. Together they keep no more timelines than one process would."""
        merged, slices, slowest = cls(), 0, 0.0
        for record in records:
            timeline, time_us = record["timeline"], record["summary"]["time_us"]
            if slices < _engine.MAX_SLICES or time_us > _engine.SLOWER_TO_KEEP * slowest:
                slowest = max(slowest, time_us)
            else:
                timeline |= {"tracks": [], "touches": []}
            slices += record["slices"]
            merged._launches.append(LaunchProfile(record["summary"], timeline.copy))
        return merged

    def __enter__(self) -> Profile:
        if self._is_running:
            raise RuntimeError("this profile is already running; call ascsim.profile() again for another")
        self._is_running = True
        self._profiler.attach()
        return self

    def __exit__(self, *exception: object) -> None:
        self._profiler.detach()
        self._is_running = False

    @property
    def launches(self) -> list[LaunchProfile]:
        """In the order in which they ended. One that faulted is left out."""
        for index in range(len(self._launches), len(self._profiler)):
            timeline = functools.partial(_timeline, self._profiler, index)
            self._launches.append(LaunchProfile(json.loads(self._profiler.summary(index)), timeline))
        return self._launches

    @property
    def time_us(self) -> float:
        """All launches, one after another, without the host's time between them."""
        return sum(launch.time_us for launch in self.launches)

    def __str__(self) -> str:
        from ascsim._profile_text import as_text, describe_profile

        return as_text(describe_profile(self.launches))

    def save(self, folder: str | os.PathLike[str]) -> Path:
        """Writes report.html, trace.json and summary.json into the folder, which is made if need be, and returns it.

        Raises FileExistsError if that would replace anything but an unchanged, earlier profile.
        """
        write_profile_folder(Path(folder), self.launches)
        return Path(folder)


def _timeline(profiler: _engine.Profiler, index: int) -> Any:
    return json.loads(profiler.timeline(index))


def profile(*, l2: L2Mode = "carry") -> Profile:
    """`with ascsim.profile() as profile:` predicts the chip's time for each launch in the block.

    Afterwards `profile.launches` has the figures, `print(profile)` shows them, and `profile.save(folder)` writes the
    report.

    With `l2="carry"` the chip's caches start empty, and each launch finds what the earlier ones have left. With
    `"cold"` each launch finds them empty, and `"warm"` is the steady state of repeating each launch.
    """
    return Profile(l2)
