"""The softmax of each row, from five tile operations."""

import numpy as np

import asc2

ROWS = 8


@asc2.jit
def softmax(x_ptr, out_ptr, rows, columns):
    x = asc2.global_tensor(x_ptr, [rows, columns])
    out = asc2.global_tensor(out_ptr, [rows, columns])
    # A tile's rows are whole 32-byte blocks. Padding with -inf adds nothing to the sums.
    width = asc2.ceildiv(columns, 8) * 8
    for row in asc2.range(asc2.block_idx() * ROWS, rows, asc2.block_num() * ROWS, unroll_factor=2):
        tile = asc2.copy_in(x, [row, 0], [ROWS, width], pad_value=float("-inf"))
        powers = asc2.exp(tile - tile.max(1, keep_dims=True))
        asc2.copy_out(powers / powers.sum(1, keep_dims=True), out, [row, 0])


if __name__ == "__main__":
    x = np.random.default_rng(0).normal(0, 3, (1001, 777)).astype(np.float32)
    out = np.empty_like(x)
    softmax[48](x, out, *x.shape)
    powers = np.exp(x.astype(np.float64))
    np.testing.assert_allclose(out, powers / powers.sum(1, keepdims=True), rtol=1e-5)
    print("softmax matches NumPy")
