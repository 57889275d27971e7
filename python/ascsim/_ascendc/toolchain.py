"""The host's C++ compiler, driven as a compiler of Ascend C."""

import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ascsim import _engine
from ascsim._ascendc.rewrite import RewriteError, rewrite
from ascsim._errors import BuildError

_PACKAGE = Path(__file__).resolve().parent.parent
# An editable install keeps the binaries apart from the sources.
LIBRARY_DIR = Path(_engine.__file__).resolve().parent
# An installed package holds the headers; in a checkout they are where they were written.
_IS_INSTALLED = (_PACKAGE / "include").is_dir()
INCLUDE_DIRS = (
    [_PACKAGE / "include"] if _IS_INSTALLED else [_PACKAGE.parent.parent / name for name in ("include", "src")]
)

SOURCE_SUFFIXES = (".asc", ".cce", ".cpp", ".cc", ".cxx")

# Kernels are written for clang, pun types freely, and must round and wrap as on the chip.
_LANGUAGE = ["-std=c++20", "-fpermissive", "-fno-strict-aliasing", "-ffp-contract=off", "-fwrapv", "-Wno-narrowing"]


def _host_compiler() -> list[str]:
    name, *flags = shlex.split(os.environ.get("ASCSIM_CXX") or os.environ.get("CXX") or "c++")
    path = shutil.which(name)
    if path is None:
        raise BuildError(f"Ascend C needs a C++20 compiler, and `{name}` was not found; install one, or set ASCSIM_CXX")
    return [path, *flags]


@dataclass(frozen=True)
class Toolchain:
    compiler: Sequence[str]
    npu_arch: str
    preprocessor_flags: Sequence[str]
    flags: Sequence[str]

    @classmethod
    def find(cls, npu_arch: str, preprocessor_flags: Sequence[str], flags: Sequence[str]) -> "Toolchain":
        return cls(_host_compiler(), npu_arch, preprocessor_flags, flags)

    def preprocess(self, source: Path, extra_flags: Iterable[str] = (), *, exports: bool = False) -> str:
        """The source as plain C++."""
        ours = [
            f"-D__NPU_ARCH__={self.npu_arch}",
            *(f"-isystem{folder}" for folder in INCLUDE_DIRS),
            "-include",
            "ascsim/dialect.h",
        ]
        text = self._run(
            "-E", *ours, *self.preprocessor_flags, *self.flags, *_LANGUAGE, *extra_flags, "-x", "c++", source
        )
        try:
            return rewrite(text, exports=exports)
        except RewriteError as error:
            raise BuildError(str(error)) from None

    def compile(self, text: str, output: Path) -> None:
        self._run("-c", *self.flags, *_LANGUAGE, "-x", "c++-cpp-output", "-", "-o", output, given=text)

    def link(self, inputs: Iterable[str | Path], output: Path) -> None:
        engine = [f"-L{LIBRARY_DIR}", "-lascendcl", "-lascsim", "-Xlinker", "-rpath", "-Xlinker", str(LIBRARY_DIR)]
        self._run(*self.flags, *inputs, *engine, "-o", output)

    def _run(self, *arguments: str | Path, given: str = "") -> str:
        # Sources may be in any encoding, and must come through unchanged.
        done = subprocess.run(
            [*self.compiler, *arguments], input=given.encode(errors="surrogateescape"), capture_output=True
        )
        messages = done.stderr.decode(errors="replace")
        if done.returncode != 0:
            raise BuildError(messages.rstrip() or f"{self.compiler[0]} ended with status {done.returncode}")
        sys.stderr.write(messages)
        return done.stdout.decode(errors="surrogateescape")
