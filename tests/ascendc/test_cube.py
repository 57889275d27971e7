import struct

import ml_dtypes
import numpy as np
from numpy.testing import assert_array_equal

from ascendc.staging import fault
from support import whole_numbers


def test_products(kernels):
    generator = np.random.default_rng(0)
    a, b, bias = generator.integers(-5, 5, (20, 64)), generator.integers(-5, 5, (48, 64)), np.arange(48)
    sums = np.maximum(a @ b.T + bias, 0)
    scales = np.float32(1 / 2 ** (bias % 3))

    def product(variant, operands, result, scale=0, nudge=1):
        c = np.zeros(sums.shape, result)
        row = bias.astype(np.int32 if operands is np.int8 else np.float32).tobytes()
        row += scales.view(np.uint32).astype(np.uint64).tobytes()
        kernels.cube[1]((a * nudge).astype(operands), b.astype(operands), row, c, variant, scale)
        return c

    assert_array_equal(product(0, np.float16, np.float32), sums)
    assert_array_equal(product(1, ml_dtypes.bfloat16, np.float16), sums)
    assert_array_equal(product(2, np.int8, np.int32), sums)
    three_quarters_less_five = int.from_bytes(struct.pack("<f", 0.75), "little") | (-5 & 511) << 37 | 1 << 46
    assert_array_equal(
        product(3, np.int8, np.int8, three_quarters_less_five), np.minimum(np.rint(sums * 0.75) - 5, 127)
    )
    assert_array_equal(product(4, np.int8, np.float16), sums * scales)
    with fault("unsupported", "quantPre"):
        product(5, ml_dtypes.bfloat16, np.float16)
    assert_array_equal(product(6, np.float32, np.float32, nudge=1 + 2**-14), sums)  # HF32 rounds the nudge away.


def test_each_way_into_l1_and_out_of_l0c(kernels, is_950):
    a, b = whole_numbers((2, 32, 32))
    sums = np.float32(a) @ b

    def product(way_in, way_out, dtype=np.float32, scale=0):
        c = np.zeros((32, 32), dtype)
        kernels.square[1](a, b, c, way_in, way_out, scale)
        return c

    assert_array_equal(product(0, 0), sums)
    assert_array_equal(product(1, 0), np.float32(a) @ np.full((32, 32), 2))
    a_half_signed = int.from_bytes(struct.pack("<f", 0.5), "little") | 1 << 46
    assert_array_equal(product(0, 1, np.int8, a_half_signed), np.rint(np.maximum(sums, 0) / 2))
    assert_array_equal(product(0, 2).reshape(2, 32, 16), sums.reshape(32, 2, 16).swapaxes(0, 1))
    for way_in, way_out, expected in [(2, 0, np.float32(a.T) @ b), (0, 3, sums.T)]:
        if is_950:
            assert_array_equal(product(way_in, way_out), expected)
        else:
            with fault("unsupported", "Ascend950PR_9599"):
                product(way_in, way_out)


def test_a_3d_load_convolves(kernels):
    image, weights = whole_numbers((4, 4, 16)), whole_numbers((16, 3, 3, 16))
    out = np.zeros((4, 4, 16), np.float32)
    kernels.convolve[1](image, weights, out)
    padded = np.pad(np.float32(image), [(1, 1), (1, 1), (0, 0)], constant_values=1)
    windows = np.lib.stride_tricks.sliding_window_view(padded, (3, 3), (0, 1))
    assert_array_equal(out, np.einsum("yxchw,nhwc->yxn", windows, weights))


def test_only_a2_multiplies_four_bit_integers(kernels, is_950):
    a, b = np.random.default_rng(0).integers(-8, 8, (2, 16, 64))
    packed = [(each[:, ::2] & 15 | each[:, 1::2] << 4).astype(np.int8) for each in (a, b)]
    c = np.zeros((16, 16), np.int32)
    if is_950:
        with fault("unsupported", "Ascend910B1"):
            kernels.nibbles[1](*packed, c)
        return
    kernels.nibbles[1](*packed, c)
    assert_array_equal(c, a @ b.T)
