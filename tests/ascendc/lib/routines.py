"""What the cases of the library's routines share."""

import numpy as np

from ascendc.cases import Out, Scratch, f32


def noise(*shape, make=f32, seed=0):
    return make(np.random.default_rng([seed, *shape]).normal(size=shape))


def wide(values):
    return np.asarray(values).astype(np.float64)


def near(values, make=f32, **options):
    """The output of a routine that computes in float32 and rounds once."""
    values = make(values)
    tolerance = {"float32": 2e-5, "float16": 1e-3, "bfloat16": 8e-3}[values.dtype.name]
    return Out(values, rtol=tolerance, atol=tolerance / 10, **options)


def blocks(values, make=f32):
    """One value for each row, repeated through 32 bytes."""
    return np.repeat(np.ravel(values), 32 // make([0]).itemsize)


def least(on_a2, on_950=None):
    """The scratch for a case's `t`, and the part of it that is the least that the routine takes on each chip."""
    sizes = [-(-size // 32) * 32 for size in (on_a2, on_a2 if on_950 is None else on_950)]
    room = max(sizes) + 32
    return Scratch(room), f"t[__NPU_ARCH__ == 2201 ? {room - sizes[0]} : {room - sizes[1]}]"


def to_nz(matrices):
    """From [..., rows, columns] to strips of 16 columns."""
    *outer, rows, columns = matrices.shape
    return matrices.reshape(*outer, rows, columns // 16, 16).swapaxes(-3, -2)
