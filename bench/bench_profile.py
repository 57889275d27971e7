"""What a profile costs: a launch under `ascsim.profile()`, with its figures and advice read, against a plain one."""

import bench_cube
import bench_vector
import numpy as np
import workloads
from harness import Row, interleave

import ascsim


def against_plain(work, launch):
    def profiled():
        with ascsim.profile() as profile:
            launch()
        return profile.launches[0].bound

    plain, watched = interleave(launch, profiled, rest=0)
    detail = f"{watched * 1e3:.1f} ms against {plain * 1e3:.1f}"
    return Row(f"{work}, profiled against plain", watched / plain, "x", at_most=2, detail=detail)


def rows():
    size, blocks = bench_vector.SIZE, bench_vector.BLOCKS
    x, y, out = np.random.default_rng(0).random((3, size, size), np.float32)
    yield against_plain("float16 2048^3 matmul", bench_cube.matmul(np.float16, bench_cube.LARGE)[0])
    yield against_plain("add", lambda: workloads.add[blocks](x, y, out, size * size, 8192))
    yield against_plain("softmax", lambda: workloads.softmax[blocks](x, out, size, (2, size)))
