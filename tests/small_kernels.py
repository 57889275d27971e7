"""Kernels and data for the tests of launching."""

import textwrap

import numpy as np

import asc2
from support import define


@asc2.jit
def copy(source, target, size=16):
    asc2.copy_out(
        asc2.copy_in(asc2.global_tensor(source, [size]), [0], [size]), asc2.global_tensor(target, [size]), [0]
    )


@asc2.jit
def put(out, value):
    asc2.copy_out(value, asc2.global_tensor(out, [1]), [0])


def ramp():
    return np.arange(16, dtype=np.float32)


def run(body, **names):
    """The values that the body stores with `put`, given a run-time `seven` and `half`."""
    kernel = define(
        "@asc2.jit(debug=True)\ndef kernel(out, seven, half):\n" + textwrap.indent(textwrap.dedent(body), "    "),
        **names,
    )
    stored = []

    def put(pointer, *values):
        for value in values:
            asc2.copy_out(value, asc2.global_tensor(pointer, [64]), [len(stored)])
            stored.append(value)

    kernel.fn.__globals__["put"] = put
    kernel[1](out := np.zeros(64), 7, 0.5)
    return list(out[: len(stored)])
