"""Reads two profile folders, and pairs their kernels and source lines."""

from __future__ import annotations

import collections
import difflib
import json
import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import Any, NamedTuple

# An edited line is looked for among this many of the lines that replace it.
_MAX_CANDIDATES = 20


class Line(NamedTuple):
    file: str
    number: int
    text: str
    """Empty if the profile does not have it."""


@dataclass
class KernelTimes:
    """Sums over all the launches of one kernel. Pipes and lines have the busy time on the mean core."""

    launches: int = 0
    total_us: float = 0
    bounds: dict[str, float] = field(default_factory=lambda: collections.defaultdict(float))
    pipes: dict[str, float] = field(default_factory=lambda: collections.defaultdict(float))
    lines: dict[Line, float] = field(default_factory=lambda: collections.defaultdict(float))

    @property
    def mean_us(self) -> float:
        return self.total_us / self.launches

    @property
    def bound(self) -> str:
        """What limits it for most of its time."""
        return max(self.bounds, key=self.bounds.__getitem__)

    def add(self, launch: dict[str, Any]) -> None:
        time_us = _time(launch["time_us"])
        if time_us == 0:
            raise ValueError("a launch takes no time")
        self.launches += 1
        self.total_us += time_us
        self.bounds[str(launch["bound"])] += time_us
        for pipe in launch["pipe_details"]:
            self.pipes[str(pipe["column"])] += _time(pipe["us"])
        cores = collections.Counter(core["kind"] for core in launch["cores"])
        for site in launch["sites"]:
            line = Line(PurePath(site["file"]).name, int(site["line"]), str(site.get("source", "")))
            self.lines[line] += (_time(site["busy_us"]) + _time(site["scalar_us"])) / cores[site["core"]]


@dataclass(frozen=True)
class SavedProfile:
    kernels: dict[str, KernelTimes]
    conditions: dict[str, str]
    """What changes the times without any change to a kernel, such as the chip."""

    @property
    def total_us(self) -> float:
        return sum(kernel.total_us for kernel in self.kernels.values())


def _time(value: Any) -> float:
    if not 0 <= value < math.inf:
        raise ValueError(f"{value} is not a time")
    return float(value)


def _parse(summary: Any) -> SavedProfile:
    if summary["version"] != 1:
        raise ValueError(f"it has version {summary['version']!r}, and this release of ascsim reads version 1")
    kernels: dict[str, KernelTimes] = collections.defaultdict(KernelTimes)
    for launch in summary["launches"]:
        kernels[str(launch["kernel"])].add(launch)
    conditions = {
        "release of ascsim": str(summary.get("release", "an earlier one")),
        "chip": " and ".join(sorted({launch["chip"]["name"] for launch in summary["launches"]})),
        "start of the first launch": str(summary["launches"][0].get("start", "cold")) if kernels else "",
    }
    return SavedProfile(dict(kernels), conditions)


def read_profile(folder: Path) -> SavedProfile:
    """Takes the folder or its summary.json. Raises OSError or ValueError."""
    path = folder / "summary.json" if folder.is_dir() else folder
    if not path.exists():
        raise FileNotFoundError(f"there is no {path}; name a folder that `ascsim profile -o` wrote")
    try:
        return _parse(json.loads(path.read_bytes()))
    except (KeyError, ValueError, TypeError, AttributeError, ArithmeticError, RecursionError) as error:
        cause = f"it has no {error}" if isinstance(error, KeyError) else error
        raise ValueError(f"{path} is not the summary of a profile: {cause}") from None


def pair_lines(before: KernelTimes, after: KernelTimes) -> Iterator[tuple[Line | None, Line | None]]:
    """By their text, so that a line which has moved or was edited is still one line. Without texts, by number."""
    old, new = sorted(before.lines), sorted(after.lines)
    has_texts = any(line.text for line in old) and any(line.text for line in new)
    old_keys, new_keys = ([line.text if has_texts else line[:2] for line in lines] for lines in (old, new))
    for _, old_start, old_end, new_start, new_end in difflib.SequenceMatcher(None, old_keys, new_keys).get_opcodes():
        olds, news = old[old_start:old_end], new[new_start:new_end]
        if old_keys[old_start:old_end] == new_keys[new_start:new_end] or (has_texts and len(olds) == len(news) == 1):
            yield from zip(olds, news, strict=True)
            continue
        for line in olds:
            texts = [each.text for each in news[:_MAX_CANDIDATES]]
            alike = difflib.get_close_matches(line.text, texts, 1) if has_texts else []
            yield line, news.pop(texts.index(alike[0])) if alike else None
        yield from ((None, line) for line in news)
