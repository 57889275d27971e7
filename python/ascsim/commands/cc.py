"""Compile and link Ascend C, for build systems.

It takes the arguments of a C++ compiler and of the vendor's, such as --npu-arch=dav-2201 and --cce-auto-sync=off.
"""

import argparse
from collections.abc import Sequence

from ascsim import __version__
from ascsim._build.flags import VENDOR_LIBRARIES, Flags
from ascsim._build.toolchain import INCLUDE_DIRS, LIBRARY_DIR


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = (
        "ascsim cc [--npu-arch=ARCH] [-c] [-o OUTPUT] [FLAG...] FILE...\n"
        "       ascsim cc --print-include-dirs | --print-library-dir | --print-vendor-libraries | --version"
    )


def execute(arguments: argparse.Namespace) -> int:
    answers: dict[str, Sequence[object]] = {
        "--print-include-dirs": INCLUDE_DIRS,
        "--print-library-dir": [LIBRARY_DIR],
        "--print-vendor-libraries": sorted(VENDOR_LIBRARIES),
        "--version": [f"ascsim {__version__}, which builds Ascend C for the CPU"],
    }
    if arguments.passed_on and arguments.passed_on[0] in answers:
        print(*answers[arguments.passed_on[0]], sep="\n")
        return 0
    # Every other command imports this module too, and should start quickly.
    from ascsim._build.driver import run_driver

    run_driver(Flags(arguments.passed_on))
    return 0
