"""The routines of pad.h, transpose.h and transdata.h, which share the steps of strided.h."""

import numpy as np

from ascendc.cases import A2, A950, Case, Out, Scratch, f16, f32, i8, i16, i32, table
from ascendc.lib.routines import least, to_nz


def numbered(make, *shape):
    """No two neighbours along any axis are equal."""
    return (np.arange(np.prod(shape)) % (251 if make is i8 else 2039)).astype(make).reshape(shape)


def padded(values, **multiples):
    """With -1 after the axes `rows` and `columns`, which are the last two."""
    widths = [
        (0, -size % multiples.get(name, 1)) for name, size in zip(("rows", "columns"), values.shape[-2:], strict=True)
    ]
    return np.pad(values, [(0, 0)] * (values.ndim - 2) + widths, constant_values=-1)


def unspecified_at(expected):
    """A line that sets the padding of `y`, whose value no page gives, to the -1 that `expected` has there."""
    return {"y": Out(expected), "gaps": i32([*np.flatnonzero(expected == -1), -1])}


FILL_GAPS = "\ndrain();\nfor (int i = 0; gaps.GetValue(i) >= 0; ++i) y.SetValue(gaps.GetValue(i), -1);"


def pad(name, make, rows, width, left, right):
    x, (t, scratch) = numbered(make, rows, width), least(1024, 0)
    body = f"Pad(y, x, {{{left}, {right}, 321}}, {scratch}, {{{rows}, {width}, {width}}});"
    return Case(name, body, x=x, t=t, y=Out(np.pad(x, [(0, 0), (left, right)], constant_values=321)))


def by_heads(name, kind, make, heads, tokens, depth):
    """Each shape is [batch, heads, tokens, depth] before it is laid out."""
    x = numbered(make, 2, heads, tokens, depth)
    by_token = x.swapaxes(1, 2)
    joined = by_token.reshape(2, tokens, -1)
    split_nz, joined_nz = (to_nz(padded(values, rows=16, columns=16)) for values in (x, joined))
    source, expected = {
        "NZ2ND_0213": (split_nz, padded(by_token, columns=16)),
        "NZ2NZ_0213": (split_nz, to_nz(padded(by_token, columns=16))),
        "NZ2NZ_012_WITH_N": (joined_nz, split_nz),
        "NZ2ND_012_WITH_N": (joined_nz, padded(x, columns=16)),
        "NZ2ND_012_WITHOUT_N": (split_nz, padded(joined, columns=16)),
        "NZ2NZ_012_WITHOUT_N": (split_nz, joined_nz),
    }[kind]
    body = f"Transpose(y, x, t, TransposeType::TRANSPOSE_{kind}, {{2, {heads}, {tokens}, {depth}}});"
    t = Scratch((256 if "0213" in kind else 512) * x.itemsize)
    return Case(name, body + FILL_GAPS, x=source, t=t, **unspecified_at(expected))


def by_axes(name, kind, make, shape, axes, **options):
    x = numbered(make, *shape)
    sizes = ", ".join(map(str, shape))
    body = f"Transpose(y, x, TransposeType::TRANSPOSE_{kind}, ConfusionTransposeTiling{{{sizes}}});"
    return Case(name, body, x=x, y=Out(axes(x) if callable(axes) else x.transpose(axes)), **options)


def trans_data(name, blocked_format, to_planes, n, c, d, h, w, scratch, **options):
    x = numbered(f16, n, c, d, h * w)
    is_fractal = blocked_format == "FRACTAL_Z_3D"
    whole = np.pad(x, [(0, -n % 16 if is_fractal else 0), (0, -c % 16), (0, 0), (0, 0)])
    whole = whole.reshape(len(whole), -1, 16, d, h, w)
    blocked = whole.transpose(3, 1, 4, 5, 0, 2) if is_fractal else whole.transpose(0, 3, 1, 4, 5, 2)
    blocked_shape = (*blocked.shape[:4], len(whole) // 16, 16, 16) if is_fractal else blocked.shape
    sides = [("NCDHW", (n, c, d, h, w), padded(x, columns=16)), (blocked_format, blocked_shape, blocked)]
    formats, shapes, (source, expected) = zip(*sides[:: -1 if to_planes else 1], strict=True)
    body = "".join(
        f"const auto {side} = MakeLayout(MakeShape{shape}, MakeStride());\n"
        for side, shape in zip("ab", shapes, strict=True)
    )
    body += f"TransData<TransDataConfig{{DataFormat::{formats[0]}, DataFormat::{formats[1]}}}>"
    body += "(y, x, t, TransDataParams<decltype(a), decltype(b)>{a, b});"
    return Case(name, body + FILL_GAPS, x=source, t=Scratch(scratch), **unspecified_at(expected), **options)


WHOLE = numbered(f32, 3, 16)

test_call = table(
    Case(
        "the_older_spelling",
        "ConfusionTranspose(y, x, TransposeType::TRANSPOSE_ND2ND_ONLY, ConfusionTransposeTiling{16, 32});",
        x=numbered(f16, 16, 32),
        y=Out(numbered(f16, 16, 32).T),
    ),
    pad("pad_on_both_sides", f16, 300, 11, 2, 3),
    pad("pad_on_the_right", i32, 8, 31, 0, 1),
    Case(
        "pad_fills_unused_columns",
        "Pad(y, x, {0, 3, -7}, {3, 16, 13});",
        x=WHOLE,
        y=Out(np.where(np.arange(16) < 13, WHOLE, f32(-7))),
    ),
    Case("pad_past_a_block", "Pad(y, x, {1, 1, 0}, {3, 15, 15});", x=WHOLE, y=Scratch(48, f32), fault="field-overflow"),
    Case("unpad", "UnPad(y, x, {0, 3}, {3, 16});", x=WHOLE, y=Out(WHOLE[:, :13])),
    Case("unpad_in_place", "UnPad(y, y, {0, 3}, {3, 16});", y=Out(WHOLE[:, :13], before=WHOLE)),
    by_heads("swap_to_nd", "NZ2ND_0213", f16, 3, 20, 32),
    by_heads("swap_to_nz", "NZ2NZ_0213", f32, 16, 16, 32),
    by_heads("split_to_nz", "NZ2NZ_012_WITH_N", f16, 3, 32, 20),
    by_heads("split_to_nd", "NZ2ND_012_WITH_N", f32, 2, 20, 32),
    by_heads("join_to_nd", "NZ2ND_012_WITHOUT_N", f16, 3, 20, 9),
    by_heads("join_to_nz", "NZ2NZ_012_WITHOUT_N", f32, 2, 16, 32),
    by_axes("matrix_of_halves", "ND2ND_ONLY", f16, (48, 32), (1, 0)),
    by_axes("matrix_of_floats", "ND2ND_ONLY", f32, (16, 48), (1, 0)),
    by_axes("ragged_matrix", "ND2ND_ONLY", f32, (5, 16), (1, 0), fault="field-overflow"),
    by_axes("last_axes", "ND2ND_021", i16, (3, 5, 7), (0, 2, 1), only=A950),
    by_axes("first_axes", "ND2ND_102", f32, (3, 5, 8), (1, 0, 2), chips=A950),
    by_axes("outer_axes", "ND2ND_210", f16, (16, 3, 32), (2, 1, 0), chips=A950),
    by_axes("bytes_beyond_a_gathers_reach", "ND2ND_021", i8, (255, 259), (1, 0), chips=A950),
    by_axes(
        "pairs_of_bytes", "ND2NZ_WITH_INTLV", i8, (16, 6), lambda x: x.reshape(16, 3, 2).swapaxes(0, 1), chips=A950
    ),
    by_axes("shape_of_another_type", "NZ2ND_0213", f16, (16, 16), (1, 0), fault=("unsupported", "rank 2")),
    trans_data("to_channel_blocks", "NDC1HWC0", False, 2, 20, 2, 3, 5, 2 * 33 * 32),
    trans_data("from_channel_blocks", "NDC1HWC0", True, 2, 20, 2, 3, 5, 2 * 32 * 32 + 512),
    trans_data("to_fractals", "FRACTAL_Z_3D", False, 5, 20, 2, 2, 8, 2 * 32 * (20 + 16 * 32)),
    trans_data("from_fractals", "FRACTAL_Z_3D", True, 17, 16, 1, 3, 3, 4 * 32 * 16 * 16),
    trans_data(
        "too_little_scratch",
        "NDC1HWC0",
        False,
        1,
        16,
        1,
        1,
        1,
        512,
        chips=A2,
        fault=("buffer-overrun", "needs 544 .* has 512"),
    ),
)
