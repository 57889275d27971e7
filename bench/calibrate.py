"""Holds the timing model against published measurements: `make calibrate`, or with ONLY="add copy" some families."""

import argparse
import statistics
from pathlib import Path

from calibration.fit import fit
from calibration.measured import HELD_OUT, LEFT_OUT, MEASURED
from calibration.plot import plot
from calibration.predict import Recorded

from ascsim._prediction import EXPECTED_ERROR_TEXT


def summarise(label, errors):
    sizes = sorted(map(abs, errors))
    within = sum(size <= 0.25 for size in sizes) / len(sizes)
    four_in_five = sizes[-(-4 * len(sizes) // 5) - 1]
    print(
        f"{label:<26}{len(sizes):>5}{statistics.median(sizes):>9.1%}{four_in_five:>9.1%}{sizes[-1]:>9.1%}{within:>12.0%}"
    )
    return statistics.median(sizes) <= 0.1 and within >= 0.8


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("families", nargs="*")
    parser.add_argument(
        "--fit", action="store_true", help=f"print better fitted parameters, never looking at {HELD_OUT}"
    )
    parser.add_argument("--plot", type=Path, metavar="SVG", help="draw the errors")
    arguments = parser.parse_args()
    known = list(dict.fromkeys(row.family for row in MEASURED))
    if unknown := set(arguments.families) - set(known):
        parser.error(f"no family {', '.join(unknown)}; there are {', '.join(known)}")
    families = arguments.families or known
    if arguments.fit:
        fit([Recorded(row) for row in MEASURED if row.family in families and row.family != HELD_OUT])
        return 0

    print(f"{'kernel':<20}{'chip':<18}{'measured us':>14}{'predicted us':>14}{'error':>9}  bound by")
    errors = []
    for row in MEASURED:
        if row.family in families:
            run = Recorded(row)
            errors.append((row, run.time_us / row.time_us - 1))
            figures = f"{row.time_us:>14.2f}{run.time_us:>14.2f}{errors[-1][1]:>+9.1%}"
            print(f"{row.name:<20}{row.chip:<18}{figures}  {run.launch.bound}", flush=True)

    print(f"\n{'family':<26}{'rows':>5}{'median':>9}{'4 in 5':>9}{'worst':>9}{'within 25%':>12}")
    for family in families:
        label = f"{family} (held out)" if family == HELD_OUT else family
        summarise(label, [error for row, error in errors if row.family == family])
    meets_bar = summarise("all", [error for _, error in errors])
    print(f"\nmedian <= 10% and 80% of rows within 25%: {'ok' if meets_bar else 'MISSED'}")
    print(f"reports say: {EXPECTED_ERROR_TEXT}\n\nleft out:")
    for names, reason in LEFT_OUT.items():
        print(f"  {names}: {reason}")
    if arguments.plot:
        arguments.plot.write_text(plot(errors), encoding="utf-8")
    return 0 if meets_bar else 1


if __name__ == "__main__":
    raise SystemExit(main())
