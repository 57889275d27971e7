"""What the cube cannot do is refused at its line, with a hint, before anything is written."""

import numpy as np
import pytest

import asc2
import ascsim
from support import assert_equal, define, refused, whole_numbers

TEMPLATE = """
@asc2.jit
def kernel(h_ptr, f_ptr, i_ptr, out_ptr, offset):
    h, f = asc2.global_tensor(h_ptr, [64, 64]), asc2.global_tensor(f_ptr, [64, 64])
    i, out = asc2.global_tensor(i_ptr, [64, 64]), asc2.global_tensor(out_ptr, [16, 16])
    load = asc2.copy_in
    a, b = load(h, [0, 0], [16, 16], "L0A"), load(h, [0, 0], [16, 16], "L0B")
    asc2.copy_out(a @ b, out, [0, 0])
    {}
"""


def launch(line, offset=0):
    h, out = whole_numbers((64, 64)), np.full((16, 16), 77, np.float32)
    try:
        define(TEMPLATE.format(line))[1](h, h.astype(np.float32), h.astype(np.int8), out, offset)
    except RuntimeError:
        assert offset or (out == 77).all()
        raise
    return h[:16, :16].astype(np.float32), out


@pytest.mark.usefixtures("each_chip")
@pytest.mark.parametrize(
    "line, phrases",
    [
        ("load(i, [0, 0], [16, 32], 'L0A') @ load(i, [0, 0], [32, 16], 'L0B')", ["no integer matmul", "int8"]),
        ("a @ load(f, [0, 0], [16, 16], 'L0B')", ["same dtype", "float16 and float32"]),
        ("a @ load(h, [0, 0], [32, 16], 'L0B')", ["K is 16 on the left and 32"]),
        ("load(h, [0, 0], [16, 16], 'L1') @ b", ["must be in L0A", "asc2.copy(", "L1"]),
        ("a @ load(h, [0, 0], [16, 16], 'UB')", ["must be in L0B", "asc2.copy"]),
        ("b @ b", ["left operand", "L0A"]),
        ("asc2.matmul(a, b, load(h, [0, 0], [16], 'L1'))", ["bias", "must be in BT"]),
        ("asc2.matmul(a, b, load(h, [0, 0], [32], 'BT'))", ["bias has shape [32]"]),
        ("load(asc2.global_tensor(h_ptr, [2, 16, 16]), [0, 0, 0], [2, 16, 16], 'L0A') @ b", ["no batches"]),
        ("load(asc2.global_tensor(h_ptr, [2, 16, 16]), [0, 0, 0], [2, 16, 16], 'L1')", ["no batches"]),
        ("(a @ b).to(asc2.int32)", ["integer dtype int32"]),
        ("(a @ b).to(asc2.int8)", ["integer dtype int8"]),
        ("(a + 1) @ b", ["no path from L0A", "arithmetic"]),
        ("a @ asc2.exp(b)", ["no path from L0B"]),
        ("load(h, [0, 0], [16, 16], 'L0A').T.T @ b", ["twice in a row"]),
        ("load(h, [0, 0], [16, 16], 'L1').T.to('L0A').T @ b", ["twice in a row"]),
        ("a.T @ b", ["only while it is loaded"]),
        ("asc2.matmul(a, b, hf32=True)", ["hf32", "float32, not float16"]),
        ("asc2.matmul_acc(asc2.zeros([16, 16], asc2.float32), a, b)", ["zeros_acc"]),
        ("asc2.matmul_acc(a @ b, a, b)", ["zeros_acc"]),
        ("asc2.matmul_acc(asc2.zeros_acc([32, 16], asc2.float32), a, b)", ["[32, 16]", "[16, 16]"]),
        ("asc2.zeros_acc([16, 16], asc2.float16)", ["must have dtype float32"]),
        ("asc2.zeros_acc([2, 16, 16], asc2.float32)", ["2-D"]),
        ("asc2.copy(a @ b, location='L1')", ["float32", "cast it first"]),
        ("asc2.copy((a @ b).to(asc2.float16), location='L1').relu()", ["no path from L1"]),
        ("load(f, [0, 0], [16, 16], 'L0C')", ["nothing can be copied into L0C"]),
        ("load(h, [0, 0], [16, 16], 'L1', real_shape=[8, 8])", ["real_shape", "L1"]),
        ("asc2.copy_out((a @ b).to(asc2.float16), out, [0, 0])", ["`out_ptr` holds float32"]),
        ("asc2.copy(load(h, [0, 0], [32, 32], 'L1'), [0, 8], [16, 16], 'L0A')", ["misaligned-local", "offset is 8"]),
        ("asc2.copy(load(h, [0, 0], [32, 32], 'L1'), [17, 0], [16, 16], 'L0A')", ["buffer-overrun", "offset 17"]),
        (
            "c = asc2.zeros_acc([16, 16], asc2.float32); r = c.relu(); "
            "asc2.matmul_acc(c, a, b); asc2.copy_out(r, out, [0, 0])",
            ["matmul_acc changes it"],
        ),
    ],
)
def test_refusal(line, phrases):
    with refused(RuntimeError, *phrases, "\nhint: ", at=line):
        launch(line)


ONLY_950 = [
    ("asc2.copy_out(a @ b + 1, out, [0, 0])", lambda h: h @ h + 1),
    ("asc2.copy_out((a @ b).T, out, [0, 0])", lambda h: (h @ h).T),
    ("asc2.copy_out(asc2.copy(a @ b, location='UB').relu(), out, [0, 0])", lambda h: np.maximum(h @ h, 0)),
    ("asc2.copy_out((load(h, [0, 0], [16, 16]) * 2) @ b, out, [0, 0])", lambda h: 2 * h @ h),
    ("asc2.copy_out(asc2.matmul(a, b, -load(f, [0, 0], [16])), out, [0, 0])", lambda h: h @ h - h[0]),
]


@pytest.mark.parametrize("line", [line for line, _ in ONLY_950])
def test_a2_has_no_path_between_cube_and_vector(line):
    with refused(RuntimeError, "Ascend910B1", "no path", "Ascend950PR_9599", at=line):
        launch(line)


@pytest.mark.parametrize("line, expected", ONLY_950)
def test_the_950_has_paths_between_cube_and_vector(on_950, line, expected):
    h, out = launch(line)
    assert_equal(out, expected(h))


def test_the_cube_cannot_take_an_offset_from_ub(on_950):
    with refused(RuntimeError, "cannot read UB", at=".max()"):
        launch("load(h, [load(f, [0, 0], [8]).max().cast(asc2.int32), 0], [16, 16]) @ b")


def test_a_misaligned_window_is_refused_at_run_time_when_its_offset_is_a_scalar(each_chip):
    line = "asc2.copy(load(h, [0, 0], [32, 32], 'L1'), [0, offset], [16, 16], 'L0A') @ b"
    launch(line, offset=16)
    with refused(ascsim.DeviceError, "offset is 3 elements", at=line) as caught:
        launch(line, offset=3)
    assert caught.value.code == "misaligned-local"


def test_an_overflow_lists_the_live_tiles(each_chip):
    line = (
        "one = load(h, [0, 0], [128, 128], 'L0A'); two = load(h, [0, 0], [144, 128], 'L0A'); "
        "right = load(h, [0, 0], [128, 16], 'L0B'); one @ right; two @ right"
    )
    phrases = "68 KiB (69632 bytes) of L0A", "has 64 KiB", "`one` (float16[128, 128]) takes 32 KiB", "`two`", "36864"
    with refused(ascsim.DeviceError, *phrases, at=line) as caught:
        launch(line)
    assert caught.value.code == "local-overflow"
    assert "`a`" not in str(caught.value)


def test_l0c_is_larger_on_the_950():
    line = "load(h, [0, 0], [256, 16]) @ load(h, [0, 0], [16, 256])"
    with refused(ascsim.DeviceError, "256 KiB", "L0C", "128 KiB"):
        launch(line)
    asc2.set_platform("Model", "Ascend950PR_9599")
    launch(line)
