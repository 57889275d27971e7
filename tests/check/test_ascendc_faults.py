"""Holds each kernel of faults.asc to the comments on its lines."""

import functools
import re
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pytest

import asc2
import ascsim
from ascsim import _engine

SOURCE = Path(__file__).with_name("faults.asc")


@dataclass
class Kernel:
    name: str
    blocks: int
    chip: str
    flags: tuple
    findings: set
    notes: set


def kernels():
    lines = ["", *SOURCE.read_text().splitlines()]
    for start, head in enumerate(lines):
        if not head.startswith("__global__"):
            continue
        body = range(start, lines.index("}", start))
        comment = lines[start - 1] if lines[start - 1].startswith("///") else ""
        blocks = re.search(r"(\d+) blocks", comment)
        yield Kernel(
            re.search(r"void (\w+)", head)[1],
            int(blocks[1]) if blocks else 1,
            "Ascend950PR_9599" if "950" in comment else "Ascend910B1",
            tuple(re.findall(r"--\S+", comment)),
            {
                (line, *found.groups())
                for line in body
                if (found := re.search(r"// (error|warning): (.*)", lines[line]))
            },
            {line for line in body if lines[line].endswith("// note")},
        )


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ASCSIM_CACHE", str(tmp_path_factory.getbasetemp() / "ascendc"))
        yield functools.cache(lambda chip, flags: ascsim.load(SOURCE, flags=flags))


def check(built, kernel, fixed):
    asc2.set_platform("Model", kernel.chip)
    x, out, work = np.arange(4096, dtype=np.float32), np.zeros(4096, np.float32), np.zeros(4096, np.float32)
    with ascsim.check() as report:
        try:
            getattr(built(kernel.chip, kernel.flags), kernel.name)[kernel.blocks](x, out, work, fixed)
        except ascsim.DeviceError as fault:
            assert report.findings[-1].stops_launch and report.findings[-1].code == fault.code
    return report


each_kernel = pytest.mark.parametrize("kernel", list(kernels()), ids=lambda kernel: kernel.name)


@each_kernel
def test_a_fault_is_reported_at_its_line(built, kernel):
    report = check(built, kernel, fixed=False)
    found = [(finding.line, finding.severity, finding.code) for finding in report.findings]
    assert found and sorted(found) == sorted(kernel.findings), str(report)
    assert kernel.notes <= {note.line for finding in report.findings for note in finding.notes}, str(report)
    assert all(finding.file == str(SOURCE) and finding.hint for finding in report.findings)


@each_kernel
def test_the_fixed_form_has_no_finding(built, kernel):
    report = check(built, kernel, fixed=True)
    assert report.launches == 1 and not report.findings, str(report)


@pytest.mark.parametrize("kernel", [kernel for kernel in kernels() if kernel.blocks > 1], ids=lambda k: k.name)
def test_findings_do_not_depend_on_the_threads(built, kernel):
    threads, reports = _engine.thread_count(), set()
    try:
        for count in [1, 2, 4] * 5:
            _engine.set_thread_count(count)
            reports.add(check(built, kernel, fixed=False).to_json())
    finally:
        _engine.set_thread_count(threads)
    assert len(reports) == 1


def test_a_race_names_the_bytes_the_pipes_and_the_fix(built):
    (kernel,) = (kernel for kernel in kernels() if kernel.name == "refilled_while_it_is_stored")
    (race,) = check(built, kernel, fixed=False).findings
    assert race.message == (
        "DataCopy on pipe MTE2 writes bytes 0 to 255 of UB, which DataCopy on pipe MTE3 may still be reading"
    )
    assert "SetFlag<HardEvent::MTE3_MTE2>" in race.hint
    assert (race.kernel, race.count) == (kernel.name, 2)


@pytest.mark.parametrize("kernel", [kernel for kernel in kernels() if kernel.flags], ids=lambda kernel: kernel.name)
def test_automatic_synchronisation_supplies_what_these_kernels_lack(built, kernel):
    assert "automatic synchronisation off" in check(built, kernel, fixed=False).findings[0].hint
    assert not check(built, replace(kernel, flags=()), fixed=False).findings


def test_the_950_needs_no_vector_barrier(built):
    (kernel,) = (kernel for kernel in kernels() if kernel.name == "no_barrier_between_vector_calls")
    assert not check(built, replace(kernel, chip="Ascend950PR_9599"), fixed=False).findings


def test_an_overflow_inside_a_routine_names_the_routine_and_its_caller():
    source = SOURCE.with_name("routine.asc")
    line = next(number for number, text in enumerate(source.read_text().splitlines(), 1) if "LayerNorm<" in text)
    x, out = np.arange(64, dtype=np.float16), np.zeros(64, np.float16)
    for gamma, expected in [(1, []), (60000, [("half-overflow", line, "LayerNorm")])]:
        with ascsim.check(half_overflow=True) as report:
            ascsim.load(source, flags=["--cce-auto-sync=off"]).normalise[1](x, out, gamma)
        assert [(finding.code, finding.line, finding.message.split()[0]) for finding in report.findings] == expected
        assert np.isinf(out).any() == bool(expected)
