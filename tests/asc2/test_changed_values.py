"""Where the vendor's compiler would silently compute something other than Python does, a kernel is refused."""

import functools
import itertools
import logging
import random

import numpy as np
import pytest

import asc2
import ascsim
from asc2 import UnsupportedSyntaxError
from small_kernels import run
from support import apply, assert_equal, refused

INTEGERS = "asc2.full([8], 3, asc2.int16)"
HALVES = "asc2.full([8], 1.0, asc2.float16)"


@pytest.mark.parametrize(
    "expression, phrase",
    [
        ("seven * 0.5", "would use 0"),
        ("0.5 + seven", "asc2.float32"),
        ("seven < 7.5", "would use 7"),
        ("min(seven, float('inf'))", "inf"),
        ("(seven > 3) * 0.5", "would use 0"),
        ("1.0 / seven", "divide integers"),
        ("seven + 2**31", "would use -2147483648"),
        ("seven < 2**40", "asc2.int64"),
        ("seven & 0xFFFFFFFF", "would use -1"),
        ("seven.cast(asc2.int64) + 2**63", "9223372036854775808"),
        ("seven.cast(asc2.int8) * 1000", "would use -24"),
        ("(seven > 3) & 2", "int1"),
        ("half * 1e39", "would use inf"),
        ("half // 2", "round"),
        ("seven or 4", "one of the operands"),
        ("(seven > 3 and seven) + 1", "one of the operands"),
        ("asc2.zeros([seven or 4]).size", "one of the operands"),
        ("seven is True", "`==`"),
        (f"max({HALVES})", "tile.max()"),
        ("min(seven)", "several values"),
        ("out + 1 == out + 1", "two pointers"),
        ("asc2.global_tensor(out, [8]).shape != [8]", "each dimension"),
        (f"{HALVES}.to('UB', asc2.RoundMode.Ceil)", "round_mode"),
        ("seven in KEYS", "set or a dict"),
        ("2**31 if seven else 0", "int32"),
        ("asc2.number(300, asc2.int8)", "would use 44"),
        ("asc2.cast(float('nan'), asc2.int32)", "nan"),
        ("identity(2**32)", "would use 0"),
        ("asc2.full([8], 2**32)", "would use 0"),
        ("asc2.full([8], 1e10, asc2.int32)", "int32"),
        (f"{INTEGERS} + 70000", "would use 4464"),
        (f"{INTEGERS} & 0xFF00", "would use -256"),
        (f"{INTEGERS} * half", "float number"),
        (f"asc2.where({HALVES} > 0, 2**31, 0)", "int32"),
        (f"asc2.where({HALVES} > 0, {INTEGERS}, half)", "float number"),
        (f"{HALVES} / 70000", "would use inf"),
    ],
)
def test_a_constant_or_an_operator_that_would_change_its_meaning(expression, phrase):
    with refused(asc2.CodegenError, phrase, at="put"):
        run(f"put(out, {expression})", KEYS={7}, identity=identity)


@asc2.jit
def identity(value):
    return value


@pytest.mark.parametrize(
    "expression, phrase",
    [
        ("seven * half", "operand 0.5"),
        ("seven / 2.0", "7 / 2 leaves a remainder"),
        ("seven * 1.0 / (seven + 1)", "7 / 8 leaves a remainder"),
        ("seven + (seven.cast(asc2.int64) << 32)", "int64 operand 30064771072"),
        ("seven.cast(asc2.int8) < seven * 100", "operand 700"),
        ("seven.cast(asc2.DataType('uint64')) > -seven", "operand -7"),
        ("half.cast(asc2.float16) / (seven * 10000)", "float16"),
        (f"{INTEGERS} + seven * 10000", "operand 70000"),
        (f"{HALVES} / (seven * 10000)", "float16"),
    ],
)
def test_a_scalar_that_would_change_stops_the_launch(expression, phrase):
    with refused(ascsim.DeviceError, "lossy-conversion", phrase, at="x ="):
        run(f"x = {expression}")


@pytest.mark.parametrize(
    "body, expected",
    [
        ("put(out, seven.to(asc2.float32) * 0.5, 1.0 / (seven + 1).to(asc2.float32))", [3.5, 0.125]),
        ("put(out, seven + seven.cast(asc2.int64), seven.cast(asc2.int64) + 2**40)", [14, 7 + 2**40]),
        ("ok = seven and half\nput(out, 1 if ok else 2, not (seven or 4), seven and seven > 9)", [1, 0, 0]),
        (f"put(out, asc2.where({HALVES} > 1e9, 0, -1e9).max(), asc2.minimum({HALVES}, 1e9).max())", [-1e9, 1]),
        ("put(out, asc2.full([8], -1e30, asc2.float16).max(), asc2.cast(2.7, asc2.int32))", [-np.inf, 2]),
        ("step, x = 0.5, half\nfor i in range(3):\n    x += step * i\n    step = step * half\nput(out, x)", [1]),
    ],
)
def test_what_keeps_its_meaning_is_accepted(body, expected):
    assert run(body) == expected


def test_floor_division_of_a_float_tile_does_not_floor_and_warns():
    with pytest.warns(ascsim.DeviceWarning, match="asc2.floor") as warned:
        assert run(f"for i in asc2.static_range(2):\n    put(out, ({HALVES} // 2).max())") == [0.5, 0.5]
    assert len(warned) == 1


def test_a_constant_that_stays_one_in_a_loop_is_refused_at_its_own_line():
    with refused(RuntimeError, "would use 0", at="step * j"):
        run("step = 0.5\nfor i in range(2):\n    for j in range(2):\n        x = step * j\n    y = i")


def test_uint64_scalars_are_unsigned():
    @asc2.jit
    def kernel(out_ptr, big, small):
        results = [big > small, big <= small, big / small, big % small, min(big, small), max(big, small), big >> 60]
        results += [big >> small * 9, big == 2**64 - 2]
        for i in asc2.static_range(len(results)):
            asc2.copy_out(results[i], asc2.global_tensor(out_ptr, [9]), [i])

    big = 2**64 - 2
    kernel[1](out := np.zeros(9, np.uint64), np.uint64(big), np.uint64(10))
    assert out.tolist() == [1, 0, big // 10, big % 10, 10, big, 15, 0, 1]


# mask


@pytest.mark.parametrize(
    "body, name",
    [
        ("t = asc2.zeros([8])\nwith asc2.mask(count=2):\n    t = t + 1\nuse = t", "`t`"),
        ("n = 0\nwith asc2.mask(count=2):\n    n += 1\nuse = n", "`n`"),
        ("ts = [asc2.zeros([8])]\nwith asc2.mask(count=2):\n    ts[0] += 1\nuse = asc2.concat(*ts)", "`inputs`"),
        ("t = asc2.zeros([8])\nfor i in range(2):\n    with asc2.mask(count=2):\n        use = t = t + 1", "`t`"),
    ],
)
def test_a_name_that_is_assigned_under_mask_cannot_be_read_after_it(body, name):
    with refused(UnsupportedSyntaxError, name, "old value", at="use ="):
        run(body)


def test_such_a_name_can_be_read_inside_and_assigned_again():
    body = """
        t = asc2.full([8], 1.0)
        with asc2.mask(count=2):
            t = t + 1
            put(out, t.sum())
        t = 5
        put(out, t)
    """
    assert run(body) == [4, 5]


@pytest.mark.parametrize("dtype", [np.int16, np.int32])
def test_xor_follows_the_mask(each_chip, dtype):
    def masked(x):
        with asc2.mask(count=10, other=-1):
            return x ^ 5

    x = np.arange(32, dtype=dtype)
    assert_equal(apply(masked, x, like=x), np.where(x < 10, x ^ 5, -1))


def test_a_mean_under_mask_uses_every_lane(each_chip):
    def masked(x):
        with asc2.mask(count=2):
            return x.mean(1)

    x = np.arange(64, dtype=np.float32).reshape(8, 8)
    assert_equal(apply(masked, x, like=x[:, 0]), x.mean(1))


def test_a_library_routine_under_mask_is_refused_and_pow_warns():
    body = "with asc2.mask(count=2):\n    put(out, ({}).sum())"
    with refused(RuntimeError, "tanh ignores asc2.mask"):
        run(body.format("asc2.full([8], 2.0).tanh()"))
    with pytest.warns(ascsim.DeviceWarning, match="pow ignores asc2.mask"):
        assert run(body.format("asc2.full([8], 2.0) ** 2")) == [32]


# Python objects in run-time loops and branches


class Cursor:
    def __init__(self):
        self.at = 0

    def advance(self):
        self.at += 1
        return self.at

    @functools.cached_property
    def size(self):
        return 8


def counter():
    count = 0

    def increment():
        nonlocal count
        count += 1

    return increment


def letters():
    yield "a"
    yield "b"


@pytest.mark.parametrize(
    "block", ["for i in range(3):\n    {}", "if seven:\n    {}", "x = [{}, 1][1] if seven else 0", "x = seven and [{}]"]
)
@pytest.mark.parametrize("is_global", [False, True])
@pytest.mark.parametrize(
    "make, change",
    [
        (Cursor, "thing.advance()"),
        (lambda: [Cursor()], "thing[0].advance()"),
        (counter, "thing()"),
        (dict, "thing.update(a=1)"),
        (set, "thing.add(1)"),
        (lambda: np.zeros(3), "thing.fill(1)"),
        (lambda: zip("ab", "cd", strict=True), "next(thing)"),
        (itertools.count, "next(thing)"),
        (letters, "next(thing)"),
        (random.Random, "thing.random()"),
        (np.random.default_rng, "thing.random()"),
    ],
)
def test_an_object_cannot_change_in_a_run_time_block(block, is_global, make, change):
    with refused(UnsupportedSyntaxError, "changes `thing`", "static_range"):
        if is_global:
            run(block.format(change), thing=make())
        else:
            run("thing = make()\n" + block.format(change), make=make)


def test_a_global_list_cannot_change_in_a_run_time_loop():
    with refused(UnsupportedSyntaxError, "changes `OFFSETS`"):
        run("for i in range(2):\n    x = OFFSETS.pop()", OFFSETS=[1, 2])


def test_objects_may_be_read_or_made_in_a_loop_and_changed_outside_it():
    body = """
        cursor, total = Cursor(), seven
        for _ in asc2.static_range(2):
            cursor.advance()
        for i in range(3):
            fresh = Cursor()
            logging.getLogger("new").debug("compiling")
            total += fresh.advance() + cursor.at + cursor.size + TABLE.T[1, 0]
        put(out, total)
    """
    assert run(body, Cursor=Cursor, logging=logging, TABLE=np.array([[0, 10]])) == [7 + 3 * 21]
