"""Run a Python script, or build and run an Ascend C program, with the checker on.

The exit status is the program's, or 1 if that is 0 and the checker finds an error.
"""

import argparse
import shlex
import sys
import tempfile
from pathlib import Path

from ascsim import _engine
from ascsim._check import Report
from ascsim.commands._outputs import require_file
from ascsim.commands._program import add_program_arguments, run_program


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_program_arguments(parser)
    parser.add_argument("--no-check", action="store_true", help="run without the checker")
    parser.add_argument("--half-overflow", action="store_true", help="also report float16 overflow that reaches GM")
    parser.add_argument("--json", type=Path, metavar="OUT", help="write the checker's findings to this file")
    parser.add_argument("--trace", type=Path, metavar="FILE", help="write every instruction that runs to this file")
    parser.add_argument("--under", default="", metavar="COMMAND", help="run it under a debugger, such as 'gdb --args'")


def execute(arguments: argparse.Namespace) -> int:
    for output in filter(None, (arguments.json, arguments.trace)):
        require_file(output)
    variables = {"ASCSIM_TRACE": str(arguments.trace)} if arguments.trace else {}
    launcher = shlex.split(arguments.under)
    if arguments.no_check:
        if arguments.json or arguments.half_overflow:
            raise ValueError("--json and --half-overflow need the checker; leave out --no-check")
        return run_program(arguments, variables, launcher)

    with tempfile.TemporaryDirectory() as folder:
        found = Path(folder, "findings.json")
        found.write_bytes(_engine.Checker(False).json())  # A program need not launch anything.
        variables["ASCSIM_CHECK_HALF_OVERFLOW" if arguments.half_overflow else "ASCSIM_CHECK"] = str(found)
        status = run_program(arguments, variables, launcher)
        text = found.read_bytes()
    report = Report(lambda: text)

    for finding in report.findings:
        # A program that a fault has ended has shown it already.
        if not (finding.stops_launch and status != 0):
            print(finding, end="\n\n", file=sys.stderr)
    # A person wants to hear that all is well, and a pipe does not.
    if report.findings or sys.stderr.isatty():
        print(f"ascsim: {report.summary()}", file=sys.stderr)
    if arguments.json:
        arguments.json.write_text(report.to_json() + "\n")
    return status or int(bool(report.errors))
