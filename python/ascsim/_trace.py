"""trace.json: the timeline in Chrome's trace format, which Perfetto opens."""

from __future__ import annotations

import collections
from collections.abc import Iterator, Sequence
from typing import Any

from ascsim._accuracy import overall_error
from ascsim._prediction import LaunchProfile
from ascsim._report import source_line

_MERGED, _START_UP = -1, -2
_THREAD_IDS = {pipe: number for number, pipe in enumerate(["S", "MTE2", "MTE1", "M", "V", "FIX", "MTE3"], start=1)}
_LAUNCHES = 1


def _readable(text: str) -> str:
    """Perfetto needs valid Unicode."""
    return text.strip().encode(errors="surrogateescape").decode(errors="backslashreplace")


def _slices(launch: LaunchProfile, origin: float, tracks: set[tuple[int, str, str]]) -> Iterator[dict[str, Any]]:
    figures = launch.to_dict()
    seen: collections.Counter[str] = collections.Counter()
    numbers = []
    for core in figures["cores"]:
        numbers.append(seen[core["kind"]])
        seen[core["kind"]] += 1
    sources = [
        {
            "file": _readable(site["file"]),
            "line": site["line"],
            "source": _readable(source_line(site["file"], site["line"])),
        }
        for site in figures["sites"]
    ]
    for track in launch.timeline()["tracks"]:
        kind, pipe = figures["cores"][track["core"]]["kind"], track["pipe"]
        number = numbers[track["core"]]
        tracks.add((number, kind, pipe))
        where = {"ph": "X", "pid": _process_id(number, kind), "tid": _THREAD_IDS[pipe], "cat": pipe}
        for start, end, busy, site in track["spans"]:
            if site == _MERGED:
                name, details = "many instructions (detail is capped)", {"busy_us": busy}
            elif site == _START_UP:
                name, details = "block start-up", {}
            else:
                call = figures["sites"][site]
                name, details = call["call"] if call["pipe"] == pipe else "scalar work", sources[site]
            # Whole nanoseconds, so that neighbours never seem to overlap.
            first, last = round((origin + start) * 1e3), round((origin + end) * 1e3)
            yield where | {"name": name, "ts": first / 1e3, "dur": (last - first) / 1e3, "args": details}


def _process_id(number: int, kind: str) -> int:
    return number + (100 if kind == "cube" else 200)


def _name(what: str, name: str, process: int, thread: int = 0) -> dict[str, Any]:
    return {"ph": "M", "name": f"{what}_name", "pid": process, "tid": thread, "args": {"name": name}}


def trace_events(launches: Sequence[LaunchProfile]) -> dict[str, Any]:
    """The launches end to end: a process for each core, and a thread for each of its pipes."""
    events = [_name("process", "launches", _LAUNCHES)]
    tracks: set[tuple[int, str, str]] = set()
    now = 0.0
    for launch in launches:
        details = {"file": _readable(launch.file), "line": launch.line, "blocks": launch.blocks, "bound": launch.bound}
        events.append(
            {"ph": "X", "pid": _LAUNCHES, "tid": 0, "name": launch.kernel, "ts": now, "dur": launch.time_us}
            | {"args": details}
        )
        events += _slices(launch, now + launch.to_dict()["overhead_us"], tracks)
        now += launch.time_us
    for number, kind in sorted({track[:2] for track in tracks}):
        events.append(_name("process", f"{kind} core {number}", _process_id(number, kind)))
    for number, kind, pipe in sorted(tracks):
        events.append(_name("thread", pipe, _process_id(number, kind), _THREAD_IDS[pipe]))
    return {
        "displayTimeUnit": "ns",
        "otherData": {"expected_error": overall_error().to_dict()},
        "traceEvents": events,
    }
