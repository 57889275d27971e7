"""Whole launches: the cores that start, the arguments that they get, and how a launch ends."""

import contextlib
import ctypes
import functools
import signal
import struct
import subprocess
import sys
import threading

import numpy as np
import pytest
import torch

import ascsim
from ascsim import _engine

CUBE, VECTOR = 1, 2


@contextlib.contextmanager
def fault(code, match=None):
    with pytest.raises(ascsim.DeviceError, match=match) as caught:
        yield
    assert caught.value.code == code


def identities(kernel, **options):
    rows = np.zeros((6, 8), np.int64)
    kernel[2](rows, **options)
    return [tuple(row[:4]) for row in rows if row[0]]


def test_each_kind_of_kernel_starts_its_cores(kernels):
    cubes, vectors = [(CUBE, 0, 0, 1), (CUBE, 1, 0, 1)], [(VECTOR, 0, 0, 1), (VECTOR, 1, 0, 1)]
    assert identities(kernels.on_vectors) == vectors
    assert identities(kernels.on_cubes) == cubes
    assert identities(kernels.on_both) == cubes + [(VECTOR, block, sub, 2) for block in (0, 1) for sub in (0, 1)]
    assert identities(kernels.by_statement) == cubes + vectors
    assert identities(kernels.by_statement, tiling_key=7) == cubes


def test_48_blocks_poll_each_other_on_one_thread(kernels, request):
    request.addfinalizer(functools.partial(_engine.set_thread_count, _engine.thread_count()))
    _engine.set_thread_count(1)
    rounds = np.zeros((48, 8), np.int32)
    kernels.sync_through_gm[48](rounds)
    assert list(rounds[:, 0]) == [1] * 48


def test_a_spin_lock_excludes_other_blocks(kernels, is_950):
    words = np.zeros(48, np.uint32)
    if not is_950:
        with fault("unsupported", "mutexes"):
            kernels.spin_lock[500](words)
        return
    kernels.spin_lock[500](words)
    assert list(words[::16]) == [0, 1000, 1500]


def test_a_division_by_zero_goes_on_if_it_is_allowed(kernels):
    out = np.array([-(2**40), 7], np.int64)
    with ascsim.check(allow="division-by-zero"):
        kernels.divide[1](out, 0, 0)
    assert list(out) == [-(2**40), 7]
    with fault("kernel-crash", "divides by zero"):
        kernels.divide[1](out, 0, 0)


@pytest.mark.faulty("division-by-zero")
def test_a_remainder_by_zero_that_is_kept_in_a_variable_is_reported_and_goes_on(kernels):
    out = np.array([8, 0], np.uint32)
    with pytest.warns(ascsim.DeviceWarning, match=r"cores\.asc:48: .*`keep_remainder` takes a remainder by zero"):
        kernels.keep_remainder[1](out, 0, 2)
    assert list(out) == [4, 9]
    with fault("kernel-crash", "divides by zero"):
        kernels.keep_remainder[1](out, 1, 0)


@pytest.mark.parametrize("name", ["endless", "endless_on_the_cube"])
def test_ctrl_c_stops_a_launch(kernels, name):
    launch = getattr(kernels, name)[4]
    threading.Timer(0.05, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        launch()


def test_a_killed_kernel_keeps_what_it_printed(tmp_path):
    source = tmp_path / "stuck.asc"
    source.write_text(r"""
        #include <csignal>
        #include "kernel_operator.h"
        __global__ __vector__ void stuck() {
          printf("so far\n");
          printf("%d", 2);
          raise(SIGKILL);
        }
        int main() { stuck<<<1, nullptr, nullptr>>>(); }""")
    subprocess.run([sys.executable, "-m", "ascsim", "cc", source, "-o", tmp_path / "stuck"], check=True)
    done = subprocess.run([tmp_path / "stuck"], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (-signal.SIGKILL, "[AIV Block 0/1] so far\n[AIV Block 0/1] 2")


@pytest.mark.faulty("gm-out-of-bounds")
def test_a_warning_can_show_a_line_that_is_not_utf8(tmp_path):
    source = tmp_path / "gbk.asc"
    kernel = "__global__ __vector__ void stray(__gm__ int* x) { AscendC::ReadGmByPassDCache(x + 9); }  // 越界\n"
    source.write_text('#include "kernel_operator.h"\n' + kernel, encoding="gbk")
    with pytest.warns(ascsim.DeviceWarning, match=r"gbk\.asc:2: warning\[gm-out-of-bounds\]"):
        ascsim.load(source, flags=["-O0", "-g0"]).stray[1](np.zeros(1, np.int32))


def test_a_list_of_tensors(kernels):
    out = np.zeros((2, 4), np.uint64)
    kernels.tensor_list[1](np.uint64([56, 2, 3, 4, 2 | 1 << 32, 5, 6, 1024, 2048]), out)
    assert out.tolist() == [[0, 12, 4, 1024], [1, 30, 6, 2048]]


class Tiling(ctypes.Structure):
    _fields_ = (("length", ctypes.c_uint32), ("scale", ctypes.c_float))


def arguments(**changes):
    usual = {"out": torch.zeros(6, dtype=torch.float64), "tiling": struct.pack("If", 6, 0.5), "by_value": Tiling(3, 4)}
    return list((usual | {"small": -128, "large": 2**63, "fraction": 0.25} | changes).values())


def test_arguments_follow_the_signature(kernels):
    given = arguments()
    kernels.arguments[1](*given, tiling_key=5)
    assert given[0].tolist() == [3, 12, -128, 2**63, 0.25, 1]
    with fault("gm-out-of-bounds", "8 bytes of this struct"):
        kernels.arguments[1](*arguments(tiling=b"1234"))
    with fault("launch-invalid"):
        kernels.arguments[0](*given)
    with pytest.raises(TypeError, match="takes 6 arguments, not 5"):
        kernels.arguments[1](*given[1:])
    with pytest.raises(AttributeError, match="has no kernel `argument`; it has on_vectors"):
        kernels.argument[1]


@pytest.mark.parametrize(
    ("name", "value", "kind", "problem"),
    [
        ("out", np.zeros(6, np.float32), TypeError, "has dtype float32, but the kernel takes float64"),
        ("out", np.zeros(12)[::2], ValueError, "is not contiguous"),
        ("out", 3, TypeError, "has type int"),
        ("by_value", b"123", ValueError, "has 3 bytes, but the struct has 8"),
        ("small", 128, ValueError, "is 128, which does not fit in int8"),
        ("large", -1, ValueError, "is -1, which does not fit in uint64"),
        ("large", 1.0, TypeError, "has type float"),
        ("fraction", 70000, ValueError, "is 70000, which does not fit in float16"),
    ],
)
def test_a_wrong_argument_is_named(kernels, name, value, kind, problem):
    with pytest.raises(kind, match=f"test_cores.py:.*`{name}` of arguments {problem}"):
        kernels.arguments[1](*arguments(**{name: value}))
