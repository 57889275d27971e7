"""A `Matmul` that the cube core serves to its vector cores."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import ascsim
from ascendc.cases import A950
from ascendc.matmul.kernels import SYSTEM_WORKSPACE, Kernels, integers, line_of, product, tiling, to_nz
from ascendc.matmul.wild import launch_with_wild_tilings
from robustness.test_fields import alarm  # noqa: F401  (a fixture)

DECLARATIONS = """
using Ub = Out<float, ND, TPosition::VECIN>;
template <class T>
using Shared = MatmulType<TPosition::GM, ND, T, false, LayoutMode::NONE, true>;
using Normal = MatmulType<TPosition::GM, ND, half, false, LayoutMode::NORMAL>;
constexpr auto kDual = GetNormalConfig(false, false, false, BatchMode::BATCH_LESS_THAN_L1, true, IterateOrder::UNDEF,
                                       ScheduleType::INNER_PRODUCT, true, true);
constexpr auto kBasic = GetBasicConfig(16, 32, 16), kPanels = GetMDLConfig(), kSpecial = GetSpecialMDLConfig();
constexpr auto kShared = GetIBShareNormConfig(), kRounds = GetNormalConfig(false, true);
constexpr MatmulConfig kOnlyAll{.doMultiDataLoad = true, .iterateMode = ITERATE_MODE_ALL};

/// Takes results into UB, and stores their absolute values.
struct Results {
  Results(TPipe& pipe, int elements) : count(elements) {
    pipe.InitBuffer(in, 1, 4 * count);
    pipe.InitBuffer(out, 1, 4 * count);
  }
  void pass(const GlobalTensor<float>& to, const auto& fill) {
    auto tile = in.AllocTensor<float>();
    fill(tile);
    in.EnQue(tile);
    auto result = out.AllocTensor<float>();
    Abs(result, in.DeQue<float>(), count);
    in.FreeTensor(tile);
    out.EnQue(result);
    DataCopy(to, out.DeQue<float>(), count);
    out.FreeTensor(result);
  }
  int count;
  TQue<TPosition::VECIN, 1> in;
  TQue<TPosition::VECOUT, 1> out;
};

/// A tensor in UB that the vector pipe has written last.
template <class T>
LocalTensor<T> doubled(TPipe& pipe, const GlobalTensor<T>& from, int count) {
  TBuf<TPosition::VECOUT> buffer;
  pipe.InitBuffer(buffer, count * sizeof(T));
  auto tensor = buffer.Get<T>();
  DataCopy(tensor, from, count);
  SetFlag<HardEvent::MTE2_V>(0);
  WaitFlag<HardEvent::MTE2_V>(0);
  Add(tensor, tensor, tensor, count);
  return tensor;
}
"""
KERNELS, OVER_SSBUF = (
    Kernels("served", DECLARATIONS),
    Kernels("ssbuf", f"#define ENABLE_CV_COMM_VIA_SSBUF true\n\n{DECLARATIONS}"),
)
# Each vector core has its own rows of A and of C.
OWN = "a = a[GetBlockIdx() * t.singleCoreM * t.Ka]; c = c[GetBlockIdx() * t.singleCoreM * t.N];\n"
START = OWN + "mm.SetTensorA(a); mm.SetTensorB(b); if (t.isBias) mm.SetBias(bias);\n"
M, N, K = 32, 64, 48
A, B, BIAS = integers((2 * M, K)), integers((K, N)), integers((N,), np.float32)
C = product(A, B)


def add_for_both(name, matmul, body):
    KERNELS.add(name, matmul, body)
    OVER_SSBUF.add(name, matmul, body)


@pytest.fixture(params=["gm", "ssbuf"])
def either(request, each_chip, monkeypatch):
    """For both ways in which data passes between the cores."""
    if request.param == "gm":
        return request.getfixturevalue("run")
    request.getfixturevalue("only_950")
    runner = OVER_SSBUF.for_chip(each_chip, monkeypatch)
    runner.workspace = None
    return runner


def empty(*shape):
    return np.full(shape or (2 * M, N), 77, np.float32)


def tiles(matrix, rows, columns):
    """The tiles of each core's rows, with M first."""
    return matrix.reshape(2, M // rows, rows, -1, columns).transpose(0, 3, 1, 2, 4)


KERNELS.add("unmarked", "Matmul<H, H, F>", START + "mm.IterateAll(c); mm.End();", cores="__aicore__")
KERNELS.add("one_to_one", "Matmul<H, H, F>", START + "mm.IterateAll(c);", cores="__mix__(1, 1)")
add_for_both("by_tile", "Matmul<H, H, F, F, kPanels>", START + "while (mm.Iterate()) mm.GetTensorC(c); mm.End();")
KERNELS.add("ahead_to_gm", "Matmul<H, H, F>", START + "while (mm.Iterate<false>()) mm.GetTensorC<false>(c); mm.End();")
KERNELS.add("dual_master", "Matmul<H, H, F, F, kDual>", START + "mm.IterateAll(c); mm.End();", cores="__mix__(1, 1)")
KERNELS.add("shared_b", "Matmul<H, Shared<half>, F, F, CFG_IBSHARE_NORM>", START + "mm.IterateAll(c); mm.End();")


@pytest.mark.parametrize(
    ("name", "blocks"),
    [("unmarked", 3), ("one_to_one", 6), ("by_tile", 3), ("ahead_to_gm", 3), ("dual_master", 6), ("shared_b", 3)],
)
def test_each_vector_core_has_its_own_product(run, name, blocks):
    a = integers((6 * 19, K))
    t = tiling(19, N, K, (16, 32, 32), isBias=1, depthB1=4)
    assert_array_equal(run(name, t, a, B, empty(len(a), N), BIAS, blocks=blocks), product(a, B) + BIAS)


KERNELS.add(
    "waits",
    "Matmul<H, H, F>",
    START
    + """auto own = in_gm<float>(workspace)[GetBlockIdx() * t.M * t.N];
    mm.IterateAll<false>(own, 0, false, x);
    if (y) mm.WaitIterateAll();
    Results(pipe, t.M * t.N).pass(c, [&](auto& tile) { DataCopy(tile, own, t.M * t.N); });""",
)


def test_a_product_that_runs_ahead_is_waited_for(run):
    assert_array_equal(run("waits", tiling(M, N, K), A, B, empty(), x=1, y=1), abs(C))
    assert run.workspace[SYSTEM_WORKSPACE:].any(), "the kernel's own workspace follows the system's"


def test_reading_its_results_too_early_is_a_race(run):
    codes = {finding.code for finding in run.findings("waits", tiling(M, N, K), A, B, empty(), x=1, y=0)}
    assert {"cross-core-race", "flag-left-set"} <= codes


def test_a_wait_for_nothing_hangs(run):
    with pytest.raises(ascsim.DeviceError, match="waitIterateAll = true") as caught:
        run.launch("waits", tiling(M, N, K), A, B, empty(), x=0, y=1)
    assert (caught.value.code, line_of(caught.value)) == ("flag-deadlock", "if (y) mm.WaitIterateAll();")


INTO_UB = START + "Results results(pipe, t.baseM * t.baseN);\n"
add_for_both(
    "tiles_to_ub",
    "Matmul<H, H, Ub, F>",
    INTO_UB
    + """for (int i = 0; mm.Iterate(); ++i)
      results.pass(c[i * results.count], [&](auto& tile) { mm.GetTensorC(tile, 0, true); });
    mm.End();""",
)
add_for_both(
    "tiles_ahead",
    "Matmul<H, H, Ub, F>",
    INTO_UB
    + """if (workspace) mm.SetWorkspace(in_gm<float>(workspace)[GetBlockIdx() * t.M * t.N]);
    mm.Iterate<false>();
    for (int i = 0; i < t.M * t.N / results.count + x; ++i) {
      results.pass(c[i * results.count], [&](auto& tile) {
        if (y) DataCopy(tile, mm.GetTensorC<false>(), results.count); else mm.GetTensorC<false>(tile, 0, true);
      });
    }
    mm.End();""",
)
add_for_both(
    "all_to_ub",
    "Matmul<H, H, Ub, F>",
    START + "Results(pipe, t.M * t.N - x).pass(c, [&](auto& all) { mm.IterateAll(all); });",
)


@pytest.mark.parametrize("name", ["tiles_to_ub", "tiles_ahead"])
@pytest.mark.parametrize("n", [N, 16 * 9], ids=["few", "more_than_are_signalled"])
def test_tiles_in_ub(either, name, n):
    b = integers((K, n))
    c = either(name, tiling(M, n, K, (16, 16, 32)), A, b, empty(2, n // 16, 2, 16, 16))
    assert_array_equal(c, tiles(abs(product(A, b)), 16, 16))


def test_tiles_in_the_workspace(run):
    assert_array_equal(run("tiles_ahead", tiling(M, N, K), A, B, empty(2, 2, 1, 32, 32), y=1), tiles(abs(C), 32, 32))
    with pytest.raises(ascsim.DeviceError, match="more than the 2 parts"):
        run.launch("tiles_ahead", tiling(M, N, K), A, B, empty(), x=1)


def test_all_of_c_in_ub(either):
    assert_array_equal(either("all_to_ub", tiling(M, N, K), A, B, empty()), abs(C))
    findings = either.findings("all_to_ub", tiling(M, N, K), A, B, empty(), x=8)
    assert "buffer-overrun" in {finding.code for finding in findings}


KERNELS.add(
    "to_both",
    "Matmul<H, H, Ub, F>",
    INTO_UB
    + """auto plain = in_gm<float>(extra)[GetBlockIdx() * results.count];
    mm.Iterate();
    results.pass(c, [&](auto& tile) { mm.GetTensorC(plain, tile); });
    mm.End();""",
)


def test_one_tile_to_gm_and_ub(run):
    plain = empty()
    assert_array_equal(run("to_both", tiling(M, N, K, (M, N, 16)), A, B, empty(), extra=plain), abs(C))
    assert_array_equal(plain, C)


add_for_both(
    "from_ub",
    "Matmul<In<half, ND, TPosition::VECOUT>, H, F, Out<float, ND, TPosition::VECOUT>>",
    OWN
    + """auto own = doubled(pipe, a, t.M * t.Ka);
    auto row = doubled(pipe, bias, t.N);
    for (int i = 0; i < 2; ++i) { mm.SetTensorA(own); mm.SetTensorB(b); mm.SetBias(row); mm.IterateAll(c, i); }""",
)


def test_operands_from_ub(either):
    assert_array_equal(either("from_ub", tiling(M, N, K, isBias=1), A, B, empty(), BIAS), 4 * (C + BIAS))


THROUGH_L1 = """TSCM<TPosition::{}> queue;
    pipe.InitBuffer(queue, 1, t.M * t.Ka * 2);
    auto from = {};
    SetFlag<HardEvent::V_MTE3>(0); WaitFlag<HardEvent::V_MTE3>(0);
    for (int i = 0; i < 2; ++i) {{
      auto own = queue.AllocTensor<half>();
      DataCopy(own, from, {});
      queue.EnQue(own);
      mm.SetTensorA(queue.DeQue<half>()); mm.SetTensorB(b); mm.IterateAll(c, i);
      queue.FreeTensor(own);
    }}"""
add_for_both(
    "gm_to_l1",
    "Matmul<In<half, NZ, TPosition::TSCM>, H, F>",
    OWN + THROUGH_L1.format("GM", "a", "Nd2NzParams(1, t.M, t.Ka, 0, t.Ka, t.M, 1, 0)"),
)
add_for_both(
    "ub_to_l1",
    "Matmul<MatmulType<TPosition::TSCM, NZ, half, false, LayoutMode::NONE, false, TPosition::VECOUT>, H, F>",
    OWN + THROUGH_L1.format("VECOUT", "doubled(pipe, a, t.M * t.Ka)", "t.M * t.Ka"),
)


def test_each_vector_core_has_its_own_buffers_in_l1(either):
    assert_array_equal(either("gm_to_l1", tiling(M, N, K), A, B, empty()), 2 * C)
    a = np.stack([to_nz(half, 16) for half in np.split(A, 2)])
    assert_array_equal(either("ub_to_l1", tiling(M, N, K), a, B, empty()), 4 * C)


JOINT = "mm.SetTensorA(a); mm.SetTensorB(b);\n"
KERNELS.add("joint", "Matmul<Shared<half>, Shared<half>, F>", JOINT + "if (GetBlockIdx() >= x) mm.IterateAll(c, 1);")
for _policy in ("SplitM", "SplitN"):
    KERNELS.add(
        _policy,
        f"Matmul<Shared<half>, Shared<half>, Ub, F, CFG_NORM, MatmulCallBackFunc<>, "
        f"Impl::Detail::{_policy}MatmulPolicy>",
        JOINT
        + """mm.Iterate();
        Results results(pipe, t.M * t.N / 2);
        results.pass(c[GetBlockIdx() * results.count], [&](auto& tile) { mm.GetTensorC(tile, 0, true); });
        mm.End();""",
        only=A950,
    )


def test_with_both_operands_shared_there_is_one_product(run):
    assert_array_equal(run("joint", tiling(2 * M, N, K), A, B, empty()), C + 77)
    with pytest.raises(ascsim.DeviceError, match="both must call it"):
        run.launch("joint", tiling(2 * M, N, K), A, B, empty(), x=1)


def test_each_vector_core_gets_half_of_a_tile(run, only_950):
    t = tiling(2 * M, N, K, (2 * M, N, K))
    assert_array_equal(run("SplitM", t, A, B, empty()), abs(C))
    assert_array_equal(run("SplitN", t, A, B, empty(2, 2 * M, N // 2)), np.split(abs(C), 2, 1))


KERNELS.add(
    "batches",
    "Matmul<Normal, Normal, MatmulType<TPosition::GM, ND, float, false, LayoutMode::NORMAL>, F, kRounds>",
    """if (GetBlockIdx() > 0) return;
    mm.SetTensorA(a); mm.SetTensorB(b); mm.SetWorkspace(x >= 2 ? in_gm<float>(workspace) : c);
    if (x == 0) { mm.IterateBatch<false, true>(c, 4, 2, false); mm.WaitIterateBatch(); }
    if (x == 1) mm.IterateNBatch(2, 2, 1, false);
    if (x < 2) return;
    mm.IterateNBatch<false>(2, 2, 1, false);
    Results results(pipe, 2 * t.M * t.N);
    const auto get = [&](auto& two) { x == 2 ? mm.GetBatchTensorC<false>(two, 2, 1) : mm.GetBatchC<false>(two, 2, 1); };
    for (int i = 0; i < 2; ++i) results.pass(c[i * results.count], get);""",
)


@pytest.mark.parametrize("call", range(4), ids=["IterateBatch", "IterateNBatch", "GetBatchTensorC", "GetBatchC"])
def test_batches(run, call):
    a, b = abs(integers((4, 16, K))), abs(integers((2, K, N)))
    assert_array_equal(run("batches", tiling(16, N, K), a, b, empty(4, 16, N), x=call), product(a, b.repeat(2, 0)))


ANY_PRODUCT = """mm.SetWorkspace(c);
    if (x == 0) mm.IterateAll(c);
    if (x == 1) while (mm.Iterate()) mm.GetTensorC(c);
    if (x == 2) mm.IterateBatch(c, 1, 1, false);
    if (x == 3) mm.IterateNBatch(1, 1, 1, false);"""
KERNELS.add("only_all", "Matmul<Normal, Normal, F, F, kOnlyAll>", START + ANY_PRODUCT)
KERNELS.add("no_layout", "Matmul<H, H, F>", START + ANY_PRODUCT)


@pytest.mark.parametrize(
    ("name", "call", "phrases"),
    [
        ("only_all", 0, []),
        ("only_all", 1, ["iterateMode"]),
        ("only_all", 2, ["iterateMode", "MDL"]),
        ("no_layout", 3, ["isNBatch", "LayoutMode"]),
    ],
)
def test_a_product_that_the_config_rules_out_is_reported(run, name, call, phrases):
    findings = run.findings(name, tiling(M, N, K), A, B, empty(), x=call)
    for finding, phrase in zip(findings, phrases, strict=True):
        assert finding.code == "matmul-misuse" and phrase in finding.message
        assert line_of(finding).startswith(f"if (x == {call})")


KERNELS.add(
    "two_objects",
    "Matmul<H, H, Out<half>>",
    f"""Matmul<H, H, F, F, CFG_MDL> second;
    REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), mm, &t, second, &t);
    auto between = in_gm<half>(workspace)[GetBlockIdx() * t.M * t.N];
    {START} mm.IterateAll(between);
    second.SetTensorA(between); second.SetTensorB(b);
    second.IterateAll(in_gm<float>(c_gm)[GetBlockIdx() * t.M * t.N]);""",
)


def test_one_object_reads_the_results_of_another(run):
    b = integers((K, K))
    assert_array_equal(run("two_objects", tiling(M, K, K), A, b, empty(2 * M, K)), product(product(A, b), b))


KERNELS.add(
    "again",
    "Matmul<H, H, F>",
    START + "mm.IterateAll(c);\nif (x) mm.SetTensorA(a);\nif (y) mm.DisableBias();\nmm.IterateAll(c); // second",
)
KERNELS.add(
    "discards",
    "Matmul<H, H, F>",
    OWN
    + """if (x == 0) mm.SetTensorA(a);
    if (x == 1) mm.SetTail(16);
    if (x == 2) mm.SetBias(bias);
    mm.SetOrgShape(t.M, t.N, t.Ka);
    if (x != 0) mm.SetTensorA(a);
    mm.SetTensorB(b); mm.IterateAll(c);""",
)


def test_a_bias_lasts_for_one_product(run):
    c = empty()
    (finding,) = run.findings("again", tiling(M, N, K, isBias=1), A, B, c, BIAS, x=1)
    assert (finding.code, line_of(finding)) == ("matmul-misuse", "mm.IterateAll(c); // second")
    assert "no bias" in finding.message
    assert_array_equal(c, C)
    assert_array_equal(run("again", tiling(M, N, K, isBias=1), A, B, empty(), BIAS, x=1, y=1), C)


def test_a_product_with_no_new_operand_computes_nothing(run):
    c = empty()
    (finding,) = run.findings("again", tiling(M, N, K, isBias=1), A, B, c, BIAS, y=1)
    assert "computes nothing" in finding.message
    assert_array_equal(c, C + BIAS)


@pytest.mark.parametrize(("lost", "call"), [(1, "SetTail"), (2, "SetBias")])
def test_set_org_shape_discards_what_was_set_before_it(run, lost, call):
    c = empty()
    (finding,) = run.findings("discards", tiling(M, N, K, isBias=1), A, B, c, BIAS, x=lost)
    assert (finding.code, line_of(finding)) == ("matmul-misuse", "mm.SetOrgShape(t.M, t.N, t.Ka);")
    assert call in finding.message
    assert_array_equal(c, C)


def test_a_discarded_operand_stops_the_product(run):
    with pytest.raises(ascsim.DeviceError, match="SetOrgShape discards the SetTensorA"):
        run.launch("discards", tiling(M, N, K), A, B, empty())


WHOLE = START + "mm.IterateAll(c);"
KERNELS.add(
    "leaves_early",
    "Matmul<H, H, F>",
    "if (GetSubBlockIdx() == 1) return;\nREGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), mm, &t);\n" + WHOLE,
)
KERNELS.add("out_of_scope", "Matmul<H, H, F>", "{ REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), mm, &t); }\n" + WHOLE)
KERNELS.add("no_vector_core", "Matmul<H, H, F>", WHOLE, cores="__cube__")
KERNELS.add("meets_in_a_tile_loop", "Matmul<H, H, F>", START + "while (mm.Iterate()) { mm.GetTensorC(c); SyncAll(); }")
KERNELS.add("shared_once", "Matmul<H, Shared<half>, F, F, CFG_IBSHARE_NORM>", "if (GetBlockIdx() == 0) return;" + WHOLE)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("leaves_early", "vector core 1 has passed REGIST_MATMUL_OBJ"),
        ("out_of_scope", "not registered"),
        ("no_vector_core", "ASCENDC_CUBE_ONLY"),
        ("meets_in_a_tile_loop", "serves only its vector core 0"),
        ("shared_once", "both must call it"),
    ],
)
def test_what_hangs_the_chip_stops(run, name, message):
    with pytest.raises(ascsim.DeviceError, match=message):
        run.launch(name, tiling(M, N, K), A, B, empty())


@pytest.mark.filterwarnings("ignore::ascsim.DeviceWarning")
def test_any_fields_of_the_tiling(run):
    names = ["by_tile", "ahead_to_gm", "shared_b", "tiles_to_ub", "tiles_ahead", "from_ub", "batches"]
    launch_with_wild_tilings(run, names, tiling(M, N, K, isBias=1))


def test_without_a_system_workspace(run):
    run.workspace = None
    (finding,) = run.findings("unmarked", tiling(M, N, K), A, B, empty())
    assert "system workspace" in finding.message
    with pytest.raises(ascsim.DeviceError, match="__kfc_workspace__"):
        run.launch("all_to_ub", tiling(M, N, K), A, B, empty())


def test_tiles_that_run_ahead_are_predicted_to_overlap_the_vector_work(run):
    a, b, t = np.zeros((256, 256), np.float16), np.zeros((256, 512), np.float16), tiling(128, 512, 256, (128, 128, 128))
    times = {}
    for name in ("tiles_to_ub", "tiles_ahead"):
        with ascsim.profile() as profile:
            run.launch(name, t, a, b, empty(256, 512))
        times[name] = profile.launches[0].time_us
    assert times["tiles_ahead"] < 0.9 * times["tiles_to_ub"]


KERNELS.add("basic", "Matmul<H, H, F, F, kBasic>", START + "mm.ClearBias(); mm.IterateAll(c);")
KERNELS.add("special", "Matmul<H, H, F, F, kSpecial>", START + "mm.SetLocalWorkspace({}); mm.IterateAll(c);")
KERNELS.add("shared_config", "Matmul<H, Shared<half>, F, F, kShared>", START + "mm.IterateAll(c);")
KERNELS.add(
    "older_calls",
    "Matmul<H, H, Ub, F>",
    INTO_UB
    + """mm.SetWorkspace(in_gm<float>(workspace)[GetBlockIdx() * t.M * t.N]);
    for (int i = 0; mm.Iterate<false>(); ++i)
      results.pass(c[i * results.count], [&](auto& tile) { mm.AsyncGetTensorC(tile); mm.WaitGetTensorC(); });""",
)


@pytest.mark.parametrize(("name", "bias"), [("basic", 0), ("special", BIAS), ("shared_config", BIAS)])
def test_the_other_configs(run, name, bias):
    assert_array_equal(run(name, tiling(M, N, K, (16, 32, 16), isBias=1, depthB1=6), A, B, empty(), BIAS), C + bias)


def test_the_older_calls_for_a_tile(run):
    c = run("older_calls", tiling(M, N, K, (16, 32, 16)), A, B, empty())
    assert_array_equal(c.ravel(), tiles(abs(C), 16, 32).ravel())
