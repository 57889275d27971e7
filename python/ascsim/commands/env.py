"""Print the shell commands that set up a stand-in for the vendor's toolkit.

Use it as `eval "$(ascsim env)"`. A project's own build scripts and tests then run on ascsim.
"""

import argparse
import os
import sys

from ascsim._toolkit.home import shell_commands, toolkit_home


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It has none."""


def execute(arguments: argparse.Namespace) -> int:
    sys.stdout.buffer.write(os.fsencode(shell_commands(toolkit_home())))
    return 0
