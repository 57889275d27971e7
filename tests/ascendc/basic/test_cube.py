import ml_dtypes
import numpy as np

from ascendc.basic.cube import DECLARE, SUMS, A, B, K, M, N, nz, product
from ascendc.cases import A2, A950, In, Out, Scratch, f16, f32, i8, i32, ramp, table, u8

BIAS = ramp(N)
BIASED = f32(SUMS + BIAS)
TABLE = Scratch(N, f32, "C2")
ONCE = "Mmad(c, a2, b2, {M, N, K, 0, false, true}); drain(); "
WITH_BIAS = "Mmad(c, a2, b2, table, {M, N, K, 0, false, false})"
ONE_ROW = "Fixpipe(y, c, FixpipeParamsV220(N, 1, 16, N))"


def with_bias(name, before="DataCopy(table, bias, N)", bias=BIAS, multiply=WITH_BIAS, expected=BIASED, **options):
    return product(name, expected, before=before, multiply=multiply, bias=In(bias, "C1"), **{"table": TABLE} | options)


def hf32(name, before, first, **options):
    """One element of A is `first`, and B is all ones, so a row of the result shows how it was rounded."""
    a = np.zeros(A.shape, np.float32)
    a[0, 0] = 1 + first[0]
    expected = np.zeros(SUMS.shape, np.float32)
    expected[0] = 1 + first[1]
    return product(name, expected, dtype=np.float32, a=nz(a), b=np.ones(B.size, np.float32), before=before, **options)


def sparse():
    """B keeps the first half of its values. Each pair chooses two of four columns of A, in each of the six ways."""
    ways = np.array([(0, 0), (0, 1), (0, 2), (1, 1), (1, 2), (2, 2)])
    indices = np.resize(np.resize(ways, (7, 2)), (N, K // 2))
    values, columns = B[:, : K // 2], np.arange(K // 2) // 2 * 4 + np.arange(K // 2) % 2 + indices
    return product(
        "sparse",
        i32(np.einsum("mnk,nk->mn", A[:, columns], values)),
        dtype=np.int8,
        b=i8(values),
        indices=In(u8(indices.reshape(-1, 4) @ [1, 4, 16, 64]), "B1"),
        load_b="for (int i : {0, 1}) LoadDataWithSparse(b2[512 + 512 * i], b1, indices, {i, 1, 0, 0, 0, false, 0})",
        multiply="MmadWithSparse(c, a2, b2[512], {M, N, K, 0, false, true})",
        only=A2,
    )


ENABLE = "SetHF32Mode(HF32Mode::ENABLE); "
INFINITE = {"a": f16([np.inf] * A.size), "b": nz(f16(np.repeat([[1], [-1], [0], [1]] * 8, 64, 1)))}
LARGEST = np.finfo(np.float32).max

test_call = table(
    product("half"),
    product(
        "sums_that_were_never_allocated",
        multiply="LocalTensor<float> unset; Mmad(unset, a2, b2, {M, N, K, 0, false, true})",
        store="Fixpipe(y, unset, FixpipeParamsV220(N, M, M, N)); (void)c",
        findings=["suspect-call", "suspect-call"],
    ),
    product("bfloat16", dtype=ml_dtypes.bfloat16),
    product("float", dtype=np.float32),
    product("int8", dtype=np.int8),
    sparse(),
    product(
        "part_of_each_side",
        f32(A[:20, :50] @ B[:24, :50].T),
        multiply="Mmad(c, a2, b2, {20, 24, 50, 0, false, true})",
        store="Fixpipe(y, c, FixpipeParamsV220(24, 20, M, 24))",
    ),
    product("accumulates", f32(2 * SUMS), multiply=ONCE + "MmadImpl(c, a2, b2, {M, N, K, 0, false, false})"),
    product(
        "eight_arguments",
        f32(2 * SUMS),
        multiply=ONCE + "Mmad<float, T, T>(c, a2, b2, {M, N, K, true, 0, false, false, false})",
    ),
    product("no_depth_does_nothing", multiply=ONCE + "Mmad(c, a2, b2, {M, N, 0, 0, false, true})"),
    product("order_of_fractals", before="SetMMColumnMajor(); SetMMRowMajor(); SetMMLayoutTransform(true)"),
    product(
        "one_row_is_contiguous",
        f32(SUMS[0]),
        a=f16(A),
        load_a="LoadData(a2, a1, LoadData2DParams{0, 1, 1, 0, 0, false, 0})",
        multiply="Mmad(c, a2, b2, {1, N, K, 0, false, true})",
        store=ONE_ROW,
    ),
    product(
        "one_row_in_fractals",
        f32(SUMS[0]),
        a=nz(f16(A[:16])),
        load_a="LoadData(a2, a1, LoadData2DParams{0, 4, 1, 0, 0, false, 0})",
        multiply="MmadParams p(1, N, K, 0, false, true); p.disableGemv = true; Mmad(c, a2, b2, p)",
        store=ONE_ROW,
        only=A950,
    ),
    product(
        "depth_aligned_to_16",
        f32(A[:, :56] @ B[:, :56].T),
        dtype=np.float32,
        chips=A2,
        multiply="MmadParams p(M, N, 56, 0, false, true); p.kDirectionAlign = true; Mmad(c, a2, b2, p)",
    ),
    product(
        "unit_flag",
        multiply="",
        store="Mmad(c, a2, b2, {M, N, K, 3, false, true}); "
        "Fixpipe(y, c, FixpipeParamsV220(N, M, M, N, false, NoQuant, 0, 1, 0, 0, 3))",
    ),
    with_bias("bias"),
    with_bias("bias_at_the_start_of_its_table", multiply="Mmad(c, a2, b2, {M, N, K, 0, true, false})"),
    with_bias(
        "zero_start_ignores_the_bias", multiply="Mmad(c, a2, b2, table, {M, N, K, 0, false, true})", expected=f32(SUMS)
    ),
    with_bias(
        "bias_in_l0c_accumulates",
        multiply=ONCE + "Mmad(c, a2, b2, c, {M, N, K, 0, true, false})",
        expected=f32(2 * SUMS),
    ),
    with_bias("integer_bias", bias=i32(BIAS), table=Scratch(N, i32, "C2"), expected=i32(SUMS + BIAS), dtype=np.int8),
    with_bias("half_bias_on_a2", "DataCopy(table, bias, DataCopyParams(1, 1, 0, 0))", f16(BIAS), chips=A2),
    with_bias("half_bias_on_the_950", "DataCopy(table, bias, DataCopyParams(1, 2, 0, 0))", f16(BIAS), chips=A950),
    with_bias(
        "odd_length_of_bias",
        "DataCopy(table, bias, DataCopyParams(1, 1, 0, 0))",
        chips=A950,
        fault=("field-overflow", "blockLen"),
    ),
    with_bias("table_of_half", bias=f16(BIAS), table=Scratch(N, f16, "C2"), fault=("unsupported", "bias table")),
    with_bias("bias_of_another_dtype", "", table=Scratch(N, i32, "C2"), fault=("unsupported", "dtype of the result")),
    with_bias("bias_in_l1", multiply="Mmad(c, a2, b2, bias, {M, N, K, 0, false, false})", fault="unsupported"),
    hf32("float_keeps_every_bit", "", (2**-20, 2**-20)),
    hf32("hf32", ENABLE, (2**-14, 0)),
    hf32("hf32_by_the_number_of_its_mode", "SetHF32Mode(static_cast<HF32Mode>(0))", (2**-14, 0)),
    hf32("hf32_off_again", "SetHF32Mode(true); SetHF32Mode(HF32Mode::DISABLE)", (2**-14, 2**-14)),
    hf32("hf32_tie_to_even", ENABLE + "SetHF32TransMode(HF32TransMode::NEAREST_EVEN)", (2**-11, 0), chips=A950),
    hf32("hf32_tie_away", ENABLE + "SetHF32TransMode(HF32TransMode::NEAREST_ZERO)", (2**-11, 2**-10), chips=A950),
    product("infinities", Out(np.tile(f32([np.inf, -np.inf, np.nan, np.inf]), (M, 8)), "GM"), **INFINITE),
    product(
        "saturated_sums",
        np.tile(f32([LARGEST, -LARGEST, 0, LARGEST]), (M, 8)),
        before="SetCtrlSpr<48, 48>(0)",
        **INFINITE,
    ),
    product("side_over_4095", multiply="Mmad(c, a2, b2, {4096, N, K, 0, false, true})", fault="field-overflow"),
    product("reserved_unit_flag", multiply="Mmad(c, a2, b2, {M, N, K, 1, false, true})", fault="field-overflow"),
    product("operands_swapped", multiply="Mmad(c, b2, a2, {M, N, K, 0, false, true})", fault="unsupported"),
    declare=DECLARE,
)
