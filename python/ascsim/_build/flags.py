"""The one parser of compiler flags, for `ascsim cc`, `ascsim run`, `ascsim.load` and CMake."""

import os
import re
import shlex
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from ascsim import _engine
from ascsim._build.variant import SIMT_KERNELS, CSource, Variant

SOURCE_SUFFIXES = (".asc", ".cce", ".cpp", ".cc", ".cxx")

_NAME_A_FOLDER = ("-I", "-isystem", "-iquote", "-idirafter")
_NAME_A_HEADER = ("-include", "-imacros")
_TAKE_A_VALUE = (
    *_NAME_A_FOLDER,
    *_NAME_A_HEADER,
    *("-isysroot", "-o", "-x", "-D", "-U", "-MF", "-MT", "-MQ", "-L", "-l", "-z", "-u", "-T"),
    *("-Xlinker", "-Xpreprocessor", "-Xassembler", "-Xclang", "-mllvm", "--param", "--sysroot"),
)
_FOR_THE_LINKER = ("-L", "-l", "-Wl,", "-Xlinker", "-z", "-T", "-shared", "-rdynamic", "-fuse-ld=", "-static-lib")
_LINKER_SWITCHES = ("-u", "-pie", "-no-pie")
# Release builds often ask for these, but findings need the debug information for their lines.
_STRIPPING = ("-s", "-S", "--strip-all", "--strip-debug")
# These change the text that the preprocessor gives. A compiler ignores them without -E, but our builds read that text.
_ONLY_FOR_PREPROCESSING = re.compile(r"(?:-Wp,)?-(?:d[DIMNU]|CC?|fdirectives-only)")

# Our library has their calls.
VENDOR_LIBRARIES = {
    *(
        "acl_rt",
        "acl_rtc",
        "ascend_dump",
        "ascendalog",
        "ascendc_runtime",
        "ascendcl",
        "c_sec",
        "error_manager",
        "graph_base",
    ),
    *("mmpa", "platform", "profapi", "register", "runtime", "tiling_api", "unified_dlog"),
}
# These steer the vendor's code generation, its linking or its tools, and cannot change a kernel's results.
_NO_EFFECT = {
    *("--cce-aicore-lang", "--cce-aicore-only", "--cce-aicore-input-parameter-size", "--cce-aicore-block-local-init"),
    *("--cce-aicore-jump-expand", "--cce-long-call", "--cce-fatobj-link", "--cce-mask-opt", "--cce-res-usage"),
    *("--cce-simd-vf-fusion", "--cce-disable-kernel-global-attr-check", "--cce-disable-asc-reserved-ubuf"),
    *("--cce-disable-vf-stack-reserved-ubuf", "--cce-enable-print", "--cce-enable-sanitizer", "--cce-soc-core-type"),
    *("--asc-aicore-lang", "--sanitizer", "--gcc-toolchain", "-mllvm", "-P", "-Wp,-P"),
}
_SWITCH_VALUES = {"": True, "on": True, "true": True, "1": True, "off": False, "false": False, "0": False}


def vendor_macros(npu_arch: str) -> tuple[str, str]:
    """The value of `__CCE_AICORE__`, and the generation as `__DAV_*` macros spell it."""
    number = {"2201": "220", "3510": "310"}[npu_arch]
    return number, f"C{number}"


def _known_archs() -> list[str]:
    return sorted({_engine.find_chip(name).npu_arch for name in _engine.chip_names()})


def _expand(words: Iterable[str], within: tuple[str, ...] = ()) -> Iterator[str]:
    """Replaces each `@FILE` with the words in that file."""
    for word in words:
        if word in within:
            raise ValueError(f"{word} names itself")
        if word.startswith("@"):
            try:
                inside = shlex.split(os.fsdecode(Path(word[1:]).read_bytes()))
            except ValueError as error:
                raise ValueError(f"{word} cannot be read: {error}") from None
            yield from _expand(inside, (*within, word))
        else:
            yield word


class Flags:
    """A compiler's command line. Raises ValueError for one that we cannot follow."""

    def __init__(self, words: Iterable[str]) -> None:
        self.inputs: list[str | Path] = []
        """A Path is a source. The rest is for the linker, in order."""
        self.output: Path | None = None
        self.action = "link"
        """Or "compile", "archive", "check", "preprocess" or "list" (the dependencies)."""
        self.dependency_flags: list[tuple[str, str]] = []
        self._arch: str | None = None
        self._chips_arch: str | None = None
        self._auto_sync = True
        self._default_cores = (0, 0)
        self._preprocessor: list[str] = []
        self._compiler: dict[str, list[str]] = {"all": [], "host": [], "aicore": []}
        self._side = "all"
        self._language = "none"
        rest = _expand(words)
        for word in rest:
            name = next((name for name in _TAKE_A_VALUE if word.startswith(name)), None)
            if name is None or word == "-lib" or (name != word and name in ("-u", "--sysroot", "--param")):
                self._add_switch(word)
            elif value := word[len(name) :] or next(rest, ""):
                self._add_option(name, value)
            else:
                raise ValueError(f"{word} needs a value")

    @property
    def sources(self) -> list[Path]:
        return [item for item in self.inputs if isinstance(item, Path)]

    @property
    def npu_arch(self) -> str | None:
        """The generation that the flags ask for, if any."""
        return self._arch or self._chips_arch

    def variant(self, default_arch: str) -> Variant:
        def for_side(side: str) -> tuple[str, ...]:
            shows_text = self.action == "preprocess"
            return tuple(
                flag for flag in self._compiler[side] if shows_text or not _ONLY_FOR_PREPROCESSING.fullmatch(flag)
            )

        return Variant(
            npu_arch=self.npu_arch or default_arch,
            auto_sync=self._auto_sync,
            default_cores=self._default_cores,
            preprocessor_flags=tuple(self._preprocessor),
            flags=for_side("all"),
            host_flags=for_side("host"),
            device_flags=for_side("aicore"),
        )

    def _add_option(self, name: str, value: str) -> None:
        for_preprocessor = self._preprocessor if self._side == "all" else self._compiler[self._side]
        if name == "-o":
            self.output = Path(value)
        elif name == "-x":
            if value not in ("asc", "cce", "c++", "none"):
                raise ValueError(f"-x {value} is not supported; the language can be asc, cce or c++")
            self._language = value
        elif name in ("-MF", "-MT", "-MQ"):
            self.dependency_flags.append((name, value))
        elif name in _NAME_A_FOLDER:
            for_preprocessor.append(f"{name}{Path(value).absolute()}")
        elif name in ("-D", "-U"):
            for_preprocessor.append(name + value)
        elif name == "-Xpreprocessor" and (value == "-P" or _ONLY_FOR_PREPROCESSING.fullmatch(value)):
            self._add_switch(value)
        elif name in (*_NAME_A_HEADER, "-Xpreprocessor"):
            for_preprocessor += [name, value]
        elif name in ("-l", "-L"):
            if name == "-L" or value not in VENDOR_LIBRARIES:
                self.inputs.append(name + value)
        elif name.startswith(_FOR_THE_LINKER) or name in _LINKER_SWITCHES:
            self.inputs += [] if name == "-Xlinker" and value in _STRIPPING else [name, value]
        elif name not in _NO_EFFECT:
            self._compiler[self._side] += [name, value]

    def _add_switch(self, word: str) -> None:
        name, _, value = word.partition("=")
        actions = {"-c": "compile", "-dc": "compile", "-E": "preprocess", "-fsyntax-only": "check"}
        actions |= {"-lib": "archive", "--cce-build-static-lib": "archive", "-M": "list", "-MM": "list"}
        if word in ("-M", "-MM", "-MD", "-MMD", "-MP"):
            self.dependency_flags.append((word, ""))
            self.action = actions.get(word, self.action)
        elif word in actions:
            self.action = actions[word] if self.action in ("link", "compile") else self.action
        elif kbuild := re.fullmatch(r"-Wp,(-MM?D),([^,]+)", word):
            self.dependency_flags += [(kbuild[1], ""), ("-MF", kbuild[2])]
        elif side := re.fullmatch(r"-X(host|aicore)-(start|end)", word):
            self._side = side[1] if side[2] == "start" else "all"
        elif word in ("-S", "-MG", "-") or name == "-fpack-struct":  # The engine shares structs with each image.
            raise ValueError(f"{word} is not supported")
        elif word == "--enable-simt":
            self._preprocessor += [f"-D{SIMT_KERNELS}", "-D__NPU_COMPILER_INTERNAL_PURE_SIMT__"]
        elif name in _NO_EFFECT or word in _STRIPPING:
            pass
        elif word.startswith("-Wl,"):
            kept = [part for part in word.split(",") if part not in _STRIPPING]
            self.inputs += [",".join(kept)] if kept[1:] else []
        elif word.startswith(("--npu-", "--cce-", "--asc-", "--run-mode")):
            self._add_vendor_option(word, name, value)
        elif word.startswith(_FOR_THE_LINKER) or word in (*_LINKER_SWITCHES, "--shared"):
            self.inputs.append(word)
        elif not word.startswith("-") and word.endswith(".c") and self._language == "none":
            self.inputs.append(CSource(word))
        elif not word.startswith("-"):
            is_source = word.lower().endswith(SOURCE_SUFFIXES) or (
                self._language != "none" and not re.search(r"\.(o|a|so[.\d]*)$", word)
            )
            self.inputs.append(Path(word) if is_source else word)
        else:
            self._compiler[self._side].append(word)

    def _add_vendor_option(self, word: str, name: str, value: str) -> None:
        if name in ("--npu-arch", "--cce-aicore-arch"):
            self._choose_arch(word, value)
        elif name in ("--npu-soc", "--cce-soc-version"):
            self._chips_arch = _engine.find_chip(_engine.printable(value)).npu_arch
        elif name == "--cce-auto-sync":
            if value.lower() not in _SWITCH_VALUES:
                raise ValueError(f"{word} is not understood; use {name}=on or {name}=off")
            self._auto_sync = _SWITCH_VALUES[value.lower()]
        elif name == "--run-mode":
            if value not in ("npu", "sim", "cpu"):
                raise ValueError(f"{word} is not understood; the mode can be npu, sim or cpu")
            self._preprocessor += ["-DASCENDC_CPU_DEBUG=1", "-D__CCE_KT_TEST__=1"] if value == "cpu" else []
        else:
            print(f"ascsim: warning: {_engine.printable(word)} is not supported, and is ignored", file=sys.stderr)

    def _choose_arch(self, word: str, value: str) -> None:
        """Such as "dav-2201", or "dav-c220-vec", which also names the core of a kernel that has no mark."""
        generation, _, core = value.removeprefix("dav-").partition("-")
        known = _known_archs()
        self._arch = next((arch for arch in known if generation.upper() in (arch, vendor_macros(arch)[1])), None)
        if self._arch is None or core not in ("", "vec", "cube"):
            raise ValueError(f"{word} is not supported; use {' or '.join(f'dav-{arch}' for arch in known)}")
        self._default_cores = {"": (0, 0), "vec": (0, 1), "cube": (1, 0)}[core]
