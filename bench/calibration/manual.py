"""The tables of docs/timing.md and docs/calibration.md. Each stands between `<!-- calibrate NAME -->` and
`<!-- end -->`."""

import collections
import itertools
import re
import statistics
from pathlib import Path

from ascsim import _engine
from ascsim._accuracy import ExpectedError, all_rows, held_out, rows_by_length

DOCS = Path(__file__).parents[2] / "docs"
PAGES = [DOCS / "timing.md", DOCS / "calibration.md"]
PLOT = DOCS / "images" / "calibration.svg"


def table(heads, alignment, rows):
    lines = [f"| {' | '.join(map(str, cells))} |" for cells in (heads, *rows)]
    return "\n".join([lines[0], "|" + "".join("--:|" if side == "r" else "---|" for side in alignment), *lines[1:]])


def grouped(rows, key):
    groups = collections.defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return groups


def median_error(rows):
    return statistics.median(abs(row.error) for row in rows)


def share_within(rows, margin):
    return statistics.mean(abs(row.error) <= margin for row in rows)


def ranking(rows):
    """Of the pairs of variants that differ by over 10%: how many are ranked rightly, and how many there are."""
    variants = grouped(
        sorted((row for row in rows if row.group), key=lambda row: row.measured_us), lambda row: row.group
    )
    right = [
        fast.predicted_us < slow.predicted_us
        for each in variants.values()
        for fast, slow in itertools.combinations(each, 2)
        if slow.measured_us > 1.1 * fast.measured_us
    ]
    return sum(right), len(right)


def bars():
    """Each target with its figure, and whether it is met."""
    rows = held_out()
    short = [row for row in rows if row.measured_us < 20]
    right, pairs = ranking(rows)
    return [
        ("Launches", "200 or more", len(rows), len(rows) >= 200),
        ("Median error", "15% or less", f"{median_error(rows):.1%}", median_error(rows) <= 0.15),
        ("Launches within 30%", "80% or more", f"{share_within(rows, 0.3):.1%}", share_within(rows, 0.3) >= 0.8),
        (
            f"Median error of the {len(short)} that were measured under 20 µs",
            "20% or less",
            f"{median_error(short):.1%}",
            median_error(short) <= 0.2,
        ),
        (
            "Variants of one kernel at one size that differ by over 10%: pairs ranked rightly",
            "90% or more",
            f"{right / pairs:.1%} of {pairs}",
            right >= 0.9 * pairs,
        ),
    ]


def bar_table():
    rows = [[name, figure, target + ("" if is_met else " (**missed**)")] for name, target, figure, is_met in bars()]
    return table(["With each family left out", "Result", "Our target"], "lrl", rows)


ERROR_HEADS = ["Launches", "Median error", "4 in 5 within", "Range"]


def error_cells(rows):
    expected, errors = ExpectedError.of(rows), [row.error for row in rows]
    spread = f"{min(errors):+.0%} to {max(errors):+.0%}"
    return [len(rows), f"{expected.median_percent}%", f"{expected.margin_percent}%", spread]


def length_table():
    groups = {length.replace("us", "µs"): rows for length, rows in rows_by_length().items()} | {"**All**": held_out()}
    return table(
        ["Predicted time", *ERROR_HEADS], "lrrrr", [[name, *error_cells(each)] for name, each in groups.items()]
    )


def family_table():
    rows = []
    for name, each in grouped(held_out(), lambda row: row.family).items():
        right, pairs = ranking(each)
        in_fit = statistics.median(abs(row.fitted_us / row.measured_us - 1) for row in each)
        rows.append([f"`{name}`", *error_cells(each), f"{right} of {pairs}" if pairs else "", f"{in_fit:.0%}"])
    return table(["Family", *ERROR_HEADS, "Pairs ranked rightly", "Median when fitted"], "lrrrrrr", rows)


def left_out_table():
    reasons = grouped((row for row in all_rows() if row["left_out"]), lambda row: row["left_out"])
    rows = [[", ".join(f"`{row['id']}`" for row in each), reason] for reason, each in reasons.items()]
    return table(["Rows", "Why they have no prediction"], "ll", rows)


def parameter_table():
    def cell(_name, value, basis, _meaning, guess):
        if basis == "assumed" and value == 0:
            return ""
        return f"{value:g} {basis[0].upper()}" + (f" ({guess:g})" if basis in ("fitted", "joint") else "")

    chips = [_engine.timing_parameters(_engine.find_chip(name)) for name in ("Ascend910B1", "Ascend950PR_9599")]
    rows = [[f"`{a2[0]}`", cell(*a2), cell(*c310), a2[3]] for a2, c310 in zip(*chips, strict=True)]
    return table(["Parameter", "A2/A3", "950", "Meaning"], "llll", rows)


def tables():
    return {
        "lengths": length_table(),
        "targets": bar_table(),
        "families": family_table(),
        "left_out": left_out_table(),
        "parameters": parameter_table(),
    }


SECTION = re.compile(r"<!-- calibrate (\w+) -->\n(.*?)\n<!-- end -->", re.DOTALL)


def read():
    return {name: text for page in PAGES for name, text in SECTION.findall(page.read_text("utf-8"))}


def write():
    new = tables()
    for page in PAGES:
        text = SECTION.sub(
            lambda at: f"<!-- calibrate {at[1]} -->\n{new[at[1]]}\n<!-- end -->", page.read_text("utf-8")
        )
        page.write_text(text, "utf-8")
