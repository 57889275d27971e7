"""The operations that LLM kernels need, against NumPy."""

import numpy as np
import pytest
import torch

import asc2
import ascsim
from support import apply, assert_equal, assert_gives, random, refused, whole_numbers


@pytest.mark.parametrize("dtype", ["int32", "int16", "float32"])
def test_arange(each_chip, dtype):
    assert_gives(lambda: asc2.arange(300, asc2.DataType(dtype)), expected=np.arange(300, dtype=dtype))


@pytest.mark.parametrize("name", ["argmax", "argmin"])
@pytest.mark.parametrize("dtype", [np.float16, np.float32])
@pytest.mark.parametrize("dim", [None, 0, -1])
@pytest.mark.parametrize("has_nan", [False, True])
def test_the_position_of_the_first_extreme(each_chip, name, dtype, dim, has_nan):
    x = whole_numbers((8, 48), dtype)
    if has_nan:
        x[5, 30] = np.nan
    assert_gives(lambda x: getattr(asc2, name)(x, dim), x, expected=np.asarray(getattr(x, name)(dim), np.int32))


@pytest.mark.parametrize("dtype", [np.float16, np.float32])
def test_mean_clamp_and_sigmoid(each_chip, dtype):
    x = whole_numbers((8, 32), dtype)
    assert_gives(lambda x: asc2.mean(x, -1, keep_dims=True), x, expected=x.mean(-1, keepdims=True))
    assert_gives(asc2.mean, x, expected=np.asarray(x.mean()))
    assert_gives(lambda x: asc2.clamp(x, -1, 2) + x.clamp(max=0), x, expected=x.clip(-1, 2) + x.clip(max=0))
    np.testing.assert_allclose(apply(asc2.sigmoid, x, like=x), 1 / (1 + np.exp(-x.astype(float))), rtol=2e-3)


def test_comparisons_combine_and_broadcast(each_chip):
    def choose(where, x, row, column):
        return where((((x > 0) & ~(row > 1)) | (column < -2)) ^ (x == 2), x, row) + where(row < 0, x, column)

    arrays = [whole_numbers(shape, np.float32) for shape in ((5, 24), (24,), (5, 1))]
    assert_gives(lambda *tiles: choose(asc2.where, *tiles), *arrays, expected=choose(np.where, *arrays))


def test_bitcast(each_chip):
    x = random(24)
    assert_gives(lambda x: (x.view(asc2.int32) >> 23) & 255, x, expected=(x.view(np.int32) >> 23) & 255)
    with refused(RuntimeError, "one width"):
        apply(lambda x: asc2.bitcast(x, asc2.int16), x, like=x)


@pytest.mark.parametrize("dtype", [np.float16, np.int32])
def test_reindex(each_chip, dtype):
    x, index = whole_numbers((4, 16), dtype), (np.arange(48, dtype=np.int32) * 7 % 64).reshape(3, 16)
    assert_gives(asc2.reindex, x, index, expected=x.ravel()[index])


def test_reindex_outside_its_tile_is_reported():
    x = random(8)
    with ascsim.check(), pytest.raises(ascsim.DeviceError):
        apply(asc2.reindex, x, np.full(8, 10**6, np.int32), like=x)


def test_none_and_torch_dtypes_are_constants():
    @asc2.jit
    def kernel(out_ptr, bias_ptr, dtype):
        assert out_ptr.dtype == dtype
        tile = asc2.full([16], 1.0).to(dtype) + asc2.zeros([16], dtype)
        if bias_ptr is not None:
            tile += asc2.copy_in(asc2.global_tensor(bias_ptr, [16]), [0], [16])
        asc2.copy_out(tile, asc2.global_tensor(out_ptr, [16]), [0])

    for bias, expected in [(None, 1), (np.full(16, 2, np.float16), 3)]:
        kernel[1](out := np.zeros(16, np.float16), bias, torch.float16)
        assert_equal(out, [expected] * 16)


@pytest.mark.parametrize("page, head, tokens", [(1, 1, 16), (2, 0, 11), (4, 0, 16), (1, 2, 16)])
def test_one_head_of_a_paged_cache_feeds_a_matmul(each_chip, page, head, tokens):
    @asc2.jit
    def kernel(q_ptr, cache_ptr, out_ptr, page, head, tokens):
        q = asc2.copy_in(asc2.global_tensor(q_ptr, [16, 32]), [0, 0], [16, 32])
        cache = asc2.global_tensor(cache_ptr, [4, tokens, 2, 32])
        keys = asc2.copy_in(cache, [page, 0, head, 0], [1, 16, 1, 32]).reshape(16, 32)
        asc2.copy_out(q @ keys.T, asc2.global_tensor(out_ptr, [16, 16]), [0, 0])

    q, cache = whole_numbers((16, 32)), whole_numbers((4, tokens, 2, 32))
    kernel[1](q, cache, out := np.ones((16, 16), np.float32), page, head, tokens)
    padded = np.pad(cache, [(0, 1), (0, 16 - tokens), (0, 1), (0, 0)])
    assert_equal(out, q @ padded[page, :, head].T)


@pytest.mark.parametrize("dtype", [np.float16, np.float32])
def test_computed_operands_are_transposed_as_they_move_to_l0(on_950, dtype):
    a, b = whole_numbers((32, 16), dtype), whole_numbers((48, 32), dtype)
    assert_gives(lambda a, b: (a + 1).T @ (b + 1).T + 0, a, b, expected=((a + 1).T @ (b + 1).T).astype(np.float32))


@pytest.mark.parametrize("dtype", [np.int8, np.float16, np.int64])
def test_get_value_reads_one_element(each_chip, dtype):
    @asc2.jit
    def kernel(x_ptr, out_ptr, count):
        tile = asc2.to_asc(asc2.copy_in(asc2.global_tensor(x_ptr, [2, 32]), [0, 0], [2, 32]))
        for i in range(count):
            asc2.copy_out(asc2.from_asc(tile, "UB").get_value(63 - i), asc2.global_tensor(out_ptr, [64]), [i])

    x, out = whole_numbers((2, 32), dtype), np.zeros(64, dtype)
    kernel[1](x, out, 64)
    assert_equal(out, x.ravel()[::-1])
    with refused(ascsim.DeviceError, "has the index -1", "64 elements", at="get_value"):
        kernel[1](x, out, 65)


def test_empty_takes_a_location():
    assert_gives(lambda: asc2.full_like(asc2.empty([8], asc2.int32, "UB"), 2), expected=np.full(8, 2, np.int32))
    with refused(ValueError, "nowhere"):
        apply(lambda x: asc2.empty_like(x, "nowhere"), random(8), like=random(8))
