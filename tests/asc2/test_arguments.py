"""The tensors, numbers and constants that a launch takes."""

import threading

import numpy as np
import pytest
import torch

import asc2
import ascsim
from small_kernels import copy, put, ramp
from support import assert_equal, bfloat16, define, refused


def read_only(array):
    array.flags.writeable = False
    return array


class Foreign:
    """A tensor that offers nothing but DLPack."""

    def __init__(self, tensor, device=None):
        self.tensor, self.device = tensor, device

    def __dlpack__(self, **options):
        return self.tensor.__dlpack__(**options)

    def __dlpack_device__(self):
        return self.device or self.tensor.__dlpack_device__()


@pytest.mark.parametrize(
    "source",
    [
        read_only(ramp()),
        ramp().reshape(2, 2, 4),
        np.frombuffer(b"\0" + ramp().tobytes(), np.float32, offset=1),
        np.arange(-3, 16, dtype=np.float32)[3:],
        torch.arange(16.0, requires_grad=True),
        torch.nn.Parameter(torch.arange(16.0)),
        torch.arange(-5.0, 16)[5:],
        Foreign(ramp()),
        Foreign(read_only(ramp())),
    ],
)
def test_tensors_as_users_pass_them(source):
    copy[1](source, target := np.zeros(16, np.float32))
    assert_equal(target, ramp())


def test_bfloat16_goes_between_numpy_and_torch():
    copy[1](ramp().astype(bfloat16), target := torch.zeros(16, dtype=torch.bfloat16))
    copy[1](Foreign(target), back := np.zeros(16, bfloat16))
    assert_equal(back, ramp())


@pytest.mark.parametrize(
    "source, kind, cause",
    [
        (np.zeros(32, np.float32)[::2], ValueError, "not contiguous"),
        (np.zeros((4, 4), np.float32, order="F"), ValueError, "not contiguous"),
        (ramp()[::-1], ValueError, "not contiguous"),
        (torch.zeros(4, 4).T, ValueError, "not contiguous"),
        (torch.zeros(1).expand(16), ValueError, "not contiguous"),
        (Foreign(torch.zeros(4, 4).T), ValueError, "not contiguous"),
        (torch._neg_view(torch.ones(16)), ValueError, "negated"),
        (ramp().astype(">f4"), ValueError, "byte-swapped"),
        (torch.zeros(16, device="meta"), ValueError, "not on the CPU"),
        (Foreign(ramp(), device=(2, 0)), ValueError, "not on the CPU"),
        (Foreign(ramp().astype(">f4")), TypeError, "DLPack"),
        (torch.eye(4).to_sparse(), TypeError, "sparse"),
        (np.zeros(16, bool), TypeError, "view it as int8"),
        (torch.zeros(16, dtype=torch.complex64), TypeError, "complex64"),
        (np.array(["text"] * 16), TypeError, "dtype"),
        ([0.0] * 16, TypeError, "has type list"),
        (2**31, ValueError, "int32"),
        (1e39, ValueError, "float32"),
    ],
)
def test_a_bad_argument_is_named(source, kind, cause):
    with refused(kind, "`source`", cause, at="copy[1]"):
        copy[1](source, ramp())


def test_a_number_in_place_of_a_tensor_is_named():
    with refused(TypeError, "`source`", "pointer", at="global_tensor(source"):
        copy[1](3, ramp())


def test_a_tensor_in_place_of_a_number_is_named():
    with refused(TypeError, "`size`"):
        copy[1](ramp(), ramp(), ramp())


@pytest.mark.parametrize("small", ["source", "target"])
@pytest.mark.parametrize("size", [15, 0])
def test_a_tensor_that_is_too_small_is_named_and_nothing_beyond_it_is_touched(small, size):
    memory = ramp()
    with refused(ascsim.DeviceError, f"`{small}`", at="asc2.copy_") as caught:
        copy[1](**{"source": -ramp(), "target": ramp(), small: memory[:size]})
    assert caught.value.code == "gm-out-of-bounds"
    assert_equal(memory, ramp())


def test_a_read_only_output_is_refused():
    with ascsim.check() as report, refused(RuntimeError, "`target`", "read-only"):
        copy[1](ramp(), read_only(ramp()))
    assert [finding.code for finding in report.findings] == ["read-only"]


def test_a_missing_argument_is_named():
    with refused(TypeError, "'target'", at="copy[1]"):
        copy[1](ramp())


@pytest.mark.parametrize(
    "value, dtype",
    [
        (7, "int32"),
        (0.1, "float32"),
        (True, "int8"),
        (np.int64(2**40), "int64"),
        (np.float16(0.1), "float16"),
        (np.float64(0.1), "float64"),
        (bfloat16(1.5), "bfloat16"),
        (torch.tensor(-3, dtype=torch.int16), "int16"),
    ],
)
def test_a_scalar_keeps_its_dtype(value, dtype):
    @asc2.jit
    def kernel(out, value):
        assert value.dtype == asc2.DataType(dtype)
        put(out, value)

    kernel[1](out := np.zeros(1), value)
    assert out[0] == float(np.float32(value) if type(value) is float else value)


@pytest.mark.parametrize("annotation", ["asc2.ConstExpr[int]", "'asc2.ConstExpr[int]'"])
def test_a_constant_is_checked_against_its_annotation(annotation):
    kernel = define(f"@asc2.jit\ndef kernel(n: {annotation}): assert isinstance(n, int)")
    kernel[1](3)
    with refused(RuntimeError, "`n`", "ConstExpr[int]"):
        kernel[1](3.0)


def test_a_launch_lets_other_python_threads_run():
    @asc2.jit
    def wait_for_host(flags_ptr):
        flags = asc2.global_tensor(flags_ptr, [2])
        asc2.copy_out(1, flags, [0])
        while asc2.copy_in(flags, [1]) == 0:
            pass

    flags = np.zeros(2, np.int32)
    launch = threading.Thread(target=wait_for_host[1], args=[flags], daemon=True)
    launch.start()
    while launch.is_alive() and not flags[0]:
        pass
    assert launch.is_alive()
    flags[1] = 1
    launch.join()


@pytest.mark.parametrize("start, kept_bytes", [(0, 0), (4, 0), (4, 79)])
def test_a_view_of_freed_or_shrunk_storage_is_refused(start, kept_bytes):
    view = torch.zeros(20)[start : start + 16]
    view.untyped_storage().resize_(kept_bytes)
    # Not inside an `assert`, which would print the tensor and so read it.
    with refused(ValueError, "`target`", "freed or shrunk"):
        copy[1](ramp(), view)


def test_a_strided_view_of_freed_storage_is_refused_by_name():
    view = torch.zeros(32)[::2]
    view.untyped_storage().resize_(0)
    with refused(ValueError, "`target`"):
        copy[1](ramp(), view)


def test_a_launch_bumps_the_version_of_only_the_tensors_that_it_writes():
    weights, saved = torch.ones(16, requires_grad=True), torch.full((32,), 2.0)
    loss = (weights * saved[16:]).sum()
    copy[1](saved[:16], ramp())
    loss.backward(retain_graph=True)
    put[1](saved[16:], 5.0)
    with pytest.raises(RuntimeError, match="modified by an inplace operation"):
        loss.backward()


def test_a_tensor_of_inference_mode_can_be_written():
    with torch.inference_mode():
        copy[1](ramp(), target := torch.zeros(16))
    assert_equal(target.numpy(), ramp())
