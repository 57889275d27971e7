"""Adds two vectors of any length."""

import numpy as np

import asc2


@asc2.jit
def add(x_ptr, y_ptr, out_ptr, size, tile: asc2.ConstExpr[int]):
    x = asc2.global_tensor(x_ptr, [size])
    y = asc2.global_tensor(y_ptr, [size])
    out = asc2.global_tensor(out_ptr, [size])
    # The last tile needs no special case: copies stop at the tensor's end.
    for at in asc2.range(asc2.block_idx() * tile, size, asc2.block_num() * tile, unroll_factor=2):
        left = asc2.copy_in(x, [at], [tile])
        right = asc2.copy_in(y, [at], [tile])
        asc2.copy_out(left + right, out, [at])


if __name__ == "__main__":
    x, y = np.random.default_rng(0).random((2, 1_000_003), np.float32)
    out = np.empty_like(x)
    add[48](x, y, out, x.size, 8192)
    np.testing.assert_array_equal(out, x + y)
    print("add matches NumPy")
