import numpy as np

from ascendc.cases import A2, A950, Case, Out, Scratch, f16, f32, i32, table
from ascendc.lib.routines import blocks, near, noise, wide

DECLARE = "constexpr SoftmaxConfig kPacked{true, 0, 0, SOFTMAX_OUTPUT_WITHOUT_BRC};"


def exponentials(x, columns, old_max=-np.inf):
    own_max = wide(x)[:, :columns].max(1, keepdims=True)
    highest = np.maximum(own_max, old_max)
    y = np.exp(wide(x) - highest)
    return y, y[:, :columns].sum(1, keepdims=True), highest, own_max


def softmax(name, body, make, rows, pitch, columns, statistics=None, scratch=4096, **options):
    x = noise(rows, pitch, make=make)
    y, total, highest, _ = exponentials(x, columns)
    tensors = {"x": near(y / total, make, before=x)} if "(x, x" in body else {"x": x, "y": near(y / total, make)}
    if statistics:
        tensors |= {
            "sum": near(blocks(total, statistics), statistics),
            "max": Out(statistics(blocks(highest, statistics))),
        }
    body = body.replace("SHAPE", f"{{{rows}, {pitch}, {rows}, {columns}}}")
    return Case(name, body, t=Scratch(scratch), **tensors, **options)


def flash(
    name,
    make,
    statistics,
    rows,
    pitch,
    columns,
    *,
    updates=True,
    packed=False,
    own=False,
    in_place=False,
    scratch=0,
    **options,
):
    x = noise(rows, pitch, make=make)
    old_max, old_sum = noise(rows, 1, make=statistics) + statistics(2), abs(noise(rows, 1, make=statistics, seed=1))
    y, total, highest, own_max = exponentials(x, columns, wide(old_max) if updates else -np.inf)
    rescale = np.exp(wide(old_max) - highest)
    total += rescale * old_sum if updates else 0

    def laid_out(values, kind=statistics):
        return np.ravel(values) if packed else blocks(values, kind)

    def result(values, kind, old):
        return near(values, kind, before=old if in_place else None)

    tensors = {
        "y": result(y, make, x),
        "sum": result(laid_out(total), statistics, laid_out(old_sum)),
        "max": result(laid_out(highest), statistics, laid_out(old_max)),
        "rescale": near(laid_out(rescale, make), make) if updates else Out(make([7]), before=make([7])),
    }
    if not in_place:
        tensors |= {"x": x, "old_sum": laid_out(old_sum), "old_max": laid_out(old_max)}
    if own:
        tensors["own"] = near(laid_out(own_max), statistics)
    types = f"decltype(y)::PrimType, {str(updates).lower()}, false, false, false{', kPacked' if packed else ''}"
    sources = "y, rescale, sum, max" if in_place else "x, rescale, old_sum, old_max"
    shape = f"{'t, ' if scratch else ''}SoftMaxTiling{{}}, {{{rows}, {pitch}, {rows}, {columns}}}"
    body = f"SoftmaxFlashV2<{types}>(y, {'own, ' if own else ''}sum, max, {sources}, {shape});"
    return Case(name, body, t=Scratch(scratch or 32), **tensors, **options)


PLAIN, WITH_STATISTICS = "SoftMax(y, x, t, {}, SHAPE);", "SoftMax(y, sum, max, x, t, {}, SHAPE);"
MASKED = np.where(np.arange(3)[:, None] == 1, f32(-3.0), noise(3, 8))

test_call = table(
    softmax("softmax_writes_its_padding", PLAIN, f32, 3, 24, 20),
    softmax("softmax_in_place_with_hidden_scratch", "SoftMax(x, x, SoftMaxTiling{}, SHAPE);", f16, 2, 16, 16),
    softmax("softmax_with_statistics", WITH_STATISTICS, f16, 3, 32, 20, f16),
    softmax("softmax_with_float_statistics", WITH_STATISTICS, f16, 3, 32, 20, f32),
    softmax("softmax_with_its_least_scratch", PLAIN, f32, 9, 24, 20, scratch=4 * (8 + 24 + 64), chips=A2),
    softmax("softmax_with_too_little_scratch", PLAIN, f32, 9, 24, 20, scratch=96, fault="buffer-overrun"),
    softmax(
        "softmax_with_scratch_for_one_row_on_the_950",
        PLAIN,
        f32,
        9,
        24,
        20,
        scratch=4 * 24 + 1024,
        chips=A950,
        findings=[("buffer-overrun", "warning.*may need 2240")],
    ),
    softmax(
        "softmax_with_a_constant_shape",
        "SoftMax<float, false, false, SoftmaxConfig{false, 3, 20}>(y, x, t, {});",
        f32,
        3,
        24,
        20,
        chips=A2,
    ),
    softmax(
        "softmax_with_the_shape_of_its_source",
        "const uint32_t padded[] = {3, 24}, real[] = {3, 20};\n"
        "x.SetShapeInfo({2, padded, 2, real, DataFormat::ND});\n"
        "SoftMax(y, x, t, {});",
        f32,
        3,
        24,
        20,
    ),
    softmax(
        "softmax_tiled_for_less_than_a_row",
        "SoftMax(y, x, t, SoftMaxTiling{3, 24}, SHAPE);",
        f32,
        3,
        24,
        20,
        chips=A2,
        findings=[("suspect-call", "covers 0 of the 3")],
    ),
    softmax("softmax_of_no_columns", "SoftMax(y, x, t, {}, {3, 24});", f32, 3, 24, 20, fault="field-overflow"),
    Case(
        "softmax_leaves_a_reused_source_undefined",
        "SoftMax<float, true>(y, x, SoftMaxTiling{}, {1, 8, 1, 8});\ndrain();\nDataCopy(z, x, 8);",
        x=f32([1] * 8),
        y=Scratch(8, f32),
        z=Out(f32([1] * 8), "GM"),
        findings=["uninit-read"],
    ),
    flash("flash_first_step", f32, f32, 3, 24, 20, updates=False),
    flash("flash_update", f32, f32, 5, 136, 130),
    flash("flash_update_in_place", f32, f32, 3, 8, 8, in_place=True),
    flash("flash_update_of_halves", f16, f16, 3, 32, 20, in_place=True),
    flash("flash_update_with_float_statistics", f16, f32, 3, 32, 20),
    flash("flash_update_of_several_batches", f16, f32, 250, 16, 16),
    flash("flash_update_of_long_rows", f16, f32, 2, 4096, 4001),
    flash("flash_with_its_least_scratch", f32, f32, 9, 512, 512, scratch=4 * 72, chips=A2),
    flash("flash_with_too_little_scratch", f32, f32, 9, 8, 8, scratch=256, fault=("buffer-overrun", "288 .* 256")),
    flash("flash_with_packed_statistics", f32, f32, 11, 24, 20, packed=True),
    flash("flash_with_packed_halves_and_its_own_maxima", f16, f16, 19, 32, 20, packed=True, own=True),
    Case(
        "flash_with_its_own_maxima_in_blocks_does_nothing",
        "SoftmaxFlashV2<float, true>(y, s, s, s, x, s, s, s, SoftMaxTiling{}, {1, 8, 1, 8});",
        x=noise(8),
        s=noise(8),
        y=Out(f32([7]), before=f32([7])),
        findings=["suspect-call"],
    ),
    Case(
        "flash_tiling_in_a_kernel",
        """constexpr SoftMaxTiling t = SoftMaxFlashV2TilingFunc({20, 64, 20, 64}, 4, 4, 288 * 11, true);
           y.SetValue(0, t.splitM), y.SetValue(1, t.rangeM), y.SetValue(2, t.tailM);""",
        y=Out(i32([8, 2, 4])),
    ),
    Case(
        "adjust_fills_the_rows_with_that_maximum",
        "found.SetValue(0, AdjustSoftMaxRes(y, max, 0xc0400000, 0.0F, {3, 8, 3, 8}));\n"
        "found.SetValue(1, AdjustSoftMaxRes(y, max, 1, 5.0F, {3, 8, 3, 8}));",
        max=blocks(MASKED.max(1)),
        y=Out(np.where(MASKED == -3, f32(0), MASKED), before=MASKED),
        found=Out(i32([1, 0])),
    ),
    Case(
        "adjust_with_packed_maxima",
        "AdjustSoftMaxRes<float, half, false, 1>(y, max, 0xc200, 0.0F, {3, 8, 3, 8});",
        max=f16(MASKED.max(1)),
        y=Out(np.where(MASKED == -3, f32(0), MASKED), before=MASKED),
    ),
    declare=DECLARE,
)
