import numpy as np

from ascendc.cases import A2, A950, Case, Out, bf16, f16, f32, i8, i16, i32, i64, ramp, table, u8, u16

a, b, old = f32([-1.5, 0.25, 2, 7]), f32([2, 4, -0.5, 7]), f32([1, 2, 3, 4])
ties = f32([2.5, -2.5, 3.5, 1.25])
ROUNDED = {"RINT": [2, -2, 4, 1], "FLOOR": [2, -3, 3, 1], "CEIL": [3, -2, 4, 2], "ROUND": [3, -3, 4, 1]}
ROUNDED |= {"TRUNC": [2, -2, 3, 1]}


def cast(name, mode, x, y, before="", **options):
    return Case(name, f"{before}Cast(y, x, RoundMode::CAST_{mode}, {x.size});", x=x, y=Out(y), **options)


def refused_cast(name, mode, x, y, hint):
    return cast(name, mode, x([1, 2]), y([1, 2]), fault=("unsupported", hint))


test_call = table(
    Case("MulAddDst_by_count", "MulAddDst(y, x, z, 4);", x=a, z=b, y=Out(a * b + old, before=old)),
    Case("MulAddDst_widens", "MulAddDst(y, x, z, 4, 1, {1, 1, 1, 8, 4, 4});", x=f16(a), z=f16(b),
         y=Out(a * b + old, before=old)),
    Case("Axpy_of_many", "Axpy(y, x, 0.5f, 1500);", x=ramp(1500), y=Out(1.5 * ramp(1500), before=ramp(1500))),
    Case("Axpy_widens", "Axpy(y, x, half(2), 4, 1, {1, 1, 8, 4});", x=f16(a), y=Out(2 * a + old, before=old)),
    Case("FusedMulAddRelu_by_count", "FusedMulAddRelu(y, x, z, 4);", x=a, z=-b,
         y=Out(np.maximum(a * old - b, 0), before=old)),
    Case("FusedMulAddRelu_by_mask", "FusedMulAddRelu(y, x, z, 4, 1, {});", x=a, z=-b,
         y=Out(np.maximum(a * old - b, 0), before=old)),
    Case("ShiftLeft_by_a_tensor", "ShiftLeft(y, x, z, 3);", x=u16([1, 3, 5]), z=i16([0, 4, 16]), y=Out(u16([1, 48, 0])),
         only=A950),
    Case("ShiftRight_by_a_tensor", "ShiftRight(y, x, z, 2);", x=i32([-64, 64]), z=i32([40, 3]), y=Out(i32([-1, 8])),
         only=A950),
    Case("ShiftRight_rounds", "ShiftRight(y, x, 3, 3, 1, {}, true);", x=i16([11, 12, -12]), y=Out(i16([1, 2, -1])),
         only=A2),
    Case("Duplicate_by_count", "Duplicate(y, 2.5f, 11);", y=Out(f32([2.5] * 11))),
    Case("Duplicate_by_mask", "Duplicate(y, half(3), 2, 2, 1, 1);", y=Out({0: f16([3, 3]), 16: f16([3, 3])})),
    Case("Duplicate_of_an_element", "Duplicate(y, x[3], 5);", x=a, y=Out(f32([7] * 5)), only=A950),
    Case("Duplicate_of_bytes", "Duplicate(y, uint8_t{9}, 5);", y=Out(u8([9] * 5)), only=A950),
    Case("CreateVecIndex_by_count", "CreateVecIndex(y, -2, 70);", y=Out(ramp(70, i32, -2))),
    Case("CreateVecIndex_counts_inactive_lanes", "CreateVecIndex(y, 0, 8, 2, 1, 1);",
         y=Out(i32([*range(8), *range(64, 72)]))),
    Case("CreateVecIndex_by_bits", "uint64_t bits[] = {0b110, 0}; CreateVecIndex(y, 1.0f, bits, 2, 1, 1);",
         y=Out({1: f32([2, 3]), 9: f32([66, 67])})),
    *[cast(f"Cast_{mode}", mode, ties, i32(whole)) for mode, whole in ROUNDED.items()],
    cast("Cast_to_a_whole_float", "FLOOR", f32([2.5, -0.0]), f32([2, 0])),
    cast("Cast_ODD", "ODD", f32([1 + 2**-20]), f16([1 + 2**-10])),
    cast("Cast_NONE_is_exact", "NONE", bf16(a), a),
    cast("Cast_NONE_rounds_to_nearest", "NONE", f16(ties), i8(ROUNDED["RINT"])),
    cast("Cast_to_an_integer_saturates", "RINT", f32([1e9, -1e9, np.nan]), i16([32767, -32768, 0])),
    cast("Cast_to_half_overflows", "NONE", f32([1e9]), f16([np.inf])),
    cast("Cast_to_half_saturates", "NONE", f32([1e9, np.nan]), f16([65504, 0]), "SetCtrlSpr<48, 48>(0);"),
    cast("Cast_between_integers", "NONE", i8([-3, 5]), i32([-3, 5]), only=A950),
    cast("SetDeqScale", "NONE", i32([6, -10]), f16([3, -5]), "SetDeqScale(half(0.5));"),
    cast("Cast_with_no_scale", "NONE", i32([6]), f16([6]), findings=[("suspect-call", "SetDeqScale")]),
    Case("Cast_by_mask", "Cast(y, x, RoundMode::CAST_NONE, 3, 2, {1, 1, 1, 1});", x=ramp(32, f16),
         y=Out({0: ramp(3), 8: ramp(3, start=17)})),
    Case("Cast_of_int64_by_mask", "Cast(y, x, RoundMode::CAST_NONE, 2, 1, {1, 1, 8, 4});", x=i32([-1, 2]),
         y=Out(i64([-1, 2]))),
    Case("Cast_to_int4", "Cast(y.ReinterpretCast<int4b_t>(), x, RoundMode::CAST_RINT, 4);", x=f16([1, -2, 9, -9]),
         y=Out(u8([0xE1, 0x87]))),
    Case("cast_wraps", "SetCtrlSpr<59, 59>(1); Cast(y, x, RoundMode::CAST_NONE, 2); ResetCtrlSpr<59, 59>();",
         x=i32([65537, -3]), y=Out(i16([1, -3])), chips=A950),
    Case("integers_saturate", "SetCtrlSpr<53, 53>(1); Add(y, x, x, 3); ResetCtrlSpr<53, 53>();",
         x=i16([30000, -30000, 4]), y=Out(i16([32767, -32768, 8])), chips=A950),
    refused_cast("exact_cast_with_a_mode", "RINT", f16, f32, "use CAST_NONE"),
    refused_cast("integer_cast_with_a_mode", "TRUNC", i32, i16, "use CAST_NONE"),
    refused_cast("inexact_cast_without_a_mode", "NONE", f32, i32, "name a rounding mode"),
    refused_cast("int64_to_float_without_a_mode", "NONE", i64, f32, "name a rounding mode"),
    refused_cast("odd_is_only_for_half", "ODD", f32, bf16, "another mode"),
    refused_cast("cast_that_no_chip_has", "NONE", i8, f32, "two steps"),
)  # fmt: skip
