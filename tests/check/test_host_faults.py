"""Holds each case of host.asc to the comments on its lines."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from ascsim._build.products import build_program
from ascsim._report_folder import ReportFolder
from support import IS_SANITIZED

SOURCE = Path(__file__).with_name("host.asc")
LINES = ["", *SOURCE.read_text().splitlines()]
CASES = {found[1]: start for start, line in enumerate(LINES) if (found := re.match(r"void (\w+)\(\) {", line))}


def expected(case):
    start = CASES[case]
    if in_kernel := re.search(r"// (.*): (.*)", LINES[start]):
        return [(next(n for n, line in enumerate(LINES) if line.endswith(f"// {in_kernel[1]}")), "error", in_kernel[2])]
    body = range(start, LINES.index("}", start))
    return [(n, *found.groups()) for n in body if (found := re.search(r"// (error|warning): (.*)", LINES[n]))]


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ASCSIM_CACHE", str(tmp_path_factory.getbasetemp() / "ascendc"))
        program = build_program([SOURCE], [], "2201")

    def run(case, fixed):
        with ReportFolder(["check"]) as folder:
            environment = os.environ | folder.environment | {"ASCSIM_PLATFORM": "Ascend910B1"}
            done = subprocess.run([program, case, str(int(fixed))], env=environment, capture_output=True, text=True)
            assert done.stdout == "done\n", done.stderr
            return folder.findings()

    return run


@pytest.mark.parametrize("case", CASES)
def test_a_fault_is_reported_at_its_line(run, case):
    if IS_SANITIZED and case == "download_used_before_the_wait":
        pytest.skip("the sanitizer's frames hide the program's line")
    report = run(case, fixed=False)
    found = [(finding.line, finding.severity, finding.code) for finding in report.findings]
    assert found and found == expected(case), str(report)


@pytest.mark.parametrize("case", CASES)
def test_the_fixed_form_has_no_finding(run, case):
    report = run(case, fixed=True)
    assert not report.findings, str(report)


@pytest.mark.parametrize(
    ("case", "said"),
    [
        ("two_streams", "`transform` on stream 2 writes bytes 0 to 255 of `to`, which kernel `transform` on stream 1"),
        ("computed_padding_reaches_the_host", "reads bytes 240 to 255 of `from`, which neither the host nor a kernel"),
        ("used_after_free", "reads bytes 0 to 255 of `from`, which the host has freed"),
    ],
)
def test_the_message_names_the_bytes(run, case, said):
    assert said in str(run(case, fixed=False))
