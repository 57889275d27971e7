"""Turns the keywords and builtins of the SIMT dialect into C++. Every line stays where it was."""

import re
from collections.abc import Iterator

from ascsim._build import preamble
from ascsim._build.preprocess import Preprocessed
from ascsim._build.reconvergence import mark_paths
from ascsim._build.source_text import Edit, Function, SourceText, insertion, only_code

HEADER = "ascsim/simt/simt.h"

_RUNTIME = "::ascsim::ascendc::simt"
_MARK = r"\b__simt_(?:vf|callee)__\b"
_NAMES = ("__simt_vf__", "__simt_callee__", "Simt", "GetUintDivMagicAndShift")
_ATOMICS = "asc_atomic_"  # The C API has them too.
_BUILTIN = re.compile(r"(?:::\s*)?\b(?:threadIdx|blockIdx|blockDim|gridDim)\b(?=\s*\.)")
_SCALAR = r"const|(?:un)?signed|bool|char|short|int|long|float|half|bfloat16_t|u?int\d+_t|size_t"
_SMALL_PARAMETER = re.compile(rf"[\w\s:]*\*[\w\s*]*|\s*(?:(?:{_SCALAR})\s+)*\w*\s*")
_OWN_NAME = re.compile(r"\b(?:__func__|__FUNCTION__|__PRETTY_FUNCTION__|__builtin_FUNCTION)\b")
_KERNEL = r"\b__global__\b"
_FLUSH = f"{_RUNTIME}::Flush()"
_WITHOUT_SUBNORMALS = re.compile(r"/(?:=|(?!=))(?!\s*\.\.\.)|\bsqrtf\s*\(")
_BOUND = re.compile(r"\b__(launch_bounds|maxnreg)__\s*\(")


def has_header(result: Preprocessed) -> bool:
    return any(path.endswith(HEADER) for path in result.files)


def lacks_header(result: Preprocessed) -> bool:
    """The vendor's `kernel_operator.h` has the dialect. Ours leaves it out, since most kernels use none of it."""
    if has_header(result) or not any(name in result.text for name in (*_NAMES, _ATOMICS)):
        return False
    code = only_code(preamble.split(result.text)[1])
    return re.search(rf"\b(?:{'|'.join(_NAMES)}|{_ATOMICS}\w+)\b", code) is not None


def _builtins(source: SourceText) -> Iterator[Edit]:
    for use in _BUILTIN.finditer(source.code):
        before = source.skip_back(use.start())
        is_qualified = use[0].startswith("::") and re.match(r"[\w>]", source.code[use.start() - 1])
        if not is_qualified and not source.code.endswith((".", "->"), 0, before):
            yield insertion(use.start(), f" {_RUNTIME}::members_of(")
            yield insertion(use.end(), ")")


def _launch_bounds(source: SourceText, for_host: bool) -> Iterator[Edit]:
    for bound in _BOUND.finditer(source.code):
        closing = source.closing(bound.end() - 1)
        yield from source.blank(bound.start(), closing + 1)
        if not for_host and (function := source.function_with(bound)):
            call = "set_launch_bound" if bound[1] == "launch_bounds" else "set_most_registers"
            value = " ".join(source.code[bound.end() : closing].split())
            yield insertion(function.opening + 1, f" {_RUNTIME}::{call}<({value})>();")


def _flush_operands(source: SourceText, functions: list[Function]) -> Iterator[Edit]:
    """The compiler makes one host instruction of `/` and of `sqrtf`, so no hook sees them. math.h has `Flush`."""
    declared = source.text.rfind('ascsim/simt/math.h"')
    for function in (each for each in functions if each.start > declared):
        for use in _WITHOUT_SUBNORMALS.finditer(source.code, function.opening, function.closing):
            is_fold = source.code.endswith("...", 0, source.skip_back(use.start()))
            if is_fold or source.word_before(use.start()) == "operator":
                continue
            if use[0] == "/":
                yield Edit(*use.span(), f" % {_FLUSH} / {_FLUSH}->* ")
            else:
                yield insertion(use.end(), f" {_FLUSH} |= ")


def _can_loop(source: SourceText, kernel: Function) -> bool:
    """Whether its body can be a lambda, with a copy of the parameters for each thread."""
    parameters = re.search(r"\(([^()]*)\)\s*$", source.heading(kernel))
    is_small = parameters is not None and all(map(_SMALL_PARAMETER.fullmatch, parameters[1].split(",")))
    return is_small and not _OWN_NAME.search(source.code, kernel.opening, kernel.closing)


def _refuse_threads_in_kernels(source: SourceText) -> None:
    for kernel in source.functions(_KERNEL):
        body = source.code[kernel.opening : kernel.closing]
        if (use := re.search(r"\bthreadIdx\s*\.", body)) and not re.search(r"\bthreadIdx\s*[=;({]", body):
            raise source.error(
                kernel.opening + use.start(), "a kernel that uses threadIdx needs the flag --enable-simt"
            )


def lower(text: str, *, for_host: bool, has_simt_kernels: bool, is_clang: bool) -> str:
    source = SourceText(text)
    if not has_simt_kernels:
        _refuse_threads_in_kernels(source)
    edits = list(_launch_bounds(source, for_host))
    edits += [Edit(*mark.span(), "__aicore__") for mark in re.finditer(_MARK, source.code)]
    if not for_host:
        functions = list(source.functions(rf"{_MARK}|\b__(?:aicore|global)__\b" if has_simt_kernels else _MARK))
        started = source.functions(r"\b__simt_vf__\b")
        edits += [insertion(each.opening + 1, f" {_RUNTIME}::require_thread();") for each in started]
        looping = [each for each in source.functions(_KERNEL) if _can_loop(source, each)] if has_simt_kernels else []
        specifiers = "__attribute__((always_inline)) mutable" if is_clang else "mutable __attribute__((always_inline))"
        start_loop = f" {_RUNTIME}::for_rest_of_row([=]() {specifiers} {{"
        edits += [insertion(kernel.opening + 1, start_loop) for kernel in looping]
        edits += mark_paths(source, functions)
        edits += [insertion(kernel.closing, "});") for kernel in looping]
        edits += _flush_operands(source, functions)
    # These start an expression, so they must follow whatever else is inserted there.
    return source.edited([*edits, *_builtins(source)])
