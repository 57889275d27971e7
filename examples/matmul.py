"""A tiled float16 matmul on the cube unit, checked against NumPy and timed."""

import time

import numpy as np

import asc2

TILE_M, TILE_N, TILE_K = 128, 256, 64
L1_DEPTH = 256


@asc2.jit
def matmul(a_ptr, b_ptr, c_ptr, m, k, n):
    a = asc2.global_tensor(a_ptr, [m, k])
    b = asc2.global_tensor(b_ptr, [k, n])
    c = asc2.global_tensor(c_ptr, [m, n])
    across = asc2.ceildiv(n, TILE_N)
    for tile in range(asc2.block_idx(), asc2.ceildiv(m, TILE_M) * across, asc2.block_num()):
        row, column = tile // across * TILE_M, tile % across * TILE_N
        acc = asc2.zeros_acc([TILE_M, TILE_N], asc2.float32)
        for depth in asc2.range(0, k, L1_DEPTH, unroll_factor=2):
            a_l1 = asc2.copy_in(a, [row, depth], [TILE_M, L1_DEPTH], "L1")
            b_l1 = asc2.copy_in(b, [depth, column], [L1_DEPTH, TILE_N], "L1")
            for step in asc2.range(0, L1_DEPTH, TILE_K, unroll_factor=2):
                a_l0 = asc2.copy(a_l1, [0, step], [TILE_M, TILE_K], "L0A")
                b_l0 = asc2.copy(b_l1, [step, 0], [TILE_K, TILE_N], "L0B")
                asc2.matmul_acc(acc, a_l0, b_l0)
        asc2.copy_out(acc, c, [row, column])


if __name__ == "__main__":
    size = 2048
    a, b = np.random.default_rng(0).uniform(-1, 1, (2, size, size)).astype(np.float16)
    c = np.empty((size, size), np.float32)
    seconds = []
    for _ in range(3):
        start = time.perf_counter()
        matmul[24](a, b, c, size, size, size)
        seconds.append(time.perf_counter() - start)
    np.testing.assert_allclose(c, a.astype(np.float32) @ b.astype(np.float32), atol=1e-3)
    best = min(seconds)
    print(f"{size}^3 float16 matmul matches NumPy: {best * 1e3:.0f} ms, {2 * size**3 / best / 1e9:.0f} GFLOP/s")
