"""Conversions, reductions, masks, and the calls that move elements."""

import ml_dtypes
import numpy as np

from ascendc.cases import Out, cpp_type, f16, f32, i8, i16, i32, i64, u8, u16, u32, u64
from ascendc.reg.registers import BITS, active, lanes, mask_of, numbers, packed, register_table, vf, zeroed

bf16, e4m3, fp4 = ml_dtypes.bfloat16, ml_dtypes.float8_e4m3fn, ml_dtypes.float4_e2m1fn
LAYOUTS = ["ZERO", "ONE", "TWO", "THREE"]


def trait(place, rounding="UNKNOWN", saturation="UNKNOWN"):
    members = f"RegLayout::{LAYOUTS[place]}, SatMode::{saturation}, MaskMergeMode::ZEROING, RoundMode::{rounding}"
    return f"static constexpr CastTrait kTrait{{{members}}};"


def cast(to, source, place=0, rounding="UNKNOWN", convert=None, *, saturation="UNKNOWN", names=None, tag="", **options):
    """Tensors hold bytes, so that every dtype can take part."""
    to_name, from_name = names or (cpp_type(to), cpp_type(source.dtype))
    values = np.where(active(source.dtype), (convert or (lambda x: x))(source), 0).astype(to)
    expected = np.zeros(lanes(to), to)
    if source.size > expected.size:
        expected = values[place :: source.size // expected.size]
    else:
        expected[place :: expected.size // source.size] = values
    return cast_bytes(to_name, from_name, trait(place, rounding, saturation), source, expected, tag, **options)


def cast_bytes(to_name, from_name, choice, source, expected, tag="", **options):
    body = f"""{choice} RegTensor<{to_name}> d; auto a = get(x);
        Cast<{to_name}, {from_name}, kTrait>(d, (RegTensor<{from_name}>&)a, m); put(z, (RegTensor<uint8_t>&)d);"""
    z = Out(np.ascontiguousarray(expected).view(u8))
    return vf(f"cast_{from_name}_to_{to_name}{tag}", body, x=source.view(u8), z=z, **options)


def to_nibbles(place):
    source = numbers(bf16, low=-6, high=6)
    codes = source.astype(fp4).view(u8)
    expected = np.zeros(256, u8)
    expected[place::4] = zeroed(codes[::2] | codes[1::2] << 4)
    return cast_bytes("fp4x2_e2m1_t", "bfloat16_t", trait(place, "CAST_RINT"), source, expected)


def from_nibbles(place):
    source = numbers(u8)
    pairs = np.where(BITS, source, 0).astype(u8)[place::4].view(i8)
    return cast_bytes("half", "int4x2_t", trait(place), source, np.stack([pairs << 4 >> 4, pairs >> 4], 1).astype(f16))


def padded(values, dtype):
    return np.concatenate([np.asarray(values, dtype), np.zeros(lanes(dtype) - len(values), dtype)])


def reduced(kind, dtype, result=None, pair=False):
    a = numbers(
        dtype,
        count=lanes(dtype) * (2 if pair else 1),
        low=0 if dtype is f16 else None,
        high=1 if dtype is f16 else None,
    )
    flags, result = BITS[:: 256 // a.size], result or dtype
    expected = np.zeros(a.size * a.itemsize // np.dtype(result).itemsize, result)
    expected[0] = {"SUM": lambda x: x.sum(dtype=result), "MAX": np.max, "MIN": np.min}[kind](a[flags])
    if kind != "SUM":
        expected.view(f"u{a.itemsize}")[1] = np.flatnonzero(flags & (a == expected[0]))[0]
    two = ", RegTraitNumTwo" * pair
    body = f"""RegTensor<{cpp_type(result)}{two}> d;
        Reduce<ReduceType::{kind}>(d, get<{cpp_type(dtype)}{two}>(x), m); put(z, d);"""
    return vf(f"reduce_{kind.lower()}_{a.dtype}{'_pair' * pair}", body, x=a, z=Out(expected))


def grouped(call, dtype, size, reduce, identity, result=None):
    a, result = numbers(dtype), result or dtype
    expected = padded(reduce(zeroed(a, identity).astype(result).reshape(-1, size), axis=1), result)
    body = f"RegTensor<{cpp_type(result)}> d; {call}(d, get(x), m); put(z, d);"
    return vf(f"{call.partition('<')[0].lower()}_{a.dtype}", body, x=a, z=Out(expected))


def histogram(bins, kind):
    a, before = numbers(u8), numbers(u16, 2, high=1000)
    counts = np.bincount(a[BITS], minlength=256)
    counts = (counts.cumsum() if kind == "ACCUMULATE" else counts)[128 * bins :][:128]
    call = f"Histograms<uint8_t, uint16_t, HistogramsBinType::BIN{bins}, HistogramsType::{kind}>"
    body = f"auto d = get(w); {call}(d, get(x), m); put(z, d);"
    return vf(f"histograms_{kind.lower()}", body, x=a, w=before, z=Out(u16(before + counts)))


def moved(name, code, dtype, compute, result=None):
    """`code` sets `d`, and maybe `e`, from `a` and `b`."""
    a, b = numbers(dtype, 1), numbers(dtype, 2)
    expected = np.ravel(compute(a, b)).astype(result or dtype)
    body = (
        f"[[maybe_unused]] auto a = get(x), b = get(y); RegTensor<{cpp_type(expected.dtype)}> d, e; {code} put(z, d);"
    )
    return vf(name, body + " put(z, e, 1);" * (expected.nbytes > 256), x=a, y=b, z=Out(expected))


A, B = np.random.default_rng(1).random((2, 256)) < 0.5


def masked(name, code, expected, **options):
    """`code` sets the mask `d`, and maybe `e`, from the masks `a` and `b`."""
    expected = np.ravel(expected)
    body = f"[[maybe_unused]] MaskReg a = mask_in(x), b = mask_in(y), d, e; {code} put(z, d);"
    body += " put(z, e, 1);" * (expected.size > 256)
    return vf(name, body, x=packed(A), y=packed(B), z=Out(packed(expected)), **options)


def first_bits(flags):
    return np.unpackbits(mask_of(flags), bitorder="little")


LANE = np.arange(64)
PATTERNS = {
    "ALL": LANE >= 0,
    "ALLF": LANE < 0,
    "H": LANE < 32,
    "Q": LANE < 16,
    "M3": LANE % 3 == 0,
    "M4": LANE % 4 == 0,
}
PATTERNS |= {f"VL{count}": count > LANE for count in (1, 2, 3, 4, 8, 16, 32, 64, 128)}
WIDE = numbers(f32, low=-70000, high=70000)
LONGS, WORDS = numbers(i64, count=64, low=-(2**33), high=2**33), numbers(i32)
WITH_NAN = np.where(LANE % 7 == 5, np.nan, numbers(f32)).astype(f32)
NAN_AND_INDEX = f32([np.nan, 0])
NAN_AND_INDEX.view(u32)[1] = np.flatnonzero(np.isnan(WITH_NAN) & active(f32))[0]

with np.errstate(over="ignore"):
    CASTS = [
        cast(f32, numbers(f16), 0),
        cast(f32, numbers(bf16), 1),
        cast(u32, numbers(u8), 3),
        cast(i64, numbers(i32), 1),
        cast(f16, WIDE, 1, "CAST_RINT"),
        cast(i32, numbers(f32), 0, "CAST_FLOOR", np.floor),
        cast(i8, numbers(f16), 1, "CAST_CEIL", np.ceil),
        cast(f32, numbers(i64, low=-(2**40), high=2**40), 0, "CAST_RINT"),
        cast(u8, numbers(i32, low=-99, high=400), 2, convert=lambda x: x.clip(0, 255), saturation="NO_SAT"),
        cast(u8, numbers(i32), 2, saturation="NO_SAT", tag="_wraps", before="SetCtrlSpr<60, 60>(0);"),
        cast(
            f16, WIDE, 0, "CAST_RINT", lambda x: x.clip(-65504, 65504),
            saturation="SAT", tag="_saturates", before="SetCtrlSpr<60, 60>(0);",
        ),
        cast(e4m3, numbers(f32, high=99), 3, "CAST_RINT", names=("fp8_e4m3fn_t", "float")),
        cast(f32, numbers(f32, count=256).astype(e4m3), 2, convert=f32, names=("float", "fp8_e4m3fn_t")),
        to_nibbles(1),
        from_nibbles(2),
    ]  # fmt: skip

test_call = register_table(
    *CASTS,
    vf(
        "cast_pairs",
        f"""{trait(0)} auto longs = get<int64_t, RegTraitNumTwo>(x); RegTensor<int32_t> words;
        Cast<int32_t, int64_t, kTrait>(words, longs, m); put(z, words);
        Cast<int64_t, int32_t, kTrait>(longs, get(y), m); put(w, longs);""",
        x=LONGS,
        y=WORDS,
        z=Out(zeroed(LONGS.clip(-(2**31), 2**31 - 1).astype(i32))),
        w=Out(zeroed(WORDS.astype(i64))),
    ),
    moved("truncate", "Truncate<float, RoundMode::CAST_FLOOR>(d, a, m);", f32, lambda a, b: zeroed(np.floor(a))),
    moved(
        "mulscast",
        "MulsCast<half, float, float, RegLayout::ONE>(d, a, 3.0f, m);",
        f32,
        lambda a, b: np.stack([0 * abs(a), zeroed(3 * a)], 1),
        f16,
    ),
    reduced("SUM", f32),
    reduced("SUM", f16),
    reduced("SUM", i16, i32),
    reduced("SUM", u64, pair=True),
    reduced("MAX", f32),
    reduced("MAX", u16),
    reduced("MAX", i64, pair=True),
    reduced("MIN", i32),
    reduced("MIN", i64, pair=True),
    vf(
        "reduce_finds_the_first_nan",
        "auto a = get(x); Reduce<ReduceType::MIN>(a, a, m); put(z, a);",
        x=WITH_NAN,
        z=Out(padded(NAN_AND_INDEX, f32)),
    ),
    moved(
        "reduce_of_no_elements",
        "Reduce<ReduceType::MAX>(d, a, CreateMask<float, MaskPattern::ALLF>());",
        f32,
        lambda a, b: padded([-np.inf], f32),
    ),
    vf(
        "reductions_of_halves_saturate_with_the_core",
        """const MaskReg all = CreateMask<half>(); RegTensor<half> d; auto a = get(x);
        Reduce(d, a, all); put(z, d);
        PairReduceElem(d, a, all); put(z, d, 1);
        ReduceDataBlock<ReduceType::MAX>(d, a, CreateMask<half, MaskPattern::VL4>()); put(z, d, 2);""",
        before="SetCtrlSpr<48, 48>(0);",
        x=padded([60000, 60000, -32768], f16),
        z=Out([padded([32736], f16), padded([65504, -32768], f16), padded([60000, *[-65504] * 7], f16)]),
    ),
    grouped("ReduceDataBlock<ReduceType::SUM>", f32, 8, np.sum, 0),
    grouped("ReduceDataBlock<ReduceType::SUM>", u16, 16, np.sum, 0, u32),
    grouped("ReduceDataBlock<ReduceType::MAX>", f16, 16, np.max, -np.inf),
    grouped("ReduceDataBlock<ReduceType::MIN>", i32, 8, np.min, 2**31 - 1),
    grouped("PairReduceElem", f32, 2, np.sum, 0),
    histogram(0, "FREQUENCY"),
    histogram(1, "ACCUMULATE"),
    moved("duplicate", "Duplicate(d, 7); Duplicate(e, -2, m);", i8, lambda a, b: [0 * a + 7, zeroed(0 * a - 2)]),
    moved(
        "duplicate_merging",
        "d = a; Duplicate<half, MaskMergeMode::MERGING>(d, 0.5f, m);",
        f16,
        lambda a, b: zeroed(0 * a + 0.5, a),
    ),
    moved("duplicate_an_element", "Duplicate(d, a, m);", u64, lambda a, b: zeroed(0 * a + a[0])),
    vf(
        "duplicate_into_a_pair",
        "RegTensor<int64_t, RegTraitNumTwo> d; Duplicate(d, -(5ll << 33) - 1, m); put(z, d);",
        z=Out(zeroed(np.full(64, -(5 << 33) - 1))),
    ),
    moved("select", "Select(d, a, b, m);", i16, zeroed),
    moved("interleave", "Interleave(a, b, a, b); d = a; e = b;", u8, lambda a, b: np.stack([a, b], 1)),
    moved("deinterleave", "DeInterleave(d, e, a, b);", f32, lambda a, b: np.concatenate([a, b]).reshape(-1, 2).T),
    moved(
        "pack",
        "Pack(d, a); Pack<uint16_t, int32_t, HighLowPart::HIGHEST>(e, a);",
        i32,
        lambda a, b: [a, 0 * a, 0 * a, a],
        u16,
    ),
    moved(
        "unpack_signed", "UnPack(d, a); UnPack<int16_t, int8_t, HighLowPart::HIGHEST>(e, a);", i8, lambda a, b: a, i16
    ),
    moved("unpack_unsigned", "UnPack(d, a);", u32, lambda a, b: a[:32], u64),
    vf(
        "unpack_and_pack_a_pair",
        """RegTensor<int64_t, RegTraitNumTwo> d; RegTensor<uint32_t> e;
        UnPack(d, get(x)); put(z, d); Pack(e, d); put(w, e);""",
        x=WORDS,
        z=Out(WORDS.astype(i64)),
        w=Out(WORDS.view(u32)),
    ),
    moved("gather_in_a_register", "Gather(d, a, b);", u16, lambda a, b: a[b % 128]),
    moved("squeeze", "Squeeze(d, a, m);", f32, lambda a, b: padded(a[active(f32)], f32)),
    moved("unsqueeze", "Unsqueeze(d, m);", i16, lambda a, b: active(i16).cumsum() - active(i16)),
    vf(
        "createmask",
        " ".join(f"put(z, CreateMask<float, MaskPattern::{name}>(), {index});" for index, name in enumerate(PATTERNS)),
        z=Out([mask_of(flags) for flags in PATTERNS.values()]),
    ),
    vf(
        "updatemask",
        "uint32_t left = 128 + 37; for (int i = 0; i < 3; ++i) put(z, UpdateMask<half>(left), i);",
        z=Out([mask_of(np.arange(128) < count) for count in (128, 37, 0)]),
    ),
    masked(
        "movemask",
        "d = MoveMask<float>();",
        np.repeat(np.isin(LANE, [0, 2, 63]), 4),
        before="SetVectorMask<float>(0, 0x8000000000000005);",
        after="ResetMask();",
    ),
    vf(
        "maskgenwithregtensor",
        "MaskReg d; MaskGenWithRegTensor<int32_t, 5>(d, get(x)); put(z, d);",
        x=WORDS,
        z=Out(packed(np.repeat(np.unpackbits(WORDS.view(u8)[40:48], bitorder="little"), 4))),
    ),
    masked("and_or_masks", "And(d, a, b, m); Or(e, a, b, m);", [A & B & BITS, (A | B) & BITS]),
    masked("xor_not_masks", "Xor(d, a, b, m); Not(e, a, m);", [(A ^ B) & BITS, ~A & BITS]),
    masked("move_select_masks", "Move(d, a, m); Select(e, a, b, m);", [A & BITS, np.where(BITS, A, B)]),
    masked("interleave_masks", "Interleave<float>(d, e, a, b);", np.stack([A.reshape(-1, 4), B.reshape(-1, 4)], 1)),
    masked("deinterleave_masks", "DeInterleave<half>(d, e, a, b);", np.reshape([A, B], (-1, 2, 2)).swapaxes(0, 1)),
    masked("pack_masks", "Pack(d, a); Pack<HighLowPart::HIGHEST>(e, a);", np.array([[1], [0], [0], [1]]) * A[::2]),
    masked(
        "unpack_masks", "UnPack(d, a); UnPack<HighLowPart::HIGHEST>(e, a);", [first_bits(A[:128]), first_bits(A[128:])]
    ),
    vf(
        "asc_dump",
        "asc_dump_reg<int32_t>(get(x), 7, 3);",
        x=LANE.astype(i32) - 1,
        prints="[AIV Block 0/1] DumpTensor: desc=7, data_type=int32, position=REG, dump_size=3\n"
        "[AIV Block 0/1] [-1, 0, 1]\n",
    ),
)
