import functools
from pathlib import Path

import pytest

import ascsim

FOLDER = Path(__file__).parent


@functools.cache
def _load(compiler, *names):
    instances = {"sum": "sum<float, float, double>"} if "cores.asc" in names else {}
    return ascsim.load(*(FOLDER / name for name in names), instances=instances)


@pytest.fixture
def cores(compiler):
    return _load(compiler, "cores.asc", "elsewhere.asc")


@pytest.fixture
def raw(compiler):
    return _load(compiler, "raw.asc")


@pytest.fixture
def line_of():
    """The file and the line of raw.asc that ends with that comment."""
    lines = (FOLDER / "raw.asc").read_text().splitlines()
    return lambda mark: (
        str(FOLDER / "raw.asc"),
        1 + next(index for index, line in enumerate(lines) if line.endswith(f"// {mark}")),
    )
