"""Builds the C++ back end against the installed torch, once for each version of it, and loads it."""

import functools
import sys
from pathlib import Path

import torch
from rich.console import Console

from ascsim import _engine
from ascsim._build import cache, toolchain
from ascsim._build.compiler import with_a_compiler
from ascsim._toolkit.home import add_library

# The back end has been tested only with 2.13. It overrides hooks that torch has had since this version.
_OLDEST_TORCH = "2.6"
_PACKAGE = Path(__file__).resolve().parent
_TORCH = Path(torch.__file__).resolve().parent


def _compile(output: Path) -> None:
    library_dirs = [_TORCH / "lib", toolchain.LIBRARY_DIR]
    words: list[str | Path] = [
        *("-std=c++20", "-O1", "-fPIC", "-shared", "-w", "-Wl,-soname,libtorch_npu.so"),
        f"-D_GLIBCXX_USE_CXX11_ABI={int(torch.compiled_with_cxx11_abi())}",
        *(f"-I{folder}" for folder in [_PACKAGE / "include", _TORCH / "include", *toolchain.INCLUDE_DIRS]),
        _PACKAGE / "csrc" / "backend.cpp",
        *(word for folder in library_dirs for word in (f"-L{folder}", "-Xlinker", "-rpath", "-Xlinker", folder)),
        # pybind11 modules find their casts of tensors through the vendor's library, and do not link them themselves.
        *("-Wl,--no-as-needed", "-ltorch_python", "-ltorch_cpu", "-lc10", "-lascendcl", "-o", output),
    ]
    message = f"ascsim: building the npu device for torch {torch.__version__}; this is done once"
    print(message, file=sys.stderr)
    with Console(stderr=True).status("compiling"):
        with_a_compiler(lambda compiler: compiler.run(*words))


def _lay_out(folder: Path) -> None:
    """Makes a folder like the vendor's package, with `include/` and `lib/`."""
    (folder / "lib").mkdir(parents=True, exist_ok=True)
    for name in ("include", "__init__.py"):
        if not (folder / name).is_symlink():
            (folder / name).symlink_to(_PACKAGE / name)
    cache.publish(folder / "lib" / "libtorch_npu.so", _compile)


@functools.cache
def load() -> Path:
    """Returns the folder that has the headers and the library."""
    if torch.__version__ < _OLDEST_TORCH:
        raise ImportError(f"ascsim's torch_npu needs torch {_OLDEST_TORCH} or newer, but this is {torch.__version__}")
    sources = sorted([*_PACKAGE.glob("csrc/*"), *_PACKAGE.glob("include/**/*.h"), _PACKAGE / "_backend.py"])
    key = cache.digest(str(torch.__version__), _TORCH, _PACKAGE, toolchain.LIBRARY_DIR, [*map(cache.content, sources)])
    folder = cache.folder() / f"torch_npu-{key}" / "torch_npu"
    library = folder / "lib" / "libtorch_npu.so"
    with cache.locked(key):
        if not library.exists():
            _lay_out(folder)
    add_library(library)
    torch.ops.load_library(str(library))  # type: ignore[no-untyped-call]
    _engine.leave_faults_to_host()
    return folder
