"""Whether compile time is linear: the cost of a statement in a large kernel, against one in a tenth of it.

Sizes count statements of the device program. The largest public kernel has about 200.
"""

import time

import numpy as np
from harness import Row

import asc2
from asc2 import ConstExpr

STATEMENTS = 1000


@asc2.jit
def tiles(x_ptr, out_ptr, copies: ConstExpr):
    x, out = asc2.global_tensor(x_ptr, [64, 64]), asc2.global_tensor(out_ptr, [64, 64])
    for i in asc2.static_range(copies):
        tile = asc2.copy_in(x, [i % 8, 0], [8, 64])
        asc2.copy_out((tile - tile.max(1, keep_dims=True)).exp(), out, [i % 8, 0])


@asc2.jit
def loops(x_ptr, out_ptr, copies: ConstExpr):
    size = asc2.block_idx() + 1000
    x, out = asc2.global_tensor(x_ptr, [size]), asc2.global_tensor(out_ptr, [size])
    for i in asc2.static_range(copies):
        for start in range(i, size, 256, unroll_factor=2):
            tile = asc2.copy_in(x, [start], [256])
            if start > 500:
                tile = tile * tile
            asc2.copy_out(tile, out, [start])


@asc2.jit
def products(x_ptr, out_ptr, copies: ConstExpr):
    x, out = asc2.global_tensor(x_ptr, [64, 64]), asc2.global_tensor(out_ptr, [64, 64])
    for i in asc2.static_range(copies):
        acc = asc2.zeros_acc([16, 16], asc2.float32)
        for k in range(0, 64, 16, unroll_factor=2):
            asc2.matmul_acc(acc, asc2.copy_in(x, [0, k], [16, 16]), asc2.copy_in(x, [k, 0], [16, 16]))
        asc2.copy_out(acc, out, [i % 4 * 16, 0])


@asc2.jit
def live_tiles(x_ptr, out_ptr, copies: ConstExpr):
    x, out = asc2.global_tensor(x_ptr, [4096]), asc2.global_tensor(out_ptr, [4096])
    kept = []
    for i in asc2.static_range(copies):
        kept += [asc2.copy_in(x, [i % 512 * 8], [8])]
    for i in asc2.static_range(copies):
        asc2.copy_out(kept[i].exp(), out, [i % 512 * 8])


def compile_cost(kernel, copies, rounds=5):
    """The least seconds of this thread that it takes, and the statements that come of it."""
    x, times = np.zeros(4096, np.float32), []
    for _ in range(rounds):
        start = time.thread_time()
        executable, _, _ = kernel[1].prepare((x, x, copies), {"always_compile": True})
        times.append(time.thread_time() - start)
    return min(times), str(executable).count("\n")


def rows():
    for kernel in (tiles, loops, products, live_tiles):
        copies = 20 * STATEMENTS // compile_cost(kernel, 20, rounds=1)[1]
        (short, _), (long, statements) = compile_cost(kernel, copies), compile_cost(kernel, 10 * copies)
        detail = f"{long * 1e3:.0f} ms for {statements} statements"
        work = f"{kernel.__name__.replace('_', ' ')}: time per statement at 10 times the size"
        yield Row(work, long / short / 10, "x", at_most=1.5, detail=detail)
