import subprocess
import sys
from pathlib import Path


def test_the_wrappers_match_their_rows():
    script = Path(__file__).parents[1] / "scripts/generate_wrappers.py"
    done = subprocess.run([sys.executable, script, "--check"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
