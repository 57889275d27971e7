"""Matmul against NumPy's float32 BLAS, and the cost of a launch."""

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

SIZE = 2048
LARGE, SMALL = (128, 256, 64), (64, 64, 64)


def matmul(dtype, tile, blocks=24, depth=256, size=SIZE):
    """A launch, and the same product by NumPy in float32."""
    a, b = np.random.default_rng(0).uniform(-1, 1, (2, size, size)).astype(dtype)
    wide_a, wide_b = a.astype(np.float32), b.astype(np.float32)
    ours, theirs = np.ones((2, size, size), np.float32)

    def launch():
        workloads.matmul[blocks](a, b, ours, size, tile, depth)

    def peer():
        np.matmul(wide_a, wide_b, out=theirs)

    def check():
        peer()
        np.testing.assert_allclose(ours, theirs, atol=1e-3)

    return launch, peer, check


def against_blas(work, at_least, *args, **kwargs):
    launch, peer, check = matmul(*args, **kwargs)
    row = speed_against(work, launch, peer, at_least)
    check()
    return row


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
    yield against_blas("float16 2048^3, 128x256x64 tiles, against BLAS", 0.92, np.float16, LARGE)
    yield against_blas("float16 2048^3, 64x64x64 tiles, against BLAS", 0.75, np.float16, SMALL)
    with_dot_product = 1.4 if "avx512_bf16" in Path("/proc/cpuinfo").read_text() else None
    yield against_blas("bfloat16 2048^3, 128x256x64 tiles, against BLAS", with_dot_product, ml_dtypes.bfloat16, LARGE)
    yield against_blas("float32 2048^3, 128x256x64 tiles, against BLAS", 0.80, np.float32, LARGE)
    if THREADS >= 2:
        launch = matmul(np.float16, LARGE)[0]
        one, two = interleave(on_threads(1, launch), on_threads(2, launch))
        yield Row("two threads against one", one / two, "x", at_least=1.8)

    runs = [subprocess.check_output([sys.executable, __file__], text=True).split() for _ in range(5)]
    yield Row(
        "first launch in a new process (compiles)", statistics.median(float(run[0]) for run in runs), "ms", at_most=30
    )
    launch = matmul(np.float16, (16, 16, 16), blocks=1, depth=16, size=16)[0]
    yield Row("cached launch of a 16^3 matmul", interleave(launch, repeats=2000, rest=0)[0] * 1e6, "us", at_most=20)
    yield Row("memory beyond the arguments, 72 blocks", max(float(run[1]) for run in runs), "MB", at_most=64)


if __name__ == "__main__":
    measure_fresh_process()
