"""The files of a profile folder."""

import functools
import hashlib
import json
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from ascsim._accuracy import overall_error
from ascsim._outputs import Checksum, check_folder, check_output, is_dumped_json, write_output
from ascsim._prediction import LaunchProfile
from ascsim._profile_csv import op_summary, pipe_utilization
from ascsim._report import report_html, source_line
from ascsim._trace import trace_events

_CHECKSUM = Checksum("profile")
_COMPACT = (",", ":")
_TABLES = {"op_summary_0.csv": op_summary, "PipeUtilization.csv": pipe_utilization}
# Release 0.1.0's report.html without its data.
_FIRST_PAGE_SHA256 = "bde3b0182d8d52689fe7ed48d89ef6482e18dbbbed70f38ae71dc8d1bb73bc56"


# Release 0.1.0 wrote no checksums, so its files are recognised by their exact layout.
def _is_summary(path: Path) -> bool:
    keys = ["version", "time_us", "expected_error", "launches"]
    return _CHECKSUM.matches(path) or is_dumped_json(path, keys, indent=1)


def _is_trace(path: Path) -> bool:
    keys = ["version", "displayTimeUnit", "otherData", "traceEvents"]
    return _CHECKSUM.matches(path) or is_dumped_json(path, keys, separators=_COMPACT)


def _is_report(path: Path) -> bool:
    if _CHECKSUM.matches(path):
        return True
    page = re.sub(rb'(?<=id="data">)[^<]*', b"", path.read_bytes(), count=1)
    return hashlib.sha256(page).hexdigest() == _FIRST_PAGE_SHA256


def _is_table(path: Path) -> bool:
    """A table with no rows has no place for a checksum."""
    empty = _TABLES[path.name]([], "").encode()
    return _CHECKSUM.matches(path) or (path.stat().st_size == len(empty) and path.read_bytes() == empty)


def check_profile_folder(folder: Path, inputs: Iterable[str | Path] = ()) -> None:
    """Refuses a folder in which a profile would replace anything but an unchanged, earlier profile."""
    check_folder(folder)
    if folder.exists():
        inputs = list(inputs)
        for name, is_ours in (("summary.json", _is_summary), ("trace.json", _is_trace), ("report.html", _is_report)):
            check_output(folder / name, inputs, is_ours)
        for name in _TABLES:
            check_output(folder / name, inputs, _is_table)


def _with_sources(launch: LaunchProfile, read: Callable[[str, int], str]) -> dict[str, Any]:
    """The text of each line lets `ascsim diff` find that line again after an edit."""
    figures = launch.to_dict()
    return figures | {
        "sites": [site | {"source": read(site["file"], site["line"]).strip()} for site in figures["sites"]]
    }


def write_profile_folder(folder: Path, launches: Sequence[LaunchProfile]) -> None:
    import importlib.metadata

    check_profile_folder(folder)
    read = functools.cache(source_line)
    head = {"version": 1, "checksum": _CHECKSUM.blank}
    summary = {
        "release": importlib.metadata.version("ascsim"),
        "time_us": sum(launch.time_us for launch in launches),
        "expected_error": overall_error().to_dict(),
        "launches": [_with_sources(launch, read) for launch in launches],
    }
    files = {
        "summary.json": json.dumps(head | summary, indent=1),
        "trace.json": json.dumps(head | trace_events(launches), separators=_COMPACT),
        "report.html": report_html(launches, _CHECKSUM.blank),
        **{name: table(launches, _CHECKSUM.blank) for name, table in _TABLES.items()},
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        write_output(folder / name, _CHECKSUM.fill(text.encode()))
