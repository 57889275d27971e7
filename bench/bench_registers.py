"""The register softmax of the Ascend C examples, against its asc2 twin and under the checker."""

from pathlib import Path

import numpy as np
import workloads
from bench_check import checked
from harness import Row, interleave, speed_against

import asc2
import ascsim

SIZE = 4096


def rows():
    asc2.set_platform("Model", "Ascend950PR_9599")
    x = np.random.default_rng(0).standard_normal((SIZE, SIZE), np.float32)
    ours, theirs = np.ones((2, *x.shape), np.float32)
    softmax = ascsim.load(Path(__file__).parents[1] / "examples/ascendc/softmax.asc").softmax

    def launch():
        softmax[32](x, ours, SIZE, SIZE)

    yield speed_against(
        "float32 softmax 4096^2 in registers, against asc2",
        launch,
        lambda: workloads.softmax[32](x, theirs, SIZE, (2, SIZE)),
        0.5,
    )
    np.testing.assert_allclose(ours, theirs, rtol=1e-5)
    on, off = interleave(checked(launch), launch, rounds=3, repeats=1)
    yield Row("the same, checked against unchecked", on / off, "x", detail=f"{on * 1e3:.1f} ms against {off * 1e3:.1f}")
