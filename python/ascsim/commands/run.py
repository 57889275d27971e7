"""Run a Python script, or build and run an Ascend C program, with the checker on.

The exit status is the program's, or 1 if that is 0 and the checker finds an error.
"""

import argparse
import json
import re
import shlex
from pathlib import Path

from ascsim._check import Report
from ascsim._outputs import Checksum, check_output, is_dumped_json, write_output
from ascsim._report_folder import ReportFolder
from ascsim.commands._checking import add_checker_arguments, print_findings, print_verdict, settings_of
from ascsim.commands._program import add_program_arguments, inputs_of, run_program

_FINDINGS, _TRACE = Checksum("findings"), Checksum("trace")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_program_arguments(parser)
    add_checker_arguments(parser)
    parser.add_argument("--strict", action="store_true", help="give exit status 1 for a warning too")
    parser.add_argument("--json", type=Path, metavar="OUT", help="write the checker's findings to this file")
    parser.add_argument("--trace", type=Path, metavar="FILE", help="write every instruction that runs to this file")
    parser.add_argument("--under", default="", metavar="COMMAND", help="run it under a debugger, such as 'gdb --args'")


# Release 0.1.0 wrote no checksums, so its files are recognised by their exact layout.
def _is_findings(path: Path) -> bool:
    return _FINDINGS.matches(path) or is_dumped_json(path, ["version", "launches", "findings"], end="\n", indent=2)


def _is_trace(path: Path) -> bool:
    if _TRACE.matches(path):
        return True
    line = re.compile(rb"(launch .*\[\d+\]|  (.* core.* of )?block \d+|    \w+.*  # .*:\d+)\n")
    with path.open("rb") as lines:
        return all(map(line.fullmatch, lines))


def _findings_file(report: Report) -> bytes:
    content = {"version": 1, "checksum": _FINDINGS.blank} | json.loads(report.to_json())
    return _FINDINGS.fill(json.dumps(content, indent=2).encode() + b"\n")


def _trace_file(reports: ReportFolder) -> bytes:
    content = b"".join(record["text"].encode() for _, record in reports.records("trace"))
    return _TRACE.fill(content.replace(b"\n", f"  # {_TRACE.blank}\n".encode(), 1))


def execute(arguments: argparse.Namespace) -> int:
    if arguments.no_check and arguments.json:
        raise ValueError("findings for --json need the checker; leave out --no-check")
    if arguments.no_check and arguments.strict:
        raise ValueError("--strict needs the checker; leave out --no-check")
    if arguments.json and arguments.trace and arguments.json.resolve() == arguments.trace.resolve():
        raise ValueError(f"--json and --trace both name {arguments.json}; give each a file of its own")
    inputs = inputs_of(arguments)
    for path, is_ours in ((arguments.json, _is_findings), (arguments.trace, _is_trace)):
        if path:
            check_output(path, inputs, is_ours)

    with ReportFolder(settings_of(arguments) + ["trace"] * bool(arguments.trace)) as reports:
        status, shown = run_program(arguments, reports, shlex.split(arguments.under))
        report = reports.findings()
        print_findings(report, shown)
        try:
            # The program may have written to these paths meanwhile, so they are checked again.
            if arguments.json:
                check_output(arguments.json, inputs, _is_findings)
                write_output(arguments.json, _findings_file(report))
            if arguments.trace:
                check_output(arguments.trace, inputs, _is_trace)
                write_output(arguments.trace, _trace_file(reports))
        finally:
            print_verdict(reports, None if arguments.no_check else report)
    return status or int(bool(report.findings if arguments.strict else report.errors))
