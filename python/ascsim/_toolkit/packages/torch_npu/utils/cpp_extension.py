"""Building bindings with setuptools."""

from typing import Any

from torch.utils.cpp_extension import CppExtension

from ascsim._build.toolchain import INCLUDE_DIRS, LIBRARY_DIR

from .._backend import load


def NpuExtension(name: str, sources: list[str], *arguments: Any, **options: Any) -> Any:
    """torch's `CppExtension`, with the headers and libraries of `torch_npu` and ACL."""
    folder = load()
    library_dirs = [str(folder / "lib"), str(LIBRARY_DIR)]
    ours = {
        "include_dirs": [str(folder / "include"), *map(str, INCLUDE_DIRS)],
        "library_dirs": library_dirs,
        "runtime_library_dirs": library_dirs,
        "libraries": ["torch_npu", "ascendcl"],
    }
    for key, values in ours.items():
        options[key] = [*options.get(key, []), *values]
    return CppExtension(name, sources, *arguments, **options)  # type: ignore[no-untyped-call]
