"""Launches of the kernels in vector.asc and matmul.asc. No time depends on the data, so they run on zeros."""

import functools
from pathlib import Path

import ml_dtypes
import numpy as np

import ascsim


@functools.cache
def module(name):
    return ascsim.load(Path(__file__).with_name(f"{name}.asc"))


def plan(*fields):
    return np.array(fields, np.int32).tobytes()


def empty(blocks):
    return lambda: module("vector").empty[blocks]()


def add_plan(elements, tile, *, apart, buffers=1, bypass=False, by_scalar=False, at=None):
    """x, y and z, and then their second buffers, lie `apart` bytes apart in UB unless `at` places them."""
    return plan(elements, tile, buffers, bypass, by_scalar, *(at or [apart * slot for slot in (0, 3, 1, 4, 2, 5)]))


def add(blocks, tile, **options):
    size = 8192 * 8192
    return lambda: module("vector").add[blocks](*np.zeros((3, size), np.float16), add_plan(size, tile, **options))


def load(kernel, blocks, shape, tile, *, strips=1, passes=1, shared=False, staggered=False):
    """`shared`: every core reads the whole matrix, bypassing L2."""
    fields = plan(*shape, *tile, strips, passes, shared, staggered, shared)
    return lambda: getattr(module("vector"), kernel)[blocks](np.zeros(shape, np.float16), fields)


def add_in_banks(src0, src1, dst, block_stride=1, repeat_stride=8):
    return lambda: module("vector").add_in_banks[1](src0, src1, dst, block_stride, repeat_stride)


def softmax_in_ub():
    module("vector").softmax_in_ub[1]()


def softmax():
    module("vector").softmax[32](*np.zeros((2, 256, 2048), np.float32), 256, 2048)


def matmul_plan(shape, job, tile, *, depths=(1, 1), buffers=(2, 2), unit_flag=False, b_row_major=False):
    """`shape` and `tile` are (m, n, k); `depths` are those of A and B; `buffers` those in L1 and L0."""
    return plan(*shape, *job, *tile, *depths, *buffers, unit_flag, b_row_major)


def matmul(kernel, blocks, job, tile, *, shape=(8192, 8192, 8192), **options):
    m, n, k = shape
    operand = ml_dtypes.bfloat16 if kernel == "matmul_bf16" else np.float16
    result = operand if kernel.endswith("16") else np.float32

    def launch():
        tensors = np.zeros(m * k, operand), np.zeros(k * n, operand), np.zeros(m * n, result)
        getattr(module("matmul"), kernel)[blocks](*tensors, matmul_plan(shape, job, tile, **options))

    return launch
