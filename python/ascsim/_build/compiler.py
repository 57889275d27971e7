"""Runs a C++ compiler, and passes on what it says."""

import os
import re
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TypeVar

from ascsim import _engine
from ascsim._build.toolchain import LIBRARY_DIR, compiler_commands
from ascsim._errors import BuildError

_Result = TypeVar("_Result")

_PROCESSORS = threading.Semaphore(max(len(os.sched_getaffinity(0)), 3))
_NEEDS_CLANG = re.compile(r"explicit specialization in non-namespace scope|changes meaning of")
_START_OF_MESSAGE = re.compile(r"^(?=\S.*?: (?:warning|error):|In file included|\S.*: (?:In|At) )", re.MULTILINE)


def decode(data: bytes) -> str:
    """Sources may be in any encoding, and must come through unchanged."""
    return data.decode(errors="surrogateescape")


def encode(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


class Compiler:
    """One compiler, for one source or one link. Its images would repeat each warning, so it keeps one of each."""

    def __init__(self, command: Sequence[str]) -> None:
        self.command = tuple(command)
        self._warnings: dict[str, None] = {}

    def call(self, *arguments: str | Path, given: str = "") -> tuple[bool, str, str]:
        """Whether it succeeded, its output and its messages."""
        with _PROCESSORS:
            # We look for some of its messages, so they must be in English.
            environment = os.environ | {"LANGUAGE": "C"}
            done = subprocess.run(
                [*self.command, *arguments], input=encode(given), capture_output=True, env=environment
            )
        return done.returncode == 0, decode(done.stdout), decode(done.stderr)

    def conclude(self, has_succeeded: bool, messages: str) -> None:
        # Messages echo source lines, which may hold escape codes.
        messages = _engine.printable(messages.replace("\r\n", "\n"))
        if has_succeeded:
            self._warnings |= dict.fromkeys(_START_OF_MESSAGE.split(messages))
            return
        if _NEEDS_CLANG.search(messages):
            messages += "hint: the vendor's compiler is a clang, which accepts this; install clang, or set ASCSIM_CXX"
        raise BuildError(messages.rstrip() or f"{self.command[0]} failed, and gave no message")

    def run(self, *arguments: str | Path, given: str = "") -> None:
        """If it has an output, `-o` and that file come last."""
        has_succeeded, _, messages = self.call(*arguments, given=given)
        self.conclude(has_succeeded, messages)
        if "-o" in arguments[-2:-1] and not os.path.exists(arguments[-1]):
            raise self.only_printed()

    def only_printed(self) -> BuildError:
        return BuildError(f"{self.command[0]} gave no output; leave out flags that only print, such as --version")

    def show_warnings(self) -> None:
        sys.stderr.write("".join(self._warnings))
        self._warnings.clear()


class UnusableCompilerError(BuildError):
    """It is too old, or lacks the C++ library."""


def with_a_compiler(work: Callable[[Compiler], _Result], *, prefers_gcc: bool = False) -> _Result:
    """Tries each compiler in turn, since g++ accepts some sloppy code that clang refuses. The first error counts."""
    errors: list[BuildError] = []
    for command in compiler_commands()[:: -1 if prefers_gcc else 1]:
        compiler = Compiler(command)
        try:
            result = work(compiler)
        except BuildError as error:
            errors.append(error)
        else:
            compiler.show_warnings()
            return result
    raise next((error for error in errors if not isinstance(error, UnusableCompilerError)), errors[0])


def link(inputs: Iterable[str | Path], flags: Sequence[str], output: Path) -> None:
    engine = [f"-L{LIBRARY_DIR}", "-lascendcl", "-lascsim", "-Xlinker", "-rpath", "-Xlinker", str(LIBRARY_DIR)]
    # g++ starts sooner, but a sanitizer or a profiler needs the run time of the compiler that made the objects.
    prefers_gcc = all(re.match(r"-[OgW]|-fPIC|-fvisibility|-std=", flag) for flag in flags)
    words = [*flags, "-Wno-unused-command-line-argument", *inputs, *engine]
    with_a_compiler(lambda compiler: compiler.run(*words, "-o", output), prefers_gcc=prefers_gcc)
