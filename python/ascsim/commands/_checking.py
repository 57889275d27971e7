"""The checker's options and its verdict, which `run`, `profile` and `emit` share."""

import argparse
import sys
from collections.abc import Container

from ascsim._check import Report
from ascsim._report_folder import ReportFolder, checker_settings


def add_checker_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--no-check", action="store_true", help="run without the checker")
    parser.add_argument("--half-overflow", action="store_true", help="also report float16 overflow that reaches GM")
    parser.add_argument(
        "--non-finite", action="store_true", help="also report the source of each inf or NaN that reaches GM"
    )
    parser.add_argument(
        "--allow", action="append", default=[], metavar="CODE", help="ignore findings with this code; may be repeated"
    )


def settings_of(arguments: argparse.Namespace) -> list[str]:
    """For a `ReportFolder`."""
    if arguments.no_check:
        if arguments.half_overflow or arguments.non_finite or arguments.allow:
            raise ValueError("--allow, --half-overflow and --non-finite need the checker; leave out --no-check")
        return []
    return checker_settings(arguments.half_overflow, arguments.allow, arguments.non_finite)


def print_findings(report: Report, shown: Container[str] = ()) -> None:
    """`shown` has the texts of the faults that the program has printed itself."""
    sys.stdout.flush()
    for finding in report.findings:
        if finding.text not in shown:
            print(finding, end="\n\n", file=sys.stderr)


def print_verdict(reports: ReportFolder, report: Report | None) -> None:
    """Such as "ascsim: 0 errors and 1 warning in 3 launches". Without the checker, `report` is None."""
    counters = reports.counters()
    launches, unfinished = counters.launches_started, counters.launches_started - counters.launches_ended
    verdict = f"{launches} launch{'es' * (launches != 1)}, not checked" if report is None else report.summary()
    sys.stdout.flush()
    print(f"ascsim: {verdict}" + (f"; {unfinished} did not finish" if unfinished else ""), file=sys.stderr)
