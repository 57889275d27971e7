"""What the cases of the library's routines share."""

import numpy as np

from ascendc.cases import Out, f32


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
