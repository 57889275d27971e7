"""The math library, the conversions and the integer functions, each as an expression of `a` and `b`."""

import functools
import math

import mpmath
import numpy as np
import pytest

import ascsim

mp = mpmath.mp.clone()
mp.prec = 200
EVERYWHERE, UNIT, POSITIVE = (-1e38, 1e38), (-1, 1), (0, 1e38)
MATH = {
    "expf(a)": (mp.exp, (-110, 90)),
    "exp2f(a)": (lambda x: 2**x, (-155, 130)),
    "exp10f(a)": (lambda x: 10**x, (-46, 39)),
    "expm1f(a)": (mp.expm1, (-30, 90)),
    "logf(a)": (mp.log, POSITIVE),
    "log2f(a)": (lambda x: mp.log(x, 2), POSITIVE),
    "log10f(a)": (mp.log10, POSITIVE),
    "log1pf(a)": (mp.log1p, (-1, 1e38)),
    "rsqrtf(a)": (lambda x: 1 / mp.sqrt(x), POSITIVE),
    "cbrtf(a)": (lambda x: mp.sign(x) * mp.cbrt(abs(x)), EVERYWHERE),
    "rcbrtf(a)": (lambda x: 1 / mp.cbrt(x), POSITIVE),
    "powf(a, 2.75F)": (lambda x: x**2.75, POSITIVE),
    "powf(a, -3.0F)": (lambda x: x**-3, EVERYWHERE),
    "powf(1.25F, a)": (lambda x: 1.25**x, (-500, 500)),
    **{
        f"{name}f(a)": (getattr(mp, name), EVERYWHERE)
        for name in ["sin", "cos", "tan", "atan", "asinh", "tanh", "sinpi", "cospi"]
    },
    **{f"{name}f(a)": (getattr(mp, name), UNIT) for name in ["asin", "acos", "atanh", "erfinv"]},
    **{f"{name}f(a)": (getattr(mp, name), (-92, 92)) for name in ["sinh", "cosh"]},
    **{f"{name}f(a)": (getattr(mp, name), (-11, 11)) for name in ["erf", "erfc"]},
    "tanpif(a)": (lambda x: mp.tan(mp.pi * x), (-30, 30)),
    "acoshf(a)": (mp.acosh, (1, 1e38)),
    "atan2f(a, -3.0F)": (lambda x: mp.atan2(x, -3), EVERYWHERE),
    "rhypotf(a, 3.0F)": (lambda x: 1 / mp.hypot(x, 3), EVERYWHERE),
    "norm4df(a, 1, a, 2)": (lambda x: mp.sqrt(2 * x * x + 5), EVERYWHERE),
    "erfcxf(a)": (lambda x: mp.exp(x * x) * mp.erfc(x), (-10, 1e4)),
    "erfcinvf(a)": (lambda x: mp.erfinv(1 - x), (1e-30, 2)),
    "normcdff(a)": (mp.ncdf, (-15, 15)),
    "normcdfinvf(a)": (lambda x: mp.sqrt(2) * mp.erfinv(2 * x - 1), (1e-30, 1)),
    "lgammaf(a)": (lambda x: mp.log(abs(mp.gamma(x))), (-40, 1e6)),
    "tgammaf(a)": (mp.gamma, (-45, 36)),
    "cyl_bessel_i0f(a)": (functools.partial(mp.besseli, 0), (-95, 95)),
    "cyl_bessel_i1f(a)": (functools.partial(mp.besseli, 1), (-95, 95)),
    "j0f(a)": (functools.partial(mp.besselj, 0), (-1e6, 1e6)),
    "j1f(a)": (functools.partial(mp.besselj, 1), (-1e6, 1e6)),
    "jnf(40, a)": (functools.partial(mp.besselj, 40), (-100, 100)),
    "y0f(a)": (functools.partial(mp.bessely, 0), (0, 1e6)),
    "y1f(a)": (functools.partial(mp.bessely, 1), (0, 1e6)),
    "ynf(5, a)": (functools.partial(mp.bessely, 5), (0, 100)),
}
SPECIAL = np.float32([0, -0.0, 1, -1, 2, -2, 0.5, np.inf, -np.inf, np.nan])
LIKE_NUMPY = {
    **{
        f"{name}f(a)": getattr(np, name)
        for name in ["exp", "exp2", "expm1", "log", "log2", "log10", "log1p", "cbrt", "sin", "cos", "tan"]
    },
    **{f"{name}f(a)": getattr(np, name) for name in ["sinh", "cosh", "tanh"]},
    **{f"a{name}f(a)": getattr(np, f"arc{name}") for name in ["sin", "cos", "tan", "sinh", "cosh", "tanh"]},
    "powf(a, b)": np.power,
    "atan2f(a, b)": np.arctan2,
    "hypotf(a, b)": np.hypot,
}
ROUNDINGS = {
    "rn": np.rint,
    "rz": np.trunc,
    "rd": np.floor,
    "ru": np.ceil,
    "rna": lambda x: np.trunc(x + np.copysign(0.5, x)),
}
CASTS = ["__float2int_{}(a)", "__float2uint_{}(a)", "__half2half_{}(half(a))", "__float2half_{}(a)"]
CASTS += ["__float22bfloat162_{}(make_float2(0, a)).y", "__int2float_{}(int(a) + 1)"]
EXACT = {
    "__popc(0xf0f0U + a)": 9,
    "__clz(int(a))": 31,
    "__clz(long(a) - 1)": 64,
    "__ffs(int(a) << 7)": 8,
    "__brev(unsigned(a) * 6)": 0x60000000,
    "__mulhi(int(a) * -65536, 196608)": -3,
    "__umul64hi(uint64_t(a) << 63, 10)": 5,
    "__mul24(int(a) * 0x1ffffff, 5)": -5,
    "__byte_perm(0x33221100, 0x77665544, 0x7150 * a)": 0x77115500,
    "__sad(-a, 4, 2)": 7,
    "__rhadd(INT32_MAX, int(a) + 1)": 2**30 + 1,
    "__float_as_uint(a)": 0x3F800000,
    "__saturatef(a * NAN)": 0,
    "expf(-90 * a) + exp2f(-127 * a) + powf(a / 2, 130) + fdividef(a * 1e-30F, 1e9F) + hexp(bfloat16_t(-90 * a))": 0,
    "rsqrtf(a * 1e-40F)": math.inf,
    "sqrtf(a * 1e-40F) + ::sqrtf(1e-39F) + AscendC::Simt::Sqrt(a * 1e-40F)": 0,
    "a * 1e-40F / 1e-30F + bfloat16_t(a * 1e-38F) / bfloat16_t(1e-30F)": 0,
    "1e-30F / -(a * 1e-40F)": -math.inf,
    "[=] { float x = 1e-30F; x /= a * 1e-40F + 1e-40F; return x; }()": math.inf,
    "a * 0x1p-126F / 0x1p-126F + half(a * 0x1p-24F) / half(0x1p-24F) + 1e-40 * a / 1e-40": 3,
    "[=] { struct { int n : 5; } s{9}; s.n /= 2; int x[8 / 2]{}; return 7 * s.n / s.n / 2 + sizeof x; }()": 19,
    "[](auto... x) { return (x / ...) + (... / x); }(a * 8, 4.0F, 2.0F)": 5,
    "hrcp(bfloat16_t(a * -1e-38F))": -math.inf,
    "hsqrt(bfloat16_t(a * 1e-38F))": 0,
    "hexp(half(-17 * a))": 2**-24,
    "ilogbf(a * NAN)": -(2**31),
    "lroundf(a * NAN)": 0,
    "[=] { int n; return remquof(a * 1000, 7, &n) + 10 * n; }()": 1429,
    "[=] { float s, c; sincosf(a - 1, &s, &c); return 2 * s + c; }()": 1,
    "__hfma(bfloat16_t(a * 7), bfloat16_t(37), bfloat16_t(-1e-30F))": 258,
    "__hfma_relu(half(a), half(2), half(-3))": 0,
    "__hmax(half(a), ASCRT_NAN_FP16)": 1,
    "__hisnan(__hmaxx2(make_half2(a, a), make_half2(0, ASCRT_NAN_FP16)).y)": 1,
    "__hisnan(__hminx2(make_bfloat162(ASCRT_NAN_BF16, 0), make_bfloat162(a, a)).x)": 1,
    "__hisnan(__hmin_nan(half(a), ASCRT_NAN_FP16))": 1,
    "__hne(half(a), ASCRT_NAN_FP16) + 2 * __hneu(half(a), ASCRT_NAN_FP16)": 2,
    "__hltx2_mask(make_half2(a, a), make_half2(0, 2))": 0xFFFF0000,
    "__hcmadd(make_half2(a, 2), make_half2(3, 4), make_half2(5, 6)).y": 16,
    "h2sqrt(make_bfloat162(0, a * 9) + make_bfloat162(0, 7)).y": 4,
    "[=] { half2 h{a, 2}; h++; return __low2float(__lowhigh2highlow(h * h)); }()": 9,
    "__float2half_ro(a * 2048.5F)": 2050,
    "__asc_cvt_float2_to_fp8x2({a, 1e9}, __ASC_SATFINITE, __ASC_E4M3)": 0x7E38,
    "__hif822float2(__float22hif82_rna({0, a * 17})).y": 16,
    "sizeof(float3) + alignof(ushort4) + make_char4(1, 2, 3, -a).w": 23,
    "__isLocal(&a) + 2 * __isGlobal(out) + 4 * __isUbuf(out)": 3,
    "AscendC::Simt::Cast<int32_t, float, AscendC::RoundMode::CAST_CEIL>(a / 4)": 1,
    "AscendC::Simt::Max(half(a), 3) + AscendC::Simt::Pow(a + 1, 3) + AscendC::Simt::Abs(-int(a))": 12,
}
EXPRESSIONS = [*{**MATH, **LIKE_NUMPY, **EXACT}, *(cast.format(mode) for cast in CASTS for mode in ROUNDINGS)]


@functools.cache
def _built(folder):
    cases = "".join(f"case {index}: *out = ({text}); break;\n" for index, text in enumerate(EXPRESSIONS))
    source = folder / "simt_functions.asc"
    source.write_text(
        "__global__ void evaluate(int which, const float* first, const float* second, double* out) {\n"
        "float a = first[threadIdx.x], b = second[threadIdx.x]; out += threadIdx.x;\n"
        f"switch (which) {{\n{cases}}}}}\n"
    )
    return ascsim.load(source, flags=["--enable-simt"])


@pytest.fixture
def evaluate(tmp_path_factory):
    def run(expression, a, b=None):
        out = np.zeros(len(a))
        kernel = _built(tmp_path_factory.getbasetemp()).evaluate
        kernel[1, len(a)](EXPRESSIONS.index(expression), a, a if b is None else b, out)
        return out

    return run


@pytest.mark.parametrize("expression", MATH)
def test_a_math_function_is_within_one_ulp(evaluate, expression):
    exact, (low, high) = MATH[expression]
    rng = np.random.default_rng(0)
    scattered = rng.choice([-1, 1], 40) * 2 ** rng.uniform(-40, math.log2(high), 40)
    near = [*rng.uniform(max(low, -30), min(high, 30), 24), 1 - 2**-24, 1 + 2**-23, 2 + 2**-22, math.pi, math.pi / 2]
    x = np.float32([each for each in [*rng.uniform(low, high, 12), *scattered, *near] if low < each < high])
    with np.errstate(over="ignore"):
        expected = np.float32([float(exact(mp.mpf(float(each)))) for each in x])
    if expression.partition("(")[0] in ("expf", "exp2f", "exp10f", "powf"):
        expected[abs(expected) < np.finfo(np.float32).tiny] = 0
    np.testing.assert_array_max_ulp(np.float32(evaluate(expression, x)), expected, 1)


@pytest.mark.parametrize("expression", LIKE_NUMPY)
def test_a_math_function_of_special_values(evaluate, expression):
    function = LIKE_NUMPY[expression]
    pairs = [each.ravel() for each in np.meshgrid(SPECIAL, SPECIAL)]
    with np.errstate(all="ignore"):
        expected = np.float32(function(*np.float64(pairs[: function.nin])))
    result = evaluate(expression, *pairs)
    np.testing.assert_array_equal(result, expected)
    np.testing.assert_array_equal(np.signbit(result[expected == 0]), np.signbit(expected[expected == 0]))


@pytest.mark.parametrize("mode", ROUNDINGS)
def test_conversions_round_as_their_names_say(evaluate, mode):
    def to_bits(x, bits):
        unit = 2 ** (np.floor(np.log2(abs(x))) - bits + 1)
        return rounded(x / unit) * unit

    rounded = ROUNDINGS[mode]
    x = np.float32([0.25, 0.5, 1.5, 2.5, 2.75, 257, 259, 259.5, 2049, 2051, 2051.5])
    x, large = np.concatenate([x, -x]), np.float32([2**24, 2**24 + 2, 2**25, -(2**25) - 4])
    wide = np.float64(x)
    expected = [rounded(wide), np.maximum(rounded(wide), 0), rounded(np.float64(np.float16(x)))]
    expected += [to_bits(wide, 11), to_bits(wide, 8)]
    for cast, values in zip(CASTS, expected, strict=False):
        np.testing.assert_array_equal(evaluate(cast.format(mode), x), values, cast)
    np.testing.assert_array_equal(evaluate(CASTS[-1].format(mode), large), to_bits(np.float64(large) + 1, 24))
    assert evaluate(CASTS[0].format(mode), np.float32([np.nan, np.inf, -3e9])).tolist() == [0, 2**31 - 1, -(2**31)]


@pytest.mark.parametrize("expression", EXACT)
def test_an_exact_function(evaluate, expression):
    assert evaluate(expression, np.ones(1, np.float32))[0] == EXACT[expression]
