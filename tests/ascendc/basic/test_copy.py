from ascendc.cases import A2, A950, Case, In, Out, bf16, f32, ramp, table

test_call = table(
    Case("by_count", "DataCopy(y, x, 16);", x=In(ramp(16), "GM"), y=Out(ramp(16), size=24)),
    Case("within_ub", "DataCopy(y, x, 16);", x=ramp(16, bf16), y=Out(ramp(16, bf16))),
    Case(
        "count_drops_a_partial_block",
        "DataCopy(y, x, 13);",
        x=ramp(16),
        y=Out(ramp(8), "GM", size=16),
        findings=[("copy-truncated", "last 20")],
    ),
    Case("off_a_block", "DataCopy(y[1], x, 8);", x=ramp(8), y=ramp(16), fault="misaligned-local"),
    Case(
        "transposing_loops",
        "DataCopy<float, 2>(y, x, {{{2, 1}, {1, 2}, {2, 2}, {0, 0}, {0, 0}}, 0.0F});",
        x=In(ramp(4), "GM"),
        y=Out(f32([1, 3, 2, 4])),
        only=A950,
    ),
    Case("mixed", "if ASCEND_IS_AIV { DataCopy(y, x, 8); }", x=ramp(8), y=Out(ramp(8)), cores="mix_1_1", chips=A2),
    Case("mixed_dtypes", "DataCopy(y, x, 16);", x=ramp(16), y=ramp(16, bf16), compile_error="DataCopy", chips=A2),
)
