import re
import runpy
from pathlib import Path

import pytest

from support import define

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize("example", sorted((ROOT / "examples").glob("*.py")), ids=lambda path: path.stem)
def test_an_example_checks_itself(example, capsys):
    runpy.run_path(str(example), run_name="__main__")
    assert "matches NumPy" in capsys.readouterr().out


def test_the_readme_example_runs(capsys):
    source = re.search(r"```python\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)[1]
    define(source + "kernel = None")
    assert capsys.readouterr().out == re.search(r"print\(.*\)  # (.*\n)", source)[1]
