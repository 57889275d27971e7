"""The submodules of ascsim's `asc`, and the search that lets the vendor's `asc` and `asctile` come first.

The vendor's packages are folders. Ours are the single files `asc.py` and `asctile.py`, so neither install touches a
file of the other. Python prefers a folder to a file beside it; `import_vendor_package` looks everywhere else.
"""

import importlib.util
import sys
from collections.abc import Iterator
from importlib.machinery import ModuleSpec, PathFinder


def _candidates(name: str) -> Iterator[ModuleSpec | None]:
    for finder in sys.meta_path:
        if finder is PathFinder:
            yield from (PathFinder.find_spec(name, [entry]) for entry in sys.path)
        elif hasattr(finder, "find_spec"):
            yield finder.find_spec(name, None)


def import_vendor_package(name: str) -> bool:
    """If a regular package of that name is installed, imports it in place of our module and returns True."""
    for spec in _candidates(name):
        if spec and spec.loader and spec.origin and spec.submodule_search_locations:
            sys.modules[name] = package = importlib.util.module_from_spec(spec)
            spec.loader.exec_module(package)
            return True
    return False
