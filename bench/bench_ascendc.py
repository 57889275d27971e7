"""The Ascend C examples against their asc2 twins, the cost of instrumentation, and the time that a build takes."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import workloads
from harness import Row, interleave, speed_against

import ascsim

EXAMPLES = Path(__file__).parents[1] / "examples/ascendc"
WITHIN_A_TENTH = 0.9


def seconds_to_run(source, cache, *flags):
    start = time.perf_counter()
    command = [sys.executable, "-m", "ascsim", "run", source, *flags]
    subprocess.run(command, env=os.environ | {"ASCSIM_CACHE": cache}, check=True, capture_output=True)
    return time.perf_counter() - start


def scalar_rows():
    """One core repeats one small thing, so these show the fixed costs."""
    module = ascsim.load(Path(__file__).with_name("scalar_costs.asc"))
    x = np.ones(1 << 18, np.int32)

    def nanoseconds(kernel):
        (seconds,) = interleave(lambda: kernel[1](x, x.size), rounds=3)
        return seconds / x.size * 1e9

    def checked(kernel):
        with ascsim.check():
            return nanoseconds(kernel)

    yield Row("one raw load from GM", nanoseconds(module.raw_loads), "ns")
    yield Row("the same, under the checker", checked(module.raw_loads), "ns")
    yield Row("one `GetValue` from GM", nanoseconds(module.get_values), "ns")
    yield Row("the same, under the checker", checked(module.get_values), "ns")
    yield Row("one `Add` of 64 floats", nanoseconds(module.small_adds), "ns")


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

    yield from scalar_rows()

    source = EXAMPLES / "add.asc"
    with tempfile.TemporaryDirectory() as cache, tempfile.TemporaryDirectory() as folder:
        first, *later = (seconds_to_run(source, cache) for _ in range(4))
        # Copies differ from one another as edited files do. The first of them precompiles the headers.
        copies = [Path(folder, f"add_{index}.asc") for index in range(4)]
        for copy in copies:
            copy.write_bytes(source.read_bytes())
        precompiling, *others = (seconds_to_run(copy, cache, "-I", EXAMPLES) for copy in copies)
    yield Row("`ascsim run` of the add, with its build and an empty cache", first, "s", at_most=3)
    yield Row("the same, the second new file, which precompiles the headers", precompiling, "s")
    yield Row("the same, any later new or edited file", min(others), "s", at_most=1.2)
    yield Row("the same, cached", min(later), "s", at_most=0.3)
