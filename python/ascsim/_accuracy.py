"""How far predictions were from measured launches, each predicted by a fit that left its family out.

held_out.csv has those launches, as `ascsim calibrate` wrote it. Every error that a report or the manual quotes comes
from it.
"""

import bisect
import csv
import functools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

# Launches are grouped by their predicted time, since that is all that a user knows.
_BOUNDS_US = (20, 200)
_LENGTHS = ("under 20 us", "from 20 to 200 us", "over 200 us")


@dataclass(frozen=True)
class HeldOut:
    family: str
    platform: str
    group: str
    """Rows with the same one, unless it is empty, are variants of one kernel at one size."""
    measured_us: float
    fitted_us: float
    predicted_us: float

    @property
    def error(self) -> float:
        """A share of the measured time; positive if the prediction is too slow."""
        return self.predicted_us / self.measured_us - 1


@dataclass(frozen=True)
class ExpectedError:
    """Sizes of errors, in percent of the measured time. Four in five launches are within the margin."""

    median_percent: int
    margin_percent: int
    measured_launches: int

    @classmethod
    def of(cls, rows: Sequence[HeldOut]) -> "ExpectedError":
        sizes = sorted(100 * abs(row.error) for row in rows)
        median = (sizes[(len(sizes) - 1) // 2] + sizes[len(sizes) // 2]) / 2
        return cls(round(median), round(sizes[math.ceil(0.8 * len(sizes)) - 1]), len(sizes))

    def to_dict(self) -> dict[str, int]:
        return dict(vars(self))


def all_rows() -> list[dict[str, str]]:
    """With those that have no prediction."""
    with Path(__file__).with_name("held_out.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@functools.cache
def held_out() -> list[HeldOut]:
    times = ("measured_us", "fitted_us", "predicted_us")
    return [
        HeldOut(row["family"], row["platform"], row["group"], *(float(row[column]) for column in times))
        for row in all_rows()
        if not row["left_out"]
    ]


def length_of(predicted_us: float) -> str:
    return _LENGTHS[bisect.bisect_right(_BOUNDS_US, predicted_us)]


def rows_by_length() -> dict[str, list[HeldOut]]:
    return {length: [row for row in held_out() if length_of(row.predicted_us) == length] for length in _LENGTHS}


@functools.cache
def overall_error() -> ExpectedError:
    return ExpectedError.of(held_out())


@functools.cache
def error_for(length: str) -> ExpectedError:
    return ExpectedError.of(rows_by_length()[length])


def error_text(predicted_us: float) -> str:
    """What to expect of a prediction of about that time."""
    length = length_of(predicted_us)
    return (
        f"median error on kernels outside the fit: {error_for(length).median_percent}% for predictions "
        f"{length}, {overall_error().median_percent}% overall"
    )
