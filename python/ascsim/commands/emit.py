"""Run a Python script, and write the Ascend C of each asc2 kernel that it launches.

The folder also gets a CMakeLists.txt, and a program that repeats each kernel's first launch and compares the results.
"""

import argparse
import os
import runpy
import sys
import traceback
from pathlib import Path

from ascsim import _engine
from ascsim.commands._outputs import require_folder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("script", type=Path, metavar="FILE.py")
    parser.add_argument("-o", dest="folder", type=Path, required=True, metavar="DIR", help="the folder to write")
    parser.add_argument("--platform", help="the chip; `ascsim platforms` lists them")
    parser.epilog = "Arguments after -- go to the script."


def _run(script: Path, arguments: list[str]) -> int:
    """As `python script` would. Returns its exit status."""
    sys.argv = [str(script), *arguments]
    sys.path.insert(0, str(script.resolve().parent))
    try:
        runpy.run_path(str(script), run_name="__main__")
    except SystemExit as stop:
        if isinstance(stop.code, int | None):
            return stop.code or 0
        print(stop.code, file=sys.stderr)
        return 1
    except Exception:
        traceback.print_exc()
        return 1
    return 0


def execute(arguments: argparse.Namespace) -> int:
    # These import asc2, which the other commands start faster without.
    from ascsim._export.folder import write_folder
    from ascsim._export.recording import Recording

    if arguments.script.suffix != ".py" or not arguments.script.is_file():
        raise ValueError(f"{arguments.script} is not a Python script; name a .py file that launches asc2 kernels")
    if arguments.platform:
        _engine.set_current_chip(_engine.find_chip(arguments.platform))
        os.environ["ASCSIM_PLATFORM"] = arguments.platform  # A script's `set_platform("Model")` goes back to this.
    require_folder(arguments.folder)
    folder = arguments.folder.absolute()  # The script may change the working directory.
    recording = Recording()
    with recording.watching():
        status = _run(arguments.script, arguments.passed_on)
    if status != 0:
        print(f"ascsim: {arguments.script} failed, so nothing was written", file=sys.stderr)
        return status
    if not recording.launches:
        raise ValueError(f"{arguments.script} launched no asc2 kernel; it must call one, as in kernel[8](...)")
    for file in write_folder(recording.launches, folder):
        print(f"wrote {arguments.folder / file.relative_to(folder)}")
    return 0
