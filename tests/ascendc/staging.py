"""The Python side of `Staged` in kernels/harness.h."""

import contextlib

import numpy as np
import pytest

import ascsim

BYTES = 16384
UNTOUCHED = 77


def random(dtype):
    """Small multiples of a quarter, so that sums are exact in any order; or small integers."""
    whole = np.random.default_rng(0).integers(-200, 200, BYTES // np.dtype(dtype).itemsize)
    return (whole if np.issubdtype(dtype, np.integer) else whole / 4).astype(dtype)


def run(kernel, x, *arguments, dtype=None):
    y = np.full(BYTES // np.dtype(dtype or x.dtype).itemsize, UNTOUCHED, dtype or x.dtype)
    kernel[1](x, y, *arguments)
    return y


def assert_parts(y, parts):
    """Each part is at its index, and nothing else was written."""
    expected = np.full_like(y, UNTOUCHED)
    for start, part in parts.items():
        expected[start : start + np.size(part)] = np.ravel(part)
    np.testing.assert_array_equal(y, expected)


@contextlib.contextmanager
def fault(code, match=None):
    with pytest.raises(ascsim.DeviceError, match=match) as caught:
        yield caught
    assert caught.value.code == code
