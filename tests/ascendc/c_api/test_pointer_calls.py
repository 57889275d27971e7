"""The C API's calls on pointers, and the arrays that they point into."""

import numpy as np

from ascendc.basic.test_raw_calls import POINTER, square
from ascendc.cases import A2, A950, Case, In, Out, bf16, f16, f32, i8, i16, i32, i64, ramp, table, u8, u16, u32

DECLARE = f"""
    #include "c_api/asc_simd.h"
    {POINTER}
    template <class T>
    __gm__ T* start(const GlobalTensor<T>& tensor) {{ return tensor.GetPhyAddr(); }}
"""

p, q, old = f32(np.arange(64) % 9 - 4), f32(np.arange(64) % 4 + 1), f32(np.arange(64) % 3)
h, k = u16(np.arange(128) * 511), u16(np.arange(128) * 77)
shifted = i32(np.arange(64) * 5 - 99)


def three_spellings(builtin, name, sources, expected, scalar="", rtol=0, findings=()):
    """Of one repeat: the builtin, the C API by repeats, and the C API by count."""
    operands = ", ".join([*(f"start(x{i})" for i in range(len(sources))), *filter(None, [scalar])])
    strides = "1, 1, 1, 1, 8, 8, 8" if len(sources) == 2 else "1, 1, 1, 8, 8"
    body = f"""{builtin or f"asc_{name}"}(start(y), {operands}, {strides});
               asc_{name}(start(y) + {expected.size}, {operands}, {strides});
               asc_{name}_sync(start(y) + {2 * expected.size}, {operands}, 5);"""
    before = np.tile(old, 3) if expected.dtype == f32 else None
    y = Out(np.concatenate([expected, expected, expected[:5]]), before=before, rtol=rtol)
    return Case(name, body, chips=A2, findings=findings, y=y, **{f"x{i}": x for i, x in enumerate(sources)})


ARITHMETIC = [
    three_spellings("vabs", "abs", [p], abs(p)),
    three_spellings("vexp", "exp", [p], np.exp(p), rtol=1e-6),
    three_spellings("vln", "log", [q], np.log(q), rtol=1e-6),
    three_spellings("vnot", "not", [h], ~h),
    three_spellings("vrec", "rcp", [q], 1 / q, findings=["suspect-call"]),
    three_spellings("vrelu", "relu", [p], np.maximum(p, 0)),
    three_spellings("vrsqrt", "rsqrt", [q], 1 / np.sqrt(q), rtol=1e-6, findings=["suspect-call"]),
    three_spellings("vsqrt", "sqrt", [q], np.sqrt(q)),
    three_spellings("vadd", "add", [p, q], p + q),
    three_spellings("vsub", "sub", [p, q], p - q),
    three_spellings("vmul", "mul", [p, q], p * q),
    three_spellings("vdiv", "div", [p, q], p / q),
    three_spellings("vmax", "max", [p, q], np.maximum(p, q)),
    three_spellings("vmin", "min", [p, q], np.minimum(p, q)),
    three_spellings("vand", "and", [h, k], h & k),
    three_spellings("vor", "or", [h, k], h | k),
    three_spellings("vmla", "fma", [f16(p), f16(q)], p * q + old),
    three_spellings("vmadd", "mul_add", [p, q], p * old + q),
    three_spellings("vmaddrelu", "mul_add_relu", [p, q], np.maximum(p * old + q, 0)),
    three_spellings("vaddrelu", "add_relu", [p, q], np.maximum(p + q, 0)),
    three_spellings("vsubrelu", "sub_relu", [p, q], np.maximum(p - q, 0)),
    three_spellings("vadds", "add_scalar", [p], p + 2, "2"),
    three_spellings("", "sub_scalar", [p], p - 2, "2"),
    three_spellings("vmuls", "mul_scalar", [p], p * 2, "2"),
    three_spellings("vmaxs", "max_scalar", [p], np.maximum(p, 2), "2"),
    three_spellings("vmins", "min_scalar", [p], np.minimum(p, 2), "2"),
    three_spellings("vlrelu", "leakyrelu", [p], np.where(p < 0, p / 2, p), "0.5f"),
    three_spellings("vaxpy", "axpy", [p], p * 2 + old, "2"),
    three_spellings("vshl", "shiftleft", [shifted], shifted << 2, "2"),
    three_spellings("vshr", "shiftright", [shifted], shifted >> 2, "2"),
    three_spellings("", "shiftright_round", [shifted], (shifted + 2) >> 2, "2"),
]

ROUNDINGS = {
    ("r", "_rn"): np.rint,
    ("a", "_rna"): lambda x: np.trunc(x + np.copysign(0.5, x)),
    ("f", "_rd"): np.floor,
    ("c", "_ru"): np.ceil,
    ("z", "_rz"): np.trunc,
}
ties = np.resize([-2.5, -1.5, -1.25, 1.25, 1.5, 2.5, 2.75, 3], 32)


def cast(builtin, name, x, make, step=1, modes=ROUNDINGS):
    """The results of `x / step` are whole numbers. The builtin makes the first half of each, and the C API the rest."""
    calls = [
        f"vconv_{builtin}{letter}(start(y) + {64 * i}, start(x), 1, 1, 1, 8, 8);"
        f" asc_{name}{end}(start(y) + {64 * i + 32}, start(x), 32); set_vector_mask(0, 0xffffffff);"
        for i, (letter, end) in enumerate(modes)
    ]
    exact = x.astype(np.float64) / step
    y = make(np.concatenate([np.tile(rounded(exact) * step, 2) for rounded in modes.values()]))
    return Case(name, "\n".join(["set_vector_mask(0, 0xffffffff);", *calls, "ResetMask();"]), chips=A2, x=x, y=Out(y))


EXACT = {("", ""): np.positive}
CASTS = [
    cast("f322f16", "float2half", f32(ties + 1500), f16),
    cast("f322bf16", "float2bfloat16", f32(ties + 200), bf16),
    cast("f322f32", "float2float", f32(ties), f32),
    cast("f322s16", "float2int16", f32(ties), i16),
    cast("f322s32", "float2int32", f32(ties), i32),
    cast("f322s64", "float2int64", f32(ties), i64),
    cast("f162s8", "half2int8", f16(ties), i8),
    cast("f162u8", "half2uint8", f16(ties + 4), u8),
    cast("f162s16", "half2int16", f16(ties), i16),
    cast("f162s32", "half2int32", f16(ties), i32),
    cast("bf162s32", "bfloat162int32", bf16(ties), i32),
    cast("s162f16", "int162half", i16(4 * ties + 5000), f16, step=4),
    cast("s322f32", "int322float", i32(4 * ties + 2**25 + 64), f32, step=4),
    cast("s642f32", "int642float", i64(4 * ties + 2**25 + 64), f32, step=4),
    cast("f162f32", "half2float", f16(ties), f32, modes=EXACT),
    cast("bf162f32", "bfloat162float", bf16(ties), f32, modes=EXACT),
    cast("s82f16", "int82half", i8(ties), f16, modes=EXACT),
    cast("u82f16", "uint82half", u8(ties + 200), f16, modes=EXACT),
    cast("s162f32", "int162float", i16(ties), f32, modes=EXACT),
    cast("s322s16", "int322int16", i32(ties), i16, modes=EXACT),
    cast("s322s64", "int322int64", i32(ties), i64, modes=EXACT),
    cast("s642s32", "int642int32", i64(ties), i32, modes=EXACT),
]


def comparison(name, test):
    body = f"""asc_{name}(start(y), start(x), start(z), 1, 1, 1, 1, 8, 8, 8);
               asc_{name}_scalar(start(y) + 32, start(x), 1, 1, 1, 1, 8, 8);
               asc_{name}(start(z), start(x), 1, 1, 1, 1, 8, 8, 8); asc_get_cmp_mask(start(r));"""
    bits = [np.packbits(each, bitorder="little") for each in (test(p, q), test(p, 1), test(q, p))]
    y = Out({0: bits[0], 32: bits[1]})
    return Case(name, body, chips=A2, x=p, z=q, y=y, r=Out(bits[2], size=32, ignore_rest=True))


COMPARISONS = {"lt": np.less, "gt": np.greater, "eq": np.equal, "le": np.less_equal, "ge": np.greater_equal}
COMPARISONS["ne"] = np.not_equal
mixed = f32(np.arange(128) * 37 % 128)
REDUCTIONS = {
    "datablock_reduce_sum": mixed.reshape(-1, 8).sum(1),
    "datablock_reduce_max": mixed.reshape(-1, 8).max(1),
    "datablock_reduce_min": mixed.reshape(-1, 8).min(1),
    "pair_reduce_sum": mixed.reshape(-1, 2).sum(1),
    "repeat_reduce_sum": mixed.reshape(2, -1).sum(1),
    "repeat_reduce_max_only_value": mixed.reshape(2, -1).max(1),
    "repeat_reduce_min_only_index": u32(mixed.reshape(2, -1).argmin(1)).view(f32),
}

# Operands of 16 x 32 and 32 x 16.
left = np.arange(16 * 32).reshape(16, 32) % 7 - 3
right = np.arange(32 * 16).reshape(32, 16) % 5 - 2
ARRAYS = "__cbuf__ half a1[512], b1[512]; __ca__ half a2[512]; __cb__ half b2[512]; __cc__ float sums[256];"
LOAD_ON_A2 = f"""{ARRAYS}
    asc_copy_gm2l1_nd2nz(a1, start(a), 1, 16, 32, 0, 32, 16, 1, 0);
    asc_copy_gm2l1_nd2nz_sync(b1, start(b), 1, 32, 16, 0, 16, 32, 1, 0);
    asc_copy_l12l0a(a2, a1, 0, 2, 1, 0);
    asc_copy_l12l0b_trans_sync(b2, b1, 0, 2, 1, 0, false, 0);"""
LOAD_ON_950 = f"""{ARRAYS}
    asc_set_gm2l1_nz_para(1 | 1 << 16 | uint64_t{{16}} << 32);
    asc_copy_gm2l1_nd2nz(a1, start(a), 64, 0, 16, 32, 0, false);
    asc_copy_gm2l1_dn2nz_sync(b1, start(b), 32, 0, 16, 32, 0, false);
    asc_copy_l12l0a(a2, a1, 0, 0, 1, 2, 1, 1);
    asc_copy_l12l0b_sync(b2, b1, 0, 0, 1, 2, 1, 1);"""
MULTIPLY = "asc_mmad_sync(sums, a2, b2, 16, 32, 16, 0, false, false, true);"
NO_LATER_STAGE = "QuantMode_post::NoConv, 0, false, 0, false, false, false"
OPERANDS = {"cores": "cube", "a": In(f16(left), "GM"), "b": In(f16(right), "GM")}
scales = f32(np.arange(16) % 3 + 1)

test_call = table(
    *ARITHMETIC,
    *CASTS,
    *(comparison(name, test) for name, test in COMPARISONS.items()),
    *(Case(name, f"asc_{name}(start(y), start(x), 128); asc_{name}(start(z), start(x), 2, 1, 1, 8);", chips=A2,
           x=mixed, y=Out(result), z=Out(result)) for name, result in REDUCTIONS.items()),
    Case("calls_on_pointers_are_for_a2", "asc_add(start(y), start(x), start(x), 8);", only=A2,
         x=ramp(8), y=Out(2 * ramp(8))),
    Case("a_converting_form_is_refused", "asc_add_relu(start(y), start(x), start(x), 8);", chips=A2,
         x=ramp(8), y=ramp(8, f16), fault=("unsupported", "converts its result")),
    Case("a_missing_call_is_refused", "asc_deq_int162b8_h(start(y), start(x), 8);", x=ramp(8, i16), y=ramp(8, i8),
         fault=("unsupported", "does not have asc_deq_int162b8_h")),
    Case("a_missing_call_has_its_struct", "asc_store_atomic_config config; asc_get_store_atomic_config(config);",
         fault=("unsupported", "does not have asc_get_store_atomic_config")),
    Case("the_extreme_of_all_repeats",
         """asc_repeat_reduce_max_only_value_sync(start(t), start(x), 128);
            float value; uint32_t index; asc_get_reduce_max_cnt(value, index);
            y.SetValue(0, value); y.SetValue(1, index);""",
         chips=A2, x=mixed, t=ramp(8), y=Out(f32([127, mixed.argmax()]))),
    Case("select_duplicate_and_copy",
         """asc_duplicate(start(t), 9, 64); asc_set_cmp_mask(start(bits));
            asc_select(start(t), start(x), start(t), 64); asc_copy((int32_t*)start(y), (int32_t*)start(t), 11);""",
         chips=A2, x=ramp(64), t=ramp(64), bits=u8([3] * 32), y=Out(f32([1, 2, 9, 9, 9, 9, 9, 9, 9, 10, 9]))),
    Case("gather_and_reduce",
         "asc_gather(start(y), start(x), start(offsets), 2); asc_reduce(start(z), start(x), start(bits), 8);",
         chips=A2, x=ramp(8, u32), offsets=u32([12, 4]), bits=u32([0b100101]),
         y=Out(u32([4, 2])), z=Out(u32([1, 3, 6]))),
    Case("transto5hd",
         """__ubuf__ int16_t *dst[16], *src[16];
            for (int i = 0; i < 16; ++i) dst[i] = start(y) + 16 * i, src[i] = start(x) + 16 * i;
            asc_set_va_reg(VA0, dst); asc_set_va_reg(VA1, dst + 8);
            asc_set_va_reg(VA2, src); asc_set_va_reg(VA3, src + 8);
            asc_transto5hd_b16(VA0, VA2, 1, 0, 0);""",
         x=square, y=Out(square.T)),

    Case("a2_copies_blocks_with_gaps", "asc_copy_gm2ub_sync(start(t), start(x), 2, 1, 1, 0);"
         " asc_copy_ub2gm(start(y), start(t), 2, 1, 0, 2);", chips=A2,
         x=In(ramp(24), "GM"), t=ramp(16), y=Out({0: ramp(8), 24: ramp(8, start=17)}, "GM")),
    Case("the_950_copies_bytes_with_strides", "asc_copy_gm2ub_sync(start(t), start(x), 2, 12, 16, 64);"
         " asc_copy_ub2gm(start(y), start(t), 2, 8, 12, 64);", chips=A950,
         x=In(ramp(8), "GM"), t=ramp(24), y=Out({0: f32([1, 2]), 3: f32([5, 6])}, "GM")),
    Case("a_stride_of_one_burst_packs_them",
         "asc_copy_gm2ub_align(start(y), start(x), 3, 8, 0, 0, false, asc_load_l2_cache_mode::NOTALLOC_KEEP, 12, 8);",
         only=A950, x=In(ramp(8), "GM"), y=Out(f32([1, 2, 4, 5, 7, 8]), ignore_rest=True)),
    Case("bursts_that_overlap_keep_the_last", "asc_copy_gm2ub_align(start(y), start(x), 2, 32, 0, 0, false, 0, 32, 0);",
         chips=A950, x=In(ramp(16), "GM"), y=Out(ramp(8, start=9)), findings=["same-pipe-race"]),
    Case("a_stride_off_a_block", "asc_copy_gm2ub_align(start(y), start(x), 2, 8, 0, 0, false, 0, 8, 40);",
         chips=A950, x=In(ramp(16), "GM"), y=ramp(24), fault=("misaligned-local", "40 bytes")),
    Case("pads_on_the_950",
         "asc_set_copy_pad_val(-1.0f); asc_copy_gm2ub_align(start(y), start(x), 1, 8, 1, 5, true, 0, 0, 0);",
         chips=A950, x=In(ramp(2), "GM"), y=Out(f32([-1, 1, 2, -1, -1, -1, -1, -1]))),
    Case("pads_on_a2", "asc_set_copy_pad_val(-1.0f); asc_copy_gm2ub_align(start(y), start(x), 1, 8, 1, 5, 0, 0);",
         only=A2, x=In(ramp(2), "GM"), y=Out(f32([-1, 1, 2, -1, -1, -1, -1, -1]))),
    Case("loops_around_a_copy",
         """asc_set_ub2gm_loop_size(2, 2); asc_set_ub2gm_loop1_stride(32, 4); asc_set_ub2gm_loop2_stride(0, 8);
            asc_copy_ub2gm_align(start(y), start(x), 4); asc_set_ub2gm_loop_size(1, 1);""",
         only=A950, x=ramp(16), y=Out(f32([1, 9, 1, 9]), "GM")),
    Case("five_dimensions",
         """asc_set_ndim_loop0_stride(1, 3); asc_set_ndim_loop1_stride(3, 1); asc_set_ndim_pad_value(-1.0f);
            asc_ndim_pad_count_config pads; pads.loop1_rp_count = 1; asc_set_ndim_pad_count(pads);
            asc_ndim_copy_gm2ub(start(y), start(x), 2, 3, 1, 1, 1, 1, 0, true, 0);""",
         only=A950, x=In(ramp(6), "GM"), y=Out(f32([-1, 1, 4, -1, 2, 5, -1, 3, 6, -1, -1, -1]))),
    Case("atomic_add", "asc_set_atomic_add_int(); asc_copy_ub2gm(start(y), start(x), 32); asc_set_atomic_none();",
         x=ramp(8, i32), y=Out(2 * ramp(8, i32), "GM", before=ramp(8, i32))),
    Case("a_copy_without_sync_races", "asc_copy_gm2ub(start(t), start(x), 32); asc_copy_ub2gm(start(y), start(t), 32);",
         x=In(ramp(8), "GM"), t=ramp(8), y=Out(ramp(8), "GM"), findings=["pipe-race"]),
    Case("sync_mte2_orders_later_calls",
         "asc_copy_gm2ub(start(t), start(x), 32); asc_sync_mte2(0); asc_copy_ub2gm(start(y), start(t), 32);",
         x=In(ramp(8), "GM"), t=ramp(8), y=Out(ramp(8), "GM")),
    Case("scalars", """int64_t i = 0;
            for (const int64_t v : {asc_clz(1), asc_ffs(8), asc_ffz(3), asc_popc(7), asc_zero_bits_cnt(7),
                                    asc_sflbits(-4), (int64_t)asc_set_nthbit(1, -63), (int64_t)asc_clear_nthbit(7, 65)})
              y.SetValue(i++, v);
            y.SetValue(i++, asc_float2int32_rn(2.5f)); y.SetValue(i, asc_float2int32_rna(2.5f));""",
         y=Out(i64([63, 3, 2, 3, 61, 61, 3, 5, 2, 3]))),

    Case("a_product_on_a2",
         f"""{LOAD_ON_A2} {MULTIPLY} asc_set_l0c_copy_params(1, 0, 0);
             asc_copy_l0c2gm(start(c), sums, 16, 16, 16, 16, 0, NoQuant, 0, false, true);""",
         chips=A2, c=Out(f32(left @ right), "GM"), **OPERANDS),
    Case("a_product_with_a_bias_on_the_950",
         f"""{LOAD_ON_950} __cbuf__ float bias1[16];
             asc_copy_gm2l1_sync(bias1, start(bias), 64); asc_copy_l12bt_sync(0, bias1, 64);
             asc_mmad_sync(sums, a2, b2, 16, 32, 16, 0, false, true, false);
             asc_set_l0c2gm_nz2nd(1, 0, 0); asc_set_l0c2gm_channel_para(uint64_t{{1}} << 48);
             asc_copy_l0c2gm(start(c), sums, 16, 16, 16, 16, 0, 0, 0, NoQuant, 1, false, false,
                             {NO_LATER_STAGE}, true);""",
         chips=A950, bias=In(ramp(16), "GM"), c=Out(f32(np.maximum(left @ right + ramp(16), 0).T), "GM"), **OPERANDS),
    Case("scales_by_their_address_and_a_dtype_by_the_mode",
         f"""{LOAD_ON_950} {MULTIPLY} __cbuf__ uint64_t scales1[16]; __fbuf__ uint64_t other[1], scales2[16];
             asc_copy_gm2l1_sync(scales1, start(scales), 128); asc_copy_l12fb_sync(scales2, scales1, 1, 2, 0, 0);
             asc_set_l0c2gm_config(0, (uint64_t)scales2 / 128, false); asc_set_l0c2gm_nz2nd(1, 0, 0);
             asc_copy_l0c2gm((void*)start(c), sums, 16, 16, 16, 16, 0, 0, 0, VQF322F16_PRE, 0, false, true,
                             {NO_LATER_STAGE}, false);""",
         chips=A950, scales=In(np.uint64(scales.view(u32)), "GM"), c=Out(f16(left @ right * scales), "GM"), **OPERANDS),
    Case("an_mx_product_finds_its_scales_by_the_operands_address",
         f"""using E4M3 = fp8_e4m3fn_t;
             __cbuf__ E4M3 ones[1024]; __cbuf__ fp8_e8m0_t exponents[64];
             __ca__ E4M3 unused[1024], a2[1024]; __cb__ E4M3 b2[1024]; __cc__ float sums[256];
             asc_copy_gm2l1(ones, start(x), 1024); asc_copy_gm2l1_sync(exponents, start(e), 64);
             asc_copy_l12l0a(a2, ones, 0, 0, 1, 2, 1, 1); asc_copy_l12l0b(b2, ones, 0, 0, 1, 2, 1, 1);
             asc_copy_l12l0a_mx((uint64_t)a2 / 16, exponents, 0, 0, 1, 1, 1, 1);
             asc_copy_l12l0b_mx_sync((uint64_t)b2 / 16, exponents, 0, 1, 1, 1, 2, 1);
             asc_mmad_mx_sync(sums, a2, b2, 16, 64, 16, 0, false, false, true); asc_set_l0c2gm_nz2nd(1, 0, 0);
             asc_copy_l0c2gm(start(c), sums, 16, 16, 16, 16, 0, 0, 0, 0, 0, false, true, {NO_LATER_STAGE}, false);""",
         chips=A950, cores="cube", x=In(u8([0x38] * 1024), "GM"), e=In(u8([128] * 32 + [129] * 32), "GM"),
         c=Out(f32([64 * 2 * 4] * 256), "GM")),
    Case("the_short_copy_of_a_product_to_l1",
         f"""{LOAD_ON_950} {MULTIPLY} __cbuf__ half c1[256];
             asc_copy_l0c2l1_sync(c1, sums, 16, 16, 256, 16, 0, 0, F322F16, 1, false, false, NoConv, 0, false, 0, 0, 0);
             asc_copy_l12l0a_sync(a2, c1, 0, 0, 1, 1, 1, 1);
             asc_mmad_sync(sums, a2, b2, 16, 16, 16, 0, false, false, true); asc_set_l0c2gm_nz2nd(1, 0, 0);
             asc_copy_l0c2gm(start(c), sums, 16, 16, 16, 16, 0, 0, 0, 0, 0, false, true, {NO_LATER_STAGE}, false);""",
         chips=A950, c=Out(f32(np.maximum(left @ right, 0) @ right[:16]), "GM"), **OPERANDS),
    Case("a_later_stage_is_refused",
         f"""{ARRAYS}
             asc_copy_l0c2gm(start(c), sums, 16, 16, 16, 16, 0, 1, 0, 0, 1, false, false, {NO_LATER_STAGE}, false);""",
         chips=A950, cores="cube", c=Out(f32([0] * 256), "GM"), fault=("unsupported", "no clipping")),
    Case("a_fill_repeats_its_value",
         """__cbuf__ uint16_t t[32]; asc_fill_value_config config; config.repeat = config.blk_num = 1;
            asc_fill_l1(t, 0x00020001u, config); asc_fill_l1_sync(t + 16, half(1), config);
            asc_copy_l12gm(start(y), t, 1, 2, 0, 0);""",
         chips=A2, cores="cube", y=Out(u16([1, 2] * 8 + [0x3C00] * 16), "GM")),

    Case("both_kinds_of_core_agree_on_an_array",
         """if ASC_IS_AIC { __ubuf__ float only_the_cubes[64]; }
            __ubuf__ float from_cube[2][8]; __cbuf__ float staged[8];
            if ASC_IS_AIC {
              asc_copy_gm2l1_sync(staged, start(x), 32); asc_copy_l12ub(from_cube[1], staged, true, 1, 1, 0, 0);
              asc_sync_intra_arrive(PIPE_MTE1, 16 + 2);
            } else if (asc_get_sub_block_id() == 1) {
              asc_sync_intra_wait(PIPE_MTE3, 2); asc_copy_ub2gm(start(y), from_cube[1], 32);
            }""",
         chips=A950, cores="mix", x=In(ramp(8), "GM"), y=Out(ramp(8), "GM")),
    Case("a_declaration_has_one_place",
         "for (int i = 1; i <= 3; ++i) y.SetValue(i - 1, add<float>(i) + add<int>(10 * i));",
         declare="""template <class T> __aicore__ T add(int value) {
                      __ubuf__ volatile T total;
                      total = (value % 9 == 1 ? 0 : total) + value;
                      return total;
                    }""",
         y=Out(f32([11, 33, 66]))),
    Case("arrays_keep_clear_of_other_memory",
         """__ubuf__ Pair first{}; alignas(256) __ubuf__ int32_t aligned[1 << 2]; extern __ubuf__ int32_t rest[];
            first.b[1] = 1; aligned[3] = 2; rest[0] = 3; late()[0] = 4; shared[0] = 5;
            int i = 0;
            for (const int v : {first.b[1], aligned[3], rest[0], late()[0], read_shared()}) y.SetValue(i++, v);
            y.SetValue(i++, ((char*)aligned - (char*)&first) % 256);
            y.SetValue(i, (rest - aligned) + sizeof aligned);""",
         declare="""struct Pair { int32_t a[8], b[8]; };
                    __ubuf__ int32_t shared[8];
                    __aicore__ __ubuf__ int32_t* late() { static __ubuf__ int32_t array[8]; return array; }
                    __aicore__ int read_shared() { return *reinterpret_cast<__ubuf__ int*>(shared); }""",
         y=Out(i32([1, 2, 3, 4, 5, 256 - 32, 8 + 16]), "GM")),
    Case("scalar_atomics",
         "asc_atomic_add(start(y), 5); asc_atomic_max(start(y) + 1, asc_atomic_exch(start(y) + 2, 1));",
         chips=A950, y=Out(i32([8, 9, 1]), "GM", before=i32([3, 4, 9]))),
    Case("a_pipe_starts_after_the_arrays",
         """__ubuf__ float array[16]; TPipe pipe; TBuf<> buffer; pipe.InitBuffer(buffer, 32);
            y.SetValue(0, start(buffer.Get<float>()) - array);
            y.SetValue(1, start(LocalMemAllocator<Hardware::UB>().Alloc<float>(8)) - array);""",
         y=Out(i32([16, 16]), "GM")),
    Case("an_overrun_into_the_next_array", "__ubuf__ float t[8], next[8]; asc_copy_gm2ub(t, start(x), 64);",
         x=In(ramp(16), "GM"), findings=[("buffer-overrun", r"error\[.*tensor of 32 bytes")]),
    Case("arrays_that_do_not_fit", "__ubuf__ float fits[40000];\n__ubuf__ float does_not[40000];", x=In(ramp(8), "GM"),
         fault=("local-overflow", "`does_not` needs(.|\n)*`fits` takes")),
    Case("an_array_has_no_initialiser", "__ubuf__ float t[2] = {1, 2};", chips=A2,
         compile_error=r"\.asc:\d+: error: a variable in UB cannot have an initialiser"),
    Case("nor_has_a_scalar", "__ubuf__ int count = 0;", chips=A2,
         compile_error=r"\.asc:\d+: error: a variable in UB cannot have an initialiser"),
    Case("an_array_beside_a_pointer", "__ubuf__ float t[8], *end;", chips=A2,
         compile_error=r"\.asc:\d+: error: declare each variable in UB in a statement of its own"),
    Case("a_variable_of_an_unnamed_type", "__ubuf__ union { float f[8]; int i[8]; } both;", chips=A2,
         compile_error=r"\.asc:\d+: error: declare each variable in UB in a statement of its own"),
    Case("arrays_with_attributes",
         """__attribute__((unused)) __ubuf__ int32_t a[8]; [[gnu::aligned(128)]] __ubuf__ int32_t b[8];
            __ubuf__ int32_t c[8] __attribute__((unused, aligned(64 * sizeof(int32_t))));
            std::remove_cv_t<__ubuf__ int32_t> on_the_stack = b - a;
            y.SetValue(0, on_the_stack); y.SetValue(1, c - a);""",
         y=Out(i32([32, 64]), "GM")),
    declare=DECLARE,
)  # fmt: skip
