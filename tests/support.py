"""What the asc2 tests share."""

import contextlib
import itertools
import linecache
import os
import re

import ml_dtypes
import numpy as np
import pytest

import asc2

bfloat16 = ml_dtypes.bfloat16
FLOATS = [np.float16, bfloat16, np.float32]
INTEGERS = [np.int8, np.int16, np.int32, np.int64]
SCALE = int(os.environ.get("ASCSIM_TEST_SCALE", "1"))
_cells = itertools.count()


def dtype_of(numpy_dtype):
    return getattr(asc2, np.dtype(numpy_dtype).name)


def random(shape, dtype=np.float32, low=-4, high=4, seed=0):
    return np.random.default_rng([seed, *np.atleast_1d(shape)]).uniform(low, high, shape).astype(dtype)


def whole_numbers(shape, dtype=np.float16, seed=0):
    """Small integers, whose products and sums are exact in every dtype."""
    return random(shape, np.int32, seed=seed).astype(dtype)


def assert_equal(actual, expected):
    assert actual.shape == np.shape(expected)
    wide = np.float64 if actual.dtype.kind not in "iu" else actual.dtype
    np.testing.assert_array_equal(actual.astype(wide), np.asarray(expected).astype(wide))


def define(source, **names):
    """Runs source as a notebook does a cell, and returns what it calls `kernel`."""
    file = f"<cell-{next(_cells)}>"
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    namespace = {"asc2": asc2, "__name__": "__main__", **names}
    exec(compile(source, file, "exec"), namespace)
    return namespace["kernel"]


@asc2.jit
def _apply(function: asc2.ConstExpr, shapes: asc2.ConstExpr, out, x, y, z):
    pointers, tiles = [x, y, z], []
    for i in asc2.static_range(len(shapes)):
        size = int(np.prod(shapes[i]))
        tiles += [asc2.copy_in(asc2.global_tensor(pointers[i], [size]), [0], [size]).reshape(shapes[i])]
    function(out, *tiles)


def apply(function, *arrays, like):
    """`function` of up to three tiles that hold the arrays. Its result must have the shape and dtype of `like`."""
    out = np.zeros(np.size(like), like.dtype)

    def store(pointer, *tiles):
        result = function(*tiles)
        assert (getattr(result, "shape", ()), result.dtype) == (like.shape, dtype_of(like.dtype))
        asc2.copy_out(result.ravel() if like.shape else result, asc2.global_tensor(pointer, [out.size]), [0])

    _apply[1](store, [array.shape for array in arrays], out, *arrays, *[0] * (3 - len(arrays)))
    return out.reshape(like.shape)


def assert_gives(function, *arrays, expected):
    assert_equal(apply(function, *arrays, like=expected), expected)


@contextlib.contextmanager
def refused(kind, *phrases, at=None):
    """Expects an error of that kind, or caused by one, that shows the line with `at` in it and says each phrase."""
    with pytest.raises(Exception) as caught:
        yield caught
    error, text = caught.value, str(caught.value)
    assert isinstance(error, kind) or isinstance(error.__cause__, kind), text
    file, line = re.match(r"(.+?):(\d+): error\[", text).groups()
    shown = linecache.getline(file, int(line)).rstrip()
    assert shown and shown in text and (at or "") in shown, text
    for phrase in phrases:
        assert phrase in text.replace(shown, ""), text


IS_SANITIZED = "san.so" in os.environ.get("LD_PRELOAD", "")


def unless_sanitized(reason):
    return pytest.mark.skipif(IS_SANITIZED, reason=f"under a sanitizer, {reason}")
