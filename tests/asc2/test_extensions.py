"""`extensions=True`: what the chip can do and the vendor's compiler cannot."""

import numpy as np
import pytest

import asc2
import ascsim
from support import assert_equal, bfloat16, random, refused, whole_numbers

pytestmark = pytest.mark.usefixtures("each_chip")


@asc2.jit(extensions=True)
def run(function: asc2.ConstExpr, shapes: asc2.ConstExpr, out, x, y, z, number):
    pointers, tiles = [x, y, z], []
    for i in asc2.static_range(len(shapes)):
        tiles += [asc2.copy_in(asc2.global_tensor(pointers[i], shapes[i]), [0] * len(shapes[i]), shapes[i])]
    result = function(*tiles) if number is None else function(*tiles, number)
    asc2.copy_out(result, asc2.global_tensor(out, result.shape), [0] * result.rank)


def check(function, *arrays, expected, number=None):
    out = np.zeros_like(expected, order="C")
    run[1](function, [array.shape for array in arrays], out, *arrays, *[None] * (3 - len(arrays)), number)
    assert_equal(out, expected)


def int8(*shape):
    return random(shape, np.int8, -128, 127)


def product(a, b):
    return a.astype(np.int32) @ b.astype(np.int32)


@pytest.mark.parametrize("turn_a", [False, True])
@pytest.mark.parametrize("turn_b", [False, True])
@pytest.mark.parametrize("m, k, n", [(1, 64, 16), (48, 100, 80), (33, 7, 50), (64, 96, 64)])
def test_int8_products(m, k, n, turn_a, turn_b):
    a, b, bias = int8(m, k), int8(k, n), random(n, np.int32, -(2**30), 2**30)
    check(
        lambda a, b, bias: asc2.matmul(a.T if turn_a else a, b.T if turn_b else b, bias),
        a.T.copy() if turn_a else a,
        b.T.copy() if turn_b else b,
        bias,
        expected=product(a, b) + bias,
    )


def as_the_chip_holds(scale):
    return np.float32(np.float16(scale))  # Both have 10 bits of mantissa.


@pytest.mark.parametrize("scale", [0.01, -0.003, random(40, low=-0.02, high=0.02)], ids=["plus", "minus", "columns"])
def test_scales_in_the_fixpipe(scale):
    a, b = int8(20, 64), int8(64, 40)
    arrays, number = ((a, b), scale) if np.isscalar(scale) else ((a, b, scale), None)
    scaled = np.float32(product(a, b)) * as_the_chip_holds(scale)
    check(lambda a, b, s: asc2.dequantize(a @ b, s), *arrays, number=number, expected=np.float16(scaled))
    rounded = np.rint(np.float32(np.maximum(product(a, b), 0)) * as_the_chip_holds(scale))
    expected = np.int8(np.clip(rounded - 7, -128, 127))
    check(lambda a, b, s: asc2.requantize((a @ b).relu(), s, -7), *arrays, number=number, expected=expected)


def test_a_scalar_scale_needs_no_vector_core():
    arguments = lambda a, b: asc2.dequantize(a @ b, 0.5), [(16, 32), (32, 16)], np.zeros((16, 16), np.float16)
    assert "__cube__" in ascsim.emit(run[1], *arguments, int8(16, 32), int8(32, 16), None, None)


def test_relu_after_a_negative_scale_is_not_moved_before_it():
    a, b = whole_numbers((16, 32), np.int8), whole_numbers((32, 16), np.int8)
    check(lambda a, b: asc2.dequantize(a @ b, -2).relu(), a, b, expected=np.float16(np.maximum(-2 * product(a, b), 0)))


@pytest.mark.parametrize("n", [16, 40, 64])
def test_a_requantized_product_feeds_the_next(n):
    a, b, scale = int8(20, n), int8(n, n), np.full(n, 2.0**-10, np.float32)
    middle = np.clip(np.rint(product(a, b) / 1024), -128, 127)
    check(lambda a, b, s: asc2.requantize(a @ b, s) @ b, a, b, scale, expected=product(middle, b))


def test_a_float_product_is_rounded_to_integers():
    a = (whole_numbers((16, 16), np.float32) / 4).astype(np.float16)
    exact = a.astype(np.float32) @ a.astype(np.float32)
    check(lambda a: (a @ a).to(asc2.int32, asc2.RoundMode.Rint), a, expected=np.rint(exact).astype(np.int32))


def test_a_float_product_is_requantized():
    a, b = whole_numbers((16, 32)), whole_numbers((32, 32))
    check(lambda a, b: asc2.requantize(a @ b, 0.5), a, b, expected=np.int8(np.rint(product(a, b) / 2)))


@pytest.mark.parametrize("scale", [np.inf, np.nan, 1e-40])
def test_a_scale_that_the_fixpipe_cannot_take_stops_the_launch(scale):
    with refused(ascsim.DeviceError, "no infinite, NaN or subnormal scale"):
        check(lambda a, s: asc2.dequantize(a @ a, s), int8(32, 32), number=scale, expected=random((32, 32), np.float16))


BATCHES = {
    "plain": lambda a, b: a @ b,
    "transposed": lambda a, b: a @ b.transpose(0, 2, 1),
    "computed": lambda a, b: (a + 1) @ (-b).transpose(0, 2, 1),
    "in_ub": lambda a, b: (a @ b) * 2 - (b @ b),
    "chained": lambda a, b: (a @ b) @ b,
    "both_ways": lambda a, b: a @ b + b,
}


@pytest.mark.parametrize("name", BATCHES)
def test_batches(name):
    a, b = whole_numbers((3, 16, 16), np.float32), whole_numbers((3, 16, 16), np.float32, seed=1)
    check(BATCHES[name], a, b, expected=BATCHES[name](a, b))


@pytest.mark.parametrize("left, right", [((4, 5, 33), (33, 7)), ((5, 33), (4, 33, 7)), ((1, 5, 33), (4, 33, 7))])
def test_one_matrix_serves_a_whole_batch(left, right):
    a, b = int8(*left), int8(*right)
    check(lambda a, b: asc2.dequantize(a @ b, 2.0**-4), a, b, expected=np.float16(product(a, b) / 16))


def test_a_batch_accumulates_over_windows_and_is_clipped():
    @asc2.jit(extensions=True)
    def kernel(a_ptr, b_ptr, out_ptr, batch):
        a = asc2.copy_in(asc2.global_tensor(a_ptr, [batch, 16, 64]), [1, 0, 0], [4, 16, 64], "L1")
        acc = asc2.zeros_acc([4, 16, 32], asc2.float32)
        for k in asc2.range(0, 64, 32, unroll_factor=2):
            b = asc2.copy_in(asc2.global_tensor(b_ptr, [batch, 64, 32]), [1, k, 0], [4, 32, 32], "L0B")
            asc2.matmul_acc(acc, asc2.copy(a, [0, 0, k], [4, 16, 32], "L0A"), b)
        asc2.copy_out(acc, asc2.global_tensor(out_ptr, [batch, 16, 32]), [1, 0, 0])

    a, b, out = whole_numbers((4, 16, 64)), whole_numbers((4, 64, 32)), np.zeros((4, 16, 32), np.float32)
    kernel[1](a, b, out, 4)
    assert_equal(out, a @ b * [[[0]], [[1]], [[1]], [[1]]])


@pytest.mark.parametrize("dtype", [np.float16, bfloat16, np.float32])
def test_a_computed_bias(dtype):
    a, bias = whole_numbers((16, 16), dtype), whole_numbers(16, np.float32)
    expected = np.float32(product(a, a) - bias)
    check(lambda a, bias: asc2.matmul(a, a, (-bias).to(a.dtype)), a, bias, expected=expected)


def test_the_smaller_limits_are_lifted_too():
    def function(a):
        acc = a.to("L1").T.T @ a
        asc2.matmul_acc(acc, a, a)
        return acc.to(asc2.int32)

    a = whole_numbers((16, 16))
    check(function, a, expected=2 * product(a, a))


@asc2.jit(extensions=True)
def attention(q_ptr, k_ptr, v_ptr, out_ptr, rows, length, buffers: asc2.ConstExpr):
    first = asc2.block_idx() * 16
    # The last block's rows past the edge are undefined, and pass through the workspace.
    q = asc2.copy_in(asc2.global_tensor(q_ptr, [rows, 32]), [first, 0], [16, 32]) * 0.25
    k, v = asc2.global_tensor(k_ptr, [length, 32]), asc2.global_tensor(v_ptr, [length, 32])
    total, result = asc2.zeros([16, 1], asc2.float32), asc2.zeros([16, 32], asc2.float32)
    for start in asc2.range(0, length, 32, unroll_factor=buffers):
        weights = asc2.exp(q @ asc2.copy_in(k, [start, 0], [32, 32]).T)
        total += weights.sum(1, keep_dims=True)
        result += weights @ asc2.copy_in(v, [start, 0], [32, 32])
    asc2.copy_out(result / total, asc2.global_tensor(out_ptr, [rows, 32]), [first, 0])


@pytest.mark.parametrize("buffers", [1, 3])
@pytest.mark.parametrize("rows", [48, 40])
def test_one_attention_kernel_runs_on_both_chips(rows, buffers):
    q, k, v = (random((n, 32), low=-1, high=1, seed=seed) for seed, n in enumerate([rows, 160, 160]))
    attention[3](q, k, v, out := np.zeros_like(q), rows, 160, buffers)
    weights = np.exp(np.float64(q) @ k.T / 4)
    np.testing.assert_allclose(out, weights @ v / weights.sum(1, keepdims=True), atol=1e-5)


def test_a_workspace_that_is_too_large_is_refused():
    a = whole_numbers((128, 128), np.float32)
    with refused(RuntimeError, "over 4 GiB", "fewer blocks", at="run[65535]"):
        run[65535](lambda a: a @ a @ a @ a, [a.shape], a, a, None, None, None)
