"""`breakpoint`, `print` and `assert` as a kernel runs."""

import bdb
import copy
import io
import pdb
import re
import sys

import numpy as np
import pytest
from hypothesis import Phase, given, settings

import asc2
import ascsim
from asc2._operations.probes import Missing
from generated import cube_kernels, sample, sharing_kernels, vector_kernels
from support import assert_equal, bfloat16, define, random, refused, whole_numbers


@pytest.fixture
def stops(monkeypatch):
    """The variables at each breakpoint that is reached."""
    seen = []
    monkeypatch.setattr(sys, "breakpointhook", lambda: seen.append(dict(sys._getframe(1).f_locals)))
    return seen


@pytest.fixture
def typed(monkeypatch):
    """Gives pdb those lines as its input. Returns its output."""

    def start(*lines):
        output = io.StringIO()
        debugger = pdb.Pdb(stdin=io.StringIO("\n".join(lines) + "\n"), stdout=output, nosigint=True, readrc=False)
        monkeypatch.setattr(sys, "breakpointhook", lambda: debugger.set_trace(sys._getframe(1)))
        return output

    tracer = sys.gettrace()
    yield start
    sys.settrace(tracer)


@asc2.jit
def squared(values):
    breakpoint()  # in the helper
    return values * values


@asc2.jit
def sum_of_squares(x_ptr, out_ptr, rows, scale, width: asc2.ConstExpr):
    x = asc2.global_tensor(x_ptr, [rows, width])
    total = asc2.zeros([width], asc2.float32)
    for row in asc2.range(asc2.block_idx(), rows, asc2.block_num(), unroll_factor=2):
        part = asc2.copy_in(x, [row, 0], [width])
        total = total + squared(part * scale)
    asc2.copy_out(total, asc2.global_tensor(out_ptr, [2, width]), [asc2.block_idx(), 0])


def test_pdb_stops_at_the_line_with_the_variables_of_each_call(typed, capsys):
    x, out = np.arange(24, dtype=np.float32).reshape(3, 8), np.zeros((2, 8), np.float32)
    output = typed("c", "p values.max().item()", "up", "p row, scale, width, x.shape, total[:3].tolist()", "c", "c")
    sum_of_squares[2](x, out, 3, 0.5, 8)
    assert_equal(out.sum(0), (x * x).sum(0) / 4)
    text = output.getvalue()
    assert text.count(")squared()\n-> breakpoint()  # in the helper\n") == 3
    assert ")sum_of_squares()\n-> total = total + squared(part * scale)\n" in text
    assert "(Pdb) 11.5\n" in text and "(2, 0.5, 8, (3, 8), [0.0, 0.25, 1.0])" in text
    places = [line.rpartition("in block ")[2] for line in capsys.readouterr().err.splitlines()]
    assert places == ["0)", "0)", "1)"]


def test_quitting_ends_the_launch(typed):
    typed("q")
    out = np.zeros((2, 8), np.float32)
    with pytest.raises(bdb.BdbQuit):
        sum_of_squares[2](np.ones((3, 8), np.float32), out, 3, 0.5, 8)
    assert not out.any()


def test_tiles_that_are_dead_are_shown_and_take_no_room(stops):
    @asc2.jit
    def kernel(x_ptr):
        x = asc2.global_tensor(x_ptr, [30000])
        first = asc2.copy_in(x, [0], [32768], pad_value=-1)
        second = first + 1
        is_large = second > 3  # noqa: F841
        pair = [second * 2, asc2.block_idx() == 0]
        asc2.copy_out(pair[0], x, [0])
        if asc2.block_idx() == 0:
            inner = 1  # noqa: F841
        breakpoint()

    x = random(30000)
    padded = np.r_[x, np.full(2768, -1, np.float32)]
    with ascsim.check() as report:
        kernel[1](x)
    (seen,) = stops
    assert not report.findings
    assert_equal(seen["first"], padded)
    assert_equal(seen["second"], padded + 1)
    assert_equal(seen["is_large"], padded + 1 > 3)
    assert_equal(seen["pair"][0], (padded + 1) * 2)
    assert seen["pair"][1] is True
    assert_equal(seen["x"], x)
    assert "exists only inside" in repr(seen["inner"])


@asc2.jit
def product(a_ptr, b_ptr, bias_ptr, out_ptr, stops: asc2.ConstExpr):
    a, b = asc2.global_tensor(a_ptr, [20, 80]), asc2.global_tensor(b_ptr, [1, 48, 1, 80])
    bias = asc2.copy_in(asc2.global_tensor(bias_ptr, [48]), [0], [48])
    acc = asc2.zeros_acc([20, 48], asc2.float32, bias=bias)
    staged = asc2.copy_in(a, [0, 0], [20, 80], "L1")
    for k in asc2.range(0, 80, 48, unroll_factor=2):
        left = asc2.copy_in(a, [0, k], [20, 48])
        page = asc2.copy_in(b, [0, 0, 0, k], [1, 48, 1, 48])
        keys = page.reshape(48, 48)
        right = keys.T
        if stops:
            breakpoint()
        asc2.matmul_acc(acc, left, right)
    result = asc2.relu(acc).to(asc2.float16)
    asc2.copy_out(result, asc2.global_tensor(out_ptr, [20, 48]), [0, 0])
    asc2.copy(staged, [0, 0], [20, 16], "L0A")
    if stops:
        breakpoint()


@pytest.mark.parametrize("dtype", [np.float16, bfloat16, np.float32])
def test_the_cubes_tiles_are_shown_in_row_major_order(each_chip, stops, dtype):
    a, b, bias = whole_numbers((20, 80), dtype), whole_numbers((48, 80), dtype), whole_numbers(48, dtype)
    arguments = a, b, bias, np.zeros((20, 48), np.float16)
    product[1](*arguments, True)
    wide_a, wide_b = (np.pad(each.astype(np.float32), [(0, 0), (0, 16)]) for each in (a, b))
    total = np.broadcast_to(bias.astype(np.float32), (20, 48))
    for seen, k in zip(stops[:2], (0, 48), strict=True):
        assert (seen["k"], seen["left"].dtype) == (k, dtype)
        assert_equal(seen["left"], wide_a[:, k : k + 48])
        assert_equal(seen["keys"], wide_b[:, k : k + 48])
        assert_equal(seen["page"], seen["keys"].reshape(1, 48, 1, 48))
        assert_equal(seen["right"], seen["keys"].T)
        assert_equal(seen["acc"], total)
        total = total + wide_a[:, k : k + 48] @ wide_b[:, k : k + 48].T
    assert_equal(stops[2]["acc"], total)
    assert_equal(stops[2]["result"], np.maximum(total, 0).astype(np.float16))
    assert_equal(stops[2]["staged"], a)

    def code(stops):
        lines = ascsim.emit(product[1], *arguments, stops).splitlines()
        return [line for line in lines if not line.startswith("//")]

    assert code(True) == code(False)


def printed(capsys, body, x=None):
    header = "@asc2.jit\ndef kernel(x_ptr, n, ratio):\n    x = asc2.global_tensor(x_ptr, [40, 64])\n"
    kernel = define(header + "    tile = asc2.copy_in(x, [0, 0], [40, 64])\n    " + body)
    kernel[1](np.arange(2560, dtype=np.float32) if x is None else x, 7, 0.1)
    return capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("n, ratio, n > 3, True, 0.5, None", "7 0.1 True True 0.5 None\n"),
        ("n, n, sep='-', end='!'", "7-7!"),
        ("f'{n:03d} {ratio:.3e} {n:#x} {n=} {ratio!r:>5} {n:{n}}|'", "007 1.000e-01 0x7 n=7   0.1       7|\n"),
        ("[n, (ratio, 'a')], x.shape, f'{[n]}'", "[7, (0.1, 'a')] [40, 64] [7]\n"),
        ("f'{asc2.copy(tile.ravel(), [8], [3]) / 4:.2f}'", "[2.00 2.25 2.50]\n"),
        ("asc2.arange(4) > 1", "[False False  True  True]\n"),
    ],
)
def test_print_follows_python(capsys, arguments, expected):
    assert printed(capsys, f"print({arguments})") == expected


def test_print_leaves_out_the_middle_as_numpy_does(capsys):
    x = random((40, 64))
    assert printed(capsys, "print(tile, x)", x) == f"{x} {x}\n"
    assert "..." in str(x)


def test_print_shows_a_tile_that_only_it_reads_after_a_loop(capsys):
    body = "last = asc2.arange(2)\n    for i in range(n):\n        last = asc2.arange(2) + i\n    print(last)"
    assert printed(capsys, body) == "[6 7]\n"


def test_a_format_that_cannot_work_is_refused_while_compiling(capsys):
    with refused(ValueError, "`d` does not suit a run-time float32 scalar", at="ratio:d"):
        printed(capsys, "if n < 0: print(f'{ratio:d}')")


@asc2.jit
def chatty(x_ptr):
    tile = asc2.copy_in(asc2.global_tensor(x_ptr, [16, 16]), [0, 0], [16, 16])
    scores = tile @ tile
    asc2.device_print("old", asc2.block_idx())
    print(f"new {asc2.block_idx():2}", tile, scores)
    assert asc2.block_idx() < 40, "too many"


@pytest.mark.parametrize("debug", [False, True])
def test_blocks_print_in_order_and_only_debug_exports_it(each_chip, capsys, debug):
    x = np.ones((16, 16), np.float16)
    chatty[30](x, debug=debug)
    lines = [f"old {block}\n" * debug + f"new {block:2} {x} {np.full((16, 16), 16.0)}\n" for block in range(30)]
    assert capsys.readouterr().out == "".join(lines)
    text = ascsim.emit(chatty[30], x, debug=debug)
    assert ('printf("new ' in text, "ascendc_assert" in text) == (debug, debug)


def test_the_message_of_an_assert_follows_python():
    @asc2.jit
    def kernel(x_ptr, limit):
        row = asc2.copy_in(asc2.global_tensor(x_ptr, [64, 8]), [asc2.block_idx(), 0], [2])
        assert row.max() < limit, f"{row:.1f} reaches {limit}"

    x = np.arange(512, dtype=np.float32)
    kernel[64](x, 1e6)
    with refused(ascsim.DeviceError, "[104.0 105.0] reaches 100.1 (in block 13)", at="assert"):
        kernel[64](x, 100.1)


def test_batches_and_scaled_products_are_shown(each_chip, stops):
    @asc2.jit(extensions=True)
    def kernel(a_ptr, scales_ptr, out_ptr, small_ptr):
        a = asc2.copy_in(asc2.global_tensor(a_ptr, [2, 40, 48]), [0, 0, 0], [2, 40, 48])
        b = asc2.copy_in(asc2.global_tensor(a_ptr, [40, 48]), [0, 0], [40, 48])
        sums = a @ b.T
        wide = asc2.dequantize(sums, asc2.copy_in(asc2.global_tensor(scales_ptr, [40]), [0], [40]))
        small = asc2.requantize(sums.relu(), 0.003, -7)
        breakpoint()
        asc2.copy_out(wide, asc2.global_tensor(out_ptr, [2, 40, 40]), [0, 0, 0])
        asc2.copy_out(small, asc2.global_tensor(small_ptr, [2, 40, 40]), [0, 0, 0])

    a, results = (
        random((2, 40, 48), np.int8, -128, 127),
        [np.zeros((2, 40, 40), each) for each in (np.float16, np.int8)],
    )
    kernel[1](a, random(40, low=-0.01, high=0.01), *results)
    for name, expected in zip(
        ["a", "b", "sums", "wide", "small"], [a, a[0], np.int32(a) @ a[0].T, *results], strict=True
    ):
        assert_equal(stops[0][name], expected)


def test_each_of_two_vector_cores_shows_its_half(on_950, stops):
    @asc2.jit(cv_ratio=2)
    def kernel(x_ptr, out_ptr):
        x, core = asc2.global_tensor(x_ptr, [32, 32], strides=[1, 32]), asc2.sub_block_idx()  # noqa: F841
        a = asc2.copy_in(asc2.global_tensor(x_ptr, [32, 32]), [0, 0], [32, 32])
        product = a @ a
        with asc2.cv_strategy(asc2.DistribMode.SplitByM):
            half = asc2.copy(product, location="UB") + 1
            breakpoint()
            asc2.copy_out(half, asc2.global_tensor(out_ptr, [32, 32]), [0, 0])

    x = whole_numbers((32, 32), np.float32)
    kernel[1](x, np.zeros_like(x))
    stops.sort(key=lambda seen: seen["core"])
    assert_equal(np.vstack([seen["half"] for seen in stops]), x @ x + 1)
    assert_equal(stops[0]["x"], x.T)
    assert "on another core" in repr(stops[0]["product"])


@settings(sample(20), phases=[Phase.generate])
@given(vector_kernels() | cube_kernels() | sharing_kernels())
def test_a_generated_kernel_shows_at_each_store_what_numpy_has(case):
    case.source = re.sub(r"^( +)(?=asc2\.copy_out)", r"\1breakpoint()\n\1", case.source, flags=re.MULTILINE)
    ours, theirs = [], []

    def look():
        frame = sys._getframe(1)
        (ours if "<call>" in frame.f_globals else theirs).append(copy.deepcopy(frame.f_locals))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "breakpointhook", look)
        case.check()
    for seen, expected in zip(ours, theirs, strict=True):
        for name, value in seen.items():
            if not isinstance(value, Missing):
                assert_equal(np.ravel(value), np.ravel(expected[name]))
