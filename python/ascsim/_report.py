"""report.html: one page that carries its own data, style and script."""

from __future__ import annotations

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
_SCRIPTS = ("common", "timeline", "memory", "roofline", "page")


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


def report_html(launches: Sequence[LaunchProfile], checksum: str) -> str:
    """The page. It puts the user's text only into JSON, and its script only into text nodes."""
    read = functools.cache(source_line)
    shown = []
    for launch in launches[:MAX_LAUNCHES]:
        figures = launch.to_dict()
        figures["error_text"] = error_text(launch.time_us)
        shown.append(figures | launch.timeline() | {"sources": _excerpts(figures["sites"], read)})
    data = {
        "version": 1,
        "launch_count": len(launches),
        "time_us": sum(launch.time_us for launch in launches),
        "launches": shown,
    }
    assets = Path(__file__).with_name("report")
    return string.Template((assets / "page.html").read_text("utf-8")).substitute(
        checksum=checksum,
        style=(assets / "page.css").read_text("utf-8"),
        script="\n".join((assets / f"{name}.js").read_text("utf-8") for name in _SCRIPTS),
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
    )
