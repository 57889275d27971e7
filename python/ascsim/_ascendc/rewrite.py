"""Turns preprocessed Ascend C into C++, with every line where it was.

Working after the preprocessor means that launches and entries are found in headers and macros too, and never in
comments or in code that `#if` leaves out.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

_RUNTIME = "::ascsim::ascendc"

# Directives, and literals of every kind.
_OPAQUE = re.compile(
    r"""\n\#[^\n]*
      | R"(?P<fence>[^\s()\\"]*)\(.*?\)(?P=fence)"
      | "(?:[^"\\\n]|\\.)*"
      | '(?:[^'\\\n]|\\[^\n][^'\n]*)'(?<![0-9a-fA-F]'[0-9a-fA-F]')
    """,
    re.VERBOSE | re.DOTALL,
)
_MARKER = re.compile(r'^# (\d+) "((?:[^"\\]|\\.)*)"([ \d]*)$', re.MULTILINE)
_QUALIFIER = re.compile(r"__(?:global|vector|cube)__\b|__mix__\s*\(")
_CUBE_NAMES = re.compile(r"\b(?:Mmad|LoadData|Fixpipe)\b|Position::(?:[AB][12]|CO1)\b")
_VECTOR_NAMES = re.compile(
    r"Position::(?:VEC|LCM)|Hardware::UB\b|\bTBuf\s*<\s*>|\bLocalMemAllocator\s*(?:<\s*>|\w)|\bis_cube\b"
)
_TYPE_WORDS = {"void", "bool", "char", "short", "int", "long", "float", "double", "signed", "unsigned", "const"}


class RewriteError(Exception):
    """A launch or an entry that cannot be understood."""


class _Edit(NamedTuple):
    start: int
    end: int
    text: str


class _Source:
    """The text, and a copy of it in which only code is left: the rest is blank."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.code = _OPAQUE.sub(lambda match: " " * len(match[0]), text)

    def error(self, at: int, message: str) -> RewriteError:
        *_, marker = _MARKER.finditer(self.text, 0, at)
        line = int(marker[1]) + self.text.count("\n", marker.end(), at) - 1
        return RewriteError(f"{marker[2]}:{line}: error: {message}")

    def find(self, pattern: str, start: int, end: int | None = None) -> re.Match[str]:
        """The first match that is not inside brackets opened after `start`."""
        depth = 0
        for match in re.compile(rf"(?P<found>{pattern})|[][(){{}}]").finditer(self.code, start, end or len(self.code)):
            if match["found"] and depth == 0:
                return match
            depth += (match[0] in ("(", "[", "{")) - (match[0] in (")", "]", "}"))
            if depth < 0:
                break
        raise self.error(start, "this launch or kernel is not closed")

    def closing(self, opening: int) -> int:
        return self.find(r"[)}]", opening + 1).start()

    def skip_back(self, end: int) -> int:
        while self.code[end - 1].isspace():
            end -= 1
        return end

    def opening(self, closing: int) -> int:
        """The bracket that the `>`, `)` or `]` at `closing` ends."""
        angles = rounds = 0
        for at in range(closing, -1, -1):
            character = self.code[at]
            rounds += (character in ")]}") - (character in "([{")
            angles += 0 if rounds else (character == ">" and self.code[at - 1] != "-") - (character == "<")
            if angles == rounds == 0:
                return at
        raise self.error(closing, "the kernel's name before <<< is not understood")

    def callee_start(self, end: int) -> int:
        """Where the expression that ends there starts: `a::b<c>`, `table[i]` or `(*pointer)`."""
        start = self.skip_back(end)
        if self.code[start - 1] in ">])":
            start = self.opening(start - 1)
            return start if self.code[start] == "(" else self.callee_start(start)
        word_end = start
        while self.code[start - 1].isalnum() or self.code[start - 1] == "_":
            start -= 1
        if start == word_end:
            raise self.error(end, "<<< does not follow a kernel's name")
        before = self.skip_back(start)
        if self.code[before - 2 : before] != "::":
            return start
        scope = re.search(r"(?:(\w+)|>)\s*$", self.code[max(before - 200, 0) : before - 2])
        return self.callee_start(before - 2) if scope and scope[1] not in ("else", "return", "do") else before - 2

    def users_code(self) -> str:
        """What does not come from a system header, as ours are."""
        markers = list(_MARKER.finditer(self.text))
        ends = [marker.start() for marker in markers[1:]] + [len(self.text)]
        system_files = {marker[2] for marker in markers if marker[3].split()[:2] == ["1", "3"]}
        return "".join(
            self.code[m.end() : end] for m, end in zip(markers, ends, strict=True) if m[2] not in system_files
        )


def _launches(source: _Source) -> Iterator[_Edit]:
    for match in re.finditer("<<<", source.code):
        if source.code.endswith("operator", 0, source.skip_back(match.start())):
            continue
        start = source.callee_start(match.start())
        end = source.find(">>>(?!>)|;", match.end())
        if end[0] == ";":
            raise source.error(match.start(), "this launch has no >>>")
        yield _Edit(start, start, f" {_RUNTIME}::launch({{}}, [&](auto&... ascsim_arguments) {{ ")
        yield _Edit(match.start(), match.end(), "(ascsim_arguments...); }, ")
        yield _Edit(end.start(), end.end(), ")")


def _parameter_names(parameters: str) -> list[str]:
    flat = parameters
    while (simpler := re.sub(r"<[^<>]*>|\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}", " ", flat)) != flat:
        flat = simpler
    names = []
    for index, declaration in enumerate(flat.split(","), 1):
        match = re.search(r"[\w*&]\s*?(?<![\w:])(\w+)\s*$", declaration.split("=")[0].strip().removeprefix("const "))
        names.append(match[1] if match and match[1] not in _TYPE_WORDS else f"argument {index}")
    return names


def _guess_cores(source: _Source) -> str:
    """For an entry with no mark, from what its file uses."""
    code = source.users_code()
    return "0, 1" if not _CUBE_NAMES.search(code) else "1, 2" if _VECTOR_NAMES.search(code) else "1, 0"


def _marked_cores(source: _Source, start: int, end: int) -> str | None:
    for mark in _QUALIFIER.finditer(source.code, start, end):
        if mark[0].startswith("__mix__"):
            return " ".join(source.code[mark.end() : source.closing(mark.end() - 1)].split())
        if mark[0] != "__global__":
            return "0, 1" if mark[0] == "__vector__" else "1, 0"
    return None


def _blank(source: _Source, start: int, end: int) -> Iterator[_Edit]:
    """Removes the code, and keeps line breaks and line markers."""
    for token in re.compile(r"\S+").finditer(source.code, start, end):
        yield _Edit(token.start(), token.end(), " " * len(token[0]))


def _entry(source: _Source, at: int, exports: bool) -> Iterator[_Edit]:
    """Starts the body of the entry whose `__global__` is there with the code that describes it to a launch."""
    code = source.code
    start = max(code.rfind(stop, 0, at) for stop in ";{}") + 1
    body = source.find("[{;]", at)
    if body[0] == ";":
        return
    heading = re.compile(r"\b(?!__mix__|__attribute__)(\w+)\s*(?:<[^()]*>\s*)?\(").search(
        code, code.find("void", start, body.start()) + 1 or at, body.start()
    )
    if heading is None:
        raise source.error(at, "a __global__ function must be declared as `void name(parameters)`")
    end = source.closing(body.start())
    names = "".join(f"{name}," for name in _parameter_names(code[heading.end() : source.closing(heading.end() - 1)]))
    marks = [f"{{{cores}}}"] if (cores := _marked_cores(source, start, body.start())) else []
    for statement in re.compile(r"\b__ascsim_task_type\s*\(").finditer(code, body.end(), end):
        closing = source.closing(statement.end() - 1)
        marks.append(" ".join(code[statement.end() : closing].split()))
        yield from _blank(source, statement.start(), closing + 1)
    guess = "0, 1" if cores else _guess_cores(source)
    describe = f'ascsim_kernel->name = "{heading[1]}"; ascsim_kernel->parameters = "{names}"; '
    describe += f"ascsim_kernel->guess({{{guess}}}); "
    describe += "".join(f"ascsim_kernel->mark({mark}); " for mark in marks)
    yield _Edit(body.end(), body.end(), f" if (auto* ascsim_kernel = {_RUNTIME}::describing()) {{ {describe}return; }}")
    if exports and not re.search(r"\btemplate\s*<", code[start : body.start()]):
        yield _Edit(end + 1, end + 1, " " + export(heading[1], heading[1], at))


def export(name: str, entry: str, serial: int) -> str:
    """The declaration that lets `ascsim.load` find an entry."""
    return f'static const {_RUNTIME}::Exported<&{entry}> ascsim_export_{serial}("{name}");'


def rewrite(text: str, *, exports: bool = False) -> str:
    """With `exports`, each entry that is not a template is also made known to `ascsim.load`."""
    source = _Source(text)
    edits = list(_launches(source))
    for mark in _QUALIFIER.finditer(source.code):
        edits += _blank(
            source, mark.start(), source.closing(mark.end() - 1) + 1 if mark[0].endswith("(") else mark.end()
        )
        if mark[0] == "__global__":
            edits += _entry(source, mark.start(), exports)
    # The kind of core is known only at run time here.
    for test in re.finditer(r"constexpr\s*\([^;{}]*?\.is_cube\b", source.code):
        if source.code.endswith("if", 0, source.skip_back(test.start())):
            edits += _blank(source, test.start(), test.start() + len("constexpr"))
    pieces, done = [], 0
    for edit in sorted(edits):
        pieces += [text[done : edit.start], edit.text]
        done = edit.end
    return "".join([*pieces, text[done:]])
