import runpy
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize("example", sorted((ROOT / "examples").glob("*.py")), ids=lambda path: path.stem)
def test_an_example_checks_itself(example, capsys):
    runpy.run_path(str(example), run_name="__main__")
    assert "matches NumPy" in capsys.readouterr().out
