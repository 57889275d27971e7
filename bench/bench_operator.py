"""What an operator project adds to a kernel, in its first call and in later ones, and what `npu` adds to torch."""

import importlib.util
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import workloads
from harness import Row, interleave

import ascsim
from ascsim._toolkit.home import with_toolkit

ROOT = Path(__file__).parents[1]
PROJECT = ROOT / "tests/operator/toolbox"
CALLS = 200

FIRST_CALL = """
import sys, time, numpy as np, ascsim
x = np.ones(256, np.float32)
start = time.perf_counter()
{}
print(time.perf_counter() - start)
"""

# The device cannot be unloaded, so it gets a process of its own.
SMALL_ATEN_OPERATOR = """
import timeit, torch, torch_npu
tensors = [torch.ones(256), torch.ones(256, device="npu")]
rounds = [[timeit.timeit(lambda: x + x, number=2000) / 2000 for x in tensors] for _ in range(25)]
print(*map(min, zip(*rounds)))
"""


def seconds_with_an_empty_cache(statement, path):
    with tempfile.TemporaryDirectory() as cache:
        command = [sys.executable, "-c", FIRST_CALL.format(statement), path]
        return float(subprocess.check_output(command, env=os.environ | {"ASCSIM_CACHE": cache}))


def repeated(call):
    def run():
        for _ in range(CALLS):
            call()

    return run


def rows():
    builds = [
        ("ascsim.load_operator(sys.argv[1], 'ScaleAdd')(x, alpha=2, cores=1)", PROJECT),
        ("ascsim.load(sys.argv[1])", ROOT / "examples/ascendc/add.asc"),
    ]
    ours, kernel = (min(seconds_with_an_empty_cache(*build) for _ in range(3)) for build in builds)
    work = "first call of a small operator, against a kernel's first build"
    yield Row(work, ours / kernel, "x", at_most=4, detail=f"{ours:.1f} s against {kernel:.1f}")

    x, y, z = np.ones((3, 256), np.float32)
    scale_add = ascsim.load_operator(PROJECT, "ScaleAdd")
    ours, launch = interleave(
        repeated(lambda: scale_add(x, y, alpha=2, cores=1)),
        repeated(lambda: workloads.add[1](x, y, z, x.size, 256)),
    )
    detail = f"{ours / CALLS * 1e6:.0f} us against {launch / CALLS * 1e6:.0f}"
    yield Row("a later call, against a cached asc2 launch", ours / launch, "x", at_most=10, detail=detail)
    np.testing.assert_array_equal(scale_add(x, y, alpha=2, cores=1), 2 * x + y)

    if importlib.util.find_spec("torch"):
        output = subprocess.check_output([sys.executable, "-c", SMALL_ATEN_OPERATOR], env=with_toolkit(os.environ))
        cpu, npu = map(float, output.split())
        detail = f"{npu * 1e6:.1f} us against {cpu * 1e6:.1f}"
        yield Row("torch's add of 256 floats on npu, against the CPU", npu / cpu, "x", at_most=4, detail=detail)
