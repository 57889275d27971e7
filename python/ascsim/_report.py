"""report.html: one page that carries its own data, style and script."""

from __future__ import annotations

import collections
import functools
import itertools
import json
import string
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from ascsim import _engine
from ascsim._accuracy import error_text
from ascsim._prediction import LaunchProfile

MAX_LAUNCHES = 200
_CONTEXT_LINES = 2
_SHORTEST_GAP = 8
_SCRIPTS = ("common", "timeline", "memory", "roofline", "launches", "page")


def source_line(file: str, line: int) -> str:
    """The user's line as the kernel was compiled from it; empty if it cannot be had."""
    return _engine.source_line(_engine.SourceLocation(file, line))


def _excerpts(sites: list[dict[str, Any]], read: Callable[[str, int], str]) -> list[dict[str, Any]]:
    """For each file, the lines that issue instructions and those around them."""
    wanted: dict[str, set[int]] = {}
    for site in sites:
        around = range(max(1, site["line"] - _CONTEXT_LINES), site["line"] + _CONTEXT_LINES + 1)
        wanted.setdefault(site["file"], set()).update(around)
    for lines in wanted.values():
        for before, after in itertools.pairwise(sorted(lines)):
            if after - before <= _SHORTEST_GAP:
                lines.update(range(before, after))
    return [{"file": file, "lines": [[n, read(file, n)] for n in sorted(lines)]} for file, lines in wanted.items()]


def _row(number: int, launch: LaunchProfile) -> dict[str, Any]:
    top = launch.advice[0] if launch.advice else None
    return {name: getattr(launch, name) for name in ("kernel", "file", "line", "blocks", "time_us", "bound")} | {
        "number": number,
        "advice": top.code if top else "",
        "saving_us": top.cost_us if top else 0,
    }


def _most_telling(launches: Sequence[LaunchProfile]) -> list[int]:
    """Their indices: the slowest launch from each line that launches, then the second slowest from each, and so on."""
    seen: collections.Counter[tuple[str, str, int]] = collections.Counter()
    ranks = {}
    for index in sorted(range(len(launches)), key=lambda index: -launches[index].time_us):
        place = launches[index].kernel, launches[index].file, launches[index].line
        ranks[index] = seen[place]
        seen[place] += 1
    return sorted(ranks, key=ranks.__getitem__)


def report_html(launches: Sequence[LaunchProfile], checksum: str) -> str:
    """The page. It puts the user's text only into JSON, and its script only into text nodes."""
    read = functools.cache(source_line)
    order, shown = _most_telling(launches), {}
    for index in order[:MAX_LAUNCHES]:
        launch = launches[index]
        figures = launch.to_dict()
        figures["error_text"] = error_text(launch.time_us)
        shown[index + 1] = figures | launch.timeline() | {"sources": _excerpts(figures["sites"], read)}
    data = {
        "version": 2,
        "time_us": sum(launch.time_us for launch in launches),
        "rows": [_row(number, launch) for number, launch in enumerate(launches, 1)],
        "slowest": order[0] + 1 if order else None,
        "launches": shown,
    }
    assets = Path(__file__).with_name("report")
    return string.Template((assets / "page.html").read_text("utf-8")).substitute(
        checksum=checksum,
        style=(assets / "page.css").read_text("utf-8"),
        script="\n".join((assets / f"{name}.js").read_text("utf-8") for name in _SCRIPTS),
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
    )
