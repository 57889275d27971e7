"""Copies that leave their tensor: `allow`, and arguments that touch in host memory."""

import contextlib
from pathlib import Path

import numpy as np
import pytest

import ascsim
from ascsim._check import isolated

OUT_OF_BOUNDS = ["gm-out-of-bounds"]


@pytest.fixture(scope="module")
def kernels(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ASCSIM_CACHE", str(tmp_path_factory.getbasetemp() / "ascendc"))
        yield lambda: ascsim.load(Path(__file__).with_name("outside.asc"))


def codes(report):
    return [finding.code for finding in report.findings]


def ramp(size):
    return np.arange(1, size + 1, dtype=np.float32)


def test_a_read_past_the_end_stops_unless_it_is_allowed(kernels):
    x, y = ramp(41), np.zeros(41, np.float32)
    with ascsim.check(), pytest.raises(ascsim.DeviceError, match="gm-out-of-bounds"):
        kernels().load_64[1](x, y, 0, 0, 41)
    with ascsim.check(allow=OUT_OF_BOUNDS) as report:
        kernels().load_64[1](x, y, 0, 0, 41)
    assert codes(report) == []
    np.testing.assert_array_equal(y, x)


@pytest.mark.parametrize(
    ("first", "skipped", "count", "expected"),
    [(0, 0, 42, ["tail-garbage"]), (-8, 8, 41, []), (-9, 8, 8, ["tail-garbage"]), (4096, 0, 1, ["tail-garbage"])],
)
def test_exactly_the_bytes_from_outside_are_undefined(kernels, first, skipped, count, expected):
    x, y = ramp(41), np.zeros(64, np.float32)
    with ascsim.check(allow=OUT_OF_BOUNDS) as report:
        kernels().load_64[1](x, y, first, skipped, count)
    assert codes(report) == expected
    for finding in report.findings:
        assert "reads outside the 164 bytes of `x`" in finding.notes[0].message
    if not expected:
        np.testing.assert_array_equal(y[:41], x)


@pytest.mark.parametrize(("rows", "expected"), [(3, []), (4, ["tail-garbage"])])
def test_rows_past_the_end_are_undefined(kernels, rows, expected):
    x, y = ramp(48), np.zeros(32, np.float32)
    with ascsim.check(allow=OUT_OF_BOUNDS) as report:
        kernels().load_rows[1](x, y, rows)
    assert codes(report) == expected
    np.testing.assert_array_equal(y[:24], x.reshape(3, 16)[:, :8].ravel())


def test_a_write_past_the_end_stops_and_is_reported_even_if_allowed(kernels):
    with ascsim.check(allow=OUT_OF_BOUNDS) as report, pytest.raises(ascsim.DeviceError):
        kernels().twice[1](ramp(64), np.zeros(60, np.float32))
    assert codes(report) == OUT_OF_BOUNDS


def test_a_checker_that_does_not_allow_the_code_still_reports_it(kernels):
    with ascsim.check() as strict, ascsim.check(allow="gm-out-of-bounds") as lenient:
        kernels().load_64[1](ramp(41), np.zeros(41, np.float32), 0, 0, 41)
    assert (codes(strict), codes(lenient)) == (OUT_OF_BOUNDS, [])


def test_an_unknown_code_is_refused():
    with pytest.raises(ValueError, match=r"no code 'pipe-rase'.*pipe-race"), ascsim.check(allow=["pipe-rase"]):
        pass


def test_an_isolated_launch_is_seen_only_from_inside(kernels):
    with ascsim.check() as outer:
        with isolated(), ascsim.check() as inner, contextlib.suppress(ascsim.DeviceError):
            kernels().twice[1](ramp(8), ramp(8))
        kernels().twice[1](ramp(64), ramp(64))
    assert (outer.launches, codes(outer), inner.launches, codes(inner)) == (1, [], 1, OUT_OF_BOUNDS)


def test_arguments_that_touch_give_the_same_results(kernels):
    rows = np.stack([ramp(128), np.zeros(128, np.float32)])
    with ascsim.check() as report:
        kernels().twice[2](*rows)
    assert codes(report) == []
    np.testing.assert_array_equal(rows, [ramp(128), 2 * ramp(128)])


def test_an_overrun_into_the_next_argument_is_seen(kernels):
    memory = np.concatenate([np.zeros(64, np.float32), ramp(128)])
    with ascsim.check(), pytest.raises(ascsim.DeviceError, match="of `y`, which has 256 bytes"):
        kernels().twice[2](memory[64:], memory[:64])
    np.testing.assert_array_equal(memory, np.concatenate([2 * ramp(64), ramp(128)]))


def test_an_argument_that_a_table_points_to_stays_in_place(kernels):
    x, y = np.stack([ramp(64), np.zeros(64, np.float32)])
    with ascsim.check() as report:
        kernels().twice_through_table[1](np.array([x.ctypes.data], np.uint64), x, y)
    assert codes(report) == []
    np.testing.assert_array_equal(y, 2 * x)
