"""Kernels with a slow pattern, and the arguments that remove it."""

import asc2
from asc2 import ConstExpr


@asc2.jit
def stream(x_ptr, out_ptr, size, tile: ConstExpr, buffers: ConstExpr, work: ConstExpr, start, serial: ConstExpr):
    x, out = asc2.global_tensor(x_ptr + start, [size]), asc2.global_tensor(out_ptr + start, [size])
    first, step = asc2.block_idx() * tile, asc2.block_num() * tile
    for at in asc2.range(first, size, step, unroll_factor=buffers, gm_barrier=serial):  # loop
        values = asc2.copy_in(x, [at], [tile])  # load
        for _ in range(work):
            values = values * 2  # work
        asc2.copy_out(values, out, [at])


@asc2.jit
def in_place(x_ptr, size, serial: ConstExpr, distance):
    """With a distance of one tile, each iteration reads the result of the one before."""
    x = asc2.global_tensor(x_ptr, [size])
    for at in asc2.range(0, size - distance, 8192, unroll_factor=2, gm_barrier=serial):  # serial
        asc2.copy_out(asc2.exp(asc2.copy_in(x, [at], [8192])), x, [at + distance])


@asc2.jit
def embed(table_ptr, ids_ptr, out_ptr, buffers: ConstExpr):
    """The vector pipe clears each tile before the loads fill it, and a second buffer does not change that."""
    table, ids = asc2.global_tensor(table_ptr, [8, 64]), asc2.global_tensor(ids_ptr, [256])
    for row in asc2.range(0, 256, 8, unroll_factor=buffers):  # embed
        rows = asc2.gather(table, [0], 0, asc2.copy_in(ids, [row], [8]))
        asc2.copy_out(rows, asc2.global_tensor(out_ptr, [256, 64]), [row, 0])


@asc2.jit
def running_sum(x_ptr, size):
    x, total = asc2.global_tensor(x_ptr, [size]), asc2.zeros([64], asc2.float32)
    for at in asc2.range(0, size, 64, unroll_factor=2):
        total += asc2.copy_in(x, [at], [64])
        asc2.copy_out(total * 2, x, [at])


@asc2.jit
def triangle(x_ptr, tiles, is_cyclic: ConstExpr):
    """The work grows from tile to tile. Each block takes neighbours, or every so many."""
    x, each = asc2.global_tensor(x_ptr, [tiles, 4096]), tiles // asc2.block_num()
    for turn in range(each):
        tile = turn * asc2.block_num() + asc2.block_idx() if is_cyclic else asc2.block_idx() * each + turn
        values = asc2.copy_in(x, [tile, 0], [4096])
        for _ in range(tile // 4):
            values = values * 2
        asc2.copy_out(values, x, [tile, 0])


@asc2.jit
def product(a_ptr, b_ptr, c_ptr, rows: ConstExpr, buffers: ConstExpr):
    """With 256 rows, each block computes all of `c`."""
    a, b = asc2.global_tensor(a_ptr, [256, 2048]), asc2.global_tensor(b_ptr, [2048, 128])
    row, acc = asc2.block_idx() * rows % 256, asc2.zeros_acc([rows, 128], asc2.float32)
    for depth in asc2.range(0, 2048, 64, unroll_factor=buffers):  # depth
        left = asc2.copy_in(a, [row, depth], [rows, 64], "L0A")
        asc2.matmul_acc(acc, left, asc2.copy_in(b, [depth, 0], [64, 128], "L0B"))
    asc2.copy_out(acc.to(asc2.float16), asc2.global_tensor(c_ptr, [256, 128]), [row, 0])


@asc2.jit
def squares(a_ptr, hf32: ConstExpr):
    a, acc = asc2.global_tensor(a_ptr, [128, 128]), asc2.zeros_acc([128, 128], asc2.float32)
    left, right = asc2.copy_in(a, [0, 0], [128, 128], "L0A"), asc2.copy_in(a, [0, 0], [128, 128], "L0B")
    for _ in range(64):
        asc2.matmul_acc(acc, left, right, hf32=hf32)  # square
    asc2.copy_out(acc, a, [0, 0])


@asc2.jit(extensions=True)
def epilogue(a_ptr, c_ptr, rows, buffers: ConstExpr):
    a, c = asc2.global_tensor(a_ptr, [rows, 64]), asc2.global_tensor(c_ptr, [rows, 64])
    for row in asc2.range(asc2.block_idx() * 64, rows, asc2.block_num() * 64, unroll_factor=buffers):  # epilogue
        scores = asc2.copy_in(a, [row, 0], [64, 64]) @ asc2.copy_in(a, [0, 0], [64, 64])
        asc2.copy_out(asc2.exp(scores), c, [row, 0])


@asc2.jit
def on_one_core(a_ptr, out_ptr, is_late: ConstExpr):
    a, result = asc2.global_tensor(a_ptr, [128, 128]), asc2.zeros([64, 128], asc2.float32)
    queries, weights = asc2.copy_in(a, [0, 0], [64, 128]), asc2.zeros([64, 128], asc2.float16)
    for _ in asc2.range(32, unroll_factor=2):
        scores = (queries @ asc2.copy_in(a, [0, 0], [128, 128])) * 0.5  # scores
        if is_late:
            weighted = weights @ asc2.copy_in(a, [0, 0], [128, 128])
        powers = asc2.exp(scores - scores.max(1, keep_dims=True)).to(asc2.float16)
        if not is_late:
            weighted = powers @ asc2.copy_in(a, [0, 0], [128, 128])  # second
        result += weighted
        if is_late:
            weights = powers
    if is_late:
        result += weights @ asc2.copy_in(a, [0, 0], [128, 128])
    asc2.copy_out(result, asc2.global_tensor(out_ptr, [64, 128]), [0, 0])


@asc2.jit(cv_ratio=2)
def on_two_cores(a_ptr, out_ptr, is_late: ConstExpr):
    with asc2.cv_strategy(asc2.DistribMode.SplitByM):
        on_one_core(a_ptr, out_ptr, is_late)


@asc2.jit
def recurrence(a_ptr):
    a, values = asc2.global_tensor(a_ptr, [128, 128]), asc2.zeros([128, 128], asc2.float16)
    for _ in range(32):
        values = asc2.exp(values @ asc2.copy_in(a, [0, 0], [128, 128])).to(asc2.float16)
    asc2.copy_out(values, a, [0, 0])
