"""Run a Python script, and write the Ascend C of each asc2 kernel that it launches.

The folder also gets a CMakeLists.txt, and a program that repeats each kernel's first launch and compares the results.
With --operator it is an operator project instead, with a PyTorch binding.
The checker runs too. If it finds an error, nothing is written.
"""

import argparse
import os
import runpy
import sys
import traceback
from pathlib import Path

from ascsim import _engine
from ascsim._outputs import check_folder
from ascsim._report_folder import ReportFolder
from ascsim.commands._checking import add_checker_arguments, print_findings, print_verdict, settings_of
from ascsim.commands._program import check_script, is_script


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("script", type=Path, metavar="FILE.py")
    parser.add_argument("-o", dest="folder", type=Path, required=True, metavar="DIR", help="the folder to write")
    parser.add_argument("--platform", help="the chip; `ascsim platforms` lists them")
    parser.add_argument("--operator", action="store_true", help="write an operator project with a PyTorch binding")
    add_checker_arguments(parser)
    parser.epilog = "Arguments after -- go to the script."


def _run(script: Path, arguments: list[str]) -> tuple[int, str]:
    """Runs it as `python script` would. Returns its exit status, and the text of the exception that ended it."""
    sys.argv = [str(script), *arguments]
    sys.path.insert(0, str(script.resolve().parent))
    command = os.getpid()
    try:
        runpy.run_path(str(script), run_name="__main__")
        status, error = 0, ""
    except SystemExit as stop:
        if isinstance(stop.code, int | None):
            status, error = stop.code or 0, ""
        else:
            print(stop.code, file=sys.stderr)
            status, error = 1, ""
    except Exception as raised:
        print(_engine.printable(traceback.format_exc()), end="", file=sys.stderr)
        status, error = 1, str(raised)
    if os.getpid() != command:  # A child that the script forked must not go on to write the folder.
        sys.stdout.flush()
        os._exit(status)
    return status, error


def execute(arguments: argparse.Namespace) -> int:
    # These import NumPy, which the other commands start faster without.
    from ascsim._export.folder import replay_files, write_folder
    from ascsim._export.operator_project import project_files
    from ascsim._export.recording import Recording

    if not is_script(arguments.script):
        raise ValueError(f"{arguments.script} is not a Python script; name a .py file that launches asc2 kernels")
    check_script(arguments.script)
    if arguments.platform:
        _engine.set_current_chip(_engine.find_chip(arguments.platform))
        os.environ["ASCSIM_PLATFORM"] = arguments.platform  # A script's `set_platform("Model")` goes back to this.
    check_folder(arguments.folder)
    # The script may change the working directory.
    folder = arguments.folder.absolute()
    inputs = [Path(word).absolute() for word in (arguments.script, *arguments.passed_on)]

    recording = Recording(for_operators=arguments.operator)
    with ReportFolder(settings_of(arguments)) as reports:
        reports.watch_this_process()
        with recording.watching():
            status, shown = _run(arguments.script, arguments.passed_on)
        report = reports.findings()
        print_findings(report, {shown})
        if report.findings:
            print_verdict(reports, report)
    if status != 0:
        print(_engine.printable(f"ascsim: {arguments.script} failed, so nothing was written"), file=sys.stderr)
        return status
    if report.errors:
        print("ascsim: nothing was written; to export anyway, pass --allow CODE or --no-check", file=sys.stderr)
        return 1
    if not recording.launches:
        where = " in its own process" if report.launches else ""
        raise ValueError(f"{arguments.script} launched no asc2 kernel{where}; it must call one, as in kernel[8](...)")

    make_files = project_files if arguments.operator else replay_files
    kernels, backups = write_folder(recording.launches, make_files, folder, inputs)
    for file in backups:
        kept = arguments.folder / file.relative_to(folder)
        print(_engine.printable(f"ascsim: kept {kept}, since the earlier file may have been edited"), file=sys.stderr)
    for file in kernels:
        print(_engine.printable(f"wrote {arguments.folder / file.relative_to(folder)}"))
    if elsewhere := report.launches - recording.launches_seen:
        print(f"ascsim: not exported: {elsewhere} launches of Ascend C, or in child processes", file=sys.stderr)
    return 0
