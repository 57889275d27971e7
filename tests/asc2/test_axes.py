"""Reductions, scans, norms and shapes."""

import itertools

import numpy as np
import pytest
import torch

import asc2
from support import FLOATS, INTEGERS, apply, assert_equal, assert_gives, bfloat16, random, refused, whole_numbers


@pytest.mark.parametrize("name", ["sum", "max", "min", "prod"])
@pytest.mark.parametrize(
    "shape, dims",
    [
        ((5, 16), (1,)),
        ((5, 16), (0,)),
        ((1, 9), (1,)),
        ((7, 3), (1,)),
        ((7, 3), (0,)),
        ((2, 3, 8), (1,)),
        ((2, 3, 5), (1,)),
        ((2, 3, 2), (0, 2)),
        ((4, 1), (1,)),
    ],
)
def test_reductions_along_dimensions(each_chip, name, shape, dims):
    x = whole_numbers(shape, np.float32) + 0.5
    if name == "prod":
        x = 2 ** np.round(x)
    if "950" not in each_chip and shape[0] > 1 and shape[-1] % 8 > 1:
        with refused(RuntimeError, "no multiple of 32", "Ascend950PR_9599"):
            apply(lambda tile: getattr(tile, name)(*dims), x, like=x)
        return
    for keep in (False, True):
        assert_gives(
            lambda tile, keep=keep: getattr(tile, name)(*dims, keep_dims=keep),
            x,
            expected=getattr(x, name)(dims, keepdims=keep),
        )


@pytest.mark.parametrize("dtype", INTEGERS + FLOATS)
def test_reduce_max_takes_every_dtype(on_950, dtype):
    x = random((4, 33), dtype, -100, 100)
    assert_gives(lambda tile: asc2.reduce_max(tile, 1), x, expected=x.max(1))
    assert_gives(lambda tile: asc2.reduce_min(tile, 0, 1, keep_dims=True), x, expected=x.min(keepdims=True))


@pytest.mark.parametrize("name", ["sum", "max", "min"])
@pytest.mark.parametrize("dtype", [np.float16, np.float32])
@pytest.mark.parametrize("shape", [(1,), (3, 37), (20_000,)])
def test_a_whole_tile_reduces_to_a_scalar(each_chip, name, dtype, shape):
    x = whole_numbers(shape, dtype)
    assert_gives(lambda tile: getattr(tile, name)(), x, expected=getattr(x.astype(np.float32), name)().astype(dtype))


def sklansky(x):
    x, step = x.copy(), 1
    while step < len(x):
        for i in range(len(x)):
            if i & step:
                x[i] += x[(i & ~(2 * step - 1)) + step - 1]
        step *= 2
    return x


@pytest.mark.parametrize("dtype", [np.float16, np.float32])
@pytest.mark.parametrize(
    "shape, axis",
    [
        ((5, 32), 0),
        ((5, 32), 1),
        ((5, 32), -1),
        ((13,), 0),
        ((2, 4112), 1),
        ((2, 4112), 0),
        ((9001,), 0),
        ((12, 1024), 1),
    ],
)
def test_cumsum_adds_in_order_in_float32(each_chip, dtype, shape, axis):
    x = random(shape, dtype)
    assert_gives(lambda tile: asc2.cumsum(tile, axis), x, expected=np.cumsum(x, axis, np.float32).astype(dtype))


@pytest.mark.parametrize("dtype", [np.float16, np.float32])
@pytest.mark.parametrize("axis", [0, 1])
def test_sklansky_adds_as_a_tree(on_950, dtype, axis):
    x = random((11, 48), dtype)
    expected = np.apply_along_axis(sklansky, axis, x.astype(np.float32)).astype(dtype)
    assert_gives(lambda tile: asc2.cumsum(tile, axis, algorithm="sklansky"), x, expected=expected)


def test_sklansky_needs_the_950():
    with refused(RuntimeError, "Sklansky", "950"):
        apply(lambda tile: asc2.cumsum(tile, 0, algorithm="sklansky"), random(8), like=random(8))


def assert_close(actual, expected):
    torch.testing.assert_close(
        torch.tensor(actual.astype(np.float64)),
        expected,
        atol=1e-6,
        rtol={2: 1e-3, 4: 1e-5}[actual.itemsize] * (8 if actual.dtype == bfloat16 else 1),
    )


def exact(*arrays):
    return [torch.tensor(array.astype(np.float64)) for array in arrays]


@pytest.mark.parametrize("dtype", [np.float16, np.float32])
@pytest.mark.parametrize("shape", [(37,), (5, 48)])
def test_softmax_and_rms_norm(each_chip, dtype, shape):
    x, gamma = random(shape, dtype), random(shape[-1], dtype, seed=1)
    assert_close(
        apply(lambda a, g: asc2.rms_norm(a, g, 0.25), x, gamma, like=x),
        torch.rms_norm(exact(x)[0], shape[-1:], exact(gamma)[0], 0.25),
    )
    x[..., 3] = -np.inf
    assert_close(apply(asc2.softmax, x, like=x), torch.softmax(*exact(x), -1))


@pytest.mark.parametrize("dtype", FLOATS)
@pytest.mark.parametrize("shape", [(37,), (5, 48)])
def test_layer_norm(on_950, dtype, shape):
    inputs = random(shape, dtype), random(shape[-1], dtype, seed=1), random(shape[-1], dtype, seed=2)
    x, gamma, beta = exact(*inputs)
    rows = x.reshape(-1, shape[-1])
    statistic, variance = np.zeros(len(rows), np.float32), rows.var(1, correction=0)

    def result(position, like, **options):
        return apply(lambda *tiles: asc2.layer_norm(*tiles, 0.25, **options)[position], *inputs, like=like)

    assert_close(result(0, inputs[0]), torch.layer_norm(x, shape[-1:], gamma, beta, 0.25))
    assert_close(result(1, statistic), rows.mean(1))
    assert_close(result(2, statistic), (variance + 0.25).rsqrt())
    assert_close(result(2, statistic, output_rstd=False), variance)


@pytest.mark.parametrize("dtype", [np.float16, np.int32])
@pytest.mark.parametrize("axes", list(itertools.permutations(range(3))))
def test_transposition_in_ub(each_chip, dtype, axes):
    x = random((16, 32, 16), dtype, -99, 99)
    assert_gives(lambda tile: tile.transpose(*axes), x, expected=x.transpose(axes))


def test_with_no_axes_transpose_swaps_the_last_two(on_950):
    x = random((2, 32, 5), np.int8, -99, 99)
    assert_gives(lambda tile: tile.T, x, expected=x.swapaxes(1, 2))


def test_shapes():
    x = random((3, 1, 8))
    for function, shape in [
        (lambda t: t.reshape(4, 6), (4, 6)),
        (lambda t: asc2.reshape(t, iter([24, 1])), (24, 1)),
        (asc2.ravel, (24,)),
        (lambda t: t.squeeze(), (3, 8)),
        (lambda t: t.squeeze(1), (3, 8)),
        (lambda t: t.squeeze().expand_dims(2, 0, 2), (1, 3, 1, 8)),
    ]:
        assert_gives(function, x, expected=x.reshape(shape))
    assert_gives(lambda t: t.broadcast_to([2, 3, 5, 8]), x, expected=np.broadcast_to(x, (2, 3, 5, 8)))
    assert_gives(
        lambda t, u: asc2.broadcast_tensors(t, u)[1],
        x,
        x[:2, 0, :1].copy(),
        expected=np.broadcast_to(x[:2, 0, :1], (3, 2, 8)),
    )
    assert asc2.broadcast_shapes([3, 1], (8,), [2, 1, 1]) == (2, 3, 8)


@pytest.mark.parametrize("dtype", [np.int8, np.float16, np.int64])
@pytest.mark.parametrize("shapes", [[(32,), (64,), (5,)], [(3,), (7,), (1,)], [(1, 5), (2, 5)]])
def test_concat_needs_no_alignment(each_chip, dtype, shapes):
    parts = [random(shape, dtype, -99, 99) for shape in shapes]
    assert_gives(asc2.concat, *parts, expected=np.concatenate(parts))


@pytest.mark.parametrize("dtype", INTEGERS + FLOATS)
def test_filled_tiles(on_950, dtype):
    x = random((3, 5), dtype)
    assert_gives(lambda tile: asc2.full_like(tile, -7), x, expected=np.full_like(x, -7))
    assert_gives(asc2.zeros_like, x, expected=np.zeros_like(x))


def test_default_dtypes_of_filled_tiles():
    assert_gives(lambda: asc2.zeros([3]), expected=np.zeros(3, np.int32))
    assert_gives(lambda: asc2.full([3], 0.5), expected=np.full(3, 0.5, np.float32))
    assert_gives(lambda: asc2.full([3], asc2.number(-2, asc2.int8)), expected=np.full(3, -2, np.int8))


@pytest.mark.parametrize("offsets, shape", [([1, 1, 8], [2, 2, 8]), ([1, 0, 0], [2, 4, 16]), ([0, 2, 0], [3, 1, 16])])
def test_a_window_in_ub(offsets, shape):
    x = random((3, 4, 16))
    window = tuple(slice(start, start + size) for start, size in zip(offsets, shape, strict=True))
    assert_equal(apply(lambda tile: asc2.copy(tile, offsets, shape), x, like=x[window]), x[window])


@pytest.mark.parametrize(
    "function, kind, phrase",
    [
        (lambda x: x.sum(-9), RuntimeError, "distinct dimensions"),
        (lambda x: x.sum(1, 1), RuntimeError, "distinct dimensions"),
        (lambda x: x.sum(0, 1), RuntimeError, "keep_dims=True"),
        (lambda x: x.sum(0, keep_dims=1), TypeError, "keep_dims"),
        (lambda x: x.prod(), RuntimeError, "needs the dimensions"),
        (lambda x: x.to(asc2.float16).sum(0), RuntimeError, "dtype float16"),
        (lambda x: x.reshape(1, 4, 8).softmax(), RuntimeError, "1 or 2 dimensions"),
        (lambda x: x.reshape(8, 4).softmax(), RuntimeError, "32 bytes"),
        (lambda x: asc2.rms_norm(x, x.sum(0), 1), TypeError, "epsilon"),
        (lambda x: asc2.rms_norm(x, x.sum(1), 1.0), RuntimeError, "gamma"),
        (lambda x: asc2.cumsum(x, 2), RuntimeError, "axis"),
        (lambda x: asc2.cumsum(x, 0, algorithm="fast"), ValueError, "algorithm"),
        (lambda x: x.reshape(-1), RuntimeError, "positive"),
        (lambda x: x.reshape(5, 5), RuntimeError, "cannot reshape"),
        (lambda x: x.squeeze(0), RuntimeError, "size 1"),
        (lambda x: x.transpose(0, 0), RuntimeError, "permutation"),
        (lambda x: x.T.sum(0), RuntimeError, "32 bytes"),
        (lambda x: x.broadcast_to(8), RuntimeError, "cannot broadcast"),
        (lambda x: asc2.concat(x, x.reshape(8, 4)), RuntimeError, "must agree"),
        (lambda x: asc2.concat(), TypeError, "at least one"),
        (lambda x: asc2.zeros([asc2.block_idx()]), TypeError, "known at launch"),
        (lambda x: asc2.zeros([2**30] * 3), RuntimeError, "no memory"),
        (lambda x: asc2.copy(x.ravel(), [3], [8]).reshape(1, 8).broadcast_to(4, 8), RuntimeError, "misaligned-local"),
    ],
)
def test_misuse(on_950, function, kind, phrase):
    x = random((4, 8))
    with refused(kind, phrase):
        apply(lambda tile: (function(tile), tile)[1], x, like=x)
