import json
from pathlib import Path

PROGRAM = Path(__file__).parent / "programs/host.asc"


def test_the_hosts_calls(command, compiler):
    done = command("run", PROGRAM, "-O0")
    assert done.stdout.splitlines() == [
        "memory 0 16843009 15360 -2.000000",
        "mistake 100000 100000 0",
        "events 0 1",
        "platform 24 48 196608",
        "norm 2 3 24 20",
        "tiling 240 1",
    ]
    assert "warning: aclrtFree is not given a live device allocation" in done.stderr
    assert done.returncode == 0


def test_the_host_outlives_an_assertion_but_the_program_fails(command, compiler, tmp_path):
    for options in (["--no-check", "--trace", "trace.txt"], ["--json", "found.json"]):
        done = command("run", PROGRAM, "-O0", *options, "--", "assert")
        assert done.stdout.splitlines() == ["assert 507015 1 0 0", "trap 507035"]
        assert done.stderr.count("error[assertion-failed]: `rows < 100` is false") == 1
        assert done.returncode == 1
    assert "launch traps[1]" in (tmp_path / "trace.txt").read_text()
    assert len(json.loads((tmp_path / "found.json").read_text())["findings"]) == 2
