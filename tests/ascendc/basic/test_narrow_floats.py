"""The basic calls on fp8, hifloat8, fp4 and MX scales. The tensors hold their codes, as bytes."""

import ml_dtypes
import numpy as np
import pytest

from ascendc.basic.cube import nz
from ascendc.cases import A950, Case, In, Out, Scratch, bf16, f16, f32, ramp, table, u8, u64
from narrow_floats import (
    CODES,
    VALUES,
    encode,
    is_fp4,
    pack,
    random_codes,
    random_scales,
    scale_fractals,
    scaled,
    values_and_ties,
)

E4M3, E5M2, HIF8, E2M1, E1M2 = "fp8_e4m3fn_t", "fp8_e5m2_t", "hifloat8_t", "fp4x2_e2m1_t", "fp4x2_e1m2_t"
BF16 = ml_dtypes.bfloat16
SATURATE = "SetCtrlSpr<48, 48>(0); "


@pytest.mark.parametrize(
    ("name", "dtype"),
    [(E4M3, ml_dtypes.float8_e4m3fn), (E5M2, ml_dtypes.float8_e5m2), (E2M1, ml_dtypes.float4_e2m1fn)],
)
def test_the_reference_agrees_with_ml_dtypes(name, dtype):
    x = values_and_ties(name, np.float32)
    x = x[~np.isnan(x)]
    with np.errstate(over="ignore", invalid="ignore"):
        np.testing.assert_array_equal(encode(name, x), x.astype(dtype).view(np.uint8))


def narrows(name, dtype, mode, before="", **modes):
    x = values_and_ties(name, dtype)
    if mode == "HYBRID":
        x = np.concatenate([x, (2 ** np.random.default_rng(0).uniform(-25, 15.9, 4096)).astype(dtype)])
    codes = encode(name, x, mode, **modes)
    return Case(
        "_".join([np.dtype(dtype).name, "to", name, mode, *modes]),
        f"{before}Cast(y.ReinterpretCast<{name}>(), x, RoundMode::CAST_{mode}, {x.size});",
        x=x,
        y=Out(pack(codes) if is_fp4(name) else codes),
        chips=A950,
    )


def widens(name, make):
    codes = np.resize(CODES[: len(VALUES[name])], 256)
    body = f"Cast(y, x.ReinterpretCast<{name}>(), RoundMode::CAST_NONE, 256);"
    x = pack(codes) if is_fp4(name) else CODES
    return Case(f"{name}_to_{make([0]).dtype}", body, x=x, y=Out(make(VALUES[name][codes])), only=A950)


def refused(name, call, pattern, x=None):
    x = ramp(64) if x is None else x
    return Case(name, call + ";", x=x, y=Scratch(64), fault=("unsupported", pattern), chips=A950)


test_cast = table(
    *(narrows(name, np.float32, "RINT") for name in (E4M3, E5M2)),
    *(narrows(name, np.float32, "RINT", SATURATE, saturates=True) for name in (E4M3, E5M2)),
    *(
        narrows(name, np.float32, "RINT", SATURATE + "SetCtrlSpr<50, 50>(1); ", saturates=True, keeps_nan=True)
        for name in (E4M3, E5M2)
    ),
    *(narrows(HIF8, dtype, mode) for dtype in (np.float32, np.float16) for mode in ("ROUND", "HYBRID")),
    *(narrows(HIF8, np.float32, mode, SATURATE, saturates=True) for mode in ("ROUND", "HYBRID")),
    *(narrows(name, BF16, mode) for name in (E2M1, E1M2) for mode in ("RINT", "ROUND", "FLOOR", "CEIL", "TRUNC")),
    *(widens(name, f32) for name in (E4M3, E5M2, HIF8)),
    widens(HIF8, f16),
    *(widens(name, bf16) for name in (E2M1, E1M2)),
    Case(
        "fp4_under_a_mask",
        f"Cast(y.ReinterpretCast<{E2M1}>(), x, RoundMode::CAST_RINT, 4, 2, {{1, 1, 2, 8}});",
        x=bf16([1, -6] * 128),
        y=Out({0: u8([0xF2] * 2), 64: u8([0xF2] * 2)}),
        chips=A950,
    ),
    refused("fp8_has_one_mode", f"Cast(y.ReinterpretCast<{E4M3}>(), x, RoundMode::CAST_FLOOR, 64)", "CAST_RINT"),
    refused("fp8_needs_a_mode", f"Cast(y.ReinterpretCast<{E5M2}>(), x, RoundMode::CAST_NONE, 64)", "CAST_RINT"),
    refused("hifloat8_has_no_even", f"Cast(y.ReinterpretCast<{HIF8}>(), x, RoundMode::CAST_RINT, 64)", "CAST_ROUND"),
    refused("hybrid_is_for_hifloat8", "Cast(y.ReinterpretCast<half>(), x, RoundMode::CAST_HYBRID, 32)", "mode"),
    refused("fp4_from_float", f"Cast(y.ReinterpretCast<{E2M1}>(), x, RoundMode::CAST_RINT, 64)", "through bfloat16"),
    Case(
        "scalars",
        f"""for (int i = 0; i < 256; ++i) y(i) = Cast(x.ReinterpretCast<fp8_e8m0_t>().GetValue(i));
        printf("%f %f %f\\n", Cast({E1M2}(0x3f)), {HIF8}(14.4F), x.ReinterpretCast<{E2M1}>().GetValue(10));""",
        x=CODES,
        y=Out(f32(VALUES["fp8_e8m0_t"])),
        prints="[AIV Block 0/1] -1.750000 14.000000 3.000000\n",
        chips=A950,
    ),
    Case(
        "moves",
        f"""auto x4 = x.ReinterpretCast<{E2M1}>(), y4 = y.ReinterpretCast<{E2M1}>();
        DataCopyPad(y.ReinterpretCast<{E5M2}>(), g.ReinterpretCast<{E5M2}>(), {{1, 30, 0, 0, 0}}, {{true, 0, 2, 1.0F}});
        DataCopy(y4[64], g.ReinterpretCast<{E2M1}>()[6], 64);
        Copy(y4[128], x4[64], 64);
        Duplicate(y4[192], {E2M1}(0x21), 8);
        Duplicate(y.ReinterpretCast<{E4M3}>()[128], {E4M3}(-1.0F), 3);""",
        x=CODES,
        g=In(CODES, "GM"),
        y=Out({0: u8([*range(30), 0x3C, 0x3C, *range(3, 35), *range(32, 64), *[0x21] * 4]), 128: u8([0xB8] * 3)}),
        chips=A950,
    ),
)

M, N, K = 24, 32, 128
LOAD = "LoadData2DParamsV2(0, 0, 2, K * SizeOfBits<A>::value / 256, 2, 2, false, 0)"
STORE = "Fixpipe(y, c, FixpipeParamsV220(N, M, 32, N))"


ANYTHING = Out(f32([]), "GM", size=M * N, ignore_rest=True)


def product(name, left, right, call="Mmad", scales=None, *, l0=("A", "B"), before="", store=STORE, k=K, **options):
    """Each operand has 32 rows along K. `result` turns the exact sums into what `store` must give."""
    codes = options.pop("codes", None) or [random_codes(each, (32, K), i) for i, each in enumerate((left, right))]
    tensors = {key: In(nz(pack(each) if is_fp4(left) else each), "A1") for key, each in zip("ab", codes, strict=True)}
    loads = [f"LoadData({key}2, {key}.ReinterpretCast<{key.upper()}>(), " for key in "ab"]
    if scales is None:
        a, b = (VALUES[options.get("read_as", each)][of] for each, of in zip((left, right), codes, strict=True))
        loads = [f"{load}{LOAD});" for load in loads]
    else:
        a, b = map(scaled, (left, right), codes, scales)
        tensors |= {f"s{key}": In(scale_fractals(each), "A1") for key, each in zip("ab", scales, strict=True)}
        loads = [
            f"{load}s{key}.ReinterpretCast<fp8_e8m0_t>(), {LOAD}, {{0, 0, 2, 2, 2, 2}});"
            for load, key in zip(loads, "ab", strict=True)
        ]
    options.pop("read_as", None)
    body = f"""
        using A = {left}; using B = {right};
        constexpr int M = {M}, N = {N}, K = {K};
        const LocalTensor<{l0[0]}> a2(TPosition::A2, 1024, 4096);
        const LocalTensor<{l0[1]}> b2(TPosition::B2, 2048, 4096);
        const LocalTensor<float> c(TPosition::CO1, 0, 32 * N);
        {" ".join(loads)} drain(); {before}
        {call}(c, a2, b2, {{M, N, {k}, 0, false, true}}); drain();
        {store};"""
    y = Out(options.pop("result", f32)(a[:M, :k] @ b[:, :k].T), "GM")
    return Case(name, body, cores="cube", **{"chips": A950, "y": y} | tensors | options)


def to_bytes(name, mode, rounding, scale=0.25, **options):
    word = f32(scale).view(np.uint32)
    store = f"Fixpipe(y.ReinterpretCast<{name}>(), c, FixpipeParamsV220(N, M, 32, N, false, {mode}, {word}))"
    saturates = "before" in options

    def result(sums):
        return encode(name, f32(sums * scale), rounding, saturates)

    return product(f"{mode}_{int(saturates)}", E4M3, E4M3, store=store, result=result, **options)


SCALES = random_scales(32, K), random_scales(32, K, 1)
# bfloat16 holds neither operand with its scale, though the products are small.
EXTREME = SCALES[0] + 126, SCALES[1] - 126
WITH_NAN = np.where(np.arange(32)[:, None] == 3, u8(255), SCALES[0]), SCALES[1]
EVERY_CODE = u8(np.eye(32, K) * 0x38), u8(np.arange(32 * K).reshape(32, K) // 4 % 0x7C)

test_cube = table(
    *(product(f"{a}_by_{b}", a, b) for a, b in ((E4M3, E4M3), (E4M3, E5M2), (E5M2, E4M3), (HIF8, HIF8))),
    product("ragged_k", E5M2, E5M2, k=70, chips=(A950, "Ascend910B1"), only=A950),
    product("every_size_of_value", E4M3, E5M2, codes=EVERY_CODE),
    product(
        "e4m3_as_hifloat8",
        E4M3,
        E4M3,
        before="SetCtrlSpr<45, 45>(1);",
        read_as=HIF8,
        codes=[random_codes(HIF8, (32, K), seed) for seed in (0, 1)],
    ),
    *(product(f"mx_{a}_by_{b}", a, b, "MmadMx", SCALES) for a, b in ((E4M3, E5M2), (E2M1, E1M2), (E1M2, E1M2))),
    product("fp4_always_has_scales", E2M1, E2M1, "Mmad", SCALES),
    product("mx_types", E5M2, E4M3, "Mmad", SCALES, l0=("mx_fp8_e5m2_t", "mx_fp8_e4m3_t")),
    product("extreme_scales", E4M3, E4M3, "MmadMx", EXTREME),
    product("a_scale_of_nan", E2M1, E2M1, "MmadMx", WITH_NAN),
    product("mx_takes_whole_pairs_of_blocks", E4M3, E4M3, "MmadMx", SCALES, k=96, fault=("field-overflow", "of 64")),
    product("scales_never_loaded", E4M3, E4M3, "MmadMx", findings=["uninit-read"], y=ANYTHING),
    to_bytes(E4M3, "QF322FP8_PRE", "RINT", 8.0),
    to_bytes(E4M3, "QF322FP8_PRE", "RINT", 8.0, before=SATURATE),
    to_bytes(HIF8, "QF322HIF8_PRE", "ROUND"),
    to_bytes(HIF8, "QF322HIF8_PRE_HYBRID", "HYBRID", 1.0),
    product(
        "a_scale_for_each_column",
        HIF8,
        HIF8,
        store=f"Fixpipe(y.ReinterpretCast<{HIF8}>(), c, words, FixpipeParamsV220(N, M, 32, N, false, VQF322HIF8_PRE))",
        words=In(u64(ramp(N).view(np.uint32)), "C1"),
        result=lambda sums: encode(HIF8, f32(sums * ramp(N)), "ROUND"),
    ),
)
