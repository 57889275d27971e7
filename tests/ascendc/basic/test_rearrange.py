import numpy as np

from ascendc.cases import A2, A950, Case, Out, Scratch, bf16, f16, f32, i16, i32, ramp, table, u8, u16, u32, u64

x = ramp(512, i16)
blocks = x.reshape(32, 16)
scores = f32(np.arange(64) * 7 % 10)
NCHW, NHWC = "TransposeType::TRANSPOSE_NCHW2NHWC", "TransposeType::TRANSPOSE_NHWC2NCHW"
FAR = "Duplicate(t, half(3), 70000); Duplicate(o, 135000U, 16);"
LISTS = "for (int i = 0; i < 16; ++i) {{ dst[i] = y[16 * i]{0}; src[i] = x[32 * i]{0}; }}"


def records(*pairs):
    return f32([[score, u32(index).view(f32)] for score, index in pairs])


def sorted_records(start, end):
    return records(*sorted(zip(scores[start:end], range(start, end), strict=True), key=lambda pair: -pair[0]))


def merge(lengths, stops, valid, repeats, starts):
    lists = ", ".join(f"x[{2 * start}]" for start in starts)
    return f"""const uint16_t lengths[] = {{{lengths}}};
               MrgSort(y, MrgSortSrcList<float>({lists}), MrgSort4Info(lengths, {stops}, {valid}, {repeats}));"""


two_lists = records((9, 0), (4, 1), (7, 2), (5, 3))
singles = [(score, index) for index, score in enumerate([1, 4, 2, 3, 8, 5, 7, 6])]

test_call = table(
    Case("Copy_by_count", "Copy(y, x, 20);", x=x, y=Out(x[:20]), only=A950),
    Case("Copy_by_mask", "Copy(y, x, 32, 2, {1, 2, 2, 8});", x=x, y=Out(blocks[[0, 2, 8, 10]])),
    Case("Copy_in_counter_mode", "SetMaskCount(); Copy(y, x, 144, 2, {1, 1, 9, 16}); SetMaskNorm();", x=x,
         y=Out(x.reshape(2, 256)[:, :144])),
    Case("CopyRepeatParams_has_no_block_strides",
         "CopyRepeatParams params; params.dstStride = 1; Copy(y, x, 32, 1, params);", x=x, y=Out(blocks[[0, 0]])),
    Case("Brcb", "Brcb(y, x, 2, {1, 8});", x=x, y=Out(x[:16].repeat(16))),
    Case("Brcb_with_a_block_stride_of_zero", "Brcb(y, x, 1, {0, 8});", x=x, y=Out(x[:8].repeat(16)),
         findings=["suspect-call"]),
    Case("Gather_by_count", "Gather(y, x, o, 2, 3);", x=x, o=u32([64, 0, 6]), y=Out(x[[33, 1, 4]])),
    Case("Gather_by_mask", "Gather(y, x, o, 0, 2, 1, 8);", x=x, o=u32([64, 0, 1]), y=Out(x[[32, 0]])),
    Case("Gather_off_an_element", "Gather(y, x, o, 0, 1);", x=x, o=u32([1]), y=x, fault="misaligned-local"),
    Case("Gather_past_its_source", "Gather(y, x, o, 0, 1);", x=x, o=u32([1024]), y=x, fault="buffer-overrun"),
    Case("a2_gathers_from_far", FAR + "Gather(y, t, o, 0, 16);", t=Scratch(70000, f16), o=Scratch(16, u32),
         y=Out(f16([3] * 16)), chips=A2),
    Case("the_950_gathers_by_17_bits", FAR + "Gather(y, t, o, 0, 16);", t=Scratch(70000, f16), o=Scratch(16, u32),
         y=ramp(16, f16), chips=A950, fault=("field-overflow", "131071")),
    Case("Gatherb", "Gatherb(y, x, o, 1, {1, 8});", x=u16(x), o=u32(np.arange(8) * 64), y=Out(u16(blocks[:16:2]))),
    Case("Gatherb_of_floats", "Gatherb(y, x, o, 1, {1, 8});", x=ramp(8), o=u32([0] * 8), y=Out(np.tile(ramp(8), 8)),
         only=A950),
    Case("Scatter_by_count", "Scatter(y, x, o, 2, 3);", x=x, o=u32([4, 0, 2]), y=Out({1: x[[1, 2, 0]]}), only=A950),
    Case("Scatter_by_mask", "Scatter(y, x, o, 0, 2, 1, 8);", x=x, o=u32([2, 0]), y=Out(x[[1, 0]]), only=A950),
    Case("Scatter_to_one_place", "Scatter(y, x, o, 0, 2);", x=x, o=u32([0, 0]), y=Out(x[1]), chips=A950,
         findings=["suspect-call"]),
    Case("Scatter_of_bytes_by_16_bits", "Scatter(t, x, o, 0, 1);", x=u8([1]), o=u32([65536]), t=Scratch(70000),
         chips=A950, fault=("field-overflow", "65535")),
    Case("GatherMask_by_a_pattern", "uint64_t kept; GatherMask(y, x, 4, false, 0, {1, 2, 8, 0}, kept);", x=x,
         y=Out(x[1:256:4])),
    Case("GatherMask_by_bits", "uint64_t kept; GatherMask(y, x, s, true, 10, {1, 1, 8, 8}, kept); n.SetValue(0, kept);",
         x=x, s=u16([0b11_1000_0000_0101]), y=Out(x[[0, 2]]), n=Out(u64([2]))),
    Case("GatherMask_leaves_normal_mode",
         """uint64_t kept; SetMaskCount(); GatherMask(t, x, 7, true, 8, {1, 1, 8, 0}, kept);
            Not(y, x, 3, 2, {1, 1, 1, 1});""",
         x=x, t=Scratch(16, i16), y=Out({0: ~x[:3], 16: ~x[16:19]})),
    Case("GatherMask_has_seven_patterns", "uint64_t kept; GatherMask(y, y, 8, false, 0, {1, 1, 8, 0}, kept);", y=x,
         fault="field-overflow"),
    Case("Transpose", "Transpose(y, y);", y=Out(blocks[:16].T, before=blocks[:16])),
    Case("Transpose_of_bfloat16", "Transpose(y, y);", y=ramp(256, bf16), fault="unsupported"),
    Case("Transpose_with_params", "Transpose(y, x, t, {});", x=u16(x), t=Scratch(32), y=Out(u16(blocks[:16].T))),
    Case("Transpose_of_int16_with_params", "Transpose(y, x, t, {});", x=x, t=Scratch(32), y=Out(blocks[:16].T),
         only=A950),
    Case("Transpose_to_nhwc", f"Transpose(y, x, t, {{2, 3, 4, 4, {NCHW}}});", x=x, t=Scratch(5 * 512),
         y=Out(x[:96].reshape(2, 3, 16).transpose(0, 2, 1))),
    Case("Transpose_to_nchw", f"Transpose(y, x, t, {{2, 3, 4, 4, {NHWC}}});", x=x, t=Scratch(7 * 512),
         y=Out(x[:96].reshape(2, 16, 3).transpose(0, 2, 1))),
    Case("Transpose_with_too_little_scratch", f"Transpose(y, x, t, {{1, 3, 4, 4, {NHWC}}});", x=x,
         y=Out(x[:48].reshape(16, 3).T), t=Scratch(5 * 512), findings=["buffer-overrun"]),
    Case("Transpose_of_a_layout_in_place", f"Transpose(y, y, t, {{1, 3, 4, 4, {NCHW}}});", y=x, t=Scratch(5 * 512),
         findings=["operand-overlap"]),
    Case("Transpose_of_a_ragged_plane", f"Transpose(y, x, t, {{1, 3, 3, 4, {NCHW}}});", x=x, y=x, t=Scratch(5 * 512),
         fault="misaligned-local"),
    Case("Transpose_of_another_type", "Transpose(y, x, t, {1, 1, 16, 16, TransposeType::TRANSPOSE_ND2ND_ONLY});",
         x=x, y=x, t=Scratch(32), fault="unsupported"),
    Case("TransDataTo5HD_of_tensors",
         "LocalTensor<int16_t> dst[16], src[16];" + LISTS.format("") + "TransDataTo5HD<int16_t>(dst, src, {});",
         x=x, y=Out(blocks[::2].T)),
    Case("TransDataTo5HD_of_addresses",
         "uint64_t dst[16], src[16];" + LISTS.format(".GetPhyAddr()") + "TransDataTo5HD<int16_t>(dst, src, {});",
         x=x, y=Out(blocks[::2].T)),
    Case("TransDataTo5HD_of_bfloat16",
         "LocalTensor<bfloat16_t> dst[16], src[16];" + LISTS.format("") + "TransDataTo5HD(dst, src, {});",
         x=bf16(x), y=Out(bf16(blocks[::2].T)), only=A950),
    Case("Interleave", "Interleave(y, w, x, x[8], 8);", x=ramp(16, i32), only=A950,
         y=Out(i32([1, 9, 2, 10, 3, 11, 4, 12])), w=Out(i32([5, 13, 6, 14, 7, 15, 8, 16]))),
    Case("DeInterleave", "DeInterleave(y, w, x, x[8], 8);", x=ramp(16), y=Out(ramp(16)[::2]), w=Out(ramp(16)[1::2]),
         only=A950),
    Case("DeInterleave_of_one_tensor", "DeInterleave(y, w, x, 6);", x=ramp(6), y=Out(ramp(6)[::2]),
         w=Out(ramp(6)[1::2]), only=A950),
    Case("Interleave_of_an_odd_count", "Interleave(y, y[8], x, x[8], 3);", x=ramp(16), y=ramp(16),
         fault=("field-overflow", "even")),
    Case("Sort32", "Sort32(y, x, n, 2);", x=scores, n=ramp(64, u32, 0),
         y=Out(np.vstack([sorted_records(0, 32), sorted_records(32, 64)]))),
    Case("MrgSort", merge("2, 2, 0, 0", "false", 3, 1, [0, 2]), x=two_lists, y=Out(two_lists[[0, 2, 3, 1]])),
    Case("MrgSort_repeats", merge("1, 1, 1, 1", "false", 15, 2, range(4)), x=records(*singles),
         y=Out(records(*sorted(singles[:4], reverse=True), *sorted(singles[4:], reverse=True)))),
    Case("MrgSort_repeats_only_four_lists", merge("2, 2, 0, 0", "false", 3, 2, [0, 2]), x=two_lists,
         y=Out(two_lists[[0, 2, 3, 1]]), findings=["suspect-call"]),
    Case("MrgSort_of_one_list", merge("2, 0, 0, 0", "false", 1, 1, [0]), x=two_lists, y=two_lists,
         fault=("field-overflow", "validBit")),
    Case("GetMrgSortResult",
         merge("2, 2, 0, 0", "true", 3, 1, [0, 2])
         + "uint16_t a, b, c, d; GetMrgSortResult(a, b, c, d); n.SetValue(0, a); n.SetValue(1, b);",
         x=two_lists, y=Out(two_lists[[0, 2, 3]]), n=Out(u16([1, 2]))),
)  # fmt: skip
