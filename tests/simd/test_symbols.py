import subprocess
from pathlib import Path

import pytest

OBJECTS = Path(__file__).parents[2] / "build/src/simd/CMakeFiles"


@pytest.mark.parametrize("target", ["Avx2", "Avx512"])
def test_wide_code_cannot_be_linked_in_place_of_the_baseline(target):
    objects = sorted(OBJECTS.glob(f"simd_{target}.dir/**/*.o"))
    if not objects:
        pytest.skip(f"this build has no {target} objects")
    listing = subprocess.run(
        ["nm", "--defined-only", "--demangle", *objects], capture_output=True, text=True, check=True
    )
    symbols = [line.split(maxsplit=2)[1:] for line in listing.stdout.splitlines() if " " in line]
    own = f"simd::{target}::"
    assert any(own in name for _, name in symbols)
    assert [name for kind, name in symbols if kind == "W" and own not in name] == []
    assert [name for _, name in symbols if name.startswith("_GLOBAL__sub_I")] == [], "it would run on every host"
