"""Finds operator projects in a folder, as `msopgen` and the vendor's repositories lay them out."""

import json
import os
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ascsim import _engine
from ascsim._build.flags import SOURCE_SUFFIXES
from ascsim._operator.project import Project, code_in, compute_unit, make_project

_NOT_SOURCES = {"tests", "test", "examples", "docs", "op_api", "framework", "build", "build_out", "CMakeFiles"}
_SHARED_HEADERS = ("common/inc", "src/common/inc")
_OPERATOR_TABLE = "scripts/kernel/binary_config/ascendc_config.json"
_DEEPEST_PROJECT = 4
# A hand-written aclnn layer, which needs the toolkit's own operators.
_HAND_WRITTEN_API = re.compile(r'#\s*include\s*["<](?:opdev|aclnn_kernels)/')
_SIBLING_INCLUDE = re.compile(r'#\s*include\s*"((?:\.\./)+(\w+)/[^"]+)"')
_KERNEL_CALLS = ("add_ops_compile_options", "npu_op_kernel_options", "add_kernel_sources")
_CMAKE_KEYWORD = re.compile(
    r"(?<!\S)(OP_NAME|COMPUTE_UNITS?|OPTIONS|KERNEL_SRC|AUTO_SYNC|SIMPLIFIED_KEY|IMPL_MODE)(?!\S)"
)
_OPTIONS_THAT_MATTER = ("--cce-auto-sync", "-D")
_NO_AUTO_SYNC = "--cce-auto-sync=off"


def _files_under(folder: Path, suffixes: tuple[str, ...]) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if name not in _NOT_SOURCES and not name.startswith("."))
        yield from (Path(parent, name) for name in sorted(names) if name.endswith(suffixes) and name[0] != ".")


def is_project(folder: Path) -> bool:
    return (folder / "op_host").is_dir() and (folder / "op_kernel").is_dir()


def _project_folders(folder: Path, depth: int = _DEEPEST_PROJECT) -> Iterator[Path]:
    if is_project(folder):
        yield folder
    elif depth > 0:
        for child in sorted(folder.iterdir()):
            if child.is_dir() and child.name not in _NOT_SOURCES - {"examples"} and not child.name.startswith("."):
                yield from _project_folders(child, depth - 1)


def _repository(folder: Path) -> Path | None:
    """The folder above that has the headers that its operators share."""
    for parent in [folder, *folder.parents][: _DEEPEST_PROJECT + 1]:
        if any((parent / shared).is_dir() for shared in _SHARED_HEADERS):
            return parent
    return None


def _siblings(folder: Path, repository: Path) -> dict[str, str]:
    """The vendor's build copies each `op_kernel` into a folder named after its operator, and kernels rely on that."""
    siblings: dict[str, str] = {}
    others: list[Path] = []
    pending = [folder / "op_kernel"]
    while pending:
        for file in _files_under(pending.pop(), (*SOURCE_SUFFIXES, ".h", ".hpp")):
            for path, name in _SIBLING_INCLUDE.findall(code_in(file)):
                if name in siblings or (file.parent / path).exists():
                    continue
                others = others or [*_project_folders(folder.parent, 1), *_project_folders(repository)]
                if found := next((other / "op_kernel" for other in others if other.name == name), None):
                    siblings[name] = str(found)
                    pending.append(found)
    return siblings


def _cmake_text(folder: Path) -> str:
    files = [folder / place / "CMakeLists.txt" for place in (".", "op_host", "op_kernel")]
    return re.sub(r"#.*", "", "\n".join(file.read_text(errors="surrogateescape") for file in files if file.is_file()))


class _KernelSetting(NamedTuple):
    """What the project's build files say about kernels."""

    operator: str
    units: list[str]
    """The families of chips that it is for. None named means all."""
    options: list[str]
    file: str = ""

    def scopes(self, types: list[str]) -> list[str]:
        """As `scopes_of` names them. A name that is a CMake variable could be anything, so it counts as all."""
        operator = self.operator if self.operator in types else "ALL"
        if not self.units or any("$" in unit for unit in self.units):
            return [operator]
        named = set(map(compute_unit, self.units))
        archs = {_engine.find_chip(chip).npu_arch for chip in _engine.chip_names() if compute_unit(chip) in named}
        return [f"{operator} {arch}" for arch in sorted(archs)]


def _cmake_settings(cmake: str) -> Iterator[_KernelSetting]:
    for words in re.findall(rf"\b(?:{'|'.join(_KERNEL_CALLS)})\s*\(([^)]*)\)", cmake):
        first, *rest = _CMAKE_KEYWORD.split(words.replace('"', " "))
        given = {keyword: values.split() for keyword, values in zip(rest[::2], rest[1::2], strict=True)}
        options = given.get("OPTIONS", [])
        if "".join(given.get("AUTO_SYNC", [])).lower() == "false":
            options.append(_NO_AUTO_SYNC)
        names = ["ALL", *first.split(), *given.get("OP_NAME", [])]
        units = given.get("COMPUTE_UNIT", []) + given.get("COMPUTE_UNITS", [])
        yield _KernelSetting(names[-1], units, options, "".join(given.get("KERNEL_SRC", [])))


def _listed_settings(repository: Path | None, types: list[str]) -> Iterator[_KernelSetting]:
    """Those in the table that the vendor's repositories keep for all their operators."""
    if repository is None or not (table := repository / _OPERATOR_TABLE).is_file():
        return
    try:
        for entry in json.loads(table.read_bytes()):
            name, syncs = entry["name"], entry.get("auto_sync")
            if name not in types:
                continue
            if syncs is False:
                yield _KernelSetting(name, list(entry.get("compute_units", [])), [_NO_AUTO_SYNC])
            elif isinstance(syncs, dict):
                yield from (_KernelSetting(name, [unit], [_NO_AUTO_SYNC]) for unit in syncs if not syncs[unit])
            for unit, options in entry.get("compile_options", {}).items():
                yield _KernelSetting(name, [unit], " ".join(options).split())
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise ValueError(f"{table} is not a list of operators and their options: {error}") from None


def _api_prefix(cmake: str) -> str:
    if re.search(r"\bACLNNTYPE\s+aclnn_exclude\b|\bop_host_aclnnExc\b", cmake):
        return ""
    return "aclnnInner" if re.search(r"\bACLNNTYPE\s+aclnn_inner\b|\bop_host_aclnnInner\b", cmake) else "aclnn"


def defined_types(project: Project) -> list[str]:
    """By the text of the host code. It is for choosing among projects without building them all."""
    return [name for path in project.host_sources for name in re.findall(r"\bOP_ADD\s*\(\s*(\w+)", code_in(path))]


def _read_project(folder: Path, host: list[Path], kernels: list[Path]) -> Project:
    repository = _repository(folder)
    includes = [folder / "op_host", folder / "op_kernel", folder]
    includes += [*(repository / shared for shared in _SHARED_HEADERS), repository] if repository else []
    cmake = _cmake_text(folder)
    project = make_project(
        [path for path in host if not _HAND_WRITTEN_API.search(code_in(path)) and not path.name.startswith("aclnn_")],
        kernels,
        include_dirs=[each for each in includes if each.is_dir()],
        api_prefix=_api_prefix(cmake),
    )
    types = defined_types(project)
    flags: dict[str, tuple[str, ...]] = {}
    files: dict[str, str] = {}
    for setting in (*_listed_settings(repository, types), *_cmake_settings(cmake)):
        kept = [word for word in setting.options if word.startswith(_OPTIONS_THAT_MATTER) and "$" not in word]
        file = folder / "op_kernel" / f"{setting.file.removesuffix('.cpp')}.cpp"
        for scope in setting.scopes(types):
            flags[scope] = (*flags.get(scope, ()), *kept)
            files |= {scope: str(file)} if file in kernels else {}
    return replace(
        project, kernel_files=files, operator_flags=flags, siblings=_siblings(folder, repository or folder.parent)
    )


def find_projects(path: str | os.PathLike[str]) -> list[Project]:
    """The project in that folder, or those in the folders below it. Raises ValueError if there is none."""
    root = Path(os.path.abspath(path))
    if not root.is_dir():
        raise ValueError(f"{root} is no folder; name the folder of an operator project")
    projects = []
    for folder in _project_folders(root):
        host = list(_files_under(folder / "op_host", SOURCE_SUFFIXES))
        host += sorted(folder.glob("op_graph/*infer*.cpp"))
        projects.append(_read_project(folder, host, list(_files_under(folder / "op_kernel", SOURCE_SUFFIXES))))
    if projects:
        return projects
    # The host and the kernel may share one folder.
    codes = {file: code_in(file) for file in sorted(root.iterdir()) if file.suffix in SOURCE_SUFFIXES}
    kernels = [file for file, code in codes.items() if "__global__" in code]
    host = [file for file, code in codes.items() if re.search(r"\b(?:OP_ADD|IMPL_OP\w*|gert)\b", code)]
    if not (host and kernels):
        raise ValueError(f"{root} holds no operator project: a folder with op_host/ and op_kernel/")
    return [_read_project(root, host, kernels)]
