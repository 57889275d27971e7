import numpy as np

from ascendc.cases import A2, A950, Case, Out, f16, f32, ramp, table

x = f16(np.arange(2048) % 97)
COUNTER = "SetMaskCount(); SetVectorMask<float, MaskMode::COUNTER>({});"
NORMAL = "SetMaskNorm(); ResetMask();"


def strided(name, call, lanes, strides):
    """`call` is an `Abs` with `params`; `lanes` are its active (repeat, lane) pairs."""
    dst_block, src_block, dst_repeat, src_repeat = strides

    def index(repeat, lane, block_stride, repeat_stride):
        return 16 * (repeat * repeat_stride + lane // 16 * block_stride) + lane % 16

    parts = {index(*at, dst_block, dst_repeat): x[index(*at, src_block, src_repeat)] for at in lanes}
    return Case(name, f"const UnaryRepeatParams params{strides}; {call}", x=x, y=Out(parts, size=8192))


def lanes_of(mask, repeats):
    return [(repeat, lane) for repeat in range(repeats) for lane in range(128) if mask >> lane & 1]


test_call = table(
    strided("contiguous_mask", "Abs(y, x, 37, 3, params);", lanes_of(2**37 - 1, 3), (1, 1, 8, 8)),
    strided("mask_above_the_width", "Abs(y, x, 500, 2, params);", lanes_of(-1, 2), (2, 0, 16, 1)),
    strided("most_repeats", "Abs(y, x, 16, 255, params);", lanes_of(0xFFFF, 255), (1, 1, 2, 0)),
    strided("mask_bits", "uint64_t bits[] = {0xF0F0'0000'FFFF'0001, 1ULL << 63}; Abs(y, x, bits, 4, params);",
            lanes_of(0xF0F0_0000_FFFF_0001 | 1 << 127, 4), (3, 2, 30, 5)),
    strided("SetVectorMask_of_bits",
            "SetVectorMask<half>(0xFF00, 0); Abs<half, false>(y, x, MASK_PLACEHOLDER, 2, params); ResetMask();",
            lanes_of(0xFF00 << 64, 2), (1, 1, 9, 8)),
    strided("SetVectorMask_of_lanes",
            "SetVectorMask<half>(70); Abs<half, false>(y, x, MASK_PLACEHOLDER, 1, params); ResetMask();",
            lanes_of(2**70 - 1, 1), (1, 1, 8, 8)),
    strided("SetMaskCount", "SetMaskCount(); Abs(y, x, 300, 1, params);" + NORMAL,
            [divmod(at, 128) for at in range(300)], (1, 2, 10, 3)),
    Case("empty_mask", "Abs(y, x, 0, 2, {});", x=ramp(8), y=Out(f32([7]), before=f32([7]))),
    Case("negative_mask", "Abs(y, y, -1, 1, {});", y=ramp(8), fault=("field-overflow", "mask is -1")),
    Case("too_many_repeats", "Abs(y, y, 8, 256, {1, 1, 0, 0});", y=ramp(8), fault="field-overflow"),
    Case("block_stride_too_large", "Add(y, y, y, 8, 1, {1, 256, 1, 8, 8, 8});", y=ramp(8), fault="field-overflow"),
    Case("repeat_stride_too_large", "Abs(y, y, 8, 1, {1, 1, 8, 256});", y=ramp(8), fault="field-overflow"),
    Case("negative_repeat_stride", "Abs(y, y, 8, 1, {1, 1, -1, 8});", y=ramp(8), fault="field-overflow"),
    Case("destination_block_stride_of_zero", "Abs(y, x, 16, 1, {0, 1, 8, 8});", x=ramp(16), y=Out(ramp(16)),
         findings=["suspect-call"]),
    Case("unused_block_stride_of_zero", "Abs(y, x, 8, 1, {0, 0, 0, 0});", x=ramp(8), y=Out(ramp(8))),
    Case("count_comes_from_the_register", COUNTER.format(6) + "Adds<float, false>(y, x, 1.0f, 2);" + NORMAL,
         x=ramp(8), y=Out(ramp(6) + 1), chips=A2),
    Case("count_in_normal_mode_is_one_repeat", "SetVectorMask<float>(5); Muls<float, false>(y, x, 2.0f, 1);" + NORMAL,
         x=ramp(8), y=Out(2 * ramp(5)), chips=A2),
    Case("count_is_the_argument", COUNTER.format(6) + "Adds<float, false>(y, x, 1.0f, 2);" + NORMAL,
         x=ramp(8), y=Out(ramp(2) + 1), chips=A950),
    Case("call_by_count_resets_the_mask",
         COUNTER.format(3) + "Abs(x, x, 1); Abs<float, false>(y, x, MASK_PLACEHOLDER, 1, {});",
         x=ramp(64), y=Out(ramp(64))),
    Case("call_by_mask_leaves_its_mask", "Abs(x, x, 3, 1, {}); Abs<float, false>(y, x, MASK_PLACEHOLDER, 1, {});",
         x=ramp(8), y=Out(ramp(3))),
    Case("mask_left_set", "SetVectorMask<float>(5);", findings=["state-leak"]),
)  # fmt: skip
