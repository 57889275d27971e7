import numpy as np
import torch

from ascendc.cases import A2, A950, Case, Out, Scratch, f16, f32, i32, table
from ascendc.lib.routines import blocks, least, near, noise, to_nz, wide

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


def least_for_rows(rows, pitch, floats_on_a2):
    """The 950 asks for room for all the rows."""
    return least(4 * floats_on_a2, 4 * max(rows * (8 + pitch) + 256 + -(-rows // 8) * 8, rows * (16 + pitch)))


def in_either_format(name, call, make, rows, pitch, columns, *, nz=False, takes_statistics=False, finish=lambda y: y):
    x, laid_out = noise(rows, pitch, make=make), to_nz if nz else np.ravel
    y, total, highest, _ = exponentials(x, columns)
    statistics = {"sum": blocks(total, make), "max": blocks(highest, make)}
    if takes_statistics:
        statistics, total = {key: make(values) for key, values in statistics.items()}, make(total)
    else:
        statistics = {key: near(values, make) for key, values in statistics.items()}
    t, scratch = least_for_rows(rows, pitch, 32 // x.itemsize + pitch + 64)
    if takes_statistics:
        t, scratch = least(4 * pitch if make is f16 else 0, 0)
    body = call.replace("TMP", scratch).replace("SHAPE", f"{{{rows}, {pitch}, {rows}, {columns}}}")
    return Case(name, body, x=laid_out(x), t=t, y=near(laid_out(finish(y / total)), make), **statistics)


def first_flash(name, make, rows, pitch, columns):
    x, old_max, old_sum = noise(rows, pitch, make=make), noise(rows, 1) + 2, abs(noise(rows, 1, seed=1))
    y, total, highest, _ = exponentials(x, columns, old_max)
    carried = np.exp(old_max - highest) * old_sum
    total += carried
    t, scratch = least(4 * (32 + 2 * pitch), 4 * rows * (8 + pitch))
    shape = f"{{{rows}, {pitch}, {rows}, {columns}}}"
    body = f"SoftmaxFlash(y, sum, max, x, rescale, sum, max, {scratch}, {{}}, true, {shape});"
    results = {"y": near(y / total, make), "rescale": near(blocks(carried / total, make), make)}
    results |= {
        "sum": near(blocks(total), before=blocks(old_sum)),
        "max": near(blocks(highest), before=blocks(old_max)),
    }
    return Case(name, body, x=x, t=t, **results)


def third_flash(name, rows, columns, updates, step=3, gain=15):
    x = noise(rows, columns, make=f16)
    old_mean, old_sum, old_max = (noise(rows, 1, seed=seed) / 8 + level for seed, level in enumerate((0, 5, 3)))
    parts = wide(x)[:, :512].reshape(rows, 8, 64).sum(2) + wide(x)[:, 512:].reshape(rows, -1, 8, 8).sum((1, 3))
    parts /= columns / 8
    own_mean = parts.mean(1, keepdims=True)
    moved = wide(x) - np.repeat((own_mean - parts) * gain, columns // 8, axis=1)
    mean = (own_mean + old_mean * (step - 1)) / step if updates else own_mean
    moved += (own_mean - mean) * gain
    earlier = old_max + (old_mean - mean) * gain if updates else -np.inf
    y, total, highest, _ = exponentials(moved, columns, earlier)
    rescale = np.exp(earlier - highest)
    tensors = {
        key: Out(f32(blocks(new)), before=blocks(old), rtol=1e-5, atol=1e-6)
        for key, new, old in [
            ("mean", mean, old_mean),
            ("sum", total + rescale * old_sum, old_sum),
            ("max", highest, old_max),
        ]
    }
    tensors["rescale"] = near(blocks(rescale, f16), f16) if updates else Out(f16([7]), before=f16([7]))
    t, scratch = least(4 * (104 + 2 * columns), 4 * rows * (64 + columns + 8 * updates))
    body = f"SoftmaxFlashV3<half, float, {str(updates).lower()}>(y, mean, sum, max, x, rescale, mean, sum, max, "
    body += f"{scratch}, {{}}, {{{rows}, {columns}, {rows}, {columns}, {step}}});"
    return Case(name, body, x=x, y=near(y, f16), t=t, **tensors)


def gradient(name, call, make, rows, pitch, columns, *, front=False, nz=False):
    grad, laid_out = noise(rows, pitch, make=make, seed=1), to_nz if nz else np.ravel
    y = make(torch.softmax(torch.from_numpy(noise(rows, pitch)), 1).numpy())
    sums = (wide(grad) * wide(y))[:, :columns].sum(1, keepdims=True)
    floats = 32 + 3 * pitch if make is f16 else (8 if front else 16) + pitch
    t, scratch = least(4 * (floats + 64), 4 * rows)
    body = call.replace("TMP", scratch).replace("SHAPE", f"{{{rows}, {pitch}, {rows}, {columns}}}")
    dx = blocks(sums, make) if front else laid_out((wide(grad) - sums) * wide(y))
    return Case(name, body, grad=laid_out(grad), y=laid_out(y), t=t, dx=near(dx, make))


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
    softmax(
        "softmax_that_trusts_a_tiling_for_another_shape",
        "SoftMax<float, false, false, SoftmaxConfig{false}>(y, x, t, SoftMaxTiling{8, 24}, SHAPE);",
        f32,
        3,
        24,
        20,
        chips=A2,
        findings=[("suspect-call", "isCheckTiling .* 8 x 24")],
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
    flash("first_step_with_the_scratch_of_an_update", f32, f32, 16, 512, 512, updates=False, scratch=1280, chips=A950),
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
        "flash_tiling_by_its_inner_name",
        """constexpr SoftMaxTiling t = SoftMaxFlashV2TilingFuncImpl(20, 64, 4, 4, 72 * 11, true);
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
    Case(
        "adjust_in_nz",
        "AdjustSoftMaxRes<float, float, true>(y, max, 0xc0400000, 0.0F, {3, 32, 3, 32});",
        max=blocks(MASKED.max(1)),
        y=Out(to_nz(np.tile(np.where(MASKED == -3, f32(0), MASKED), 4)), before=to_nz(np.tile(MASKED, 4))),
    ),
    in_either_format(
        "softmax_in_nz", "SoftMax<half, false, false, true>(y, sum, max, x, TMP, {}, SHAPE);", f16, 16, 48, 41, nz=True
    ),
    in_either_format(
        "simple", "SimpleSoftMax(y, sum, max, x, TMP, {}, SHAPE);", f16, 250, 32, 20, takes_statistics=True
    ),
    in_either_format(
        "simple_in_nz",
        "SimpleSoftMax<float, false, false, true>(y, sum, max, x, SoftMaxTiling{}, SHAPE);",
        f32,
        16,
        32,
        32,
        nz=True,
        takes_statistics=True,
    ),
    in_either_format("logarithm", "LogSoftMax(y, sum, max, x, TMP, {}, SHAPE);", f32, 3, 24, 20, finish=np.log10),
    in_either_format(
        "flash_in_nz",
        "SoftmaxFlashV2<float, false, false, false, true>(y, sum, max, x, y, sum, max, TMP, {}, SHAPE);",
        f32,
        16,
        32,
        30,
        nz=True,
        finish=lambda y: y / y[:, :30].max(1, keepdims=True),
    ),
    in_either_format(
        "first_flash_begins_as_a_softmax",
        "SoftmaxFlash(y, sum, max, x, y, sum, max, TMP, {}, false, SHAPE);",
        f32,
        3,
        24,
        20,
    ),
    first_flash("first_flash_update", f16, 5, 144, 130),
    third_flash("third_flash_first_step", 8, 512, False),
    third_flash("third_flash_update", 8, 704, True),
    gradient("gradient", "SoftmaxGrad(dx, grad, y, TMP, {}, false, SHAPE);", f32, 5, 136, 130),
    gradient(
        "gradient_in_nz",
        "SoftmaxGrad<half, false, true>(dx, grad, y, TMP, {}, false, SHAPE);",
        f16,
        16,
        32,
        32,
        nz=True,
    ),
    gradient("gradient_front", "SoftmaxGradFront(dx, grad, y, TMP, {}, SHAPE);", f32, 250, 24, 20, front=True),
    Case(
        "gradient_with_too_little_scratch",
        "SoftmaxGrad(y, x, x, t, {}, false, {1, 8, 1, 8});",
        x=noise(8),
        y=Scratch(8, f32),
        t=Scratch(320),
        chips=A2,
        fault=("buffer-overrun", "SoftmaxGrad needs 352 .* 320"),
    ),
    declare=DECLARE,
)
