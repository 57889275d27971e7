"""Finds brackets, names, functions and declarations in preprocessed C++, and edits it."""

import bisect
import contextlib
import functools
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ascsim import _engine
from ascsim._errors import BuildError

# Directives, and literals of every kind. The quotes in a number such as 1'000 start none.
_OPAQUE = re.compile(
    r"""(?:\n|\A)\#[^\n]*
      | R"(?P<fence>[^\s()\\"]*)\(.*?\)(?P=fence)"
      | "(?:[^"\\\n]|\\.)*"
      | '(?:[^'\\\n]|\\[^\n])+'
      | (?P<number>[0-9](?<!\w[0-9])[\w.]*(?:'\w[\w.]*)+)
    """,
    re.VERBOSE | re.DOTALL,
)
# The preprocessor spells a letter beyond ASCII as \U and its number.
LETTER = r"[\w$\\]"
# Of its flags, 1 enters a file, 2 returns to one, and 3 says that it is a system header.
MARKER = re.compile(r'# (?<![^\n]# )(?P<line>\d+) "(?P<file>.*)"(?P<flags>[ \d]*)$', re.MULTILINE)
CHANGE_OF_FILE = re.compile(r'# (?<![^\n]# )(?P<line>\d+) "(?P<file>.*)"(?P<flags> [12][ \d]*)$', re.MULTILINE)
CODE_LINE = re.compile(r"^(?!# \d)[ \t]*\S", re.MULTILINE)
_KEYWORD = re.compile(r"(if|for|while|switch)\b\s*(?:constexpr\s*)?\(|(do)\b")
_SPACE = re.compile(r"(?:\s|\[\[\s*(?:un)?likely\s*\]\])*")
_ELSE = re.compile(r"else\b")
NO_ANGLE_BRACKETS = re.compile(r"<<|<=|>=|->")
_BEFORE_EXPRESSION = ("", "else", "return", "do")
_HAS_INITIALISERS = re.compile(r"\)[^()]*(?<!:):(?!:)")
_MORE_INITIALISERS = re.compile(r"\s*(?:[,{]|\.\.\.)")
_OPENS_NAMESPACE = re.compile(r"\s*(?:extern\s*$|(?:inline\s+)?namespace\b(?P<is_anonymous>\s*$)?)")


def only_code(text: str) -> str:
    """A text of the same length, in which directives and literals are blank."""
    return _OPAQUE.sub(lambda match: match["number"] or " " * len(match[0]), text)


class Edit(NamedTuple):
    """The text that replaces a range."""

    start: int
    end: int
    text: str


def insertion(at: int, text: str) -> Edit:
    return Edit(at, at, text)


class Function(NamedTuple):
    """A definition with a mark in its heading. It may also be a lambda, or a variable with braces."""

    start: int
    mark: re.Match[str]
    opening: int
    closing: int


class Declaration(NamedTuple):
    start: int
    head: str
    """Its code up to the `;` or the `{`."""
    end: int
    has_body: bool
    is_in_anonymous_namespace: bool


class SourceText:
    """The text, and a copy of it in which only code is left: the rest is blank."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.code = only_code(text)

    def place(self, at: int) -> tuple[str, int]:
        """The user's file and line."""
        start = at
        while start > 0:
            start = max(self.text.rfind("\n# ", 0, start), 0)
            if marker := MARKER.match(self.text, start + (self.text[start] == "\n")):
                return marker["file"], int(marker["line"]) - 1 + self.text.count("\n", marker.end(), at)
        return "<source>", 1 + self.text.count("\n", 0, at)

    def error(self, at: int, message: str) -> BuildError:
        file, line = self.place(at)
        return BuildError(_engine.printable(f"{file}:{line}: error: {message}"))

    @contextlib.contextmanager
    def walking(self, at: int) -> Iterator[None]:
        """Goes around a walk over the statements that start there, which is recursive."""
        try:
            yield
        except RecursionError:
            raise self.error(at, "these statements nest too deeply; move some into a function") from None

    def blank(self, start: int, end: int) -> Iterator[Edit]:
        """Removes code, literals and pragmas, and keeps line breaks and line markers."""
        for line in re.compile(r".+").finditer(self.text, start, end):
            if not (line[0].startswith("# ") and self.text[line.start() - 1] == "\n"):
                yield Edit(line.start(), line.end(), " " * len(line[0]))

    def edited(self, edits: Iterable[Edit], removed: Iterable[tuple[int, int]] = ()) -> str:
        """Insertions at one place keep their order, and come before a replacement that starts there.

        The ranges that are `removed` become blank and lose their edits, except an insertion at the very start.
        """
        ranges = sorted(removed)

        def is_removed(edit: Edit) -> bool:
            before = bisect.bisect_left(ranges, (edit.start + (edit.start < edit.end),))
            return before > 0 and edit.end <= ranges[before - 1][1]

        kept = [edit for edit in edits if not is_removed(edit)]
        blanks = [edit for start, end in ranges for edit in self.blank(start, end)]
        pieces, done = [], 0
        for edit in sorted(kept + blanks, key=lambda edit: edit[:2]):
            if edit.start < done:
                raise self.error(edit.start, "a launch, a mark or a builtin is inside another")
            pieces += [self.text[done : edit.start], edit.text]
            done = edit.end
        return "".join([*pieces, self.text[done:]])

    def is_in_system_header(self, at: int) -> bool:
        marker = MARKER.match(self.text, self.text.rfind("\n# ", 0, at) + 1)
        return marker is not None and "3" in marker["flags"]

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

    def statement_start(self, at: int) -> int:
        """Just after the last `;` or brace."""
        return max(self.code.rfind(character, 0, at) for character in ";{}") + 1

    def function_with(self, mark: re.Match[str]) -> Function | None:
        """None if the heading that has this mark ends in `;`."""
        start, stop = self.statement_start(mark.start()), self.find("[{;]", mark.start())
        # A constructor may have braces in its list of initialisers.
        is_constructor = _HAS_INITIALISERS.search(self.code, mark.end(), stop.start())
        while stop[0] == "{":
            closing = self.closing(stop.start())
            if not (is_constructor and _MORE_INITIALISERS.match(self.code, closing + 1)):
                return Function(start, mark, stop.start(), closing)
            stop = self.find("[{;]", closing + 1)
        return None

    def functions(self, marks: str, start: int = 0) -> Iterator[Function]:
        """Those that have one of these marks, and are not inside another that has."""
        for mark in re.compile(marks).finditer(self.code, start):
            try:
                function = self.function_with(mark) if mark.start() >= start else None
            except BuildError:
                continue  # The compiler says better what is wrong.
            if function:
                start = function.closing
                yield function

    def heading(self, function: Function) -> str:
        return self.code[function.start : function.opening]

    def skip_space(self, at: int) -> int:
        """Where the next statement starts."""
        space = _SPACE.match(self.code, at)
        assert space is not None
        return space.end()

    def statement(self, start: int) -> tuple[list[tuple[int, int]], int]:
        """The statements that the one at `start` controls, and where it ends."""
        keyword = _KEYWORD.match(self.code, start)
        if self.code.startswith("{", start):
            return [], self.closing(start) + 1
        if keyword is None:
            return [], self.find(";", start).end()
        body = self.skip_space(keyword.end() if keyword[2] else self.closing(keyword.end() - 1) + 1)
        parts = [(body, self.statement(body)[1])]
        after = self.skip_space(parts[0][1])
        if keyword[2]:
            return parts, self.find(";", after).end()
        if keyword[1] == "if" and (word := _ELSE.match(self.code, after)):
            other = self.skip_space(word.end())
            parts.append((other, self.statement(other)[1]))
        return parts, parts[-1][1]

    def opening(self, closing: int) -> int:
        """The bracket that the `>`, `)` or `]` at `closing` ends."""
        angles = rounds = 0
        for at in range(closing, -1, -1):
            character = self.code[at]
            rounds += (character in ")]}") - (character in "([{")
            if not rounds and not NO_ANGLE_BRACKETS.search(self.code, max(at - 1, 0), min(at + 2, closing + 1)):
                angles += (character == ">") - (character == "<")
            if angles == rounds == 0:
                return at
        raise self.error(closing, "the kernel's name before <<< is not understood")

    def word_before(self, at: int) -> str:
        end = self.skip_back(at)
        return self.code[self.skip_back(end, LETTER) : end]

    def _follows_name(self, at: int) -> bool:
        end = self.skip_back(at)
        if self.code.endswith("::", at, at + 2) and self.code.endswith(")", 0, end):
            return self.word_before(self.opening(end - 1)) == "decltype"
        return self.word_before(at) not in _BEFORE_EXPRESSION or self.code.endswith(">", 0, end)

    def callee_start(self, launch: int) -> int:
        """Where the expression before that `<<<` starts: `a::b<c>`, `table[i].kernel`, `pick(i)` or `(*pointer)`."""
        start = launch
        while True:
            end = self.skip_back(start)
            if self.code.endswith((">", "]", ")"), 0, end):
                start = self.opening(end - 1)
                if self.code[start] == "(" and not self._follows_name(start):
                    return start
                continue
            start = self.skip_back(end, LETTER)
            if start == end:
                raise self.error(launch, "<<< does not follow a kernel's name")
            before = self.skip_back(start)
            if self.word_before(start) == "template":
                before = self.skip_back(before - len("template"))
            joint = next((joint for joint in ("::", "->", ".") if self.code.endswith(joint, 0, before)), None)
            if joint is None:
                return start
            start = before - len(joint)
            if joint == "::" and not self._follows_name(start):
                return start

    @functools.cached_property
    def declarations(self) -> list[Declaration]:
        """Those at namespace scope. What follows a class's or an initialiser's braces counts as another."""
        return list(self._declarations())

    def _declarations(self) -> Iterator[Declaration]:
        namespaces: list[bool] = []
        start = depth = 0
        body = None
        for token in re.finditer(r"[(){};]", self.code):
            character, at = token[0], token.start()
            if depth == 0 and character == "{":
                if opened := _OPENS_NAMESPACE.match(self.code, start, at):
                    namespaces.append(opened["is_anonymous"] is not None)
                    start = at + 1
                    continue
                body = at
            if depth == 0 and character in ")}":
                del namespaces[-1:]
                start = at + 1
                continue
            depth += (character in "({") - (character in ")}")
            if depth == 0 and (character == ";" or body is not None):
                head = self.code[start : at if body is None else body]
                yield Declaration(
                    start + len(head) - len(head.lstrip()), head.strip(), at + 1, body is not None, any(namespaces)
                )
                start, body = at + 1, None
