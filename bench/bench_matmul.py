"""Ascend C's `Matmul` class, with the host's tiling, against the asc2 matmul."""

import ctypes
from pathlib import Path

import numpy as np
import workloads
from bench_cube import LARGE, SIZE
from harness import speed_against

import ascsim
from ascsim import _engine
from ascsim._ascendc.module import build_library

SOURCE = Path(__file__).with_name("matmul_class.asc")
BLOCKS = 24


def find_tiling(cores):
    library = ctypes.CDLL(build_library([SOURCE], [], _engine.current_chip().npu_arch, {}))
    tiling = ctypes.create_string_buffer(1024)
    size = library.find_tiling(SIZE, cores, tiling)
    return tiling.raw[:size]


def rows():
    module = ascsim.load(SOURCE)
    a, b = np.random.default_rng(0).uniform(-1, 1, (2, SIZE, SIZE)).astype(np.float16)
    workspace = np.zeros(16 << 20, np.uint8)

    def row(form, kernel, cores_per_block):
        ours, theirs = np.ones((2, SIZE, SIZE), np.float32)
        tiling = find_tiling(BLOCKS * cores_per_block)
        result = speed_against(
            f"float16 2048^3 by `Matmul`, {form}, against asc2",
            lambda: kernel[BLOCKS](a, b, ours, workspace, tiling),
            lambda: workloads.matmul[BLOCKS](a, b, theirs, SIZE, LARGE, 256),
            0.85,
        )
        np.testing.assert_allclose(ours, theirs, atol=1e-3)
        return result

    yield row("cube only", module.cube_only, 1)
    yield row("served", module.served, 2)
