"""No command replaces an input, a file that it did not write, or one that has changed since."""

import json
import os
import tarfile
from pathlib import Path

import pytest

import ascsim

EMIT, PROFILE = ["emit", "script.py", "-o", "out"], ["profile", "script.py", "-o", "out"]
RUN = ["run", "script.py", "--json", "found.json", "--trace", "trace.txt"]


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file() and path.suffix != ".pyc"}


def assert_refused(command, words, name):
    before = contents()
    done = command(*words)
    assert done.returncode == 2 and name in done.stderr and "would be lost" in done.stderr, done.stderr
    assert contents() == before


@pytest.mark.parametrize(
    ("words", "names"),
    [
        (RUN, ["found.json", "trace.txt"]),
        (PROFILE, ["out/summary.json", "out/trace.json", "out/op_summary_0.csv", "out/report.html"]),
        (EMIT, ["out/number.asc", "out/CMakeLists.txt", "out/data/number/0.before.bin"]),
    ],
    ids=["run", "profile", "emit"],
)
def test_an_earlier_output_is_replaced_unless_it_was_edited(command, script, words, names):
    script("clean()")
    assert command(*words).returncode == 0
    for path in map(Path, names):
        ours = path.read_bytes()
        # The smallest edit: one digit, or one more byte.
        at = ours.rfind(b"1")
        path.write_bytes(ours[:at] + b"2" + ours[at + 1 :] if at >= 0 else ours + b"\0")
        assert_refused(command, words, path.name)
        path.write_bytes(ours)
    before = contents()
    script("number[1](np.ones(16, np.float32)); clean()")
    assert command(*words).returncode == 0
    assert contents()[Path(names[-1])] != before[Path(names[-1])]


@pytest.mark.parametrize("option", ["--json", "--trace"])
def test_an_input_is_kept_under_any_of_its_names(command, script, option):
    script("print('ran')")
    Path("empty.py").touch()
    os.symlink("script.py", "soft")
    os.link("script.py", "hard")
    for name in ("./script.py", "soft", "hard", "kernels.py"):
        assert_refused(command, ["run", "script.py", option, name], Path(name).name)
    assert_refused(command, ["run", "empty.py", option, "empty.py"], "empty.py")


def test_an_earlier_report_that_the_program_reads_is_an_input(command, script):
    assert command("run", script(""), "--json", "old.json").returncode == 0
    assert_refused(command, ["run", "script.py", "--json", "old.json", "--", "--baseline=old.json"], "old.json")


def test_a_file_that_the_program_writes_meanwhile_is_kept(command, script):
    done = command("run", script("racy(); open('found.json', 'w').write('mine')"), "--json", "found.json")
    assert (done.returncode, "cross-core-race" in done.stderr, Path("found.json").read_text()) == (2, True, "mine")


def test_a_loop_of_links_is_named(command, script):
    Path("loop").symlink_to("loop")
    done = command("run", script(""), "--json", "loop", "--sarif", "log.sarif")
    assert done.returncode == 2 and "Too many levels of symbolic links: 'loop'" in done.stderr


def test_two_outputs_cannot_share_a_file(command, script):
    assert "a file of its own" in command("run", script(""), "--json", "a", "--trace", "./a").stderr


def test_a_stream_and_an_empty_file_take_a_report(command, script):
    Path("made_by_mktemp").touch(0o600)
    done = command("run", script("clean()"), "--json", "/dev/stdout", "--trace", "made_by_mktemp")
    assert json.loads(done.stdout)["launches"] == 1
    assert Path("made_by_mktemp").read_text().startswith("launch number[1]")
    assert Path("made_by_mktemp").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("text", ['{"version": 1, "launches": []}', "\xff"])
def test_save_keeps_a_summary_that_is_not_ours(text):
    Path("summary.json").write_text(text, "latin-1")
    with pytest.raises(FileExistsError, match=r"summary\.json would be lost"):
        ascsim.profile().save(".")
    assert contents() == {Path("summary.json"): text.encode("latin-1")}


def test_an_export_keeps_a_hand_written_kernel_and_remembers_its_own(command, script):
    other = "@asc2.jit\ndef other(x): pass\nother[1](0)"
    script("clean()")
    assert command(*EMIT).returncode == 0
    Path("out/other.asc").write_text("// by hand")
    script(other)
    assert_refused(command, EMIT, "other.asc")
    Path("out/other.asc").unlink()
    assert command(*EMIT).returncode == 0
    script("number[1](np.ones(8, np.float32))")
    assert command(*EMIT).returncode == 0


@pytest.fixture
def first_release():
    """What release 0.1.0 wrote for fill.py, on a 950: export/, profile/, findings.json and trace.txt."""
    with tarfile.open(Path(__file__).with_name("release_0_1_0.tar.gz")) as archive:
        archive.extractall(filter="data")
    Path("fill.py").write_text(Path("fill.py").read_text().replace("7", "9"))
    return ["fill.py", "--platform", "Ascend950PR_9599"]


def test_the_first_release_s_export_replays_on_its_own_chip(command, first_release):
    done = command("run", "export/main.asc")
    assert (done.returncode, done.stdout) == (0, "fill: out_ptr: same bits\n"), done.stderr


def test_the_first_release_s_reports_are_replaced_unless_they_were_edited(command, first_release):
    run = ["run", *first_release, "--json", "findings.json", "--trace", "trace.txt"]
    profile = ["profile", *first_release]
    for words, name in ((run, "trace.txt"), (profile, "profile/summary.json"), (profile, "profile/report.html")):
        ours = Path(name).read_bytes()
        Path(name).write_bytes(ours + b"\nmy notes")
        assert_refused(command, words, name)
        Path(name).write_bytes(ours)
    old = json.loads(Path("profile/summary.json").read_text())
    assert command(*run).returncode == command(*profile).returncode == 0
    assert "value=9" in Path("trace.txt").read_text()
    new = json.loads(Path("profile/summary.json").read_text())
    assert new["version"] == 1
    for pick in (dict, lambda summary: summary["expected_error"], lambda summary: summary["launches"][0]):
        assert pick(new).keys() >= pick(old).keys()


def test_exporting_over_the_first_release_s_folder_loses_nothing(command, first_release):
    emit, kernel = ["emit", *first_release, "-o", "export"], Path("export/fill.asc")
    exported_at = kernel.stat().st_mtime
    kernel.write_text(edited := kernel.read_text() + "// my edit\n")
    assert_refused(command, emit, "fill.asc")
    os.utime(kernel, (exported_at, exported_at))  # After a copy or a checkout, the times tell nothing.
    done = command(*emit)
    assert (done.returncode, "kept export/fill.asc.bak" in done.stderr) == (0, True)
    assert Path("export/fill.asc.bak").read_text() == edited
    assert "int64_t{9}" in kernel.read_text()
