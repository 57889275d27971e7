"""Reads what a kernel declares for its build: its tiling keys, tiling structs and template parameters.

`include/ascsim/op/kernel.h` and `template_argument.h` turn those declarations into marks in the preprocessor's output.
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ascsim._build import cache, toolchain
from ascsim._build.variant import Variant

_LINE_MARKER = re.compile(r"^#.*$", re.MULTILINE)
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|[(),]')


class Marks(NamedTuple):
    """For each kind of mark, the arguments of each use."""

    keys: list[list[str]]
    default_struct: list[list[str]]
    keyed_struct: list[list[str]]
    template_parameters: list[list[str]]
    template_choices: list[list[str]]


NO_MARKS = Marks([], [], [], [], [])


def arguments_at(text: str, start: int) -> list[str]:
    """Those inside the first parentheses from `start`."""
    arguments, depth = [], 0
    for token in _TOKEN.finditer(text, start):
        if token[0] in (",", ")") and depth == 1:
            arguments.append(" ".join(text[start : token.start()].split()))
        if (token[0], depth) in (("(", 0), (",", 1)):
            start = token.end()
        depth += (token[0] == "(") - (token[0] == ")")
        if depth == 0:
            break
    return [argument for argument in arguments if argument]


def _uses(text: str, kind: str) -> Iterator[list[str]]:
    for mark in re.finditer(rf"ascsim_mark_{kind}\b", text):
        yield arguments_at(text, mark.end())


def scan(source: Path, variant: Variant) -> Marks:
    """`variant` must define ASCSIM_OPERATOR_SCAN. Raises BuildError."""

    def make() -> tuple[Path, cache.Inputs | None]:
        from ascsim._build.compiler import with_a_compiler
        from ascsim._build.preprocess import Image, inputs_of, preprocess

        quiet = variant._replace(flags=(*variant.flags, "-w"))
        result = with_a_compiler(lambda compiler: preprocess(compiler, source, quiet, Image.VECTOR, with_dialect=True))
        code = _LINE_MARKER.sub("", result.text[max(result.text.find("ascsim_mark_"), 0) :])
        text = json.dumps([list(_uses(code, kind)) for kind in Marks._fields])
        return cache.made(f"{cache.digest(text)}.marks", lambda path: path.write_text(text)), inputs_of(
            [result], variant
        )

    return Marks(*json.loads(cache.cached(("marks", toolchain.identity(), source, variant), make).read_text()))
