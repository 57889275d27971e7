"""Build operator projects into aclnn functions.

It writes op_api/include/aclnn_*.h and op_api/lib/libcust_opapi.so. The library needs this ascsim when it runs, since
it compiles each kernel when a call first needs it.
"""

import argparse
from pathlib import Path

from ascsim import _engine
from ascsim._outputs import check_folder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "projects", nargs="+", type=Path, metavar="PROJECT", help="a folder with op_host/ and op_kernel/, or of such"
    )
    parser.add_argument("-o", dest="output", type=Path, required=True, metavar="DIR", help="where op_api/ goes")
    parser.add_argument("--platform", help="the chip whose kernels are tried; `ascsim platforms` lists them")
    parser.add_argument(
        "-I", dest="include_dirs", action="append", default=[], type=Path, metavar="DIR", help="search it for headers"
    )
    parser.add_argument(
        "-D", dest="defines", action="append", default=[], metavar="NAME[=VALUE]", help="define a macro"
    )
    parser.epilog = "Arguments after -- are flags for the kernels, as `ascsim cc` takes them."


def execute(arguments: argparse.Namespace) -> int:
    from ascsim._operator.layouts import find_projects
    from ascsim._operator.package import build_package

    chip = _engine.find_chip(arguments.platform) if arguments.platform else _engine.current_chip()
    check_folder(arguments.output)
    shared = [*(f"-I{folder}" for folder in arguments.include_dirs), *(f"-D{macro}" for macro in arguments.defines)]
    found = [project for folder in arguments.projects for project in find_projects(folder)]
    projects = [project.with_flags(shared, [*shared, *arguments.passed_on]) for project in found]
    build_package(projects, chip).write(arguments.output)
    return 0
