"""Copies between global memory and UB."""

import itertools

import numpy as np
import pytest

import asc2
import ascsim
from asc2 import ConstExpr
from support import FLOATS, INTEGERS, assert_equal, random, refused, whole_numbers


@asc2.jit
def load(x, x_shape: ConstExpr, out, offsets: ConstExpr, shape: ConstExpr, options: ConstExpr, axes: ConstExpr, zero):
    at = list(offsets)
    at[-1] += zero
    tile = asc2.copy_in(asc2.global_tensor(x, x_shape), at, shape, **options)
    if axes:
        tile = tile.transpose(*axes)
    asc2.copy_out(tile, asc2.global_tensor(out, tile.shape), [0] * tile.rank)


def window(offsets, shape):
    return tuple(slice(start, start + size) for start, size in zip(offsets, shape, strict=True))


def check_load(x, offsets, shape, axes=None, **options):
    expected = np.full(shape, options.get("pad_value", 0), x.dtype)
    whole_rank = [1] * (x.ndim - len(shape)) + list(options.get("real_shape", shape))
    inside = x[window(offsets, whole_rank)]
    if inside.size:
        inside = inside.reshape(inside.shape[-len(shape) :])
        expected[window([0] * len(shape), inside.shape)] = inside
    expected = expected.transpose(axes or range(len(shape)))
    out = np.full(expected.shape, 55, x.dtype)
    load[1](x, x.shape, out, offsets, shape, options, axes, 0)
    assert_equal(out, expected)


@pytest.mark.parametrize("dtype", [*INTEGERS, *FLOATS, np.float64, np.uint8])
def test_a_load_is_clipped_in_each_dimension_and_padded(each_chip, dtype):
    x = random((5, 7, 45), dtype, 1, 99)
    pad = 9 if x.itemsize < 8 or "950" in each_chip else 0
    for offsets, shape in [
        ([0, 0, 0], [2, 3, 32]),
        ([4, 5, 38], [2, 4, 64]),
        ([2, 6, 3], [3, 96]),
        ([2, 3, 44], [5]),
        ([5, 0, 0], [2, 32]),
        ([0, 9, 50], [2, 2, 32]),
    ]:
        check_load(x, offsets, shape, pad_value=pad)
    check_load(x, [1, 1, 1], [2, 4, 32], real_shape=[1, 3, 5])
    check_load(x, [1, 1, 1], [4, 32], real_shape=[3, 0], pad_value=pad)


def test_more_rows_than_one_copy_can_have(each_chip):
    check_load(random((5000, 9)), [3, 2], [6000, 8], pad_value=-1)


@pytest.mark.parametrize("axes", list(itertools.permutations(range(3))))
def test_a_transposed_load_is_padded_first(each_chip, axes):
    check_load(random((9, 13, 11)), [2, 1, 0], [8, 16, 24], axes, pad_value=-1)


def test_a_transposed_load_needs_no_second_tile(on_950):
    check_load(random((250, 250)), [0, 0], [248, 256], (1, 0), pad_value=0)


def test_a_transposed_store_needs_no_second_tile(each_chip):
    @asc2.jit
    def kernel(x, out):
        tile = asc2.copy_in(asc2.global_tensor(x, [24, 32, 64]), [0, 0, 0], [24, 32, 64]) + 1
        asc2.copy_out(tile.transpose(1, 0, 2), asc2.global_tensor(out, [30, 24, 60]), [0, 0, 0])

    x = random((24, 32, 64))
    kernel[1](x, out := np.zeros((30, 24, 60), np.float32))
    assert_equal(out, (x + 1).transpose(1, 0, 2)[:30, :, :60])


@pytest.mark.parametrize("rows, columns, written", [(9, 9, (2, 5)), (1, 3, (1, 3)), (0, 3, (0, 0)), (-4, 99, (0, 0))])
def test_a_store_writes_only_the_clipped_region(rows, columns, written):
    @asc2.jit
    def kernel(out, rows, columns):
        asc2.copy_out(asc2.full([4, 8], 1.0), asc2.global_tensor(out + 7, [3, 7]), [1, 2], real_shape=[rows, columns])

    out, expected = np.zeros((2, 5, 7), np.float32)
    kernel[1](out, rows, columns)
    expected[window([2, 2], written)] = 1
    assert_equal(out, expected)


def test_scalars_and_one_element_tiles_are_converted_as_they_are_stored():
    @asc2.jit
    def kernel(x_ptr, out_ptr):
        x, out = asc2.global_tensor(x_ptr, [2, 3]), asc2.global_tensor(out_ptr, [3])
        asc2.copy_out(asc2.copy_in(x, [1, 2]) * 2, out, [0])
        asc2.copy_out(asc2.copy_in(x, [0, 1], [1]).reshape(1, 1), out, [1])
        asc2.copy_out(-7.9, out, [2])

    kernel[1](np.arange(6, dtype=np.float32) + 0.75, out := np.zeros(3, np.int16))
    assert_equal(out, [11, 1, -7])


def test_scalar_accesses_and_copies_see_each_other():
    @asc2.jit
    def kernel(pointer):
        x = asc2.global_tensor(pointer, [8])
        asc2.copy_out(5, x, [0])
        asc2.copy_out(asc2.copy_in(x, [0], [8]) + 1, x, [0])
        asc2.copy_out(asc2.copy_in(x, [0]) * 2, x, [1])

    kernel[1](x := np.zeros(8, np.int32))
    assert_equal(x, [6, 12, 1, 1, 1, 1, 1, 1])


@pytest.mark.faulty("gm-out-of-bounds")
def test_a_stray_scalar_access_reads_zero_or_is_dropped_and_warns_once():
    @asc2.jit
    def kernel(pointer):
        x = asc2.global_tensor(pointer, [2])
        asc2.copy_out(asc2.copy_in(x, [2]) + 1, x, [0])
        asc2.copy_out(9, x, [3])

    memory = np.full(4, 5, np.int32)
    with pytest.warns(ascsim.DeviceWarning, match="gm-out-of-bounds") as warnings:
        kernel[1](memory[:2])
    assert len(warnings) == 1 and "taken as 0" in str(warnings[0].message)
    assert_equal(memory, [1, 5, 5, 5])


def test_an_iteration_reads_what_the_last_one_stored_under_gm_barrier():
    @asc2.jit
    def kernel(pointer):
        x = asc2.global_tensor(pointer, [5, 8])
        for row in range(4, unroll_factor=2, gm_barrier=True):
            asc2.copy_out(asc2.copy_in(x, [row, 0], [8]) * 2, x, [row + 1, 0])

    kernel[1](x := np.ones((5, 8), np.float32))
    assert_equal(x[:, 0], [1, 2, 4, 8, 16])


@pytest.mark.parametrize("dtype", [np.int16, np.int32, *FLOATS])
@pytest.mark.parametrize(
    "atomic, combine", [(asc2.atomic_add, np.sum), (asc2.atomic_max, np.max), (asc2.atomic_min, np.min)]
)
def test_atomics(each_chip, dtype, atomic, combine):
    @asc2.jit
    def kernel(x, out):
        row = asc2.copy_in(asc2.global_tensor(x, [41, 21]), [asc2.block_idx() + 1, 0], [32])
        atomic(row, asc2.global_tensor(out, [21]), [0])

    x = whole_numbers((41, 21), dtype)
    kernel[40](x, out := x[0].copy())
    assert_equal(out, combine(x.astype(np.float32), 0))


@pytest.mark.parametrize("index_dtype", INTEGERS)
@pytest.mark.parametrize("dtype", [np.float16, np.int64])
def test_gather(on_950, index_dtype, dtype):
    @asc2.jit
    def kernel(x, index, out, count):
        indices = asc2.copy_in(asc2.global_tensor(index, [6]), [0], [6])
        tile = asc2.gather(asc2.global_tensor(x, [2, 6, 3, 13]), [1, 2], 1, indices, num_indices=count, pad_value=-1)
        asc2.copy_out(tile, asc2.global_tensor(out, [count, 3, 16]), [0, 0, 0])

    x, out, expected = random((2, 6, 3, 13), dtype, 0, 99), np.zeros((5, 3, 16), dtype), np.full((5, 3, 16), -1)
    kernel[1](x, np.array([3, -1, 0, 4, 3, 1], index_dtype), out, 5)
    expected = expected.astype(dtype)
    expected[[0, 2, 4], :, :13] = x[1, [5, 2, 5]]
    assert_equal(out, expected)


def test_gather_past_a_leading_edge_gives_padding():
    @asc2.jit
    def kernel(x, out):
        tile = asc2.gather(asc2.global_tensor(x, [2, 4, 8]), [2, 0], 1, asc2.zeros([1]), pad_value=-1)
        asc2.copy_out(tile, asc2.global_tensor(out, [1, 8]), [0, 0])

    kernel[1](random((3, 4, 8)), out := np.zeros(8, np.float32))
    assert_equal(out, [-1] * 8)


@pytest.mark.parametrize("width", [5, 11])
def test_scatter_skips_bad_indices_and_the_last_duplicate_wins(each_chip, width):
    @asc2.jit
    def kernel(x, index, out, width):
        rows = asc2.copy_in(asc2.global_tensor(x, [5, 8]), [0, 0], [5, 8])
        indices = asc2.copy_in(asc2.global_tensor(index, [5]), [0], [5])
        asc2.scatter(rows, 0, indices, asc2.global_tensor(out, [4, width]), [1])

    x, (out, expected) = random((5, 8)), np.zeros((2, 4, width), np.float32)
    kernel[1](x, np.array([2, 3, 0, -1, 2], np.int32), out, width)
    expected[[1, 3], :8] = x[[2, 4], :width]
    assert_equal(out, expected)


@asc2.jit
def with_tensor(pointer, action: ConstExpr):
    action(asc2.global_tensor(pointer, [4, 8]))


@pytest.mark.parametrize(
    "action, kind, phrase",
    [
        (lambda x: asc2.copy_in(x, [0], [8]), ValueError, "offsets has 1"),
        (lambda x: asc2.copy_in(x, [0, 0.5], [8]), TypeError, "offsets"),
        (lambda x: asc2.copy_in(x, 0, [8]), TypeError, "offsets"),
        (lambda x: asc2.copy_in(x, [0, 0], [4, 5]), RuntimeError, "have 20 bytes"),
        (lambda x: asc2.copy_in(x, [0, 0], [2, 4, 8]), RuntimeError, "more dimensions"),
        (lambda x: asc2.copy_in(x, [0, 0], [8], "L3"), ValueError, "L3"),
        (lambda x: asc2.copy_in(x, [0, 0], [8], real_shape=[9]), RuntimeError, "real_shape"),
        (lambda x: asc2.copy_in(x, [0, 0], [8], real_shape=[1, 1]), ValueError, "real_shape"),
        (lambda x: asc2.copy_in(x, [0, 0], pad_value=1), ValueError, "pad_value"),
        (lambda x: asc2.copy_in(x, [-1, 0], [8]), ascsim.DeviceError, "gm-out-of-bounds"),
        (lambda x: asc2.copy_out(asc2.zeros([8]), x, [0, 0]), RuntimeError, "dtype int32"),
        (lambda x: asc2.copy_out(1, x, [0, 0], real_shape=[1]), ValueError, "real_shape"),
        (lambda x: asc2.copy_out(x, x, [0, 0]), TypeError, "`src`"),
        (lambda x: asc2.gather(x, [0, 0], 1, asc2.zeros([2])), NotImplementedError, "last dimension"),
        (lambda x: asc2.gather(x, [0], 2, asc2.zeros([2])), ValueError, "dim"),
        (lambda x: asc2.scatter(asc2.zeros([2, 8]), 0, asc2.zeros([2]), x, [0]), ValueError, "dtype"),
        (lambda x: x.shape[2], IndexError, "out of range"),
    ],
)
def test_misuse(action, kind, phrase):
    with refused(kind, phrase):
        with_tensor[1](random((4, 8)), action)


@pytest.mark.parametrize(
    "access",
    [
        lambda x, n: asc2.copy_in(x, [1, n], [1, 8], pad_value=0),
        lambda x, n: asc2.copy_in(x, [1, -1], [8]),
        lambda x, n: asc2.copy_in(x, [1, n], [2, 8], "L1"),
        lambda x, n: asc2.copy_out(asc2.full([8], 1.0), x, [1, n]),
        lambda x, n: asc2.atomic_add(asc2.full([8], 1.0), x, [1, n]),
        lambda x, n: asc2.gather(x, [n], 0, asc2.full([1], 2)),
        lambda x, n: asc2.gather(x, [1], 0, asc2.full([1], n), check_bounds=False),
    ],
)
def test_a_copy_at_a_negative_index_stops(access):
    @asc2.jit
    def kernel(pointer, n):
        access(asc2.global_tensor(pointer, [4, 8]), n)

    with refused(ascsim.DeviceError, "gm-out-of-bounds", "index -1", "`pointer`"):
        kernel[1](memory := np.zeros(32, np.float32), -1)
    assert not memory.any()


def test_a_copy_that_moves_nothing_may_have_a_negative_index():
    @asc2.jit
    def kernel(pointer, column):
        x = asc2.global_tensor(pointer, [2, 8])
        asc2.copy_out(asc2.copy_in(x, [1, column], [8], real_shape=[column], pad_value=3), x, [0, 0])

    kernel[1](memory := np.zeros((2, 8), np.float32), -1)
    assert_equal(memory, [[3] * 8, [0] * 8])


@pytest.mark.faulty("gm-out-of-bounds")
@pytest.mark.parametrize("column", [8, -1])
@pytest.mark.parametrize("access", [asc2.copy_in, lambda x, at: asc2.copy_out(1, x, at)], ids=["load", "store"])
def test_a_scalar_access_outside_the_declared_shape_warns_once(access, column):
    @asc2.jit
    def kernel(pointer, column):
        for row in range(1, 3):
            access(asc2.global_tensor(pointer, [4, 8]), [row, column])

    with pytest.warns(ascsim.DeviceWarning, match=f"index {column} in dimension 1, whose declared size is 8") as warned:
        kernel[1](np.zeros(32, np.int32), column)
    assert len(warned) == 1


@pytest.mark.parametrize("count", [0, 1, asc2.ConstExpr(0), asc2.ConstExpr(1)])
def test_a_tile_of_one_element_follows_real_shape(count):
    @asc2.jit
    def kernel(pointer, count):
        asc2.copy_out(asc2.full([1, 1], 5), asc2.global_tensor(pointer, [1, 1]), [0, 0], real_shape=[1, count])

    kernel[1](out := np.zeros(1, np.int32), count)
    assert out[0] == 5 * getattr(count, "value", count)
