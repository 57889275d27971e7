"""Python inside a kernel, and the scalar unit's arithmetic."""

import math
import signal

import numpy as np
import pytest

import asc2
import ascsim
from asc2 import ConstExpr, UnsupportedSyntaxError
from small_kernels import run
from support import refused


@pytest.mark.parametrize(
    "expression, expected",
    [
        ("-seven / 2, -seven // 2, -seven % 2, seven % -2, -7 // 2, 7 / 2", [-3, -3, -1, 1, -4, 3.5]),
        (
            "seven * 2.0, seven / 7.0, seven // 2.0, seven * (half + half), half * seven, 3 * half",
            [14, 1, 3, 7, 3.5, 1.5],
        ),
        (
            "seven + (2**31 - 1), seven.cast(asc2.int64) << 40, asc2.cast(seven * 50, asc2.int8)",
            [6 - 2**31, 7 << 40, 94],
        ),
        ("-seven >> 1, seven & 12, seven | 8, seven ^ 2, 1 << seven", [-4, 4, 15, 5, 128]),
        ("seven > 3, seven == 3, 3 < seven <= 7, not seven, seven and half > 1, 0 or seven > 1", [1, 0, 1, 0, 0, 1]),
        ("(seven > 3) + (seven > 4), 5 if seven - 5 else 6, half if seven < 0 else 2", [2, 5, 2]),
        (
            "min(seven, 3, 9), max([1, seven]), sum([seven, 2], 1), seven.min(2), half.max(2), min(4, 5)",
            [3, 7, 10, 2, 2, 4],
        ),
        ("asc2.ceildiv(seven, 2), seven.ceildiv(7), asc2.ceildiv(9, 2)", [4, 1, 5]),
        (
            "asc2.sqrt(seven + 2), asc2.exp(0), asc2.erf(half - half), asc2.number(0.1, asc2.float16)",
            [3, 1, 0, np.float16(0.1)],
        ),
        (
            "half + 0.1, asc2.cast(-half * 5, asc2.int32), asc2.sub_block_idx(), asc2.sub_block_num()",
            [np.float32(0.6), -2, 0, 1],
        ),
        (
            "(seven + -(2**31) - 7) / -1, math.floor(2.5), float('-inf'), len(f'{7:03}'), [1, 2, 3][::-1][0]",
            [-(2**31), 2, -np.inf, 3, 3],
        ),
    ],
)
def test_scalar_arithmetic(expression, expected):
    assert run(f"put(out, {expression})", math=math) == expected


@pytest.mark.parametrize(
    "body, expected",
    [
        ("a, b = 0, 1\nfor i in range(seven):\n    a, b = b, a + b\nput(out, a, b)", [13, 21]),
        ("a, b = seven, seven + 1\nfor i in range(3):\n    a, b = b, a\nput(out, a, b)", [8, 7]),
        (
            "total = 0\nfor i in range(2, seven, 2):\n    for j in range(i):\n        total += half\nput(out, total)",
            [6],
        ),
        ("total = 5\nfor i in range(seven, 0):\n    total = i\nput(out, total)", [5]),
        (
            "n, steps = seven, 0\nwhile n != 1:\n"
            "    n = n / 2 if n % 2 == 0 else 3 * n + 1\n    steps += 1\nput(out, steps)",
            [16],
        ),
        ("if seven < 3:\n    x = 1\nelif seven < 9:\n    x = 2\nelse:\n    x = 3\nput(out, x)", [2]),
        (
            "xs = [0, 0]\nfor i in range(seven):\n    xs[1] += i\n"
            "    if i > 4:\n        xs[0] = xs[0] + 1\nput(out, *xs)",
            [2, 21],
        ),
        ("xs = []\nfor i in asc2.static_range(3):\n    xs += [seven * i]\nput(out, *xs)", [0, 7, 14]),
        (
            "size = 8\nfor i in range(seven):\n    if False:\n"
            "        size = undefined\n    asc2.zeros([size])\nput(out, size / 16)",
            [0.5],
        ),
        ("size = 64 if seven > 64 else seven\nput(out, asc2.zeros([size]).size)", [7]),
        (
            "t = asc2.zeros([8])\nfor i in range(2):\n    t = asc2.zeros([16])\n"
            "    t.max(0, keep_dims=True).size\nput(out, 1)",
            [1],
        ),
        (
            "t = asc2.full([8], 1.0)\nkept = t\nfor i in range(seven):\n"
            "    t = t + kept\nput(out, t.max(), kept.max())",
            [8, 1],
        ),
        ("c, x = 0, 0\nfor i in range(3):\n    if i > 0:\n        x += 10 // c\n    c += 1\nput(out, x)", [15]),
        ("put(out, 1)\nif True:\n    return\nput(out, 2)", [1]),
    ],
)
def test_control_flow(on_950, body, expected):
    assert run(body) == expected


@asc2.jit
def halves(number, exact: ConstExpr = 7):
    """A docstring is fine."""
    return number / 2, exact / 2


@asc2.jit
def factorial(n: ConstExpr):
    return 1 if n == 0 else n * factorial(n - 1)


def test_calls_are_inlined_and_their_constants_become_scalars():
    body = "put(out, *halves(7), *halves(half, exact=1), factorial(5), twice(seven))"
    assert run(body, halves=halves, factorial=factorial, twice=lambda x: x + x) == [3, 3.5, 0.25, 0.5, 120, 14]
    assert halves(1) == (0.5, 3.5)


def test_each_call_of_a_helper_finds_its_own_carried_values():
    @asc2.jit
    def helper(size, grows: ConstExpr):
        for _ in range(2):
            size = size + 1 if grows else [size, asc2.zeros([size])][0]
        return size

    assert run("put(out, helper(seven, True), helper(seven, False))", helper=helper) == [9, 7]


def test_an_error_in_a_helper_shows_the_call():
    with refused(TypeError, ":3: note: called from here", at="number / 2"):
        run("halves('text')", halves=halves)


def test_a_kernel_does_not_change_its_callers_list():
    @asc2.jit
    def kernel(shape: ConstExpr):
        shape[0] = asc2.block_idx()

    kernel[1](shape := [1, 2])
    assert shape == [1, 2]


def test_deep_nests_of_loops_with_carried_values_compile():
    loops = "".join(f"{'    ' * depth}for i{depth} in range(1):\n" for depth in range(18))
    assert run(f"x = seven\n{loops}{'    ' * 18}x += 1\nput(out, x)") == [8]


@pytest.mark.parametrize(
    "body, at, kind, phrase",
    [
        ("for i in range(3):\n    with asc2.mask(count=1):\n        break", "break", UnsupportedSyntaxError, "`with`"),
        ("x = asc2.copy_inn", "x =", AttributeError, "`copy_in`"),
        ("x = sevn", "x =", NameError, "`seven`"),
        ("x = seven\nif seven:\n    x = half\ny = x", "y =", UnsupportedSyntaxError, "from a run-time int32"),
        ("for i in range(3):\n    pass\nelse:\n    pass", "for", UnsupportedSyntaxError, "else"),
        ("for i in [1, 2]:\n    pass", "for", UnsupportedSyntaxError, "static_range"),
        ("x = [i for i in (1, 2)]", "x =", UnsupportedSyntaxError, "ListComp"),
        ("import math", "import", UnsupportedSyntaxError, "Import"),
        ("for i in range(2):\n    return i", "return", UnsupportedSyntaxError, "run-time"),
        ("if asc2.zeros([8]):\n    pass", "if", UnsupportedSyntaxError, "tile cannot be a condition"),
        ("x = seven\nfor i in range(2):\n    x = half\ny = x", "y = x", UnsupportedSyntaxError, "keep its kind"),
        ("x = asc2.zeros([8])\nif seven:\n    x = asc2.zeros([9])\ny = x", "y = x", UnsupportedSyntaxError, "[9]"),
        ("xs = []\nfor i in range(2):\n    xs += [i]", "xs +=", UnsupportedSyntaxError, "length"),
        ("x = seven if seven else half", "x =", UnsupportedSyntaxError, "one dtype"),
        ("if seven:\n    x = 1\ny = x", "y = x", NameError, "line 3"),
        ("for i in range(2):\n    pass\ny = i", "y = i", NameError, "`i`"),
        ("x = 1000 if seven else seven.cast(asc2.int8)", "x =", UnsupportedSyntaxError, "one dtype"),
        ("x = 0\nfor i in range(2):\n    x += i.cast(asc2.int8)", "x +=", UnsupportedSyntaxError, "asc2.number"),
        ("d = dict(c=0)\nfor i in range(2):\n    d['c'] += 1", "+=", UnsupportedSyntaxError, "local list"),
        ("if seven:\n    factorial.seen = 1", "seen", UnsupportedSyntaxError, "local variable"),
        ("x = missing", "missing", NameError, "`missing`"),
        ("x = [1, 2][seven]", "x =", TypeError, "static_range"),
        ("for i in asc2.static_range(seven):\n    pass", "for", TypeError, "constant"),
        ("for i in range(3, unroll_factor=0):\n    pass", "for", ValueError, "unroll_factor"),
        ("for i in range(half):\n    pass", "for", TypeError, "integer"),
        ("for i in range(3, 0, -1):\n    x = i", "for", ascsim.DeviceError, "step"),
        ("for i in range(0, 3, seven - 7):\n    x = i", "for", ascsim.DeviceError, "step"),
        ("put(out, 1 / (seven - 7))", "put", ascsim.DeviceError, "divided by zero"),
        ("x = seven ** 2", "**", NotImplementedError, "`**`"),
        ("x = ~seven", "~", NotImplementedError, "`~`"),
        ("x = half % 2", "%", RuntimeError, "integer scalars"),
        ("x = int(seven)", "int", TypeError, "PlainValue"),
        ("assert 1 > 2, 'sizes'", "assert", AssertionError, "sizes"),
        ("asc2.static_assert(seven)", "assert", TypeError, "device_assert"),
        ("assert seven < 3", "assert", ascsim.DeviceError, "`seven < 3` is false"),
        ("asc2.inline('x = 1;')", "inline", NotImplementedError, "does not support"),
        ("for i in asc2.static_range(10**9):\n    pass", "for", RuntimeError, "100000"),
        ("factorial(1000)", "factorial", RuntimeError, "32 deep"),
    ],
)
def test_misuse(body, at, kind, phrase):
    with refused(kind, phrase, at=at):
        run(body, factorial=factorial)


@asc2.jit
def chatty(pointer):
    x = asc2.global_tensor(pointer, [2, 8])
    if asc2.block_idx() > 0:
        asc2.device_print("tile", asc2.copy_in(x, [1, 0], [2]), asc2.global_tensor(pointer, [2, 1]), sep="=")
    asc2.device_print(f"block {asc2.block_idx()}:", True, 0.5, "100%d", end="!\n")
    asc2.device_assert(asc2.block_idx() < 2, "too many")


def test_printing_is_in_block_order_and_needs_debug(capsys):
    x = np.arange(16, dtype=np.int32)
    chatty[3](x)
    assert capsys.readouterr().out == ""
    chatty[2](x, debug=True)
    assert (
        capsys.readouterr().out == "block 0: 1 0.500000 100%d!\ntile=[8, 9]=[[0],\n [1]]\nblock 1: 1 0.500000 100%d!\n"
    )
    with refused(ascsim.DeviceError, "too many", "block 2", at="device_assert"):
        chatty[3](x, debug=True)
    assert "block 2: 1" in capsys.readouterr().out


def test_static_print_prints_once_however_often_a_loop_is_read(capsys):
    run("x = 0\nfor i in range(3):\n    x += 1\n    asc2.static_print('once')")
    assert capsys.readouterr().out == "once\n"


def test_the_target_of_an_augmented_assignment_is_evaluated_once():
    assert run("xs, at = [10, 20], [0, 1]\nxs[at.pop()] += seven\nput(out, *xs)") == [10, 27]


def test_a_kernel_that_is_interrupted_has_shown_what_it_printed(capsys):
    @asc2.jit(debug=True)
    def endless(step):
        print("step", step)
        while step == 0:
            pass

    seen = []

    def look(*_):
        if text := capsys.readouterr().out:
            seen.append(text)
            raise KeyboardInterrupt

    before = signal.signal(signal.SIGALRM, look)
    signal.setitimer(signal.ITIMER_REAL, 0.05, 0.05)
    try:
        with pytest.raises(KeyboardInterrupt):
            endless[1](0)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)
    assert seen == ["step 0\n"]
