import numpy as np

from ascendc.cases import A2, A950, Case, Out, Scratch, bf16, f16, f32, i32, ramp, table, u8, u16, u32
from ascendc.lib.routines import noise

RANDOM = np.random.default_rng(0)
X = f32([-3, -1, 0, 2, 5, np.nan, np.inf])


def drop_out(name, rows, columns, mask_bytes, by_bits, make=f32, call="DropOut(y, x, mask, 0.5F, {});", **options):
    x = noise(rows, columns, make=make)
    mask = RANDOM.integers(0, 256 if by_bits else 2, (rows, mask_bytes), u8)
    keeps = (np.unpackbits(mask, axis=1, bitorder="little") if by_bits else mask)[:, :columns]
    body = call.replace("{}", f"{{{rows}, {columns}, {mask_bytes}}}")
    return Case(name, body, x=x, mask=mask, y=Out(make(np.where(keeps, f32(x) * 2, 0))), **options)


def select(name, call, make, mask_make, rows, columns, mask_columns, scratch=1024, then="", **options):
    x = noise(rows, columns, make=make)
    mask = mask_make(RANDOM.choice([0, 0, 1, np.iinfo(mask_make).max], (rows, mask_columns)))
    is_set = mask[:, :columns] != 0
    y = np.where(is_set == call.endswith("x"), x, make(7))
    body = f"{call}, mask, t, {{{rows}, {columns}, {mask_columns}}});{then}"
    if then:
        options["z"] = Out(mask[0, :32], "GM")
    return Case(name, body, x=x, mask=mask, t=Scratch(scratch), y=Out(y), **options)


READ_MASK = "\ndrain();\nDataCopy(z, mask, 32);"

test_call = table(
    Case("clamp_max", "ClampMax(y, x, 1.0F, 7);", x=X, y=Out(np.minimum(X, 1))),
    Case(
        "clamp_min_leaves_its_scratch",
        "ClampMin(y, x, t, half(0), 7);",
        x=f16(X),
        t=Out(u8([9]), before=u8([9])),
        y=Out(np.maximum(f16(X), 0)),
    ),
    Case(
        "clamp_max_in_place",
        "ClampMax(x, x, 1.0F, 7);",
        x=Out(np.minimum(X, 1), before=X),
        findings=[("operand-overlap", "warning")],
    ),
    Case("clamp_max_of_integers", "ClampMax(y, x, 1, 8);", x=ramp(8, i32), y=Scratch(8, i32), fault="unsupported"),
    Case("clamp", "Clamp(y, x, -1.0F, 2.0F, 7);", x=X, y=Out(np.clip(X, -1, 2)), only=A950),
    Case(
        "clamp_with_crossed_limits",
        "Clamp(y, x, low, 3U, 3);",
        x=u32([1, 2, 9]),
        low=u32([2, 5, 0]),
        y=Out(u32([2, 3, 3])),
        chips=A950,
    ),
    drop_out("drop_out_by_bytes", 3, 40, 40, False),
    drop_out("drop_out_by_padded_bytes", 3, 16, 32, False, f16),
    drop_out("drop_out_by_bits", 4, 256, 32, True),
    drop_out("drop_out_by_padded_bits", 3, 72, 32, True),
    drop_out(
        "drop_out_in_a_named_mode",
        3,
        16,
        32,
        True,
        call="DropOut<float, false, 4>(y, x, mask, t, 0.5F, {});",
        t=Scratch(512),
    ),
    drop_out("drop_out_of_bfloat16", 2, 32, 32, False, bf16, only=A950),
    drop_out(
        "drop_out_with_too_little_scratch",
        2,
        32,
        32,
        False,
        call="DropOut(y, x, mask, t, 0.5F, {});",
        t=Scratch(32),
        chips=A2,
        fault="buffer-overrun",
    ),
    select("select_the_scalar_where_set", "Select(y, x, 7.0F", f32, u8, 3, 32, 32),
    select("select_the_tensor_where_set", "SelectWithBytesMask(y, half(7), x", f16, u16, 3, 16, 32),
    select("select_by_words_in_pieces", "Select(y, x, half(7)", f16, u32, 130, 128, 128),
    select(
        "select_packs_a_padded_mask",
        "Select(y, x, 7.0F",
        f32,
        u8,
        3,
        8,
        32,
        then=READ_MASK,
        chips=A2,
        findings=["uninit-read"],
    ),
    select("select_can_keep_its_mask", "Select<float, uint8_t, false>(y, x, 7.0F", f32, u8, 3, 8, 32, then=READ_MASK),
    Case(
        "select_with_too_short_a_mask",
        "Select(x, x, 7.0F, mask, t, {1, 64, 32});",
        x=ramp(64),
        mask=ramp(32, u8),
        t=Scratch(1024),
        fault="field-overflow",
    ),
)
