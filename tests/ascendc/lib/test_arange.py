from ascendc.cases import A2, A950, Case, Out, Scratch, f16, f32, i8, i16, i32, i64, ramp, table

test_call = table(
    Case("within_a_block", "Arange(y, 1.5F, 0.5F, 5);", y=Out(1 + ramp(5) / f32(2), size=8)),
    Case("whole_blocks_on_a2", "Arange(y, 3, 2, 70);", y=Out(1 + 2 * ramp(72, i32), size=80), chips=A2),
    Case("exact_count_on_the_950", "Arange(y, 3, 2, 70);", y=Out(1 + 2 * ramp(70, i32), size=80), chips=A950),
    Case("halves_by_the_older_name", "ArithProgression(y, half(1), half(1), 32);", y=Out(ramp(32, f16))),
    Case("shorts", "Arange<int16_t>(y, -4, 1, 16);", y=Out(ramp(16, i16, -4))),
    Case("longs", "Arange(y, int64_t{1} << 40, 1, 4);", y=Out(ramp(4, i64, 1 << 40)), only=A950),
    Case("bytes", "Arange<int8_t>(y, 0, 1, 4);", y=Scratch(32, i8), fault=("unsupported", "Arange")),
    Case("a_negative_count", "Arange(y, 0, 1, -1);", y=Scratch(8, i32), fault="field-overflow"),
)
