"""Loads and stores, and what the checker sees inside a vector function."""

import numpy as np

from ascendc.cases import A950, Case, In, Out, Scratch, cpp_type, f32, i8, i16, i64, ramp, u8, u16, u32, u64
from ascendc.reg.registers import BITS, active, lanes, numbers, packed, register_table, vf, zeroed

UNSIGNED = {8: u8, 16: u16, 32: u32, 64: u64}
UPDATE = "PostLiteral::POST_MODE_UPDATE"
X = ramp(192)
ZEROS = np.zeros(192, f32)


def loaded(dist, bits, arrange):
    """It starts at the first place after 0 that the distribution allows."""
    source = numbers(UNSIGNED[bits], count=3 * 2048 // bits)
    first = {"BRC": 1, "E2B": 8}.get(dist[:3], 256 // bits)
    kind = cpp_type(source.dtype)
    body = f"RegTensor<{kind}> d; LoadAlign<{kind}, LoadDist::DIST_{dist}>(d, at(x, {first})); put(z, d);"
    return vf(f"load_{dist.lower()}", body, x=source, z=Out(arrange(source[first:])[: lanes(source.dtype)]))


def with_zeros(count):
    return lambda x: np.stack([x, *[0 * x] * count], 1).ravel()


def stored(dist, bits, to_bits):
    source, before = numbers(UNSIGNED[bits]), numbers(UNSIGNED[to_bits], 2)
    expected = before.copy()
    if dist.startswith("FIRST"):
        expected[1] = source[0]
    else:
        expected[: source.size] = zeroed(source.astype(before.dtype), before[: source.size])
    call = f"StoreAlign<{cpp_type(before.dtype)}, StoreDist::DIST_{dist}>"
    body = (
        f"auto a = get(x); {call}(at(z, {int(dist.startswith('FIRST'))}), (RegTensor<{cpp_type(before.dtype)}>&)a, m);"
    )
    return vf(f"store_{dist.lower()}", body, x=source, z=Out(expected, before=before))


def in_two_registers(bits):
    source, kind = numbers(UNSIGNED[bits], count=4096 // bits), f"uint{bits}_t"
    body = f"""RegTensor<{kind}> a, b; LoadAlign<{kind}, LoadDist::DIST_DINTLV_B{bits}>(a, b, at(x));
        put(z, a); put(z, b, 1); StoreAlign<{kind}, StoreDist::DIST_INTLV_B{bits}>(at(w), b, a, m);"""
    pairs = source.reshape(-1, 2)
    return vf(f"two_registers_of_b{bits}", body, x=source, z=Out(pairs.T), w=Out(pairs[:, ::-1]))


def indexed(dtype, lane_dtype, index_dtype, trait="RegTraitNumOne"):
    count = lanes(lane_dtype) * (2 if trait.endswith("Two") else 1)
    source, before = numbers(dtype, count=320), numbers(dtype, 2, count=320)
    indices = np.random.default_rng(3).permutation(320)[: lanes(index_dtype)].astype(index_dtype)
    chosen, flags = indices[:count], BITS[:: 256 // count]
    gathered = zeroed(source.view(f"u{source.itemsize}")[chosen].astype(lane_dtype))
    scattered = before.copy()
    scattered[chosen[flags]] = source[chosen[flags]]
    body = f"""RegTensor<{cpp_type(lane_dtype)}, {trait}> d; Gather(d, at(x), get(i), m); put(z, d);
        Scatter(at(w), (RegTensor<{cpp_type(dtype)}, {trait}>&)d, get(i), m);"""
    name = f"gather_and_scatter_{source.dtype}_by_{indices.dtype}_{count}"
    return vf(name, body, x=source, i=indices, z=Out(gathered), w=Out(scattered, before=before))


def strided_blocks():
    expected = np.zeros((24, 8), f32)
    expected[1::3] = zeroed(X.reshape(-1, 8)[:16:2].ravel()).reshape(8, 8)
    body = f"""RegTensor<float> a; auto* from = at(x); auto* to = at(z);
        LoadAlign<float, DataCopyMode::DATA_BLOCK_COPY, {UPDATE}>(a, from, 2, 8, m); put(w, a);
        StoreAlign<float, DataCopyMode::DATA_BLOCK_COPY, PostLiteral::POST_MODE_NORMAL>(to, a, 3, 1, m);
        LoadAlign<float, DataCopyMode::DATA_BLOCK_COPY>(a, from, 0, CreateMask<float, MaskPattern::VL1>());
        put(w, a, 1);"""
    whole = X.reshape(-1, 8)[:16:2] * active(f32).reshape(8, 8).any(1, keepdims=True)
    first = np.where(np.arange(64) < 8, X[64:128], 0)
    return vf("strided_blocks", body, x=X, z=Out(expected, before=ZEROS), w=Out(f32([whole.ravel(), first])))


BYTES = numbers(u8, count=128)
UNPACKED = np.unpackbits(BYTES, bitorder="little")
OFFSETS = np.resize(u32([5, 0, 23, 7, 7, 1, 12, 2]) * 32, 64)
LONGS = numbers(i64, count=160)
KEPT = np.concatenate([X[:64][active(f32)], X[64:128][active(f32)]])

CALLS = [
    loaded("NORM", 64, lambda x: x),
    *(loaded(f"BRC_B{bits}", bits, lambda x: np.repeat(x[0], 256)) for bits in (8, 16, 32)),
    *(loaded(f"US_B{bits}", bits, lambda x: np.repeat(x, 2)) for bits in (8, 16)),
    *(loaded(f"DS_B{bits}", bits, lambda x: x[::2]) for bits in (8, 16)),
    *(loaded(f"UNPACK_B{bits}", bits, with_zeros(1)) for bits in (8, 16, 32)),
    loaded("UNPACK4_B8", 8, with_zeros(3)),
    loaded("BLK", 16, lambda x: np.tile(x[:16], 8)),
    loaded("E2B_B16", 16, lambda x: np.repeat(x, 16)),
    loaded("E2B_B32", 32, lambda x: np.repeat(x, 8)),
    stored("NORM", 64, 64),
    *(stored(f"{kind}_B{bits}", bits, bits) for kind in ("NORM", "FIRST_ELEMENT") for bits in (8, 16, 32)),
    *(stored(f"PACK_B{bits}", bits, bits // 2) for bits in (16, 32, 64)),
    stored("PACK4_B32", 32, 8),
    *(in_two_registers(bits) for bits in (8, 16, 32)),
    strided_blocks(),
    indexed(i8, i16, u16),
    indexed(u32, u32, u32),
    indexed(i64, i64, u64),
    indexed(u64, u64, u32),
    indexed(u64, u64, u32, "RegTraitNumTwo"),
    vf(
        "gatherb",
        "RegTensor<float> d; GatherB(d, at(x), get(i), m); put(z, d);",
        x=X,
        i=OFFSETS,
        z=Out(X.reshape(-1, 8)[OFFSETS[:8] // 32] * active(f32)[:8, None]),
    ),
    vf(
        "post_update_and_address_registers",
        f"""RegTensor<float> a; auto* from = at(x);
        for (uint16_t i = 0; i < 2; ++i) for (uint16_t j = 0; j < 2; ++j) {{
          LoadAlign<float, {UPDATE}>(a, from, 16);
          StoreAlign(at(z), a, CreateAddrReg<float>(i, 16, j, 32), CreateMask<float, MaskPattern::VL16>());
        }}""",
        x=X,
        z=Out(X[:64].reshape(2, 2, 16).swapaxes(0, 1)),
    ),
    vf(
        "masks_in_ub",
        f"""MaskReg a; auto* from = at(x, 16);
        LoadAlign<uint8_t, {UPDATE}, MaskDist::DIST_US>(a, from, 16); put(z, a);
        LoadAlign<uint8_t, MaskDist::DIST_DS>(a, from); put(z, a, 1);
        StoreAlign<uint8_t, MaskDist::DIST_PACK>(at(z, 80), m);
        UnalignRegForStore rest; auto* to = (uint32_t*)at(z, 64);
        StoreUnAlign(to, m, rest); StoreUnAlign(to, a, rest); StoreUnAlignPost(to, rest, 0);""",
        x=BYTES,
        z=Out(
            packed(
                [*np.repeat(UNPACKED[128:256], 2), *UNPACKED[256:768:2], *BITS[::4], *UNPACKED[256:768:8], *BITS[::2]]
            )
        ),
    ),
    vf(
        "unaligned_runs",
        """RegTensor<float> a; UnalignRegForLoad in; UnalignRegForStore out; auto *from = at(x, 3), *to = at(z, 5);
        LoadUnAlignPre(in, from);
        for (uint32_t count : {64, 2, 1, 37}) { LoadUnAlign(a, in, from, count); StoreUnAlign(to, a, out, count); }
        StoreUnAlignPost(to, out, 0);""",
        x=X,
        z=Out({5: X[3:107]}, size=128),
    ),
    vf(
        "unaligned_by_address_register",
        """RegTensor<float> a; UnalignRegForLoad in; UnalignRegForStore out; AddrReg offset;
        for (uint16_t i = 0; i < 2; ++i) {
          offset = CreateAddrReg<float>(i, 64);
          LoadUnAlignPre(in, at(x, 1), offset); LoadUnAlign(a, in, at(x, 1), offset, 0);
          StoreUnAlign(at(z, 2), a, out, offset);
        }
        StoreUnAlignPost(at(z, 2), out, offset);""",
        x=X,
        z=Out({2: X[1:129]}, size=192),
    ),
    vf(
        "load_and_store_a_pair",
        "RegTensor<int64_t, RegTraitNumTwo> a; Load(a, at(x, 3)); Store(at(z, 1), a, 50); Store(at(z, 61), a);",
        x=LONGS,
        z=Out({1: LONGS[3:53], 61: LONGS[3:67]}),
    ),
    vf(
        "squeeze_and_store",
        """RegTensor<float> a; UnalignRegForStore out; ClearSpr<SpecialPurposeReg::AR>();
        for (int i = 0; i < 2; ++i) {
          LoadAlign(a, at(x, 64 * i)); Squeeze<float, Reg::GatherMaskMode::STORE_REG>(a, a, m);
          StoreUnAlign(at(z), a, out);
        }
        StoreUnAlignPost(at(z), out);""",
        after="count.SetValue(0, GetSpr<SpecialPurposeReg::AR>());",
        x=X,
        z=Out(KEPT, size=128),
        count=Out(i64([KEPT.nbytes])),
    ),
]

TWICE = (
    "{ RegTensor<float> a; LoadAlign(a, p); Add(a, a, a, CreateMask<float>()); StoreAlign(p, a, CreateMask<float>()); }"
)
FUNCTIONS = [
    Case(
        "asc_vf_call",
        "asc_vf_call<twice>(at(z));",
        only=A950,
        declare=f"__simd_vf__ inline void twice(float* p) {TWICE}",
        z=Out(2 * X[:64], before=X[:64]),
    ),
    Case(
        "direct_call",
        "twice<1>(at(z));",
        chips=A950,
        declare=f"template <auto> __simd_vf__ void twice(float* p) {TWICE}",
        z=Out(2 * X[:64], before=X[:64]),
    ),
    Case(
        "vf_call",
        "VF_CALL<twice>(at(z));",
        chips=A950,
        declare=f"__aicore__ inline void twice(float* p) {TWICE}",
        z=Out(2 * X[:64], before=X[:64]),
    ),
    Case(
        "a_cube_core_skips_it",
        "if (GetSubBlockIdx() == 0) twice(at(z));",
        chips=A950,
        cores="mix_1_1",
        declare=f"__simd_vf__ inline void twice(float* p) {TWICE}",
        z=Out(2 * X[:64], before=X[:64]),
    ),
    Case(
        "outside_a_function",
        "RegTensor<float> a; Duplicate(a, 1);",
        chips=A950,
        fault=("unsupported", "outside every vector function"),
    ),
]

FIRST_8 = "CreateMask<float, MaskPattern::VL8>()"
ALL = "CreateMask<float>()"
LOAD = "RegTensor<float> a, b; LoadAlign(a, at(x));"
STORE_OUT = "drain(); DataCopy(out, t, 64);"


def reaching_gm(name, body, *findings, **options):
    """`body` fills the 64 floats of `t`, which then go to GM."""
    out = Out(f32([]), "GM", size=64, ignore_rest=True)
    return vf(name, body, after=STORE_OUT, findings=findings, **{"x": X, "t": Scratch(64, f32), "out": out, **options})


def racing(name, body, *findings, **options):
    return vf(name, f"{LOAD}\n{body}", findings=findings, x=X, t=Scratch(128, f32), u=Scratch(64, f32), **options)


def beside_a_copy(name, mask, *findings):
    """The second half of what it loads is still on its way from GM."""
    body = f"RegTensor<float> a; LoadAlign(a, at(x)); Adds(a, a, 1, {ALL}); StoreAlign(at(t), a, {mask});"
    return vf(name, body, before="DataCopy(x[32], gm, 32);", findings=findings, x=X, gm=In(X, "GM"), t=Scratch(64, f32))


FAULTS = [
    vf(
        "a_misaligned_load",
        "RegTensor<float> a; LoadAlign(a, at(x, 4));",
        x=X,
        fault=("misaligned-local", "multiple of 32"),
    ),
    vf("a_misaligned_store", f"{LOAD} StoreAlign(at(x, 1), a, m);", x=X, fault="misaligned-local"),
    vf(
        "a_load_past_ub",
        "RegTensor<float> a; LoadAlign(a, (float*)((256ul << 10) - 32));",
        fault=("buffer-overrun", "262112 to 262367"),
    ),
    vf(
        "an_index_past_ub",
        "RegTensor<float> a; Gather(a, at(x), get(i), m);",
        x=X,
        i=np.full(64, 1 << 20, u32),
        fault=("buffer-overrun", "Gather"),
    ),
    vf(
        "a_load_from_gm",
        "RegTensor<float> a; LoadAlign(a, gm.GetPhyAddr());",
        gm=In(X, "GM"),
        fault=("unsupported", "not into UB"),
    ),
    vf("a_store_of_more_than_a_register", f"{LOAD} Store(at(x), a, 65);", x=X, fault="field-overflow"),
    vf(
        "a_squeezed_store_with_no_squeeze",
        f"{LOAD} UnalignReg rest; StoreUnAlign(at(x), a, rest);",
        x=X,
        fault="illegal-sync",
    ),
    vf("a_masked_store_at_the_end_of_ub", f"{LOAD} StoreAlign((float*)((256ul << 10) - 32), a, {FIRST_8});", x=X),
    vf(
        "a_tail_that_is_never_stored",
        f"{LOAD} UnalignReg rest; auto* to = at(z); StoreUnAlign(to, a, rest, 11);",
        x=X,
        z=Out(X[:8], size=16),
        findings=[("suspect-call", "StoreUnAlignPost")],
    ),
    reaching_gm(
        "an_unwritten_register",
        f"{LOAD} Add(a, a, b, m); put(t, a);",
        ("uninit-read", "register that nothing has written"),
    ),
    reaching_gm("merging_into_an_unwritten_register", f"{LOAD} Move(b, a, m); put(t, b);", "uninit-read"),
    reaching_gm("an_unwritten_mask", f"{LOAD} MaskReg none; Abs(a, a, none); put(t, a);", "uninit-read"),
    reaching_gm("cleared_with_xor", "RegTensor<int32_t> a; Xor(a, a, a, m); put(t, (RegTensor<float>&)a);"),
    reaching_gm(
        "a_sum_over_the_tail",
        f"""{LOAD} StoreAlign(at(t), a, {FIRST_8}); LocalMemBar<MemType::VEC_ALL, MemType::VEC_ALL>();
        LoadAlign(b, at(t)); Reduce(b, b, {ALL}); put(t, b);""",
        ("tail-garbage", "LoadAlign reads bytes"),
    ),
    reaching_gm(
        "a_sum_that_masks_the_tail",
        f"""{LOAD} StoreAlign(at(t), a, {FIRST_8}); LoadAlign(a, at(t)); Exp(a, a, {ALL}); Interleave(a, b, a, a);
        Reduce(b, a, CreateMask<float, MaskPattern::VL16>()); put(t, b);""",
    ),
    reaching_gm(
        "a_load_past_its_buffer",
        f"RegTensor<float> a; LoadAlign(a, at(x, 160)); Reduce(a, a, {ALL}); put(t, a);",
        ("buffer-overrun", "reads past the end"),
    ),
    reaching_gm(
        "a_store_past_its_buffer",
        f"{LOAD} put(t, a); StoreAlign(at(x, 160), a, {ALL});",
        ("buffer-overrun", "overwrites the next"),
    ),
    reaching_gm(
        "an_unaligned_load_with_no_pre",
        "RegTensor<float> a; UnalignReg in; LoadUnAlign(a, in, at(x, 1)); put(t, a);",
        ("uninit-read", "LoadUnAlignPre"),
    ),
    reaching_gm(
        "an_undefined_index",
        f"{LOAD} RegTensor<uint32_t> i; Gather(a, at(x), i, m); put(t, a);",
        ("uninit-read", "an index into UB"),
    ),
    reaching_gm(
        "a_scatter_to_one_place",
        f"{LOAD} put(t, a); RegTensor<uint32_t> i; Duplicate(i, 3); Scatter(at(t), a, i, m);",
        "operand-overlap",
    ),
    reaching_gm(
        "an_integer_divided_by_zero",
        "RegTensor<int32_t> a; Arange(a, 0); Div(a, a, a, CreateMask<float>()); put(t, (RegTensor<float>&)a);",
        "division-by-zero",
    ),
    racing(
        "a_load_after_a_store",
        "put(t, a);\nLoadAlign(b, at(t));\nput(u, b);",
        ("same-pipe-race", r"error(?s:.*)LoadAlign reads(?s:.*)VEC_STORE, MemType::VEC_LOAD"),
    ),
    racing(
        "a_load_after_a_barrier",
        "put(t, a); LocalMemBar<MemType::VEC_STORE, MemType::VEC_LOAD>(); LoadAlign(b, at(t)); put(u, b);",
    ),
    racing(
        "a_load_after_the_wrong_barrier",
        "put(t, a); LocalMemBar<MemType::VEC_LOAD, MemType::VEC_STORE>(); LoadAlign(b, at(t)); put(u, b);",
        "same-pipe-race",
    ),
    racing("a_load_into_the_stored_register", "put(t, a); LoadAlign(a, at(t)); put(u, a);"),
    racing(
        "a_load_in_the_next_function",
        "put(t, a); } __VEC_SCOPE__ { RegTensor<float> b; LoadAlign(b, at(t)); put(u, b);",
    ),
    racing(
        "unused_lanes_of_a_load",
        f"StoreAlign(at(t, 8), a, {ALL}); LoadAlign(b, at(t)); Abs(b, b, {ALL}); StoreAlign(at(u), b, {FIRST_8});",
    ),
    racing(
        "a_number_read_after_a_store",
        "put(t, a); Adds(b, a, *at(t), m);",
        ("same-pipe-race", "VEC_STORE, MemType::SCALAR_LOAD"),
    ),
    racing(
        "a_load_after_a_number_is_stored",
        "*at(x) = 1; LoadAlign(b, at(x)); put(u, b);",
        ("same-pipe-race", "SCALAR_STORE, MemType::VEC_LOAD"),
    ),
    racing(
        "two_stores",
        f"Duplicate(b, 0); put(t, a); StoreAlign(at(t, 8), b, {FIRST_8});",
        ("same-pipe-race", r"warning(?s:.*)VEC_STORE, MemType::VEC_STORE"),
    ),
    racing(
        "a_store_before_a_load_is_done",
        f"Duplicate(b, 0); StoreAlign(at(x), b, {ALL}); put(t, a);",
        ("same-pipe-race", r"warning(?s:.*)VEC_LOAD, MemType::VEC_STORE"),
    ),
    racing("a_store_of_what_was_loaded", f"Reduce(b, a, m); Duplicate(b, b, m); StoreAlign(at(x), b, {ALL});"),
    beside_a_copy("a_race_with_a_copy_in", ALL, ("pipe-race", "LoadAlign on pipe V reads(?s:.*)MTE2_V")),
    beside_a_copy("unused_lanes_beside_a_copy_in", "CreateMask<float, MaskPattern::H>()"),
    vf(
        "a_race_with_a_copy_out",
        "auto a = get(x); put(t, a);",
        after="DataCopy(out, t, 64);",
        x=X,
        t=Scratch(64, f32),
        out=Out(X[:64], "GM"),
        findings=[("pipe-race", "V_MTE3")],
    ),
]

test_call = register_table(*CALLS, *FUNCTIONS, *FAULTS)
