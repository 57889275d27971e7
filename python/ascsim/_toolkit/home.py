"""The stand-in toolkit's folder, in the vendor's layout, and the variables that lead build scripts to it."""

import os
import shlex
import shutil
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from ascsim import __version__
from ascsim._build import cache
from ascsim._build.flags import VENDOR_LIBRARIES
from ascsim._build.toolchain import INCLUDE_DIRS, LIBRARY_DIR

_HERE = Path(__file__).resolve().parent
_LIBRARIES = ("ascendcl", "ascsim", "nnopbase", "opapi")
# Projects link these too. Our libraries have all their calls that are simulated.
_OTHER_LIBRARIES = {
    *VENDOR_LIBRARIES,
    *("acl_op_compiler", "ascend_hal", "exe_graph", "ge_common_base", "graph", "rt2_registry"),
}
_COMMANDS = {
    "ascsim": "ascsim",
    "bisheng": "ascsim._toolkit bisheng",
    "msopgen": "ascsim._toolkit msopgen",
    "ascsim-toolkit": "ascsim._toolkit",
    "ascsim-rtc": "ascsim._rtc",
    "op_build": "ascsim._toolkit op_build",
    "opc": "ascsim._toolkit opc",
}


def _variables(home: Path) -> dict[str, Path]:
    names = ("ASCEND_HOME_PATH", "ASCEND_TOOLKIT_HOME", "ASCEND_INSTALL_PATH")
    return dict.fromkeys(names, home) | {"ASCEND_OPP_PATH": home / "opp"}


def _search_paths(home: Path) -> dict[str, Path]:
    return {
        "PATH": home / "bin",
        "LD_LIBRARY_PATH": home / "lib64",
        "CMAKE_PREFIX_PATH": home / "lib64" / "cmake",
        "PYTHONPATH": _HERE / "packages",
    }


def shell_commands(home: Path) -> str:
    """For a POSIX shell. Running them twice adds nothing twice."""
    lines = [f"export {name}={shlex.quote(str(path))}" for name, path in _variables(home).items()]
    for name, path in _search_paths(home).items():
        entry = shlex.quote(str(path))
        lines.append(f'case ":${{{name}-}}:" in :{entry}:*) ;; *) export {name}={entry}"${{{name}:+:${name}}}" ;; esac')
    return "".join(f"{line}\n" for line in lines)


def _merged(name: str, folders: Sequence[Path]) -> dict[str, Path]:
    """Links to all that the folders hold. In a checkout, the headers that the build generates lie apart."""
    links: dict[str, Path] = {}
    listings = {folder: set(os.listdir(folder)) for folder in folders}
    for entry in sorted(set().union(*listings.values())):
        first, *others = (folder / entry for folder in folders if entry in listings[folder])
        links |= _merged(f"{name}/{entry}", [first, *others]) if others else {f"{name}/{entry}": first}
    return links


def _files(home: Path) -> dict[str, str | Path]:
    """For each path in the folder, its text, or what it is a link to."""
    libraries = [path for name in _LIBRARIES if (path := LIBRARY_DIR / f"lib{name}.so").exists()]
    linker_script = "INPUT(AS_NEEDED({}))\n".format(" ".join(library.name for library in libraries))
    files: dict[str, str | Path] = {f"lib64/lib{name}.so": linker_script for name in sorted(_OTHER_LIBRARIES)}
    files |= {f"lib64/{library.name}": library for library in libraries}
    for name, module in _COMMANDS.items():
        files[f"bin/{name}"] = f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -m {module} "$@"\n'
    for name in ("set_env.sh", "bin/setenv.bash"):
        files[name] = shell_commands(home)
    files |= _merged("include", INCLUDE_DIRS)
    files["include/torch_npu"] = _HERE / "packages/torch_npu/include/torch_npu"
    files |= dict.fromkeys([f"{os.uname().machine}-linux", "runtime", "compiler", "ccec_compiler", "tools"], Path("."))
    for name, included in [
        ("lib64/cmake/ASC/ASCConfig.cmake", "ASCConfig.cmake"),
        ("tikcpp/ascendc_kernel_cmake/ASCConfig.cmake", "ASCConfig.cmake"),
        ("tikcpp/ascendc_kernel_cmake/ascendc.cmake", "ascendc.cmake"),
    ]:
        files[name] = f'include("${{CMAKE_CURRENT_LIST_DIR}}/{"../" * name.count("/")}ascsim-cmake/{included}")\n'
    files["ascsim-cmake"] = _HERE / "cmake"
    files["ascsim-language"] = INCLUDE_DIRS[0].parent / "cmake"
    # For projects that carry the vendor's `cmake/` folder.
    files |= {"toolkit": Path("."), "opbuild": Path("bin"), "ascend_project": _HERE / "ascend_project"}
    files["version.info"] = f"Version=ascsim {__version__}\n"
    return files


def _write(path: Path, content: str | Path) -> None:
    def write(draft: Path) -> None:
        if isinstance(content, Path):
            draft.symlink_to(content)
        else:
            draft.write_bytes(os.fsencode(content))
            draft.chmod(0o755 if content.startswith("#!") else 0o644)

    path.parent.mkdir(parents=True, exist_ok=True)
    cache.publish(path, write)


def toolkit_home() -> Path:
    """One for each Python environment, made or brought up to date. The operators that are installed in it stay."""
    key = cache.digest(sys.executable, _HERE)
    home = cache.folder() / f"toolkit-{key[:12]}"
    files = _files(home)
    stamp, expected = home / ".layout", cache.digest(files)
    with cache.locked(key):
        if not stamp.exists() or stamp.read_text() != expected:
            # A link to a folder may become a folder of links, and nothing may be written through it.
            shutil.rmtree(home / "include", ignore_errors=True)
            (home / "opp" / "vendors").mkdir(parents=True, exist_ok=True)
            for name, content in files.items():
                _write(home / name, content)
            stamp.write_text(expected)
    return home


def add_library(library: Path) -> None:
    """For one that is built later than the folder is made."""
    link = toolkit_home() / "lib64" / library.name
    if link.resolve() != library.resolve():
        _write(link, library)


def with_toolkit(environment: Mapping[str, str]) -> dict[str, str]:
    """The same variables, as `shell_commands` would leave them."""
    home = toolkit_home()
    result = {**environment, **{name: str(path) for name, path in _variables(home).items()}}
    for name, path in _search_paths(home).items():
        rest = [entry for entry in result.get(name, "").split(os.pathsep) if result.get(name) and entry != str(path)]
        result[name] = os.pathsep.join([str(path), *rest])
    return result
