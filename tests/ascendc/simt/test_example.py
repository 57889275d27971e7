import json
from pathlib import Path

EXAMPLE = Path(__file__).parents[3] / "examples/ascendc/histogram.asc"


def test_the_histogram_runs_as_its_comment_says(command, tmp_path):
    done = command("run", EXAMPLE, "--platform", "Ascend950PR_9599", "--flags=--enable-simt", "--json", "found.json")
    assert (done.returncode, done.stdout) == (0, "histogram: 256 elements, 0 wrong\n"), done.stderr
    report = json.loads((tmp_path / "found.json").read_text())
    assert (report["launches"], report["findings"]) == (1, [])
