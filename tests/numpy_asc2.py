"""The part of asc2 that generated kernels use, in NumPy, so that one source gives both the kernel and its answer."""

import builtins
import contextlib

import ml_dtypes
import numpy as np

from asc2 import DistribMode as DistribMode

int8, int16, int32, float16, bfloat16, float32 = np.int8, np.int16, np.int32, np.float16, ml_dtypes.bfloat16, np.float32
maximum, minimum, where, cumsum, clamp, reindex = np.maximum, np.minimum, np.where, np.cumsum, np.clip, np.take
arange, bitcast, cv_strategy = np.arange, np.ndarray.view, contextlib.nullcontext
empty, full_like = np.empty, np.full_like
block = 0


def jit(function=None, **options):
    return function or jit


def block_idx():
    return block


def sub_block_num():
    return 1


def sigmoid(tile):
    return 1 / (1 + np.exp(-tile))


def sync_all():
    pass


def range(*bounds, unroll_factor=1):
    return builtins.range(*bounds)


def global_tensor(pointer, shape, l2_cache=True, strides=None):
    if strides is None:
        return pointer.reshape(shape)
    return np.lib.stride_tricks.as_strided(pointer, shape, np.multiply(strides, pointer.itemsize))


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


def transpose(tile, *axes):
    return np.transpose(tile, axes or None)


def relu(tile):
    return np.maximum(tile, tile.dtype.type(0))


def reduce_max(tile, axis, keep_dims):
    return tile.max(axis, keepdims=keep_dims)


def zeros_acc(shape, dtype, bias=None):
    return np.zeros(shape, dtype) + (0 if bias is None else bias.astype(dtype))


def matmul_acc(acc, a, b):
    acc += a.astype(np.float32) @ b.astype(np.float32)


def matmul(a, b):
    wide = np.int32 if a.dtype == np.int8 else np.float32
    return a.astype(wide) @ b.astype(wide)


def dequantize(product, scale):
    return (product * scale).astype(np.float16)


def requantize(product, scale, offset):
    return np.clip(np.rint(product * scale) + offset, -128, 127).astype(np.int8)


def mean(tile, axis, keep_dims):
    return tile.mean(axis, keepdims=keep_dims)


def argmax(tile, axis, keep_dims):
    return tile.argmax(axis, keepdims=keep_dims)


def argmin(tile, axis, keep_dims):
    return tile.argmin(axis, keepdims=keep_dims)


def topk(tile, k, largest=True):
    indices = np.argsort(-tile if largest else tile, kind="stable")[..., :k]
    return np.take_along_axis(tile, indices, -1), indices


def sort(tile, descending=False):
    return topk(tile, tile.shape[-1], descending)
