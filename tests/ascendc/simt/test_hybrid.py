import numpy as np
import pytest

import asc2
import ascsim

SQUARES = np.arange(512, dtype=np.float32) ** 2


@pytest.mark.parametrize("repeats", [1, 7, 64])
def test_threads_fill_a_tile_that_a_copy_stores(built, repeats):
    out = np.zeros(512, np.float32)
    with ascsim.check(outputs=[out]) as report, ascsim.profile() as profile:
        built("hybrid").repeat_roots[2](SQUARES, out, repeats, True)
    np.testing.assert_array_equal(out, np.arange(512) // repeats)
    assert not report.findings, report
    assert profile.launches[0].time_us > 0


def test_the_threads_are_work_of_the_vector_pipe(built):
    with ascsim.check() as report:
        built("hybrid").repeat_roots[2](SQUARES, np.zeros(512, np.float32), 3, False)
    [race] = report.findings
    assert (race.code, race.line, race.notes[0].line) == ("pipe-race", 32, 13)


@pytest.mark.parametrize(("saturates", "too_large"), [(False, np.inf), (True, 65504)])
def test_each_vector_core_is_a_block_and_its_threads_obey_its_saturation(built, saturates, too_large):
    out = np.ones(8, np.float16)
    built("hybrid").on_both_vector_cores[2](out, saturates)
    np.testing.assert_array_equal(out, np.float16([0, 50000, too_large, too_large]).repeat(2))


@pytest.mark.parametrize(
    ("bit_48", "bit_60", "plain", "with_sat", "same_dtype"),
    [(1, 1, False, False, False), (0, 1, True, True, True), (1, 0, False, True, False), (0, 0, False, True, True)],
)
def test_the_control_bits_choose_which_conversions_saturate(built, bit_48, bit_60, plain, with_sat, same_dtype):
    out = np.zeros(9, np.float32)
    built("hybrid").convert_with_control_bits[1](out, bit_48, bit_60)
    largest = [65504, 32768, 65504, 65504] * 2 + [65504]
    np.testing.assert_array_equal(out, np.where([plain] * 4 + [with_sat] * 4 + [same_dtype], largest, np.inf))


def test_a_chip_without_threads_refuses_them(built):
    kernels = built("hybrid")
    asc2.set_platform("Model", "Ascend910B1")
    with pytest.raises(ascsim.DeviceError, match=r"hybrid.asc:25: error\[unsupported\].*SIMT"):
        kernels.repeat_roots[1](SQUARES, np.zeros(512, np.float32), 1, True)


@pytest.mark.parametrize("after_threads", [False, True])
def test_a_direct_call_of_a_function_of_threads_is_refused(built, after_threads):
    out = np.zeros(2, np.float16)
    with pytest.raises(ascsim.DeviceError, match=r"hybrid.asc:35: error\[unsupported\].*called directly"):
        built("hybrid").calls_directly[1](out, after_threads)
    assert out.tolist() == [after_threads] * 2


@pytest.mark.parametrize("saturates", [False, True])
def test_functions_of_16_bit_floats_obey_the_cores_saturation(built, saturates):
    out = np.zeros(8, np.float32)
    built("hybrid").overflow_in_16_bits[1](out, saturates)
    np.testing.assert_array_equal(out, [*[65504] * 5, 255 * 2.0**120, np.inf, 65504] if saturates else np.inf)
