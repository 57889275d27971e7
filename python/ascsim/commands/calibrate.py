"""Fit the timing model to your own measurements, and see how well it then predicts.

TABLE is a CSV file with the columns id, family, recording (from `ascsim record`) and measured_us. Each family is also
predicted by a fit that leaves it out. To use the parameters, set ASCSIM_TIMING to the file that this writes.
"""

import argparse
import csv
import io
import os
import statistics
from collections.abc import Mapping, Sequence
from pathlib import Path

from ascsim import _engine
from ascsim._calibration.measurements import Key, Measured, load, read_table
from ascsim._outputs import Checksum, check_output, write_output

_HEADING = "ascsim timing parameters, version 1"
_CHECKSUM = Checksum("parameters")
_ADDED_COLUMNS = ("fitted_us", "predicted_us")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("table", type=Path, metavar="TABLE", help="the measurements")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE", help="the parameters to write")
    parser.add_argument(
        "--held-out", type=Path, metavar="CSV", help="write TABLE here, with each row's fitted and left-out times"
    )
    parser.add_argument(
        "--from-guesses",
        action="store_true",
        help="start from values that no measured launch has shaped, and not from the built-in ones",
    )


def _is_held_out_table(path: Path) -> bool:
    with path.open("rb") as file:
        return file.readline(4096).rstrip().endswith(",".join(_ADDED_COLUMNS).encode())


def _start(rows: Sequence[Measured], from_guesses: bool) -> dict[Key, float]:
    return {
        (arch if basis == "fitted" else "", name): guess if from_guesses else value
        for arch, row in {row.arch: row for row in rows}.items()
        for name, value, basis, _, guess in _engine.timing_parameters(row.launches.chip)
        if basis in ("fitted", "joint")
    }


def _errors(rows: Sequence[Measured], times: Mapping[str, float]) -> str:
    return f"{statistics.median(abs(times[row.id] / row.time_us - 1) for row in rows):>10.1%}"


def _print_errors(rows: Sequence[Measured], fitted: Mapping[str, float], left_out: Mapping[str, float]) -> None:
    print(f"{'median error':<32}{'rows':>6}{'fitted':>10}{'left out':>10}")
    folds = {fold: [row for row in rows if row.fold == fold] for fold in dict.fromkeys(row.fold for row in rows)}
    for name, own in [*folds.items(), ("all", rows)]:
        print(f"{_engine.printable(name):<32}{len(own):>6}{_errors(own, fitted)}{_errors(own, left_out)}")


def _held_out_table(table: Sequence[Mapping[str, str]], *times: Mapping[str, float]) -> bytes:
    columns = [column for column in table[0] if column not in _ADDED_COLUMNS]
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow([*columns, *_ADDED_COLUMNS])
    for row in table:
        added = [f"{each[row['id']]:.3f}" if row["id"] in each else "" for each in times]
        writer.writerow([*(row[column] for column in columns), *added])
    return text.getvalue().encode()


def execute(arguments: argparse.Namespace) -> int:
    # Other commands start without NumPy.
    from ascsim._calibration.fit import Fit

    table = read_table(arguments.table)
    inputs = [arguments.table, *(arguments.table.parent / row["recording"] for row in table)]
    check_output(arguments.output, inputs, _CHECKSUM.matches)
    if arguments.held_out:
        if os.path.realpath(arguments.held_out) == os.path.realpath(arguments.output):
            raise ValueError("-o and --held-out name the same file")
        check_output(arguments.held_out, inputs, _is_held_out_table)
    rows = [load(row, arguments.table) for row in table if not row.get("left_out")]
    if not rows:
        raise ValueError(f"{arguments.table} has no row to fit")

    fit = Fit(rows, _start(rows, arguments.from_guesses))
    without = {fold: fit.without(fold) for fold in {row.fold for row in rows}}
    fitted = {row.id: row.predict(fit.parameters) for row in rows}
    left_out = {row.id: row.predict(without[row.fold]) for row in rows}

    lines = [_HEADING, f"# {_CHECKSUM.blank}"]
    for arch, row in {row.arch: row for row in rows}.items():
        lines += [f"{arch} {name} {value:.3g}" for name, value in row.own(fit.parameters).items()]
    write_output(arguments.output, _CHECKSUM.fill("".join(f"{line}\n" for line in lines).encode()))
    if arguments.held_out:
        write_output(arguments.held_out, _held_out_table(table, fitted, left_out))
    _print_errors(rows, fitted, left_out)
    print(f"parameters: {arguments.output}")
    return 0
