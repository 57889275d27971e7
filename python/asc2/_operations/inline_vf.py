"""Register-level Ascend C inside an asc2 kernel."""

from __future__ import annotations

import linecache
import math
import re
import textwrap
from collections.abc import Iterable
from typing import Any

from asc2._context import builder, current, error_here
from asc2._dtypes import DataType
from asc2._values import operands as check
from asc2._values.tile import LocalTensor, as_tile
from ascsim import _engine

_TILE = re.compile(r"\$(\d+)")


def _first_line(code: str, where: _engine.SourceLocation) -> int | None:
    """Where the caller's file has that text, if it is written out there. The nearest copy counts."""
    text = "".join(linecache.getlines(where.file))
    lines = [text.count("\n", 0, found.start()) + 1 for found in re.finditer(re.escape(code), text)]
    return min(lines, key=lambda line: abs(line - where.line), default=None)


def _source(code: str, first_line: int | None, tiles: list[tuple[DataType, int]]) -> str:
    """A kernel that takes the start of each tile. Its lines are those of the caller's file."""
    where = current().where
    file = "".join(f"\\{byte:03o}" for byte in where.file.encode(errors="surrogateescape"))
    here = f'#line {where.line} "{file}"'
    starts = ", ".join(f"int64_t ascsim_start_{index}" for index in range(len(tiles)))
    tensors = [
        f"AscendC::LocalTensor<{_engine.cpp_name(check.dtype_code(dtype))}> ascsim_tile_{index}"
        f"(AscendC::TPosition::VECCALC, ascsim_start_{index}, {size});"
        for index, (dtype, size) in enumerate(tiles)
    ]
    # Code that was put together at run time has no lines of its own, so all of it gets the line of the call.
    body = f"#line {first_line}\n{code}" if first_line else re.sub(r"(?m)(?<!\\\n)^", f"#line {where.line}\n", code)
    opening = f"__global__ __vector__ void inline_vf({starts}) {{ {' '.join(tensors)} __VEC_SCOPE__ {{"
    return "\n".join(['#include "kernel_operator.h"', here, opening, body, here, "}}", ""])


def _load(source: str) -> _engine.LoadedKernel:
    # Most kernels never need the C++ build, so it is imported late.
    from ascsim._build import cache
    from ascsim._build.products import build_library

    path = cache.made(f"{cache.digest(source)}.asc", lambda draft: draft.write_text(source, "utf-8"))
    library = build_library([path], [], _engine.current_chip().npu_arch, {})
    return _engine.load_kernels(str(library))[0]


def inline_vf(code: str, shape: Iterable[int], dtype: DataType, inputs: Iterable[Any] | None = None) -> LocalTensor:
    """Runs `code`, in Ascend C's register dialect, as one vector function, and returns the UB tile that it fills.

    `$0` is that tile and `$1`, `$2`, ... are the inputs, each an `AscendC::LocalTensor`. It needs a C++ compiler.
    """
    if not isinstance(code, str):
        raise check.wrong_kind("code", "a constant string", code)
    sources = [as_tile(each, "inputs") for each in (() if inputs is None else inputs)]
    for number in _TILE.findall(code):
        if int(number) > len(sources):
            message = f"the code names ${number}, but `inputs` has {len(sources)} tiles"
            raise error_here(ValueError, message, "$0 is the result, and $1 is the first input")
    sizes = check.shape(shape)
    tiles = [(dtype, math.prod(sizes)), *((tile.dtype, math.prod(tile.shape)) for tile in sources)]
    named = _TILE.sub(lambda tile: f"ascsim_tile_{int(tile[1])}", code)
    return LocalTensor(
        builder().inline_vf(
            textwrap.dedent(named).strip("\n"),
            sizes,
            check.dtype_code(dtype),
            [tile._handle for tile in sources],
            lambda: _load(_source(named, _first_line(code, current().where), tiles)),
        )
    )
