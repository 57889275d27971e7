"""Run a Python script, or build and run an Ascend C program."""

import argparse
import shlex

from ascsim.commands._program import add_program_arguments, run_program


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_program_arguments(parser)
    parser.add_argument("--trace", metavar="FILE", help="write every instruction that runs to this file")
    parser.add_argument("--under", default="", metavar="COMMAND", help="run it under a debugger, such as 'gdb --args'")


def execute(arguments: argparse.Namespace) -> int:
    return run_program(
        arguments, {"ASCSIM_TRACE": arguments.trace} if arguments.trace else {}, shlex.split(arguments.under)
    )
