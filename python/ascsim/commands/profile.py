"""Run a Python script or an Ascend C program, and predict the chip's time for each launch.

Prints a summary, and writes report.html, trace.json (for Perfetto) and summary.json.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from ascsim.commands._outputs import require_folder
from ascsim.commands._program import add_program_arguments, run_program


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_program_arguments(parser)
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        default=Path("profile"),
        metavar="DIR",
        help="the folder to write (default: profile)",
    )


def execute(arguments: argparse.Namespace) -> int:
    # Other commands start without these.
    from rich.console import Console

    from ascsim._profile import Profile
    from ascsim._profile_text import describe_profile, plain

    require_folder(arguments.output)
    with tempfile.TemporaryDirectory() as folder:
        recorded = Path(folder, "profile.json")
        status = run_program(arguments, {"ASCSIM_PROFILE": str(recorded)})
        if not recorded.exists():
            print("ascsim: no profile: the program never loaded ascsim, or did not exit in order", file=sys.stderr)
            return status or 1
        profile = Profile.from_process(recorded)
    profile.save(arguments.output)
    console = Console(soft_wrap=True)
    console.print(describe_profile(profile.launches))
    console.print(plain(f"report: {arguments.output / 'report.html'}"))
    return status
