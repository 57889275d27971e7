"""A load from GM may run late, but no kernel without a race can tell."""

import numpy as np
import pytest

COUNT = 4096


@pytest.fixture
def x():
    return np.arange(COUNT, dtype=np.int32)


@pytest.mark.parametrize("way", range(3))
def test_a_tile_keeps_its_values_when_the_core_changes_their_source(kernels, x, way):
    out, expected = np.zeros_like(x), 2 * x
    kernels.change_after_load[1](x, x, out, way)
    assert x[9] == 0
    np.testing.assert_array_equal(out, expected)


@pytest.mark.parametrize("way", range(2))
def test_a_tile_keeps_its_values_when_another_block_changes_their_source(kernels, x, way):
    out, expected = np.zeros_like(x), 2 * x
    kernels.change_by_another_block[2](x, np.zeros(16, np.int32), out, way)
    assert x[9] == 0
    np.testing.assert_array_equal(out, expected)


def test_a_raw_pointer_sees_a_loaded_tile_in_a_launch_in_place(kernels, x):
    expected = 2 * x
    expected[9] = expected[10]
    kernels.use_through_pointer[1](x, x)
    np.testing.assert_array_equal(x, expected)
