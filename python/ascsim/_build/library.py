"""Leaves the library's headers out of a source that does not name what they declare.

`kernel_operator.h` offers about a hundred routines. Parsing them all would slow down every build.
"""

import functools
import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from ascsim._build.source_text import CHANGE_OF_FILE, CODE_LINE, only_code
from ascsim._build.toolchain import OUR_HEADER_PREFIXES

_OPTIONAL = re.compile(r"/ascsim/(?:builtins|c_api|lib|matmul|pointer|reg|detail/registers)/")
# These declare the same names as the basic calls do, so only `reg.h` can bring them in.
_ONLY_INCLUDED = re.compile(r"/ascsim/(?:reg/(?!reg\.h)|detail/registers/)")
_INCLUDE = re.compile(r'^#include "(ascsim/[^"]+)"', re.MULTILINE)
# Our formatter starts each declaration at namespace scope, and nothing else, in the first column.
_OUTER_LINE = re.compile(r"^[^\s#}].*", re.MULTILINE)
_DECLARED = re.compile(
    r"\b(?:struct|class|union|enum|using|concept)\s+(?:\w+::)*([A-Z]\w+)|\bnamespace\s+(\w+)\s*[{=]|\b([A-Z]\w+)\s*[(={[;]"
)
# The raw builtins and the C API are the only calls whose names are in lower case.
_BUILTINS = "namespace ascsim::ascendc::builtins"
_BUILTIN = re.compile(r"^(?:union|enum(?: class)?|using(?! namespace)|struct) (\w+)|^\S[^(=\n]* (\w+)\(", re.MULTILINE)
_PLAIN_ENUM = re.compile(r"^enum (?!class\b)[^{;]*\{([^}]*)", re.MULTILINE)
_NAME = re.compile(r"[A-Za-z]\w+")
_SHARED_NAMESPACES = {"AscendC", "ascsim", "ge", "gert", "optiling", "std", "detail"}


@functools.lru_cache(maxsize=512)  # Each image has the same texts.
def declared_names(text: str) -> set[str]:
    """May give too many, which costs only time."""
    code = only_code(text)
    names = set(_NAME.findall(" ".join(_PLAIN_ENUM.findall(code))))
    if _BUILTINS in code:
        return names | {kind or function for kind, function in _BUILTIN.findall(code)}
    for line in _OUTER_LINE.findall(code):
        if (line.startswith("template <") and line.endswith((">", ","))) or line.startswith("using namespace"):
            continue
        if first := _DECLARED.search(line):
            names.add(first[first.lastindex or 0])
    return names - _SHARED_NAMESPACES


def text_for_kernels(path: str) -> str:
    """A file of contracts ends with sections for the host."""
    return re.split(r"#ifdef ASCSIM_(?:TILINGS|HOST_FUNCTIONS)\n", Path(path).read_text("utf-8"))[0]


@functools.cache
def _included_by(path: str) -> list[str]:
    names = _INCLUDE.findall(text_for_kernels(path)) if path.startswith(OUR_HEADER_PREFIXES) else []
    candidates = (root + name for name in names for root in OUR_HEADER_PREFIXES)
    return [each for each in candidates if _OPTIONAL.search(each) and Path(each).exists()]


def with_includes(paths: Iterable[str]) -> set[str]:
    found, waiting = set(), list(paths)
    while waiting:
        if (path := waiting.pop()) not in found:
            found.add(path)
            waiting += _included_by(path)
    return found


def on_demand(preamble: str, rest: str) -> tuple[str, str]:
    """Moves the headers that `rest` needs to its start, so that one precompiled preamble serves every source."""
    markers = list(CHANGE_OF_FILE.finditer(preamble))
    ends = [marker.start() for marker in markers[1:]] + [len(preamble)]
    pieces = [(marker, preamble[marker.end() : end]) for marker, end in zip(markers, ends, strict=False)]
    texts: dict[str, str] = defaultdict(str)
    for marker, text in pieces:
        if marker["file"].startswith(OUR_HEADER_PREFIXES):
            texts[marker["file"]] += text

    # A header of ours that has code of its own may need what it includes.
    fixed = with_includes(path for path, text in texts.items() if not _OPTIONAL.search(path) and CODE_LINE.search(text))
    optional = {path for path in texts if _OPTIONAL.search(path)} - fixed
    if not optional:
        return preamble, rest
    used = set(_NAME.findall(rest))
    named = (path for path in optional if not _ONLY_INCLUDED.search(path))
    needed = with_includes(path for path in named if not used.isdisjoint(declared_names(texts[path])))

    kept, moved = [preamble[: markers[0].start()]], []
    for marker, text in pieces:
        kept += [marker[0], "\n" if marker["file"] in optional else text]
        if marker["file"] in optional and marker["file"] in needed:
            moved.append(f'# {marker["line"]} "{marker["file"]}" 3{text}')
    first, _, rest = rest.partition("\n")
    return "".join(kept), "".join([first, "\n", *moved, first, "\n", rest])
