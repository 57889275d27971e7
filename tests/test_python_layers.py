"""The layers of python/. Every import counts, even one in a function or under `TYPE_CHECKING`."""

import ast
import graphlib
import importlib.util
import subprocess
import sys
from pathlib import Path

import pytest

SOURCE = Path(__file__).parents[1] / "python"
# From the lowest up. A module belongs to the longest of these names that it starts with.
LAYERS = [
    ["ascsim", "_ascsim_aliases"],
    ["asc2._dtypes", "asc2._enums", "asc2._errors", "asc2._options", "asc2._platform", "asc2._purity", "asc2._views"],
    ["asc2._guards", "asc2._context"],
    ["asc2._values"],
    ["asc2._operations"],
    ["asc2._syntax"],
    ["asc2._binding", "asc2._compile", "asc2._jit"],
    ["asc2.profiling", "asc2.runtime"],
    ["asc2"],
    ["asc", "asctile", "_ascsim_aliases.codegen", "_ascsim_aliases.lib", "_ascsim_aliases.runtime"],
    ["_ascsim_aliases.experimental"],
]
LEVELS = {name: level for level, names in enumerate(LAYERS) for name in names}


def module_name(path):
    return ".".join(path.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__")


def level_of(module):
    return LEVELS[max((name for name in LEVELS if f"{module}.".startswith(f"{name}.")), key=len)]


@pytest.fixture(scope="module")
def imports():
    """For each of our modules, those of ours that it imports."""
    paths = {module_name(path): path for path in SOURCE.rglob("*.py")}
    known = {*paths, "ascsim._engine"}

    def imported(node, path):
        if isinstance(node, ast.Import):
            return [alias.name for alias in node.names]
        if not isinstance(node, ast.ImportFrom):
            return []
        package = ".".join(path.parent.relative_to(SOURCE).parts)
        base = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
        return [name if (name := f"{base}.{alias.name}") in known else base for alias in node.names]

    return {
        module: {name for node in ast.walk(ast.parse(path.read_bytes())) for name in imported(node, path)} & known
        for module, path in paths.items()
    }


def test_no_module_imports_from_a_higher_layer(imports):
    assert "asc2._values.tile" in imports["asc2._operations.shapes"]
    assert [(user, used) for user in imports for used in imports[user] if level_of(used) > level_of(user)] == []


def test_no_modules_import_one_another_in_a_circle(imports):
    graphlib.TopologicalSorter(imports).prepare()


def test_every_module_of_asc2_is_placed_in_a_layer(imports):
    assert [module for module in imports if module.startswith("asc2.") and level_of(module) == LEVELS["asc2"]] == []


def test_a_command_starts_without_numpy():
    """A build starts `ascsim cc` for every file, and NumPy would take most of that time."""
    code = "import sys, ascsim.cli; ascsim.cli._parser(ascsim.cli._COMMANDS)"
    code += "; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def test_the_public_names_are_there_although_they_are_imported_late():
    code = "import ascsim; assert 'tune' in dir(ascsim) and not hasattr(ascsim, 'tuned'); from ascsim import *; check"
    subprocess.run([sys.executable, "-c", code], check=True)
