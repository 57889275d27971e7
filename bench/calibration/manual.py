"""The tables of docs/timing.md. Each stands there between `<!-- calibrate NAME -->` and `<!-- end -->`."""

import re
import statistics
from pathlib import Path

from ascsim import _engine
from ascsim._accuracy import ExpectedError, held_out, rows_by_length
from calibration.measured import HELD_OUT

PAGE = Path(__file__).parents[2] / "docs" / "timing.md"
PLOT = PAGE.parent / "images" / "calibration.svg"


def table(heads, alignment, rows):
    lines = [f"| {' | '.join(map(str, cells))} |" for cells in (heads, *rows)]
    return "\n".join([lines[0], "|" + "".join("--:|" if side == "r" else "---|" for side in alignment), *lines[1:]])


def statistics_of(errors):
    """The median size, the largest, and the share within 25%."""
    sizes = [abs(error) for error in errors]
    return statistics.median(sizes), max(sizes), sum(size <= 0.25 for size in sizes) / len(sizes)


def fit_table(errors):
    """`errors` has each measured row with its error."""
    families = {}
    for row, error in errors:
        families.setdefault(f"`{row.family}`" + " (not fitted)" * (row.family == HELD_OUT), []).append(error)
    families["All"] = [error for _, error in errors]
    rows = [
        [name, len(each), *map(format, statistics_of(each), (".1%", ".1%", ".0%"))] for name, each in families.items()
    ]
    return table(["Family", "Rows", "Median error", "Worst", "Within 25%"], "lrrrr", rows)


def held_out_cells(rows):
    expected, errors = ExpectedError.of(rows), [row.error for row in rows]
    spread = f"{min(errors):+.0%} to {max(errors):+.0%}"
    return [len(rows), f"{expected.median_percent}%", f"{expected.margin_percent}%", spread]


HELD_OUT_HEADS = ["Launches", "Median error", "4 in 5 within", "Range"]


def length_table():
    groups = {length.replace("us", "µs"): rows for length, rows in rows_by_length().items()} | {"**All**": held_out()}
    rows = [[name, *held_out_cells(each)] for name, each in groups.items()]
    return table(["Predicted time", *HELD_OUT_HEADS], "lrrrr", rows)


def family_table():
    families = {}
    for row in held_out():
        families.setdefault((row.family, row.repository), []).append(row)
    rows = [[f"`{name}`", f"`{source}`", *held_out_cells(each)] for (name, source), each in families.items()]
    return table(["Family", "Repository", *HELD_OUT_HEADS], "llrrrr", rows)


def parameter_table():
    chips = [_engine.timing_parameters(_engine.find_chip(name)) for name in ("Ascend910B1", "Ascend950PR_9599")]
    rows = [
        [f"`{name}`", f"{value:g} {basis[0].upper()}", f"{other:g} {other_basis[0].upper()}", meaning]
        for (name, value, basis, meaning), (_, other, other_basis, _) in zip(*chips, strict=True)
    ]
    return table(["Parameter", "A2/A3", "950", "Meaning"], "llll", rows)


def stored_tables():
    """Those that need no kernel to run."""
    return {"lengths": length_table(), "families": family_table(), "parameters": parameter_table()}


SECTION = re.compile(r"<!-- calibrate (\w+) -->\n(.*?)\n<!-- end -->", re.DOTALL)


def read():
    return dict(SECTION.findall(PAGE.read_text("utf-8")))


def write(tables):
    tables = read() | tables
    page = SECTION.sub(lambda at: f"<!-- calibrate {at[1]} -->\n{tables[at[1]]}\n<!-- end -->", PAGE.read_text("utf-8"))
    PAGE.write_text(page, "utf-8")
