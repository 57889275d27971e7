"""The program that a command runs: a Python script, Ascend C files, or what a build system made of some."""

import argparse
import codecs
import os
import re
import shlex
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from ascsim import _engine
from ascsim._build.products import build_program
from ascsim._errors import BuildError
from ascsim._export.chip import exported_for
from ascsim._report_folder import ReportFolder
from ascsim._toolkit.home import with_toolkit
from ascsim.commands._supervisor import supervise


def add_program_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", type=Path, metavar="FILE", help="a .py script, Ascend C and C++ files, or a built program"
    )
    parser.add_argument("--platform", help="the chip; `ascsim platforms` lists them")
    parser.add_argument(
        "--op", action="append", default=[], type=Path, metavar="PROJECT", help="install its operators for the program"
    )
    parser.add_argument(
        "-I", dest="include_dirs", action="append", default=[], type=Path, metavar="DIR", help="search it for headers"
    )
    parser.add_argument(
        "-D", dest="defines", action="append", default=[], metavar="NAME[=VALUE]", help="define a macro"
    )
    parser.add_argument(
        "-O", dest="optimise", choices=list("0123"), default="1", help="the C++ compiler's optimisation level"
    )
    parser.add_argument(
        "--cce-auto-sync",
        dest="flags",
        action="append",
        default=[],
        type="--cce-auto-sync={}".format,
        metavar="on|off",
        help="whether the vendor's compiler would add barriers and scalar flags",
    )
    parser.add_argument(
        "--flags", action="extend", type=shlex.split, metavar="'FLAG...'", help="other flags, as for `ascsim cc`"
    )
    parser.epilog = "Arguments after -- go to the program."


def inputs_of(arguments: argparse.Namespace) -> list[str | Path]:
    """The program's files, and those of its arguments that may name a file."""
    return [*arguments.files, *arguments.passed_on, *(word.partition("=")[2] for word in arguments.passed_on)]


def _starts_with(file: Path, *magic: bytes) -> bool:
    if not file.is_file():
        return False
    with file.open("rb") as content:
        return content.read(4).startswith(magic)


def _is_built(file: Path) -> bool:
    return _starts_with(file, b"\x7fELF")


def is_script(file: Path) -> bool:
    return file.suffix.lower() == ".py"


def check_script(file: Path) -> None:
    if not file.is_file():
        raise ValueError(f"there is no file {file}")
    if _starts_with(file, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        raise ValueError(f"{file} is in UTF-16, which Python cannot read; save it as UTF-8")


def _preprocessor_flags(arguments: argparse.Namespace) -> list[str]:
    includes = [f"-I{folder.absolute()}" for folder in arguments.include_dirs]
    return includes + [f"-D{macro}" for macro in arguments.defines]


def _operators(arguments: argparse.Namespace, chip: _engine.Chip) -> tuple[list[str], dict[str, str]]:
    """The flags and the variables that give the program the operators of --op."""
    if not arguments.op:
        return [], {}
    from ascsim._operator.package import install_operators

    installed = install_operators(arguments.op, _preprocessor_flags(arguments), arguments.flags, chip)
    return installed.flags, installed.environment


def _build(arguments: argparse.Namespace, chip: _engine.Chip, more_flags: Sequence[str]) -> Path:
    flags = [*_preprocessor_flags(arguments), f"-O{arguments.optimise}", *arguments.flags, *more_flags]
    try:
        return build_program(arguments.files, flags, chip.npu_arch)
    except BuildError as error:
        if not re.search(r"undefined (reference to `|symbol: )main\b", str(error)):
            raise
        raise BuildError(
            f"{arguments.files[0]}: error: the program has no `main`\n"
            "hint: name the host's file too, or launch the kernels from Python with ascsim.load"
        ) from None


def _command(arguments: argparse.Namespace, chip: _engine.Chip, more_flags: Sequence[str]) -> list[str]:
    if not any(is_script(file) or _is_built(file) for file in arguments.files):
        return [str(_build(arguments, chip, more_flags))]
    file, *others = arguments.files
    if others:
        raise ValueError("a Python script runs on its own, as does a built program; put its arguments after --")
    if not arguments.op and (arguments.include_dirs or arguments.defines or arguments.flags):
        raise ValueError(
            f"-I, -D, --cce-auto-sync and --flags are for sources that this command builds, and cannot change {file}; "
            "give them to its own build or to ascsim.load, and put its arguments after --"
        )
    if _is_built(file):
        return [str(file.absolute())]
    check_script(file)
    return [sys.executable, "--", str(file)]


def _chip(arguments: argparse.Namespace) -> _engine.Chip:
    """An export runs on the chip that it was made for, unless ASCSIM_PLATFORM names another of that generation."""
    if arguments.platform:
        return _engine.find_chip(arguments.platform)
    current, exported = _engine.current_chip(), exported_for(arguments.files)
    if exported is None or (os.environ.get("ASCSIM_PLATFORM") and current.npu_arch == exported.npu_arch):
        return current
    return exported


def run_program(
    arguments: argparse.Namespace, reports: ReportFolder, launcher: Sequence[str] = ()
) -> tuple[int, set[str]]:
    """Builds the program if need be, and runs it with `reports` watching.

    Returns its status as a shell would, and the texts of the faults that it has printed itself.
    """
    chip = _chip(arguments)
    operator_flags, operator_variables = _operators(arguments, chip)
    command = _command(arguments, chip, operator_flags)
    variables = with_toolkit(os.environ | operator_variables) | reports.environment
    # A built program, or a library that a script loads, takes a chip of its own generation unless it is given one.
    if arguments.platform or not (_is_built(arguments.files[0]) or is_script(arguments.files[0])):
        variables["ASCSIM_PLATFORM"] = chip.name
    ended = supervise([*launcher, *command, *arguments.passed_on], variables, reports.remove)
    if ended.returncode < 0 and ended.returncode != -signal.SIGINT:
        print(f"ascsim: the program was ended by a signal: {signal.strsignal(-ended.returncode)}", file=sys.stderr)
    if ended.still_running:
        print(
            f"ascsim: warning: {ended.still_running} of the program's child processes did not end, "
            "and their later launches are not reported",
            file=sys.stderr,
        )
    status = ended.returncode if ended.returncode >= 0 else 128 - ended.returncode
    return status, _faults_shown(reports, ended.pid, is_script(arguments.files[0]))


def _faults_shown(reports: ReportFolder, pid: int, is_python: bool) -> set[str]:
    """Python prints a fault that ends it, and a C++ program prints every fault. A child's output may be hidden."""
    if is_python:
        return {record["text"] for writer, record in reports.records("shown") if writer == pid}
    findings = [record.get("finding") for writer, record in reports.records("findings") if writer == pid]
    return {finding["text"] for finding in findings if finding and finding["stops_launch"]}
