"""How many blocks a launch has."""

import numpy as np
import pytest

import asc2
import ascsim
from asc2 import ConstExpr
from small_kernels import copy, put, ramp
from support import assert_equal, refused


@pytest.mark.parametrize("blocks", [0, -1, 65536, 10**30])
def test_a_block_count_out_of_range(blocks):
    with refused(ValueError, "65535", str(blocks), at="copy[blocks]") as caught:
        copy[blocks](ramp(), ramp())
    assert isinstance(caught.value, ascsim.DeviceError) and caught.value.code == "launch-invalid"


@pytest.mark.parametrize("blocks", [2.0, "2", True])
def test_a_block_count_that_is_no_integer(blocks):
    with refused(TypeError, "block count"):
        copy[blocks](ramp(), ramp())


@asc2.jit
def count_blocks(out, uses_cube: ConstExpr, matrix):
    if uses_cube:
        asc2.copy_in(asc2.global_tensor(matrix, [4, 4]), [0, 0], [4, 4], "L1")
    if asc2.block_idx() == asc2.block_num() - 1:
        put(out, asc2.block_num())


@pytest.mark.parametrize(
    "launch, uses_cube, expected",
    [(65535, False, 65535), ((np.int64(3), None), False, 3), (None, False, 48), (None, True, 24)],
)
def test_block_counts(launch, uses_cube, expected):
    count_blocks[launch](out := np.zeros(1, np.int32), uses_cube, ramp())
    assert out[0] == expected


def test_all_cores_means_the_vector_cores_from_the_start():
    @asc2.jit
    def kernel(out, size):
        put(out + asc2.block_idx() * 16, asc2.full([size // asc2.block_num()], 1.0).sum())

    kernel[None](out := np.zeros((48, 16), np.float32), 48 * 32768)
    assert_equal(out[:, 0], [32768] * 48)


def test_all_cores_means_the_cube_cores_for_a_product():
    @asc2.jit
    def kernel(x_ptr, out_ptr, m):
        rows = m // asc2.block_num()
        x, at = asc2.global_tensor(x_ptr, [m, 16]), [asc2.block_idx() * rows, 0]
        product = asc2.copy_in(x, at, [rows, 16]) @ asc2.copy_in(x, [0, 0], [16, 16])
        asc2.copy_out(product, asc2.global_tensor(out_ptr, [m, 16]), at)

    kernel[None](np.ones((24, 16), np.float16), out := np.zeros((24, 16), np.float32), 24)
    assert_equal(out, np.full((24, 16), 16))


def test_a_grid_is_not_taken_for_a_block_count_and_a_stream():
    target = np.zeros(16, np.float32)
    with refused(TypeError, "(2, 4) looks like a grid", at="copy[2, 4]"):
        copy[2, 4](ramp(), target)
    copy[1, asc2.runtime.current_stream()](ramp(), target)
    assert_equal(target, ramp())
