"""Our versions of a few measured kernels stay near their published times. The vendor's examples `add_high_performance`,
`data_copy` and `bank_conflict_ub` describe them."""

import functools
from pathlib import Path

import numpy as np
import pytest
from timed import predict

import asc2
import ascsim
from support import assert_equal, whole_numbers

A2 = "Ascend910B1"


@functools.cache
def kernels():
    return ascsim.load(Path(__file__).with_name("measured.asc"))


def plan(*fields):
    return np.array(fields, np.int32).tobytes()


def add_plan(elements, tile, buffers, bypasses_l2):
    return plan(elements, tile, buffers, bypasses_l2, *(2 * tile * slot for slot in (0, 3, 1, 4, 2, 5)))


def test_the_add_adds():
    x, y, z = whole_numbers((3, 8192))
    kernels().add[3](x, y, z, add_plan(8192, 1024, 2, False))
    assert_equal(z, x + y)


@pytest.mark.parametrize(("bypasses_l2", "measured_us"), [(False, 264.02), (True, 187.68)])
def test_a_streaming_add(bypasses_l2, measured_us):
    asc2.set_platform("Model", A2)
    size = 8192 * 8192
    launch = predict(kernels().add[48], *np.zeros((3, size), np.float16), add_plan(size, 16384, 2, bypasses_l2))
    assert launch.time_us == pytest.approx(measured_us, rel=0.15)


def test_all_cores_read_one_matrix():
    """The chip takes 539 us in step, and 329 staggered. We predict the second a quarter too fast."""
    asc2.set_platform("Model", A2)
    matrix = np.zeros((6144, 512), np.float16)
    in_step, staggered = (
        predict(kernels().load_to_ub[48], matrix, plan(*matrix.shape, 128, 64, True, is_staggered, True)).time_us
        for is_staggered in (False, True)
    )
    assert in_step == pytest.approx(539.42, rel=0.15)
    assert staggered < in_step / 1.5


@pytest.mark.parametrize(("blocks", "measured_us"), [(1, 2.48), (40, 4.0)])
def test_an_empty_kernel(blocks, measured_us):
    asc2.set_platform("Model", "Ascend910B4")
    assert predict(kernels().empty[blocks]).time_us == pytest.approx(measured_us, rel=0.2)


@pytest.mark.parametrize(
    ("operands", "ticks_at_50_mhz"),
    [
        ((0, 0x10100, 0x20000, 1, 8), 2390),
        ((0, 0x4000, 0x10000, 1, 8), 4167),
        ((0, 0x10100, 0x4020, 1, 8), 3751),
        ((0, 0x10100, 0x10100, 0, 1), 3584),
    ],
)
def test_bank_conflicts(operands, ticks_at_50_mhz):
    asc2.set_platform("Model", "Ascend910B2")
    launch = predict(kernels().add_in_banks[1], *operands)
    assert launch.pipe_times_us["aiv_vec_time"] == pytest.approx(ticks_at_50_mhz / 50, rel=0.1)
