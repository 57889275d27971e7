"""How the headers of the raw builtins and the C API are written."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from wrappers.for_ascendc import wrapped

_HERE = "Here here = {}"
_FUNCTION = re.compile(r"^(?:template <(?P<template>.*)>\n|inline )void (?P<name>\w+)\((?P<list>[^()]*)\) \{", re.M)


def function(template: str, name: str, parameters: list[str], helper: str, arguments: list[str]) -> str:
    """A call that does the work of `helper`. Without template parameters it is inline."""
    start = f"template <{template}>\n" if template else ""
    signature = wrapped(f"{'' if template else 'inline '}void {name}(", [*parameters, _HERE], ") {")
    return f"{start}{signature}\n{wrapped(f'  {helper}(', [*arguments, 'here'], ');')}\n}}\n"


def synchronous_twins(text: str, names: str) -> Iterator[str]:
    """For each function whose name matches, one that then waits for every pipe."""
    for found in _FUNCTION.finditer(text):
        if re.fullmatch(names, found["name"]):
            declared = " ".join(found["list"].split()).removesuffix(f", {_HERE}")
            parameters = re.sub(r"/\*|\*/", "", declared).split(", ")
            arguments = [parameter.split()[-1].partition("[")[0] for parameter in parameters]
            twin = function(found["template"] or "", f"{found['name']}_sync", parameters, found["name"], arguments)
            yield twin.removesuffix("}\n") + "  ::pipe_barrier(PIPE_ALL, here);\n}\n"


def header(about: str, includes: list[str], functions: Iterable[str]) -> str:
    return "\n".join(
        [
            f"#pragma once\n\n// Written by scripts/generate_wrappers.py. Do not edit.\n//\n// {about}\n",
            "".join(f'#include "ascsim/{include}.h"\n' for include in includes),
            "// clang-format off\nnamespace ascsim::ascendc::builtins {\n",
            *functions,
            "}  // namespace ascsim::ascendc::builtins\n\nusing namespace ascsim::ascendc::builtins;\n",
        ]
    )
