"""Launches for the export's round trip: each call that only the extensions, sorts and two vector cores issue."""

import numpy as np

import asc2
from asc2.runtime import current_platform
from support import random, whole_numbers


@asc2.jit(extensions=True)
def quantized(x_ptr, bias_ptr, scales_ptr, out_ptr, scale, offset, depth, to_bfloat16: asc2.ConstExpr):
    x, out = asc2.global_tensor(x_ptr, [70, 70], l2_cache=False), asc2.global_tensor(out_ptr, [4, 48, 64])
    scales = asc2.copy_in(asc2.global_tensor(scales_ptr, [64]), [0], [64])
    acc = asc2.zeros_acc([48, 64], asc2.int32, bias=asc2.copy_in(asc2.global_tensor(bias_ptr, [64]), [0], [64]))
    for k in asc2.range(0, depth, 64, unroll_factor=2):
        asc2.matmul_acc(acc, asc2.copy_in(x, [k, 0], [64, 48]).T, asc2.copy_in(x, [k, 3], [64, 64]))
    asc2.copy_out(asc2.dequantize(acc, scale), out, [0, 0, 0])
    asc2.copy_out(asc2.dequantize(acc.relu(), scales), out, [1, 0, 0])
    again = asc2.requantize(acc, scale, offset) @ asc2.copy_in(x, [0, 0], [64, 64]).T
    asc2.copy_out(asc2.requantize(again, scales).to(asc2.float16), out, [2, 0, 0])
    if to_bfloat16:
        asc2.copy_out(asc2.dequantize(acc, scale, asc2.bfloat16).to(asc2.float16), out, [3, 0, 0])


@asc2.jit(extensions=True)
def batches(x_ptr, out_ptr, row_stride):
    x = asc2.copy_in(asc2.global_tensor(x_ptr, [2, 16, 32], strides=[1024, row_stride, 1]), [0, 0, 0], [2, 16, 32])
    out = asc2.global_tensor(out_ptr, [2, 2, 16, 32])
    asc2.copy_out(asc2.requantize(x @ x.T @ x, 0.01), out, [asc2.block_idx(), 0, 0, 0])


@asc2.jit
def sorts(x_ptr, values_ptr, indices_ptr):
    x = asc2.copy_in(asc2.global_tensor(x_ptr, [3 * 550]), [0], [3 * 550])
    results = [x.reshape(3, 550).topk(5), x.to(asc2.float16).sort(), x.to(asc2.int32).reshape(50, 33).topk(8)]
    for row in asc2.static_range(3):
        values, indices = results[row]
        asc2.copy_out(values.to(asc2.float32).ravel(), asc2.global_tensor(values_ptr, [3, 1650]), [row, 0])
        asc2.copy_out(indices.ravel(), asc2.global_tensor(indices_ptr, [3, 1650]), [row, 0])


@asc2.jit(extensions=True, cv_ratio=2)
def two_cores(x_ptr, out_ptr):
    x = asc2.copy_in(asc2.global_tensor(x_ptr, [64, 64]), [0, 0], [64, 64])
    out, block = asc2.global_tensor(out_ptr, [2, 2, 64, 64]), asc2.block_idx() // asc2.sub_block_num()
    with asc2.cv_strategy(asc2.DistribMode.SplitByN):
        asc2.copy_out((x @ x + asc2.arange(64).to(asc2.float32)) @ x, out, [0, block, 0, 0])
    asc2.sync_all()
    other = asc2.copy_in(out, [0, 1 - block, 0, 0], [64, 64])
    whole = asc2.copy(other @ x, distrib=asc2.DistribMode.FullVec1)
    if asc2.sub_block_idx() == 1:
        asc2.copy_out(whole, out, [1, block, 0, 0])


@asc2.jit(extensions=True, cv_ratio=2)
def halves_by_hand(x_ptr, out_ptr, split: asc2.ConstExpr, join: asc2.ConstExpr):
    x = asc2.copy_in(asc2.global_tensor(x_ptr, [64, 64]), [0, 0], [64, 64])
    mine = asc2.copy(x @ x, location="UB", distrib=split)
    mine = mine + asc2.full_like(asc2.empty(mine.shape, asc2.float32), mine.get_value(3))
    asc2.copy_out(asc2.copy(mine, location="L1", distrib=join) @ x, asc2.global_tensor(out_ptr, [64, 64]), [0, 0])


@asc2.jit
def barrier_of_one_kind(x_ptr, on_cube: asc2.ConstExpr):
    x = asc2.global_tensor(x_ptr, [3, 2, 16, 16])
    for step in range(2):
        tile = asc2.copy_in(x, [step, 1 - asc2.block_idx(), 0, 0], [16, 16])
        asc2.copy_out(tile @ tile if on_cube else tile * 2, x, [step + 1, asc2.block_idx(), 0, 0])
        asc2.sync_all()


def launch_all():
    integers = random((70, 70), np.int8, -128, 127), random(64, np.int32, -999, 999)
    out, on_950 = np.zeros((4, 48, 64), np.float16), current_platform().startswith("Ascend950")
    quantized[1](*integers, random(64, low=-0.01, high=0.01), out, 0.003, -5, 70, on_950)
    batches[2](whole_numbers((2, 16, 64), np.float32)[..., :32], np.zeros((2, 2, 16, 32), np.int8), 64)
    sorts[1](random(1650, low=-99, high=99), np.zeros((3, 1650), np.float32), np.zeros((3, 1650), np.int32))
    two_cores[2](whole_numbers((64, 64), np.float32), np.zeros((2, 2, 64, 64), np.float32))
    mode = asc2.DistribMode
    for split, join in (mode.SplitByM, mode.JoinByM), (mode.SplitByN, mode.JoinByN):
        halves_by_hand[1](whole_numbers((64, 64), np.float32), np.zeros((64, 64), np.float32), split, join)
    for on_cube in (False, True):
        barrier_of_one_kind[2](whole_numbers((3, 2, 16, 16), np.float32), on_cube)
