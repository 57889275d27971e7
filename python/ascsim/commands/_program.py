"""The program that a command runs: a Python script, Ascend C files, or what a build system made of some."""

import argparse
import os
import re
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from ascsim import _engine
from ascsim._ascendc.cache import build
from ascsim._ascendc.toolchain import Toolchain
from ascsim._errors import BuildError


def add_program_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", type=Path, metavar="FILE", help="a .py script, Ascend C and C++ files, or a built program"
    )
    parser.add_argument("--platform", help="the chip; `ascsim platforms` lists them")
    parser.add_argument(
        "-I", dest="include_dirs", action="append", default=[], type=Path, metavar="DIR", help="search it for headers"
    )
    parser.add_argument(
        "-D", dest="defines", action="append", default=[], metavar="NAME[=VALUE]", help="define a macro"
    )
    parser.add_argument(
        "-O", dest="optimise", choices=list("0123"), default="1", help="the C++ compiler's optimisation level"
    )
    parser.epilog = "Arguments after -- go to the program."


def _is_built(file: Path) -> bool:
    if not file.is_file():
        return False
    with file.open("rb") as content:
        return content.read(4) == b"\x7fELF"


def _build(arguments: argparse.Namespace, chip: _engine.Chip) -> Path:
    flags = [f"-I{folder.absolute()}" for folder in arguments.include_dirs]
    flags += [f"-D{macro}" for macro in arguments.defines]
    try:
        return build(arguments.files, Toolchain.find(chip.npu_arch, flags, [f"-O{arguments.optimise}", "-g"]))
    except BuildError as error:
        if not re.search(r"undefined (reference to `|symbol: )main\b", str(error)):
            raise
        raise BuildError(
            f"{arguments.files[0]}: error: the program has no `main`\n"
            "hint: name the host's file too, or launch the kernels from Python with ascsim.load"
        ) from None


def _command(arguments: argparse.Namespace, chip: _engine.Chip) -> list[str]:
    if not any(file.suffix == ".py" or _is_built(file) for file in arguments.files):
        return [str(_build(arguments, chip))]
    file, *others = arguments.files
    if others or arguments.include_dirs or arguments.defines:
        raise ValueError("a Python script runs on its own, as does a built program; put its arguments after --")
    if not file.is_file():
        raise ValueError(f"there is no file {file}")
    return [sys.executable, "--", str(file)] if file.suffix == ".py" else [str(file.absolute())]


def run_program(arguments: argparse.Namespace, environment: Mapping[str, str], launcher: Sequence[str] = ()) -> int:
    """Builds it if need be, and runs it as a child with those extra variables. Returns its status, as a shell would."""
    chip = _engine.find_chip(arguments.platform) if arguments.platform else _engine.current_chip()
    command = _command(arguments, chip)
    variables = {**os.environ, **environment}
    # A built program that is given no chip takes one of the generation that it was built for.
    if arguments.platform or not _is_built(arguments.files[0]):
        variables["ASCSIM_PLATFORM"] = chip.name
    with subprocess.Popen([*launcher, *command, *arguments.passed_on], env=variables) as child:
        # Ctrl-C reaches the child too, and what it means is for the child to say.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        status = child.wait()
        signal.signal(signal.SIGINT, handler)
    if status < 0 and status != -signal.SIGINT:
        print(f"ascsim: the program was ended by a signal: {signal.strsignal(-status)}", file=sys.stderr)
    return status if status >= 0 else 128 - status
