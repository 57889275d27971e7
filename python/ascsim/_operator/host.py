"""Builds a project's host code into a library, and loads it."""

import os
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from ascsim import _engine
from ascsim._build.flags import Flags
from ascsim._build.products import build_object, link_objects
from ascsim._build.toolchain import INCLUDE_DIRS
from ascsim._build.variant import Variant
from ascsim._errors import BuildError
from ascsim._operator.project import Project, for_generation

# Tiling is brief, so the build's time matters more than the code's.
_FLAGS = ["-O0", "-g1", "-w", "-fPIC", "-fvisibility=hidden", "-DASCSIM_OPERATOR_HOST"]
_USUAL_HEADERS = ["-include", "ascsim/op/host.h"]
# The vendor's repositories define these for the logging headers that they share.
_REPOSITORY_MACROS = ['-DOPS_UTILS_LOG_SUB_MOD_NAME="OP_TILING"', '-DOPS_UTILS_LOG_PACKAGE_TYPE=""']


def toolkit_includes() -> list[str]:
    """The vendor's build searches these folders too, so projects include their headers by short paths."""
    return [f"-isystem{INCLUDE_DIRS[0] / folder}" for folder in ("op_common", "op_common/op_host", "exe_graph")]


class Host(NamedTuple):
    library: str
    types: list[str]
    errors: str
    """Of the sources that were left out, since they do not build."""

    def definition(self, operator_type: str, chip: _engine.Chip) -> _engine.OperatorDefinition:
        """Raises BuildError if the operator needs a source that was left out."""
        if self.errors and operator_type not in self.types:
            raise BuildError(self.errors)
        definition = _engine.OperatorDefinition(self.library, operator_type, chip)
        if self.errors and not definition.has_tiling:
            raise BuildError(self.errors)
        return definition


def _try_object(source: str, variant: Variant) -> Path | BuildError:
    try:
        return build_object(Path(source), variant)
    except BuildError as error:
        return error


def build_host(project: Project, npu_arch: str) -> Host:
    """A source that does not build is left out, with those that need it. Raises BuildError if no operator is left."""
    words = [*_FLAGS, *_USUAL_HEADERS, *_REPOSITORY_MACROS, *project.host_flags, *toolkit_includes()]
    variant = Flags(words).variant(npu_arch)
    sources = for_generation(project.host_sources, npu_arch)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(_try_object, sources, [variant] * len(sources)))
    objects = [result for result in results if isinstance(result, Path)]
    errors = [str(result) for result in results if isinstance(result, BuildError)]
    while objects:
        library = str(link_objects(["-shared", *objects], variant))
        try:
            types = _engine.operator_types(library)
        except BuildError as error:
            missing = re.search(r"undefined symbol: ([\w$.]+)", str(error))
            kept = [each for each in objects if missing and missing[1].encode() + b"\0" not in each.read_bytes()]
            objects = kept if len(kept) < len(objects) else []
            errors.append(str(error))
            continue
        if types:
            return Host(library, types, "\n".join(errors))
        break
    listed = ", ".join(sources) or "(none)"
    raise BuildError(
        "\n".join(errors) or _engine.printable(f"no OP_ADD defines an operator in the host code: {listed}")
    )
