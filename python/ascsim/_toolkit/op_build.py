"""`op_build`, which a project calls if it carries the vendor's `cmake/` folder: it writes the aclnn sources.

Such a project compiles its host code itself. That library is never loaded: it only tells where the sources are.
"""

import argparse
import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from ascsim import _engine
from ascsim._operator.aclnn import Api, library_source
from ascsim._operator.host import build_host
from ascsim._operator.kernel import parse_variant
from ascsim._operator.layouts import find_projects, is_project
from ascsim._operator.project import Project, snake_case
from ascsim._operator.snapshot import Snapshot, pack
from ascsim._operator.template import DTYPES, FORMATS

# `include/ascsim/op/registry.h` leaves this in each object.
_SOURCE_MARK = re.compile(rb"ascsim operator host source: ([^\0]+)\0")


def projects_in(library: Path) -> list[Project]:
    sources = [Path(os.fsdecode(path)).absolute() for path in _SOURCE_MARK.findall(library.read_bytes())]
    folders = {next(filter(is_project, source.parents), None) for source in sources}
    projects = [project for folder in sorted(filter(None, folders)) for project in find_projects(folder)]
    if not projects:
        raise ValueError(f"{library} has no host code from a folder with op_host/ and op_kernel/")
    return projects


def _information(definition: _engine.OperatorDefinition) -> Iterator[str]:
    """A section of the file that the project's scripts read. They call `opc` for each signature, so it lists one."""
    yield f"[{definition.type}]"
    types = iter(parse_variant(definition.variant_name(0, 0))[1])
    for side, parameters in (("input", definition.inputs), ("output", definition.outputs)):
        for index, (parameter, (dtype, tensor_format)) in enumerate(zip(parameters, types, strict=False)):
            kind = "dynamic" if parameter.is_list else "required" if parameter.is_required else "optional"
            yield f"{side}{index}.name={parameter.name}"
            yield f"{side}{index}.dtype={DTYPES[dtype][1].replace('float64', 'double')}"
            yield f"{side}{index}.format={FORMATS[tensor_format]}"
            yield f"{side}{index}.paramType={kind}"
    for key in ("opFile.value", "opInterface.value"):
        yield f"{key}={definition.setting(key) or snake_case(definition.type)}"


def _require_plain_names(definition: _engine.OperatorDefinition) -> None:
    """The project's scripts put these names into commands and into Python code."""
    names = [each.name for each in (*definition.inputs, *definition.outputs)] + definition.families()
    for name in filter(None, [*names, definition.setting("opFile.value"), definition.setting("opInterface.value")]):
        if not re.fullmatch(r"\w[\w-]*", name, re.ASCII):
            raise ValueError(f"{definition.type} has the name {name!r}, but may have only letters, digits, _ and -")


def main(words: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog="op_build", description="ascsim's stand-in: writes the aclnn sources.")
    parser.add_argument("library", type=Path, help="the host code")
    parser.add_argument("folder", type=Path, help="where to write")
    options = parser.parse_args(words)
    chip, prefix = _engine.current_chip(), os.environ.get("OPS_PROJECT_NAME") or "aclnn"
    # These would describe the operators to the graph compiler.
    files = dict.fromkeys(["op_proto.cc", "op_proto.h"], b"")
    lines_by_family: dict[str, list[str]] = defaultdict(list)
    for project in projects_in(options.library):
        snapshot = Snapshot.take(project)
        host = build_host(project, chip.npu_arch)
        for operator_type in host.types:
            definition, name = host.definition(operator_type, chip), snake_case(operator_type)
            _require_plain_names(definition)
            files |= dict.fromkeys([f"{name}_proto.cpp", f"{name}_proto.h"], b"")
            for family in definition.families():
                lines_by_family[family] += _information(definition)
            if os.environ.get("OPS_ACLNN_GEN") != "0":
                api = Api(definition, prefix)
                files[f"{prefix}_{name}.h"] = api.header()
                files[f"{prefix}_{name}.cpp"] = library_source([api], pack([snapshot], {operator_type: 0})).encode()
    files |= {f"aic-{name}-ops-info.ini": "\n".join([*lines, ""]).encode() for name, lines in lines_by_family.items()}
    options.folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (options.folder / name).write_bytes(content)
    return 0
