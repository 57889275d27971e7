"""Running sums along rows that are far longer than the Unified Buffer."""

import numpy as np

import asc2

ROWS, COLUMNS = 16, 256


@asc2.jit
def cumsum(x_ptr, out_ptr, rows, columns):
    x = asc2.global_tensor(x_ptr, [rows, columns])
    out = asc2.global_tensor(out_ptr, [rows, columns])
    for row in range(asc2.block_idx() * ROWS, rows, asc2.block_num() * ROWS):
        so_far = asc2.zeros([ROWS, 1], asc2.float32)
        for column in asc2.range(0, columns, COLUMNS, unroll_factor=2):
            tile = asc2.copy_in(x, [row, column], [ROWS, COLUMNS], pad_value=0)
            asc2.copy_out(asc2.cumsum(tile, 1) + so_far, out, [row, column])
            so_far += tile.sum(1, keep_dims=True)


if __name__ == "__main__":
    x = np.random.default_rng(0).random((40, 100_001), np.float32)
    out = np.empty_like(x)
    cumsum[3](x, out, *x.shape)
    np.testing.assert_allclose(out, x.cumsum(1, np.float64), rtol=1e-5)
    print("cumsum matches NumPy")
