"""A folder of the engine includes only from the layers below it."""

import re
from pathlib import Path

SOURCE = Path(__file__).parents[1] / "src"
LAYERS = [
    ["base"],
    ["simd"],
    ["platform"],
    ["isa"],
    ["machine"],
    ["check", "timing"],
    ["compiler", "tools"],
    ["ascendc"],
    ["bindings"],
]
DEPTH = {folder: depth for depth, folders in enumerate(LAYERS) for folder in folders}


def test_includes_point_downwards():
    edges = {
        (path.relative_to(SOURCE).parts[0], included, path.name)
        for path in [*SOURCE.rglob("*.h"), *SOURCE.rglob("*.cpp")]
        for included in re.findall(r'#include "(\w+)/', path.read_text())
        if included in DEPTH
    }
    assert edges
    assert not [(user, used, file) for user, used, file in edges if used != user and DEPTH[used] >= DEPTH[user]]
