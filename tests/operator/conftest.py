import functools
from pathlib import Path

import pytest

import ascsim


@pytest.fixture(scope="session")
def toolbox():
    """Gives the operator of that name."""
    return functools.cache(functools.partial(ascsim.load_operator, Path(__file__).with_name("toolbox")))
