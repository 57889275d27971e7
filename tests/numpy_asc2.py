"""The part of asc2 that generated kernels use, in NumPy, so that one source gives both the kernel and its answer."""

import builtins

import ml_dtypes
import numpy as np

int16, int32, float16, bfloat16, float32 = np.int16, np.int32, np.float16, ml_dtypes.bfloat16, np.float32
maximum, minimum, where, transpose, cumsum = np.maximum, np.minimum, np.where, np.transpose, np.cumsum
block = 0


def jit(function):
    return function


def block_idx():
    return block


def range(*bounds, unroll_factor=1):
    return builtins.range(*bounds)


def global_tensor(pointer, shape):
    return pointer.reshape(shape)


def _window(offsets, shape):
    return tuple(slice(offset, offset + extent) for offset, extent in zip(offsets, shape, strict=True))


def copy_in(tensor, offsets, shape, location=None, real_shape=None, pad_value=0):
    inside = tensor[_window(offsets, real_shape or shape)]
    tile = np.full(shape, pad_value, tensor.dtype)
    tile[_window([0] * len(shape), inside.shape)] = inside
    return tile


def copy(tile, offsets, shape, location):
    return tile[_window(offsets, shape)]


def copy_out(tile, tensor, offsets, real_shape=None):
    inside = tensor[_window(offsets, real_shape or tile.shape)]
    inside[...] = tile[_window([0] * tile.ndim, inside.shape)]


def full(shape, value, dtype):
    return np.full(shape, value, dtype)


def cast(tile, dtype):
    return tile.astype(dtype)


def relu(tile):
    return np.maximum(tile, tile.dtype.type(0))


def reduce_max(tile, axis, keep_dims):
    return tile.max(axis, keepdims=keep_dims)


def zeros_acc(shape, dtype, bias=None):
    return np.zeros(shape, dtype) + (0 if bias is None else bias.astype(dtype))


def matmul_acc(acc, a, b):
    acc += a.astype(np.float32) @ b.astype(np.float32)
