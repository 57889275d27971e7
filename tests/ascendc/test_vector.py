import math

import ml_dtypes
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import ascsim
from ascendc.staging import UNTOUCHED, assert_parts, fault, random, run


def test_each_call_computes_its_operation(kernels):
    x = random(np.float32) / 16
    x[64:128] = abs(x[64:128]) + 0.5
    a, b, old = x[:64].astype(float), x[64:128].astype(float), UNTOUCHED

    def relu(v):
        return np.maximum(v, 0)

    def sigmoid(v):
        return 1 / (1 + np.exp(-v))

    rows = [a + b, a - b, a * b, a / b, np.maximum(a, b), np.minimum(a, b), relu(a + b), relu(a - b)]
    rows += [a * old + b, relu(a * old + b), a * b + old, abs(a), relu(a), np.exp(a)]
    rows += [np.log(b), b**0.5, b**-0.5, 1 / b, a + 0.5, a / 2, np.maximum(a, 0.5), np.minimum(a, 0.5)]
    rows += [np.maximum(a, a / 2), old + a / 2, np.sin(a), np.cos(a), np.tanh(a), np.arctan(a), sigmoid(a)]
    rows += [a * sigmoid(a), np.floor(a), np.trunc(a), np.sign(a), np.ceil(a), np.log(b), b**a, 2**a]
    rows += [a * b * sigmoid(b / 2), 1 + np.arange(64) / 2, a * b, np.full(64, old)]
    assert_allclose(run(kernels.arithmetic, x).reshape(-1, 64)[: len(rows)], rows, rtol=1e-6)


def test_the_other_routines(kernels, is_950):
    x = random(np.float32) / 16
    x[0], x[64:128] = 2.5, abs(x[64:128]) + 0.5
    a, b = x[:64].astype(float), x[64:128].astype(float)
    rows = [np.sinh(a), np.cosh(a), np.tan(a), [*map(math.erf, a)], np.trunc(a + np.sign(a) / 2)]
    rows += [a / 2 * (1 + np.tanh((2 / np.pi) ** 0.5 * (a + 0.044715 * a**3))), a / (1 + np.exp(-1.702 * a))]
    rows += [np.log2(b), np.log10(b), a / (1 + np.exp(-1.5 * a))]
    rows += [np.rint(a), -a, np.where(a < 0, a * b, a)] if is_950 else []
    assert_allclose(run(kernels.routines, x).reshape(-1, 64)[: len(rows)], rows, rtol=2e-6)


@pytest.mark.parametrize(("which", "codes"), [(0, ["operand-overlap"]), (1, ["operand-overlap"]), (2, [])])
def test_a_routine_of_several_instructions_cannot_work_in_place(kernels, which, codes, request):
    request.applymarker(pytest.mark.faulty(*codes))
    with ascsim.check() as report:
        run(kernels.in_place, random(np.float32), which)
    assert [error.code for error in report.errors] == codes


def test_bitwise_calls(kernels):
    x = random(np.int16)
    a, b = x[:128], x[128:256]
    assert_parts(run(kernels.shifts, x), {0: [a & b, a | b, a ^ b, ~a, a << 3, (a + 4) >> 3]})


@pytest.mark.parametrize(
    ("form", "low", "high", "repeats", "strides"),
    [
        (0, 37, 0, 3, (1, 1, 8, 8)),
        (0, 500, 0, 2, (2, 0, 16, 1)),
        (0, 16, 0, 255, (1, 1, 2, 0)),
        (0, 32, 0, 2, (255, 255, 255, 255)),
        (0, 0, 0, 2, (1, 1, 8, 8)),
        (1, 0xF0F0_0000_FFFF_0001, 1 << 63, 4, (3, 2, 30, 5)),
        (2, 0, 0xFF00, 2, (1, 1, 9, 8)),
        (3, 300, 0, 1, (1, 2, 10, 3)),
    ],
)
def test_masks_repeats_and_strides(kernels, form, low, high, repeats, strides):
    x = random(np.float16)
    dst_block, src_block, dst_repeat, src_repeat = strides
    mask = (1 << low) - 1 if form == 0 else low | high << 64 if form < 3 else 0
    lanes = (
        [divmod(at, 128) for at in range(low)]
        if form == 3
        else [(repeat, lane) for repeat in range(repeats) for lane in range(128) if mask >> lane & 1]
    )

    def index(repeat, lane, block_stride, repeat_stride):
        return 16 * (repeat * repeat_stride + lane // 16 * block_stride) + lane % 16

    parts = {index(*at, dst_block, dst_repeat): x[index(*at, src_block, src_repeat)] + x[at[1]] for at in lanes}
    assert_parts(run(kernels.strided_add, x, form, low, high, repeats, *strides), parts)


@pytest.mark.parametrize("fields", [(256, 1, 1, 0, 0), (1, 256, 1, 8, 8), (1, 1, 1, 8, 256), (1, 1, 1, -1, 8)])
def test_a_value_that_the_chip_would_cut_is_refused(kernels, fields):
    with fault("field-overflow"):
        run(kernels.strided_add, random(np.float16), 0, 16, 0, *fields)


def test_casts_round_as_asked(kernels):
    x = random(np.float32)
    x[:4], x[8:10] = [2.5, -2.5, 3.5, 1.25], [1e9, np.nan]
    modes = {1: [2, -2, 4, 1], 2: [2, -3, 3, 1], 3: [3, -2, 4, 2], 4: [3, -3, 4, 1], 5: [2, -2, 3, 1]}
    for mode, expected in modes.items():
        y = run(kernels.casts, x, mode, dtype=np.int32)
        assert_array_equal(y[:4], expected)
        assert_array_equal(y[128:132].view(np.float32), np.divide(expected, 4))
        assert_array_equal(y[64:65].view(np.float16), [65504, 0])


def test_comparisons_and_selections(kernels):
    x = random(np.float32)
    a, b = x[:128], x[128:256]
    kept = a[:100][a[:100] >= 0]
    parts = {0: np.minimum(a, b), 128: np.where(np.tile((a < b)[:64], 2), a, b), 256: np.where(a >= 0, a, 9)}
    parts |= {384: kept, 511: len(kept), 512: a[1::4], 576: np.maximum(a, b)[:64]}
    assert_parts(run(kernels.choose, x), parts)


def test_reductions(kernels, is_950):
    x = random(np.float32)
    rows = x[:192].reshape(3, 64)

    def bits(index):
        return np.uint32(index).view(np.float32)

    parts = {2 * row: rows[row, :50].sum() for row in range(3)}
    parts[8] = [[row.max(), bits(row.argmax())] for row in rows[:2, :50]]
    parts[16] = [bits(row.argmin()) for row in rows[:2, :50]]
    parts[24] = [x[:8].max(), x[8:16].max(), x[16:20].max()] + [-np.inf] * 5 * is_950
    parts |= {32: x[:64:2] + x[1:64:2], 64: x[:150].sum(), 72: [x[:150].min(), bits(x[:150].argmin())]}
    masked = np.where(np.arange(64) < 10, rows, -np.inf)
    parts |= {80: [masked.max(), bits(masked.argmax())], 88: x[:64].reshape(4, 16).mean(1)}
    parts |= {96: x[:64].reshape(4, 16).max(0), 112: x[:48].reshape(3, 16)[:, :11].sum(1)}
    parts |= {120: rows[0].reshape(8, 8).sum(1), 128: rows[1].reshape(32, 2).sum(1), 160: rows[:2].sum(1)}
    parts |= {168: x[:150].sum(), 176: x[:8] * x[8:16]}
    assert_parts(run(kernels.reduce, x), parts)


def test_rearrangements(kernels):
    x = random(np.int16)
    blocks = x.reshape(-1, 16)
    parts = {0: blocks[:16].T, 256: blocks[:32:2].T, 512: x[:16].repeat(16), 768: blocks[[0, 2, 8, 10]]}
    parts |= {832: x[1:512:32], 896: blocks[:16:2], 1024: x[:96].reshape(2, 3, 16).transpose(0, 2, 1)}
    assert_parts(run(kernels.rearrange, x), parts | {1120: x[:3].repeat(16)})


def test_calls_that_only_the_950_has(kernels, is_950):
    x = random(np.float32)
    if not is_950:
        with fault("unsupported", "Ascend950PR_9599"):
            run(kernels.only_on_the_950, x)
        return
    a = x[:16]
    parts = {0: [1 - a, a / x[8]], 32: a.reshape(2, 8).T, 48: a.reshape(8, 2).T, 64: x[7::-1]}
    assert_parts(run(kernels.only_on_the_950, x), parts)


def test_sorts_are_falling_and_stable(kernels):
    x = random(np.float32)
    order = np.argsort(-x[:96], kind="stable")
    columns = np.array([x[order], order.astype(np.uint32).view(np.float32)])
    assert_parts(run(kernels.sort, x), {0: columns, 192: columns.T})


def test_softmax_and_norms(kernels):
    x = random(np.float32) / 16
    y = run(kernels.norms, x)

    def rows(array, start):
        return array[start : start + 96].reshape(4, 24)[:, :20].astype(float)

    first, second = rows(x, 0), rows(x, 96)
    both = np.hstack([first, second])
    powers = np.exp(first - first.max(1, keepdims=True))
    assert_allclose(rows(y, 0), powers / powers.sum(1, keepdims=True), rtol=1e-5)
    assert_allclose(y[96:128], powers.sum(1).repeat(8), rtol=1e-5)
    all_powers = np.exp(both - both.max(1, keepdims=True))
    assert_allclose(rows(y, 192), all_powers[:, 20:], rtol=1e-5)
    statistics = [all_powers.sum(1), both.max(1), np.exp(first.max(1) - both.max(1))]
    assert_allclose(y[288:384], np.repeat(statistics, 8), rtol=1e-5)
    assert_allclose(rows(y, 384), first / np.sqrt((first**2).mean(1, keepdims=True) + 0.5) * second[0], rtol=1e-5)
    scale = (first.var(1, keepdims=True) + 0.5) ** -0.5
    assert_allclose(rows(y, 480), (first - first.mean(1, keepdims=True)) * scale * second[0] + second[1], atol=1e-5)
    assert_allclose(y[584:588], scale[:, 0], rtol=1e-5)


def cumsum(kernels, x, shape, *, last_axis=True, sklansky=False, scratch=-1, last_size=64):
    return run(kernels.cumsum, x, x.dtype == np.float16, last_axis, sklansky, *shape, scratch, last_size)


@pytest.mark.parametrize("dtype", [np.float16, np.float32])
@pytest.mark.parametrize("axis", [0, 1])
def test_cumsum_on_each_axis(kernels, is_950, monkeypatch, dtype, axis):
    x = random(dtype)
    sums = x[: 37 * 48].reshape(37, 48).astype(np.float32).cumsum(axis).astype(dtype)
    for scratch, sklansky in [(-1, False), (8192, is_950)]:
        y = cumsum(kernels, x, sums.shape, last_axis=axis == 1, sklansky=sklansky, scratch=scratch)
        assert_parts(y, {0: sums, 2048: sums.take(-1, axis)})
    monkeypatch.setenv("ASCSIM_CUMSUM_LAST", "row")
    assert_parts(cumsum(kernels, x, sums.shape, last_axis=axis == 1), {0: sums, 2048: sums[-1]})


def test_cumsum_adds_in_the_order_of_its_algorithm(kernels, is_950):
    x = np.ones(4096, np.float32)
    assert_parts(cumsum(kernels, x, (4, 8)), {0: np.tile(np.arange(1, 9), 4), 2048: [8] * 4})
    assert_parts(cumsum(kernels, x, (4, 8), last_axis=False), {0: np.arange(1, 5).repeat(8), 2048: [4] * 8})
    x[0] = 2**24
    assert_array_equal(cumsum(kernels, x, (1, 8))[:4] - 2**24, [0, 0, 0, 0])
    if is_950:
        assert_array_equal(cumsum(kernels, x, (1, 8), sklansky=True)[:4] - 2**24, [0, 0, 0, 2])
    else:
        with fault("unsupported", "Sklansky"):
            cumsum(kernels, x, (1, 8), sklansky=True)


@pytest.mark.parametrize(
    ("shape", "options", "code", "match"),
    [
        ((0, 8), {}, "field-overflow", "outter is 0"),
        ((2, 12), {}, "misaligned-local", "48 bytes"),
        ((65, 64), {}, "buffer-overrun", "srcTensor has 4096 elements, but needs 4160"),
        ((9, 8), {"last_size": 8}, "buffer-overrun", "ASCSIM_CUMSUM_LAST"),
        ((2, 8), {"scratch": 992}, "buffer-overrun", "needs 1024 bytes of scratch"),
    ],
)
def test_cumsum_states_each_constraint(kernels, shape, options, code, match):
    with fault(code, match):
        cumsum(kernels, random(np.float32), shape, **options)


def test_short_floats_convert_exactly(kernels):
    patterns = np.arange(65536, dtype=np.uint16)
    with np.errstate(all="ignore"):
        halves, brains = (
            patterns.view(np.float16).astype(np.float32),
            patterns.view(ml_dtypes.bfloat16).astype(np.float32),
        )
        # Each tie, and the floats on either side of it.
        ties = (halves / 2 + np.roll(halves, -1) / 2, (brains.view(np.uint32) | 0x8000).view(np.float32))
        for floats in [
            np.nextafter(tie, towards) for tie in ties for towards in (tie, np.float32(0), np.float32(np.inf))
        ]:
            wide, narrow = np.zeros((2, 65536), np.float32), np.zeros((2, 65536), np.uint16)
            kernels.short_floats[1](patterns, wide, floats, narrow, 65536)
            assert_array_equal(wide, [halves, brains])
            for bits, dtype in zip(narrow, (np.float16, ml_dtypes.bfloat16), strict=True):
                assert_array_equal(bits.view(dtype).astype(np.float32), floats.astype(dtype).astype(np.float32))
