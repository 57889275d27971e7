"""load.h and bit_mode.h."""

import numpy as np

from ascendc.basic.cube import DECLARE, A, B, K, M, N, nz, product
from ascendc.cases import A2, A950, In, f16, f32, table

A_HALF, B_HALF = A.astype(np.float16), B.astype(np.float16)
TWOS = f32(A @ np.full((K, N), 2))


def packed(matrix):
    return (matrix[:, ::2] & 15 | matrix[:, 1::2] << 4).astype(np.int8)


def refused(name, load, fault, **options):
    return product(name, load_a=load, fault=fault, **options)


INT4 = {"dtype": np.int8, "operand": "int4b_t", "a": nz(packed(A)), "b": nz(packed(B))}
SQUARES = "LoadDataWithTranspose(b2[512 * part], b1, {part, 2, 4, 0, 0})"
FRACTALS = "LoadData(b2[512 * part], b1, LoadData2DParams{part, 2, 4, 0, 0, true, 0})"
EACH_PART = "for (int part = 0; part < 4; ++part) "

test_2d = table(
    product("fractals"),
    product("transposed_fractals", b=nz(B_HALF.T), load_b=EACH_PART + FRACTALS),
    product(
        "gaps",
        load_b="for (int i = 0; i < 2; ++i) LoadDataImpl(b2[256 * i], b1, LoadData2DParams{i, 4, 2, 0, 1, false, 0})",
        chips=A2,
    ),
    product(
        "from_gm_to_l0",
        load_b="LoadData(b2, x, LoadData2DParams{0, 8, 1, 0, 0, false, 0})",
        x=In(nz(B_HALF), "GM"),
        b=f16([0]),
        only=A2,
    ),
    product(
        "from_gm_backwards",
        before="LoadData(b1, x, LoadData2DParams{7, 8, 1, 0, 0, false, 1})",
        b=0 * nz(B_HALF),
        x=In(nz(B_HALF).reshape(8, 256)[::-1], "GM"),
    ),
    product("four_bits", **INT4, chips=A2),
    refused(
        "no_four_bits", "LoadData(a2, a1, LoadData2DParams{0, 1, 1, 0, 0, false, 0})", "unsupported", **INT4, chips=A950
    ),
    refused(
        "four_bits_from_gm",
        "LoadData(a2, x.ReinterpretCast<T>(), LoadData2DParams{0, 1, 1, 0, 0, false, 0})",
        "unsupported",
        x=In(nz(packed(A)), "GM"),
        **INT4,
    ),
    refused(
        "backwards_from_l1", "LoadData(a2, a1, LoadData2DParams{1, 2, 1, 0, 0, false, 1})", ("unsupported", "backwards")
    ),
    refused(
        "transposed_floats",
        "LoadData(a2, a1, LoadData2DParams{0, 1, 1, 0, 0, true, 0})",
        "unsupported",
        dtype=np.float32,
    ),
    refused("too_many_repeats", "LoadData(a2, a1, LoadData2DParams{0, 256, 0, 0, 0, false, 0})", "field-overflow"),
    product(
        "window",
        a=nz(np.pad(A_HALF, [(16, 0), (16, 0)])),
        only=A950,
        load_a="LoadData(a2, a1, LoadData2DParamsV2{1, 1, 2, 4, 3, 2, false, 0})",
    ),
    product(
        "transposed_window",
        b=nz(B_HALF.T),
        load_b="LoadData(b2, b1, LoadData2DParamsV2{0, 0, 4, 2, 4, 2, true, 0})",
        only=A950,
    ),
    product(
        "window_from_gm",
        before="LoadData(b1, x, LoadData2DParamsV2{0, 0, 2, 4, 2, 2, false, 0})",
        b=0 * nz(B_HALF),
        x=In(nz(B_HALF), "GM"),
        only=A950,
    ),
    product(
        "window_in_bit_mode",
        b=nz(B_HALF.T),
        only=A950,
        load_b="Load2DBitModeParam p({0, 0, 1, 1, 1, 1, true, 0}); "
        "p.SetConfig0(uint64_t{2} << 40); p.SetMStep(4); p.SetConfig1(4 | 2 << 16); "
        "LoadData<TPosition::B2, TPosition::B1>(b2, b1, p)",
    ),
    refused(
        "bit_mode_with_other_positions",
        "LoadData<TPosition::B2, TPosition::B1>(a2, a1, Load2DBitModeParam())",
        "unsupported",
    ),
    refused(
        "window_of_int16",
        "LoadData(a2.ReinterpretCast<int16_t>(), a1.ReinterpretCast<int16_t>(), "
        "LoadData2DParamsV2{0, 0, 1, 1, 1, 1, false, 0})",
        "unsupported",
    ),
    product("squares", b=nz(B_HALF.T), load_b=EACH_PART + SQUARES),
    product(
        "squares_of_bytes",
        dtype=np.int8,
        b=nz(B.T.astype(np.int8)),
        load_b="LoadDataWithTranspose(b2, b1, {0, 2, 1, 1, 0})",
    ),
    product(
        "squares_with_gaps_in_l1",
        dtype=np.int8,
        b=B.T.astype(np.int8).reshape(4, 512)[[0, 2, 1, 3]],
        only=A950,
        load_b="LoadDataWithTranspose(b2, b1, LoadData2dTransposeParamsV2{0, 2, 1, 1, 0, 1})",
    ),
    product("squares_into_l0a", a=nz(A_HALF.T), load_a="LoadDataWithTranspose(a2, a1, {0, 8, 1, 0, 0})", only=A2),
    refused("squares_of_four_bits_into_l0a", "LoadDataWithTranspose(a2, a1, {0, 1, 1, 0, 0})", "unsupported", **INT4),
    product("fill_of_l1", TWOS, before="Fill(b1, {2, 64, 0, half(2)})"),
    product("fill_of_l0", TWOS, load_b="InitConstValue(b2, {1, 8, 0, half(2)})", only=A2),
    product("fill_of_no_blocks", before="Fill(b1, {8, half(2)})"),
    declare=DECLARE,
)


def window(**fields):
    """Parameters named `p`, for the whole of A unless `fields` say otherwise."""
    fields = {"l1H": 1, "l1W": "M", "channelSize": "K", "kExtension": "K", "mExtension": "M"} | fields
    return "LoadData3DParamsV2<T> p; " + "".join(f"p.{name} = {value}; " for name, value in fields.items())


def convolution():
    """A 2 x 2 filter over an image of 7 x 3 pixels with a border of ones gives M rows of K columns."""
    image = A_HALF[:21, :16].reshape(7, 3, 16)
    padded = np.pad(f32(image), [(1, 1), (1, 1), (0, 0)], constant_values=1)
    rows = np.lib.stride_tricks.sliding_window_view(padded, (2, 2), (0, 1)).transpose(0, 1, 3, 4, 2).reshape(M, K)
    return {"expected": f32(rows @ B.T), "a": image}


NO_PADS = "const uint8_t pads[4] = {}; "
BORDER = "const uint8_t pads[] = {1, 1, 1, 1}; "
FILTER = {"channelSize": 16, "filterW": 2, "filterH": 2}
FROM_REGISTERS = "LoadData<T, IsResetLoad3dConfig{false, false}>(a2, a1, p)"
PRO = "LoadData3DParamsV2Pro p; p.channelSize = %d; p.extConfig = M << 16 | K; "

test_3d = table(
    product("matrix", load_a=window() + "LoadData(a2, a1, p)"),
    product(
        "transposed_matrix",
        a=nz(A_HALF.T),
        load_a=window(l1W="K", channelSize="M", kExtension="M", mExtension="K", enTranspose="true")
        + "LoadData(a2, a1, p)",
    ),
    product(
        "into_l0b",
        b=nz(B_HALF.T),
        load_b=window(l1W="K", channelSize="N", kExtension="N", mExtension="K") + "LoadData(b2, b1, p)",
    ),
    product(
        "convolution",
        **convolution(),
        load_a=BORDER + "const uint8_t* list = pads; "
        "LoadData(a2, a1, LoadData3DParamsV2<T>(list, 7, 3, 16, K, M, 0, 0, 1, 1, 2, 2, 1, 1, false, false, 1))",
    ),
    product(
        "image_from_registers",
        **convolution(),
        load_a=BORDER + "SetFmatrix(7, 3, pads, FmatrixMode::FMATRIX_LEFT); "
        "SetLoadDataPaddingValue(half(1)); SetLoadDataRepeat({0, 1, 0}); " + window(**FILTER) + FROM_REGISTERS,
    ),
    product(
        "right_image",
        load_a=NO_PADS + "SetFmatrix(1, M, pads, FmatrixMode::FMATRIX_RIGHT); "
        "SetFmatrix(1, 16, pads, FmatrixMode::FMATRIX_LEFT); " + window(fMatrixCtrl="true") + FROM_REGISTERS,
    ),
    product(
        "packed_parameters",
        **convolution(),
        load_a=BORDER
        + "Load3DSetFMatrixCal(7, 3, pads); Load3DSetPaddingCal(half(1)); "
        + PRO % 16
        + "p.filterConfig = 0x010102020101; LoadData(a2, a1, p)",
    ),
    product(
        "bit_mode",
        **convolution(),
        only=A950,
        load_a=BORDER + window(l1H=7, l1W=3, **FILTER) + "SetFMatrixBitModeParams image(p); "
        "image.SetPadList(pads); SetFmatrix(image, FmatrixMode::FMATRIX_LEFT); SetLoadDataPaddingValue(half(1)); "
        "LoadData<TPosition::A2, TPosition::A1>(a2, a1, Load3DBitModeParam(p))",
    ),
    product(
        "with_a_stride",
        only=A950,
        load_a="for (int band = 0; band < 2; ++band) { SetLoadDataRepeatWithStride({0, 1, 0, 2}); "
        + window(mExtension=16, mStartPt="16 * band")
        + "LoadDataWithStride(a2[256 * band], a1, p); }",
    ),
    product(
        "boundary",
        f32(np.tile(A[:, :32], 2) @ B.T),
        load_a="SetLoadDataBoundary(2048); " + window() + "LoadData(a2, a1, p)",
        only=A2,
    ),
    product("no_repeats", load_a="load_a(a2, a1); SetLoadDataRepeat({0, 0, 0}); " + window() + "LoadData(a2, b1, p)"),
    refused(
        "two_repeats", "SetLoadDataRepeat({1, 2, 0}); " + window() + "LoadData(a2, a1, p)", ("unsupported", "repeats")
    ),
    refused("stride_not_set", window() + "LoadDataWithStride(a2, a1, p)", ("field-overflow", "dstStride"), chips=A950),
    refused("image_not_set", window(fMatrixCtrl="true") + "LoadData(a2, a1, p)", ("unsupported", "SetFmatrix")),
    refused("small_k", window(enSmallK="true") + "LoadData(a2, a1, p)", ("unsupported", "enSmallK")),
    refused("small_boundary", "SetLoadDataBoundary(512)", "field-overflow", chips=A2),
    refused(
        "part_of_a_channel_group",
        window(channelSize=20, kExtension=20) + "LoadData(a2, a1, p)",
        ("field-overflow", "channels"),
    ),
    refused("part_of_an_inner_group", window(kExtension=20) + "LoadData(a2, a1, p)", ("field-overflow", "k_extent")),
    refused("part_of_an_inner_band", window(mExtension=10) + "LoadData(a2, a1, p)", ("field-overflow", "m_extent")),
    refused("window_off_a_block", window(kStartPt=4) + "LoadData(a2, a1, p)", "misaligned-local"),
    refused(
        "transposed_bytes", window(enTranspose="true") + "LoadData(a2, a1, p)", "unsupported", dtype=np.int8, chips=A2
    ),
    declare=DECLARE,
)
