"""Loads and stores through pointers."""

import numpy as np
import pytest

import ascsim

ACCESSES = ["load", "store", "update", "copy in", "copy out", "set", "struct", "half", "min"]
WRITES = ["store", "update", "copy out", "set"]


def touch(raw, access, x, at):
    raw.touch[1](x, np.zeros(12, np.int32), ACCESSES.index(access), at, 4)


@pytest.mark.parametrize("access", ACCESSES)
def test_an_access_past_the_end_stops_before_it_is_made(raw, line_of, access):
    memory = np.full(65, 7, np.int32)
    touch(raw, access, memory[:64], 63)
    with pytest.raises(ascsim.DeviceError, match="of `x`, which has 256 bytes") as fault:
        touch(raw, access, memory[:64], 64)
    assert (fault.value.code, fault.value.file, fault.value.line) == ("gm-out-of-bounds", *line_of(access))
    assert memory[64] == 7


@pytest.mark.parametrize("access", WRITES)
def test_a_read_only_argument_is_not_written(raw, access):
    x = np.full(64, 7, np.int32)
    x.flags.writeable = False
    with pytest.raises(ascsim.DeviceError) as fault:
        touch(raw, access, x, 20)
    assert fault.value.code == "read-only"
    assert (x == 7).all()


def test_an_overrun_into_the_next_row_is_seen_under_the_checker(raw):
    rows = np.zeros((2, 64), np.int32)
    with ascsim.check(), pytest.raises(ascsim.DeviceError, match="of `x`"):
        raw.touch[1](rows[0], rows[1], ACCESSES.index("store"), 64, 0)
    assert not rows.any()


def test_automatic_synchronisation_does_not_order_a_pointer(raw, line_of):
    out = np.zeros(1, np.int32)
    for waits, expected in (True, []), (False, [("pipe-race", *line_of("ub"))]):
        with ascsim.check() as report:
            raw.touch_ub[1](out, 0, waits)
        assert [(each.code, each.file, each.line) for each in report.findings] == expected
        assert out[0] == 4


def test_an_access_past_ub_stops(raw, line_of):
    with pytest.raises(ascsim.DeviceError, match="of UB") as fault:
        raw.touch_ub[1](np.zeros(1, np.int32), 192 * 256, True)
    assert (fault.value.file, fault.value.line) == line_of("ub")


def test_a_core_can_wait_for_another_through_a_pointer(raw):
    words = np.zeros(64, np.int32)
    raw.hand_over[2](words)
    assert words[32] == 9


def test_autograd_hears_only_of_the_tensors_that_are_written(raw):
    torch = pytest.importorskip("torch")
    x, out = torch.zeros(64, dtype=torch.int32), torch.zeros(12, dtype=torch.int32)
    raw.touch[1](x, out, ACCESSES.index("load"), 0, 0)
    assert (x._version, out._version) == (0, 1)
