"""Builds operator projects into an aclnn library and its headers."""

import os
import sys
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from ascsim import _engine
from ascsim._build import cache
from ascsim._build.flags import Flags
from ascsim._build.products import build_object, link_objects
from ascsim._errors import BuildError
from ascsim._operator.aclnn import HEADER_CHECKSUM, Api, library_source
from ascsim._operator.host import build_host
from ascsim._operator.kernel import try_kernel
from ascsim._operator.layouts import find_projects
from ascsim._operator.project import Project
from ascsim._operator.snapshot import Snapshot, pack
from ascsim._outputs import check_folder, check_output, is_compiled, write_output

LIBRARY = Path("op_api/lib/libcust_opapi.so")
HEADERS = Path("op_api/include")
# One dtype may be unsupported while the others are not.
_SIGNATURES_TRIED = 3


class Package(NamedTuple):
    """It holds the projects' sources, so it works wherever it is copied, and after they have changed."""

    headers: dict[str, bytes]
    """By file name."""
    source: str
    """Of the library. A build system may compile it itself, with ascsim's headers, and link it to libnnopbase.so."""

    def library(self) -> Path:
        """The shared library, in the cache."""
        source = cache.made(f"{cache.digest(self.source)}.cpp", lambda path: path.write_text(self.source))
        variant = Flags(["-fPIC", "-fvisibility=hidden"]).variant(_engine.current_chip().npu_arch)
        return link_objects(["-shared", build_object(source, variant), "-lnnopbase"], variant)

    def write(self, folder: Path) -> None:
        """Writes op_api/include/ and op_api/lib/ there. It replaces only its own earlier files."""
        files = {folder / HEADERS / name: content for name, content in self.headers.items()}
        files[folder / LIBRARY] = self.library().read_bytes()
        for path in files:
            check_folder(path.parent)
            path.parent.mkdir(parents=True, exist_ok=True)
            check_output(path, [], _is_our_library if path.suffix == ".so" else HEADER_CHECKSUM.matches)
        for path, content in files.items():
            write_output(path, content)


def _is_our_library(path: Path) -> bool:
    return is_compiled(path) and b"ascsimPrepareOperator" in path.read_bytes()


def kernel_error(snapshot: Snapshot, definition: _engine.OperatorDefinition, npu_arch: str) -> str:
    """Empty if the kernel builds for one of its first signatures."""
    errors = []
    for row in range(min(definition.signature_count, _SIGNATURES_TRIED)):
        try:
            try_kernel(snapshot, definition, npu_arch, row)
        except BuildError as error:
            errors.append(str(error))
        else:
            return ""
    return errors[0]


def build_package(projects: Sequence[Project], chip: _engine.Chip, *, tries_kernels: bool = True) -> Package:
    """Builds the host code, and with `tries_kernels` one variant of each kernel, to find its errors early.

    What does not build is reported on standard error, and fails when it is called. Raises BuildError if that is all.
    """
    snapshots = [Snapshot.take(project) for project in projects]
    apis: list[Api] = []
    owners: dict[str, int] = {}
    problems: list[str] = []
    for index, snapshot in enumerate(snapshots):
        try:
            host = build_host(snapshot.on_disk(), chip.npu_arch)
        except BuildError as error:
            problems.append(str(error))
            continue
        problems += filter(None, [host.errors])
        for name in host.types:
            if name in owners:
                raise BuildError(f"two of the projects define {name}; build them apart")
            if not snapshot.project.api_prefix:
                problems.append(f"{name} has a hand-written aclnn layer, which is not built; use ascsim.load_operator")
                continue
            try:
                apis.append(Api(_engine.OperatorDefinition(host.library, name, chip), snapshot.project.api_prefix))
                owners[name] = index
            except BuildError as error:
                problems.append(str(error))

    def failure(api: Api) -> str:
        snapshot = snapshots[owners[api.definition.type]]
        if not api.definition.has_tiling:
            return f"{api.definition.type} has no tiling function"
        return kernel_error(snapshot, api.definition, chip.npu_arch) if tries_kernels else ""

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        failures = list(filter(None, pool.map(failure, apis)))
    report = _engine.printable("\n".join(problems + failures))
    if len(failures) == len(apis):
        raise BuildError(report)
    if report:
        print(
            f"{report}\nascsim: warning: the operators that need the code above will fail when called", file=sys.stderr
        )
    return Package({api.header_name: api.header() for api in apis}, library_source(apis, pack(snapshots, owners)))


class Installed(NamedTuple):
    """Operators that a program is to run with."""

    folder: Path

    @property
    def flags(self) -> list[str]:
        """For building a C++ caller."""
        libraries = str((self.folder / LIBRARY).parent)
        linked = [f"-L{libraries}", "-lcust_opapi", "-lnnopbase", "-Xlinker", "-rpath", "-Xlinker", libraries]
        return [f"-I{self.folder / HEADERS}", *linked]

    @property
    def environment(self) -> dict[str, str]:
        """For a program that is already built, or that looks for the functions as it runs."""
        ours = {"ASCEND_CUSTOM_OPP_PATH": self.folder, "LD_LIBRARY_PATH": (self.folder / LIBRARY).parent}
        return {name: os.pathsep.join(filter(None, [str(path), os.environ.get(name)])) for name, path in ours.items()}


def install_operators(
    folders: Iterable[Path], flags: Sequence[str], kernel_flags: Sequence[str], chip: _engine.Chip
) -> Installed:
    """Builds the projects in those folders into the cache. `flags` are -I and -D flags for all their sources."""
    projects = [each.with_flags(flags, [*flags, *kernel_flags]) for folder in folders for each in find_projects(folder)]
    package = build_package(projects, chip, tries_kernels=False)
    folder = cache.folder() / f"{cache.digest(package)}.operators"
    package.write(folder)
    return Installed(folder)
