"""Builds an operator's kernel for one signature and one tiling key."""

import contextlib
import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from ascsim import _engine
from ascsim._build import cache
from ascsim._build.flags import Flags
from ascsim._build.products import build_library
from ascsim._errors import BuildError
from ascsim._operator.host import toolkit_includes
from ascsim._operator.prelude import signature_macros, tiling_structs
from ascsim._operator.project import Project, code_in, for_generation, scopes_of, snake_case
from ascsim._operator.scan import NO_MARKS, Marks, scan
from ascsim._operator.snapshot import Snapshot
from ascsim._operator.template import DTYPES, Instance, TensorType, instance_for, integer

_HAS_MARKS = rb"TILING_KEY_(?:IS|LIST)|REGISTER_TILING_(?:DEFAULT|FOR)|ASCENDC_TPL_ARGS_DECL"
_KEY_IN_CONDITION = rb"#\s*(?:el)?if\b[^\n]*TILING_KEY_(?:IS|LIST)"


class BuiltKernel(NamedTuple):
    """The arguments of `_engine.KernelVariant`."""

    library: str
    entry: str
    cubes: int
    vectors: int


def _find_source(project: Project, definition: _engine.OperatorDefinition, entry: str, npu_arch: str) -> Path:
    for scope in reversed(scopes_of(definition.type, npu_arch)):
        if scope in project.kernel_files:
            return Path(project.kernel_files[scope])
    sources = [Path(path) for path in for_generation(project.kernel_sources, npu_arch)]
    stem = definition.setting("opFile.value") or snake_case(definition.type)
    named = sorted((path for path in sources if path.stem == stem), key=lambda path: len(path.parts))
    has_entry = re.compile(rf"\b__global__\b[^;{{]*\b{re.escape(entry)}\s*\(")
    found = named or [path for path in sources if has_entry.search(code_in(path))]
    if not found:
        listed = ", ".join(path.name for path in sources) or "none"
        raise BuildError(
            f"no kernel file is named {stem}.cpp, or has an entry named `{entry}`; the files are: {listed}"
        )
    return found[0]


def _sibling_includes(siblings: Mapping[str, str]) -> list[str]:
    """Folders from which "../NAME/" and "../../NAME/" lead to those kernel folders."""
    if not siblings:
        return []
    root = cache.folder() / f"{cache.digest(siblings)}.siblings"
    inner = root / ".operator" / "folder"
    inner.mkdir(parents=True, exist_ok=True)
    for name, folder in siblings.items():
        with contextlib.suppress(FileExistsError):
            (root / name).symlink_to(folder)
    return [f"-I{inner.parent}", f"-I{inner}"]


def _header(lines: Iterable[str]) -> list[str]:
    data = os.fsencode("\n".join(lines) + "\n")
    return ["-include", str(cache.made(f"{cache.digest(data)}.h", lambda path: path.write_bytes(data)))]


def _require_branch(key: int, marks: Marks) -> None:
    keys = {integer(text) for texts in marks.keys for text in texts}
    if keys and None not in keys and key not in keys:
        listed = ", ".join(map(str, sorted(each for each in keys if each is not None)))
        raise BuildError(
            f"the tiling key is {key}, but for these dtypes the kernel has a TILING_KEY_IS only for {listed}"
        )


def _first_key(marks: Marks) -> int:
    return next((key for texts in marks.keys if (key := integer(texts[0])) is not None), 0)


def parse_variant(variant: str) -> tuple[int, list[TensorType]]:
    """The tiling key, and the type of each parameter."""
    key, *types = variant.split(",")
    return int(key), [TensorType(*map(int, pair.split(":"))) for pair in types]


class _Build:
    def __init__(self, snapshot: Snapshot, definition: _engine.OperatorDefinition, npu_arch: str, variant: str) -> None:
        self._snapshot, self._definition, self._npu_arch = snapshot, definition, npu_arch
        self._key, self._types = parse_variant(variant)
        project = snapshot.on_disk()
        self._entry = definition.setting("opInterface.value") or snake_case(definition.type)
        self._source = _find_source(project, definition, self._entry, npu_arch)
        # `TILING_KEY_IS(1);` is also a statement, which declares a key.
        self._flags = ["-Wno-unused-value", *project.kernel_flags]
        for scope in scopes_of(definition.type, npu_arch):
            self._flags += project.operator_flags.get(scope, ())
        self._flags += [*_sibling_includes(project.siblings), *toolkit_includes()]
        self._macros = list(signature_macros(definition, self._types, self._key))

    def marks(self) -> Marks:
        if not self._snapshot.mentions(_HAS_MARKS):
            return NO_MARKS
        words = [*self._flags, "-DASCSIM_OPERATOR_SCAN", *_header(self._macros)]
        return scan(self._source, Flags(words).variant(self._npu_arch))

    def run(self) -> BuiltKernel:
        marks, instance = self.marks(), Instance([])
        if marks.template_parameters:
            count = len(self._definition.inputs)
            instance = instance_for(self._key, marks, self._types[:count], self._types[count:])
        elif not self._snapshot.mentions(_KEY_IN_CONDITION):
            _require_branch(self._key, marks)
        lines = [*self._macros, *tiling_structs(self._definition, self._key, marks, instance.tiling_struct)]
        lines += ["#define DETERMINISTIC_MODE 1"] if instance.is_deterministic else []
        if instance.arguments and not re.fullmatch(r"\w+", self._entry):
            raise BuildError(f"opInterface.value is {self._entry!r}, which is no name of a function")
        instances = {self._entry: f"{self._entry}<{', '.join(instance.arguments)}>"} if instance.arguments else {}
        library = build_library([self._source], [*self._flags, *_header(lines)], self._npu_arch, instances)
        return BuiltKernel(str(library), self._entry, *instance.cores)


def build_kernel(
    snapshot: Snapshot, definition: _engine.OperatorDefinition, npu_arch: str, variant: str
) -> BuiltKernel:
    """`variant` is as `variant_name` in src/operator/plan.h gives it. Raises BuildError."""
    try:
        return _Build(snapshot, definition, npu_arch, variant).run()
    except BuildError as error:
        key, types = parse_variant(variant)
        parameters = [*definition.inputs, *definition.outputs]
        listed = ", ".join(
            f"{each.name}: {DTYPES[dtype][1]}" for each, (dtype, _) in zip(parameters, types, strict=True)
        )
        heading = f"{definition.type} has no kernel for ({listed}) and tiling key {key}:"
        raise BuildError(_engine.printable(f"{heading}\n{error}")) from None


def try_kernel(snapshot: Snapshot, definition: _engine.OperatorDefinition, npu_arch: str, row: int) -> None:
    """Builds the first key of one signature. Raises BuildError. A template's keys are known only from a call."""
    marks = _Build(snapshot, definition, npu_arch, definition.variant_name(row, 0)).marks()
    if not marks.template_parameters:
        built = build_kernel(snapshot, definition, npu_arch, definition.variant_name(row, _first_key(marks)))
        _engine.KernelVariant(definition, *built)
