"""Compile and link Ascend C, for build systems.

It takes a C++ compiler's arguments, and --npu-arch=dav-2201 or dav-3510.
"""

import argparse
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from ascsim import _engine
from ascsim._ascendc.toolchain import INCLUDE_DIRS, SOURCE_SUFFIXES, Toolchain

_NAME_HEADERS = ("-I", "-include", "-imacros", "-isystem", "-iquote", "-idirafter")
_TAKE_A_VALUE = {*_NAME_HEADERS, "-o", "-x", "-D", "-U", "-MF", "-MT", "-MQ", "-L", "-l", "-Xlinker"}
_FOR_THE_PREPROCESSOR = (*_NAME_HEADERS, "-D", "-U", "-M")
_FOR_THE_LINKER = ("-L", "-l", "-Wl,", "-Xlinker", "-shared", "-rdynamic")
# The vendor's libraries, whose calls ours has, and options that steer only its code generation.
_VENDOR_LIBRARIES = {
    "ascendalog",
    "ascendc_runtime",
    "ascendcl",
    "c_sec",
    "graph_base",
    "platform",
    "register",
    "runtime",
    "tiling_api",
    "unified_dlog",
}
_VENDOR_OPTIONS = ("--cce-", "--asc-", "--run-mode=", "--sanitizer", "-x")


@dataclass
class _Job:
    npu_arch: str | None = None
    output: Path | None = None
    links: bool = True
    preprocessor_flags: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)
    inputs: list[str | Path] = field(default_factory=list)  # A Path is a source; the rest is the linker's, in order.

    def add(self, word: str, *value: str) -> None:
        joined = "".join([word, *value])
        if word == "-c":
            self.links = False
        elif word.startswith("-o"):
            self.output = Path(joined[2:])
        elif word.startswith("--npu-arch="):
            self.npu_arch = word.removeprefix("--npu-arch=").removeprefix("dav-")
            known = sorted({_engine.find_chip(name).npu_arch for name in _engine.chip_names()})
            if self.npu_arch not in known:
                raise ValueError(f"{word} is not supported; use {' or '.join(f'dav-{arch}' for arch in known)}")
        elif word == "--run-mode=cpu":
            self.preprocessor_flags += ["-DASCENDC_CPU_DEBUG=1", "-D__CCE_KT_TEST__=1"]
        elif word.startswith(_VENDOR_OPTIONS) or (word.startswith("-l") and joined[2:] in _VENDOR_LIBRARIES):
            pass
        elif word.startswith(_FOR_THE_PREPROCESSOR):
            self.preprocessor_flags += [word, *value]
        elif word.startswith(_FOR_THE_LINKER) or not word.startswith("-"):
            self.inputs += [Path(word)] if word.endswith(SOURCE_SUFFIXES) else [word, *value]
        else:
            self.flags.append(word)


def _read(words: list[str]) -> _Job:
    job, rest = _Job(), iter(words)
    for word in rest:
        value = [next(rest, "")] if word in _TAKE_A_VALUE else []
        if value == [""]:
            raise ValueError(f"{word} needs a value")
        job.add(word, *value)
    return job


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = (
        "ascsim cc [--npu-arch=ARCH] [-c] [-o OUTPUT] [FLAG...] FILE...\n       ascsim cc --print-include-dirs"
    )


def execute(arguments: argparse.Namespace) -> int:
    if arguments.passed_on == ["--print-include-dirs"]:
        print(*INCLUDE_DIRS, sep="\n")
        return 0
    job = _read(arguments.passed_on)
    sources = [item for item in job.inputs if isinstance(item, Path)]
    if not (job.inputs if job.links else sources):
        raise ValueError("there are no input files")
    if not job.links and job.output and len(sources) > 1:
        raise ValueError("-c with -o takes one source")
    toolchain = Toolchain.find(job.npu_arch or _engine.current_chip().npu_arch, job.preprocessor_flags, job.flags)
    with tempfile.TemporaryDirectory() as folder:
        objects: dict[str | Path, Path] = {}
        for index, source in enumerate(sources):
            objects[source] = Path(folder, f"{index}.o") if job.links else job.output or Path(f"{source.stem}.o")
            toolchain.compile(toolchain.preprocess(source.absolute()), objects[source])
        if job.links:
            toolchain.link([objects.get(item, item) for item in job.inputs], job.output or Path("a.out"))
    return 0
