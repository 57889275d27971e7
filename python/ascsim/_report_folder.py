"""Collects the reports of every process under a command. src/tools/report_folder.h describes the folder."""

import collections
import contextlib
import json
import os
import shutil
import struct
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self

from ascsim import _engine
from ascsim._check import Report

_VARIABLE = "ASCSIM_REPORT_FOLDERS"
_COUNTERS = struct.Struct("4q")


class Counters(NamedTuple):
    processes: int  # Those that loaded the engine.
    launches_started: int
    launches_ended: int
    records_lost: int


def checker_settings(half_overflow: bool, allow: Sequence[str], non_finite: bool = False) -> list[str]:
    """Raises ValueError for an unknown code."""
    _engine.Checker(half_overflow, allow)
    return [
        "check",
        *["half-overflow"] * half_overflow,
        *["non-finite"] * non_finite,
        *(f"allow {code}" for code in allow),
    ]


def _read_records(files: Iterable[Path]) -> Iterator[tuple[int, dict[str, Any]]]:
    lines = []
    for file in files:
        for line in file.read_bytes().split(b"\n"):
            time, _, text = line.partition(b" ")
            if text:
                lines.append((int(time), int(file.stem), text))
    for _, pid, text in sorted(lines):
        # A process that was killed while it wrote leaves half a record. Its launch counts as unfinished.
        with contextlib.suppress(ValueError):
            yield pid, json.loads(text)


class ReportFolder:
    """A temporary folder. Its settings are "profile", "l2 MODE", "record", "trace", and `checker_settings`."""

    def __init__(self, settings: Sequence[str]) -> None:
        self._path = Path(tempfile.mkdtemp(prefix="ascsim-")).absolute()
        self._by_cause: dict[str, dict[str, Any]] = {}
        (self._path / "counters").write_bytes(bytes(_COUNTERS.size))
        (self._path / "settings").write_text("".join(f"{line}\n" for line in ["version 1", *settings]))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.remove()

    def remove(self) -> None:
        shutil.rmtree(self._path, ignore_errors=True)

    @property
    def environment(self) -> dict[str, str]:
        """What makes a child report here, as well as to the commands that enclose this one."""
        return {_VARIABLE: "\n".join(filter(None, [os.environ.get(_VARIABLE), str(self._path)]))}

    def watch_this_process(self) -> None:
        os.environ.update(self.environment)
        _engine.report_to(os.fsencode(self._path))

    def counters(self) -> Counters:
        counters = Counters(*_COUNTERS.unpack((self._path / "counters").read_bytes()))
        if counters.records_lost:
            raise OSError(f"the program could not write all its reports to {self._path}; is that disk full?")
        return counters

    def records(self, kind: str) -> Iterator[tuple[int, dict[str, Any]]]:
        """Each with the id of the process that wrote it, in the order in which they were written."""
        return _read_records(self._path.glob(f"*.{kind}"))

    def recordings(self) -> Iterator[bytes]:
        """Those of one process after another, in the order in which they made their last launch."""
        files = sorted(self._path.glob("*.recording"), key=lambda file: file.stat().st_mtime_ns)
        return (file.read_bytes() for file in files)

    def findings(self) -> Report:
        """One finding for each cause, whichever processes saw it."""
        return self._merge(self.records("findings"), except_from=None)

    def take_findings(self, except_from: int) -> Report:
        """As `findings`, but only what was seen since the last call, and not by that process."""
        files = [file.replace(file.with_suffix(".taken")) for file in list(self._path.glob("*.findings"))]
        return self._merge(_read_records(files), except_from)

    def _merge(self, records: Iterable[tuple[int, dict[str, Any]]], except_from: int | None) -> Report:
        counts: collections.Counter[str] = collections.Counter()
        for pid, record in records:
            if "finding" in record:
                self._by_cause.setdefault(record["cause"], record["finding"])
            if pid != except_from:
                counts[record["cause"]] += record["count"]
        merged = [self._by_cause[cause] | {"count": n} for cause, n in counts.items() if cause in self._by_cause]
        text = json.dumps({"launches": self.counters().launches_started, "findings": merged}).encode()
        return Report(lambda: text)
