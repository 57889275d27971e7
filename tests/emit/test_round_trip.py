"""Export, compile against the headers, run under the checker: the same bits from the same instructions."""

import re
import shutil
from pathlib import Path

import pytest

import ascsim
from emit.round_trip import STRICT, command, replay
from generated import CHIPS

HERE = Path(__file__).parent
ROOT = HERE.parents[1]


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    """The folder, the direct run's trace and its output."""
    folder = tmp_path_factory.mktemp("exported")
    trace = folder / "direct.txt"
    path = f"{ROOT / 'tests'}:{Path(ascsim.__file__).parents[1]}"
    done = command("emit", HERE / "corpus.py", "-o", folder, ASCSIM_TRACE=str(trace), PYTHONPATH=path)
    assert done.returncode == 0, done.stderr
    return folder, trace, done.stdout


@pytest.mark.parametrize("chip", CHIPS)
def test_the_round_trip(exported, chip):
    folder, trace, output = exported
    replayed = replay(folder / chip, chip, trace)
    printed = re.findall(r"^\[AIV Block 0/1\] ((?:scalars|indices) are .*)", replayed, re.MULTILINE)
    assert len(printed) == 3
    assert all(f"{line}\n" in output for line in printed)


def test_every_example_is_among_them(exported):
    heads = [file.read_text().partition("\n")[0] for file in exported[0].glob("*/*.asc")]
    for example in (ROOT / "examples").rglob("*.py"):
        assert "@asc2.jit" not in example.read_text() or any(f" of {example.name}, " in head for head in heads)


@pytest.mark.skipif(shutil.which("clang++") is None, reason="needs clang++")
@pytest.mark.parametrize(("chip", "arch"), [(CHIPS[0], "dav-2201"), (CHIPS[1], "dav-3510")])
def test_clang_finds_nothing_to_warn_of_and_nothing_newer_than_cpp17(exported, chip, arch, tmp_path):
    options = [
        f"--npu-arch={arch}",
        "-c",
        "-fsyntax-only",
        "-Wno-unused-command-line-argument",
        "-o",
        tmp_path / "main.o",
    ]
    done = command("cc", *options, exported[0] / chip / "main.asc", ASCSIM_CXX=f"clang++ {STRICT} -Wpre-c++20-compat")
    assert (done.returncode, done.stderr) == (0, "")


def test_the_output_names_only_the_vendors_headers_and_nothing_of_ours(exported):
    for file in exported[0].glob("*/*.*"):
        text = file.read_text() if file.name != "trace.txt" else ""
        assert not re.search(r"ascsim|\basim\b", text, re.IGNORECASE), file
        if file.suffix == ".asc" and file.stem != "main":
            assert re.findall("^#.*", text, re.MULTILINE) == ['#include "kernel_operator.h"']
