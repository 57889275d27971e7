"""Run a Python script or an Ascend C program, and save its launches for `ascsim calibrate`.

The file has each core's instructions and addresses, but neither data nor times. The checker does not run.
"""

import argparse
import gzip
import sys
from pathlib import Path

from ascsim._outputs import check_output, write_output
from ascsim._report_folder import ReportFolder
from ascsim.commands._program import add_program_arguments, inputs_of, run_program


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_program_arguments(parser)
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE", help="the recording to write")


def _is_recording(path: Path) -> bool:
    try:
        with gzip.open(path) as file:
            return file.readline(100) == b"ascsim recording\n"
    except (OSError, EOFError):
        return False


def execute(arguments: argparse.Namespace) -> int:
    check_output(arguments.output, inputs_of(arguments), _is_recording)
    with ReportFolder(["record"]) as reports:
        status, _ = run_program(arguments, reports)
        counters = reports.counters()
        content = b"".join(gzip.compress(each, compresslevel=1, mtime=0) for each in reports.recordings())
    if not content or counters.launches_ended < counters.launches_started:
        cause = "a launch was cut short" if content else "no launch ran to its end"
        print(f"ascsim: no recording: {cause}", file=sys.stderr)
        return status or 1
    write_output(arguments.output, content)
    print(f"recording: {arguments.output}")
    return status
