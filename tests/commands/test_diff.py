"""`ascsim diff`, called in this process."""

import json
import re
import runpy
import tarfile
from pathlib import Path

import numpy as np
import pytest

import asc2
import ascsim
from ascsim.cli import main

SOURCE = """\
import asc2
{above}
def scale(x_ptr):
    x = asc2.global_tensor(x_ptr, [65536])
    for at in asc2.range(0, 65536, 8192, unroll_factor={buffers}):
        values = asc2.copy_in(x, [at], [8192])
        values = {work}
        asc2.copy_out(values, x, [at])
"""
SLOW = "asc2.sqrt(asc2.exp(asc2.sqrt(asc2.exp(values))))"


def save(folder, work="values * 2", above="", buffers=1, launches=1, name="scale"):
    """Each profile is from a checkout of its own."""
    source = Path(f"{folder}-checkout", "scale.py")
    source.parent.mkdir()
    source.write_text(SOURCE.format(work=work, above=above, buffers=buffers))
    function = runpy.run_path(str(source))["scale"]
    function.__name__ = name
    with ascsim.profile() as profile:
        for _ in range(launches):
            asc2.jit(function)[1](np.zeros(65536, np.float32))
    profile.save(folder)
    return profile.time_us / launches


@pytest.fixture
def diff(capsys):
    def run(*words):
        status = main(["diff", *words])
        return status, *capsys.readouterr()

    return run


def test_it_names_the_kernel_the_pipe_and_the_line_although_lines_moved(diff):
    before, after = save("a"), save("b", SLOW, above="\n\n\n")
    status, out, _ = diff("a", "b")
    assert status == 0
    assert re.search(rf"^scale .* {re.escape(f'{after / before - 1:+.1%}')} +1 ", out, re.MULTILINE)
    assert re.search(r"^aiv_vec .* \+\d+", out, re.MULTILINE)
    lines = re.findall(r"^scale.py:.*", out, re.MULTILINE)
    assert re.fullmatch(rf"scale.py:10 .* us +\+[\d.]+% +values = {re.escape(SLOW)} *", lines[0])
    assert not re.search(r"\b(new|gone)\b", out)


def test_a_new_line_and_a_removed_one(diff):
    save("a"), save("b", f"values * 2\n        values = {SLOW}")
    assert re.search(r"^scale.py:8 +- .* new ", diff("a", "b")[1], re.MULTILINE)
    assert re.search(r"^scale.py:8 .* - +gone ", diff("b", "a")[1], re.MULTILINE)


def test_it_fails_only_above_the_limit(diff):
    percent = 100 * (save("b") / save("a", buffers=2) - 1)
    status, _, error = diff("a", "b", "--fail-above", str(percent - 0.1))
    assert (status, error.partition(",")[0]) == (1, f"ascsim: scale is {percent:.1f}% slower")
    assert diff("a", "b", "--fail-above", str(percent + 0.1))[0] == 0
    assert diff("b", "a", "--fail-above", "0")[0] == 0
    assert diff("a", "a/summary.json", "--fail-above", "0")[0] == 0


def test_more_launches_do_not_make_a_kernel_slower(diff):
    save("a"), save("b", launches=3)
    status, out, _ = diff("a", "b", "--fail-above", "1")
    assert status == 0
    assert "1 -> 3" in out


def test_a_limit_with_nothing_to_compare_is_an_error(diff):
    save("a"), save("b", name="[bold]other\x1b[2J")
    status, out, error = diff("a", "b", "--fail-above", "5")
    assert status == 2
    assert "no kernel is in both" in error
    assert re.search(r"^\[bold\]other\\x1b\[2J +- .* new ", out, re.MULTILINE)
    assert re.search(r"^scale .* gone ", out, re.MULTILINE)


@pytest.mark.parametrize("limit", ["nan", "-1", "five"])
def test_a_limit_must_be_a_percentage(diff, limit):
    with pytest.raises(SystemExit, match="2"):
        diff("a", "b", f"--fail-above={limit}")


def test_what_is_no_profile_is_refused_with_the_cause(diff):
    save("a")
    good = json.loads(Path("a/summary.json").read_text())
    assert "there is no b" in diff("a", "b")[2]
    for text, cause in [
        ("{", "Expecting"),
        ("[]", "indices"),
        ('{"version": 1}', "it has no 'launches'"),
        (json.dumps(good | {"version": 2}), "it has version 2"),
        (json.dumps(good | {"launches": [good["launches"][0] | {"time_us": float("nan")}]}), "nan is not a time"),
    ]:
        Path("b").write_text(text)
        status, out, error = diff("a", "b")
        assert (status, out) == (2, "")
        assert "b is not the summary of a profile" in error and cause in error


def test_it_opens_a_profile_of_the_first_release(diff, command):
    with tarfile.open(Path(__file__).with_name("release_0_1_0.tar.gz")) as archive:
        archive.extractall(filter="data")
    assert command("profile", "fill.py", "-o", "now", "--platform", "Ascend950PR_9589").returncode == 0
    status, out, _ = diff("profile", "now")
    assert status == 0
    assert re.search(r"^fill +4.26 us +[\d.]+ us ", out, re.MULTILINE)
    assert "the release of ascsim differs" in out
    assert "the chip differs: Ascend950PR_9599, then Ascend950PR_9589" in out
