"""Compares the timing model with published measurements: `make calibrate`, or with ONLY="add copy" some families."""

import argparse

from calibration import manual
from calibration.fit import fit
from calibration.measured import HELD_OUT, LEFT_OUT, MEASURED
from calibration.plot import plot
from calibration.predict import Recorded


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("families", nargs="*")
    parser.add_argument(
        "--fit", action="store_true", help=f"print better fitted parameters, never looking at {HELD_OUT}"
    )
    parser.add_argument("--write", action="store_true", help=f"put the tables and the plot into {manual.PAGE.name}")
    arguments = parser.parse_args()
    known = list(dict.fromkeys(row.family for row in MEASURED))
    if unknown := set(arguments.families) - set(known):
        parser.error(f"no family {', '.join(unknown)}; there are {', '.join(known)}")
    if arguments.write and (arguments.families or arguments.fit):
        parser.error("--write needs every family, and the present parameters")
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

    print(f"\nThe fit:\n\n{manual.fit_table(errors)}\n\nOutside the fit:\n\n{manual.length_table()}\n\nLeft out:")
    for names, reason in LEFT_OUT.items():
        print(f"  {names}: {reason}")
    if arguments.write:
        manual.write({**manual.stored_tables(), "fit": manual.fit_table(errors)})
        manual.PLOT.write_text(plot(errors), encoding="utf-8")

    median, _, within = manual.statistics_of([error for _, error in errors])
    fits = median <= 0.1 and within >= 0.8
    print(f"\nmedian of the fit <= 10%, and 80% of its rows within 25%: {'ok' if fits else 'MISSED'}")
    return 0 if fits else 1


if __name__ == "__main__":
    raise SystemExit(main())
