import functools
from pathlib import Path

import pytest

import asc2
import ascsim


@pytest.fixture(autouse=True)
def on_the_950():
    asc2.set_platform("Model", "Ascend950PR_9599")


@functools.cache
def _built(name, _compiler):
    flags = [] if name == "hybrid" else ["--enable-simt", "-Wshadow"]
    return ascsim.load(Path(__file__).with_name(f"{name}.asc"), flags=[*flags, "-Wall", "-Wextra", "-Werror"])


@pytest.fixture
def built(on_the_950, private_cache):
    """The kernels of a file of this folder, from the default compiler."""
    return lambda name: _built(name, None)


@pytest.fixture
def threads(compiler, on_the_950, private_cache):
    return _built("threads", compiler)
