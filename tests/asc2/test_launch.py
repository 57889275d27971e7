"""Arguments, block counts, options and the cache."""

import dataclasses
import threading
import types

import numpy as np
import pytest
import torch

import asc2
import ascsim
from asc2 import ConstExpr
from support import assert_equal, bfloat16, define, refused


@asc2.jit
def copy(source, target, size=16):
    asc2.copy_out(
        asc2.copy_in(asc2.global_tensor(source, [size]), [0], [size]), asc2.global_tensor(target, [size]), [0]
    )


@asc2.jit
def put(out, value):
    asc2.copy_out(value, asc2.global_tensor(out, [1]), [0])


def ramp():
    return np.arange(16, dtype=np.float32)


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
        (None, TypeError, "NoneType"),
        (2**31, ValueError, "int32"),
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


@pytest.mark.parametrize("blocks", [0, -1, 65536, 10**30])
def test_a_block_count_out_of_range(blocks):
    with refused(ValueError, "65535", str(blocks), at="copy[blocks]") as caught:
        copy[blocks](ramp(), ramp())
    assert isinstance(caught.value, ascsim.DeviceError) and caught.value.code == "launch-invalid"


@pytest.mark.parametrize("blocks", [2.0, "2", True])
def test_a_block_count_that_is_no_integer(blocks):
    with refused(TypeError, "block count"):
        copy[blocks](ramp(), ramp())


@asc2.jit
def count_blocks(out, uses_cube: ConstExpr, matrix):
    if uses_cube:
        asc2.copy_in(asc2.global_tensor(matrix, [4, 4]), [0, 0], [4, 4], "L1")
    if asc2.block_idx() == asc2.block_num() - 1:
        put(out, asc2.block_num())


@pytest.mark.parametrize(
    "launch, uses_cube, expected",
    [(65535, False, 65535), ((np.int64(3), None), False, 3), (None, False, 48), (None, True, 24)],
)
def test_block_counts(launch, uses_cube, expected):
    count_blocks[launch](out := np.zeros(1, np.int32), uses_cube, ramp())
    assert out[0] == expected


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


def test_a_kernel_with_no_source():
    namespace = {"asc2": asc2}
    exec("@asc2.jit\ndef kernel(x): pass", namespace)
    with pytest.raises(asc2.CodegenError, match=r"(?s)source of `kernel`.*notebook"):
        namespace["kernel"][1](ramp())
    with pytest.raises(asc2.CodegenError, match="plain `def`"):
        asc2.jit(lambda x: None)[1](ramp())


def test_a_source_file_as_windows_saves_it(tmp_path, monkeypatch):
    source = (
        "# 注释\nimport asc2\nif True:\n\t@asc2.jit\n\tdef 核(out):\n"
        "# at the margin\n\t\tasc2.copy_out(3, asc2.global_tensor(out, [1]), [0])\n"
    )
    (tmp_path / "saved_on_windows.py").write_text(source, "utf-8-sig", newline="\r\n")
    monkeypatch.syspath_prepend(tmp_path)
    __import__("saved_on_windows").核[1](out := ramp())
    assert out[0] == 3


def test_only_the_integers_that_shapes_need_cause_a_compilation(capsys):
    @asc2.jit
    def kernel(out, total, value):
        asc2.static_print("compiled")
        share = total // asc2.block_num()
        asc2.copy_out(asc2.full([share], value), asc2.global_tensor(out, [total]), [asc2.block_idx() * share])

    for blocks, total, value, compilations in [
        (2, 32, 1, 1),
        (2, 32, 5, 0),
        (4, 32, 5, 1),
        (2, 64, 5, 1),
        (2, 32, 9, 0),
    ]:
        kernel[blocks](out := np.zeros(64, np.int32), total, value)
        assert_equal(out, [value] * total + [0] * (64 - total))
        assert capsys.readouterr().out.count("compiled") == compilations
    kernel[2](out, 32, 9, always_compile=True)
    kernel[2](out, 32, 9, always_compile=True)
    assert capsys.readouterr().out.count("compiled") == 2


def test_a_specialised_argument_still_divides_like_a_scalar():
    @asc2.jit
    def kernel(out, size):
        asc2.copy_out(asc2.full([size], -size / 3), asc2.global_tensor(out, [size]), [0])

    kernel[1](out := np.zeros(8, np.int32), 8)
    assert_equal(out, [-2] * 8)


def test_constants_that_compare_equal_are_told_apart():
    @asc2.jit
    def kernel(out, constant: ConstExpr):
        put(out, len(repr(constant)))

    for constant in (1, 1.0, True, 0.0, -0.0, [1], (1,), [1.0], {"a": [1]}, None):
        kernel[1](out := np.zeros(1), constant)
        assert out[0] == len(repr(constant))


def test_the_cache_follows_globals_closures_and_attributes():
    settings, items, local = types.SimpleNamespace(scale=1), [10], 100
    outer = define("@asc2.jit\ndef kernel(out): put(out, GLOBAL)", put=put, GLOBAL=1000)

    @asc2.jit
    def kernel(out):
        put(out + 1, settings.scale + items[0] + local)
        outer(out)

    kernel[1](out := np.zeros(2))
    assert_equal(out, [1000, 111])
    for change, expected in [
        (lambda: setattr(settings, "scale", 2), [1000, 112]),
        (lambda: items.insert(0, 20), [1000, 122]),
        (lambda: outer.fn.__globals__.update(GLOBAL=2000), [2000, 122]),
    ]:
        change()
        kernel[1](out)
        assert_equal(out, expected)
    local = 200
    kernel[1](out)
    assert out[1] == 222


@pytest.mark.parametrize("annotation", ["asc2.ConstExpr[int]", "'asc2.ConstExpr[int]'"])
def test_a_constant_is_checked_against_its_annotation(annotation):
    kernel = define(f"@asc2.jit\ndef kernel(n: {annotation}): assert isinstance(n, int)")
    kernel[1](3)
    with refused(RuntimeError, "`n`", "ConstExpr[int]"):
        kernel[1](3.0)


def test_constants_that_hide_their_changes():
    @dataclasses.dataclass
    class Table:
        entries: np.ndarray
        pick = min

    wrapped = ConstExpr(1)

    @asc2.jit
    def kernel(out, table: ConstExpr, kind: ConstExpr):
        put(out, kind(table.entries[1000]) + Table.pick(10, 20) + wrapped)

    for entry, Table.pick, wrapped.value, expected in [
        (0, min, 1, 11),
        (5, min, 1, 16),
        (5, max, 1, 26),
        (5, max, 2, 27),
    ]:
        kernel[1](out := np.zeros(1), Table(np.where(np.arange(2000) == 1000, entry, 0)), np.float32)
        assert out[0] == expected


def test_all_cores_means_the_vector_cores_from_the_start():
    @asc2.jit
    def kernel(out, size):
        put(out + asc2.block_idx() * 16, asc2.full([size // asc2.block_num()], 1.0).sum())

    kernel[None](out := np.zeros((48, 16), np.float32), 48 * 32768)
    assert_equal(out[:, 0], [32768] * 48)


def test_all_cores_means_the_cube_cores_for_a_product():
    @asc2.jit
    def kernel(x_ptr, out_ptr, m):
        rows = m // asc2.block_num()
        x, at = asc2.global_tensor(x_ptr, [m, 16]), [asc2.block_idx() * rows, 0]
        product = asc2.copy_in(x, at, [rows, 16]) @ asc2.copy_in(x, [0, 0], [16, 16])
        asc2.copy_out(product, asc2.global_tensor(out_ptr, [m, 16]), at)

    kernel[None](np.ones((24, 16), np.float16), out := np.zeros((24, 16), np.float32), 24)
    assert_equal(out, np.full((24, 16), 16))


def test_options():
    with pytest.raises(RuntimeError, match="unknown jit option 'fast'"):
        asc2.jit(fast=True)
    with refused(RuntimeError, "`debug`"):
        define("@asc2.jit\ndef kernel(debug): pass")
    for options, phrase in [
        ({"opt_level": 7}, "opt_level"),
        ({"vf_fusion": True}, "950"),
        ({"kernel_type": asc2.KernelType.AIC_ONLY}, "kernel_type"),
    ]:
        with refused(RuntimeError, phrase):
            copy[1](ramp(), ramp(), **options)
    copy[1](ramp(), out := -ramp(), reuse_alloc=2, static_alloc=True, bisheng_options=["-g"], reuse_ub=True)
    assert_equal(out, ramp())
    define("@asc2.jit(custom_builtins={'len': lambda _: 9})\ndef kernel(out): put(out, len([]))", put=put)[1](out)
    assert out[0] == 9


def test_a_mistake_is_wrapped_unless_asked_otherwise():
    kernel = define("@asc2.jit\ndef kernel(): asc2.zeros([1.5])")
    with pytest.raises(asc2.CodegenError) as caught:
        kernel[1]()
    assert type(caught.value.__cause__) is TypeError
    with pytest.raises(TypeError):
        kernel[1](capture_exceptions=False)
    with pytest.raises(RuntimeError, match="only inside a kernel"):
        asc2.zeros([8])


def test_a_dry_run_compiles_and_does_not_run(monkeypatch):
    monkeypatch.setenv("PYASC_DRY_RUN", "1")
    copy[1](ramp(), out := np.zeros(16, np.float32))
    assert not out.any()
    with refused(ascsim.DeviceError, "UB"):
        copy[1](ramp(), out, 10**6)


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
