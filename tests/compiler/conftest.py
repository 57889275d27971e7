"""Each pass is tested by what the IR dump shows after it."""

import re
import textwrap

import numpy as np
import pytest

from support import define


@pytest.fixture
def after(capsys, monkeypatch):
    monkeypatch.setenv("ASCSIM_DUMP_IR", "1")
    monkeypatch.setenv("PYASC_DRY_RUN", "1")

    def dump(name, body, **options):
        head = "@asc2.jit\ndef kernel(h, f, n):\n    load, store = asc2.copy_in, asc2.copy_out\n"
        head += "    h, f = asc2.global_tensor(h, [4096, 4096]), asc2.global_tensor(f, [4096, 4096])\n"
        kernel = define(head + textwrap.indent(textwrap.dedent(body), "    "))
        kernel[1](np.zeros(1, np.float16), np.zeros(1, np.float32), 3, **options)
        return re.search(rf"// after {name}\n(.*?)\n}}\n", capsys.readouterr().err, re.DOTALL)[1]

    return dump
