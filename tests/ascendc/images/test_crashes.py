"""A kernel that crashes or never ends."""

import signal
import subprocess
import sys

import numpy as np
import pytest

import ascsim
from support import unless_sanitized


@pytest.mark.parametrize(
    ("how", "mark", "message"),
    [
        (1, "divide", "divides by zero"),
        (2, "remainder", "divides by zero"),
        (3, "null", "reads address 0x0,"),
        (4, "wild", "writes to address 0x123456789a0,"),
        (5, "deep", "overflows its stack"),
        (6, "huge", "overflows its stack"),
        (7, "throw", r"throws a C\+\+ exception: no such tile"),
        (8, "at", r"throws a C\+\+ exception: vector"),
        (9, "trap", "reaches a trap"),
        (10, "abort", "calls abort"),
        (11, "lowest", "divides by zero, or the lowest integer"),
        (13, None, "uses address 0x40,"),
    ],
)
def test_a_crash_names_its_kernel_block_and_line(raw, line_of, how, mark, message):
    out = np.zeros(1, np.int32)
    for _ in range(2):
        with pytest.raises(ascsim.DeviceError, match=rf"kernel `crash` {message}.*\(in block 1\)") as fault:
            raw.crash[2](out, how, 0)
        assert fault.value.code == "kernel-crash"
        assert mark is None or (fault.value.file, fault.value.line) == line_of(mark)
    with ascsim.check() as report:
        raw.crash[2](out, 0, 0)
    assert (out[0], report.findings) == (42, [])


def test_a_destructor_does_not_hide_the_first_fault(raw, line_of):
    with pytest.raises(ascsim.DeviceError) as fault:
        raw.crash[2](np.zeros(1, np.int32), 14, 0)
    assert (fault.value.file, fault.value.line) == line_of("misaligned")


def test_a_fault_in_a_destructor_keeps_its_code(raw, line_of):
    out = np.zeros(1, np.int32)
    with pytest.raises(ascsim.DeviceError) as fault:
        raw.crash[2](out, 12, 0)
    assert (fault.value.code, fault.value.file, fault.value.line) == ("gm-out-of-bounds", *line_of("destructor"))
    raw.crash[2](out, 0, 0)
    assert out[0] == 42


@pytest.mark.parametrize("how", [0, 1], ids=["empty", "barriers"])
def test_an_endless_loop_can_be_interrupted(raw, how):
    kernel = raw.spin
    before = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_REAL, 0.2)
            kernel[4](how)
    finally:
        signal.signal(signal.SIGALRM, before)


@unless_sanitized("its handler takes the signal")
def test_a_crash_outside_any_kernel_still_ends_the_process(tmp_path):
    (tmp_path / "k.asc").write_text("__global__ __vector__ void k() {}\n")
    script = "import ascsim, ctypes; ascsim.load('k.asc').k[1](); ctypes.string_at(0)"
    assert subprocess.run([sys.executable, "-c", script], cwd=tmp_path).returncode == -signal.SIGSEGV
