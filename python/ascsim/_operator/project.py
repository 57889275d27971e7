"""The sources and flags of one or more operators that share their host code."""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

# Folders of these names hold the code of one generation.
_GENERATION_FOLDERS = {"arch22": "2201", "arch32": "2201", "arch35": "3510", "arch20": "2002", "arch38": "5102"}
_COMMENT_OR_STRING = re.compile(r'//[^\n]*|/\*.*?\*/|("(?:[^"\\\n]|\\.)*")', re.DOTALL)


def code_in(path: str | Path) -> str:
    """The text of a source without its comments. It may be in any encoding that extends ASCII."""
    text = Path(path).read_bytes().decode(errors="surrogateescape")
    return _COMMENT_OR_STRING.sub(lambda match: match[1] or " ", text)


def snake_case(name: str) -> str:
    """The name of an operator's entry and files: `Conv2DCustom` gives `conv2_d_custom`."""
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name).lower()


def compute_unit(chip: str) -> str:
    """The name that projects use for the chip's family, such as ascend910b for Ascend910B2."""
    family = re.match(r"ascend(?:910b|910_93|950|910_95)", chip.lower())
    return family[0].replace("910_95", "950") if family else chip.lower()


def scopes_of(operator_type: str, npu_arch: str) -> list[str]:
    """The keys of `Project.kernel_files` and `operator_flags` that apply to a kernel. A later one outranks."""
    return ["ALL", f"ALL {npu_arch}", operator_type, f"{operator_type} {npu_arch}"]


def for_generation(sources: Iterable[str], npu_arch: str) -> list[str]:
    return [path for path in sources if _GENERATION_FOLDERS.get(Path(path).parent.name, npu_arch) == npu_arch]


@dataclass(frozen=True)
class Project:
    """Paths are absolute. A folder of headers is one flag, "-I/the/folder". `make_project` sees to both."""

    host_sources: tuple[str, ...]
    kernel_sources: tuple[str, ...]
    """An operator's kernel is the one of these that is named after it, or else the one that has its entry."""
    host_flags: tuple[str, ...] = ()
    kernel_flags: tuple[str, ...] = ()
    kernel_files: Mapping[str, str] = field(default_factory=dict)
    """Where the project names the file. `scopes_of` gives the keys."""
    operator_flags: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """More flags for the kernels of single operator types or generations, by the same keys."""
    siblings: Mapping[str, str] = field(default_factory=dict)
    """The kernel folders of other operators, which kernels include as "../NAME/..."."""
    api_prefix: str = "aclnn"
    """Of the functions to generate. It is "aclnnInner" under a hand-written wrapper, and empty for none."""

    def moved(self, move: Callable[[str], str]) -> "Project":
        """The same, with `move` applied to each path."""

        def flags(words: Iterable[str]) -> tuple[str, ...]:
            joined: list[str] = []
            for word in words:
                joined.append(joined.pop() + word if joined[-1:] == ["-I"] else word)
            return tuple(f"-I{move(word[2:])}" if word.startswith("-I") else word for word in joined)

        return replace(
            self,
            host_sources=tuple(map(move, self.host_sources)),
            kernel_sources=tuple(map(move, self.kernel_sources)),
            host_flags=flags(self.host_flags),
            kernel_flags=flags(self.kernel_flags),
            kernel_files={name: move(path) for name, path in self.kernel_files.items()},
            operator_flags={name: flags(words) for name, words in self.operator_flags.items()},
            siblings={name: move(path) for name, path in self.siblings.items()},
        )

    def with_flags(self, host: Iterable[str], kernel: Iterable[str]) -> "Project":
        """These come last, so that they outrank the project's own."""
        more = tuple(kernel)
        return replace(
            self,
            host_flags=(*self.host_flags, *host),
            kernel_flags=(*self.kernel_flags, *more),
            operator_flags={name: (*words, *more) for name, words in self.operator_flags.items()},
        ).moved(os.path.abspath)


def make_project(
    host_sources: Iterable[str | Path],
    kernel_sources: Iterable[str | Path],
    *,
    include_dirs: Iterable[str | Path] = (),
    host_flags: Iterable[str] = (),
    kernel_flags: Iterable[str] = (),
    kernel_files: Mapping[str, str | Path] | None = None,
    operator_flags: Mapping[str, Iterable[str]] | None = None,
    api_prefix: str = "aclnn",
) -> Project:
    """For a build system that knows its files. Relative paths count from the working directory."""
    includes = [f"-I{folder}" for folder in include_dirs]
    named = {name: os.fspath(path) for name, path in (kernel_files or {}).items()}
    return Project(
        host_sources=tuple(dict.fromkeys(map(os.path.abspath, host_sources))),
        kernel_sources=tuple(dict.fromkeys(map(os.path.abspath, [*kernel_sources, *named.values()]))),
        host_flags=(*includes, *host_flags),
        kernel_flags=(*includes, *kernel_flags),
        kernel_files=named,
        operator_flags={name: tuple(words) for name, words in (operator_flags or {}).items()},
        api_prefix=api_prefix,
    ).moved(os.path.abspath)
