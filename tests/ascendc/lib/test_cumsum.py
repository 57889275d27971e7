import numpy as np

from ascendc.cases import A950, Case, Out, Scratch, f16, f32, ramp, table

X = ramp(48).reshape(3, 16)
ALONG, DOWN = X.cumsum(1), X.cumsum(0)
SKLANSKY = "CumSumConfig{true, false, false, CumSumAlgorithm::CUMSUM_ALGORITHM_SKLANSKY}"

test_call = table(
    Case(
        "last_axis",
        "CumSum(y, last, x, t, {3, 16});",
        x=X,
        t=Scratch(2048),
        y=Out(ALONG),
        last=Out(ALONG[:, -1], size=16),
    ),
    Case(
        "first_axis_of_halves",
        "CumSum<half, CumSumConfig{false, false, true}>(y, last, x, {3, 16});",
        x=f16(X),
        y=Out(f16(DOWN)),
        last=Out(f16(DOWN[-1])),
    ),
    Case("in_place", "CumSum<float, CumSumConfig{false}>(x, x, x, {3, 16});", x=Out(DOWN, before=X)),
    Case("sklansky", f"CumSum<float, {SKLANSKY}>(y, y, x, {{3, 16}});", x=X, y=Out(ALONG), only=A950),
    Case(
        "last_row_too_short_for_the_vendors_library",
        "CumSum(y, last, x, {3, 16});",
        x=X,
        y=Out(ALONG),
        last=Out(ALONG[:, -1]),
        findings=[("cumsum-last-row", "3 elements.*writes 16")],
    ),
    Case(
        "last_row_too_short",
        "CumSum<float, CumSumConfig{false, false, true}>(y, last, x, {3, 16});",
        x=X,
        y=Scratch(48, f32),
        last=Scratch(8, f32),
        fault=("buffer-overrun", "has 8 elements, but needs 16"),
    ),
    Case(
        "too_little_scratch",
        "CumSum<float, CumSumConfig{}>(x, x, x, t, {3, 16});",
        x=X,
        t=Scratch(2016),
        fault=("buffer-overrun", "needs 2048 .* has 2016"),
    ),
    Case("rows_off_a_block", "CumSum<float, CumSumConfig{}>(x, x, x, {3, 12});", x=X, fault="misaligned-local"),
    Case("integers", "CumSum<int32_t, CumSumConfig{}>(x, x, x, {3, 16});", x=np.int32(X), fault="unsupported"),
)
