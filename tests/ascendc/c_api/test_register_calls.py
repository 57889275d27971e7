"""The C API's calls on registers. They are spellings of the register dialect, whose own tests try every lane."""

import ml_dtypes
import numpy as np

from ascendc.basic.test_raw_calls import POINTER
from ascendc.cases import A950, Case, Out, cpp_type, f16, f32, i8, i16, i32, ramp, table, u8, u16, u32

DECLARE = f"""
    #include "c_api/asc_simd.h"
    {POINTER}
"""


def in_function(name, code, *, findings=(), fault=None, **tensors):
    """A vector function, with a pointer for each tensor, and the mask `all`."""
    parameters = ", ".join(f"__ubuf__ {cpp_type(tensor.dtype)}* {key}" for key, tensor in tensors.items())
    start = "[[maybe_unused]] vector_bool all = asc_create_mask_b8(PAT_ALL);"
    declare = f"__simd_vf__ inline void run({parameters}) {{\n{start}\n{code}\n}}"
    body = f"run({', '.join(f'start({key})' for key in tensors)});"
    return Case(name, body, chips=A950, declare=declare, findings=findings, fault=fault, **tensors)


def calls(name, x, z, results, before=0):
    """Each call sets `d` from `a` and `b`, or the mask `m`, under a mask that leaves out the last three lanes."""
    lanes, kind = x.size, cpp_type(x.dtype)
    lines = [f"vector_{kind} a, b, d; vector_bool m; uint32_t count = {lanes - 3};"]
    lines += [
        f"m = asc_update_mask_b{8 * x.itemsize}(count); const vector_bool k = m; asc_loadalign(a, x); asc_load(b, z);"
    ]
    for index, text in enumerate(results):
        chosen = " asc_duplicate_scalar(d, 1, m);" if "(m," in text else ""
        lines += [f"asc_duplicate_scalar(d, {before}); asc_{text};{chosen} asc_storealign(y, d, {index * lanes}, all);"]
    active = np.arange(lanes) < lanes - 3
    expected = [np.where(active, result, 0) if text.endswith("k)") else result for text, result in results.items()]
    y = Out(np.concatenate([np.resize(each, lanes) for each in expected]).astype(x.dtype), rtol=1e-6 * (x.dtype == f32))
    return in_function(name, "\n".join(lines), x=x, z=z, y=y)


def lowest(values, lanes=64):
    return np.pad(np.ravel(values), (0, lanes - np.size(values)))


p, q = f32(np.arange(64) * 5 % 13 / 2 - 3), f32(np.arange(64) % 4 + 1)
m, n = i32(np.arange(64) * 1001 - 9000), i32(np.arange(64) % 7)
TESTS = {
    "lt": np.less,
    "gt": np.greater,
    "eq": np.equal,
    "le": np.less_equal,
    "ge": np.greater_equal,
    "ne": np.not_equal,
}
FLOATS = {
    **{"abs(d, a, k)": abs(p), "neg(d, a, k)": -p, "relu(d, a, k)": np.maximum(p, 0), "exp(d, a, k)": np.exp(p)},
    **{"sqrt(d, b, k)": np.sqrt(q), "ln(d, b, k)": np.log(q), "duplicate(d, a, k)": p[0], "ceil(d, a, k)": np.ceil(p)},
    **{"floor(d, a, k)": np.floor(p), "rint(d, a, k)": np.rint(p), "trunc(d, a, k)": np.trunc(p)},
    **{"round(d, a, k)": np.trunc(p + np.copysign(0.5, p)), "add(d, a, b, k)": p + q, "sub(d, a, b, k)": p - q},
    **{"mul(d, a, b, k)": p * q, "div(d, a, b, k)": p / q, "max(d, a, b, k)": np.maximum(p, q)},
    **{
        "min(d, a, b, k)": np.minimum(p, q),
        "prelu(d, a, b, k)": np.where(p > 0, p, p * q),
        "madd(d, a, b, k)": 3 * p + q,
    },
    **{"abs_sub(d, a, b, k)": abs(p - q), "exp_sub(d, a, b, k)": np.exp(p - q), "add_scalar(d, a, 2, k)": p + 2},
    **{"mul_scalar(d, a, 2, k)": p * 2, "max_scalar(d, a, 2, k)": np.maximum(p, 2), "axpy(d, a, 2, k)": 2 * p + 3},
    **{"min_scalar(d, a, 2, k)": np.minimum(p, 2), "leakyrelu(d, a, 2, k)": np.where(p > 0, p, 2 * p)},
    **{f"{name}(m, a, b, k)": test(p, q) for name, test in TESTS.items()},
    **{f"{name}_scalar(m, a, 1, k)": test(p, 1) for name, test in TESTS.items()},
    "copy(d, a, asc_create_mask_b32(PAT_H))": [*p[:32], *[3] * 32],
    "select(d, a, b, asc_create_mask_b32(PAT_M3))": np.where(np.arange(64) % 3, q, p),
    "squeeze(d, a, asc_create_mask_b32(PAT_M4))": lowest(p[::4]),
    "reduce_sum(d, a, all)": lowest(p.sum()),
    "pair_reduce_sum(d, a, all)": lowest(p.reshape(-1, 2).sum(1)),
    "reduce_sum_datablock(d, a, all)": lowest(p.reshape(-1, 8).sum(1)),
    "reduce_max_datablock(d, a, all)": lowest(p.reshape(-1, 8).max(1)),
    "reduce_min_datablock(d, a, all)": lowest(p.reshape(-1, 8).min(1)),
    "arange(d, 5)": ramp(64, start=5),
    "arange_descend(d, 5)": ramp(64, start=5)[::-1],
}
INTEGERS = {
    **{"and(d, a, b, k)": m & n, "or(d, a, b, k)": m | n, "xor(d, a, b, k)": m ^ n, "not(d, a, k)": ~m},
    **{"shiftleft(d, b, b, k)": n << n, "shiftright(d, a, b, k)": m >> n, "shiftleft_scalar(d, b, 2, k)": n << 2},
    **{"shiftright_scalar(d, a, 2, k)": m >> 2, "gather(d, a, (vector_uint32_t)b)": m[n]},
    **{"reduce_max(d, a, all)": lowest([m[63], 63]), "reduce_min(d, a, all)": lowest([m[0], 0])},
    **{"not(m, k, all)": np.arange(64) > 60, "xor(m, k, all, all)": np.arange(64) > 60, "and(m, k, all, k)": 1},
    "unsqueeze(d, all)": np.arange(64),
    "deintlv(d, b, a, b)": np.concatenate([m, n])[::2],
}

h = ramp(256, i16)
LOADS = {
    "loadalign(d, x, 16)": h[16:144],
    "load(d, x + 3)": h[3:131],
    "loadalign_brc(d, x + 3)": [h[3]] * 128,
    "loadalign_brc_datablock(d, x, 16)": np.tile(h[16:32], 8),
    "loadalign_brc_elem2datablock(d, x)": np.repeat(h[:8], 16),
    "loadalign_upsample(d, x)": np.repeat(h[:64], 2),
    "loadalign_downsample(d, x)": h[::2],
    "loadalign_unpack(d, x)": i32(h[:64]).view(i16),
    "loadalign_deintlv(e, d, x)": h[1::2],
    "loadalign(d, x, 2, 0, all)": h.reshape(-1, 16)[::2].ravel(),
    "loadalign_postupdate(e, x, 32); asc_loadalign(d, x)": h[32:160],
}
halves = f16(np.arange(128) - 60.5)

test_call = table(
    calls("floats", p, q, FLOATS, before=3),
    calls("integers", m, n, INTEGERS),
    in_function("loads",
                "vector_int16_t d, e;"
                + "".join(f"\nasc_{load}; asc_storealign_postupdate(y, d, 128, all);" for load in LOADS),
                x=h, y=Out(i16(np.concatenate(list(LOADS.values()))))),
    in_function("stores",
                """vector_int16_t d, e; asc_loadalign(d, x); asc_loadalign(e, x, 128);
                   asc_storealign_1st(y, d); asc_storealign_pack(y, d, 16, all); asc_storealign_intlv(y + 128, d, e);
                   asc_store(y + 385, e, 3);""",
                x=h, y=Out({0: h[0], 16: u8(h[:128]).view(i16), 128: h.reshape(2, -1).T, 385: h[128:131]})),
    in_function("unaligned_runs",
                """vector_int16_t d; vector_load_unalign in; vector_store_unalign out;
                   x += 1; y += 3; asc_loadunalign_pre(in, x);
                   for (int i = 0; i < 2; ++i) {
                     asc_loadunalign_postupdate(d, in, x, 20); asc_storeunalign(y + 20 * i, out, d, 20);
                   }
                   asc_storeunalign_post(y, out, 40);""",
                x=h, y=Out({3: h[1:41]})),
    in_function("an_unaligned_load_takes_no_increment",
                """vector_int16_t d; vector_load_unalign in; const addr_reg at; asc_loadunalign_pre(in, x + 1, at);
                   asc_loadunalign_postupdate(d, in, x + 1, at, 0); asc_loadunalign_postupdate(d, in, x + 1, at, 8);""",
                x=h, fault=("unsupported", "no increment")),
    in_function("gather_and_scatter",
                """vector_int16_t d, i; asc_arange_descend(i, 0);
                   asc_gather(d, x, (vector_uint16_t)i, all); asc_storealign(y, d, all);
                   asc_scatter(y + 128, d, (vector_uint16_t)i, all);""",
                x=h, y=Out(np.concatenate([h[127::-1], h[:128]]))),
    in_function("a_gather_by_wide_indices_widens",
                """vector_int16_t d; vector_int32_t i; asc_arange_descend(i, 0);
                   asc_gather(d, x, (vector_uint32_t)i, all); asc_storealign(y, d, all);""",
                x=-h, y=Out(u32(-h[63::-1].view(u16)).view(i16))),
    in_function("masks_in_memory_count_bytes",
                """vector_bool m; asc_loadalign(m, x, 32);
                   asc_storealign_postupdate(y, m, 32); asc_storealign(y, all);""",
                x=ramp(16, u32), y=Out(u32([*range(9, 17), *[2**32 - 1] * 8]))),
    in_function("casts_choose_a_part_and_a_mode",
                """vector_half d; vector_float f; vector_int8_t b; vector_fp8_e4m3fn_t e; asc_loadalign(d, x);
                   asc_half2float_v2(f, d, all); asc_storealign(y, f, all);
                   asc_half2int8_rd_v2(b, d, all); asc_storealign(z, b, all);
                   asc_float2e4m3_rn_v3(e, f, all); asc_e4m32float_v3(f, e, all); asc_storealign(y, f, 64, all);""",
                x=halves, y=Out(f32([*halves[1::2], *halves[1::2].astype(ml_dtypes.float8_e4m3fn)])),
                z=Out(i8(np.stack([np.zeros(128), np.floor(halves)], 1)))),
    in_function("and_takes_8_bit_floats",
                """vector_fp8_e4m3fn_t a, b; asc_loadalign(a, (fp8_e4m3fn_t*)x); asc_duplicate_scalar(b, 1.5F);
                   asc_and(a, a, b, all); asc_storealign((fp8_e4m3fn_t*)y, a, all);""",
                x=ramp(256, u8), y=Out(ramp(256, u8) & 0x3C)),
    in_function("histograms_add_to_their_register",
                """vector_uint8_t d; vector_uint16_t sums; asc_loadalign(d, x); asc_duplicate_scalar(sums, 0);
                   asc_frequency_histogram_bin1(sums, d, all); asc_cumulative_histogram_bin0(sums, d, all);
                   asc_storealign(y, sums, all);""",
                x=u8([1] * 200 + [130] * 56), y=Out(u16([0, 200, 256, *[200] * 125]))),
    in_function("an_address_register_follows_its_loops",
                """vector_int16_t d;
                   for (uint16_t row = 0; row < 2; row++)
                     for (uint16_t i = 1; i <= 3; ++i) {
                       addr_reg from = asc_update_addr_reg_b16(16, 64), to = asc_update_addr_reg_b16(256, 128);
                       asc_loadalign(d, x, from); asc_storealign(y, d, to, all);
                     }""",
                x=h, y=Out(np.concatenate([h[16 * i + 64 * row :][:128] for i in range(3) for row in range(2)]))),
    in_function("an_address_register_in_an_else_without_braces_around_it",
                """vector_int16_t d;
                   for (uint16_t i = 0; i < 2; ++i)
                     if constexpr (sizeof(*x) == 4) {
                     } else {
                       addr_reg at = asc_update_addr_reg_b16(128);
                       asc_loadalign(d, x, at); asc_storealign(y, d, at, all);
                     }""",
                x=ramp(256, i16), y=Out(ramp(256, i16))),
    Case("an_address_register_cannot_follow_the_loop_of_a_caller", "", chips=A950,
         declare="__simd_callee__ inline addr_reg next() { return asc_update_addr_reg_b16(128); }",
         compile_error=r"\.asc:\d+: error: each stride of an address register needs a loop in the same function"),
    in_function("a_barrier_orders_a_store_and_a_load",
                """vector_int16_t d, e; asc_loadalign(d, x); asc_storealign(y, d, all); asc_mem_bar(VST_VLD);
                   asc_loadalign(e, y); asc_storealign(y, e, 128, all);""",
                x=h, y=Out(np.tile(h[:128], 2))),
    in_function("the_wrong_barrier_does_not",
                """vector_int16_t d, e; asc_loadalign(d, x); asc_storealign(y, d, all); asc_mem_bar(VLD_VST);
                   asc_loadalign(e, y); asc_storealign(y, e, 128, all);""",
                x=h, y=Out(np.tile(h[:128], 2)), findings=["same-pipe-race"]),
    declare=DECLARE,
)  # fmt: skip
