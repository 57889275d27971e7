import contextlib
import functools
import re
from pathlib import Path

import numpy as np
import pytest

import ascsim

LINES = ["", *Path(__file__).with_name("faults.asc").read_text().splitlines()]


def faulty_kernels():
    for start, head in enumerate(LINES):
        if kernel := re.match(r"__global__ void (\w+)\(.*bool fixed", head):
            body = range(start, LINES.index("}", start))
            marks = [(line, *mark.groups()) for line in body if (mark := re.search(r"// (\w+): (.*)", LINES[line]))]
            notes = {line for line in body if LINES[line].endswith("// note")}
            yield pytest.param(kernel[1], *marks[0], notes, id=kernel[1])


def launch(built, name, fixed):
    getattr(built("faults"), name)[2, 64, 256](np.arange(128, dtype=np.float32), np.zeros(128, np.float32), fixed)


@pytest.mark.parametrize(("name", "line", "kind", "code", "notes"), list(faulty_kernels()))
def test_a_fault_is_found_at_its_line_and_its_fix_is_clean(built, request, name, line, kind, code, notes):
    if code == "cross-core-race":  # Two stores in the same instant would seem to have one value.
        request.addfinalizer(functools.partial(ascsim._engine.set_thread_count, ascsim._engine.thread_count()))
        ascsim._engine.set_thread_count(1)
    with ascsim.check() as report, contextlib.suppress(ascsim.DeviceError):
        launch(built, name, False)
    found = {(finding.line, finding.severity, finding.code) for finding in report.findings}
    assert found == {(line, kind.replace("stops", "error"), code)}, report
    assert notes <= {note.line for note in report.findings[0].notes}
    if kind == "stops":
        with pytest.raises(
            ascsim.DeviceError, match=rf"(?s)faults.asc:{line}: error\[{code}\].*threadIdx \((0|63), 0, 0\)"
        ):
            launch(built, name, False)
    with ascsim.check() as report:
        launch(built, name, True)
    assert not report.findings, report


@pytest.mark.parametrize(
    ("name", "shape", "message"),
    [
        ("bounded", (1, 33), "33 threads, but its function allows only 32"),
        ("few_registers", (1, (16, 17)), "272 threads, but its function allows only 256"),
        ("unbounded", (1, 1025), "1025 threads, but its function allows only 1024"),
        ("unbounded", (1, (2**16, 2**16)), "must have 1 to 2048"),
        ("unbounded", (1, 0), "must have 1 to 2048"),
        ("unbounded", (1, 32, 216 * 1024 + 1), "leaves it 221184"),
        ("unbounded", ((256, 256), 32), "65536"),
        ("unbounded", 4, "its launch gives no threads"),
    ],
)
def test_a_launch_past_a_limit_is_refused(built, name, shape, message):
    with pytest.raises(ascsim.DeviceError, match=rf"launch-invalid.*{message}"):
        getattr(built("faults"), name)[shape]()


@pytest.mark.parametrize("shape", [(1,), (1, 2.0), (1, -1), ((1, 1, 1, 1), 1), (1, 1, 0, 0)])
def test_a_malformed_shape_is_refused(built, shape):
    with pytest.raises(TypeError, match="not the shape of a SIMT launch"):
        built("faults").unbounded[shape]()


def test_a_spin_that_nothing_ends_is_a_deadlock(built):
    with pytest.raises(ascsim.DeviceError, match="flag-deadlock"):
        built("faults").spins[1, 64](np.zeros(1, np.uint32))


def test_a_long_loop_of_atomics_that_change_nothing_is_no_deadlock(built):
    x, largest = np.zeros(10 << 20, np.uint8), np.zeros(1, np.uint32)
    x[0] = 7
    built("faults").finds_the_largest[1, 1024](x, x.size, largest)
    assert largest[0] == 7


def test_a_kernel_of_threads_needs_the_flag():
    with pytest.raises(ascsim.BuildError, match=r"faults.asc:8: error: .* needs the flag --enable-simt"):
        ascsim.load(Path(__file__).with_name("faults.asc"))
