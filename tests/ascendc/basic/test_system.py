"""system.h, control.h, atomic.h and cache.h."""

import numpy as np

from ascendc.cases import A2, A950, Case, In, Out, f16, f32, i8, i16, i32, i64, ramp, table, u8, u32, u64

MIB = 1 << 20


def gives(name, values, setup="", **options):
    """Each C++ expression must have its value."""
    stores = "".join(f"y.SetValue({index}, ({text})); " for index, text in enumerate(values))
    return Case(name, f"{setup} {stores}", y=Out(i64(list(values.values())), "GM"), **options)


def identities(cores, cubes, vectors):
    """Each core writes its row past the cache. The cube cores come first."""
    body = """
        const int64_t facts[] = {g_coreType, GetBlockNum(), block_idx, GetSubBlockIdx(),
            GetSubBlockNum(), GetTaskRatio()};
        const int64_t row = GetBlockIdx() + (g_coreType == AIV ? %d : 0);
        for (int i = 0; i < 6; ++i) WriteGmByPassDCache(y.GetPhyAddr(64 * row + i), facts[i]);"""
    rows = [[1, 2, block, 0, 1, 1] for block in range(2 * cubes)]
    rows += [[2, 2, block, sub, vectors, vectors] for block in range(2) for sub in range(vectors)]
    expected = Out({64 * index: i64(row) for index, row in enumerate(rows)}, "GM")
    return Case(f"identity_in_{cores}", body % (2 * cubes), y=expected, cores=cores, blocks=2)


test_system = table(
    identities("vector", 0, 1),
    identities("cube", 1, 0),
    identities("mix_1_1", 1, 1),
    identities("mix", 1, 2),
    gives("version_of_a2", {"version": 0x220}, "uint32_t version; GetArchVersion(version);", chips=A2),
    gives("version_of_the_950", {"version": 0x310}, "uint32_t version; GetArchVersion(version);", chips=A950),
    gives(
        "sizes_of_a2",
        {
            "TOTAL_UB_SIZE": 192 << 10,
            "TMP_UB_OFFSET": 184 << 10,
            "TOTAL_L0C_SIZE": 128 << 10,
            "GetDataBlockSizeInBytes()": 32,
            "kConstant": 0,
        },
        "constexpr uint32_t kConstant = GetUBSizeInBytes();",
        chips=A2,
    ),
    gives("ub_size", {"GetUBSizeInBytes()": 248 << 10, "TMP_UB_OFFSET": 248 << 10}, only=A950),
    gives("run_time_ub_size", {"GetRuntimeUBSize()": 248 << 10}, only=A950),
    gives("vector_length", {"GetVecLen()": 256}, only=A950),
    gives(
        "cycles_rise",
        {"GetSystemCycle() > before": 1},
        "const int64_t before = GetSystemCycle(); x.GetValue(0);",
        x=In(ramp(8), "GM"),
    ),
    Case(
        "async",
        "Async<EngineType::AIC, store>(y, 1); Async<EngineType::AIV, store>(y[64], 2);",
        declare="void store(GlobalTensor<int64_t> y, int value) { y.SetValue(0, value); }",
        y=Out({64: i64([2])}, "GM"),
    ),
    gives(
        "user_workspace",
        {"GetUserWorkspace(x.GetPhyAddr()) - x.GetPhyAddr()": 16 * MIB, "GetSysWorkSpacePtr() == nullptr": 1},
        x=In(u8([0]), "GM"),
    ),
    gives(
        "first_system_workspace_stays",
        {"GetUserWorkspace(nullptr) - x.GetPhyAddr()": 16 * MIB},
        "SetSysWorkSpace(x.GetPhyAddr()); SetSysWorkspace(x.GetPhyAddr(1));",
        x=In(u8([0, 0]), "GM"),
    ),
    gives(
        "forced_system_workspace",
        {"GetSysWorkSpacePtr() - x.GetPhyAddr()": 1},
        "SetSysWorkSpacePtr(x.GetPhyAddr()); SetSysWorkspaceForce(x.GetPhyAddr(1));",
        x=In(u8([0, 0]), "GM"),
    ),
    Case(
        "initial_state",
        "SetAtomicAdd<float>(); SetMaskCount(); InitSocState(); DataCopy(y, x, 8);",
        x=ramp(8),
        y=Out(ramp(8), "GM"),
    ),
    gives(
        "initial_state_of_the_950",
        {"GetCtrlSpr<48, 48>()": 0, "GetCtrlSpr<53, 53>()": 0, "GetCtrlSpr<59, 59>()": 0},
        "SetCtrlSpr<48, 48>(0); SetCtrlSpr<53, 53>(1); SetCtrlSpr<59, 59>(1); "
        "SetLoopModePara({2, 2, 0, 0, 0, 0}, DataCopyMVType::OUT_TO_UB); InitSocState();",
        chips=A950,
    ),
)

LARGE = f16([60000] * 16)
DOUBLE = "Add(y, x, x, 16);"
NARROW = "Cast(y, x, RoundMode::CAST_NONE, 8);"

test_control = table(
    Case("half_overflows_by_default", DOUBLE, x=LARGE, y=Out(LARGE * np.inf)),
    Case("bit_48", "SetCtrlSpr<48, 48>(0);" + DOUBLE, x=LARGE, y=Out(f16([65504] * 16))),
    Case("set_overflow", "AscendCUtils::SetOverflow(0);" + DOUBLE, x=LARGE, y=Out(f16([65504] * 16))),
    Case("reset_saturates", "ResetCtrlSpr<48, 48>();" + DOUBLE, x=LARGE, y=Out(f16([65504] * 16)), only=A950),
    Case(
        "float_flag",
        "SetSaturationFlag<SaturationMode::FLOAT>(true);" + DOUBLE,
        x=LARGE,
        y=Out(f16([65504] * 16)),
        only=A2,
    ),
    Case(
        "cast_flag",
        "SetSaturationFlag<SaturationMode::CAST>(false);" + NARROW,
        x=i32([0x10003] * 8),
        y=Out(i16([3] * 8)),
        only=A2,
    ),
    Case("bit_59", "SetCtrlSpr<59, 59>(1);" + NARROW, x=i32([0x10003] * 8), y=Out(i16([3] * 8)), only=A950),
    gives(
        "flags_at_the_start",
        {"GetSaturationFlag<SaturationMode::FLOAT>()": 0, "GetSaturationFlag<SaturationMode::CAST>()": 1},
        only=A2,
    ),
    gives(
        "fields_read_back",
        {
            "GetCtrlSpr<6, 8>()": 2,
            "GetCtrlSpr<9, 10>()": 1,
            "GetCtrlSpr<50, 50>()": 1,
            "GetCtrlSpr<45, 45>()": 0,
            "GetCtrlSpr<60, 60>()": 1,
            "SetAtomicNone(), GetCtrlSpr<6, 8>()": 0,
        },
        "SetAtomicMax<half>(); SetCtrlSpr<50, 50>(1);",
        only=A950,
    ),
    Case(
        "atomics_by_their_fields",
        "SetCtrlSpr<9, 10>(2); SetCtrlSpr<6, 8>(1); DataCopy(y, x, 8); ResetCtrlSpr<6, 8>();",
        x=ramp(8),
        y=Out(np.minimum(ramp(8), 4), "GM", before=f32([4] * 8)),
        only=A950,
    ),
    Case("value_wider_than_its_field", "SetCtrlSpr<48, 48>(2);", fault="field-overflow"),
)


def combines(name, start, make, expected, **options):
    body = f"{start}; DataCopy(y, x, x.GetSize()); DisableDmaAtomic();"
    return Case(name, body, x=ramp(32, make), y=Out(expected.astype(make), "GM", before=make([9] * 32)), **options)


def updates(name, call, make, before, after):
    body = f"z.SetValue(0, {call % 'y.GetPhyAddr()'});"
    return Case(name, body, y=Out(make([after]), "GM", before=make([before])), z=Out(make([before])), only=A950)


test_atomic = table(
    combines("add_from_four_blocks", "SetAtomicAdd<float>()", f32, 9 + 4 * ramp(32), blocks=4),
    combines("max", "SetAtomicMax<half>()", f16, np.maximum(ramp(32), 9)),
    combines("min", "SetAtomicMin<int8_t>()", i8, np.minimum(ramp(32), 9)),
    combines("type_changes_the_dtype", "SetAtomicMax<float>(); SetAtomicType<int16_t>()", i16, np.maximum(ramp(32), 9)),
    combines("type_alone_turns_sums_on", "SetAtomicType<int32_t>()", i32, 9 + ramp(32)),
    combines("none", "SetAtomicAdd<float>(); SetAtomicNone()", f32, ramp(32)),
    Case(
        "sum_saturates",
        "SetCtrlSpr<48, 48>(0); SetAtomicAdd<half>(); DataCopyPad(y, x, {1, 32, 0, 0, 0}); SetAtomicNone();",
        x=LARGE,
        y=Out(f16([65504] * 16), "GM", before=LARGE),
    ),
    Case("unsigned_dtype", "SetAtomicAdd<uint32_t>();", fault="unsupported"),
    Case("left_on", "SetAtomicAdd<float>();", findings=["state-leak"]),
    updates("scalar_add", "AtomicAdd(%s, 1.5F)", f32, 2, 3.5),
    updates("scalar_max", "AtomicMax(%s, -1)", i64, -5, -1),
    updates("scalar_min", "AtomicMin(%s, -7)", i32, -5, -7),
    updates("exchange", "AtomicExch(%s, 7)", u64, 5, 7),
    updates("compare_and_swap", "AtomicCas(%s, 5, 7)", u32, 5, 7),
    updates("compare_and_keep", "AtomicCas(%s, 6, 7)", u32, 5, 5),
)


def hands_over(name, flush, **options):
    """Block 0 stores a value through its cache, and block 1 reads it."""
    body = f"""
        if (GetBlockIdx() == 0) {{ x.SetValue(0, 5); DataCacheCleanAndInvalid<int32_t, CacheLine::{flush}>(x); }}
        DataSyncBarrier<MemDsbT::DDR>();
        SyncAll();
        if (GetBlockIdx() == 1) y.SetValue(0, ReadGmByPassDCache(x.GetPhyAddr()));"""
    return Case(name, body, x=Out(i32([5]), "GM"), y=Out(i32([5]), "GM"), blocks=2, **options)


test_cache = table(
    hands_over("one_line", "SINGLE_CACHE_LINE"),
    hands_over("whole_cache", "ENTIRE_DATA_CACHE, DcciDst::CACHELINE_OUT"),
    hands_over("lines_of_atomics", "ENTIRE_DATA_CACHE, DcciDst::CACHELINE_ATOMIC", only=A950),
    hands_over(
        "lines_of_ub_are_not_enough", "ENTIRE_DATA_CACHE, DcciDst::CACHELINE_UB", findings=["scalar-cache-stale"]
    ),
    Case(
        "past_the_cache",
        "WriteGmByPassDCache(y.GetPhyAddr(1), ReadGmByPassDCache(x.GetPhyAddr()));",
        x=In(i8([-3]), "GM"),
        y=Out({1: i8([-3])}, "GM"),
    ),
    Case("float_past_the_cache", "ReadGmByPassDCache(x.GetPhyAddr());", x=In(ramp(1), "GM"), fault="unsupported"),
    gives(
        "preloads",
        {"GetICachePreloadStatus()": 0, "x.GetValue(0)": 4},
        "DataCachePreload(x, int64_t{0}); ICachePreLoad(2); icache_preload(1);",
        x=In(u64([4]), "GM"),
    ),
)
