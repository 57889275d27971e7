import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

KERNELS = """\
import numpy as np
import asc2

@asc2.jit
def number(out_ptr):
    asc2.copy_out(asc2.full([8], asc2.block_idx(), asc2.float32), asc2.global_tensor(out_ptr, [8]), [0])

def clean(*_): number[1](np.zeros(8, np.float32))
def racy(*_): number[2](np.zeros(8, np.float32))
def faulting(*_): number[1](np.zeros(4, np.float32))
"""


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("ASCSIM_PLATFORM", raising=False)


@pytest.fixture
def script():
    """Writes a script that can call `clean`, `racy` and `faulting`, and returns its name."""

    def write(body, name="script.py"):
        Path(name).with_name("kernels.py").write_text(KERNELS)
        Path(name).write_text("import os, sys\nfrom kernels import *\n" + textwrap.dedent(body))
        return name

    return write


@pytest.fixture
def python():
    def run(*words, **variables):
        # Decoding is strict, so every test also shows that the output is valid UTF-8.
        return subprocess.run(
            [sys.executable, *words], env=os.environ | variables, capture_output=True, encoding="utf-8", timeout=600
        )

    return run


@pytest.fixture
def command(python):
    return lambda *words, **variables: python("-m", "ascsim", *words, **variables)
