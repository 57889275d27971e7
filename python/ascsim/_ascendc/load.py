"""`ascsim.load`."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ascsim._ascendc.module import Module

StrPath = str | os.PathLike[str]


def load(
    source: StrPath,
    *more_sources: StrPath,
    include_dirs: Iterable[StrPath] = (),
    defines: Mapping[str, object] | None = None,
    instances: Mapping[str, str] | None = None,
    flags: Iterable[StrPath] = (),
) -> "Module":
    """Builds Ascend C for the current chip, or finds it in the cache. Raises BuildError.

    `instances` names instances of the first file's template kernels, as in `{"add_f32": "add<float>"}`. `flags` are
    those of `ascsim cc`, such as "--cce-auto-sync=off".
    """
    # NumPy comes with it, and the command line must start without.
    from ascsim._ascendc.module import Module, define_flags

    for name in instances or {}:
        if not name.isidentifier():
            raise ValueError(f"an instance needs a name that is an identifier, not {name!r}")
    if isinstance(flags, str):
        raise TypeError(f"flags must be a list of words, such as {flags.split()}")
    if isinstance(include_dirs, str | os.PathLike):
        raise TypeError(f"include_dirs must be a list of folders, such as {[os.fspath(include_dirs)]}")
    words = [f"-I{Path(folder).absolute()}" for folder in include_dirs]
    words += [*define_flags(defines or {}), *(os.fspath(flag) for flag in flags)]
    return Module([Path(path).absolute() for path in (source, *more_sources)], words, dict(instances or {}))
