import math
import operator

import numpy as np
import pytest

import asc2
from asc2 import RoundMode
from support import (
    FLOATS,
    INTEGERS,
    apply,
    assert_equal,
    assert_gives,
    bfloat16,
    dtype_of,
    random,
    refused,
    whole_numbers,
)

SHAPE = (3, 37)
ARITHMETIC = [np.int16, np.int32, np.int64, *FLOATS]
A2_ARITHMETIC = [np.int16, np.int32, np.float16, np.float32]


def pair(dtype, high=100):
    return random(SHAPE, dtype, -high, high), random(SHAPE, dtype, -high, high, seed=1)


@pytest.mark.parametrize(
    "ours, numpys",
    [
        (operator.add, np.add),
        (operator.sub, np.subtract),
        (operator.mul, np.multiply),
        (asc2.maximum, np.maximum),
        (asc2.minimum, np.minimum),
    ],
)
def test_arithmetic_with_tiles_and_with_a_number_on_either_side(each_chip, ours, numpys):
    for dtype in ARITHMETIC if "950" in each_chip else A2_ARITHMETIC:
        a, b = pair(dtype, high=200)
        number = 3 if dtype in INTEGERS else 0.1
        assert_gives(ours, a, b, expected=numpys(a, b))
        assert_gives(lambda x, n=number: ours(x, n), a, expected=numpys(a, dtype(number)))
        assert_gives(lambda x, n=number: ours(n, x), a, expected=numpys(dtype(number), a))
        assert_gives(lambda x: ours(asc2.block_idx() + 2, x), a, expected=numpys(dtype(2), a))


@pytest.mark.parametrize("dtype", [np.float16, np.float32])
def test_division_of_floats(each_chip, dtype):
    a, b = pair(dtype)
    assert_gives(operator.truediv, a, b, expected=a / b)
    assert_gives(lambda x: x / 3, a, expected=a / dtype(3))
    assert_gives(lambda x: np.float32(3) / x, a, expected=dtype(3) / a)


@pytest.mark.parametrize("dtype", [np.float16, np.float32])
def test_the_fractional_part_keeps_the_sign(each_chip, dtype):
    a, _ = pair(dtype)
    assert_gives(asc2.frac, a, expected=a - np.trunc(a))


@pytest.mark.parametrize("dtype", INTEGERS[1:])
def test_integer_division_truncates(on_950, dtype):
    a = random(SHAPE, dtype, -99, 99)
    assert_gives(lambda x: x // 7, a, expected=np.trunc(a / 7).astype(dtype))


@pytest.mark.parametrize("dtype", INTEGERS[:3])
def test_integer_powers_wrap(on_950, dtype):
    a, b = random(SHAPE, dtype, 0, 99), random(SHAPE, dtype, 0, 99, seed=1)
    assert_gives(operator.pow, a, b, expected=a**b)


@pytest.mark.parametrize("dtype", INTEGERS)
def test_bitwise(each_chip, dtype):
    a, b = pair(dtype)
    for op in (operator.and_, operator.or_, operator.xor):
        assert_gives(op, a, b, expected=op(a, b))
        if dtype != np.int64 or "950" in each_chip:
            assert_gives(lambda x, op=op: op(-7, x), a, expected=op(a, dtype(-7)))
    assert_gives(operator.invert, a, expected=~a)
    if dtype in (np.int16, np.int32):
        assert_gives(lambda x: (x << 9) >> 3, a, expected=(a << 9) >> 3)


@pytest.mark.parametrize(
    "name",
    [
        "abs",
        "ceil",
        "floor",
        "sqrt",
        "exp",
        "exp2",
        "log",
        "log2",
        "sin",
        "cos",
        "tan",
        "sinh",
        "cosh",
        "tanh",
        "rsqrt",
        "erf",
        "relu",
        "negative",
    ],
)
@pytest.mark.parametrize("dtype", [np.float16, np.float32])
def test_unary(each_chip, name, dtype):
    special = {"rsqrt": lambda x: x**-0.5, "erf": np.vectorize(math.erf), "relu": lambda x: np.maximum(x, 0)}
    x = random(SHAPE, dtype, 0.01 if "sqrt" in name or "log" in name else -4, 4)
    expected = (special.get(name) or getattr(np, name))(x.astype(np.float64))
    actual = apply(getattr(asc2, name), x, like=x)
    np.testing.assert_allclose(actual.astype(np.float64), expected, rtol=2 * np.finfo(dtype).eps)
    if name != "negative":
        assert_gives(lambda tile: getattr(tile, name)(), x, expected=actual)


@pytest.mark.parametrize("op", [operator.lt, operator.le, operator.gt, operator.ge, operator.eq, operator.ne])
def test_comparisons_choose_in_where(each_chip, op):
    for dtype in [*INTEGERS[:3], *FLOATS] if "950" in each_chip else [np.int32, np.float16, np.float32]:
        a, b, data = *(each.astype(dtype) for each in pair(np.int8, high=3)), random(SHAPE)
        assert_gives(lambda x, y, z: asc2.where(op(x, y), z, -z), a, b, data, expected=np.where(op(a, b), data, -data))
        assert_gives(lambda x: asc2.where(op(1, x), 5, 7), a, expected=np.where(op(1, a), 5, 7).astype(np.int32))
        assert_gives(lambda x: asc2.where(op(x, 1), 5, 0.5), a, expected=np.where(op(a, 1), 5, 0.5).astype(np.float32))


def test_where_keeps_a_float_beside_an_integer_scalar():
    x, expected = np.array([0, 1], np.float32), np.array([0.5, 0], np.float32)
    for half in (lambda: 0.5, lambda: asc2.number(0.5, asc2.float32), lambda: bfloat16(0.5)):
        assert_gives(lambda tile, half=half: asc2.where(tile > 0, asc2.block_idx(), half()), x, expected=expected)


def test_large_integers_compare_exactly(each_chip):
    x = np.array([2**24, 2**24 + 1, 2**24 + 2], np.int32)
    assert_gives(lambda tile: asc2.where(tile > 2**24, 1, 0), x, expected=np.array([0, 1, 1], np.int32))


@pytest.mark.parametrize(
    "left, right, common",
    [
        (np.int16, np.int64, np.int64),
        (np.float16, np.float32, np.float32),
        (np.int32, np.float32, np.float32),
        (np.float16, np.int16, np.float16),
        (np.float16, bfloat16, np.float16),
        (np.int16, bfloat16, bfloat16),
        (bfloat16, np.float16, bfloat16),
    ],
)
def test_promotion(on_950, left, right, common):
    a, b = (random(SHAPE, np.int8, seed=seed) for seed in range(2))
    assert_gives(operator.sub, a.astype(left), b.astype(right), expected=(a - b).astype(common))


@pytest.mark.parametrize(
    "left, right", [((3, 8), (8,)), ((3, 1), (1, 5)), ((2, 1, 5), (3, 1)), ((1,), (2, 3, 8)), ((2, 1, 8), (2, 3, 8))]
)
def test_broadcasting(each_chip, left, right):
    a, b = random(left), random(right)
    assert_gives(operator.sub, a, b, expected=a - b)


@pytest.mark.parametrize("dtype", [np.float16, np.float32, np.int32])
@pytest.mark.parametrize(
    "whole, part",
    [
        ((2, 2048), (2, 1)),
        ((3, 2048 + 48), (3, 1)),  # Ends in part of a repeat.
        ((2, 260 * 64), (2, 1)),  # More repeats than one instruction takes.
        ((3, 2048), (2048,)),
        ((2, 3, 2048), (2, 1, 2048)),
        ((2, 2, 2048), (2, 1, 1)),
    ],
)
def test_broadcasting_over_long_rows(each_chip, dtype, whole, part):
    a, b = random(whole, dtype, -99, 99), random(part, dtype, -99, 99)
    assert_gives(operator.sub, a, b, expected=a - b)
    assert_gives(operator.sub, b, a, expected=b - a)


def test_a_long_broadcast_leaves_its_operands_as_they_were(each_chip):
    a, row, column = whole_numbers((2, 1024), np.float32), whole_numbers(1024, np.float32), random((2, 1), seed=1)
    assert_gives(
        lambda a, r, c: (a - r) * a + r + (c - r), a, row, column, expected=(a - row) * a + row + (column - row)
    )


HALVES = np.array([2.5, -2.5, 3.5, -0.2, 1e9, -1e9, np.nan], np.float32)


@pytest.mark.parametrize(
    "mode, expected",
    [
        ("Default", [2, -2, 3, 0]),
        ("Rint", [2, -2, 4, 0]),
        ("Round", [3, -3, 4, 0]),
        ("Floor", [2, -3, 3, -1]),
        ("Ceil", [3, -2, 4, 0]),
        ("Trunc", [2, -2, 3, 0]),
    ],
)
def test_casts_to_integers_round_and_saturate(each_chip, mode, expected):
    assert_gives(
        lambda x: x.to(asc2.int16, RoundMode[mode]), HALVES, expected=np.array([*expected, 32767, -32768, 0], np.int16)
    )


@pytest.mark.parametrize("source", [np.float32, np.int32])
@pytest.mark.parametrize(
    "mode, expected",
    [
        ("Rint", [2048, 2052, -2048]),
        ("Round", [2050, 2052, -2050]),
        ("Floor", [2048, 2050, -2050]),
        ("Ceil", [2050, 2052, -2048]),
        ("Trunc", [2048, 2050, -2048]),
    ],
)
def test_casts_to_float16_round(each_chip, source, mode, expected):
    x, expected = np.array([2049, 2051, -2049], source), np.array(expected, np.float16)
    assert_gives(lambda tile: asc2.cast(tile, asc2.float16, RoundMode[mode]), x, expected=expected)
    if mode == ("Rint" if source == np.float32 else "Trunc"):
        assert_gives(lambda tile: tile.to(asc2.float16), x, expected=expected)


def test_rounding_to_odd():
    x = np.array([2049, 2048, 2051], np.float32)
    assert_gives(
        lambda tile: tile.to(asc2.float16, RoundMode.Odd), x, expected=np.array([2050, 2048, 2050], np.float16)
    )


CASTS = {
    "float32": "float16 bfloat16 int16 int32 int64",
    "float16": "float32 bfloat16 int8 int16 int32",
    "bfloat16": "float32 float16 int32",
    "int8": "float16 int16 int32",
    "int16": "float32 int32 float16",
    "int32": "int16 int64 float16 float32",
    "int64": "int32 float32",
}


@pytest.mark.parametrize("source", INTEGERS + FLOATS)
@pytest.mark.parametrize("target", INTEGERS + FLOATS)
def test_which_casts_exist(on_950, source, target):
    x = random(SHAPE, np.int8, -100, 100).astype(source)
    if source == target or np.dtype(target).name in CASTS[np.dtype(source).name].split():
        assert_gives(lambda tile: tile.to(dtype_of(target)), x, expected=x.astype(target))
    else:
        with refused(RuntimeError, "no cast"):
            apply(lambda tile: tile.to(dtype_of(target)), x, like=x)


@pytest.mark.parametrize("dtype, size", [(np.float32, 32), (np.float32, 64 * 300 + 5), (np.float16, 300)])
@pytest.mark.parametrize("selector", [{"count": 3}, {"count": 100}, {"count": 0}, {"bits": [0b101, 2**63 + 6]}])
def test_mask_selects_lanes_of_each_256_bytes(each_chip, dtype, size, selector):
    def masked(x):
        with asc2.mask(**selector, other=9):
            return x + x

    bits = 2 ** selector["count"] - 1 if "count" in selector else selector["bits"][0] << 64 | selector["bits"][1]
    x = random(size, dtype)
    chosen = np.array([bits >> i % (256 // x.itemsize) & 1 for i in range(size)])
    assert_equal(apply(masked, x, like=x), np.where(chosen, x + x, 9))


@pytest.mark.parametrize(
    "function, dtype, kind, phrase",
    [
        (lambda x: x + x, np.int8, RuntimeError, "dtype int8"),
        (lambda x: x / x, bfloat16, RuntimeError, "dtype bfloat16"),
        (asc2.exp, np.int32, RuntimeError, "dtype int32"),
        (asc2.exp2, np.int32, RuntimeError, "dtype int32"),
        (lambda x: x * 0.5, np.int32, TypeError, "float number"),
        (lambda x: x + x.to(asc2.int32), np.float16, RuntimeError, "no common dtype"),
        (lambda x: x + x.reshape(37, 3), np.float32, RuntimeError, "do not broadcast"),
        (lambda x: x + "1", np.float32, TypeError, "`other`"),
        (lambda x: asc2.add(1, 2), np.float32, TypeError, "needs a tile"),
        (lambda x: x << x, np.int32, TypeError, "by a number"),
        (lambda x: (x > 0) + (x < 1), np.float32, RuntimeError, "asc2.where"),
        (lambda x: asc2.where(x, x, x), np.float32, RuntimeError, "comparison"),
        (lambda x: asc2.where(x < 200, 1, 0), np.int8, RuntimeError, "200 does not fit"),
        (lambda x: asc2.where(x > 0, x, 100_000), np.int16, RuntimeError, "100000 does not fit"),
        (lambda x: x.to(asc2.int32, RoundMode.Odd), np.float32, RuntimeError, "round_mode"),
        (lambda x: asc2.cast(1.5, asc2.int32, RoundMode.Rint), np.float32, RuntimeError, "round_mode"),
        (lambda x: x.to(np.float16), np.float32, RuntimeError, "dtype"),
        (lambda x: x[0], np.float32, TypeError, "asc2.copy"),
        (lambda x: asc2.mask().__enter__(), np.float32, ValueError, "exactly one"),
    ],
)
def test_misuse(on_950, function, dtype, kind, phrase):
    x = random(SHAPE, dtype)
    with refused(kind, phrase):
        apply(function, x, like=x)


@pytest.mark.parametrize(
    "function, dtype",
    [(lambda x: x + x, bfloat16), (lambda x: x / 2, np.int32), (lambda x: x.to(asc2.bfloat16), np.float16)],
)
def test_what_a2_lacks_names_a_chip_that_has_it(function, dtype):
    x = random(SHAPE, dtype)
    with refused(RuntimeError, "Ascend910B1", "Ascend950PR_9599"):
        apply(function, x, like=x)
