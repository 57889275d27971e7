"""The `ascsim` command."""

import argparse
import gc
import importlib
import sys
from collections.abc import Callable, Sequence

from ascsim import __version__, _engine
from ascsim._errors import BuildError

_COMMANDS = ["run", "profile", "diff", "record", "calibrate", "emit", "cc", "build", "env", "platforms"]
_PASSES_NOTHING_ON = ["diff", "calibrate", "env", "platforms"]


def _parser(names: Sequence[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="ascsim", description="An Ascend AI Core in software.")
    parser.add_argument("--version", action="version", version=f"ascsim {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name in names:
        module = importlib.import_module(f"ascsim.commands.{name}")
        summary = str(module.__doc__).splitlines()[0]
        command = commands.add_parser(name, help=summary, description=module.__doc__)
        module.add_arguments(command)
        command.set_defaults(execute=module.execute)
    return parser


def _parse(words: list[str]) -> argparse.Namespace:
    """What a command passes on unread, all of `cc`'s words or those after `--`, is in `passed_on`."""
    if words[:1] == ["cc"] and words[1:] not in ([], ["-h"], ["--help"]):
        own, passed_on = words[:1], words[1:]
    else:
        split = words.index("--") if "--" in words else len(words)
        own, passed_on = words[:split], words[split + 1 :]
    parser = _parser(own[:1] if own and own[0] in _COMMANDS else _COMMANDS)  # Importing them all takes time.
    if not own:
        parser.exit(2, parser.format_help())
    if passed_on and own[0] in _PASSES_NOTHING_ON:
        parser.exit(2, f"ascsim: error: {own[0]} runs no program, so it takes nothing after --\n")
    return parser.parse_args(own, argparse.Namespace(passed_on=passed_on))


def main(words: Sequence[str] | None = None) -> int:
    arguments = _parse(list(sys.argv[1:] if words is None else words))
    gc.freeze()  # Searching the modules for garbage at the exit would take a tenth of a short run.
    return report_errors(lambda: arguments.execute(arguments))


def report_errors(command: Callable[[], int]) -> int:
    """Runs it, and turns a user's mistake into a message and an exit status."""
    try:
        return command()
    except BuildError as error:
        print(_engine.printable(str(error)), file=sys.stderr)
        return 1
    except (OSError, ValueError) as error:
        print(_engine.printable(f"ascsim: error: {error}"), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
