import numpy as np

from ascendc.cases import A2, A950, Case, Out, Scratch, f16, f32, i16, i32, i64, ramp, table, u32

x = f32(np.arange(256) * 37 % 101 - 50)
rows = x.reshape(4, 64)
SATURATE = "SetCtrlSpr<48, 48>(0);"
SUM, MAX, MIN = "ReduceType::SUM", "ReduceType::MAX", "ReduceType::MIN"
# In float32, 2 ** 24 + 1 is 2 ** 24, so the result shows the order of the additions.
big_and_ones = np.zeros((4, 64), f32)
big_and_ones[0, 0], big_and_ones[1:, 1] = 2**24, 1


def bits(index):
    return u32(index).view(f32)


def with_indices(values, find):
    return f32([[row[find(row)], bits(find(row))] for row in np.atleast_2d(values)])


def work(size=16):
    return Scratch(size, f32)


test_call = table(
    Case("ReduceRepeat_sum", f"ReduceRepeat<{SUM}>(y, x, 50, 3, 2, 1, 8);", x=x,
         y=Out({2 * row: rows[row, :50].sum() for row in range(3)})),
    Case("ReduceRepeat_max", f"ReduceRepeat<{MAX}>(y, x, 50, 2, 1, 1, 8);", x=x,
         y=Out(with_indices(rows[:2, :50], np.argmax))),
    Case("ReduceRepeat_of_integers", f"ReduceRepeat<{MIN}>(y, x, 9, 1, 1, 1, 8, ReduceOrder::ORDER_INDEX_VALUE);",
         x=i32([5, -3, 4] * 3), y=Out(i32([1, -3])), only=A950),
    Case("ReduceRepeat_widens", f"ReduceRepeat<{SUM}>(y, x, 128, 1, 1, 1, 8);", x=i16([30000] * 128),
         y=Out(i32([3840000])), only=A950),
    Case("sum_of_int16_must_widen", f"ReduceRepeat<{SUM}>(y, y, 8, 1, 1, 1, 8);", y=ramp(8, i16), fault="unsupported"),
    Case("sum_of_half_cannot_widen", f"ReduceRepeat<{SUM}>(y, x, 8, 1, 1, 1, 8);", x=ramp(8, f16), y=ramp(8),
         fault="unsupported"),
    Case("ReduceDataBlock", f"ReduceDataBlock<{SUM}>(y, x, 64, 1, 1, 1, 8);", x=x, y=Out(rows[0].reshape(8, 8).sum(1))),
    Case("blocks_of_integers", f"ReduceDataBlock<{SUM}>(y, y, 8, 1, 1, 1, 8);", y=ramp(8, i32), fault="unsupported"),
    Case("ReducePairElem", f"ReducePairElem<{SUM}>(y, x, 64, 1, 1, 1, 8);", x=x, y=Out(x[:64:2] + x[1:64:2])),
    Case("pairs_of_integers", f"ReducePairElem<{SUM}>(y, y, 8, 1, 1, 1, 8);", y=ramp(64, i32), fault="unsupported"),
    Case("WholeReduceSum", "WholeReduceSum(y, x, 64, 4, 1, 1, 8);", x=x, y=Out(rows.sum(1))),
    Case("WholeReduceMax", "WholeReduceMax(y, x, 64, 4, 1, 1, 8, ReduceOrder::ORDER_ONLY_VALUE);", x=x,
         y=Out(rows.max(1))),
    Case("WholeReduceMin", "WholeReduceMin(y, x, 64, 4, 1, 1, 8, ReduceOrder::ORDER_ONLY_INDEX);", x=x,
         y=Out(bits(rows.argmin(1)))),
    Case("BlockReduceSum", "BlockReduceSum(y, x, 2, 64, 1, 1, 8);", x=x, y=Out(x[:128].reshape(16, 8).sum(1))),
    Case("BlockReduceMin", "BlockReduceMin(y, x, 1, 64, 1, 1, 8);", x=x, y=Out(x[:64].reshape(8, 8).min(1))),
    Case("BlockReduceMax_skips_empty_blocks", "BlockReduceMax(y, x, 1, 12, 1, 1, 8);", x=x, chips=A2,
         y=Out(f32([x[:8].max(), x[8:12].max()]))),
    Case("BlockReduceMax_fills_empty_blocks", "BlockReduceMax(y, x, 1, 12, 1, 1, 8);", x=x, chips=A950,
         y=Out(f32([x[:8].max(), x[8:12].max()] + [-np.inf] * 6))),
    Case("PairReduceSum", "PairReduceSum(y, x, 1, 64, 1, 1, 8);", x=x, y=Out(x[:64:2] + x[1:64:2])),
    Case("RepeatReduceSum", "RepeatReduceSum(y, x, 2, 64, 0, 1, 1, 8);", x=x, y=Out(rows[:2].sum(1))),
    # To one result
    Case("ReduceSum_by_count", "ReduceSum(y, x, t, 150);", x=x, t=work(), y=Out(x[:150].sum())),
    Case("ReduceSum_by_mask", "ReduceSum(y, x, t, 10, 2, 16);", x=x, t=work(), y=Out(rows[::2, :10].sum())),
    Case("ReduceSum_in_counter_mode", "SetMaskCount(); ReduceSum(y, x, t, 70, 1, 16); SetMaskNorm();", x=x, t=work(),
         y=Out(rows[0].sum() + rows[2, :6].sum())),
    Case("ReduceSum_of_int64", "ReduceSum(y, x, x, 5);", x=ramp(5, i64), y=Out(i64([15])), only=A950),
    Case("ReduceSum_counts_by_the_register",
         "SetMaskCount(); SetVectorMask<float, MaskMode::COUNTER>(100); ReduceSum<float, false>(y, x, t, 1);"
         "SetMaskNorm(); ResetMask();", x=x, t=work(), y=Out(x[:100].sum()), chips=A2),
    Case("a2_adds_repeats_in_sequence", "ReduceSum(y, x, t, 256);", x=big_and_ones, t=work(), y=Out(f32([2**24])),
         chips=A2),
    Case("the_950_folds_short_sums", "ReduceSum(y, x, t, 256);", x=big_and_ones, t=work(), y=Out(f32([2**24 + 4])),
         chips=A950),
    Case("a_mask_adds_repeats_in_a_tree", "ReduceSum(y, x, t, 64, 4, 8);", x=big_and_ones, t=work(),
         y=Out(f32([2**24 + 2]))),
    Case("ReduceMax_by_count", "ReduceMax(y, x, t, 256);", x=x, t=work(8), y=Out(x.max())),
    Case("ReduceMin_with_index", "ReduceMin(y, x, t, 150, true);", x=x, t=work(),
         y=Out(with_indices(x[:150], np.argmin))),
    Case("ReduceMax_by_mask", "ReduceMax(y, x, t, 10, 3, 8, true);", x=x, t=work(),
         y=Out(with_indices(np.where(np.arange(64) < 10, rows[:3], -99).ravel(), np.argmax))),
    Case("ReduceMin_by_mask", "ReduceMin(y, x, t, 10, 3, 8);", x=x, t=work(), y=Out(rows[:3, :10].min())),
    Case("an_index_needs_work_space_for_each_round", "ReduceMax(y, x, t, 256, true);", x=x, t=work(8),
         y=Out(with_indices(x, np.argmax)), chips=A2, findings=["buffer-overrun"]),
    Case("the_950_needs_no_work_space", "ReduceMax(y, x, t, 256, true);", x=x, t=work(1),
         y=Out(with_indices(x, np.argmax)), chips=A950),
    Case("value_and_index_are_aligned", "ReduceMax(y[1], x, t, 8, true);", x=x, t=work(), y=ramp(8),
         fault="misaligned-local"),
    Case("index_beyond_16_bits", "Duplicate(x, half(0), 70000); x.SetValue(69999, 1); ReduceMax(x, x, x, 70000, true);",
         x=Scratch(70000, f16), fault=("field-overflow", "69999")),
    # Saturation
    Case("each_addition_saturates", SATURATE + f"ReduceDataBlock<{SUM}>(y, x, 4, 1, 1, 1, 8);",
         x=f16([49152, 49152, -32768, 32]), y=Out(f16([32768]), ignore_rest=True)),
    Case("a_nan_loses_only_its_pair", SATURATE + "WholeReduceSum(y, x, 128, 1, 1, 1, 8);", x=f16([1] * 127 + [np.nan]),
         y=Out(f16([126]))),
    Case("a_whole_sum_saturates", SATURATE + "ReduceSum(y, x, x, 256);", x=f16([60000] * 256), y=Out(f16([65504]))),
    Case("each_repeat_of_a_maximum_saturates", SATURATE + "ReduceMax(y, x, t, 256);", x=f16([1] * 255 + [np.nan]),
         t=Scratch(16, f16), y=Out(f16([1]))),
    # Registers
    Case("GetReduceRepeatSumSpr",
         "ReduceSum(t, x, t, 100); Duplicate(t, 0.0f, 8); y.SetValue(0, GetReduceRepeatSumSpr<float>());",
         x=x, t=work(), y=Out(x[:100].sum())),
    Case("GetAccVal",
         "ReduceSum(t, x, t, 100); int64_t bits = GetAccVal(); y.SetValue(0, bits);"
         "y.ReinterpretCast<float>().SetValue(1, GetAccVal<float>());",
         x=x, t=work(), y=Out(f32([x[:100].sum()] * 2).view(u32))),
    Case("GetReduceRepeatMaxMinSpr",
         "WholeReduceMax(t, x, 64, 4, 1, 1, 8); float value, index; GetReduceRepeatMaxMinSpr(value, index);"
         "y.SetValue(0, value); y.SetValue(1, index);",
         x=np.roll(ramp(256), 140), t=work(), y=Out(f32([256, bits(139)])), only=A2),
    Case("GetReduceMaxMinCount",
         "ReduceMin(t, x, t, 256); float value, index; GetReduceMaxMinCount(value, index); y.SetValue(0, value);",
         x=x, t=work(), y=Out(x.min()), only=A2),
)  # fmt: skip
