"""A linear layer with int8 weights and activations. Each token and each output column has its own scale."""

import numpy as np

import asc2

ROWS, COLUMNS, DEPTH = 32, 128, 128


@asc2.jit
def quantize(x_ptr, out_ptr, scales_ptr, m, k):
    x, out = asc2.global_tensor(x_ptr, [m, k]), asc2.global_tensor(out_ptr, [m, k])
    for row in asc2.range(asc2.block_idx() * 8, m, asc2.block_num() * 8, unroll_factor=2):
        values = asc2.copy_in(x, [row, 0], [8, k], pad_value=0).to(asc2.float32)
        scales = asc2.clamp(abs(values).max(-1) / 127, min=1e-12)
        rounded = asc2.cast(values / scales.reshape(8, 1), asc2.int16, asc2.RoundMode.Rint)
        asc2.copy_out(rounded.to(asc2.float16).to(asc2.int8), out, [row, 0])
        asc2.copy_out(scales, asc2.global_tensor(scales_ptr, [m]), [row])


@asc2.jit(extensions=True)
def w8a8_linear(x_ptr, x_scales_ptr, weights_ptr, weight_scales_ptr, out_ptr, m, k, n):
    """`x @ weights.T`. The columns' scales are applied as the sums leave the cube, and the rows' after that."""
    x, x_scales = asc2.global_tensor(x_ptr, [m, k]), asc2.global_tensor(x_scales_ptr, [m])
    weights, weight_scales = asc2.global_tensor(weights_ptr, [n, k]), asc2.global_tensor(weight_scales_ptr, [n])
    across = asc2.ceildiv(n, COLUMNS)
    for job in range(asc2.block_idx(), asc2.ceildiv(m, ROWS) * across, asc2.block_num()):
        row, column = job // across * ROWS, job % across * COLUMNS
        acc = asc2.zeros_acc([ROWS, COLUMNS], asc2.int32)
        for depth in asc2.range(0, k, DEPTH, unroll_factor=2):
            right = asc2.copy_in(weights, [column, depth], [COLUMNS, DEPTH])
            asc2.matmul_acc(acc, asc2.copy_in(x, [row, depth], [ROWS, DEPTH]), right.T)
        scaled = asc2.dequantize(acc, asc2.copy_in(weight_scales, [column], [COLUMNS], pad_value=0))
        result = scaled.to(asc2.float32) * asc2.copy_in(x_scales, [row], [ROWS], pad_value=0).reshape(ROWS, 1)
        asc2.copy_out(result.to(asc2.float16), asc2.global_tensor(out_ptr, [m, n]), [row, column])


if __name__ == "__main__":
    random = np.random.default_rng(0)
    m, k, n = 50, 320, 200
    x, weights = random.normal(size=(m, k)).astype(np.float16), random.normal(0, 0.05, (n, k))
    weight_scales = np.float32(abs(weights).max(1) / 127)
    small_weights = np.int8(np.rint(weights / weight_scales[:, None]))
    for chip in ("Ascend910B1", "Ascend950PR_9599"):
        asc2.set_platform("Model", chip)
        small_x, x_scales, out = np.zeros((m, k), np.int8), np.zeros(m, np.float32), np.zeros((m, n), np.float16)
        quantize[4](x, small_x, x_scales, m, k)
        np.testing.assert_allclose(x_scales, abs(np.float32(x)).max(1) / 127, rtol=1e-6)
        np.testing.assert_array_equal(small_x, np.rint(x / x_scales[:, None]))
        w8a8_linear[3](small_x, x_scales, small_weights, weight_scales, out, m, k, n)
        exact = np.int32(small_x) @ np.int32(small_weights).T * np.outer(x_scales, weight_scales)
        np.testing.assert_allclose(out, exact, rtol=2e-3, atol=1e-6)  # Three roundings to 10 bits of mantissa.
        print(f"w8a8_linear matches NumPy on {chip}")
