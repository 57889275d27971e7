"""Run a Python script, or build and run an Ascend C program, with the checker on.

The exit status is the program's, or 1 if that is 0 and the checker finds an error.
"""

import argparse
import itertools
import json
import os
import re
import shlex
from pathlib import Path

from ascsim import __version__
from ascsim._check import Report
from ascsim._outputs import Checksum, check_output, is_dumped_json, write_output
from ascsim._report_folder import ReportFolder
from ascsim._report_sarif import sarif_log, source_root
from ascsim.commands._checking import add_checker_arguments, print_findings, print_verdict, settings_of
from ascsim.commands._program import add_program_arguments, inputs_of, run_program

_FINDINGS, _SARIF, _TRACE = Checksum("findings"), Checksum("sarif"), Checksum("trace")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_program_arguments(parser)
    add_checker_arguments(parser)
    parser.add_argument("--strict", action="store_true", help="give exit status 1 for a warning too")
    parser.add_argument("--json", type=Path, metavar="OUT", help="write the checker's findings to this file")
    parser.add_argument("--sarif", type=Path, metavar="FILE", help="write them in SARIF 2.1.0, for annotations in CI")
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


def _sarif_file(report: Report) -> bytes:
    log = sarif_log(report.findings, source_root(), __version__, _SARIF.blank)
    return _SARIF.fill(json.dumps(log, indent=2).encode() + b"\n")


def _trace_file(reports: ReportFolder) -> bytes:
    content = b"".join(record["text"].encode() for _, record in reports.records("trace"))
    return _TRACE.fill(content.replace(b"\n", f"  # {_TRACE.blank}\n".encode(), 1))


def execute(arguments: argparse.Namespace) -> int:
    for option in ("json", "sarif"):
        if arguments.no_check and getattr(arguments, option):
            raise ValueError(f"findings for --{option} need the checker; leave out --no-check")
    if arguments.no_check and arguments.strict:
        raise ValueError("--strict needs the checker; leave out --no-check")
    kinds = {"json": _is_findings, "sarif": _SARIF.matches, "trace": _is_trace}
    paths: dict[str, Path] = {option: path for option in kinds if (path := getattr(arguments, option))}
    for first, second in itertools.combinations(paths, 2):
        if os.path.realpath(paths[first]) == os.path.realpath(paths[second]):
            raise ValueError(f"--{first} and --{second} both name {paths[first]}; give each a file of its own")
    inputs = inputs_of(arguments)
    for option, path in paths.items():
        check_output(path, inputs, kinds[option])

    with ReportFolder(settings_of(arguments) + ["trace"] * bool(arguments.trace)) as reports:
        status, shown = run_program(arguments, reports, shlex.split(arguments.under))
        report = reports.findings()
        print_findings(report, shown)
        contents = {
            "json": lambda: _findings_file(report),
            "sarif": lambda: _sarif_file(report),
            "trace": lambda: _trace_file(reports),
        }
        try:
            for option, path in paths.items():
                check_output(path, inputs, kinds[option])  # The program may have written there meanwhile.
                write_output(path, contents[option]())
        finally:
            print_verdict(reports, None if arguments.no_check else report)
    return status or int(bool(report.findings if arguments.strict else report.errors))
