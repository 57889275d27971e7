"""The table of names in docs/library.md, which says what the tests run. UPDATE_DOCS=1 rewrites it."""

import importlib
import os
import re
import tomllib
from pathlib import Path

from ascendc.cases import A2, A950
from ascendc.lib import test_tiling
from ascendc.matmul.kernels import Kernels

HERE = Path(__file__).parent
ROOT = HERE.parents[2]
TABLE = re.compile(r"(?<=<!-- test_names.py writes this table. -->\n\n)(\|.*\n)*")
CHIPS = {A2: "dav-2201", A950: "dav-3510"}
LONGEST_LIST = 60


def modules(folder, pattern="test_*.py"):
    return [importlib.import_module(f"ascendc.{folder}.{path.stem}") for path in (HERE.parent / folder).glob(pattern)]


def routines(chip):
    """The code of the cases that run to their end on that chip, and check a result."""
    tables = [getattr(module, "test_call", None) for module in modules("lib") + modules("basic", "test_fill.py")]
    runs = [run.values for table in tables if table for run in table.pytestmark[0].args[1]]
    return [
        case.body
        for case, on in runs
        if on == chip and case.only in (None, chip) and not (case.fault or case.compile_error or case.findings)
    ]


def host_functions(chip):
    return [row[0] for row in test_tiling.ROWS[CHIPS[chip]]]


def matmul(chip):
    lists = [each for module in modules("matmul") for each in vars(module).values() if isinstance(each, Kernels)]
    return [kernels._declare + text for kernels in lists for only, text in kernels._kernels if only in (None, chip)]


def matmul_tiling(_):
    return [path.read_text() for path in (HERE.parent / "matmul").glob("*.cpp")]


def calls(texts):
    return set(re.findall(r"\b([A-Z]\w+)\s*[<(]", "\n".join(texts)))


def row(title, names, tests, folder):
    on_a2, on_950 = (calls(tests(chip)) for chip in CHIPS)
    declared = set(re.findall(r"\w+", "".join(path.read_text() for path in (ROOT / "include/ascsim").glob(folder))))
    untested = names - on_a2 - on_950
    one_chip = [(names & on_a2 - on_950, "A2: "), (names & on_950 - on_a2, "950: ")]

    def listed(some, before=""):
        if len(some) > LONGEST_LIST:
            return f"{len(some)} functions"
        return f"{before}`{' '.join(sorted(some))}`" if some else ""

    cells = [title, listed(names & on_a2 & on_950), " ".join(listed(*each) for each in one_chip).strip()]
    return "| " + " | ".join([*cells, listed(untested & declared), listed(untested - declared)]) + " |\n"


def test_the_table_lists_what_the_tests_run():
    table = "| Family | Tested on both chips | Tested on one | Declared, but not tested | Missing |\n"
    table += "|---|---|---|---|---|\n"
    others = {
        "Size and tiling functions": (host_functions, "lib/*.h"),
        "Matmul": (matmul, "matmul/*.h"),
        "Matmul's tiling": (matmul_tiling, "matmul/*.h"),
    }
    for title, names in tomllib.loads((HERE / "vendor_names.toml").read_text()).items():
        table += row(title, set(names.split()), *others.get(title, (routines, "lib/*.h")))
    page = ROOT / "docs/library.md"
    if os.environ.get("UPDATE_DOCS"):
        page.write_text(TABLE.sub(table, page.read_text(), count=1))
    assert TABLE.search(page.read_text())[0] == table, "run this test with UPDATE_DOCS=1"
