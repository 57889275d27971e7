import numpy as np

from ascendc.cases import A2, A950, Case, Out, Scratch, cpp_type, f16, f32, i8, i16, i32, i64, ramp, table, u8
from ascendc.lib.routines import near, noise, wide

FUNCTIONS = {"Sum": np.sum, "Max": np.max, "Min": np.min, "Prod": np.prod, "Mean": np.mean}
TRUTHS = {"Any": np.any, "All": np.all}


def reduction(name, op, pattern, x, columns=None, *, padded=True, reuses=False, scratch=None, **options):
    columns = columns or x.shape[1]
    y = (FUNCTIONS | TRUTHS)[op](wide(x)[:, :columns], axis=pattern.index("R"))
    call = f"Reduce{op}<{cpp_type(x.dtype)}, Pattern::Reduce::{pattern}, {str(reuses).lower()}>"
    body = f"const uint32_t shape[] = {{{len(x)}, {columns}}};\n"
    body += f"{call}(y, x, {'t, ' if scratch else ''}shape, {str(padded).lower()});"
    expected = near(y) if x.dtype == f32 else Out(y.astype(x.dtype))
    return Case(name, body + options.pop("then", ""), x=x, t=Scratch(scratch or 32), y=expected, **options)


ONES = np.ones((2, 8), f32)
MANY = f16(np.arange(4000).reshape(250, 16) % 97)
FLAGS = np.outer(np.arange(5) != 2, np.arange(96) % 7 != 3) | (np.arange(5) == 4)[:, None] | (np.arange(96) == 0)
IN_PLACE = "const uint32_t shape[] = {{40, 24}};\nReduceSum<float, Pattern::Reduce::{}, true>(x, x, shape, true);"

test_call = table(
    *(
        reduction(f"{op.lower()}_{pattern.lower()}{name}", op, pattern, noise(5, 72), scratch=scratch)
        for op in FUNCTIONS
        for pattern, name, scratch in [("AR", "", 1280), ("RA", "_with_hidden_scratch", None)]
    ),
    reduction("any_of_floats", "Any", "RA", f32(~FLAGS), scratch=4 * 384),
    reduction("all_of_floats", "All", "AR", f32(FLAGS), scratch=5 * 256),
    reduction("any_of_bytes", "Any", "AR", u8(~FLAGS), scratch=2 * 96 + 5 * 32),
    reduction("all_of_bytes", "All", "RA", u8(FLAGS), scratch=4 * 96),
    reduction("all_of_padded_bytes", "All", "AR", u8(FLAGS[:, :32]), 3, chips=A2),
    Case(
        "xor_sum",
        "ReduceXorSum(y, a, b, t, 77);",
        a=ramp(77, i16),
        b=ramp(77, i16, -9),
        t=Scratch(768),
        y=Out(i16([(ramp(77, i16) ^ ramp(77, i16, -9)).sum()])),
    ),
    Case(
        "xor_sum_saturates", "ReduceXorSum(y, a, b, 8201);", a=i16([5] * 8201), b=i16([0] * 8201), y=Out(i16([32767]))
    ),
    reduction("padded_rows", "Sum", "AR", noise(3, 8), 5, chips=A2),
    reduction("rows_are_packed_whatever_the_flag_says", "Sum", "AR", noise(3, 5), chips=A950),
    reduction("packed_rows", "Max", "RA", noise(3, 5), padded=False, only=A950),
    reduction("max_of_halves", "Max", "AR", noise(3, 32, make=f16)),
    reduction("min_of_bytes", "Min", "AR", ramp(64, i8, -20).reshape(2, 32), only=A950),
    reduction("sum_of_longs", "Sum", "RA", ramp(8, i64, 1 << 40).reshape(2, 4), only=A950),
    reduction("sum_of_halves_by_pattern", "Sum", "AR", noise(2, 16, make=f16), fault="unsupported"),
    reduction("mean_of_integers", "Mean", "AR", i32(ONES), fault=("unsupported", "ReduceMean")),
    reduction("too_little_scratch", "Sum", "AR", noise(4, 128), scratch=992, fault=("buffer-overrun", "1024 .* 992")),
    reduction(
        "one_row_with_scratch_for_half_of_it",
        "Sum",
        "AR",
        noise(1, 128),
        scratch=256,
        findings=[("buffer-overrun", "warning.*512")],
    ),
    reduction("a_reused_source_needs_no_scratch", "Sum", "AR", noise(4, 128), reuses=True, scratch=32),
    reduction(
        "a_reused_source_is_left_undefined",
        "Max",
        "AR",
        ONES,
        reuses=True,
        then="\ndrain();\nDataCopy(z, x, 8);",
        z=Out(ONES[0], "GM"),
        findings=["uninit-read"],
    ),
    *(
        Case(
            f"in_place_{pattern.lower()}",
            IN_PLACE.format(pattern),
            findings=[("operand-overlap", "warning")],
            x=near(wide(noise(40, 24)).sum(pattern.index("R")), before=noise(40, 24), ignore_rest=True),
        )
        for pattern in ("AR", "RA")
    ),
    Case(
        "sum", "Sum(y, x, t, {3, 72, 70});", x=noise(3, 72), t=Scratch(384), y=near(wide(noise(3, 72))[:, :70].sum(1))
    ),
    Case("mean", "Mean(y, x, t, {3, 72, 70});", x=noise(3, 72), t=Scratch(32), y=near(noise(3, 72)[:, :70].mean(1))),
    Case("mean_of_many_rows", "Mean(y, x, {250, 16, 3});", x=MANY, y=near(wide(MANY)[:, :3].mean(1), f16)),
    Case(
        "mean_of_halves_added_in_float",
        "Mean<half, float>(y, x, t, {2, 16, 16});",
        x=f16([60000] * 16 + [3] * 16),
        t=Scratch(96),
        y=Out(f16([60000, 3])),
    ),
    Case(
        "mean_with_too_little_scratch",
        "Mean<half, float>(y, x, t, {1, 16, 16});",
        x=ramp(16, f16),
        t=Scratch(32),
        y=Scratch(16, f16),
        fault=("buffer-overrun", "Mean needs 64"),
    ),
    Case(
        "mean_of_long_rows_with_the_scratch_that_the_host_gives",
        "Mean(y, x, t, {1, 1024, 1024});",
        x=np.ones(1024, f32),
        t=Scratch(32),
        y=Out(f32([1])),
        findings=[("buffer-overrun", "warning.*may need 64")],
    ),
    Case("sum_with_hidden_scratch", "Sum(y, x, {2, 8, 5});", x=ramp(16), y=Out(f32([15, 55]))),
    Case(
        "sum_rounds_each_pair_of_halves",
        "Sum(y, x, {1, 16, 4});",
        x=f16([2048, 1, 1, 0] + [9] * 12),
        y=Out(f16([2048])),
    ),
    Case("sum_of_more_than_a_row", "Sum(y, x, {2, 8, 9});", x=ramp(16), y=Scratch(32, f32), fault="field-overflow"),
    Case(
        "sum_with_no_room_in_the_pipe",
        "TBuf<TPosition::VECCALC> rest;\n"
        "pipe.InitBuffer(rest, 192 * 1024 - 4 * 8192 - 32 - 256);\n"
        "Sum(y, x, {1, 8192, 8192});",
        x=np.ones(8192, f32),
        y=Scratch(8, f32),
        chips=A2,
        fault=("local-overflow", "needs 512"),
    ),
    Case(
        "sum_needs_more_than_the_host_says_on_the_950",
        "Sum(y, x, t, {2, 72, 72});",
        x=np.ones(144, f32),
        t=Scratch(32),
        y=Out(f32([72, 72])),
        chips=A950,
        findings=[("buffer-overrun", "error.*needs 256")],
    ),
    Case(
        "a_long_sum_leaves_its_last_count_in_the_mask",
        "Sum(s, x, {1, 320, 320});\nDuplicate<float, false>(y, 1.0F, MASK_PLACEHOLDER, 1, 1, 8);",
        x=np.ones(320, f32),
        s=Out(f32([320])),
        y=Out({0: f32([1]), 2: f32([1])}, size=64),
        chips=A2,
    ),
)
