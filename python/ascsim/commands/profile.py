"""Run a Python script or an Ascend C program, and predict the chip's time for each launch.

Prints a summary, and writes report.html, trace.json (for Perfetto) and summary.json. The checker runs too: the exit
status is the program's, or 1 if that is 0 and the checker finds an error.
"""

import argparse
import sys
from pathlib import Path

from ascsim._profile import L2_MODES, Profile
from ascsim._profile_files import check_profile_folder
from ascsim._report_folder import ReportFolder
from ascsim.commands._checking import add_checker_arguments, print_findings, print_verdict, settings_of
from ascsim.commands._program import add_program_arguments, inputs_of, run_program


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_program_arguments(parser)
    add_checker_arguments(parser)
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        default=Path("profile"),
        metavar="DIR",
        help="the folder to write (default: profile)",
    )
    parser.add_argument(
        "--l2",
        choices=L2_MODES,
        default="carry",
        help="what a launch finds in the caches: what earlier launches left (the default), nothing, "
        "or what it leaves itself when it is repeated",
    )


def _show_and_save(profile: Profile, folder: Path) -> None:
    # Other commands start without rich.
    from rich.console import Console

    from ascsim._profile_text import describe_profile, plain

    console = Console(soft_wrap=True)
    try:
        profile.save(folder)
    finally:
        console.print(describe_profile(profile.launches))
    console.print(plain(f"report: {folder / 'report.html'}"))


def execute(arguments: argparse.Namespace) -> int:
    check_profile_folder(arguments.output, inputs_of(arguments))
    with ReportFolder([*settings_of(arguments), "profile", f"l2 {arguments.l2}"]) as reports:
        status, shown = run_program(arguments, reports)
        counters, report = reports.counters(), reports.findings()
        if not counters.processes:
            print("ascsim: no profile: the program never loaded ascsim", file=sys.stderr)
            return status or 1
        try:
            _show_and_save(Profile.from_records(record for _, record in reports.records("profile")), arguments.output)
        finally:
            print_findings(report, shown)
            if report.findings or counters.launches_ended < counters.launches_started:
                print_verdict(reports, None if arguments.no_check else report)
    return status or int(bool(report.errors))
