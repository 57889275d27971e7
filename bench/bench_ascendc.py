"""The Ascend C examples against their asc2 twins, and the time that a build takes."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import workloads
from harness import Row, speed_against

import ascsim

EXAMPLES = Path(__file__).parents[1] / "examples/ascendc"
WITHIN_A_TENTH = 0.9


def seconds_to_run(source, cache):
    start = time.perf_counter()
    command = [sys.executable, "-m", "ascsim", "run", source]
    subprocess.run(command, env=os.environ | {"ASCSIM_CACHE": cache}, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def rows():
    random = np.random.default_rng(0)

    x, y = random.random((2, 4096 * 4096), np.float32)
    ours, theirs = np.ones((2, x.size), np.float32)
    add = ascsim.load(EXAMPLES / "add.asc").add
    yield speed_against(
        "add through queues, tiles of 32 KiB, against asc2",
        lambda: add[32](x, y, ours, x.size),
        lambda: workloads.add[32](x, y, theirs, x.size, 8192),
        WITHIN_A_TENTH,
    )
    np.testing.assert_array_equal(ours, theirs)

    a, b = random.uniform(-1, 1, (2, 2048, 2048)).astype(np.float16)
    ours, theirs = np.ones((2, *a.shape), np.float32)
    matmul = ascsim.load(EXAMPLES / "matmul.asc").matmul
    yield speed_against(
        "float16 2048^3 on the cube, against asc2",
        lambda: matmul[24](a, b, ours, 2048),
        lambda: workloads.matmul[24](a, b, theirs, 2048, (128, 256, 64), 256),
        WITHIN_A_TENTH,
    )
    np.testing.assert_array_equal(ours, theirs)

    with tempfile.TemporaryDirectory() as cache:
        first, *later = (seconds_to_run(EXAMPLES / "add.asc", cache) for _ in range(4))
    yield Row("`ascsim run` of the add, with its build", first, "s", at_most=3)
    yield Row("the same, cached", min(later), "s", at_most=0.3)
