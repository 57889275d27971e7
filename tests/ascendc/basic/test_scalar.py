"""scalar.h, std.h and utilities.h."""

import numpy as np

from ascendc.cases import A2, A950, Case, Out, bf16, f16, f32, i16, i64, ramp, table, u16


def gives(name, values, make=i64, **options):
    """Each C++ expression must have its value."""
    stores = "".join(f"y.SetValue({index}, ({text})); " for index, text in enumerate(values))
    return Case(name, stores, y=Out(make(list(values.values()))), **options)


def to_int(mode, value):
    return f"ScalarCast<float, int32_t, RoundMode::CAST_{mode}>({value})"


def limits(name, kind, make, info):
    values = {"Max": info.max, "Lowest": info.min, "Min": info.smallest_normal, "DeNormMin": info.smallest_subnormal}
    values |= {"Infinity": np.inf, "NegativeInfinity": -np.inf, "QuietNaN": np.nan, "SignalingNaN": np.nan}
    return gives(name, {f"NumericLimits<{kind}>::{call}()": value for call, value in values.items()}, make, chips=A950)


test_call = table(
    gives(
        "divisions",
        {
            "DivCeil(33, 16)": 3,
            "Ceil(32, 16)": 2,
            "AlignUp(33, 16)": 48,
            "CeilDivision(17, 16)": 2,
            "CeilDivision(5, 0)": 0,
            "CeilDiv(int64_t{1} << 40, 3)": 366503875926,
            "CeilAlign(17U, 16)": 32,
        },
    ),
    gives("min_and_max", {"min(3, 2U)": 2, "max(int64_t{-3}, -4)": -3, "Std::min(5, 6)": 5, "Std::max(5, 6)": 6}),
    gives(
        "own_templates_win",
        {"min(1U, 2U)": 7, "CeilAlign(1, 2)": 8},
        declare="""
          template <class A, class B> constexpr int min(const A&, const B&) { return 7; }
          template <class T> constexpr int CeilAlign(T, T) { return 8; }
          using ::min, AscendC::CeilAlign;""",
    ),
    gives(
        "cast_to_int32",
        {
            to_int("RINT", 2.5): 2,
            to_int("ROUND", 2.5): 3,
            to_int("FLOOR", -2.5): -3,
            to_int("CEIL", 2.1): 3,
            to_int("RINT", "1e20F"): 2**31 - 1,
            to_int("RINT", "NAN"): 0,
            "Cast<float, int32_t, RoundMode::CAST_RINT>(3.5F)": 4,
        },
    ),
    gives(
        "cast_to_half",
        {
            f"ScalarCast<float, half, RoundMode::CAST_ODD>({x})": y
            for x, y in {"1.0001F": 1 + 2**-10, "2.0F": 2, "1e10F": 65504, "-1e-20F": -(2**-24)}.items()
        },
        f16,
    ),
    Case("cast_that_truncates", to_int("TRUNC", 1) + ";", compile_error="the scalar unit converts", chips=A2),
    gives("bfloat16", {"ToFloat(ToBfloat16(257.0F))": 256, "Cast(Cast(259.0F))": 260}, f32),
    gives(
        "bit_counts",
        {
            "GetBitCount<1>(0xf0)": 4,
            "ScalarGetCountOfValue<0>(0xf0)": 60,
            "GetSFFValue<1>(0xf0)": 4,
            "ScalarGetSFFValue<1>(0)": -1,
            "GetSFFValue<0>(7)": 3,
            "CountLeadingZero(0)": 64,
            "ScalarCountLeadingZero(0xf0)": 56,
            "CountBitsCntSameAsSignBit(-256)": 55,
            "CountBitsCntSameAsSignBit(-1)": -1,
        },
    ),
    gives(
        "bit_counts_by_builtins",
        {"clz(0xf0)": 56, "sff0(7)": 3, "sff1(0xf0)": 4, "bcnt0(0xf0)": 60, "bcnt1(0xf8)": 5, "sflbits(-256)": 55},
    ),
    gives("the_compilers_name_for_bfloat16", {"ToFloat(__bf16(ToBfloat16(257.0F)))": 256}, f32),
    gives(
        "bits_as_another_type",
        {
            "GetScalarBitcodeValue(1.0F)": 0x3F800000,
            "GetScalarBitcodeValue<uint32_t, float>(F32_NEG_INF) == -INFINITY": 1,
        },
    ),
    gives(
        "constants",
        {
            "B16_DATA_NUM_PER_BLOCK": 16,
            "B32_DATA_NUM_PER_BLOCK": 8,
            "HALF_FACTOR": 2,
            "PAD_SIZE": 4,
            "BRCB_BROADCAST_NUMBER": 8,
            "DEFAULT_DATA_COPY_NBURST": 1,
            "DEFAULT_DATA_COPY_STRIDE": 0,
            "AscendCUtils::GetC0Count(sizeof(half))": 16,
        },
    ),
    gives(
        "traits",
        {
            "SizeOfBits<int4b_t>::value": 4,
            "SizeOfBits<float16_t>::value": 16,
            "Std::IsSame<float32_t, float>::value": 1,
            "Std::is_one_of_v<int, half, float>": 0,
            "Std::is_floating_point_v<half>": 1,
            "IsSameType<int, int>::value": 1,
            "sizeof(Conditional<false, char, int>::type)": 4,
            "Std::get<1>(Std::make_tuple(1, 2))": 2,
            "Std::abs(-3)": 3,
            "Std::sqrt(9.0F)": 3,
        },
    ),
    limits("limits_of_half", "half", f16, np.finfo(np.float16)),
    limits("limits_of_float", "float", f32, np.finfo(np.float32)),
    gives("limits_of_bfloat16", {"NumericLimits<bfloat16_t>::Max()": 255 * 2.0**120}, bf16, chips=A950),
    gives(
        "limits_of_integers",
        {"NumericLimits<int16_t>::Max()": 32767, "NumericLimits<int16_t>::Min()": -32768},
        i16,
        chips=A950,
    ),
    Case("limit_fills_a_tensor", "NumericLimits<half>::Lowest(y, 3);", y=Out(f16([-65504] * 3)), chips=A950),
    Case(
        "set_mask",
        """
         AscendCUtils::SetMask<half>(3);
         Adds<half, false>(y, x, half(1), MASK_PLACEHOLDER, 1, {1, 1, 8, 8});
         AscendCUtils::SetMask<half>(0, 32);
         Adds<half, false>(y, x, half(1), MASK_PLACEHOLDER, 1, {1, 1, 8, 8});
         ResetMask();""",
        x=ramp(128, f16),
        y=Out({0: f16([2, 3, 4]), 5: f16([7])}, size=128),
    ),
    Case(
        "count_of_gather_mask",
        "uint64_t count; GatherMask(t, x, 1, false, 0, {1, 1, 8, 0}, count); "
        "y.SetValue(0, AscendCUtils::GetRsvdCnt());",
        x=ramp(128, u16),
        t=ramp(128, u16),
        y=Out(i64([64])),
    ),
)
