"""`asc` and `asctile` are ours only while the vendor's packages are absent."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from typing import Generic, TypeVar

import pytest

import asc2

ROOT = Path(__file__).parents[2]
OURS = Path(asc2.__file__).parents[1]
# How an editable install of the vendor's package is found.
FINDER = """
import sys, importlib.machinery
class Finder:
    def find_spec(name, path, target=None):
        return None if path else importlib.machinery.PathFinder.find_spec(name, [{folder!r}])
sys.meta_path.append(Finder)
"""


def run(code, path):
    # With -S, no other install on this machine takes part.
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, path))}
    done = subprocess.run([sys.executable, "-S", "-c", code], env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


@pytest.mark.parametrize("place", ["before", "beside", "after", "finder"])
def test_the_vendors_packages_come_first_wherever_they_are(tmp_path, place):
    for package in ("asc", "asc/runtime", "asctile"):
        (tmp_path / package).mkdir()
        (tmp_path / package / "__init__.py").write_text(f"print({package!r})")
    if place == "beside":
        shutil.copy(OURS / "asc.py", tmp_path)
        shutil.copy(OURS / "asctile.py", tmp_path)
    path = {"before": [tmp_path, OURS], "beside": [tmp_path], "after": [OURS, tmp_path], "finder": [OURS]}[place]
    code = FINDER.format(folder=str(tmp_path)) if place == "finder" else ""
    code += "import asc.runtime, asctile, sys; print(asc.__file__, 'asc2' in sys.modules)"
    assert run(code, path) == ["asc", "asc/runtime", "asctile", str(tmp_path / "asc/__init__.py"), "False"]


def test_ours_are_found_beside_the_empty_folder_that_an_uninstall_leaves(tmp_path):
    (tmp_path / "asc/__pycache__").mkdir(parents=True)
    libraries = [entry for entry in sys.path if entry.endswith("-packages")]
    code = "import asc.runtime.config, asctile; print(asc.runtime.config.Platform is asctile.Platform)"
    assert run(code, [tmp_path, OURS, *libraries]) == ["True"]


def test_the_wheel_has_no_folder_of_the_vendors():
    packages = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["scikit-build"]["wheel"]["packages"]
    names = {Path(package).name for package in packages}
    assert {"asc.py", "asctile.py"} <= names and not {"asc", "asctile"} & names


def test_the_vendors_constexpr_still_marks_a_constant():
    class ConstExpr(Generic[TypeVar("T")]):
        pass

    @asc2.jit
    def kernel(size: ConstExpr[int], name: ConstExpr):
        assert size == 8 and name == "text"

    kernel[1](8, "text")
