"""The rules of structure that no compiler holds. Python's layers are in test_python_layers.py."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
ENGINE_LAYERS = [
    ["base"],
    ["simd"],
    ["platform"],
    ["isa"],
    ["machine"],
    ["device"],
    ["check", "timing"],
    ["compiler", "tools"],
    ["ascendc"],
    ["acl", "library", "matmul", "operator", "registers"],
    ["bindings"],
]
# The folders of include/ascsim. "" stands for the files beside them: the dialect, which every call builds on.
HEADER_LAYERS = [[""], ["basic"], ["pointer"], ["builtins", "lib", "matmul", "reg", "simt"], ["c_api", "op"]]
# Only these may say which generation has what.
TABLES = ("src/base/by_arch.h", "src/platform/")


def sources(folder):
    return [path for pattern in ("*.h", "*.cpp") for path in (ROOT / folder).rglob(pattern)]


def upward_includes(folder, prefix, layers):
    depth = {name: level for level, names in enumerate(layers) for name in names}
    edges = {
        (path.parent.relative_to(ROOT / folder).as_posix().partition("/")[0].strip("."), used, path.name)
        for path in sources(folder)
        for used in re.findall(rf'#include "{prefix}(?:(\w+)/[\w/]+|\w+)\.h"', path.read_text())
        if used in depth
    }
    assert edges
    return [(user, used, file) for user, used, file in edges if used != user and depth[used] >= depth[user]]


def test_the_engine_includes_only_lower_layers():
    assert upward_includes("src", "", ENGINE_LAYERS) == []


def test_the_ascend_c_headers_include_only_lower_layers():
    assert upward_includes("include/ascsim", "ascsim/", HEADER_LAYERS) == []


def test_only_the_tables_name_a_generation():
    files = [path.relative_to(ROOT).as_posix() for path in [*sources("src"), *sources("include")]]
    naming = [file for file in files if re.search(r"\bArch::C\d+|using enum (\w+::)*Arch\b", (ROOT / file).read_text())]
    assert naming
    assert [file for file in naming if not file.startswith(TABLES)] == []


def test_no_header_names_a_macro_of_one_kind_of_core():
    """The build relies on that, to preprocess a source only once for both."""
    shipped = [*sources("include"), *sources("python/ascsim/include")]
    assert [path for path in shipped if "__DAV_" in path.read_text()] == []
