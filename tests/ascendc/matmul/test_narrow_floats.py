"""`Matmul` on fp8, hifloat8 and fp4, with and without MX scales. Every launch is under the checker."""

import functools
import itertools

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import ascsim
from ascendc.cases import A950
from ascendc.matmul.kernels import Kernels, tiling, to_nz
from narrow_floats import VALUES, encode, is_fp4, pack, random_codes, random_scales, scale_fractals, scaled

E4M3, E5M2, HIF8, E2M1, E1M2 = "fp8_e4m3fn_t", "fp8_e5m2_t", "hifloat8_t", "fp4x2_e2m1_t", "fp4x2_e1m2_t"
KERNELS = Kernels(
    "narrow",
    """
    using enum TPosition;
    template <class T, CubeFormat kFormat = ND, TPosition kAt = GM, TPosition kScalesAt = GM>
    using Mx = MatmulTypeWithScale<kAt, kScalesAt, kFormat, T, true>;
    #define WITH_SCALES MatmulCallBackFunc<>, Impl::Detail::MatmulWithScalePolicy

    template <TPosition kAt, class T>
    __aicore__ LocalTensor<T> local(TPipe& pipe, GlobalTensor<T> from, int count) {
      TBuf<kAt> buffer;
      pipe.InitBuffer(buffer, count * SizeOfBits<T>::value / 8);
      DataCopy(buffer.template Get<T>(), from, count);
      PipeBarrier<PIPE_ALL>();
      return buffer.template Get<T>();
    }
    """,
)
add = functools.partial(KERNELS.add, only=A950)
OPERANDS = "mm.SetTensorA(a, x & 1); mm.SetTensorB(b, x & 2); if (t.isBias) mm.SetBias(bias);\n"
# `extra` has the scales of A, and from byte `y` on those of B.
SCALES = "auto scales = in_gm<fp8_e8m0_t>(extra);\n"
MX = SCALES + OPERANDS + "mm.SetTensorScaleA(scales, x & 4); mm.SetTensorScaleB(scales[y], x & 8);\n"
ALL = "mm.IterateAll(c); mm.End();"
PLAIN = {"e4m3_e5m2": (E4M3, E5M2), "hif8": (HIF8, HIF8)}
WITH_SCALES = {
    "mx8_norm": (E4M3, E5M2, "ND", "CFG_NORM"),
    "mx8_mdl": (E5M2, E5M2, "ND", "CFG_MDL"),
    "mx4_mdl": (E2M1, E1M2, "ND", "CFG_MDL"),
    "mx8_nz": (E4M3, E4M3, "NZ", "CFG_MDL"),
    "mx4_nz": (E1M2, E2M1, "NZ", "CFG_NORM"),
}
for _name, (_a, _b) in PLAIN.items():
    add(_name, f"MatmulImpl<In<{_a}>, In<{_b}>, F, F, CFG_MDL>", OPERANDS + ALL)
    add(f"{_name}_bytes", f"MatmulImpl<In<{_a}>, In<{_b}>, Out<{_a}>, F>", OPERANDS + "mm.SetQuantScalar(y);" + ALL)
for _name, (_a, _b, _format, _config) in WITH_SCALES.items():
    add(_name, f"MatmulImpl<Mx<{_a}, {_format}>, Mx<{_b}, {_format}>, F, F, {_config}, WITH_SCALES>", MX + ALL)
FP8 = f"Mx<{E4M3}>, Mx<{E4M3}>, F, F, CFG_NORM, WITH_SCALES"
add("vector", f"MatmulImpl<In<{E4M3}, VECTOR>, In<{E4M3}>, F>", OPERANDS + ALL)
add("mx_vector", f"MatmulImpl<Mx<{E4M3}, VECTOR>, Mx<{E4M3}>, F, F, CFG_NORM, WITH_SCALES>", MX + ALL)
add("no_scales", f"MatmulImpl<{FP8}>", OPERANDS + ALL)
add("new_scales", f"MatmulImpl<{FP8}>", MX + "mm.IterateAll(c); mm.SetTensorScaleA(scales[y]); mm.SetTensorB(b);" + ALL)
L1 = "TPosition::TSCM"
add(
    "served",
    f"Matmul<Mx<{E2M1}, ND, VECOUT, VECOUT>, Mx<{E2M1}, NZ, {L1}, {L1}>, F, F, CFG_MDL, WITH_SCALES>",
    SCALES
    + """if (GetSubBlockIdx() == 1) return;
    mm.SetTensorA(local<VECOUT>(pipe, a, t.M * t.Ka));
    mm.SetTensorB(local<TPosition::TSCM>(pipe, b, t.N * t.Ka), true);
    mm.SetTensorScaleA(local<VECOUT>(pipe, scales, y));
    mm.SetTensorScaleB(local<TPosition::TSCM>(pipe, scales[y], t.N * t.Ka / 32), true);
    while (mm.Iterate()) mm.GetTensorC(c);
    mm.End();""",
)


@pytest.fixture
def run(on_950, monkeypatch, private_cache):
    return KERNELS.for_chip(A950, monkeypatch)


def stored(name, codes, along_k, form="ND"):
    """`codes` has rows that run along K."""
    rows = np.ascontiguousarray(codes if along_k else codes.T)
    rows = pack(rows) if is_fp4(name) else rows
    return to_nz(rows, 32) if form == "NZ" else rows


def stored_scales(scales, along_k, form="ND"):
    if form == "NZ":
        return scale_fractals(scales).ravel()
    return (scales if along_k else scales.reshape(len(scales), -1, 2).swapaxes(0, 1)).ravel()


def assert_mx_product(run, kernel, left, right, form, t, x):
    a, b = random_codes(left, (t.M, t.Ka)), random_codes(right, (t.N, t.Ka), 1)
    of_a, of_b = random_scales(t.M, t.Ka), random_scales(t.N, t.Ka, 1)
    scales = stored_scales(of_a, not x & 4, form), stored_scales(of_b, x & 8, form)
    bias, c = np.arange(t.N, dtype=np.float32), np.zeros((t.M, t.N), np.float32)
    operands = stored(left, a, not x & 1, form), stored(right, b, x & 2, form)
    run(kernel, t, *operands, c, bias, np.concatenate(scales), x=x, y=scales[0].size)
    assert_array_equal(c, scaled(left, a, of_a) @ scaled(right, b, of_b).T + t.isBias * bias, f"{x=}")


@pytest.mark.parametrize("kernel", PLAIN)
@pytest.mark.parametrize("x", range(4))
def test_operands_of_8_bits(run, kernel, x):
    (left, right), t = PLAIN[kernel], tiling(70, 50, 100, (32, 32, 64), isBias=1)
    a, b, bias = random_codes(left, (70, 100)), random_codes(right, (50, 100), 1), np.arange(50, dtype=np.float32)
    operands, sums = (stored(left, a, not x & 1), stored(right, b, x & 2)), VALUES[left][a] @ VALUES[right][b].T + bias
    assert_array_equal(run(kernel, t, *operands, np.zeros((70, 50), np.float32), bias, x=x), sums)
    c = run(f"{kernel}_bytes", t, *operands, np.zeros((70, 50), np.uint8), bias, x=x, y=np.float32(0.5).view(np.int32))
    assert_array_equal(c, encode(left, np.float32(sums / 2), "ROUND" if left == HIF8 else "RINT"))


@pytest.mark.parametrize("kernel", WITH_SCALES)
def test_mx_in_every_layout(run, kernel):
    left, right, form, _ = WITH_SCALES[kernel]
    # The last block of K is part of a block, one block, or one and a part.
    for x, k in zip(range(16), itertools.cycle([200, 224, 234]), strict=False):
        t = tiling(70, 134, k, (64, 64, 64), isBias=x % 2, stepKa=2, depthA1=4, stepN=2, depthB1=4)
        assert_mx_product(run, kernel, left, right, form, t, x)


@pytest.mark.parametrize("factors", [0x01010101, 0x01010203, 0x02030404])
def test_a_copy_may_bring_the_scales_of_several_panels(run, factors):
    t = tiling(80, 80, 256, (16, 32, 64), mxTypePara=factors)
    assert_mx_product(run, "mx8_mdl", E5M2, E5M2, "ND", t, 10)


def test_a_vector(run):
    t = tiling(1, 48, 640, (16, 32, 512))
    assert_mx_product(run, "mx_vector", E4M3, E4M3, "ND", t, 0)
    a, b = random_codes(E4M3, (1, 640)), random_codes(E4M3, (640, 48))
    assert_array_equal(run("vector", t, a, b, np.zeros((1, 48), np.float32)), VALUES[E4M3][a] @ VALUES[E4M3][b])


def test_new_scales_replace_those_in_l0(run):
    a, scales = random_codes(E4M3, (32, 64)), np.repeat(np.uint8([127, 128]), 64)
    c = run("new_scales", tiling(32, 32, 64, (32, 32, 64)), a, a.T, np.zeros((32, 32), np.float32), None, scales, y=64)
    assert_array_equal(c, 4 * VALUES[E4M3][a] @ VALUES[E4M3][a].T)


def test_served_with_operands_and_scales_in_ub_and_l1(run):
    a, b = random_codes(E2M1, (48, 128)), random_codes(E2M1, (64, 128), 1)
    of_a, of_b = random_scales(48, 128), random_scales(64, 128, 1)
    scales = np.concatenate([np.pad(of_a, [(0, 0), (0, 28)]).ravel(), scale_fractals(of_b).ravel()])
    t, c = tiling(48, 64, 128, (32, 32, 64)), np.zeros((48, 64), np.float32)
    run("served", t, pack(a), to_nz(pack(b), 32), c, None, scales, y=48 * 32)
    assert_array_equal(c, scaled(E2M1, a, of_a) @ scaled(E2M1, b, of_b).T)


@pytest.mark.parametrize(
    ("kernel", "base_k", "message"), [("no_scales", 64, "no scales for A"), ("mx8_norm", 32, "no multiple of 64")]
)
def test_mistakes(run, kernel, base_k, message):
    data = np.zeros(8192, np.uint8)
    with pytest.raises(ascsim.DeviceError, match=message):
        run.launch(kernel, tiling(32, 32, 128, (32, 32, base_k)), data, data, data.copy(), None, data)
