"""The asc2 kernels that the benchmarks time. Unlike the examples, they take their tiles as arguments."""

import asc2
from asc2 import ConstExpr


@asc2.jit(extensions=True)  # For int8.
def matmul(a_ptr, b_ptr, c_ptr, size, tile: ConstExpr, depth: ConstExpr):
    tile_m, tile_n, tile_k = tile
    a = asc2.global_tensor(a_ptr, [size, size])
    b = asc2.global_tensor(b_ptr, [size, size])
    c = asc2.global_tensor(c_ptr, [size, size])
    across = asc2.ceildiv(size, tile_n)
    tiles = asc2.ceildiv(size, tile_m) * across
    for index in range(
        tiles * asc2.block_idx() // asc2.block_num(), tiles * (asc2.block_idx() + 1) // asc2.block_num()
    ):
        row, column = index // across * tile_m, index % across * tile_n
        acc = asc2.zeros_acc([tile_m, tile_n], asc2.int32 if a.dtype == asc2.int8 else asc2.float32)
        for k in range(0, size, depth, unroll_factor=2):
            a_l1 = asc2.copy_in(a, [row, k], [tile_m, depth], "L1")
            b_l1 = asc2.copy_in(b, [k, column], [depth, tile_n], "L1")
            for step in range(0, depth, tile_k, unroll_factor=2):
                a_l0 = asc2.copy(a_l1, [0, step], [tile_m, tile_k], "L0A")
                b_l0 = asc2.copy(b_l1, [step, 0], [tile_k, tile_n], "L0B")
                asc2.matmul_acc(acc, a_l0, b_l0)
        asc2.copy_out(acc.to(c.dtype), c, [row, column])


@asc2.jit
def add(x_ptr, y_ptr, out_ptr, size, tile: ConstExpr):
    x, y, out = (
        asc2.global_tensor(x_ptr, [size]),
        asc2.global_tensor(y_ptr, [size]),
        asc2.global_tensor(out_ptr, [size]),
    )
    share = asc2.ceildiv(size, asc2.block_num() * tile) * tile
    for at in range(asc2.block_idx() * share, (asc2.block_idx() + 1) * share, tile, unroll_factor=2):
        asc2.copy_out(asc2.copy_in(x, [at], [tile]) + asc2.copy_in(y, [at], [tile]), out, [at])


@asc2.jit
def add_interleaved(x_ptr, y_ptr, out_ptr, size, tile: ConstExpr):
    """Neighbouring tiles go to different blocks, so each block's tiles lie far apart."""
    x, y, out = (
        asc2.global_tensor(x_ptr, [size]),
        asc2.global_tensor(y_ptr, [size]),
        asc2.global_tensor(out_ptr, [size]),
    )
    for at in range(asc2.block_idx() * tile, size, asc2.block_num() * tile, unroll_factor=2):
        asc2.copy_out(asc2.copy_in(x, [at], [tile]) + asc2.copy_in(y, [at], [tile]), out, [at])


@asc2.jit
def rms_norm(x_ptr, gamma_ptr, out_ptr, rows, columns: ConstExpr, epsilon):
    x, out = asc2.global_tensor(x_ptr, [rows, columns]), asc2.global_tensor(out_ptr, [rows, columns])
    gamma = asc2.copy_in(asc2.global_tensor(gamma_ptr, [columns]), [0], [columns]).to(asc2.float32)
    for row in range(asc2.block_idx(), rows, asc2.block_num(), unroll_factor=2):
        values = asc2.copy_in(x, [row, 0], [columns]).to(asc2.float32)
        scale = 1.0 / asc2.sqrt((values * values).sum() / columns + epsilon)
        asc2.copy_out((values * scale * gamma).to(out.dtype), out, [row, 0])


@asc2.jit
def softmax(x_ptr, out_ptr, rows, tile: ConstExpr):
    x, out = asc2.global_tensor(x_ptr, [rows, tile[1]]), asc2.global_tensor(out_ptr, [rows, tile[1]])
    share = asc2.ceildiv(rows, asc2.block_num() * tile[0]) * tile[0]
    for row in range(asc2.block_idx() * share, (asc2.block_idx() + 1) * share, tile[0], unroll_factor=2):
        values = asc2.copy_in(x, [row, 0], tile)
        powers = asc2.exp(values - values.max(1, keep_dims=True))
        asc2.copy_out(powers / powers.sum(1, keep_dims=True), out, [row, 0])


@asc2.jit
def cumsum(x_ptr, out_ptr, size, tile: ConstExpr, axis: ConstExpr):
    """Each block scans strips of the matrix along `axis`, and carries the sums from one tile to the next."""
    x, out = asc2.global_tensor(x_ptr, [size, size]), asc2.global_tensor(out_ptr, [size, size])
    across = tile[1 - axis]
    for strip in range(asc2.block_idx() * across, size, asc2.block_num() * across):
        carry = asc2.zeros([1, across] if axis == 0 else [across, 1], asc2.float32)
        for along in range(0, size, tile[axis], unroll_factor=2):
            at = [along, strip] if axis == 0 else [strip, along]
            values = asc2.copy_in(x, at, tile)
            total = values.sum(axis, keep_dims=True)
            asc2.copy_out(asc2.cumsum(values, axis) + carry, out, at)
            carry += total
