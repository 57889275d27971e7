"""The text has the kernel's names, and nothing that a reader would strike out."""

import re
import subprocess
from pathlib import Path

import numpy as np
import pytest

import asc2
import ascsim
from ascsim._build.toolchain import INCLUDE_DIRS
from support import define

ROWS, HEADS, EPSILON = 16, 4, 1e-3


def code_of(launcher, *arguments):
    return re.sub(r" *//.*\n", "", ascsim.emit(launcher, *arguments))


@asc2.jit
def normalise(x_ptr, rows, width: asc2.ConstExpr):
    x = asc2.global_tensor(x_ptr, [rows, HEADS, width])
    for row in range(asc2.block_idx() * ROWS, rows, ROWS * 16):
        values = asc2.copy_in(asc2.global_tensor(x_ptr, [rows, width]), [row, 0], [ROWS, width], pad_value=0)
        shifted = values - values.max(1, keep_dims=True)
        weights = asc2.exp(shifted * 16) + EPSILON
        asc2.copy_out(weights.to(asc2.float16).to(asc2.float32), x, [row, 0, 0])


def test_constants_and_variables_keep_their_names():
    code = code_of(normalise[1], np.zeros(1 << 16, np.float32), 20, 64)
    for phrase in [
        "constexpr float EPSILON = 0.001f;\n",
        "constexpr int32_t ROWS = 16;\n",
        "constexpr int32_t width = 64;\n",
        "Clip(int64_t{rows} - row, ROWS)",
        "x_gm[int64_t{row} * width]",
        "uint32_t shape[] = {ROWS, width};",
        "auto& shifted = values;",
        "Sub(shifted, values, values_reduce_max_broadcast, ROWS * width);",
        "Muls(weights, shifted, 16.0f, ROWS * width);",
        "Adds(weights, weights, EPSILON, ROWS * width);",
        "Cast(weights_float16, weights, ",
        # The line has another 16, which is not ROWS.
        "row = block_index * 16; row < rows; row += 256",
    ]:
        assert phrase in code
    assert "* HEADS" not in code  # Here 4 is the size of a float.
    assert not re.search(r"\b(tile|value|condition)(_\d+)?\b", code)


def test_a_name_that_has_several_values_is_no_constant():
    @asc2.jit
    def kernel(x_ptr):
        x = asc2.global_tensor(x_ptr, [64])
        for step in asc2.static_range(2, 4):
            asc2.copy_out(asc2.copy_in(x, [0], [64]) * step, x, [0])

    assert "constexpr" not in code_of(kernel[1], np.zeros(64, np.float32))


def test_no_constant_takes_the_name_of_a_macro():
    source = '#include "kernel_operator.h"\n' + (Path(ascsim.__file__).parent / "_export/replay.h").read_text()
    flags = ["-std=c++20", "-dM", "-E", "-xc++", "-", *(f"-I{folder}" for folder in INCLUDE_DIRS)]
    # The headers ask to be built by ascsim, and go on after that error.
    defined = subprocess.run(["g++", *flags], input=source, capture_output=True, text=True).stdout
    macros = re.findall(r"^#define ([A-Z]\w+) ", defined, re.MULTILINE)
    lines = "".join(f"    n += {name}\n" for name in macros)
    body = f"{lines}    asc2.copy_out(n, asc2.global_tensor(out, [1]), [0])"
    kernel = define(f"@asc2.jit\ndef kernel(out, n):\n{body}", **dict.fromkeys(macros, 7))
    constants = re.findall(r"constexpr int32_t (\w+)", code_of(kernel[1], np.zeros(1, np.int32), 0))
    assert len(constants) == len(macros) > 100
    assert not set(constants) & set(macros)


@asc2.jit(extensions=True)
def paged(table_ptr, x_ptr, out_ptr, rows, wanted):
    table, x = asc2.global_tensor(table_ptr, [8]), asc2.global_tensor(x_ptr, [rows, 16])
    assert asc2.copy_in(table, [7]) >= 0
    a = asc2.copy_in(x, [asc2.copy_in(table, [0]), 0], [16, 16])
    result, out = asc2.exp(a @ a), asc2.global_tensor(out_ptr, [rows, 16])
    is_wanted = wanted > 0
    if is_wanted:
        result = result + asc2.copy_in(out, [0, 0], [16, 16])
        if is_wanted:
            result = result * 2
    if is_wanted:
        result = result * 3
    asc2.copy_out(result, out, [0, 0])


@pytest.mark.usefixtures("each_chip")
def test_there_are_no_dead_reads_or_repeated_conditions():
    code = code_of(paged[1], np.zeros(8, np.int32), *np.zeros((2, 16, 16), np.float32), 16, 1)
    assert code.count("GetValue") == 1 and "table" not in code.partition("void RunVector")[2].partition("extern")[0]
    assert code.count("if (is_wanted)") == 1
    assert not re.search(r"if \((.+)\) \{\s*if \(\1\) \{", code)
