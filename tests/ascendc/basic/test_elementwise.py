import numpy as np

from ascendc.cases import A2, A950, Case, Out, f16, f32, i8, i16, i32, i64, ramp, table, u16

a, b = f32([-1.5, 0.25, 2, 7]), f32([2, 4, -0.5, 7])
positive = f32([0.25, 1, 4, 9])
m, n = i16([0x0FF0, -1, 5, -8]), i16([0x00FF, 3, 4, 1])
NAN, INF, TINY = np.nan, np.inf, 1e-40


def relu(x):
    return np.maximum(x, 0)


def both_forms(call, operands, expected, params, only=None, before=None, rtol=0, **tensors):
    """The call by count, and by a mask that leaves out the second lane."""
    masked = {0: expected[:1], 2: expected[2:]}
    by_mask = f"uint64_t bits[2] = {{0b1101, 0}}; {call}(y, {operands}, bits, 1, {params}());"
    return [
        Case(f"{call}_by_count", f"{call}(y, {operands}, 4);", y=Out(expected, before=before, rtol=rtol), only=only,
             **tensors),
        Case(f"{call}_by_mask", by_mask, y=Out(masked, before=before, rtol=rtol), only=only, **tensors),
    ]  # fmt: skip


def unary(call, x, expected, **options):
    return both_forms(call, "x", expected, "UnaryRepeatParams", x=x, **options)


def binary(call, x, z, expected, **options):
    return both_forms(call, "x, z", expected, "BinaryRepeatParams", x=x, z=z, **options)


def with_scalar(call, x, scalar, expected, **options):
    return both_forms(call, f"x, {scalar}", expected, "UnaryRepeatParams", x=x, **options)


test_call = table(
    *binary("Add", a, b, a + b),
    *binary("Sub", a, b, a - b),
    *binary("Mul", a, b, a * b),
    *binary("Div", a, b, a / b),
    *binary("Max", a, b, np.maximum(a, b)),
    *binary("Min", a, b, np.minimum(a, b)),
    *binary("And", m, n, m & n),
    *binary("Or", m, n, m | n),
    *binary("AddRelu", a, -b, relu(a - b)),
    *binary("SubRelu", a, b, relu(a - b)),
    *binary("FusedMulAdd", a, b, a * positive + b, before=positive),
    *binary("MulAddRelu", a, -b, relu(a * positive - b), before=positive),
    *unary("Abs", a, abs(a)),
    *unary("Not", m, ~m),
    *unary("Relu", a, relu(a)),
    *unary("Sqrt", positive, np.sqrt(positive)),
    *unary("Rsqrt", f16(positive), f16(positive**-0.5)),
    *unary("Reciprocal", f16(b), f16(1 / b)),
    *unary("Exp", a, np.exp(a), rtol=3e-7),
    *unary("Ln", positive, np.log(positive), rtol=3e-7),
    *with_scalar("Adds", a, "0.5f", a + 0.5),
    *with_scalar("Subs", a, "0.5f", a - 0.5, only=A950),
    *with_scalar("Muls", a, "0.5f", a / 2),
    *with_scalar("Divs", a, "0.5f", a * 2, only=A950),
    *with_scalar("Maxs", a, "0.5f", np.maximum(a, 0.5)),
    *with_scalar("Mins", a, "0.5f", np.minimum(a, 0.5)),
    *with_scalar("Ands", m, "int16_t{6}", m & 6, only=A950),
    *with_scalar("Ors", m, "int16_t{6}", m | 6, only=A950),
    *with_scalar("LeakyRelu", a, "0.5f", np.where(a < 0, a / 2, a)),
    *with_scalar("ShiftLeft", m, "3", m << 3),
    *with_scalar("ShiftRight", m, "2", m >> 2),
    Case("Neg", "Neg(y, x, 4);", x=a, y=Out(-a), only=A950),
    Case("Prelu", "Prelu(y, x, z, 4);", x=a, z=b, y=Out(np.where(a < 0, a * b, a)), only=A950),
)

KEEPS = "static constexpr {0}Config config{{{0}Algo::PRECISION_1ULP_FTZ_FALSE}};"
SATURATE = "SetCtrlSpr<48, 48>(0);"

test_rule = table(
    # Scalars
    Case("scalar_on_the_left", "Subs(y, 1.0f, x, 4);", x=a, y=Out(1 - a), only=A950),
    Case("scalar_in_ub", "Adds(y, x, z[2], 4);", x=a, z=b, y=Out(a + b[2]), only=A950),
    Case("scalar_in_ub_on_the_left",
         "static constexpr BinaryConfig left{0}; Divs<BinaryDefaultType, true, left>(y, z[1], x, 4);",
         x=a, z=b, y=Out(b[1] / a), only=A950),
    Case("two_scalars", "Adds(y, 1.0f, 2.0f, 4);", y=a, fault=("unsupported", "Duplicate")),
    # Dtypes and forms
    Case("int64_by_count", "Add(y, x, x, 4);", x=ramp(4, i64), y=Out(2 * ramp(4, i64)), only=A950),
    Case("int64_by_mask", "Add(y, y, y, 4, 1, {});", y=ramp(4, i64), chips=A950, fault=("unsupported", "no mask")),
    Case("int64_in_counter_mode", "SetMaskCount(); Abs(y, y, 4, 1, {});", y=ramp(4, i64), fault="unsupported"),
    Case("int8_by_mask", "Abs(y, y, 4, 1, {});", y=ramp(4, i8), chips=A950, fault=("unsupported", "no mask")),
    Case("int32_and_counts_halves", "And(y, x, z, 4);", x=i32([7 << 16] * 4), z=i32([5 << 16] * 4),
         y=Out(i32([5 << 16] * 2), size=4), chips=A2),
    Case("int32_or_counts_elements", "Or(y, x, z, 4);", x=i32(m), z=i32(n), y=Out(i32(m | n)), chips=A950),
    Case("int32_or_by_mask", "Or(y, x, z, 4, 1, {});", x=i32(m), z=i32(n), y=Out(i32(m | n)), only=A950),
    Case("shift_by_the_width", "ShiftRight(y, x, 16, 4);", x=m, y=Out(m >> 15)),
    Case("shift_into_the_sign", "ShiftLeft(y, x, 8, 2);", x=i16([200, -200]), y=Out(i16([-56 * 256, 56 * 256]))),
    Case("shift_beyond_the_width", "ShiftLeft(y, x, 17, 4);", x=u16(m), y=Out(u16([0] * 4)), chips=A950),
    Case("shift_out_of_range", "ShiftLeft(y, y, 17, 4);", y=m, chips=A2, fault=("field-overflow", "shift")),
    Case("negative_shift", "ShiftRight(y, y, -1, 4);", y=m, fault=("field-overflow", "shift")),
    # Special values
    Case("max_keeps_nan", "Max(y, x, z, 2);", x=f32([NAN, 0]), z=f32([1, -0.0]), y=Out(f32([NAN, 0]))),
    Case("leaky_relu_multiplies_minus_zero", "LeakyRelu(y, x, -2.0f, 2);", x=f32([-0.0, 0]), y=Out(f32([0, 0]))),
    Case("a2_rounds_the_product", "FusedMulAdd(y, x, z, 2);", x=f16([1 + 2**-10, 65504]), z=f16([-1 - 2**-9, -INF]),
         y=Out(f16([0, NAN]), before=f16([1 + 2**-10, 65504])), chips=A2),
    Case("the_950_fuses", "FusedMulAdd(y, x, z, 2);", x=f16([1 + 2**-10, 65504]), z=f16([-1 - 2**-9, -INF]),
         y=Out(f16([2**-20, -INF]), before=f16([1 + 2**-10, 65504])), chips=A950),
    Case("a2_keeps_subnormals", "Exp(y, x, 1);", x=f32([-100]), y=Out(f32([np.exp(-100.0)])), chips=A2),
    Case("exp_flushes", "Exp(y, x, 2);", x=f32([-100, 0]), y=Out(f32([0, 1])), chips=A950),
    Case("exp_of_half_flushes", "Exp(y, x, 1, 1, {});", x=f16([-12]), y=Out(f16([0])), chips=A950),
    Case("ln_flushes", "Ln(y, x, 1);", x=f32([TINY]), y=Out(f32([-INF])), chips=A950),
    Case("ln_takes_a_subnormal_half", "Ln(y, x, 1);", x=f16([2**-23]), y=Out(f16([np.log(2**-23)]))),
    Case("sqrt_flushes", "Sqrt(y, x, 1);", x=f32([TINY]), y=Out(f32([0])), chips=A950),
    Case("rsqrt_flushes", "Rsqrt(y, x, 1);", x=f32([TINY]), y=Out(f32([INF])), chips=A950),
    Case("reciprocal_flushes", "Reciprocal(y, x, 1);", x=f32([3e38]), y=Out(f32([0])), chips=A950),
    Case("div_flushes", "Div(y, x, z, 2);", x=f32([1, TINY]), z=f32([-5e-39, TINY]), y=Out(f32([-INF, NAN])),
         chips=A950),
    Case("exp_config_keeps_subnormals", KEEPS.format("Exp") + "Exp<float, config>(y, x, 1);", x=f32([-100]),
         y=Out(f32([np.exp(-100.0)])), only=A950),
    Case("div_config_keeps_subnormals", KEEPS.format("Div") + "Div<float, true, config>(y, x, x, 1, 1, {});",
         x=f32([TINY]), y=Out(f32([1])), only=A950),
    Case("sqrt_config_keeps_half_subnormals", KEEPS.format("Sqrt") + "Sqrt<half, config>(y, x, 1);", x=f16([2**-20]),
         y=Out(f16([2**-10])), only=A950),
    Case("fast_inverse_needs_float",
         "static constexpr RsqrtConfig config{RsqrtAlgo::FAST_INVERSE}; Rsqrt<half, config>(y, y, 1);", y=f16([4]),
         fault="unsupported"),
    # Saturation
    Case("half_saturates", SATURATE + "Mul(y, x, x, 2);", x=f16([300, NAN]), y=Out(f16([65504, 0]))),
    Case("float_does_not_saturate", SATURATE + "Mul(y, x, x, 1);", x=f32([3e38]), y=Out(f32([INF]))),
    Case("product_saturates_first", SATURATE + "FusedMulAdd(y, x, z, 1);", x=f16([300]), z=f16([-65504]),
         y=Out(f16([0]), before=f16([300])), chips=A2),
    Case("not_does_not_saturate", SATURATE + "Not(y, x, 1);", x=u16([0x83FF]).view(f16), y=Out(f16([INF])), chips=A950),
    Case("integers_wrap", "Add(y, x, x, 1);", x=i16([32767]), y=Out(i16([-2]))),
)  # fmt: skip
