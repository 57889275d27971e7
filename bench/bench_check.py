"""What the checker costs, in time and in memory, at the size of the other benchmarks and at ten times that."""

import subprocess
import sys

import numpy as np
import workloads
from bench_cube import LARGE, resident_mb
from bench_scalar import look_ups
from harness import Row, time_against

import ascsim

WIDTH = 4096


def matmul(scale):
    size = 2048 if scale == 1 else 4352  # 9.6 times the work.
    a, c = np.ones((2, size, size), np.float16), np.ones((size, size), np.float32)
    return lambda: workloads.matmul[24](*a, c, size, LARGE, 256), a.nbytes + c.nbytes


def add(scale):
    tensors = np.ones((3, scale * WIDTH * WIDTH), np.float32)
    return lambda: workloads.add[32](*tensors, tensors.shape[1], 8192), tensors.nbytes


def add_interleaved():
    tensors = np.ones((3, WIDTH * WIDTH), np.float32)
    return lambda: workloads.add_interleaved[48](*tensors, tensors.shape[1], 256)


def softmax(scale):
    tensors = np.ones((2, scale * WIDTH, WIDTH), np.float32)
    return lambda: workloads.softmax[32](*tensors, scale * WIDTH, (2, WIDTH)), tensors.nbytes


def checked(launch):
    def run():
        with ascsim.check() as report:
            launch()
        assert report.launches == 1 and not report.findings, report

    return run


def print_extra_memory(work, scale):
    """How far the checker raises the peak of a fresh process, in per cent of the arguments."""
    launch, argument_bytes = work(scale)
    launch()
    before = resident_mb("VmRSS")
    checked(launch)()
    print(100 * (resident_mb("VmHWM") - before) * 2**20 / argument_bytes)


def rows():
    for work, at_most in [(matmul, 1.5), (add, 3), (softmax, 3)]:
        for scale in (1, 10):
            name = work.__name__ + (" at ten times the size" if scale > 1 else "")
            launch, _ = work(scale)
            options = {} if scale == 1 else {"rounds": 3, "repeats": 1}
            yield time_against(f"{name}, checked against unchecked", checked(launch), launch, at_most, **options)
            del launch
            memory = subprocess.check_output([sys.executable, __file__, work.__name__, str(scale)])
            yield Row(f"{name}, extra memory against the arguments", float(memory), "%", at_most=25)
    for name, launch, at_most in [
        ("add with interleaved tiles", add_interleaved(), 2.5),
        ("table look-ups", look_ups()[0], 3),
    ]:
        yield time_against(f"{name}, checked against unchecked", checked(launch), launch, at_most, repeats=1)


if __name__ == "__main__":
    print_extra_memory(globals()[sys.argv[1]], int(sys.argv[2]))
