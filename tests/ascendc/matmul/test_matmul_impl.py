"""`MatmulImpl`, which is `Matmul` with ASCENDC_CUBE_ONLY, against NumPy. Every launch is under the checker."""

import itertools

import ml_dtypes
import numpy as np
import pytest
from numpy.testing import assert_array_equal

import ascsim
from ascendc.cases import A2, A950
from ascendc.matmul.kernels import Kernels, integers, line_of, product, tiling, to_nz
from ascendc.matmul.wild import launch_with_wild_tilings
from robustness.test_fields import alarm  # noqa: F401  (a fixture)

KERNELS = Kernels(
    "impl",
    """
    constexpr MatmulConfig changed(MatmulConfig config, bool MatmulConfig::*field) {
      config.*field = true;
      return config;
    }
    constexpr auto kSplit = changed(CFG_NORM, &MatmulConfig::isEnableChannelSplit);
    constexpr auto kPartial = changed(CFG_MDL, &MatmulConfig::isPartialOutput);
    constexpr auto kRelu = changed(CFG_NORM, &MatmulConfig::enableRelu);
    constexpr auto kOneL0c = changed(CFG_NORM, &MatmulConfig::isCO1Shared), kBasic = GetBasicConfig(32, 32, 32);
    constexpr MatmulConfig kOddL0c{.doNorm = true, .isCO1Shared = true, .sharedCO1BufferSize = 48 << 10};
    constexpr auto kLongRows = GetNormalConfig(true);
    constexpr auto kOneBias = GetMMConfig<MatmulConfigMode::CONFIG_NORM>(MatmulBatchParams{.isBiasBatch = false});
    constexpr auto kConstant = GetMatmulApiTiling<H, H, F, F>(
        GetMMConfig<MatmulConfigMode::CONFIG_MDL>(MatmulShapeParams{256, 256, 512, 32, 48, 64}));
    template <class T, LayoutMode kLayout>
    using Batched = MatmulType<TPosition::GM, ND, T, true, kLayout>;
    using namespace Impl::Detail;

    // It reads A from `data`, whose rows are `info` elements apart.
    void copy_a(const LocalTensor<int8_t>& to, const void*, int row, int column, int rows, int columns, uint64_t info,
                uint64_t data) {
      DataCopy(to.ReinterpretCast<half>(), in_gm<half>(GM_ADDR(data))[32 * (row * info + column)],
               Nd2NzParams(1, rows, columns, 0, info, AlignUp(rows, 16), 1, 0));
    }
    void copy_c(const void* to, const LocalTensor<int8_t>& from, const void* given, uint64_t, uint64_t) {
      const auto& p = *static_cast<const DataCopyOutParams*>(given);
      FixpipeParams<float> params(p.cBurstNum, p.burstLen, p.srcStride, p.dstStride);
      params.nz2ndParams = {true, 1, 0, 0, p.oriNSize};
      params.reluEn = true;
      Fixpipe(in_gm<float>(GM_ADDR(to)), from.ReinterpretCast<float>(), params);
    }
    """.replace("GM_ADDR(", "(GM_ADDR)("),
)
START = "mm.SetTensorA(a, x & 1); mm.SetTensorB(b, x & 2); if (t.isBias) mm.SetBias(bias);\n"
WHOLE = START + "mm.IterateAll(c, y); mm.End();"
TYPES = {
    "half": (np.float16, "float", 16),
    "bfloat16_t": (ml_dtypes.bfloat16, "float", 16),
    "float": (np.float32, "float", 8),
    "int8_t": (np.int8, "int32_t", 32),
    "int4b_t": (np.int8, "int32_t", 64),
}
FORMS = {"nd_norm": ("ND", "CFG_NORM"), "nd_mdl": ("ND", "CFG_MDL"), "nz_mdl": ("NZ", "CFG_MDL")}
for (_name, (_, _sum, _)), (_form, (_format, _config)) in itertools.product(TYPES.items(), FORMS.items()):
    _in = f"In<{_name}, {_format}>"
    _type = f"MatmulImpl<{_in}, {_in}, Out<{_sum}>, Out<{_sum}>, {_config}>"
    KERNELS.add(f"{_form}_{_name}", _type, WHOLE, only=A2 if _name == "int4b_t" else None)

M, N, K = 70, 90, 100
A, B, BIAS = integers((M, K)), integers((K, N)), integers((N,), np.float32)
C = product(A, B)


def empty(*shape, dtype=np.float32):
    return np.full(shape or (M, N), 77, dtype)


def stored(matrix, name, form, is_transposed):
    matrix = matrix.T if is_transposed else matrix
    matrix = to_nz(matrix, TYPES[name][2]) if form.startswith("nz") else np.ascontiguousarray(matrix)
    return (matrix[..., 0::2] & 15 | matrix[..., 1::2] << 4) if name == "int4b_t" else matrix


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("name", TYPES)
def test_any_shape_and_tiling(run, is_950, name, form):
    if name == "int4b_t" and is_950:
        pytest.skip("only the A2 has int4")
    dtype, _, c0 = TYPES[name]
    sum_dtype, unit = np.int32 if dtype == np.int8 else np.float32, max(c0, 16)
    random = np.random.default_rng(len(name + form))
    for trial in range(12):
        transposes = trial % 4 & (2 if name == "int4b_t" else 3)
        m, n, k = (int(size) for size in random.integers(1, 150, 3)) if trial > 3 else (1 + 16 * (trial % 2), 130, 70)
        if name == "int4b_t":
            n, k = n + n % 2, k + k % 2
        sides = 16 if form == "nd_mdl" else unit
        base = [int(size) for size in random.integers(1, 4, 3) * (sides, sides, unit)]
        steps = dict(zip(("stepM", "stepN", "stepKa", "stepKb"), map(int, random.integers(1, 4, 4)), strict=True))
        copies = [int(count) for count in random.integers(1, 3, 7)]
        t = tiling(
            m, n, k, base, **steps, depthA1=steps["stepM"] * steps["stepKa"] * copies[0],
            depthB1=steps["stepN"] * steps["stepKb"] * copies[1], dbL0A=copies[2], dbL0B=copies[3], dbL0C=copies[4],
            iterateOrder=copies[5] - 1, isBias=copies[6] - 1,
        )  # fmt: skip
        a, b, bias = integers((m, k), dtype), integers((k, n), dtype, 1), integers((n,), sum_dtype)
        operands = stored(a, name, form, transposes & 1), stored(b, name, form, transposes & 2)
        c = run(f"{form}_{name}", t, *operands, empty(m, n, dtype=sum_dtype), bias, x=transposes)
        assert_array_equal(c, product(a, b) + bias * t.isBias, f"{m} x {n} x {k} in {base}, transposes {transposes}")


KERNELS.add(
    "window",
    "MatmulImpl<H, H, F>",
    """mm.SetOrgShape(70, 90, 100, 100, 128);
    mm.SetSingleShape(20, 50, 60);
    mm.SetTail(-1, 40);
    mm.SetTensorA(a[3 * 100 + 5]);
    mm.SetTensorB(b[5 * 90 + 7]);
    mm.IterateAll(c[9]);""",
)


def test_a_window_of_larger_matrices(run):
    expected = empty(20, 128)
    expected[:, 9:49] = product(A[3:23, 5:65], B[5:65, 7:47])
    assert_array_equal(run("window", tiling(16, 16, 16), A, B, empty(20, 128)), expected)


@pytest.mark.parametrize(("atomic", "combine"), [(1, np.add), (2, np.maximum), (3, np.minimum)])
def test_atomics(run, atomic, combine):
    assert_array_equal(run("nd_mdl_half", tiling(M, N, K), A, B, empty(), y=atomic), combine(C, 77))


KERNELS.add("to_half", "MatmulImpl<H, H, Out<half>, Out<half>>", WHOLE)
KERNELS.add("to_nz", "MatmulImpl<H, H, Out<float, NZ>, F>", WHOLE)
KERNELS.add("to_split_nz", "MatmulImpl<H, H, Out<float, NZ>, F, kSplit>", WHOLE)
KERNELS.add("to_aligned", "MatmulImpl<H, H, Out<float, ND_ALIGN>, F>", WHOLE)
KERNELS.add("by_columns", "MatmulImpl<In<half, COLUMN_MAJOR>, In<half, COLUMN_MAJOR>, Out<float, COLUMN_MAJOR>>", WHOLE)
KERNELS.add("with_relu", "MatmulImpl<H, H, F, F, kRelu>", WHOLE)
KERNELS.add("shared_l0c", "MatmulImpl<H, H, F, F, kOneL0c>", WHOLE)


def test_the_formats_of_c(run):
    t = tiling(M, N, K, isBias=1)
    assert_array_equal(run("to_half", t, A, B, empty(dtype=np.float16), np.float16(BIAS)), C + BIAS)
    assert_array_equal(run("to_aligned", t, A, B, empty(M, 96), BIAS)[:, :N], C + BIAS)
    for name, width in (("to_nz", 16), ("to_split_nz", 8)):
        c = run(name, tiling(64, N, K), A, B, empty(96 // width, 64, width))
        assert_array_equal(c, to_nz(np.pad(C[:64], [(0, 0), (0, 6)]), width))


@pytest.mark.parametrize(
    ("name", "operands", "expected"),
    [("by_columns", (A.T, B.T), C.T), ("with_relu", (A, B), C.clip(0)), ("shared_l0c", (A, B), C)],
)
def test_what_only_the_950_has(run, is_950, name, operands, expected):
    if is_950:
        assert_array_equal(run(name, tiling(M, N, K), *operands, empty(*expected.shape)), expected)
        return
    with pytest.raises(ascsim.DeviceError, match="unsupported"):
        run(name, tiling(M, N, K), *operands, empty())


SCALED = "if (x == 1) mm.SetQuantScalar(*(uint64_t*)extra);\nif (x == 2) mm.SetQuantVector(in_gm<uint64_t>(extra));\n"
SCALED += "mm.SetTensorA(a); mm.SetTensorB(b);\nmm.IterateAll(c);"
KERNELS.add("dequantise", "MatmulImpl<In<int8_t>, In<int8_t>, Out<half>, Out<int32_t>>", SCALED)
KERNELS.add("quantise", "MatmulImpl<H, H, Out<int8_t>, F, CFG_MDL>", SCALED)


@pytest.mark.parametrize("mode", [1, 2], ids=["scalar", "vector"])
def test_scales(run, mode):
    scales = np.float32(2.0 ** -(np.arange(N) % 3 + 2))
    words = scales.view(np.uint32).astype(np.uint64) | 1 << 46
    scaled = C * (scales if mode == 2 else scales[0])
    c = run("dequantise", tiling(M, N, K), np.int8(A), np.int8(B), empty(dtype=np.float16), extra=words, x=mode)
    assert_array_equal(c, scaled)
    c = run("quantise", tiling(M, N, K), A, B, empty(dtype=np.int8), extra=words, x=mode)
    assert_array_equal(c, np.rint(scaled).clip(-128, 127))


KERNELS.add("in_hf32", "MatmulImpl<In<float>, In<float>, F>", f"mm.SetHF32(true); {WHOLE} mm.SetHF32(false);")


def test_hf32_rounds_the_operands(run):
    a, b = np.full((16, 16), 1 + 2.0**-15, np.float32), np.eye(16, dtype=np.float32)
    assert_array_equal(run("in_hf32", tiling(16, 16, 16), a, b, empty(16, 16)), 1)
    assert_array_equal(run("nd_norm_float", tiling(16, 16, 16), a, b, empty(16, 16)), a)


KERNELS.add("gemv", "MatmulImpl<In<half, VECTOR>, H, F, F, CFG_MDL>", WHOLE)
KERNELS.add(
    "column_sums", "MatmulImpl<In<half, SCALAR>, H, F>", "mm.SetTensorA(half(2)); mm.SetTensorB(b); mm.IterateAll(c);"
)


def test_a_vector_or_a_scalar_as_a(run):
    t = tiling(1, N, K, (16, 32, 32), stepKa=2, depthA1=4)
    assert_array_equal(run("gemv", t, A[0], B, empty(N)), C[0])
    assert_array_equal(run("column_sums", t, None, B, empty(N)), 2 * B.sum(0))


KERNELS.add("long_rows", "MatmulImpl<H, H, F, F, kLongRows>", WHOLE)


def test_rows_that_are_too_far_apart_for_one_copy(run, is_950):
    wide = np.zeros((3, 70000), np.float16)
    wide[:, :K] = A[:3]
    t = tiling(3, N, K, Ka=70000)
    assert_array_equal(run("long_rows", t, wide, B, empty(3, N)), C[:3])
    if not is_950:
        with pytest.raises(ascsim.DeviceError, match="intrinsicsCheck"):
            run("nd_norm_half", t, wide, B, empty(3, N))


KERNELS.add(
    "tile_by_tile",
    "MatmulImpl<H, H, F>",
    START + "for (int i = 0; mm.Iterate(); ++i) mm.GetTensorC(c[y ? i * t.baseM * t.baseN : 0], 0, y);",
)
KERNELS.add(
    "partial_sums",
    "MatmulImpl<H, H, F, F, kPartial>",
    START + "while (mm.Iterate()) mm.GetTensorC(c, 1);",
)


@pytest.mark.parametrize(
    ("order", "step", "tiles"),
    [
        (0, 1, "00 10 01 11 02 12 03 13"),
        (1, 1, "00 01 02 03 10 11 12 13"),
        (0, 2, "00 01 10 11 02 03 12 13"),
        (1, 2, "00 10 01 11 02 12 03 13"),
        (0, 3, "00 01 02 10 11 12 03 13"),
    ],
)
def test_the_order_of_tiles_and_their_own_width(run, order, step, tiles):
    t = tiling(30, 56, K, (16, 16, 32), N=N, iterateOrder=order, stepM=step, stepN=step)
    for packed, (row, column) in zip(run("tile_by_tile", t, A, B, empty(8, 256), y=1), tiles.split(), strict=True):
        tile = C[:30, :56][16 * int(row) :, 16 * int(column) :][:16, :16]
        assert_array_equal(packed, np.append(tile, [77] * (256 - tile.size)))


def test_tiles_go_to_their_place(run):
    assert_array_equal(run("tile_by_tile", tiling(M, N, K, isBias=1), A, B, empty(), BIAS), C + BIAS)
    assert_array_equal(run("partial_sums", tiling(M, N, K, stepKa=2, depthA1=4), A, B, empty()), C + 77)


KERNELS.add(
    "adds_in_l0c",
    "MatmulImpl<H, H, F>",
    """for (int k = 0; k < 100; k += 50) {
      mm.SetTensorA(a[k]); mm.SetTensorB(b[k * t.N]); mm.SetBias(bias);
      mm.Iterate(k > 0);
    }
    mm.GetTensorC(c);""",
)
KERNELS.add(
    "own_l0c",
    "MatmulImpl<H, H, Out<float, NZ, TPosition::CO1>, F>",
    START
    + """TQue<TPosition::CO1, 1> queue;
    pipe.InitBuffer(queue, 1, 32 * 96 * 4);
    auto sums = queue.AllocTensor<float>();
    for (int i = 0; i < 3; ++i) mm.Iterate(false, sums[i * 32 * 32]);
    queue.EnQue(sums);
    Fixpipe(c, queue.DeQue<float>(), FixpipeParamsV220(90, 32, 32, 90));
    queue.FreeTensor(sums);""",
)


def test_sums_that_stay_in_l0c(run):
    t = tiling(M, N, K, (80, 96, 32), singleCoreK=50, isBias=1)
    assert_array_equal(run("adds_in_l0c", t, A, B, empty(), BIAS), C + BIAS)
    assert_array_equal(run("own_l0c", tiling(32, N, K), A, B, empty(32, N)), C[:32])


KERNELS.add(
    "chain_through_l1",
    "MatmulImpl<H, H, Out<half, NZ, TPosition::TSCM>, F>",
    """MatmulImpl<In<half, NZ, TPosition::TSCM>, H, F> second;
    second.Init(&t);
    TBuf<TPosition::A1> buffer;
    pipe.InitBuffer(buffer, 48 * 48 * 2);
    mm.SetTensorA(a); mm.SetTensorB(b); mm.IterateAll(buffer.Get<half>()); mm.End();
    SetFlag<HardEvent::FIX_MTE1>(0); WaitFlag<HardEvent::FIX_MTE1>(0);
    second.SetTensorA(buffer.Get<half>()); second.SetTensorB(b); second.IterateAll(in_gm<float>(c_gm));""",
)


def test_two_objects_with_a_result_in_l1_between_them(run):
    a, b = integers((40, 48)), integers((48, 48))
    assert_array_equal(run("chain_through_l1", tiling(40, 48, 48), a, b, empty(40, 48)), product(product(a, b), b))


KERNELS.add("upper", "MatmulImpl<H, H, F, F, CFG_NORM, MatmulCallBackFunc<>, TrianUpperMatmulPolicy>", WHOLE)
KERNELS.add("lower", "MatmulImpl<H, H, F, F, CFG_MDL, MatmulCallBackFunc<>, TrianLowerMatmulPolicy>", WHOLE)


@pytest.mark.parametrize(("name", "is_kept"), [("upper", np.less_equal), ("lower", np.greater_equal)])
def test_triangles_of_tiles(run, name, is_kept):
    kept = is_kept.outer(np.arange(M) // 16, np.arange(N) // 32)
    assert_array_equal(run(name, tiling(M, N, K, (16, 32, 32)), A, B, empty()), np.where(kept, C, 77))


KERNELS.add("nbuffer33", "MatmulImpl<H, H, F, F, CFG_MDL, MatmulCallBackFunc<>, NBuffer33MatmulPolicy>", WHOLE)
KERNELS.add("nbuffer33_norm", "MatmulImpl<H, H, F, F, CFG_NORM, MatmulCallBackFunc<>, NBuffer33MatmulPolicy>", WHOLE)
KERNELS.add("split_to_gm", "MatmulImpl<H, H, F, F, CFG_NORM, MatmulCallBackFunc<>, SplitMMatmulPolicy>", WHOLE)


def test_policies_take_only_what_the_chip_does(run):
    t = tiling(M, N, K, (32, 32, -(-K // 48) * 16), stepM=3, stepKa=3, stepKb=3, depthA1=9, depthB1=6)
    assert_array_equal(run("nbuffer33", t, A, B, empty()), C)
    (finding,) = run.findings("nbuffer33", tiling(M, N, K), A, B, empty())
    assert "N_BUFFER_33" in str(finding)
    for name, message in (("nbuffer33_norm", "an MDL config"), ("split_to_gm", "needs C in UB|from L0C to UB")):
        with pytest.raises(ascsim.DeviceError, match=message):
            run.launch(name, t, A, B, empty())


KERNELS.add(
    "callbacks",
    "MatmulImpl<H, H, F, F, CFG_NORM, MatmulCallBackFunc<copy_c, copy_a, nullptr>>",
    "mm.SetUserDefInfo(t.Ka); mm.SetSelfDefineData(uint64_t(extra));" + WHOLE,
)


def test_callbacks(run):
    assert_array_equal(run("callbacks", tiling(M, N, K), A, B, empty(), extra=-A), (-C).clip(0))


KERNELS.add(
    "constant",
    "MatmulImpl<H, H, F, F, kConstant>",
    """REGIST_MATMUL_OBJ(&pipe, nullptr, mm, (TCubeTiling*)nullptr);
    static_assert(kConstant.baseN == 48 && kConstant.depthA1 % (kConstant.stepM * kConstant.stepKa) == 0);
    mm.SetOrgShape(t.M, t.N, t.Ka); mm.SetTail(t.M, t.N, t.Ka);"""
    + WHOLE,
)


def test_a_constant_tiling(run):
    assert_array_equal(run("constant", tiling(M, N, K, (0, 0, 0), isBias=1), A, B, empty(), BIAS), C + BIAS)


KERNELS.add(
    "sparse",
    "MatmulImpl<In<int8_t>, SparseMatmulType<TPosition::GM, TPosition::GM, ND, int8_t, true>, Out<int32_t>, "
    "Out<int32_t>, CFG_MDL>",
    "mm.SetSparseIndex(in_gm<uint8_t>(extra));" + WHOLE,
)


def test_two_of_four_sparsity(run, only_a2):
    m, n, k = 40, 72, 224
    a, values = integers((m, k), np.int8), integers((n, k // 2), np.int8)
    places = np.sort(np.random.default_rng(0).random((n, k // 4, 4)).argsort()[..., :2])
    b = np.zeros((n, k // 4, 4), np.int8)
    np.put_along_axis(b, places, values.reshape(places.shape), -1)
    indices = ((places - [0, 1]).reshape(n, -1, 4) << [0, 2, 4, 6]).sum(-1).astype(np.uint8)
    t = tiling(m, n, k, (32, 32, 64), stepN=2, stepKb=2, depthB1=8)
    c = run("sparse", t, a, values, empty(m, n, dtype=np.int32), extra=to_nz(indices, 8), x=2)
    assert_array_equal(c, product(a, b.reshape(n, k).T))


BATCH = "mm.SetTensorA(a); mm.SetTensorB(b, true); if (t.isBias) mm.SetBias(bias);"
BATCH += "mm.SetBatchNum(x, y); mm.IterateBatch(c, false, 0, false);"
# How each layout orders the axes B, S, heads and D.
LAYOUTS = {"NORMAL": (0, 2, 1, 3), "BNGS1S2": (0, 2, 1, 3), "BSNGD": (0, 1, 2, 3), "SBNGD": (1, 0, 2, 3)}
for _layout in LAYOUTS:
    _in, _out = (f"Batched<{each}, LayoutMode::{_layout}>" for each in ("half", "float"))
    KERNELS.add(f"batch_{_layout}", f"MatmulImpl<{_in}, {_in}, {_out}, F>", BATCH)
KERNELS.add("batch_one_bias", f"MatmulImpl<{_in}, {_in}, {_out}, F, kOneBias>", BATCH)


def batch_tiling(groups_a, groups_b, groups_c, heads=2):
    t = tiling(20, 40, 50, (16, 32, 32), isBias=1)
    for matrix, (rows, groups, columns) in {"A": (20, groups_a, 50), "B": (40, groups_b, 50)}.items():
        for axis, size in zip("BSNGD", (1, rows, heads, groups, columns), strict=True):
            setattr(t, f"{matrix}LayoutInfo{axis}", size)
    t.CLayoutInfoB, t.CLayoutInfoS1, t.CLayoutInfoN, t.CLayoutInfoG, t.CLayoutInfoS2 = 1, 20, heads, groups_c, 40
    return t


@pytest.mark.parametrize(
    ("name", "layout"), [*((f"batch_{each}", each) for each in LAYOUTS), ("batch_one_bias", "SBNGD")]
)
def test_batches_with_b_broadcast(run, name, layout):
    a, b, bias = integers((1, 20, 6, 50)), integers((1, 40, 2, 50)), integers((6, 40), np.float32)
    expected = np.einsum("bmhk,bnhk->bmhn", np.float64(a), b.repeat(3, 2)) + (bias[0] if "bias" in name else bias)
    a, b, expected = (each.transpose(LAYOUTS[layout]) for each in (a, b, expected))
    assert_array_equal(run(name, batch_tiling(3, 1, 3), a, b, empty(*expected.shape), bias, x=6, y=2), expected)


def test_a_batch_sums_over_the_axis_that_c_lacks(run):
    a, b, bias = integers((20, 2, 3, 50)), integers((40, 2, 3, 50)), integers((2, 40), np.float32)
    c = run("batch_BSNGD", batch_tiling(3, 3, 1), a, b, empty(20, 2, 40), bias, x=6, y=6)
    assert_array_equal(c, np.einsum("mhgk,nhgk->mhn", np.float64(a), b) + bias)


ONE_BATCH = "mm.SetTensorA(a); mm.SetTensorB(b); if (x) mm.SetQuantScalar(0); mm.SetBatchNum(1, 1);"
ONE_BATCH += "mm.IterateBatch(c, false, 0, y);"
_nz, _int4 = "MatmulType<TPosition::GM, NZ, half, true, LayoutMode::SBNGD>", "Batched<int4b_t, LayoutMode::NORMAL>"
KERNELS.add("one_batch", f"MatmulImpl<{_in}, {_in}, {_out}, F>", ONE_BATCH)
KERNELS.add("batch_nz", f"MatmulImpl<{_nz}, {_in}, {_out}, F>", ONE_BATCH)
KERNELS.add("batch_int4", f"MatmulImpl<{_int4}, {_int4}, Out<int32_t>, Out<int32_t>>", ONE_BATCH, only=A2)
KERNELS.add("basic", "MatmulImpl<H, H, F, F, kBasic>", WHOLE)
KERNELS.add("basic_int8", "MatmulImpl<In<int8_t>, In<int8_t>, Out<int32_t>, Out<int32_t>, kBasic>", WHOLE)
KERNELS.add("odd_l0c", "MatmulImpl<H, H, F, F, kOddL0c>", WHOLE, only=A950)


@pytest.mark.parametrize(
    ("name", "shape", "numbers", "phrase", "only"),
    [
        ("one_batch", (32, 32), {"x": 1}, "neither SetQuantScalar", None),
        ("one_batch", (32, 32), {"y": 1}, "no enSequentialWrite", None),
        ("batch_nz", (32, 32), {}, "cannot be NZ", None),
        ("batch_int4", (32, 32), {}, "no matrices of int4", A2),
        ("basic", (48, 64), {}, "M is 48 and baseM is 32", None),
        ("basic", (64, 16), {}, "N is 16 and baseN is 32", None),
        ("basic_int8", (32, 32), {}, "only matrices of half", None),
        ("odd_l0c", (32, 32), {}, "sharedCO1BufferSize is 49152", A950),
    ],
)
def test_what_the_vendors_pages_rule_out_is_refused(run, each_chip, name, shape, numbers, phrase, only):
    if only not in (None, each_chip):
        pytest.skip("the chip lacks it anyway")
    with pytest.raises(ascsim.DeviceError, match=f"matmul-misuse.*{phrase}"):
        run.launch(name, tiling(*shape, 32), A, B, empty(), **numbers)


def test_a_layout_whose_size_overflows_is_refused(run):
    t = batch_tiling(1 << 22, 1, 2, heads=1 << 22)
    t.ALayoutInfoB = 1 << 22
    with pytest.raises(ascsim.DeviceError, match="does not describe the layout"):
        run.launch("batch_SBNGD", t, A, B, empty(), BIAS, x=2, y=2)


KERNELS.add("keeps_its_bias", "MatmulImpl<H, H, F>", START + "mm.IterateAll(c); mm.SetTensorA(a); mm.IterateAll(c, 1);")


def test_the_bias_stays(run):
    assert_array_equal(run("keeps_its_bias", tiling(M, N, K, isBias=1), A, B, empty(), BIAS), 2 * (C + BIAS))


KERNELS.add(
    "plain",
    "MatmulImpl<Out<half>, H, F>",
    "mm.SetTensorA(a, x);\nmm.SetTensorB(b);\nif (y) mm.SetBias(bias);\nmm.IterateAll(c);",
)
KERNELS.add("skips_a_tile", "MatmulImpl<H, H, F>", START + "mm.Iterate();\nmm.Iterate(); // second\nmm.GetTensorC(c);")
KERNELS.add("gets_twice", "MatmulImpl<H, H, F>", START + "mm.Iterate(); mm.GetTensorC(c);\nmm.GetTensorC(c); // second")


@pytest.mark.parametrize(
    ("name", "numbers", "line", "message"),
    [
        ("plain", (1, 0), "mm.SetTensorA(a, x);", "MatmulType does not allow"),
        ("plain", (0, 1), "if (y) mm.SetBias(bias);", "drops this one"),
        ("skips_a_tile", (0, 0), "mm.Iterate(); // second", "no GetTensorC has fetched"),
        ("gets_twice", (0, 0), "mm.GetTensorC(c); // second", "holds no tile"),
    ],
)
def test_misuses_are_reported(run, name, numbers, line, message):
    (finding,) = run.findings(name, tiling(M, N, K, dbL0C=1), A, B, empty(), BIAS, None, *numbers)
    assert (finding.code, line_of(finding)) == ("matmul-misuse", line)
    assert message in finding.message


@pytest.mark.parametrize(
    ("name", "t", "code", "message"),
    [
        ("plain", tiling(M, N, K, (0, 0, 0)), "matmul-misuse", "baseM of the tiling is 0"),
        ("plain", tiling(M, N, K, (32, 24, 32)), "matmul-misuse", "baseN .* no multiple of 16"),
        ("plain", tiling(M, N, K, (256, 32, 128), depthA1=8), "local-overflow", "bytes of L1"),
        ("plain", tiling(4095, 4095, K, (512, 512, 16)), "local-overflow", "bytes of L0C"),
        ("plain", tiling(M + 1, N, K), "gm-out-of-bounds", "IterateAll"),
        ("quantise", tiling(M, N, K), "matmul-misuse", "need a scale"),
    ],
)
def test_a_wrong_tiling_stops_at_the_product(run, name, t, code, message):
    with pytest.raises(ascsim.DeviceError, match=message) as caught:
        run.launch(name, t, A, B, empty())
    assert (caught.value.code, line_of(caught.value)) == (code, "mm.IterateAll(c);")


def test_two_buffers_must_fit_in_l0(run):
    a, b = integers((256, 128)), integers((128, 32))
    (finding,) = run.findings("plain", tiling(256, 32, 128, (256, 32, 128)), a, b, empty(256, 32))
    assert finding.code == "matmul-misuse" and "dbL0A is 2" in finding.message
    assert_array_equal(run("plain", tiling(256, 32, 128, (256, 32, 128), dbL0A=1), a, b, empty(256, 32)), product(a, b))


@pytest.mark.filterwarnings("ignore::ascsim.DeviceWarning")
def test_any_fields_of_the_tiling(run):
    names = ["nd_norm_half", "nd_mdl_int8_t", "nz_mdl_float", "to_nz", "partial_sums", "batch_SBNGD", "batch_NORMAL"]
    launch_with_wild_tilings(run, names, batch_tiling(1, 1, 1), x=2, y=2)


def test_the_predicted_time_follows_the_buffers_of_the_tiling(run):
    a, c = np.zeros((1024, 1024), np.float16), empty(256, 512)

    def time(**fields):
        with ascsim.profile() as profile:
            run.launch("nd_mdl_half", tiling(256, 512, 1024, (128, 256, 64), **fields), a, a, c)
        return profile.launches[0].time_us

    nothing = time(depthA1=1, depthB1=1, dbL0A=1, dbL0B=1)
    in_l0 = time(stepKa=4, stepKb=4, depthA1=4, depthB1=4)
    in_both = time(stepKa=4, stepKb=4, depthA1=8, depthB1=8)
    # With one buffer in L1, loads and products take turns, however many L0 has.
    assert in_both < 0.8 * min(in_l0, nothing)


KERNELS.add(
    "offsets",
    "MatmulImpl<H, H, F>",
    """static constexpr uint8_t kBytes[sizeof(TCubeTiling)] = {0, 0, 0, 0, 1, 2};
    static_assert(convert_from_bytes<TCubeTiling>(kBytes).M == 513);
    mm.SetSubBlockIdx(0); mm.SetTensorA(a); mm.SetTensorB(b);
    while (mm.Iterate()) {
      const MatrixOffset tile = mm.GetOffsetC();
      if (tile.offset != MakeLayout(MakeShape(t.M, t.N), MakeStride(t.N, 1))(MakeCoord(tile.row, tile.col))) return;
      mm.GetTensorC(c, 0, false);
      for (int field : {tile.row, tile.col, tile.height, tile.width}) in_gm<int>(extra).SetValue(x++, field);
    }
    DataCacheCleanAndInvalid<int, CacheLine::ENTIRE_DATA_CACHE>(in_gm<int>(extra));""",
)


def test_it_says_where_each_tile_lies(run):
    a, places = integers((40, 40)), np.zeros((4, 4), np.int32)
    run("offsets", tiling(40, 40, 40), a, a, np.zeros((40, 40), np.float32), extra=places)
    assert places.tolist() == [[0, 0, 32, 32], [32, 0, 8, 32], [0, 32, 32, 8], [32, 32, 8, 8]]
