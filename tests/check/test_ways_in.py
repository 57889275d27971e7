"""`ascsim run` and the pytest plugin."""

import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

KERNEL = """
import numpy as np
import asc2

@asc2.jit
def fill(out_ptr, step, value):
    tile = asc2.full([8], 200, asc2.float16) * value
    asc2.copy_out(tile, asc2.global_tensor(out_ptr, [64]), [asc2.block_idx() * step])

@asc2.jit
def number(out_ptr):
    asc2.copy_out(asc2.zeros([16], asc2.float16) + asc2.block_idx(), asc2.global_tensor(out_ptr, [64]), [0])

out = np.zeros(64, np.float16)
def clean(): fill[2](out, 16, 1)
def same_values(): fill[2](out, 0, 1)
def overflowing(): fill[2](out, 16, 1000)
def racy(): number[2](out)
"""
RACE_LINE = 12

PROGRAM = """#include <cstdlib>
#include "kernel_operator.h"
using namespace AscendC;
__global__ __vector__ void left_set() { SetFlag<HardEvent::MTE2_V>(0); }
int main(int words, char**) {
  left_set<<<3, nullptr, nullptr>>>();
  if (words > 1) std::abort();
}
"""


@pytest.fixture
def python(tmp_path):
    def run(*words):
        variables = {**os.environ, "ASCSIM_CACHE": str(tmp_path), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        return subprocess.run(
            [sys.executable, "-m", *words], cwd=tmp_path, env=variables, capture_output=True, text=True
        )

    return run


@pytest.mark.parametrize(
    ("action", "options", "status", "said"),
    [
        ("clean()", [], 0, "ascsim: 0 errors and 0 warnings in 1 launch\n"),
        ("racy()", ["--no-check"], 0, "ascsim: 1 launch, not checked\n"),
        ("same_values()", [], 0, "warning[cross-core-race]"),
        ("racy(); raise SystemExit(7)", [], 7, "1 error and 0 warnings in 1 launch"),
        ("overflowing()", ["--half-overflow"], 1, "error[half-overflow]"),
        ("clean()", ["--no-check", "--json", "out.json"], 2, "need the checker"),
    ],
)
def test_run_gives_the_program_s_status_or_1(python, tmp_path, action, options, status, said):
    (tmp_path / "script.py").write_text(KERNEL + action)
    done = python("ascsim", "run", "script.py", *options)
    assert done.returncode == status
    assert said in done.stderr


def test_run_writes_its_findings_as_json(python, tmp_path):
    script = tmp_path / 'a "quoted" 核.py'
    script.write_text(KERNEL + "racy(); clean(); racy()")
    done = python("ascsim", "run", script.name, "--json", "out.json")
    report = json.loads((tmp_path / "out.json").read_text())
    (race,) = report["findings"]
    assert (done.returncode, report["version"], report["launches"]) == (1, 1, 3)
    assert (race["code"], race["severity"], race["kernel"], race["count"]) == ("cross-core-race", "error", "number", 2)
    assert (Path(race["file"]).name, race["line"], race["notes"][0]["line"]) == (script.name, RACE_LINE, RACE_LINE)
    assert race["text"] in done.stderr and KERNEL.splitlines()[RACE_LINE - 1] in race["text"]


def test_run_checks_a_cpp_program_even_if_it_aborts(python, tmp_path):
    (tmp_path / "program.asc").write_text(PROGRAM)
    for words, status in [([], 1), (["--", "abort"], 134)]:
        done = python("ascsim", "run", "-O0", "program.asc", *words)
        assert done.returncode == status
        assert "program.asc:4: error[flag-left-set]" in done.stderr and "seen 3 times" in done.stderr


TESTS = """
import os, pytest

@pytest.fixture
def racy_input(): racy()
def test_clean(): clean()
def test_same_values(): same_values()
def test_overflowing(): overflowing()
def test_racy(): racy()
def test_racy_child():
    if os.fork() == 0: racy(); os._exit(0)
    os.wait()
@pytest.mark.xfail
def test_known_to_be_racy(): racy()
def test_racy_fixture(racy_input): pass
@pytest.mark.ascsim_allow("cross-core-race")
def test_allowed(): racy()
@pytest.mark.ascsim_allow("pipe-race")
def test_another_is_allowed(): racy()
"""


@pytest.mark.parametrize(
    ("options", "failing"),
    [
        ([], set()),
        (["--ascsim-check"], {"racy", "racy_child", "racy_fixture", "another_is_allowed"}),
        (["--ascsim-half-overflow", "--ascsim-allow=cross-core-race"], {"overflowing"}),
    ],
)
def test_the_plugin_fails_the_tests_whose_launches_have_an_error(python, tmp_path, options, failing):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    (plugin,) = project["entry-points"]["pytest11"].values()
    (tmp_path / "test_kernels.py").write_text(KERNEL + TESTS)
    (tmp_path / "conftest.py").write_text("def pytest_addoption(parser): parser.addoption('--platform')")
    done = python("pytest", "-p", plugin, "--strict-markers", "--platform=any", *options)
    summary = [line.split()[1] for line in done.stdout.splitlines() if line.startswith(("FAILED", "ERROR"))]
    assert {name.partition("::test_")[2] for name in summary} == failing
    assert done.returncode == bool(failing)
    assert ("warning[cross-core-race]" in done.stdout) == (options == ["--ascsim-check"])


def test_the_plugin_needs_nothing_newer_than_pluggy_1_0(python, tmp_path):
    """An older pluggy has no `wrapper=`, and raises TypeError when the plugin is imported."""
    (tmp_path / "old_pluggy.py").write_text(
        "import pytest\n"
        "mark = pytest.hookimpl\n"
        "pytest.hookimpl = lambda hookwrapper=False, tryfirst=False: mark(hookwrapper=hookwrapper, tryfirst=tryfirst)"
    )
    (tmp_path / "test_kernels.py").write_text(KERNEL + "def test_racy(): racy()")
    assert "1 failed" in python("pytest", "-p", "old_pluggy", "-p", "ascsim.pytest_plugin", "--ascsim-check").stdout


def test_a_code_that_is_given_by_keyword_does_not_allow_everything(python, tmp_path):
    test = 'import pytest\n@pytest.mark.ascsim_allow(code="pipe-race")\ndef test_marked(): pass\n'
    (tmp_path / "test_mark.py").write_text(test)
    done = python("pytest", "-p", "ascsim.pytest_plugin", "--ascsim-check")
    assert (done.returncode, "give each code as a string, by position" in done.stdout) == (1, True)
