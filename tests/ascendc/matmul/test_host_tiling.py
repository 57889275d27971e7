"""The host's tiling classes: what they guarantee, and that their tilings run."""

import ctypes
import subprocess
from pathlib import Path

import numpy as np
import pytest

import ascsim
from ascendc.matmul.kernels import Kernels, Tiling, integers, product
from ascsim._build.toolchain import INCLUDE_DIRS, LIBRARY_DIR

GM, VECIN, TSCM = 0, 9, 13
FLOAT, HALF, INT8, INT32, INT4, E4M3, E2M1 = 0, 1, 2, 3, 29, 35, 37
BITS = {FLOAT: 32, HALF: 16, INT8: 8, INT4: 4}


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    """Built as a project's own build would: by g++, as C++17."""
    path = tmp_path_factory.mktemp("tiling") / "search.so"
    flags = ["-std=c++17", "-Wall", "-Wextra", "-Werror", "-shared", "-fPIC", *(f"-I{each}" for each in INCLUDE_DIRS)]
    subprocess.run(
        ["g++", *flags, Path(__file__).with_name("search.cpp"), LIBRARY_DIR / "libascsim.so", "-o", path], check=True
    )
    return ctypes.CDLL(path)


@pytest.fixture
def search(library):
    """Each keyword is a call and its arguments. Gives None for -1."""

    def run(shape, dtype=HALF, kind=None, **given):
        types = {"SetAType": (GM, dtype), "SetBType": (GM, dtype), "SetCType": (GM, FLOAT)}
        calls = types | ({"SetShape": shape} if shape else {}) | given
        kind = kind or ("many_cores" if "SetDim" in given else "one_core")
        function = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_int, *[ctypes.c_void_p] * 3).in_dll(library, kind)
        names = (ctypes.c_char_p * len(calls))(*map(str.encode, calls))
        arguments = np.int32([np.pad(np.ravel(each), (0, 5 - np.size(each))) for each in calls.values()])
        tiling = Tiling()
        status = function(len(calls), names, arguments.ctypes.data, ctypes.byref(tiling))
        assert status in (0, -1)
        return tiling if status == 0 else None

    return run


def single(t):
    return t.singleCoreM, t.singleCoreN, t.singleCoreK


def base(t):
    return t.baseM, t.baseN, t.baseK


def up(value, unit):
    return -(-value // unit) * unit


def test_the_struct_has_the_vendors_bytes():
    assert (ctypes.sizeof(Tiling), Tiling.baseK.offset, Tiling.dbL0A.offset, Tiling.mxTypePara.offset) == (
        200,
        40,
        120,
        196,
    )


@pytest.mark.parametrize("dtype", BITS)
def test_every_tiling_keeps_the_limits(search, is_950, dtype):
    random, bits = np.random.default_rng(dtype), BITS[dtype]
    c0 = 256 // bits
    for _ in range(150):
        m, n, k = shape = [int(size) for size in 2 ** random.uniform(0, 15, 3)]
        cores, (flips_a, flips_b, has_bias, splits_k) = int(random.integers(1, 50)), map(int, random.integers(0, 2, 4))
        l1 = int(random.choice([64, 200, 511])) << 10
        t = search(
            shape, SetAType=(GM, dtype, flips_a), SetBType=(GM, dtype, flips_b), EnableBias=has_bias, SetDim=cores,
            EnableMultiCoreSplitK=splits_k, SetBufferSpace=(l1, -1),
        )  # fmt: skip
        assert (t.M, t.N, t.Ka, t.Kb, t.isBias, t.shareMode, t.transLength) == (m, n, k, k, has_bias, 0, 0)
        assert (
            t.usedCoreNum == np.prod([-(-size // part) for size, part in zip(shape, single(t), strict=True)]) <= cores
        )
        assert splits_k or t.singleCoreK == k
        assert t.baseM % 16 == t.baseN % 16 == t.baseK % (c0 if flips_b and not flips_a else max(c0, 16)) == 0
        a_block = up(t.baseM, c0 if flips_a else 1) * t.baseK * bits // 8
        b_block = up(t.baseN, 1 if flips_b else c0) * t.baseK * bits // 8
        assert max(a_block * t.dbL0A, b_block * t.dbL0B) <= 64 << 10
        assert t.shareL0CSize == 4 * t.baseM * t.baseN <= ((256 if is_950 else 128) << 10) // t.dbL0C
        assert a_block * t.depthA1 + b_block * t.depthB1 + 4 * t.baseN * has_bias <= t.shareL1Size <= l1
        assert t.depthA1 / (t.stepM * t.stepKa) in (1, 2) and t.depthB1 / (t.stepN * t.stepKb) in (1, 2)
        a_loads, b_loads = (-(-t.singleCoreK // (t.baseK * step)) for step in (t.stepKa, t.stepKb))
        assert (a_loads == 1 or t.stepM == 1) and (b_loads == 1 or t.stepN == 1)
        assert max(a_loads, b_loads) % min(a_loads, b_loads) == 0
        assert a_loads == b_loads == 1 or t.iterateOrder == (a_loads == 1)


@pytest.mark.parametrize(
    ("shape", "field", "value"),
    [
        ((64, 64, 64), "baseM", 64),
        ((2048, 64, 64), "baseM", 256),
        ((64, 2048, 64), "baseM", 64),
        ((176, 1680, 608), "baseM", 128),
        ((1680, 176, 608), "baseM", 128),
        ((8272, 3216, 16), "baseK", 16),
    ],
)
def test_base_blocks_that_the_vendor_also_picks(search, shape, field, value):
    t = search(shape)
    assert (getattr(t, field), t.usedCoreNum, single(t)) == (value, 1, shape)


def test_what_is_given_is_kept(search):
    t = search((1024, 1024, 1024), SetOrgShape=(1024, 1024, 1024, 1280), SetFixSplit=(64, 16, -1), SetTraverse=2)
    assert (t.baseM, t.baseN, t.Ka, t.Kb, t.iterateOrder) == (64, 16, 1024, 1280, 1)
    t = search((2048, 256, 128), FLOAT, SetDim=24, EnableMultiCoreSplitK=1, SetSingleShape=(128, 256, 128))
    assert (t.usedCoreNum, single(t)) == (24, (128, 256, 128))
    assert single(search((-1, -1, 30), SetOrgShape=(10, 20, 40, 40))) == (10, 20, 30)
    assert base(search((512, 512, 512), SetSplitRange=(32, 64, 16))) == (32, 64, 16)
    assert search((144, 256, 32), INT4).baseK == 64
    t = search((1000, 1000, 64), SetDim=24, SetAlignSplit=(192, -1, -1), SetSingleRange=(-1, -1, -1, -1, 500))
    assert t.singleCoreM % 192 == 0 and t.singleCoreN >= 500
    t = search((32, 48, 64), kind="batch", SetBatchInfoForNormal=(6, 2, 32, 48, 64), SetBatchNum=6)
    assert (t.ALayoutInfoB, t.BLayoutInfoB, t.CLayoutInfoB, t.CLayoutInfoS2, t.BatchNum) == (6, 2, 6, 48, 6)


def test_grids_that_kernels_count_on(search):
    assert single(search((512, 512, 128), SetDim=2)) == (256, 512, 128)
    assert single(search((512, 128, 128), SetDim=2, SetFixSplit=(128, 64, 128), SetCType=(VECIN, FLOAT))) == (
        512,
        64,
        128,
    )
    assert single(search((1024, 640, 256), SetDim=2, SetFixSplit=(256, 128, -1))) == (512, 640, 256)
    assert search((64, 64, 64), SetDim=24, SetAType=(TSCM, HALF)).singleCoreM == 64


@pytest.mark.parametrize(
    ("shape", "calls", "reason"),
    [
        ((64, 2048, 0), {}, "positive sizes"),
        (None, {"kind": "batch"}, "positive sizes"),
        ((512, 512, 512), {"SetFixSplit": (256, 256, -1)}, "L0C"),
        ((512, 512, 512), {"SetFixSplit": (128, 16, 512)}, "L0A"),
        ((512, 512, 512), {"SetFixSplit": (16, 512, -1), "EnableBias": 1}, "bias table"),
        ((512, 512, 512), {"SetBufferSpace": (512, -1)}, "L1"),
        ((512, 512, 512), {"SetDim": 0}, "SetDim"),
        ((2**31 - 1,) * 3, {"SetDim": 2**31 - 1}, "above"),
        ((512, 512, 128), {"kind": "batch", "SetALayout": (1, 512, 1, 4, 128), "SetBatchNum": 4}, "whole batch"),
        (
            (32, 4096, 80),
            {"kind": "batch", "SetAType": (TSCM, HALF), "SetBatchNum": 2, "SetBufferSpace": (256 << 10, -1)},
            "whole batch",
        ),
    ],
)
def test_a_refusal_says_why_at_the_line(search, capfd, shape, calls, reason):
    assert search(shape, **calls) is None
    message = capfd.readouterr().err
    assert "search.cpp:" in message and reason in message


def test_a_base_block_must_be_whole_fractals(search):
    assert search((512, 512, 512), SetFixSplit=(24, -1, -1)) is None


@pytest.mark.parametrize(
    ("given", "same_as"),
    [
        ({"SetBias": 1}, {"EnableBias": 1}),
        ({"SetDim": 20, "SetSplitK": 1}, {"SetDim": 20, "EnableMultiCoreSplitK": 1}),
        ({"SetMatmulConfigParams": 2}, {"SetTraverse": 2}),
        ({"SetMadType": 1, "SetDoubleBuffer": 0, "EnableL1BankConflictOptimise": 0}, {}),
    ],
)
def test_other_spellings_and_calls_that_change_nothing(search, given, same_as):
    assert bytes(search((16, 16, 4096), **given)) == bytes(search((16, 16, 4096), **same_as))


def test_l1_holds_what_goes_with_the_operands(search):
    def l1(**given):
        return search((64, 64, 64), INT8, SetBType=(GM, INT8, 1), **given).shareL1Size

    assert l1(EnableBias=1, SetBiasType=(GM, INT32)) == l1() + 4 * 64
    assert l1(SetDequantType=1) == l1() + 8 * 64
    assert l1(SetSparse=1) < l1()


@pytest.mark.parametrize(("dtype", "bits"), [(E4M3, 8), (E2M1, 4)])
def test_mx_tilings_have_room_for_the_scales(search, on_950, dtype, bits):
    t = search((1000, 3000, 4000), dtype, SetDim=8, SetMadType=2, SetScaleAType=GM, SetScaleBType=TSCM)
    values = t.baseK * (t.baseM * t.depthA1 + t.baseN * t.depthB1)
    assert t.baseK % 64 == 0 and t.mxTypePara == 0x01010101
    assert values * bits // 8 + values // 32 == t.shareL1Size <= 512 << 10
    assert search((32, 128, 128), dtype, SetDim=32, SetMadType=2).usedCoreNum == 1
    assert search((64, 64, 256), HALF, SetMadType=2) is None


def test_an_a2_has_no_tiling_for_fp8(search):
    assert search((64, 64, 64), E4M3) is None


@pytest.mark.parametrize("shape", [(256, 512, 192), (700, 2000, 380), (16, 16, 16)])
def test_n_buffer_33_keeps_a_in_l1(search, shape):
    t = search(shape, SetDim=4, SetMatmulConfigParams=(0, 2))
    assert t.stepM == -(-t.singleCoreM // t.baseM) <= 3
    assert t.stepKa == t.stepKb == -(-t.singleCoreK // t.baseK) <= 3
    assert (t.depthA1, t.depthB1) == (t.stepM * t.stepKa, 2 * t.stepKb)
    assert search((4096, 64, 65536), SetMatmulConfigParams=(0, 2)) is None


def test_layouts_are_copied_through(search):
    t = search((16, 32, 64), kind="batch", SetBLayout=(2, 32, 1, 3, 64), SetCLayout=(2, 16, 1, 3, 32), SetBatchNum=3)
    assert (t.BLayoutInfoS, t.BLayoutInfoG, t.BLayoutInfoD, t.CLayoutInfoS1, t.CLayoutInfoS2) == (32, 3, 64, 16, 32)


def test_long_rows_are_cut_at_whole_cache_lines(search):
    assert search((2048, 2048, 2048), SetDim=24).singleCoreN % 256 == 0


KERNELS = Kernels("searched")
KERNELS.add(
    "grid",
    "MatmulImpl<H, H, F, F, CFG_MDL>",
    """const int rows = DivCeil(t.M, t.singleCoreM), columns = DivCeil(t.N, t.singleCoreN), core = GetBlockIdx();
    const int m = core % rows * t.singleCoreM, n = core / rows % columns * t.singleCoreN;
    const int k = core / rows / columns * t.singleCoreK;
    mm.SetTail(min(t.singleCoreM, t.M - m), min(t.singleCoreN, t.N - n), min(t.singleCoreK, t.Ka - k));
    mm.SetTensorA(a[m * t.Ka + k]); mm.SetTensorB(b[k * t.N + n]);
    mm.IterateAll(c[m * t.N + n], x);""",
)


@pytest.mark.parametrize("shape", [(1, 1, 1), (300, 1000, 333), (16, 16, 1000), (2000, 40, 200)])
@pytest.mark.parametrize("splits_k", [0, 1])
def test_its_tilings_run(search, run, shape, splits_k):
    m, n, k = shape
    t, a, b = search(shape, SetDim=20, EnableMultiCoreSplitK=splits_k), integers((m, k)), integers((k, n))
    c = run("grid", t, a, b, np.zeros((m, n), np.float32), x=splits_k, blocks=t.usedCoreNum)
    np.testing.assert_array_equal(c, product(a, b))


def test_a_large_product_keeps_the_cube_busy(search, run):
    t, a = search((1024, 1024, 1024), SetDim=2), np.zeros((1024, 1024), np.float16)
    with ascsim.profile() as profile:
        run.launch("grid", t, a, a, np.zeros((1024, 1024), np.float32), blocks=t.usedCoreNum)
    assert profile.launches[0].pipes["aic_mac_ratio"] > 0.75
