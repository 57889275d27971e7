"""Compare two profile folders, by kernel, pipe and source line.

Kernels are paired by name, and a kernel's time is the mean of its launches.
"""

import argparse
import math
import sys
from pathlib import Path

from ascsim import _engine


def _percent(text: str) -> float:
    try:
        if 0 <= (value := float(text.removesuffix("%"))) < math.inf:
            return value
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"give a number that is 0 or more, not {text!r}")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("before", type=Path, metavar="BEFORE", help="a folder that `ascsim profile` wrote")
    parser.add_argument("after", type=Path, metavar="AFTER", help="another, from after the change")
    parser.add_argument(
        "--fail-above",
        type=_percent,
        metavar="PERCENT",
        help="exit with status 1 if a kernel got slower by more than this",
    )


def execute(arguments: argparse.Namespace) -> int:
    # Other commands start without these.
    from rich.console import Console

    from ascsim._diff_text import describe_diff
    from ascsim._profile_diff import read_profile
    from ascsim._profile_text import as_text

    before, after = read_profile(arguments.before), read_profile(arguments.after)
    if sys.stdout.isatty():
        Console().print(describe_diff(before, after))
    else:
        print(as_text(describe_diff(before, after), width=1000), flush=True)  # In a log, a row stays on one line.
    if arguments.fail_above is None:
        return 0
    percents = {
        name: 100 * (times.mean_us / before.kernels[name].mean_us - 1)
        for name, times in after.kernels.items()
        if name in before.kernels
    }
    if not percents:
        raise ValueError("--fail-above has nothing to compare: no kernel is in both profiles")
    # A mean over another number of equal launches can differ in its last bits.
    slower = {name: percent for name, percent in percents.items() if percent > arguments.fail_above + 1e-9}
    for name, percent in slower.items():
        message = f"ascsim: {name} is {percent:.1f}% slower, and the limit is {arguments.fail_above:g}%"
        print(_engine.printable_line(message), file=sys.stderr)
    return int(bool(slower))
