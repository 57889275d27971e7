"""Kernels for the timing tests. Dask's workers import this module by name."""

import functools
from pathlib import Path

import numpy as np

import asc2
import ascsim
from asc2 import ConstExpr


def predict(launch, *args, **kwargs):
    with ascsim.profile() as profile:
        launch(*args, **kwargs)
    (only,) = profile.launches
    return only


def line_of(marker, file=__file__):
    lines = Path(file).read_text().splitlines()
    (number,) = [number for number, line in enumerate(lines, 1) if line.endswith(f" {marker}")]
    return number


PATTERNS = Path(__file__).with_name("patterns.asc")


@functools.cache
def patterns():
    return ascsim.load(PATTERNS)


@asc2.jit
def stream(
    x_ptr,
    out_ptr,
    size,
    tile: ConstExpr,
    buffers: ConstExpr,
    work: ConstExpr,
    start=0,
    in_place: ConstExpr = False,
    serial: ConstExpr = False,
):
    x, out = asc2.global_tensor(x_ptr + start, [size]), asc2.global_tensor(out_ptr + start, [size])
    if in_place:
        out = x
    first, step = asc2.block_idx() * tile, asc2.block_num() * tile
    for at in asc2.range(first, size, step, unroll_factor=buffers, gm_barrier=serial):  # loop
        values = asc2.copy_in(x, [at], [tile])  # load
        for _ in asc2.static_range(work):
            values = values * 2  # work
        asc2.copy_out(values, out, [at])  # store


def predict_stream(blocks=48, size=2**22, tile=8192, buffers=2, work=1, start=0, in_place=False, serial=False):
    x, out = np.zeros((2, size + start), np.float32)
    return predict(stream[blocks], x, out, size, tile, buffers, work, start, in_place, serial)


@asc2.jit
def reread(x_ptr, size, iterations):
    x = asc2.global_tensor(x_ptr, [size])
    total = asc2.zeros([8192], asc2.float32)
    for _ in range(iterations):
        for at in range(asc2.block_idx() * 8192, size, asc2.block_num() * 8192, unroll_factor=2):
            total += asc2.copy_in(x, [at], [8192])
    asc2.copy_out(total, x, [asc2.block_idx() * 8192])


@asc2.jit
def product(a_ptr, b_ptr, c_ptr, times, hf32: ConstExpr):
    a, b = asc2.global_tensor(a_ptr, [128, 32]), asc2.global_tensor(b_ptr, [32, 256])
    left, right = asc2.copy_in(a, [0, 0], [128, 32], "L0A"), asc2.copy_in(b, [0, 0], [32, 256], "L0B")
    acc = asc2.zeros_acc([128, 256], asc2.float32)
    for _ in range(times):
        asc2.matmul_acc(acc, left, right, hf32=hf32)
    asc2.copy_out(acc, asc2.global_tensor(c_ptr, [128, 256]), [0, 0])


@asc2.jit
def ping_pong(a_ptr, turns):
    a = asc2.global_tensor(a_ptr, [128, 128])
    values = asc2.full([128, 128], 1, asc2.float16)
    for _ in range(turns):
        values = asc2.exp(values @ asc2.copy_in(a, [0, 0], [128, 128])).to(asc2.float16)  # turn
    asc2.copy_out(values, a, [0, 0])


@asc2.jit
def double(x_ptr, out_ptr, size, tile: ConstExpr):
    """Wrong unless the tile divides the size."""
    x, out = asc2.global_tensor(x_ptr, [size]), asc2.global_tensor(out_ptr, [size])
    for index in range(asc2.block_idx(), size // tile, asc2.block_num(), unroll_factor=2):
        asc2.copy_out(asc2.copy_in(x, [index * tile], [tile]) * 2, out, [index * tile])
