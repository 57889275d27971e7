"""Turns the keywords and builtins of the SIMT dialect into C++. Every line stays where it was."""

import re
from collections.abc import Iterator

from ascsim._build import preamble
from ascsim._build.preprocess import Preprocessed
from ascsim._build.reconvergence import Insertion, mark_paths
from ascsim._build.source_text import SourceText, only_code

HEADER = "ascsim/simt/simt.h"

_RUNTIME = "::ascsim::ascendc::simt"
_MARK = r"\b__simt_(?:vf|callee)__\b"
_NAMES = ("__simt_vf__", "__simt_callee__", "Simt", "GetUintDivMagicAndShift")
_ATOMICS = "asc_atomic_"  # The C API has them too.
_BUILTIN = re.compile(r"(?:::\s*)?\b(?:threadIdx|blockIdx|blockDim|gridDim)\b(?=\s*\.)")
_SCALAR = r"const|(?:un)?signed|bool|char|short|int|long|float|half|bfloat16_t|u?int\d+_t|size_t"
_SMALL_PARAMETER = re.compile(rf"[\w\s:]*\*[\w\s*]*|\s*(?:(?:{_SCALAR})\s+)*\w*\s*")
_OWN_NAME = re.compile(r"\b(?:__func__|__FUNCTION__|__PRETTY_FUNCTION__|__builtin_FUNCTION)\b")
_BOUND = re.compile(r"\b__(launch_bounds|maxnreg)__\s*\(")


def has_header(result: Preprocessed) -> bool:
    return any(path.endswith(HEADER) for path in result.files)


def lacks_header(result: Preprocessed) -> bool:
    """The vendor's `kernel_operator.h` has the dialect. Ours leaves it out, since most kernels use none of it."""
    if has_header(result) or not any(name in result.text for name in (*_NAMES, _ATOMICS)):
        return False
    code = only_code(preamble.split(result.text)[1])
    return re.search(rf"\b(?:{'|'.join(_NAMES)}|{_ATOMICS}\w+)\b", code) is not None


def _bodies(source: SourceText, mark: str) -> Iterator[tuple[int, int]]:
    """Where the mark is, and the brace that opens the function."""
    done = 0
    for found in re.finditer(mark, source.code):
        if found.start() >= done and (opening := source.find("[{;]", found.end()))[0] == "{":
            done = source.closing(opening.start())
            yield found.start(), opening.start()


def _builtins(source: SourceText) -> Iterator[Insertion]:
    for use in _BUILTIN.finditer(source.code):
        before = source.skip_back(use.start())
        is_qualified = use[0].startswith("::") and re.match(r"[\w>]", source.code[use.start() - 1])
        if not is_qualified and not source.code.endswith((".", "->"), 0, before):
            yield use.start(), use.start(), f" {_RUNTIME}::members_of("
            yield use.end(), use.end(), ")"


def _launch_bounds(source: SourceText, for_host: bool) -> Iterator[Insertion]:
    for bound in _BOUND.finditer(source.code):
        closing = source.closing(bound.end() - 1)
        yield bound.start(), closing + 1, re.sub(r"(?m)^(?!# \d).+", " ", source.text[bound.start() : closing + 1])
        opening = source.find("[{;]", closing + 1)
        if opening[0] == "{" and not for_host:
            call = "set_launch_bound" if bound[1] == "launch_bounds" else "set_most_registers"
            value = " ".join(source.code[bound.end() : closing].split())
            yield opening.end(), opening.end(), f" {_RUNTIME}::{call}<({value})>();"


def _looping_kernels(source: SourceText) -> Iterator[tuple[int, int]]:
    """The braces of each kernel whose body can be a lambda, with a copy of the parameters for each thread."""
    for mark, opening in _bodies(source, r"\b__global__\b"):
        parameters = re.search(r"\(([^()]*)\)\s*$", source.code[mark:opening])
        closing = source.closing(opening)
        is_small = parameters is not None and all(map(_SMALL_PARAMETER.fullmatch, parameters[1].split(",")))
        if is_small and not _OWN_NAME.search(source.code, opening, closing):
            yield opening, closing


def _refuse_threads_in_kernels(source: SourceText) -> None:
    for _, opening in _bodies(source, r"\b__global__\b"):
        body = source.code[opening : source.closing(opening)]
        if (use := re.search(r"\bthreadIdx\s*\.", body)) and not re.search(r"\bthreadIdx\s*[=;({]", body):
            raise source.error(opening + use.start(), "a kernel that uses threadIdx needs the flag --enable-simt")


def lower(text: str, *, for_host: bool, has_simt_kernels: bool, is_clang: bool) -> str:
    source = SourceText(text)
    if not has_simt_kernels:
        _refuse_threads_in_kernels(source)
    edits = [*_launch_bounds(source, for_host), *_builtins(source)]
    edits += [(*mark.span(), "__aicore__") for mark in re.finditer(_MARK, source.code)]
    if not for_host:
        marks = rf"{_MARK}|\b__(?:aicore|global)__\b" if has_simt_kernels else _MARK
        started = _bodies(source, r"\b__simt_vf__\b")
        edits += [(opening + 1, opening + 1, f" {_RUNTIME}::require_thread();") for _, opening in started]
        looping = list(_looping_kernels(source)) if has_simt_kernels else []
        specifiers = "__attribute__((always_inline)) mutable" if is_clang else "mutable __attribute__((always_inline))"
        start_loop = f" {_RUNTIME}::for_rest_of_row([=]() {specifiers} {{"
        edits += [(opening + 1, opening + 1, start_loop) for opening, _ in looping]
        edits += mark_paths(source, list(_bodies(source, marks)))
        edits += [(closing, closing, "});") for _, closing in looping]
    pieces, done = [], 0
    # Insertions at one place keep their order, and come before the start of an expression.
    for start, end, new in sorted(edits, key=lambda edit: (edit[0], edit[1], edit[2].endswith("("))):
        pieces += [text[done:start], new]
        done = end
    return "".join([*pieces, text[done:]])
