"""Finds the host's C++ compiler, and our headers and libraries."""

import functools
import os
import shlex
from pathlib import Path

from ascsim import _engine
from ascsim._build import cache
from ascsim._errors import BuildError

_PACKAGE = Path(__file__).resolve().parent.parent
# An editable install keeps what is built apart from the sources.
LIBRARY_DIR = Path(_engine.__file__).resolve().parent
# An installed package holds all the headers. In a checkout it holds only those that the build generates.
INCLUDE_DIRS = [LIBRARY_DIR / "include"]
if not (LIBRARY_DIR / "include/ascsim/dialect.h").exists():
    INCLUDE_DIRS.insert(0, _PACKAGE.parent.parent / "include")
OUR_HEADER_PREFIXES = tuple(f"{folder}/" for folder in INCLUDE_DIRS)

_VARIABLES = (
    *("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "LD_RUN_PATH"),
    *("GCC_EXEC_PREFIX", "COMPILER_PATH", "CCC_OVERRIDE_OPTIONS", "SOURCE_DATE_EPOCH"),
)


def _programs(name: str) -> list[str]:
    """Every program of that name on PATH. A wrapper such as ccache runs a later one."""
    paths = [name] if os.sep in name else [os.path.join(folder, name) for folder in os.get_exec_path()]
    return [os.path.abspath(path) for path in paths if os.access(path, os.X_OK) and os.path.isfile(path)]


def _wanted() -> list[list[str]]:
    chosen = shlex.split(os.environ.get("ASCSIM_CXX") or os.environ.get("CXX") or "")
    # A project whose C++ compiler is our stand-in has that in CXX, and CMake sets it so. We must not call ourselves.
    if any(os.path.basename(word) in ("bisheng", "ascsim") for word in chosen):
        chosen = []
    # The vendor's compiler is a clang, and some public code is valid only there.
    return [chosen] if chosen else [["clang++"], ["c++"]]


def compiler_commands() -> list[list[str]]:
    """The compilers to try, in order."""
    found = [[paths[0], *flags] for name, *flags in _wanted() if (paths := _programs(name))]
    if not found:
        name = _wanted()[-1][0]
        raise BuildError(f"Ascend C needs a C++20 compiler, and `{name}` was not found; install one, or set ASCSIM_CXX")
    return found


@functools.cache
def _our_code() -> list[object]:
    return [_engine.version_symbol(), LIBRARY_DIR, *map(cache.status, sorted(Path(__file__).parent.glob("*.py")))]


def identity() -> str:
    """It changes with the compilers, with the variables that steer them, and with ascsim itself."""
    words = [word for command in _wanted() for word in command]
    programs = [(path, cache.status(path)) for word in words for path in _programs(word)]
    return cache.digest(words, programs, [os.environ.get(name) for name in _VARIABLES], _our_code())
