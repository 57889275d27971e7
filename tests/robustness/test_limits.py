"""The limits that docs/limits.md states."""

import subprocess
import sys

import numpy as np
import pytest

import asc2
import ascsim
from support import assert_equal, refused, unless_sanitized, whole_numbers

PAST_A_LIMIT = """
import resource, sys
import numpy as np
import asc2

@asc2.jit
def endless():
    endless()

@asc2.jit
def branching(depth: asc2.ConstExpr):
    if depth:
        branching(depth - 1)
        branching(depth - 1)

@asc2.jit(debug=True)
def kernel(x):
    tile = asc2.copy_in(asc2.global_tensor(x, [16, 16]), [0, 0], [16, 16])
    acc, is_first = asc2.zeros_acc([16, 16], asc2.float32), asc2.block_idx() == 0
    {body}

size = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (size + (256 << 20), resource.RLIM_INFINITY))
try:
    kernel[1](np.zeros(256, np.float32))
except asc2.CodegenError as error:
    print(error)
"""
OFTEN = "for i in asc2.static_range(99_999):\n        "


@pytest.mark.parametrize(
    "body, phrase",
    [
        ("endless()", "more than 32 deep"),
        ("branching(30)", "more than 100000 times"),
        ("for i in asc2.static_range(-2**31 + 1, 2**31 - 1): pass", "more than 100000 times"),
        (OFTEN + "for j in asc2.static_range(1000): pass", "more than 100000 times"),
        (OFTEN + "tile = tile" + ".exp()" * 100, "more than 200000 operations"),
        (OFTEN + "asc2.matmul_acc(acc, tile, tile); " * 100, "more than 200000 operations"),
        (OFTEN + "if is_first: pass\n        " * 100, "more than 200000 operations"),
    ],
    ids=["recursion", "tree", "range", "nest", "values", "operations", "branches"],
)
@unless_sanitized("every allocation is larger")
def test_a_kernel_past_a_limit_is_refused_in_little_memory(tmp_path, body, phrase):
    (tmp_path / "script.py").write_text(PAST_A_LIMIT.format(body=body))
    done = subprocess.run([sys.executable, "script.py"], cwd=tmp_path, capture_output=True, text=True)
    assert "script.py:" in done.stdout and phrase in done.stdout, done.stdout + done.stderr


@asc2.jit
def count(depth: asc2.ConstExpr, one):
    total = one
    if depth > 1:
        for _ in range(one):
            if one > 0:
                total = total + count(depth - 1, one)
    return total


def test_calls_reach_the_stated_depth_through_loops_and_branches():
    @asc2.jit
    def kernel(out, one):
        asc2.copy_out(count(32, one), asc2.global_tensor(out, [1]), [0])

    kernel[1](out := np.zeros(1, np.int32), 1)
    assert out[0] == 32


def test_thousands_of_live_tiles_get_bytes_of_their_own():
    @asc2.jit
    def reverse(x_ptr, count: asc2.ConstExpr):
        x, tiles = asc2.global_tensor(x_ptr, [count, 8]), []
        for i in asc2.static_range(count):
            tiles += [asc2.copy_in(x, [i, 0], [8])]
        for i in asc2.static_range(count):
            asc2.copy_out(tiles[i], x, [count - 1 - i, 0])

    expected = (x := np.arange(2000 * 8, dtype=np.int32).reshape(-1, 8))[::-1].copy()
    reverse[1](x, len(x))
    assert_equal(x, expected)


ROWS, COLUMNS = 2**22 + 16, 1024


@pytest.fixture
def huge(tmp_path):
    """Over 2^32 elements in a sparse file, so only the pages that are touched exist."""
    yield np.memmap(tmp_path / "huge", np.float16, "w+", shape=(ROWS, COLUMNS))
    (tmp_path / "huge").unlink()


@asc2.jit
def double(pointer, shape, offsets):
    tensor = asc2.global_tensor(pointer, shape)
    asc2.copy_out(asc2.copy_in(tensor, offsets, [16]) * 2, tensor, offsets)


@asc2.jit
def by_row(x, rows, row):
    double(x, [rows, COLUMNS], [row, 0])


@asc2.jit
def by_pointer(x, first, second):
    double(x + first + second, [16], [0])


@pytest.mark.parametrize(
    "row, kernel, numbers",
    [
        (ROWS - 1, by_row, [ROWS, ROWS - 1]),
        (ROWS - 1, by_row, [np.int64(ROWS), np.int64(ROWS - 1)]),
        (ROWS - 1, by_pointer, [np.int64((ROWS - 1) * COLUMNS), 0]),
        (2**21, by_pointer, [2**30, 2**30]),
    ],
)
def test_the_far_end_of_a_huge_tensor(huge, each_chip, row, kernel, numbers):
    huge[row, :16] = 3
    with ascsim.check() as report, ascsim.profile():
        kernel[1](huge, *numbers)
    assert_equal(huge[row, :17], [6] * 16 + [0])
    assert report.findings == []


def test_the_cube_and_the_scalar_unit_reach_the_far_end(huge, each_chip):
    @asc2.jit
    def kernel(x_ptr, row):
        x = asc2.global_tensor(x_ptr, [ROWS, COLUMNS])
        square = asc2.copy_in(x, [row, 0], [16, 16]) @ asc2.copy_in(x, [row, 0], [16, 16])
        asc2.copy_out(square.to(asc2.float16), x, [row, 16])
        asc2.copy_out(asc2.copy_in(x, [row, 1]), x, [row, 512])

    huge[-16:, :16] = corner = whole_numbers((16, 16))
    kernel[1](huge, ROWS - 16)
    assert_equal(huge[-16:, 16:32], corner @ corner)
    assert huge[-16, 512] == corner[0, 1] != 0


def test_what_the_language_holds_in_32_bits_is_refused_rather_than_wrapped(huge):
    @asc2.jit
    def flat(x, size):
        double(x, [size], [0])

    @asc2.jit
    def loop(x, size):
        for i in range(0, size, 16):
            double(x + i, [16], [0])

    for kernel, line in [(flat, "global_tensor"), (loop, "range")]:
        with refused(ascsim.DeviceError, "index-overflow", f"must fit in int32, but is {huge.size}", at=line):
            kernel[1](huge, np.int64(huge.size))
    with refused(ValueError, "does not fit in int32"):
        flat[1](huge, huge.size)


def test_an_offset_that_wraps_in_the_kernels_own_arithmetic_is_reported(huge):
    @asc2.jit
    def kernel(x, row):
        double(x + row * COLUMNS, [16], [0])

    with ascsim.check() as report:
        kernel[1](huge, ROWS - 1)
    assert {finding.code for finding in report.errors} == {"index-overflow"}
    with refused(ascsim.DeviceError, "gm-out-of-bounds"):
        kernel[1](huge, 2**21)
