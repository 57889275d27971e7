"""The options of `ascsim run` for CI: what fails a run, and SARIF."""

import json
import subprocess
import sys

import pytest

# Both blocks store the same infinities, which is only a warning by default.
SCRIPT = """
import asc2
import numpy as np

@asc2.jit
def kernel(x_ptr, out_ptr):
    tile = asc2.copy_in(asc2.global_tensor(x_ptr, [64]), [0], [64])
    asc2.copy_out(asc2.exp(tile), asc2.global_tensor(out_ptr, [64]), [0])

kernel[2](np.full(64, 100, np.float32), np.zeros(64, np.float32))
"""


@pytest.mark.parametrize(
    ("options", "status", "said"),
    [
        ([], 0, "0 errors and 1 warning"),
        (["--strict"], 1, "0 errors and 1 warning"),
        (["--strict", "--allow", "cross-core-race"], 0, "0 errors and 0 warnings"),
        (["--strict", "--no-check"], 2, "--strict needs the checker"),
        (["--sarif", "out.sarif", "--no-check"], 2, "--sarif need the checker"),
        (["--sarif", "out", "--json", "out"], 2, "--json and --sarif both name out"),
        (["--non-finite"], 1, "error[non-finite]: Exp turns finite numbers"),
    ],
)
def test_the_exit_status(tmp_path, options, status, said):
    (tmp_path / "script.py").write_text(SCRIPT)
    command = [sys.executable, "-m", "ascsim", "run", *options, "script.py"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, said in done.stderr) == (status, True), done.stderr


def test_sarif_gives_paths_from_the_root_of_the_repository(tmp_path):
    (tmp_path / ".git").mkdir()
    folder = tmp_path / "my kernels"
    folder.mkdir()
    (folder / "script.py").write_text(SCRIPT)
    command = [sys.executable, "-m", "ascsim", "run", "--non-finite", "--sarif", "out.sarif", "script.py"]
    for _ in range(2):  # It replaces its own file.
        assert subprocess.run(command, cwd=folder, capture_output=True).returncode == 1
    log = json.loads((folder / "out.sarif").read_text())
    (run,) = log["runs"]
    assert log["version"] == "2.1.0" and run["originalUriBaseIds"]["SRCROOT"]["uri"] == tmp_path.as_uri() + "/"
    assert [(result["ruleId"], result["level"]) for result in run["results"]] == [
        ("cross-core-race", "warning"),
        ("non-finite", "error"),
    ]
    assert {"cross-core-race", "non-finite"} <= {rule["id"] for rule in run["tool"]["driver"]["rules"]}
    place = {"artifactLocation": {"uri": "my%20kernels/script.py", "uriBaseId": "SRCROOT"}, "region": {"startLine": 8}}
    for result in run["results"]:
        assert result["locations"][0]["physicalLocation"] == result["relatedLocations"][0]["physicalLocation"] == place
        assert "hint: " in result["message"]["text"]

    (folder / "out.sarif").write_text(json.dumps(log))
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 2 and "would be lost" in done.stderr
