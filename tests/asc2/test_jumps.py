"""`break`, `continue`, an early `return` and `assert`, against Python itself."""

import textwrap

import numpy as np
import pytest

import asc2
import ascsim
from support import define, refused

BODIES = [
    "for i in range(9):\n    if i == n:\n        break\n    out(i, 1)\nout(10, 1)",
    "for i in range(9):\n    if i % 2 == n % 2:\n        continue\n    if i > 6:\n        break\n    out(i, i)",
    "for i in range(3):\n    for j in range(3):\n        if j > n:\n            break\n        if i + j == n + 1:\n"
    "            return\n        out(3 * i + j, 1)\n    out(9 + i, 1)\nout(12, 1)",
    "i = 0\nwhile True:\n    i += 1\n    if i == 2:\n        continue\n"
    "    if i > n:\n        break\n    out(i, 1)\nout(0, i)",
    "i = n\nwhile 6 // i > 0:\n    i -= 1\n    if i < 1:\n        return\n    out(i, 1)\nout(0, 7)",
    "for i in asc2.static_range(4):\n    if i == 1:\n        continue\n    if i >= n:\n        break\nout(0, i)",
    "if n > 2:\n    if n == 3:\n        return\n    out(0, 1)\nout(1, 1)",
    "out(0, sign(n - 2))\nout(1, sign(n - 3) + 5)",
    "total = 0\nfor i in range(9):\n    total += i\n    if total > n:\n        break\nout(0, total)",
]


@asc2.jit
def sign(x):
    if x < 0:
        return -1
    if x > 0:
        return 1
    return x


@pytest.mark.parametrize("body", BODIES)
def test_jumps_do_what_they_do_in_python(body):
    def writer(pointer):
        if isinstance(pointer, np.ndarray):
            return pointer.__setitem__
        return lambda at, value: asc2.copy_out(value, asc2.global_tensor(pointer, [16]), [at])

    source = "@asc2.jit\ndef kernel(pointer, n):\n    out = writer(pointer)\n" + textwrap.indent(body, "    ")
    kernel = define(source, writer=writer, sign=sign)
    for n in (1, 2, 3, 4, 8):
        kernel(expected := np.zeros(16, np.int32), n)
        kernel[1](actual := np.zeros(16, np.int32), n)
        assert actual.tolist() == expected.tolist()


def test_assert_needs_no_debug_and_shows_scalars_but_is_exported_only_with_it():
    @asc2.jit
    def kernel(n):
        assert n <= 128, f"n is {n}, not {128}"

    kernel[1](128)
    with refused(ascsim.DeviceError, "n is 300, not 128"):
        kernel[1](300)
    assert ["ascendc_assert" in ascsim.emit(kernel[1], 1, debug=debug) for debug in (False, True)] == [False, True]
