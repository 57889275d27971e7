import numpy as np

from ascendc.cases import A2, A950, Case, Out, Scratch, bf16, f16, f32, i8, ramp, table, u8, u32, u64
from ascendc.lib.routines import least, near, noise, wide
from narrow_floats import CODES, VALUES, encode, pack, random_codes

X, SCALES, OFFSETS = 60 * noise(64, 64), noise(64), noise(64, seed=1)
SUMS = np.int32(1000 * noise(4, 24))
LONG = 60 * noise(9001)


def saturated(values):
    return Out(i8(np.clip(values, -128, 127)))


def in_half(x, scale, offset):
    return saturated(np.rint(f16(x) * f16(scale) + f16(offset)))


def quantize_by_group(name, config, policy, blocks, rounds=np.rint, **options):
    scales, offsets = (noise(64 // blocks[0], 64 // blocks[1], seed=seed) for seed in (0, 1))
    scale, offset = (np.kron(values, np.ones(blocks, f32)) for values in (scales, offsets))
    y = saturated(rounds(X * scale + (offset if "true" in config else 0)))
    types = f"int8_t, float, float, false, AscendQuantConfig{{{config}}}, AscendQuantPolicy::{policy}"
    body = f"AscendQuant<{types}>(y, x, s, o, {{64, 64, 4096, 32}});"
    return Case(name, body, x=X, s=scales, o=offsets, y=y, **{"chips": A950} | options)


WEIGHTS, NIBBLES = i8(np.clip(X, -128, 127)), i8(np.clip(X / 16, -8, 7))
BLOCKS = {"PER_CHANNEL": (64, 1), "PER_TOKEN": (1, 64), "PER_GROUP": (1, 32)}


def parameters(blocks, make=f32):
    """Scales and offsets with one element for each block, and the same stretched over the data."""
    given = [noise(64 // blocks[0], 64 // blocks[1], make=make, seed=seed) for seed in (0, 1)]
    return {"s": given[0], "o": given[1]}, *(np.kron(f32(values), np.ones(blocks, f32)) for values in given)


def by_policy(routine, policy, config, x, expected):
    tensors, scale, offset = parameters(BLOCKS[policy]) if policy in BLOCKS else ({}, f32(0.5), f32(3))
    call = f"{routine}<{routine}Config{{{routine}Policy::{policy}, {config}}}>"
    body = f"{call}(y, x, {'s, o' if tensors else '0.5F, 3.0F'}, {{64, 64, 32}});"
    chips = {"only": A950} if policy == "PER_TENSOR" else {"chips": A950}
    return Case(f"{routine}_{policy}", body, x=x, y=expected(scale, offset), **tensors, **chips)


def antiquant(name, make, blocks, transposed, scratch=0, by_shape_info=False):
    tensors, scale, offset = parameters(blocks, make)
    shape = ", ".join(map(str, tensors["s"].shape * 2))
    t, part = least(scratch, 0)
    body = f"AscendAntiQuant<int8_t, decltype(y)::PrimType, {str(transposed).lower()}>"
    body += f"(y, x, o, s, {part}, 64, {{{'' if by_shape_info else shape}}});"
    if by_shape_info:
        body = f"const uint32_t shape[] = {{{shape}}};\no.SetShapeInfo(ShapeInfo(2, shape));\n{body}"
    # A2 rounds a half twice.
    y = Out(make((WEIGHTS + offset) * scale), rtol=2e-3 if make is f16 else 0)
    return Case(name, body, x=WEIGHTS, t=t, y=y, **tensors)


def rows(values, pitch, make):
    return Out({row * pitch: make(part) for row, part in enumerate(values)}, size=len(values) * pitch)


test_call = table(
    Case("one_scale", "AscendQuant(y, x, 1.1F, 0.3F);", x=LONG, y=in_half(LONG, 1.1, 0.3)),
    Case(
        "one_scale_with_a_count",
        "AscendQuant(y, x, t, 1.1F, 0.3F, 64);",
        x=f16(X),
        t=Scratch(512),
        y=in_half(X[0], 1.1, 0.3),
    ),
    Case(
        "a_constant_count",
        "AscendQuant<half, false, AscendQuantConfig{64, 0, 0, 512}>(y, x, 1.1F, 0.3F, 32);",
        x=f16(X),
        y=in_half(X[0], 1.1, 0.3),
    ),
    Case(
        "scales_and_one_offset",
        "AscendQuant(y, x, s, half(2), 64, 4096);",
        x=f16(X),
        s=f16(SCALES),
        y=in_half(X, SCALES, 2),
    ),
    Case("scales_and_offsets", "AscendQuant(y, x, s, o);", x=X, s=SCALES, o=OFFSETS, y=in_half(X, SCALES, OFFSETS)),
    Case(
        "bfloat16_with_the_result_named",
        "AscendQuant<int8_t, bfloat16_t>(y, x, 2.0F, 1.0F);",
        x=bf16(X),
        y=saturated(np.rint(2 * wide(bf16(X)) + 1)),
        only=A950,
    ),
    Case(
        "part_of_a_row", "AscendQuant(y, x, s, 0.0F, 64, 96);", x=X, s=SCALES, y=Scratch(96, i8), fault="field-overflow"
    ),
    quantize_by_group("by_row", "true", "PER_TOKEN", (1, 64), chips=(A2, A950), only=A950),
    quantize_by_group("by_groups_of_columns", "false, 1, RoundMode::CAST_FLOOR", "PER_GROUP", (1, 32), np.floor),
    quantize_by_group("by_groups_of_rows", "true, 0", "PER_GROUP", (32, 1)),
    Case(
        "dequantize",
        "AscendDequant(y, x, s, {4, 24, 24});",
        x=SUMS,
        s=bf16(SCALES),
        y=near(SUMS * wide(bf16(SCALES[:24]))),
    ),
    Case(
        "dequantize_by_a_number",
        "AscendDequant(y, x, 0.5F, t, {4, 24, 24});",
        x=SUMS,
        t=Scratch(480),
        y=Out(f32(SUMS / 2)),
    ),
    Case(
        "dequantize_pads_narrow_rows",
        "AscendDequant(y, x, s, {4, 24, 24});",
        x=SUMS,
        s=SCALES,
        y=rows(f32(SUMS) * SCALES[:24], 32, bf16),
    ),
    Case(
        "dequantize_by_the_low_halves_of_longs",
        "AscendDequant(y, x, s, 16);",
        x=SUMS,
        s=u64(SCALES.view(u32)) | u64(5 << 32),
        y=Out(f16(f32(SUMS).reshape(6, 16) * SCALES[:16])),
    ),
    Case(
        "dequantize_part_of_a_single_row",
        "AscendDequant<float, float, DEQUANT_WITH_MULTI_ROW>(y, x, s, {1, 96, 8});",
        x=SUMS,
        s=ramp(8),
        y=Out(f32(SUMS[0, :8] * ramp(8)), size=96, ignore_rest=True),
    ),
    Case(
        "dequantize_with_little_scratch",
        "AscendDequant(y, x, 0.5F, t, {4, 24, 24});",
        x=SUMS,
        t=Scratch(32),
        y=Out(f32(SUMS / 2)),
        chips=A2,
        findings=[("buffer-overrun", "may need 480")],
    ),
    Case(
        "dequantize_by_row",
        "AscendDequant<float, int32_t, float, AscendDeQuantConfig{}, AscendDeQuantPolicy::PER_TOKEN>"
        "(y, x, s, s, {4, 24, 72});",
        x=SUMS,
        s=ramp(4),
        y=Out(f32(SUMS[:3] * ramp(3)[:, None]), size=96),
        only=A950,
    ),
    *(
        case
        for policy in ("PER_TENSOR", *BLOCKS)
        for case in (
            by_policy("Quantize", policy, "true, RoundMode::CAST_CEIL", X, lambda s, o: saturated(np.ceil(X * s + o))),
            by_policy("Dequantize", policy, "false", np.int32(X), lambda s, o: Out(f32(np.int32(X)) * s)),
            by_policy("AntiQuantize", policy, "true", WEIGHTS, lambda s, o: Out(bf16((WEIGHTS + o) * s))),
        )
    ),
    antiquant("antiquant_by_channel", f16, (64, 1), False),
    antiquant("only_the_offsets_have_a_shape", f16, (64, 1), False, by_shape_info=True),
    antiquant("antiquant_by_groups_of_rows", bf16, (16, 1), False, 8 * 256 + 256 * 64),
    antiquant("antiquant_transposed", bf16, (1, 32), True, 320 * 128),
    Case(
        "antiquant_by_one_scale",
        "AscendAntiQuant<int8_t, bfloat16_t, false>(y, x, bfloat16_t(0.5F), t, 1);",
        x=i8(LONG[:8224]),
        t=Scratch(128),
        y=Out(bf16(i8(LONG[:8224]) / 2)),
    ),
    Case(
        "antiquant_of_int4",
        "AscendAntiQuant<int4b_t, half, false>(y, x.ReinterpretCast<int4b_t>(), half(1), half(2), 64);",
        x=u8(NIBBLES[:, ::2] & 15) | u8(NIBBLES[:, 1::2]) << 4,
        y=Out(f16(2 * (NIBBLES + 1))),
        only=A2,
    ),
    Case(
        "antiquant_by_transposed_groups",
        "AscendAntiQuant<float, int8_t, float, AscendAntiQuantConfig{false, true}, AscendAntiQuantPolicy::PER_GROUP>"
        "(y, x, s, o, {64, 64, 4096, 32});",
        x=WEIGHTS,
        y=Out(WEIGHTS * parameters((32, 1))[1], atol=1e-30),
        only=A950,
        **parameters((32, 1))[0],
    ),
    Case(
        "antiquant_with_no_shape",
        "AscendAntiQuant<int8_t, half, false>(y, x, s, s, 64);",
        x=WEIGHTS,
        s=f16(SCALES),
        y=Scratch(4096, f16),
        fault=("field-overflow", "0 x 0"),
    ),
)


def to_narrow(name, to, call, values, mode="RINT", **tensors):
    codes = encode(to, values, mode)
    y = Out(pack(codes) if to.startswith("fp4") else codes)
    return Case(name, f"using T = {to}; auto q = y.ReinterpretCast<T>(); {call};", y=y, chips=A950, **tensors)


def from_narrow(name, source, call, result, **tensors):
    codes = random_codes(source, (64, 64))
    x = pack(codes) if source.startswith("fp4") else codes
    body = f"using T = {source}; auto q = x.ReinterpretCast<T>(); {call};"
    return Case(name, body, x=x, y=Out(result(f32(VALUES[source][codes]))), chips=A950, **tensors)


BY_GROUP, EXPONENTS = noise(64, 2) / 8, CODES[::2].reshape(64, 2) | u8([0, 1])
MX = f32(VALUES["fp8_e8m0_t"][EXPONENTS])
E8M0 = "s.ReinterpretCast<fp8_e8m0_t>()"


def by_mx_scales(values, by_rows=True):
    with np.errstate(over="ignore"):
        return bf16(values * (np.repeat(MX, 32, 1) if by_rows else np.repeat(MX.reshape(2, 64), 32, 0)) + 0)


test_narrow_floats = table(
    to_narrow("e4m3_by_tensor", "fp8_e4m3fn_t", "AscendQuant(q, x, 2.0F, 1.0F)", X * 2 + 1, x=X),
    to_narrow(
        "e5m2_by_channel",
        "fp8_e5m2_t",
        "AscendQuant<T, float>(q, x, s, o)",
        X * SCALES + OFFSETS,
        x=X,
        s=SCALES,
        o=OFFSETS,
    ),
    *(
        to_narrow(
            f"hifloat8_{asked}",
            "hifloat8_t",
            f"Quantize<QuantizeConfig{{QuantizePolicy::PER_TOKEN, false, RoundMode::CAST_{asked}}}>"
            "(q, x, s, 0, {64, 64})",
            X * SCALES[:, None],
            mode,
            x=X,
            s=SCALES,
        )
        for asked, mode in (("RINT", "ROUND"), ("HYBRID", "HYBRID"))
    ),
    to_narrow(
        "fp4_by_group",
        "fp4x2_e2m1_t",
        "AscendQuant<T, float, float, false, AscendQuantConfig{true, 1, RoundMode::CAST_FLOOR}, "
        "AscendQuantPolicy::PER_GROUP>(q, x, s, s, {64, 64, 4096, 32})",
        X * np.repeat(BY_GROUP, 32, 1),
        "FLOOR",
        x=X,
        s=BY_GROUP,
    ),
    from_narrow(
        "from_hifloat8",
        "hifloat8_t",
        "AscendAntiQuant<T, half, false>(y, q, half(1), half(0.5F), 64)",
        lambda x: f16((x + 1) / 2),
    ),
    from_narrow(
        "from_e4m3_by_row",
        "fp8_e4m3fn_t",
        "AntiQuantize<AntiQuantizeConfig{AntiQuantizePolicy::PER_TOKEN, false}>(y, q, s, s, {64, 64})",
        lambda x: x * SCALES[:, None],
        s=SCALES,
    ),
    from_narrow(
        "from_fp4_by_group",
        "fp4x2_e1m2_t",
        f"AntiQuantize<AntiQuantizeConfig{{AntiQuantizePolicy::PER_GROUP, false}}>(y, q, {E8M0}, 0, {{64, 64, 32}})",
        by_mx_scales,
        s=EXPONENTS,
    ),
    from_narrow(
        "from_fp4_by_blocks_of_rows",
        "fp4x2_e2m1_t",
        f"AscendAntiQuant<T, bfloat16_t, false>(y, q, {E8M0}, 64)",
        lambda x: by_mx_scales(x, False),
        s=EXPONENTS,
    ),
)
