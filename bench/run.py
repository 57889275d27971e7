"""Runs the `rows()` of every bench_*.py here, or of those named: `make bench ONLY="cube vector"`."""

import importlib
import sys
from pathlib import Path

import numpy  # noqa: F401  (loads the BLAS that threadpoolctl looks for)
import threadpoolctl
import torch
from harness import THREADS

from ascsim import _engine


def main():
    torch.set_num_threads(THREADS)
    threadpoolctl.threadpool_limits(THREADS)
    blas = next(pool for pool in threadpoolctl.threadpool_info() if pool["user_api"] == "blas")
    print(f"ascsim: {THREADS} threads, {_engine.simd_target()}")
    print(f"peers: {blas['internal_api']} {blas['version']} ({blas.get('architecture')}), torch {torch.__version__}")
    for name in sys.argv[1:] or sorted(
        path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")
    ):
        print(f"\n{name}")
        for row in importlib.import_module(f"bench_{name}").rows():
            print(f"  {row}", flush=True)


if __name__ == "__main__":
    main()
