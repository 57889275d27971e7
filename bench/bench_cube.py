"""Matmul against the faster float32 BLAS of NumPy and torch, and the cost of a launch."""

import re
import statistics
import subprocess
import sys
import time
from pathlib import Path

import ml_dtypes
import numpy as np
import workloads
from harness import THREADS, Row, interleave, on_threads, speed_against

from ascsim import _engine

SIZE = 2048
LARGE, SMALL = (128, 256, 64), (64, 64, 64)


def matmul(dtype, tile, blocks=24, depth=256, size=SIZE):
    """A launch, the same product in float32 by each library, and a check of the launch's result."""
    largest, result = (128, np.int32) if dtype == np.int8 else (1, np.float32)
    a, b = np.random.default_rng(0).uniform(-largest, largest, (2, size, size)).astype(dtype)
    wide_a, wide_b = a.astype(np.float32), b.astype(np.float32)
    ours, theirs = np.ones((size, size), result), np.ones((size, size), np.float32)

    def launch():
        workloads.matmul[blocks](a, b, ours, size, tile, depth)

    def by_torch():
        import torch  # A fresh process measures its memory without it.

        torch.mm(torch.from_numpy(wide_a), torch.from_numpy(wide_b), out=torch.from_numpy(theirs))

    def check():
        np.testing.assert_allclose(ours, wide_a @ wide_b, atol=1e-3)  # These integer sums are exact in float32.

    return launch, {"NumPy": lambda: np.matmul(wide_a, wide_b, out=theirs), "torch": by_torch}, check


def against_blas(work, at_least, *args, **kwargs):
    launch, peers, check = matmul(*args, **kwargs)
    row = speed_against(work, launch, peers, at_least)
    check()
    return row


def uses(feature):
    """Whether the engine has that extension of AVX-512 to work with."""
    return _engine.simd_target() == "avx512" and feature in Path("/proc/cpuinfo").read_text()


def resident_mb(field):
    return int(re.search(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def measure_fresh_process():
    """Prints the milliseconds that a first launch takes, on tiny tensors, and the memory that a full-size one adds."""
    before = resident_mb("VmRSS")
    small = np.ones((3, 16, 16), np.float16)
    start = time.perf_counter()
    workloads.matmul[72](*small, 16, LARGE, 256)
    first = time.perf_counter() - start
    large = np.ones((3, SIZE, SIZE), np.float16)
    workloads.matmul[72](*large, SIZE, LARGE, 256)
    print(first * 1e3, resident_mb("VmHWM") - before - large.nbytes / 2**20)


def rows():
    yield against_blas("float16 2048^3, 128x256x64 tiles, against BLAS", 0.95, np.float16, LARGE)
    yield against_blas("float16 2048^3, 64x64x64 tiles, against BLAS", 0.80, np.float16, SMALL)
    with_dot_product = 1.4 if uses("avx512_bf16") else None
    yield against_blas("bfloat16 2048^3, 128x256x64 tiles, against BLAS", with_dot_product, ml_dtypes.bfloat16, LARGE)
    yield against_blas("float32 2048^3, 128x256x64 tiles, against BLAS", 0.90, np.float32, LARGE)
    yield against_blas("int8 2048^3, 128x256x64 tiles, against BLAS", 2 if uses("avx512_vnni") else 1, np.int8, LARGE)
    if THREADS >= 2:
        launch = matmul(np.float16, LARGE)[0]
        yield speed_against("two threads against one", on_threads(2, launch), on_threads(1, launch), 1.8)

    runs = [subprocess.check_output([sys.executable, __file__], text=True).split() for _ in range(5)]
    yield Row(
        "first launch in a new process (compiles)", statistics.median(float(run[0]) for run in runs), "ms", at_most=30
    )
    launch = matmul(np.float16, (16, 16, 16), blocks=1, depth=16, size=16)[0]
    yield Row("cached launch of a 16^3 matmul", interleave(launch, repeats=2000, rest=0)[0] * 1e6, "us", at_most=20)
    yield Row("memory beyond the arguments, 72 blocks", max(float(run[1]) for run in runs), "MB", at_most=64)


if __name__ == "__main__":
    measure_fresh_process()
