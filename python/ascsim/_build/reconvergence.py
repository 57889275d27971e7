"""Makes SIMT threads record where they are, so that the lanes of a warp meet where they would on the chip.

A lane runs alone until it comes to a shuffle or a vote. When the lanes wait at different ones, those that are furthest
behind must go first. Neither addresses nor lines tell which: a lane at the top of a loop may be an iteration ahead. So
each function and loop that leads to such a call opens a scope, and each statement that does says its number.
"""

import re
from collections.abc import Iterator, Sequence

from ascsim._build.source_text import Edit, Function, SourceText, insertion

_WARP_CALLS = (
    r"asc_(?:all|any|ballot|activemask|shfl\w*|reduce_(?:add|max|min))|Warp\w+Sync|WarpActiveMask|Uni"
    r"|coalesced_threads|binary_partition|sync|any|all|ballot|shfl(?:_up|_down|_xor)?"
)
_LABEL = re.compile(r"case\b(?:[^:]|::)*:|\w+\s*:(?!:)")
_LOOP = re.compile(r"(?:for|while|do)\b")
_LAMBDA = re.compile(r"(?<![\w\])])\[[^][]*\]\s*(?:<[^<>]*>\s*)?(?:\((?:[^()]|\([^()]*\))*\)[^{};()]*)?\{")
_NAMED_LAMBDA = re.compile(r"\bauto\s+(\w+)\s*=\s*\[")
_VARIABLE = re.compile(r"[\w>&*]\s*\b(\w+)\s*[,;)={]")
_CALLED = re.compile(r"\b(\w+)\s*\(")
_FUNCTION_NAME = re.compile(r"(?<!\w)(?!__\w+__|LAUNCH_BOUND|decltype)(\w+)\s*(?:<[^()]*>\s*)?\(")


def _open_scope(at: int) -> str:
    """Each has its own name, since a project may build with -Wshadow and -Werror."""
    return f" const ::ascsim::ascendc::simt::OpenScope ascsim_scope_{at};"


class _Marker:
    def __init__(self, source: SourceText, call: re.Pattern[str]) -> None:
        self._source, self._code, self._call = source, source.code, call

    def function(self, opening: int) -> Iterator[Edit]:
        with self._source.walking(opening):
            yield from self._block(opening, is_scope=True)

    def _block(self, opening: int, *, is_scope: bool) -> Iterator[Edit]:
        closing = self._source.closing(opening)
        if not self._call.search(self._code, opening, closing):
            return
        if is_scope:
            yield insertion(opening + 1, _open_scope(opening))
        at = previous = opening + 1
        while (at := self._source.skip_space(at)) < closing:
            if label := _LABEL.match(self._code, at):
                at = previous = label.end()
                continue
            parts, end = self._source.statement(at)
            yield from self._statement(previous, at, end, parts)
            at = previous = end

    def _statement(self, before: int, start: int, end: int, parts: Sequence[tuple[int, int]]) -> Iterator[Edit]:
        """Its number goes at `before`, so that a `#pragma unroll` stays next to its loop."""
        if not self._call.search(self._code, start, end):
            return
        if self._code[start] == "{":
            yield from self._block(start, is_scope=False)
            return
        yield insertion(before, f" ::ascsim::ascendc::simt::reach_statement({start});")
        is_loop = _LOOP.match(self._code, start) is not None
        for first, last in parts:
            if self._code[first] == "{":
                yield from self._block(first, is_scope=is_loop)
            elif self._call.search(self._code, first, last):
                gap = self._source.skip_back(first)
                yield insertion(gap, " {" + _open_scope(first) * is_loop)
                yield from self._statement(gap, first, last, self._source.statement(first)[0])
                yield insertion(last, "}")
        at = start
        while not parts and (function := _LAMBDA.search(self._code, at, end)):
            yield from self._block(function.end() - 1, is_scope=True)
            at = self._source.closing(function.end() - 1)


def _has_leading_lambda(source: SourceText, opening: int, call: re.Pattern[str]) -> bool:
    lambdas = _LAMBDA.finditer(source.code, opening, source.closing(opening))
    return any(call.search(source.code, each.end(), source.closing(each.end() - 1)) for each in lambdas)


def _calls_of_objects(code: str) -> str:
    """A pattern for the callee in `f(x)`, where `f` is a variable, and in `F{}(x)` and `F()(x)`. It may match more."""
    names = set(_VARIABLE.findall(code)).intersection(_CALLED.findall(code))
    return "|".join([r"\{\s*\}", r"\(\s*\)", *(rf"\b{name}" for name in sorted(names))])


def mark_paths(source: SourceText, functions: Sequence[Function]) -> list[Edit]:
    code = source.code
    bodies = []
    for function in functions:
        if not re.search(r"\bconstexpr\b", source.heading(function)):
            body = code[function.opening : function.closing]
            own = {*_FUNCTION_NAME.findall(code, function.mark.start(), function.opening), *_NAMED_LAMBDA.findall(body)}
            bodies.append((function.opening, body, own))
    # A function that leads to an operation of the warp counts as one too.
    names: set[str] = set()
    objects = ""
    while True:
        call = re.compile(rf"\b(?:{'|'.join([_WARP_CALLS, *sorted(names)])})\s*[(<]{objects}")
        leading = [(opening, own) for opening, body, own in bodies if call.search(body)]
        found = names.union(*(own for _, own in leading))
        # A functor or a lambda can be called under any name.
        if not objects and ("operator" in found or any(_has_leading_lambda(source, at, call) for at, _ in leading)):
            objects = rf"|(?:{_calls_of_objects(code)})\s*\("
        elif found == names:
            marker = _Marker(source, call)
            return [edit for opening, _ in leading for edit in marker.function(opening)]
        names = found
