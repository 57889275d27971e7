"""The options of `ascsim run` that choose what fails a run."""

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
        (["--non-finite"], 1, "error[non-finite]: Exp turns finite numbers"),
    ],
)
def test_the_exit_status(tmp_path, options, status, said):
    (tmp_path / "script.py").write_text(SCRIPT)
    command = [sys.executable, "-m", "ascsim", "run", *options, "script.py"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, said in done.stderr) == (status, True), done.stderr
