"""The later name of the `asc2` package, unless the vendor's package of this name is installed."""

import typing as _typing

import _ascsim_aliases

if not _ascsim_aliases.import_vendor_package(__name__):
    from asc2 import *  # noqa: F403
    from asc2._jit import asctile_jit as _jit

    jit = _jit

    if not _typing.TYPE_CHECKING:  # Type checkers take the names from the import.
        __all__ = [name for name in dir() if name[0].isalpha()]
