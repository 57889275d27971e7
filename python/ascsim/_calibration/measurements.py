"""Reads a table of measured times, with the recordings that it names. docs/calibration.md has the columns."""

import csv
import gzip
import math
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from ascsim import _engine
from ascsim._profile import L2_MODES

_REQUIRED = ("id", "family", "recording", "measured_us")

Key = tuple[str, str]
"""A parameter's generation, which is empty if it has one value for both, and its name."""


@dataclass(frozen=True)
class Measured:
    id: str
    fold: str
    """Rows with the same one are left out of a fit together."""
    time_us: float
    repeat: float
    launches: _engine.Measurement
    arch: str

    def has(self, key: Key) -> bool:
        return key[0] in ("", self.arch)

    def error(self, parameters: Mapping[Key, float]) -> float:
        """The logarithm of estimated over measured time."""
        return math.log(self.repeat * self.launches.estimate(self.own(parameters)) / self.time_us)

    def predict(self, parameters: Mapping[Key, float]) -> float:
        return self.repeat * self.launches.predict(self.own(parameters))

    def own(self, parameters: Mapping[Key, float]) -> dict[str, float]:
        return {key[1]: value for key, value in parameters.items() if self.has(key)}


def read_table(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        reader = csv.DictReader(file, restval="")
        if missing := [column for column in _REQUIRED if column not in (reader.fieldnames or ())]:
            raise ValueError(f"{path} has no column {', '.join(missing)}")
        rows: dict[str, dict[str, str]] = {}
        for row in reader:
            if None in row:
                raise ValueError(f"{path}:{reader.line_num}: the row has more cells than there are columns")
            if rows.setdefault(row["id"], row) is not row:
                raise ValueError(f"{path}:{reader.line_num}: an earlier row has the id {row['id']!r} too")
    return list(rows.values())


def _positive(row: Mapping[str, str], column: str, default: str = "") -> float:
    text = row.get(column) or default
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not 0 < value < math.inf:
        raise ValueError(f"{column} is {text!r}, but must be a number above 0")
    return value


def load(row: Mapping[str, str], table: Path) -> Measured:
    try:
        time_us, repeat = _positive(row, "measured_us"), _positive(row, "repeat", "1")
        if (l2 := row.get("l2") or "carry") not in L2_MODES:
            raise ValueError(f"l2 is {l2!r}, but must be carry, cold or warm")
        chosen = row.get("launches", "").split()
        if not all(word.isdecimal() and len(word) < 10 for word in chosen):
            raise ValueError(f"launches is {row['launches']!r}, but must be numbers from 0, with spaces between them")
        megahertz = round(min(_positive(row, "megahertz"), 1e6)) if row.get("megahertz") else 0
        saved = gzip.decompress((table.parent / row["recording"]).read_bytes())
        launches = _engine.Measurement(saved, list(map(int, chosen)), _engine.L2Mode[l2], megahertz)
    except (OSError, EOFError, ValueError, zlib.error) as error:
        raise ValueError(f"{table}, row {row['id']!r}: {error}") from None
    return Measured(row["id"], row.get("fold") or row["family"], time_us, repeat, launches, launches.chip.arch)
