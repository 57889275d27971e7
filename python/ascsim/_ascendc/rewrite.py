"""Turns preprocessed Ascend C into C++, with every line where it was.

Working after the preprocessor means that launches and entries are found in headers and macros too, and never in
comments or in code that `#if` leaves out.
"""

import functools
import re
from collections.abc import Iterator
from typing import NamedTuple

_RUNTIME = "::ascsim::ascendc"

# Directives, and literals of every kind. The quotes in a number such as 1'000 start none.
_OPAQUE = re.compile(
    r"""\n\#[^\n]*
      | R"(?P<fence>[^\s()\\"]*)\(.*?\)(?P=fence)"
      | "(?:[^"\\\n]|\\.)*"
      | '(?:[^'\\\n]|\\[^\n])+'
      | (?P<number>[0-9](?<!\w[0-9])[\w.]*(?:'\w[\w.]*)+)
    """,
    re.VERBOSE | re.DOTALL,
)
# The preprocessor spells a letter beyond ASCII as \\U and its number.
_LETTER = r"[\w$\\]"
_MARKER = re.compile(r'^# (\d+) "((?:[^"\\]|\\.)*)"([ \d]*)$', re.MULTILINE)
_QUALIFIER = re.compile(r"__(?<!\w__)(?:(?:global|vector|cube)__\b|mix__\s*\()")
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
        self.code = _OPAQUE.sub(lambda match: match["number"] or " " * len(match[0]), text)

    def error(self, at: int, message: str) -> RewriteError:
        file, line, start = "<source>", 1, 0
        for marker in _MARKER.finditer(self.text, 0, at):
            file, line, start = marker[2], int(marker[1]) - 1, marker.end()
        line += self.text.count("\n", start, at)
        return RewriteError(f"{file}:{line}: error: {message}")

    def find(self, pattern: str, start: int) -> re.Match[str]:
        """The first match that is not inside brackets opened after `start`."""
        depth = 0
        for match in re.compile(rf"(?P<found>{pattern})|[][(){{}}]").finditer(self.code, start):
            if match["found"] and depth == 0:
                return match
            depth += (match[0] in ("(", "[", "{")) - (match[0] in (")", "]", "}"))
            if depth < 0:
                break
        raise self.error(start, "this launch or kernel is not closed")

    def closing(self, opening: int) -> int:
        return self.find(r"[)}]", opening + 1).start()

    def skip_back(self, end: int, pattern: str = r"\s") -> int:
        """Where the run of such characters that ends there starts."""
        while end > 0 and re.match(pattern, self.code[end - 1]):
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

    def callee_start(self, launch: int) -> int:
        """Where the expression before that `<<<` starts: `a::b<c>`, `table[i].kernel` or `(*pointer)`."""
        start = launch
        while True:
            end = self.skip_back(start)
            if self.code.endswith((">", "]", ")"), 0, end):
                start = self.opening(end - 1)
                if self.code[start] == "(":
                    return start
                continue
            start = self.skip_back(end, _LETTER)
            if start == end:
                raise self.error(launch, "<<< does not follow a kernel's name")
            before = self.skip_back(start)
            joint = next((joint for joint in ("::", "->", ".") if self.code.endswith(joint, 0, before)), None)
            if joint is None:
                return start
            start = before - len(joint)
            end = self.skip_back(start)
            scope = self.code[self.skip_back(end, _LETTER) : end]
            if joint == "::" and scope in ("", "else", "return", "do") and not self.code.endswith(">", 0, end):
                return start

    @functools.cached_property
    def guessed_cores(self) -> str:
        """For an entry with no mark, from what its file uses."""
        code = self._users_code()
        return "0, 1" if not _CUBE_NAMES.search(code) else "1, 2" if _VECTOR_NAMES.search(code) else "1, 0"

    def _users_code(self) -> str:
        """What does not come from a system header, as ours are."""
        markers = list(_MARKER.finditer(self.text))
        ends = [marker.start() for marker in markers[1:]] + [len(self.text)]
        system_files = {marker[2] for marker in markers if marker[3].split()[:2] == ["1", "3"]}
        return "".join(
            self.code[m.end() : end] for m, end in zip(markers, ends, strict=False) if m[2] not in system_files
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
    heading = re.compile(rf"(?<!{_LETTER})(?!__mix__|__attribute__)({_LETTER}+)\s*(?:<[^()]*>\s*)?\(").search(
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
    guess = "0, 1" if cores else source.guessed_cores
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
        if edit.start < done:
            raise source.error(edit.start, "a launch or a kernel's mark is inside another")
        pieces += [text[done : edit.start], edit.text]
        done = edit.end
    return "".join([*pieces, text[done:]])
