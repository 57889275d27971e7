"""The rows of src/base/vector_op.h."""

from __future__ import annotations

import json
import os
import re
import shlex
import subprocess
import tempfile
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
NOTICE = "Written by scripts/generate_wrappers.py from src/base/vector_op.h. Do not edit."


class Overloads(IntEnum):
    USUAL = 0
    COUNT_ONLY = 1
    IRREGULAR = 2


class Call(NamedTuple):
    name: str
    overloads: Overloads


@dataclass(frozen=True)
class Row:
    member: str
    name: str
    doc: str
    arity: int
    tensors: Call
    scalar_right: Call
    scalar_left: Call
    is_library: bool
    is_in_asc2: bool
    python_operator: str
    has_config: bool
    has_precision_flags: bool
    takes_number: bool
    is_ours: bool


def read_rows() -> list[Row]:
    """The compiler evaluates the table. Only the enum's members, which C++ cannot print, come from its text."""
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "rows")
        compiler = shlex.split(os.environ.get("CXX", "c++"))
        source = Path(__file__).with_name("print_rows.cpp")
        subprocess.run([*compiler, "-std=c++20", f"-I{ROOT / 'src'}", source, "-o", program], check=True)
        lines = subprocess.run([program], check=True, capture_output=True, text=True).stdout.splitlines()
    body = (ROOT / "src/base/vector_op.h").read_text().partition("enum class VectorOp ")[2].partition("}")[0]
    rows = []
    for member, line in zip(re.findall(r"^  (\w+),", body, re.MULTILINE), lines, strict=True):
        fields = json.loads(line)
        for form in ("tensors", "scalar_right", "scalar_left"):
            fields[form] = Call(fields[form][0], Overloads(fields[form][1]))
        rows.append(Row(member, **fields))
    return rows
