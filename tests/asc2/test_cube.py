import numpy as np
import pytest

import asc2
from asc2 import ConstExpr
from support import FLOATS, assert_equal, bfloat16, dtype_of, random, refused, whole_numbers

pytestmark = pytest.mark.usefixtures("each_chip")
SHAPES = [(1, 1, 1), (1, 32, 11), (11, 19, 41), (47, 21, 35), (16, 8, 24), (64, 64, 128)]


def whole(pointer, shape, location="Auto"):
    return asc2.copy_in(asc2.global_tensor(pointer, shape), [0] * len(shape), shape, location)


def store(tile, pointer):
    asc2.copy_out(tile, asc2.global_tensor(pointer, tile.shape), [0] * tile.rank)


def exact(a, b):
    return a.astype(np.float64) @ b.astype(np.float64)


def blank(*shape, dtype=np.float32):
    return np.full(shape, np.nan, dtype)


@asc2.jit
def product(a, b, c, m, k, n, transpose_a: ConstExpr = False, transpose_b: ConstExpr = False, hf32: ConstExpr = False):
    left = whole(a, [k, m], "L0A").T if transpose_a else whole(a, [m, k], "L0A")
    right = asc2.transpose(whole(b, [n, k], "L0B")) if transpose_b else whole(b, [k, n], "L0B")
    store(asc2.matmul(left, right, hf32=hf32), c)


@pytest.mark.parametrize("dtype", FLOATS)
@pytest.mark.parametrize("transpose_a, transpose_b", [(False, False), (True, False), (False, True), (True, True)])
def test_any_shape_in_any_orientation(dtype, transpose_a, transpose_b):
    for m, k, n in SHAPES:
        a, b, c = whole_numbers((m, k), dtype), whole_numbers((k, n), dtype), blank(m, n)
        product[1](
            a.T.copy() if transpose_a else a, b.T.copy() if transpose_b else b, c, m, k, n, transpose_a, transpose_b
        )
        assert_equal(c, exact(a, b))


def test_each_output_is_one_chain_of_fused_multiply_adds():
    a, b, c = random((5, 70)), random((70, 9)), blank(5, 9)
    product[1](a, b, c, 5, 70, 9)
    chain = np.zeros((5, 9), np.float32)
    for k in range(70):
        chain = (np.outer(a[:, k].astype(np.longdouble), b[k]) + chain).astype(np.float32)
    assert_equal(c, chain)


def test_hf32_rounds_to_the_mantissa_of_the_chip(each_chip):
    a, c = np.array([[1 + 2**-11, 1 + 2**-13]], np.float32), blank(1, 2)
    product[1](a, np.eye(2, dtype=np.float32), c, 1, 2, 2, hf32=True)
    assert_equal(c, [[1 if "950" in each_chip else 1 + 2**-11, 1]])


@asc2.jit
def tiled(a_ptr, b_ptr, c_ptr, m, k, n, tile: ConstExpr, unroll: ConstExpr, bias_ptr):
    a, b = asc2.global_tensor(a_ptr, [m, k]), asc2.global_tensor(b_ptr, [k, n])
    c = asc2.global_tensor(c_ptr, [m, n])
    for row in range(asc2.block_idx() * tile[0], m, asc2.block_num() * tile[0]):
        for column in range(0, n, tile[2], unroll_factor=unroll):
            bias = None if bias_ptr is None else asc2.copy_in(asc2.global_tensor(bias_ptr, [n]), [column], [tile[2]])
            acc = asc2.zeros_acc([tile[0], tile[2]], asc2.float32, bias=bias)
            for at in range(0, k, tile[1], unroll_factor=unroll):
                asc2.matmul_acc(acc, asc2.copy_in(a, [row, at], tile[:2]), asc2.copy_in(b, [at, column], tile[1:]))
            asc2.copy_out(acc, c, [row, column])


NO_BIAS = ConstExpr(None)


@pytest.mark.parametrize("dtype", FLOATS)
@pytest.mark.parametrize("unroll", [1, 2, 4, 100])
def test_tiles_that_overhang_are_clipped_and_k_is_filled_with_zeros(dtype, unroll):
    poison = np.full((64, 64), np.nan, dtype)
    product[1](poison, poison, blank(64, 64), 64, 64, 64)
    a, b, c = whole_numbers((70, 45), dtype), whole_numbers((45, 83), dtype), blank(71, 83)
    tiled[2](a, b, c, 70, 45, 83, (32, 32, 48), unroll, NO_BIAS)
    assert_equal(c, np.vstack([exact(a, b), blank(1, 83)]))


@pytest.mark.parametrize("bias_dtype", FLOATS)
@pytest.mark.parametrize("k", [0, 1, 100])
def test_an_accumulator_starts_as_its_bias_even_with_no_product(bias_dtype, k):
    a, b, bias, c = whole_numbers((20, k)), whole_numbers((k, 50)), whole_numbers(50, bias_dtype), blank(20, 50)
    tiled[1](a, b, c, 20, k, 50, (16, 32, 24), 2, bias)
    assert_equal(c, exact(a, b) + bias.astype(np.float64))
    tiled[1](a, b, c, 20, k, 50, (16, 32, 24), 2, NO_BIAS)
    assert_equal(c, exact(a, b))


@pytest.mark.parametrize("bias_dtype", FLOATS)
def test_a_bias_fits_beside_operands_that_fill_their_memories(bias_dtype):
    @asc2.jit
    def kernel(a, b, bias, c):
        store(asc2.matmul(whole(a, [128, 256], "L0A"), whole(b, [256, 128], "L0B"), whole(bias, [128], "BT")), c)

    a, b, bias, c = (
        whole_numbers((128, 256)),
        whole_numbers((256, 128)),
        whole_numbers(128, bias_dtype),
        blank(128, 128),
    )
    kernel[1](a, b, bias, c)
    assert_equal(c, exact(a, b) + bias.astype(np.float64))


def test_rows_longer_than_the_pitch_field():
    a, b, c = whole_numbers((3, 70_000)), whole_numbers((70_000, 2)), blank(3, 2)
    tiled[1](a, b, c, 3, 70_000, 2, (16, 1024, 16), 2, NO_BIAS)
    assert_equal(c, exact(a, b))


@pytest.mark.parametrize("dtype", FLOATS)
def test_relu_and_cast_leave_the_accumulator_as_it_was(dtype):
    @asc2.jit
    def kernel(a, b, narrow, wide, dtype):
        c = whole(a, [20, 40]) @ whole(b, [40, 24])
        store(asc2.relu(c).to(dtype), narrow)
        store(c, wide)

    a, b, narrow, wide = (
        random((20, 40), np.float16),
        random((40, 24), np.float16),
        blank(20, 24, dtype=dtype),
        blank(20, 24),
    )
    kernel[1](a, b, narrow, wide, dtype_of(dtype))
    np.testing.assert_allclose(wide, exact(a, b), atol=1e-4)
    assert_equal(narrow, np.maximum(wide, 0).astype(dtype))


@pytest.mark.parametrize("dtype", [np.float16, bfloat16])
@pytest.mark.parametrize("route", [["L1", "L0A"], ["L0A"], []])
def test_a_result_feeds_the_next_product_through_l1(dtype, route):
    @asc2.jit
    def kernel(a, b, c):
        right = whole(b, [21, 21], "L0B")
        first = (whole(a, [35, 21], "L0A") @ right).relu().to(a.dtype)
        for i in asc2.static_range(len(route)):
            first = first.to(route[i])
        store(first @ right, c)

    a, b, c = whole_numbers((35, 21), dtype), whole_numbers((21, 21), dtype), blank(35, 21)
    kernel[1](a, b, c)
    assert_equal(c, exact(np.maximum(exact(a, b), 0).astype(dtype), b))


@pytest.mark.parametrize("dtype", FLOATS)
@pytest.mark.parametrize("transposed", [False, True])
def test_windows_of_l1_start_on_any_row(dtype, transposed):
    @asc2.jit
    def kernel(x, c, row, column):
        staged = whole(x, [48, 64], "L1").T if transposed else whole(x, [64, 48], "L1")
        store(asc2.copy(staged, [row, column], [10, 20], "L0A") @ asc2.copy(staged, [column, row], [20, 30], "L0B"), c)

    x, c = whole_numbers((64, 48), dtype), blank(10, 30)
    kernel[1](x.T.copy() if transposed else x, c, 16, 16)
    assert_equal(c, exact(x[16:26, 16:36], x[16:36, 16:46]))

    @asc2.jit
    def last_rows(x, c, row):
        staged = whole(x, [64, 48], "L1")
        store(asc2.copy(staged, [row, 0], [5, 48], "L0A") @ asc2.copy(staged, [row, 0], [5, 48], "L0B").T, c)

    last_rows[1](x, c := blank(5, 5), 59)
    assert_equal(c, exact(x[59:], x[59:].T))


def test_leading_ones_are_reshaped_away_in_the_copies():
    @asc2.jit
    def kernel(x, out):
        left = asc2.copy_in(asc2.global_tensor(x, [2, 16, 16]), [1, 0, 0], [1, 16, 16]).reshape(16, 16)
        store(asc2.matmul(left, whole(x, [16, 16]), whole(x, [1, 16], "L1").ravel().to("BT")).expand_dims(0), out)

    x, c = whole_numbers((2, 16, 16)), blank(16, 16)
    kernel[1](x, c)
    assert_equal(c, exact(x[1], x[0]) + x[0, 0])


def test_a_bias_is_not_replaced_under_its_accumulator():
    @asc2.jit
    def kernel(x, out):
        bias = whole(x, [16], "BT")
        for _ in range(2):
            acc = asc2.zeros_acc([16, 16], asc2.float32, bias=bias)
            bias = whole(x + 16, [16], "BT")
            store(acc, out)

    with refused(RuntimeError, "`bias`", "still needed"):
        kernel[1](whole_numbers(32), blank(16, 16))


def test_an_auto_tile_serves_both_sides():
    @asc2.jit
    def gram(x, c):
        tile = whole(x, [20, 36])
        store(tile @ tile.T, c)

    x, c = whole_numbers((20, 36)), blank(20, 20)
    gram[1](x, c)
    assert_equal(c, exact(x, x.T))


def test_a_branch_chooses_an_operand_and_a_name_is_reused():
    @asc2.jit
    def kernel(a, other, b, c, first):
        left = whole(a, [16, 16]) if first else whole(other, [16, 16])
        result = left @ whole(b, [16, 16])
        for _ in range(1):
            result = left @ whole(b, [16, 16])
            store(result, c)

    a, other, b, c = *whole_numbers((3, 16, 16)), blank(16, 16)
    for first in (True, False):
        kernel[1](a, other, b, c, first)
        assert_equal(c, exact(a if first else other, b))


def test_blocks_add_their_products_atomically():
    @asc2.jit
    def split_k(a_ptr, b_ptr, c_ptr, k):
        share = k // asc2.block_num()
        a = asc2.copy_in(asc2.global_tensor(a_ptr, [16, k]), [0, asc2.block_idx() * share], [16, share])
        b = asc2.copy_in(asc2.global_tensor(b_ptr, [k, 16]), [asc2.block_idx() * share, 0], [share, 16])
        asc2.atomic_add(a @ b, asc2.global_tensor(c_ptr, [16, 16]), [0, 0])

    a, b = whole_numbers((16, 240)), whole_numbers((240, 16))
    for blocks in (1, 3, 24):
        split_k[blocks](a, b, c := np.ones((16, 16), np.float32), 240)
        assert_equal(c, exact(a, b) + 1)


def test_cube_and_vector_cores_meet_in_global_memory():
    @asc2.jit
    def kernel(a, b, workspace, out, rows):
        row = asc2.copy_in(asc2.global_tensor(rows, [1]), [0])
        left = asc2.copy_in(asc2.global_tensor(a, [32, 16]), [row, 0], [16, 16])
        store(left @ whole(b, [16, 16]), workspace)
        store(whole(workspace, [16, 16]) * 2, out)

    a, b, out = whole_numbers((32, 16)), whole_numbers((16, 16)), blank(16, 16)
    kernel[1](a, b, blank(16, 16), out, np.array([9], np.int32))
    assert_equal(out, 2 * exact(a[9:25], b))
