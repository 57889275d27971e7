"""`ascsim.load_operator`."""

import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from ascsim._ascendc.load import StrPath

if TYPE_CHECKING:
    from ascsim._operator.operator import Operator


def load_operator(
    project: StrPath,
    name: str | None = None,
    *,
    include_dirs: Iterable[StrPath] = (),
    defines: Mapping[str, object] | None = None,
    flags: Iterable[str] = (),
) -> "Operator":
    """Builds the host code of the operator project in that folder, or finds it in the cache. Raises BuildError.

    `name` picks one of several operators. `include_dirs` and `defines` are for the host code and the kernel. `flags`
    are those of `ascsim cc`, for the kernel alone. A kernel is built when a call first needs it.
    """
    # NumPy comes with these, and the command line must start without.
    from ascsim._ascendc.module import define_flags
    from ascsim._operator.layouts import defined_types, find_projects
    from ascsim._operator.operator import Operator, choose_type
    from ascsim._operator.snapshot import Snapshot

    if isinstance(flags, str) or isinstance(include_dirs, str | os.PathLike):
        raise TypeError("flags and include_dirs must each be a list")
    found = find_projects(project)
    if len(found) > 1:
        types = [defined_types(each) for each in found]
        name = choose_type(name, (each for names in types for each in names))
        found = [each for each, names in zip(found, types, strict=True) if name in names]
        if len(found) > 1:
            places = ", ".join(os.path.dirname(each.host_sources[0]) for each in found)
            raise ValueError(f"several projects define {name}; name the folder of one: {places}")
    shared = [*(f"-I{os.fspath(folder)}" for folder in include_dirs), *define_flags(defines or {})]
    return Operator(Snapshot.take(found[0].with_flags(shared, [*shared, *flags])), name)
