"""What code can read besides its arguments: nothing, for the libraries listed here, or what its bytecode names."""

from __future__ import annotations

import dis
import functools
import sys
import types
from dataclasses import dataclass
from typing import Any

import numpy as np

_OURS = frozenset({"asc2", "asc", "asctile"})
# We do not look inside these. Any other module counts as the user's.
_LIBRARIES = sys.stdlib_module_names | _OURS | {"ascsim", "ml_dtypes", "numpy", "torch"}
_FILE_READERS = {"fromfile", "fromregex", "genfromtxt", "load", "loadtxt", "memmap"}
# What is defined in these depends on its arguments alone, apart from `_IMPURE`.
_PURE_MODULES = (
    {"builtins", "cmath", "fractions", "math", "numbers", "ml_dtypes", "numpy", "numpy.dtypes"}
    | {"_functools", "_operator", "contextlib", "copy", "functools", "itertools", "operator", "reprlib"}
    | {"_collections", "abc", "collections", "collections.abc", "dataclasses", "enum", "types", "typing"}
)
_IMPURE = {"__import__", "breakpoint", "eval", "exec", "globals", "input"} | _FILE_READERS
_PURE_NAMES = frozenset(
    {
        ("argparse", "Namespace"),
        ("argparse", "_AttributeHolder"),
        ("torch", "Size"),
        ("torch", "finfo"),
        ("torch", "iinfo"),
    }
)
# Through these attributes, code reaches state that its bytecode does not name.
_REFLECTIVE = frozenset({"__annotations__", "__globals__", "__subclasses__", "__wrapped__"})
_IMMUTABLE_TYPE_FLAG = 1 << 8

# A variable, and the attributes that are read from it one after another.
Path = tuple[str, tuple[str, ...]]


def is_library(module: object) -> bool:
    return str(module).partition(".")[0] in _LIBRARIES


def is_written_in_c(cls: type) -> bool:
    return bool(cls.__flags__ & _IMMUTABLE_TYPE_FLAG)


def is_library_class(cls: type) -> bool:
    # A class that `types.new_class` or `exec` makes claims to belong to a library too.
    is_exported = getattr(sys.modules.get(cls.__module__), cls.__name__, None) is cls
    return is_library(cls.__module__) and (is_exported or is_written_in_c(cls))


def is_our_module(module: object) -> bool:
    return str(module).partition(".")[0] in _OURS


def is_pure(module: str, name: str) -> bool:
    """Of a function or class of a library."""
    if is_our_module(module):
        return name != "current_tick"
    return (module in _PURE_MODULES and name not in _IMPURE) or (module, name) in _PURE_NAMES


def is_pure_module(name: str) -> bool:
    """Whether everything in it is pure."""
    return name in _OURS or (name in _PURE_MODULES and name not in ("builtins", "numpy"))


def is_pure_function(function: types.FunctionType) -> bool:
    # `functools.wraps` replaces `__module__`, and NumPy defines its public functions in private modules.
    module = function.__globals__["__name__"]
    return is_pure(function.__module__ if module.startswith("numpy.") else module, function.__name__)


def is_unbound(builtin: Any) -> bool:
    return builtin.__self__ is None or isinstance(builtin.__self__, types.ModuleType)


def is_pure_c_object(value: Any) -> bool:
    """Whether it is a pure function that is written in C, or a constant of a library, such as `torch.float16`."""
    kind = type(value)
    if kind is np.ufunc:
        return getattr(np, value.__name__, None) is value
    if kind is types.BuiltinFunctionType or kind is type(np.concatenate):
        return is_pure(value.__module__ or "", value.__name__)
    return kind.__module__ == "ml_dtypes" or (
        kind.__module__ == "torch" and kind.__name__ in ("dtype", "finfo", "iinfo")
    )


@dataclass(frozen=True)
class Reads:
    """The variables outside a function that it uses, in itself or in the functions that it defines."""

    globals: frozenset[Path]
    cells: frozenset[Path]
    is_dynamic: bool
    """It imports a module or uses reflection, and so can read more."""


@functools.lru_cache(maxsize=4096)
def reads_of(code: types.CodeType) -> Reads:
    global_paths, cell_paths = set(), set()
    is_dynamic = not _REFLECTIVE.isdisjoint(code.co_names)
    attributes: tuple[str, ...] = ()
    for instruction in reversed(list(dis.get_instructions(code))):
        opname, name = instruction.opname, instruction.argval
        if opname in ("LOAD_ATTR", "LOAD_METHOD"):
            attributes = (name, *attributes)
            continue
        if "DEREF" in opname:
            cell_paths.add((name, attributes if opname.startswith("LOAD") else ()))
        # pytest rewrites `assert` with globals such as `@pytest_ar`, which only explain a failure.
        elif ("GLOBAL" in opname or opname == "LOAD_NAME") and name.isidentifier():
            global_paths.add((name, attributes if opname.startswith("LOAD") else ()))
        is_dynamic |= opname == "IMPORT_NAME"
        if opname != "EXTENDED_ARG":
            attributes = ()
    for inner in (reads_of(constant) for constant in code.co_consts if isinstance(constant, types.CodeType)):
        global_paths |= inner.globals
        cell_paths |= inner.cells
        is_dynamic |= inner.is_dynamic
    return Reads(frozenset(global_paths), frozenset(cell_paths), is_dynamic)
