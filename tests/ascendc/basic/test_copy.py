import numpy as np

from ascendc.cases import A2, A950, Case, In, Out, Scratch, bf16, f16, f32, i8, i64, ramp, table, u8

X = ramp(256)
IN_GM = In(X, "GM")
ROOM = Scratch(256, f32)


def refused(name, body, fault="field-overflow", **options):
    return Case(name, body, **{"x": IN_GM, "y": ROOM, "z": Out(X, "GM", before=X), "fault": fault} | options)


def padded_rows(left, right, value):
    return np.pad(X[1:13].reshape(2, 6)[:, :5], [(0, 0), (left, right)], constant_values=value)


# On the 950 only a vector core can show what is in L1.
THROUGH_L1 = """
    if ASCEND_IS_AIC {
      %s;
      drain();
      DataCopyL1ToUB(y, l1, l1.GetSize());
      CrossCoreSetFlag<2, PIPE_MTE1>(0);
    } else {
      CrossCoreWaitFlag(0);
    }"""
AFTER_STAGING = "SyncAll<false>();"


def into_l1(name, call, x, expected):
    body = AFTER_STAGING + THROUGH_L1 % call
    l1 = Scratch(expected.size, lambda values: np.array(values, expected.dtype), "A1")
    return Case(name, body, x=In(x, "GM"), l1=l1, y=Out(expected), cores="mix", chips=A950)


test_plain = table(
    Case("by_count", "DataCopy(y, x, 16);", x=IN_GM, y=Out(X[:16], size=24)),
    Case("within_ub", "DataCopy(y, x, 16);", x=ramp(16, bf16), y=Out(ramp(16, bf16))),
    Case("of_64_bits_to_gm", "DataCopy(y, x, 4);", x=ramp(8, i64), y=Out(ramp(4, i64), "GM", size=8)),
    Case(
        "count_drops_a_partial_block",
        "DataCopy(y, x, 13);",
        x=X,
        y=Out(X[:8], "GM", size=16),
        findings=[("copy-truncated", "last 20")],
    ),
    Case("bursts", "DataCopy(y, x, DataCopyParams(2, 2, 1, 4));", x=IN_GM, y=Out({0: X[:16], 48: X[24:40]})),
    Case("no_bursts", "DataCopy(y, x, {0, 5, 0, 0});", x=IN_GM, y=Out(X, before=X)),
    Case(
        "gaps_by_their_other_names",
        "DataCopyParams p; p.blockCount = 2; p.blockLen = p.srcGap = p.dstGap = 1; DataCopy(y, x, p);",
        x=IN_GM,
        y=Out({0: X[:8], 16: X[16:24]}),
    ),
    Case(
        "enhanced_parameters_do_nothing",
        "DataCopyEnhancedParams e; e.blockMode = BlockMode::BLOCK_MODE_MATRIX; "
        "e.deqScale = DeqScale::DEQ; e.isRelu = true; DataCopy(y, x, {1, 1, 0, 0}, e);",
        x=-X,
        y=Out(-X[:8], size=16),
    ),
    Case(
        "enhanced_parameters_do_not_convert",
        "DataCopy(y.ReinterpretCast<half>(), y, {1, 1, 0, 0}, "
        "DataCopyEnhancedParams(BlockMode::BLOCK_MODE_MATRIX, DeqScale::DEQ16, 0, 0, false, PAD_NONE, 0));",
        y=X,
        fault="unsupported",
    ),
    Case(
        "by_pointers",
        "auto* ub = reinterpret_cast<__ubuf__ float*>(t.GetPhyAddr()); "
        "DataCopyGM2UBImpl(ub, x.GetPhyAddr(8), {1, 1, 0, 0}); drain(); "
        "DataCopyUB2GMImpl(y.GetPhyAddr(), ub, {1, 1, 0, 0});",
        x=IN_GM,
        t=ROOM,
        y=Out(X[8:16], "GM"),
    ),
    Case("l1_to_gm", "DataCopy(y, x, 8);", x=In(X, "A1"), y=Out(X[:8], "GM"), cores="cube", only=A2),
    Case(
        "ub_to_l1_and_back",
        """
         if ASCEND_IS_AIV { if (GetSubBlockIdx() == 0) DataCopy(l1, x, 16); }
         SyncAll<false>();
         if ASCEND_IS_AIC { DataCopyL1ToUB<float, 0>(y, l1, {1, 2, 0, 0}); }
         SyncAll<false>();""",
        x=X,
        l1=Scratch(16, f32, "A1"),
        y=Out(X[:16]),
        cores="mix",
        only=A950,
    ),
    Case(
        "l1_to_ub_needs_two_vector_cores",
        "DataCopyL1ToUB(y, x, 8);",
        x=In(X, "A1"),
        y=ROOM,
        cores="mix_1_1",
        chips=A950,
        fault=("unsupported", "two vector cores"),
    ),
    refused("too_many_bursts", "DataCopy(y, x, {4096, 1, 0, 0});"),
    refused("burst_too_long", "DataCopy(y, x, {1, 65536, 0, 0});"),
    refused("gap_too_wide", "DataCopy(y, x, {1, 1, 65536, 0});"),
    refused("negative_gap", "DataCopy(y, x, {1, 1, 0, -1});"),
    refused("past_the_argument", "DataCopy(y, x[249], 8);", ("gm-out-of-bounds", "996 to 1027")),
    refused("past_ub", "DataCopy(y, x, {2, 1, 0, 65535});", "buffer-overrun"),
    refused("off_a_block", "DataCopy(y[1], x, 8);", "misaligned-local"),
    Case("two_dtypes", "DataCopy(y, x, 16);", x=X, y=ramp(16, bf16), compile_error="DataCopy", chips=A2),
)

test_padded = table(
    Case(
        "with_pads",
        "DataCopyPad(y, x[1], {2, 20, 4, 1, 0}, {true, 8, 8, -1.0F});",
        x=IN_GM,
        y=Out(dict(zip([0, 32], padded_rows(8, 11, -1), strict=True))),
    ),
    Case(
        "without_pads_a2_repeats_the_first_element",
        "DataCopyPad(y, x, {1, 20, 0, 0, 0}, {true, 0, 0, -1.0F});",
        x=IN_GM,
        y=Out(X[:5], ignore_rest=True),
        chips=A2,
    ),
    Case(
        "without_pads_the_950_uses_the_value",
        "DataCopyPad(y, x[1], {2, 20, 4, 0, 0}, {true, 0, 0, -1.0F});",
        x=IN_GM,
        y=Out(padded_rows(0, 3, -1)),
        chips=A950,
    ),
    Case(
        "value_from_the_register",
        "SetPadValue(7.0F); DataCopyPad(y, x, DataCopyParams{1, 8, 0, 0}, DataCopyPadParams{false, 1, 0, 0});",
        x=IN_GM,
        y=Out(f32([7, 1, 2, 7, 7, 7, 7, 7])),
    ),
    Case("to_gm", "DataCopyPad(y[1], x, {2, 12, 0, 4, 0});", x=X, y=Out({1: X[:3], 5: X[8:11]}, "GM", size=9)),
    Case(
        "to_gm_with_short_parameters",
        "DataCopyPad(y, x, DataCopyParams{1, 3, 0, 0});",
        x=ramp(4, u8),
        y=Out(ramp(3, u8), "GM", size=4),
    ),
    Case(
        "compact",
        "DataCopyPad<float, PaddingMode::Compact>(y, x, {2, 12, 8, 0, 0}, {true, 0, 0, 9.0F});",
        x=IN_GM,
        y=Out(f32([1, 2, 3, 6, 7, 8, 9, 9])),
        only=A950,
    ),
    Case(
        "compact_to_gm",
        "DataCopyPad<float, PaddingMode::Compact>(y, x, {2, 12, 0, 4, 0});",
        x=X,
        y=Out({0: X[:3], 4: X[3:6]}, "GM"),
        only=A950,
    ),
    Case(
        "one_burst_twice", "DataCopyPad(y, x, {2, 32, -32, 0, 0}, {});", x=IN_GM, y=Out(np.tile(X[:8], 2)), chips=A950
    ),
    into_l1("into_l1", "DataCopyPad(l1, x, {1, 20, 0, 0, 0}, {true, 0, 3, 0.0F})", X, f32([1, 2, 3, 4, 5, 0, 0, 0])),
    refused("negative_gap", "DataCopyPad(y, x, {2, 32, -32, 0, 0}, {});", chips=A2),
    refused("wide_gap_in_ub", "DataCopyPad(y, x, {1, 32, 0, 65536, 0}, {});", chips=A950),
    refused("wide_gap_in_ub_of_a_store", "DataCopyPad(z, y, {1, 32, 65536, 0, 0});", chips=A950),
    refused("left_pad_over_a_block", "DataCopyPad(y, x, {1, 20, 0, 0, 0}, {true, 9, 0, 0.0F});"),
    refused("right_pad_over_a_block", "DataCopyPad(y, x, {1, 20, 0, 0, 0}, {true, 0, 9, 0.0F});"),
    refused("part_of_an_element", "DataCopyPad(y, x, {1, 21, 0, 0, 0}, {});"),
    refused("too_long", "DataCopyPad(y, x, {1, 1 << 21, 0, 0, 0}, {});"),
    Case(
        "value_of_64_bits",
        "DataCopyPad(y, x, {1, 8, 0, 0, 0}, {true, 1, 0, 5});",
        x=In(i64([1]), "GM"),
        y=Scratch(4, i64),
        fault=("unsupported", "can only be 0"),
    ),
    Case(
        "loops_around_loads",
        """
         SetLoopModePara({2, 2, 40, 32, 400, 64}, DataCopyMVType::OUT_TO_UB);
         DataCopy(y, x, 8);
         ResetLoopModePara(DataCopyMVType::OUT_TO_UB);
         DataCopy(y[32], x, 8);""",
        x=IN_GM,
        y=Out(np.concatenate([X[i : i + 8] for i in (0, 10, 100, 110, 0)]), size=48),
        only=A950,
    ),
    Case(
        "loops_left_on",
        "SetLoopModePara({2, 1, 32, 4, 0, 0}, DataCopyMVType::UB_TO_OUT); DataCopyPad(y, x, {1, 4, 0, 0, 0});",
        x=X,
        y=Out(X[[0, 8]], "GM"),
        chips=A950,
        findings=["state-leak"],
    ),
    refused("loop_stride_in_ub", "SetLoopModePara({1, 1, 0, 1 << 21, 0, 0}, DataCopyMVType::OUT_TO_UB);", chips=A950),
    refused("reset_of_loops", "ResetLoopModePara(DataCopyMVType::OUT_TO_UB);", "unsupported", chips=A2),
)

SMALL = ramp(15, f16).reshape(5, 3)
SMALL_C0 = np.pad(np.pad(SMALL, [(0, 0), (0, 1)]).ravel(), (0, 12))
SLICED = "const SliceInfo from[] = {%s}, to[] = {%s}; DataCopy(y, x, to, from, std::size(to));"

test_rearranging = table(
    Case(
        "nd_to_nz",
        "DataCopy(y, x, Nd2NzParams{1, 3, 13, 0, 20, 3, 1, 0});",
        x=IN_GM,
        y=Out(np.pad(X[:60].reshape(3, 20)[:, :13], [(0, 0), (0, 3)]).reshape(3, 2, 8).swapaxes(0, 1)),
    ),
    Case(
        "nd_to_nz_of_two_matrices",
        "DataCopy(y, x, Nd2NzParams{2, 1, 8, 100, 0, 0, 0, 16});",
        x=IN_GM,
        y=Out({0: X[:8], 16: X[100:108]}),
    ),
    into_l1("dn_to_nz", "DataCopy(l1, x, Dn2NzParams{1, 4, 8, 0, 4, 4, 1, 0})", X, X[:32].reshape(8, 4).T),
    Case(
        "small_c0",
        "DataCopy<half, true>(y, x, Nd2NzParams{1, 5, 3, 0, 3, 0, 0, 0});",
        x=In(SMALL, "GM"),
        y=Out(SMALL_C0, size=48),
        only=A950,
    ),
    into_l1(
        "small_c0_from_columns", "DataCopy<half, true>(l1, x, Dn2NzParams{1, 5, 3, 0, 5, 0, 0, 0})", SMALL.T, SMALL_C0
    ),
    refused("small_c0_of_five_columns", "DataCopy<float, true>(y, x, Nd2NzParams{1, 2, 5, 0, 5, 1, 1, 0});"),
    refused("nz_rows_on_each_other", "DataCopy(y, x, Nd2NzParams{1, 2, 8, 0, 8, 1, 0, 0});"),
    refused("nz_groups_on_each_other", "DataCopy(y, x, Nd2NzParams{1, 1, 16, 0, 16, 0, 1, 0});"),
    refused("dn_to_nz_into_ub", "DataCopy(y, x, Dn2NzParams{1, 4, 8, 0, 4, 4, 1, 0});", "unsupported"),
    Case(
        "nd_to_nz_of_64_bits",
        "DataCopy(y, x, Nd2NzParams{1, 1, 4, 0, 4, 1, 1, 0});",
        x=In(ramp(4, i64), "GM"),
        y=Scratch(4, i64),
        fault="unsupported",
    ),
    Case(
        "nz_to_nd",
        "DataCopy(y, x, Nz2NdParamsFull{1, 2, 32, 1, 4, 32, 1});",
        x=X,
        y=Out(X[:128].reshape(2, 4, 16)[:, :2].swapaxes(0, 1), "GM"),
    ),
    Case(
        "nz_to_nd_of_64_bits",
        "DataCopy(y, x, Nz2NdParamsFull{1, 1, 16, 1, 1, 16, 1});",
        x=ramp(16, i64),
        y=Out(ramp(16, i64), "GM"),
        only=A950,
    ),
    refused("nz_to_nd_of_a_partial_group", "DataCopy(z, y, Nz2NdParamsFull{1, 2, 24, 1, 4, 32, 1});"),
    refused("nz_to_nd_with_a_wide_row", "DataCopy(z, y, Nz2NdParamsFull{1, 1, 16, 1, 1, 65536, 1});"),
    Case(
        "slices",
        SLICED % ("{2, 20, 3, 1, 30}, {1, 3, 1, 1, 4}", "{0, 15, 0, 1, 16}, {0, 1, 0, 1, 2}"),
        x=IN_GM,
        y=Out(X[:120].reshape(4, 30)[1::2][:, np.r_[2:10, 13:21]]),
    ),
    Case("slices_to_gm", SLICED % ("{0, 23, 8, 1}", "{1, 17, 1, 1}"), x=X, y=Out({1: X[:8], 10: X[16:24]}, "GM")),
    Case("default_slice_is_32_blocks", "y.SetValue(0, SliceInfo().burstLen);", y=Out(i8([32]))),
    refused("slice_off_a_block_in_ub", SLICED % ("{0, 15, 0, 1}", "{0, 18, 3, 1}"), "misaligned-local"),
    refused("slice_past_its_shape", SLICED % ("{0, 7, 0, 1, 0}, {0, 1, 0, 1, 2}", "{0, 7, 0, 1, 8}, {0, 1, 0, 1, 2}")),
    refused("slice_of_part_of_a_burst", SLICED % ("{0, 9, 0, 1}", "{0, 9, 0, 1}")),
    refused("slices_of_two_sizes", SLICED % ("{0, 15, 0, 1}", "{0, 7, 0, 1}")),
    refused("outer_burst_of_two", SLICED % ("{0, 7, 0, 1, 8}, {0, 1, 0, 2, 2}", "{0, 7, 0, 1, 8}, {0, 1, 0, 2, 2}")),
    Case(
        "transposing_loops",
        "NdDmaDci(); DataCopy<float, 2>(y, x, {{{5, 1}, {1, 4}, {3, 5}, {0, 0}, {1, 0}}, 9.0F});",
        x=IN_GM,
        y=Out(np.pad(X[:15].reshape(3, 5).T, [(0, 0), (0, 1)], constant_values=9)),
        only=A950,
    ),
    Case(
        "nearest_padding",
        "static constexpr NdDmaConfig config{true, 1, 2}; "
        "DataCopy<float, 1, config>(y, x, {{{1}, {1}, {3}, {0}, {0}}, 0.0F});",
        x=IN_GM,
        y=Out(f32([1, 1, 2, 3, 3, 3])),
        only=A950,
    ),
    Case(
        "nd_padding_of_64_bits",
        "DataCopy<int64_t, 1>(y, x, {{{1}, {1}, {1}, {1}, {0}}, 5});",
        x=In(i64([1]), "GM"),
        y=Scratch(4, i64),
        chips=A950,
        fault=("unsupported", "can only be 0"),
    ),
)
