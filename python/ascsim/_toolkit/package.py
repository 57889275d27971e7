"""Builds the operator package that a project has described to the `npu_op_*` CMake functions."""

import os
import platform
import re
import shutil
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from ascsim import _engine
from ascsim._operator.package import build_package
from ascsim._operator.project import compute_unit, make_project
from ascsim._outputs import write_output
from ascsim._toolkit.installer import write_installer

_CMAKE_CONFIG = """\
get_filename_component(_root "${{CMAKE_CURRENT_LIST_DIR}}/../../.." ABSOLUTE)
add_library({name}::{name} SHARED IMPORTED)
set_target_properties({name}::{name} PROPERTIES IMPORTED_LOCATION "${{_root}}/op_api/lib/libcust_opapi.so"
                      INTERFACE_INCLUDE_DIRECTORIES "${{_root}}/op_api/include;$ENV{{ASCEND_HOME_PATH}}/include"
                      INTERFACE_LINK_DIRECTORIES "$ENV{{ASCEND_HOME_PATH}}/lib64")
"""


class _Description:
    """Lines of "kind=value". A kind may go on with an operator's type, and the chips to which the line applies."""

    def __init__(self, path: Path) -> None:
        self._values: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for line in os.fsdecode(path.read_bytes()).split("\n"):
            key, _, value = line.partition("=")
            if value:
                self._values[tuple(key.split())].append(value)

    def __getitem__(self, kind: str) -> list[str]:
        return self._values.get((kind,), [])

    def by_subject(self, kind: str) -> dict[str, list[str]]:
        here = compute_unit(_engine.current_chip().name)
        found: dict[str, list[str]] = defaultdict(list)
        for (name, *rest), values in self._values.items():
            if name == kind and (len(rest) < 2 or here in map(compute_unit, rest[1:])):
                found[rest[0] if rest else ""] += values
        return found


def _existing(path: Path, role: str) -> Path:
    if not path.exists():
        raise FileNotFoundError(f"the {role} {path} does not exist")
    return path


def _host_sources(description: _Description) -> list[Path]:
    """Projects also list what the vendor's build would generate. ascsim needs none of it."""
    paths = map(Path, description["host_source"])
    written = [path for path in paths if not any(map(path.is_relative_to, description["generated"])) or path.exists()]
    return [_existing(path, "host source") for path in written]


def _build(description: _Description, folder: Path) -> None:
    if not description["kernel_base"]:
        raise ValueError("the package has no kernels; give npu_op_package_add the target of npu_op_kernel_library")
    base = _existing(Path(description["kernel_base"][0]), "SRC_BASE")
    for name in description["kernel_folder"]:
        _existing(base / name, "KERNEL_DIR")
    kernels = description.by_subject("kernel_file")
    flags = description.by_subject("kernel_flag")
    project = make_project(
        _host_sources(description),
        sorted(base.rglob("*.cpp")),
        host_flags=[
            *(f"-I{path}" for path in description["host_include"]),
            *(f"-D{macro}" for macro in description["host_macro"]),
            *description["host_flag"],
        ],
        kernel_files={op_type: _existing(base / names[-1], "KERNEL_FILE") for op_type, names in kernels.items()},
        kernel_flags=flags.pop("ALL", []),
        operator_flags=flags,
    )
    build_package([project], _engine.current_chip()).write(folder)
    for place, files in description.by_subject("file").items():
        (folder / place).mkdir(parents=True, exist_ok=True)
        for file in files:
            shutil.copy(file, folder / place)


def main(words: Sequence[str]) -> int:
    description = _Description(Path(words[0]))
    [name], [kind], [output], [work] = (description[key] for key in ("name", "type", "output", "work"))
    if not re.fullmatch(r"\w[\w.+-]*", name):
        raise ValueError(f"the package's name is {name!r}, but may have only letters, digits and ._+-")
    Path(output).mkdir(parents=True, exist_ok=True)
    if kind == "RUN":
        shutil.rmtree(work, ignore_errors=True)
        _build(description, Path(work))
        write_installer(Path(work), name, Path(output, f"custom_opp_ascsim_{platform.machine()}.run"))
        return 0
    # A STATIC package is a shared library too, since its kernels are compiled when they are first called.
    _build(description, Path(output))
    config = Path(output, "lib", "cmake", name, f"{name}-config.cmake")
    config.parent.mkdir(parents=True, exist_ok=True)
    write_output(config, _CMAKE_CONFIG.format(name=name).encode())
    return 0
