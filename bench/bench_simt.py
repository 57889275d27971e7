"""SIMT kernels on float32 4096x4096, against torch with its outputs reused."""

from pathlib import Path

import torch
from bench_check import checked
from harness import Row, interleave, speed_against

import asc2
import ascsim

SIZE = 4096


def rows():
    asc2.set_platform("Model", "Ascend950PR_9599")
    kernels = ascsim.load(Path(__file__).with_name("simt.asc"), flags=["--enable-simt"])
    x, y = torch.rand(2, SIZE, SIZE, generator=torch.Generator().manual_seed(0))
    ours, theirs = torch.ones(2, SIZE, SIZE)
    for work, at_least, launch, peer in [
        (
            "add, one element for each thread",
            0.1,
            lambda: kernels.add[SIZE * SIZE // 1024, 1024](x, y, ours, SIZE * SIZE),
            lambda: torch.add(x, y, out=theirs),
        ),
        (
            "row sums, with 8 barriers in blocks of 256 threads",
            None,
            lambda: kernels.row_sums[SIZE, 256](x, ours[0], SIZE),
            lambda: torch.sum(x, 1, out=theirs[0]),
        ),
    ]:
        yield speed_against(f"{work}, against torch", launch, peer, at_least)
        torch.testing.assert_close(ours, theirs, rtol=1e-5, atol=0)
        on, off = interleave(checked(launch), launch, rounds=2, repeats=1)
        yield Row(
            "the same, checked against unchecked", on / off, "x", detail=f"{on * 1e3:.0f} ms against {off * 1e3:.1f}"
        )
