from ascendc.cases import A950, Case, Out, f16, f32, i8, i32, i64, table

REUSE = "TBuf<> buffer; pipe.InitBuffer(buffer, 32); Duplicate(buffer.Get<float>(), 0.0f, 8);"
WAIT = "SetFlag<HardEvent::MTE3_V>(0); WaitFlag<HardEvent::MTE3_V>(0);"

test_call = table(
    Case("Fill", "TPipe pipe; Fill(y, 11, 2.5f);", y=Out(f32([2.5] * 11), "GM", size=16)),
    Case("Fill_of_more_than_ub", "Fill(y, 5001, half(-3));", y=Out(f16([-3] * 5001), "GM", size=5008)),
    Case("Fill_of_bytes", "Fill(y, 7, int8_t{-2});", y=Out(i8([-2] * 7), "GM", size=8), only=A950),
    Case("InitGlobalMemory", "InitGlobalMemory(y, 3, -1);", y=Out(i32([-1] * 3), "GM", size=4)),
    Case("InitOutput", "InitOutput(y, 3);", y=Out(f32([0] * 3), "GM", size=4)),
    Case("InitOutput_of_int64", "InitOutput(y, 1100, -(5LL << 32) + 7);", y=Out(i64([-(5 << 32) + 7] * 1100), "GM")),
    Case("one_value_twice_in_a_row", "InitOutput(y, 8, 2.0f); InitOutput(y[8], 24, 2.0f);", y=Out(f32([2] * 32), "GM")),
    Case("two_values_in_a_row", "InitOutput(y, 8, 2.0f); InitOutput(y[8], 8, 3.0f);",
         y=Out(f32([2] * 8 + [3] * 8), "GM"), findings=["pipe-race"]),
    Case("its_ub_is_reused_too_early", "TPipe pipe; Fill(y, 8, 1.0f);" + REUSE, y=Out(f32([1] * 8), "GM"),
         findings=["pipe-race"]),
    Case("its_ub_is_reused_after_a_flag", "TPipe pipe; Fill(y, 8, 1.0f);" + WAIT + REUSE, y=Out(f32([1] * 8), "GM")),
)  # fmt: skip
