import functools
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import ascsim

KERNELS = Path(__file__).parent / "kernels"


@pytest.fixture(autouse=True)
def private_cache(monkeypatch, tmp_path_factory):
    monkeypatch.setenv("ASCSIM_CACHE", str(tmp_path_factory.getbasetemp() / "ascendc"))


@functools.cache
def _kernels_built_by(compiler):
    return ascsim.load(*sorted(KERNELS.glob("*.asc")), flags=["-O0", "-g0", "-Wall", "-Wextra", "-Werror"])


@pytest.fixture(params=["g++", "clang++"])
def compiler(request, monkeypatch):
    if shutil.which(request.param) is None:
        pytest.skip(f"{request.param} is not installed")
    monkeypatch.setenv("ASCSIM_CXX", request.param)
    return request.param


@pytest.fixture
def kernels(compiler, each_chip, private_cache):
    """Every kernel of the folder, for each compiler and chip."""
    return _kernels_built_by(compiler)


@pytest.fixture
def is_950(each_chip):
    return "950" in each_chip


@pytest.fixture
def command(tmp_path):
    """Runs `ascsim` in the test's own folder."""

    def run(*words, **variables):
        environment = {name: value for name, value in os.environ.items() if name != "ASCSIM_PLATFORM"} | variables
        line = [sys.executable, "-m", "ascsim", *map(str, words)]
        return subprocess.run(line, cwd=tmp_path, env=environment, capture_output=True, text=True)

    return run
