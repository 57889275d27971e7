import numpy as np

from ascendc.cases import A2, A950, Case, In, Out, Scratch, f32, i32, ramp, table

X = ramp(8)
LOCAL = Scratch(512, i32)


def ordered(name, between, **options):
    """A load, `between`, and a vector call that reads what was loaded."""
    return Case(
        name, f"DataCopy(t, x, 8); {between}; Abs(y, t, 8);", x=In(X, "GM"), t=Scratch(8, f32), y=Out(X), **options
    )


def cube_stores_then_reads(name, between, **options):
    body = f"DataCopy(y, x, 8); {between}; DataCopy(t, y, 8);"
    tensors = {"x": In(X, "A1"), "y": Out(X, "GM"), "t": Scratch(8, f32, "A1")}
    return Case(name, body, cores="cube", chips=A2, **tensors, **options)


test_inside_a_core = table(
    cube_stores_then_reads("cube_does_not_wait", "", findings=["pipe-race"]),
    cube_stores_then_reads("cube_waits_in_scalar", "SetFlag<HardEvent::MTE3_S>(0); WaitFlag<HardEvent::MTE3_S>(0)"),
    ordered("nothing", "", findings=["pipe-race"]),
    ordered("flags", "SetFlag<HardEvent::MTE2_V>(1); WaitFlag<HardEvent::MTE2_V>(1)"),
    ordered("builtin_flags", "set_flag(PIPE_MTE2, PIPE_V, EVENT_ID0); wait_flag(PIPE_MTE2, PIPE_V, EVENT_ID0)"),
    ordered(
        "flags_of_other_pipes", "SetFlag<HardEvent::MTE3_V>(1); WaitFlag<HardEvent::MTE3_V>(1)", findings=["pipe-race"]
    ),
    ordered("queue_sync", "TQueSync<PIPE_MTE2, PIPE_V> sync; sync.SetFlag(0); sync.WaitFlag(0)"),
    ordered("barrier", "PipeBarrier<PIPE_ALL>()"),
    ordered("barrier_on_one_pipe", "PipeBarrier<PIPE_MTE2>()", findings=["pipe-race"]),
    ordered("nop", "Nop<3>()", only=A950),
    ordered(
        "marks_between_kernels", "SetNextTaskStart(); WaitPreTaskEnd(); SetSyncBaseAddr(0)", findings=["pipe-race"]
    ),
    Case(
        "mutex",
        """
         const MutexID id = AllocMutexID();
         Mutex::Lock<PIPE_MTE2>(id); DataCopy(t, x, 8); Mutex::Unlock<PIPE_MTE2>(id);
         Mutex::Lock<PIPE_V>(id); Abs(y, t, 8); Mutex::Unlock<PIPE_V>(id);
         ReleaseMutexID(id);""",
        x=In(X, "GM"),
        t=Scratch(8, f32),
        y=Out(X),
        only=A950,
    ),
    Case("unlock_without_lock", "Mutex::Unlock<PIPE_V>(0);", chips=A950, fault="illegal-sync"),
    Case("release_of_a_reserved_mutex", "ReleaseMutexID(28);", chips=A950, fault="field-overflow"),
    Case("wait_without_set", "WaitFlag<HardEvent::MTE2_V>(1);", fault=("flag-deadlock", "flag 1 from MTE2")),
    Case("ninth_event_id", "SetFlag<HardEvent::MTE2_V>(8);", fault="illegal-sync"),
    Case("barrier_on_the_scalar_pipe", "PipeBarrier<PIPE_S>();", fault="illegal-sync"),
)


def meets(name, barrier, vectors, **options):
    """Twice, each vector core adds 1 to a total, and after the barrier stores what it sees there."""
    body = f"""
        const LocalTensor<int32_t> one(TPosition::VECCALC, 0, 8);
        [[maybe_unused]] const LocalTensor<int32_t> local(TPosition::VECCALC, 32, 512);
        Duplicate(one, 1, 8);
        drain();
        for (int round = 0; round < 2; ++round) {{
          SetAtomicAdd<int32_t>(); DataCopy(total, one, 8); SetAtomicNone();
          {barrier};
          if ASCEND_IS_AIV {{
            WriteGmByPassDCache(seen.GetPhyAddr(128 * GetBlockIdx() + round), ReadGmByPassDCache(total.GetPhyAddr()));
          }}
          {barrier};
        }}"""
    total = Out(i32([2 * vectors] * 8), "GM", before=i32([0] * 8))
    seen = Out({128 * core: i32([vectors, 2 * vectors]) for core in range(vectors)}, "GM")
    return Case(name, body, total=total, seen=seen, **options)


def hands_over(name, signal, wait, **options):
    """The cube core writes GM past its cache, and the last vector core copies that."""
    body = f"""
        if ASCEND_IS_AIC {{ WriteGmByPassDCache(t.GetPhyAddr(), 7); drain(); {signal}; }}
        if ASCEND_IS_AIV {{
          {wait};
          if (GetSubBlockIdx() == 1) y.SetValue(0, ReadGmByPassDCache(t.GetPhyAddr()));
        }}"""
    return Case(name, body, t=Out(i32([7]), "GM"), y=Out(i32([7]), "GM"), cores="mix", **options)


APPEND = "const int32_t at = ReadGmByPassDCache(y.GetPhyAddr()) + 1; WriteGmByPassDCache(y.GetPhyAddr(), at); "
APPEND += "WriteGmByPassDCache(y.GetPhyAddr(at), static_cast<int32_t>(GetBlockIdx()));"
ANY_WORDS = Out({0: i32([])}, "GM", before=np.zeros(2048, np.int32), ignore_rest=True)

test_between_cores = table(
    meets("all_vector_cores", "SyncAll()", 48, blocks=48),
    meets("all_cores", "SyncAll<false>()", 48, cores="mix", blocks=24),
    meets("through_gm", "SyncAll(words, local)", 48, words=ANY_WORDS, blocks=48),
    meets(
        "on_chosen_pipes",
        "SyncAll<true, kAfterStores>()",
        4,
        blocks=4,
        only=A950,
        declare="constexpr SyncAllConfig kAfterStores{PIPE_MTE3, PIPE_ALL};",
    ),
    meets("mode_0", "drain(); CrossCoreSetFlag<0, PIPE_MTE3>(17); CrossCoreWaitFlag(1)", 4, blocks=4),
    meets(
        "mode_1",
        "if ASCEND_IS_AIV { drain(); CrossCoreSetFlag<1, PIPE_MTE3>(2); CrossCoreWaitFlag<1>(2); }",
        2,
        cores="mix",
    ),
    hands_over("mode_2", "CrossCoreSetFlag<2, PIPE_FIX>(3)", "CrossCoreWaitFlag(3)"),
    hands_over("mode_2_by_its_older_names", "NotifyEvent<PIPE_FIX>(3)", "WaitEvent(3)"),
    hands_over(
        "mode_4",
        "CrossCoreSetFlag<4, PIPE_S>(16 + 3)",
        "if (GetSubBlockIdx() == 1) CrossCoreWaitFlag<4, PIPE_S>(3)",
        only=A950,
    ),
    Case("scalar_pipe_in_mode_0", "CrossCoreSetFlag<0, PIPE_S>(0);", fault=("illegal-sync", "pipe S")),
    Case("mode_1_without_a_cube_core", "CrossCoreSetFlag<1, PIPE_MTE3>(0);", fault=("illegal-sync", "mode 1")),
    Case(
        "mode_4_with_one_vector_core",
        "CrossCoreSetFlag<4, PIPE_MTE2>(0);",
        cores="mix_1_1",
        chips=A950,
        fault="illegal-sync",
    ),
    Case("all_cores_without_a_cube_core", "SyncAll<false>();", fault=("barrier-mismatch", "would hang")),
    Case(
        "all_cores_without_a_vector_core", "SyncAll<false>();", cores="cube", fault=("barrier-mismatch", "would hang")
    ),
    Case(
        "one_core_stays_away",
        "if (GetBlockIdx() != 1) SyncAll();",
        blocks=3,
        fault=("barrier-mismatch", "block 0 waits for cross-core flag 14"),
    ),
    Case(
        "one_vector_core_does_not_signal",
        "if ASCEND_IS_AIC { CrossCoreWaitFlag(3); } else if (GetSubBlockIdx() == 0) CrossCoreSetFlag<2, PIPE_MTE3>(3);",
        cores="mix",
        fault=("flag-deadlock", "the cube core of block 0"),
    ),
    Case(
        "more_cores_than_were_started",
        "SyncAll(words, local, 2);",
        words=ANY_WORDS,
        local=LOCAL,
        fault="field-overflow",
    ),
    Case(
        "small_local_workspace",
        "SyncAll(words, local);",
        words=ANY_WORDS,
        local=Scratch(8, i32),
        blocks=2,
        chips=A2,
        findings=[("buffer-overrun", "uses 64")],
    ),
    Case(
        "small_workspace",
        "SyncAll(words, local);",
        words=Out({0: i32([])}, "GM", size=8),
        local=LOCAL,
        blocks=2,
        fault="gm-out-of-bounds",
    ),
    Case(
        "pairs_of_cores",
        "const int32_t core = GetBlockIdx(); if (core < 4) IBWait(words, local, core + 1, 1); "
        + APPEND
        + " IBSet(words, local, core, 1);",
        words=ANY_WORDS,
        local=LOCAL,
        blocks=5,
        y=Out(i32([5, 4, 3, 2, 1, 0]), "GM", before=i32([0])),
    ),
    Case("signal_of_no_core", "IBSet(words, local, 1, 0);", words=ANY_WORDS, local=LOCAL, fault="field-overflow"),
    Case(
        "in_rising_order",
        "InitDetermineComputeWorkspace(words, local); WaitPreBlock(words, local); "
        + APPEND
        + " NotifyNextBlock(words, local);",
        words=Out({0: i32([])}, "GM", size=64, ignore_rest=True),
        local=LOCAL,
        blocks=5,
        y=Out(i32([5, 0, 1, 2, 3, 4]), "GM", before=i32([0])),
    ),
    Case(
        "group_barrier_off_a_line",
        "GroupBarrier<PipeMode::MTE3_MODE> barrier(words.ReinterpretCast<uint8_t>().GetPhyAddr() + 32, 1, 1);",
        words=ANY_WORDS,
        fault=("illegal-sync", "starts at byte 32"),
    ),
    Case(
        "group_barrier",
        """
         const int64_t core = GetBlockIdx();
         GroupBarrier<PipeMode::MTE3_MODE> barrier(words.ReinterpretCast<uint8_t>().GetPhyAddr(), 3, 2);
         int32_t value = static_cast<int32_t>(core < 3 ? core + 1 : barrier.GetWorkspaceLen());
         if (core >= 3) barrier.Wait(core - 3);
         for (int other = 0; other < 3 && core >= 3; ++other) value += ReadGmByPassDCache(y.GetPhyAddr(128 * other));
         WriteGmByPassDCache(y.GetPhyAddr(128 * core), value);
         if (core < 3) barrier.Arrive(core);""",
        words=ANY_WORDS,
        blocks=5,
        y=Out({128 * core: i32([value]) for core, value in enumerate([1, 2, 3, 1542, 1542])}, "GM"),
    ),
)
