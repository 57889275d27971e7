import numpy as np

from ascendc.basic.cube import DECLARE, SUMS, M, N, nz, product
from ascendc.cases import A2, A950, In, Out, Scratch, bf16, f16, f32, i8, table, u8, u64

SIGNED = 1 << 46
SCALES = f32(0.5 ** (np.arange(N) % 3))
PER_COLUMN = In(u64(SCALES.view(np.uint32)), "C1")
INT8 = {"dtype": np.int8}


def word(scale, offset=0):
    return int(f32([scale]).view(np.uint32)[0]) | (offset & 511) << 37


def params(mode="NoQuant", scale=0, relu="false", rest=""):
    return f"FixpipeParamsV220(N, M, M, N, {relu}, {mode}, {scale}ULL{rest})"


def stores(name, expected, parameters, **options):
    return product(name, expected, store=f"Fixpipe(y, c, {parameters})", **options)


def refused(name, store, fault, expected=None, **options):
    return product(name, expected, store=store, fault=fault, **options)


def through_l1(name, store, expected, **options):
    store = f"{store}; drain(); DataCopy(y, l1, M * N)"
    return product(name, expected, store=store, l1=Scratch(M * N, f16, "C1"), **options)


def into_ub(name, store, expected, **options):
    """The first vector core's part of the result."""
    return product(name, Out(expected, size=M * N), before="SyncAll<false>()", cores="mix", chips=A950,
                   store=f"FixpipeParamsArch3510<> p(N, M, M, N); {store}; SyncAll<false>()",
                   declare="[[maybe_unused]] constexpr FixpipeConfig kToUb{CO2Layout::ROW_MAJOR, "
                   "true};", **options)  # fmt: skip


TO_UB = "Fixpipe<float, float, kToUb>(y, c, p)"
AS_NZ = "Fixpipe<float, float, CFG_NZ>(y, c, %s)"
COLUMNS = "FixpipeParamsArch3510<CO2Layout::COLUMN_MAJOR> p(N, M, M, M); p.params.srcNzC0Stride = %d; "
COLUMNS += "Fixpipe<float, float, CFG_COLUMN_MAJOR>(y, c, p)"
COPY = "DataCopy(y, c, DataCopyCO12DstParams(N, M, N, M, %s, false, true))"
ONE_MATRIX = "SetFixpipeNz2ndFlag(1, 1, 1); "

test_call = table(
    stores("relu", f32(np.maximum(SUMS, 0)), params(relu="true")),
    stores("to_half", f16(SUMS), params("F322F16")),
    stores("to_bfloat16", bf16(SUMS), params("F322BF16")),
    stores(
        "to_int8", i8(np.clip(np.rint(SUMS * 0.75) - 5, -128, 127)), params("REQ8", word(0.75, -5) | SIGNED), **INT8
    ),
    stores("to_uint8", u8(np.clip(SUMS + 100, 0, 255)), params("QF322B8_PRE", word(1, 100))),
    stores("scale_has_ten_bits", f16(SUMS / 2), params("DEQF16", word(0.5 + 2**-12)), **INT8),
    stores("shift_before_the_scale", f16(SUMS >> 2), params("DEQF16", word(1) | 1 << 36 | 1 << 32), chips=A2, **INT8),
    stores("scaled_floats", f32(SUMS / 4), params("QF322F32_PRE", word(0.25)), only=A950),
    product(
        "scale_for_each_column",
        f16(SUMS * SCALES),
        store=f"Fixpipe(y, c, scales, {params('VDEQF16')})",
        scales=PER_COLUMN,
        **INT8,
    ),
    product(
        "saturates",
        f16(np.clip(SUMS * 8192, -65504, 65504)),
        before="SetCtrlSpr<48, 48>(0)",
        store=f"Fixpipe(y, c, {params('DEQF16', word(8192))})",
        **INT8,
    ),
    stores("several_matrices", f32(SUMS), "FixpipeParamsV220(16, M, M, N, false, NoQuant, 0, 2, 2, 16)", chips=A2),
    stores("matrices_by_rows", f32(SUMS), "FixpipeParamsV220(16, M, M, N, false, NoQuant, 0, 2, 32, 16)", chips=A950),
    product(
        "atomic",
        Out(f32(SUMS + 1), "GM", before=np.ones(M * N, np.float32)),
        store=f"SetAtomicAdd<float>(); Fixpipe(y, c, {params()}); SetAtomicNone()",
    ),
    product("nz", nz(f32(SUMS), 64), store=AS_NZ % "FixpipeParamsV220(N, M, M, 2 * M)"),
    product("split_channels", nz(f32(SUMS)), store=AS_NZ % params(rest=", 1, 0, 0, 0, true")),
    product(
        "nz_of_bytes",
        nz(i8(np.clip(SUMS, -128, 127))),
        **INT8,
        store=f"Fixpipe<int8_t, int32_t, CFG_NZ>(y, c, {params('REQ8', word(1) | SIGNED)})",
    ),
    through_l1("l1_is_always_nz_on_a2", f"Fixpipe(l1, c, {params('F322F16')})", nz(f16(SUMS)), chips=A2),
    through_l1(
        "result_over_its_scales",
        "auto words = l1.ReinterpretCast<uint64_t>(); DataCopy(words, scales, N); drain(); "
        f"Fixpipe(l1, c, words, {params('VDEQF16')})",
        nz(f16(SUMS * SCALES)),
        scales=In(u64(SCALES.view(np.uint32)), "GM"),
        chips=A2,
        **INT8,
    ),
    product(
        "oldest_parameters",
        f16(SUMS[:20, :30]),
        store="FixpipeParams<float> p(2, 2 * 20, M - 20, 30); p.quantParams = {F322F16}; "
        "p.nz2ndParams = {true, 1, 0, 0, 30}; Fixpipe(y, c, p)",
    ),
    product("oldest_parameters_for_nz", nz(f32(SUMS), 64), store="Fixpipe(y, c, FixpipeParams<float>(2, 2 * M, 0, 0))"),
    product(
        "parameters_of_the_950",
        only=A950,
        store="FixpipeParamsC310<> p(16, M, M, N); p.params = {2, M, 16}; Fixpipe(y, c, p)",
    ),
    product(
        "nz_stride_in_elements",
        nz(f32(SUMS), 64),
        store=AS_NZ % "FixpipeParamsArch3510<CO2Layout::NZ>(N, M, M, 16 * M)",
        only=A950,
    ),
    product("column_major", f32(SUMS.T), store=COLUMNS % 1, only=A950),
    into_ub("ub", TO_UB, f32(SUMS)),
    into_ub("half_of_the_rows", "p.dualDstCtl = 1; " + TO_UB, f32(SUMS[:16])),
    into_ub("half_of_the_columns", "p.dualDstCtl = 2; p.dstStride = 16; " + TO_UB, f32(SUMS[:, :16])),
    into_ub("other_vector_core", "p.subBlockId = 1; " + TO_UB, {0: f32([])}),
    into_ub(
        "halves_with_relu",
        "p.dualDstCtl = 1; p.reluEn = true; " + TO_UB,
        f32(SUMS),
        fault=("unsupported", "dualDstCtl"),
    ),
    into_ub("ub_without_its_config", "Fixpipe(y, c, p)", f32(SUMS), fault=("unsupported", "isToUB")),
    into_ub("rows_off_a_block_in_ub", "p.nSize = 30; " + TO_UB, f32(SUMS), fault="field-overflow"),
    product("data_copy", store=ONE_MATRIX + COPY % "NoQuant, 0"),
    product(
        "data_copy_with_a_scale",
        i8(np.rint(np.maximum(SUMS, 0) / 2)),
        store=ONE_MATRIX + f"SetFixpipePreQuantFlag({word(0.5) | SIGNED}); " + COPY % "QF322B8_PRE, 1",
    ),
    product(
        "data_copy_with_scales",
        f16(SUMS * SCALES),
        scales=PER_COLUMN,
        table=Scratch(N, u64, "C2PIPE2GM"),
        **INT8,
        before="DataCopy(table, scales, N); SetFixPipeConfig(table); SetFixPipeConfig(c, true)",
        store=ONE_MATRIX + COPY % "VDEQF16, 0",
    ),
    product(
        "scales_from_the_register",
        f16(SUMS * SCALES),
        scales=PER_COLUMN,
        **INT8,
        before="LocalTensor<uint64_t> table; table.InitBuffer(0, 1);"
        "table.address_.logicPos = uint8_t(TPosition::C2PIPE2GM); DataCopy(table, scales, N); SetFixPipeConfig(table)",
        store=f"Fixpipe(y, c, {params('VDEQF16')})",
    ),
    product(
        "scales_in_units_of_128_bytes",
        f16(SUMS * SCALES),
        scales=PER_COLUMN,
        table=Scratch(N, u64, "C2PIPE2GM"),
        **INT8,
        before="DataCopy(table, scales, DataCopyParams(1, N * 8 / 128, 0, 0)); SetFixPipeConfig(table)",
        store=ONE_MATRIX + COPY % "VDEQF16, 0",
    ),
    refused("data_copy_without_its_matrices", COPY % "NoQuant, 0", ("unsupported", "SetFixpipeNz2ndFlag")),
    refused(
        "data_copy_without_its_scale",
        ONE_MATRIX + COPY % "QF322B8_PRE, 0",
        ("unsupported", "SetFixpipePreQuantFlag"),
        i8(SUMS),
    ),
    refused("unknown_relu", ONE_MATRIX + COPY % "NoQuant, 2", "field-overflow"),
    refused("register_scales_in_l1", "SetFixPipeConfig(scales)", "unsupported", scales=PER_COLUMN),
    refused("conversion_is_not_deduced", f"Fixpipe(y, c, {params()})", ("unsupported", "quantPre"), f16(SUMS)),
    refused(
        "scale_as_a_number",
        f"Fixpipe(y, c, {params('DEQF16', 65536)})",
        ("field-overflow", "subnormal"),
        f16(SUMS),
        **INT8,
    ),
    refused("atomic_of_another_dtype", f"SetAtomicAdd<half>(); Fixpipe(y, c, {params()})", ("unsupported", "atomic")),
    refused("nz_of_a_partial_group", AS_NZ % "FixpipeParamsV220(24, M, M, 2 * M)", "field-overflow"),
    refused("split_rows", f"Fixpipe(y, c, {params(rest=', 1, 0, 0, 0, true')})", "unsupported"),
    refused("split_channels_with_unit_flag", AS_NZ % params(rest=", 1, 0, 0, 3, true"), ("unsupported", "unitFlag")),
    refused(
        "matrices_far_apart",
        f"Fixpipe(y, c, {params(rest=', 2, 513, 0')})",
        ("field-overflow", "srcNdStride"),
        chips=A2,
    ),
    refused("columns_without_a_row_stride", COLUMNS % 0, "field-overflow", chips=A950),
    refused("two_layouts", AS_NZ % "FixpipeParamsArch3510<>(N, M, M, N)", ("unsupported", "layouts"), chips=A950),
    declare=DECLARE,
)
