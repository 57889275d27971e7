"""Each hint is applied to its kernel, with the numbers that it names, and must save half of its promise or more."""

import functools
import re
import runpy
from pathlib import Path

import advised
import numpy as np
import pytest
from timed import line_of, predict

import ascsim

ROOT = Path(__file__).parents[2]
ASCEND_C = Path(__file__).with_name("advised.asc")
X = np.zeros(2**19, np.float32)


@functools.cache
def module():
    return ascsim.load(ASCEND_C)


def line(marker):
    return line_of(marker, advised.__file__)


def ascend_c(name):
    return lambda **arguments: predict(getattr(module(), name)[1], **arguments)


def stream(blocks=48, size=2**22, tile=8192, buffers=2, work=1, start=0, serial=False):
    x, out = np.zeros((2, size + start), np.float32)
    return predict(advised.stream[blocks], x, out, size, tile, buffers, work, start, serial)


def product(blocks, rows, buffers=2):
    a, b, c = (np.zeros(shape, np.float16) for shape in ((256, 2048), (2048, 128), (256, 128)))
    return predict(advised.product[blocks], a, b, c, rows, buffers)


def epilogue(blocks, rows, buffers=2):
    a, c = np.zeros((rows, 64), np.float16), np.zeros((rows, 64), np.float32)
    return predict(advised.epilogue[blocks], a, c, rows, buffers)


def two_products(kernel=advised.on_one_core, is_late=False):
    return predict(kernel[1], np.zeros((128, 128), np.float16), np.zeros((64, 128), np.float32), is_late)


def codes(launch):
    return [advice.code for advice in launch.advice]


def follow(code, hint, run, edit, at=None, **arguments):
    """`edit` gets the numbers in `hint`, a pattern, and gives the arguments that change. Returns the edited launch."""
    before = run(**arguments)
    assert code in codes(before), before.advice
    advice = before.advice[codes(before).index(code)]
    found = re.search(hint, advice.hint)
    assert found, advice
    assert advice.line == (at or advice.line)
    after = run(**arguments | edit(*map(int, found.groups())))
    assert before.time_us - after.time_us >= advice.cost_us / 2 > 0, advice
    return after


# Blocks


def test_start_up_bound():
    with ascsim.profile() as apart:
        for _ in range(2):
            stream(blocks=1, size=64, tile=64)
    second, fused = apart.launches[1], stream(blocks=1, size=128, tile=64)
    assert codes(second) == ["start-up-bound"]
    assert apart.time_us - fused.time_us >= second.advice[0].cost_us / 2


@pytest.mark.parametrize("blocks", [1, 4])
def test_idle_cores_get_tiles(each_chip, blocks):
    after = follow("idle-cores", r"among (\d+) blocks", stream, lambda n: {"blocks": n}, blocks=blocks, work=20)
    assert "idle-cores" not in codes(after)


def test_idle_cores_get_tiles_of_a_mixed_kernel(each_chip):
    follow("idle-cores", r"among (\d+) blocks", epilogue, lambda n: {"blocks": n}, blocks=2, rows=8192)


def test_idle_cores_get_parts_of_one_tile():
    hint = r"into (\d+) parts, and launch (\d+) blocks"
    follow("idle-cores", hint, product, lambda parts, n: {"rows": 256 // parts, "blocks": n}, blocks=1, rows=256)


def test_a_last_round_with_few_tiles():
    edit = lambda n: {"tile": 4096, "blocks": n}  # noqa: E731
    follow("idle-cores", r"halve the tiles.* (\d+) blocks", stream, edit, size=49 * 8192, work=400)


def test_uneven_work():
    def run(is_cyclic):
        return predict(advised.triangle[48], np.zeros((384, 4096), np.float32), 384, is_cyclic)

    follow("idle-cores", "equal work", run, lambda: {"is_cyclic": True}, is_cyclic=False)


def test_a_loop_that_carries_a_value_is_not_shared_out():
    assert "idle-cores" not in codes(predict(advised.running_sum[1], X, 2**15))


def test_too_many_blocks():
    arguments = {"blocks": 2048, "size": 2**19, "tile": 256}
    after = follow("too-many-blocks", r"launch (\d+) blocks", stream, lambda n: {"blocks": n}, **arguments)
    assert "too-many-blocks" not in codes(after)


def test_staggered_start():
    after = follow("staggered-start", r"launch (\d+) block", epilogue, lambda n: {"blocks": n}, blocks=24, rows=24 * 64)
    assert "idle-cores" not in codes(after)


@pytest.mark.parametrize("blocks", [4, 24])
def test_repeated_work(blocks):
    edit = lambda n: {"blocks": n, "rows": 256 // n}  # noqa: E731
    after = follow("repeated-work", r"each of (\d+) blocks its own part", product, edit, blocks=blocks, rows=256)
    assert "repeated-work" not in codes(after)
    assert "idle-cores" not in codes(product(blocks, 256))


def test_idle_vector_cores(on_950):
    after = follow("idle-vector-cores", "cv_ratio=2", two_products, lambda: {"kernel": advised.on_two_cores})
    assert "idle-vector-cores" not in codes(after)


# Overlap


def unrolled(loop):
    return f"give the loop at line {line(loop)} unroll_factor=2$"


def test_no_overlap_in_asc2(each_chip):
    two = lambda: {"buffers": 2}  # noqa: E731
    for after in (
        follow("no-overlap", unrolled("loop"), stream, two, line("load"), blocks=4, size=2**20, buffers=1, work=4),
        follow("no-overlap", unrolled("depth"), product, two, blocks=2, rows=128, buffers=1),
        follow("no-overlap", unrolled("epilogue"), epilogue, two, blocks=1, rows=2048, buffers=1),
    ):
        assert "no-overlap" not in codes(after)


@pytest.mark.parametrize("buffers", [1, 2])
def test_no_overlap_without_room(buffers):
    edit = lambda: {"tile": 16384, "buffers": 2}  # noqa: E731
    hint = "^halve the tiles to make room" + (", and .* unroll_factor=2$" if buffers == 1 else "$")
    follow("no-overlap", hint, stream, edit, blocks=4, size=2**21, tile=32768, buffers=buffers, work=4)


def test_no_overlap_keeps_the_order_within_an_iteration():
    def run(buffers):
        return predict(advised.embed[1], X[:512], np.zeros(256, np.int32), X[512:], buffers)

    follow("no-overlap", unrolled("embed"), run, lambda: {"buffers": 2}, buffers=1)


def test_no_overlap_in_ascend_c(each_chip):
    at, arguments = line_of("refill", ASCEND_C), {"x": X, "size": X.size, "tile": 4096, "buffers": 1}
    after = follow("no-overlap", "two buffers", ascend_c("queued"), lambda: {"buffers": 2}, at, **arguments)
    assert "no-overlap" not in codes(after)


def test_no_overlap_is_not_advised_when_one_pipe_takes_all_the_time():
    assert "no-overlap" not in codes(stream(blocks=4, size=2**18, buffers=1, work=400))


def test_serial_loop():
    def run(serial, distance=0):
        return predict(advised.in_place[1], X, X.size, serial, distance)

    after = follow("serial-loop", "drop gm_barrier", run, lambda: {"serial": False}, line("serial"), serial=True)
    assert "serial-loop" not in codes(after)
    assert "serial-loop" not in codes(run(True, distance=8192))
    assert "serial-loop" not in codes(stream(blocks=4, size=2**20, work=4, serial=True))


def test_coarse_barrier():
    run, arguments = ascend_c("fenced"), {"x": X, "times": 64, "has_flags": 0}
    hint = r"also at line \d+, line \d+\) with flags"
    follow("coarse-barrier", hint, run, lambda: {"has_flags": 1}, result=65536, **arguments)
    in_place, with_flags = run(result=0, **arguments), run(result=0, **arguments | {"has_flags": 1})
    promised = sum(advice.cost_us for advice in in_place.advice if advice.code == "coarse-barrier")
    assert promised <= max(0, 2 * (in_place.time_us - with_flags.time_us))


def test_cube_vector_stall(on_950):
    hint = f"one iteration late.* at line {line('scores')},"
    after = follow("cube-vector-stall", hint, two_products, lambda: {"is_late": True}, line("second"))
    assert "cube-vector-stall" not in codes(after)
    assert "cube-vector-stall" not in codes(predict(advised.recurrence[1], np.zeros((128, 128), np.float16)))


# Calls


@pytest.mark.parametrize("buffers", [1, 2])
def test_small_copies(each_chip, buffers):
    arguments = {"size": 2**20, "tile": 128, "buffers": buffers}
    follow("small-copies", r"(\d+) times as large", stream, lambda n: {"tile": 128 * n}, **arguments)


def test_gm_unaligned():
    after = follow("gm-unaligned", "multiple of 512 bytes", stream, lambda: {"start": 0}, start=8)
    assert "gm-unaligned" not in codes(after)


def test_short_vectors(each_chip):
    at, hint = line_of("adds", ASCEND_C), r"(\d+) iterations into one call"
    follow("short-vectors", hint, ascend_c("adds"), lambda n: {"count": 64 * n}, at, count=64, second_source=65792)


def test_bank_conflict():
    at, hint = line_of("adds", ASCEND_C), r"odd multiple of (\d+) bytes apart"
    edit = lambda step: {"second_source": 65536 + step}  # noqa: E731
    after = follow("bank-conflict", hint, ascend_c("adds"), edit, at, count=8192, second_source=65536)
    assert "bank-conflict" not in codes(after)


def test_scalar_bound_by_elements():
    at = line_of("elements", ASCEND_C)
    after = follow("scalar-bound", "whole tiles", ascend_c("doubles"), lambda: {"by_element": 0}, at, x=X, by_element=1)
    assert "scalar-bound" not in codes(after)


def test_scalar_bound_by_addresses():
    at, hint = line_of("hashed", ASCEND_C), r"(\d+) iterations into one call"
    follow("scalar-bound", hint, ascend_c("hashed"), lambda n: {"count": 256 * n}, at, count=256, seed=1)


def test_dominant_call():
    follow("dominant-call", "halve", stream, lambda: {"work": 50}, line("work"), size=48 * 2**15, work=100)


def test_float32_products_dominate():
    def run(hf32):
        return predict(advised.squares[1], np.zeros((128, 128), np.float32), hf32)

    after = follow("dominant-call", "hf32=True", run, lambda: {"hf32": True}, line("square"), hf32=False)
    assert "dominant-call" not in codes(after)


# Silence


def test_a_kernel_at_the_bandwidth_limit_gets_no_advice():
    assert stream(size=2**24).advice == []


def test_flash_attention_has_taken_its_advice():
    with ascsim.profile() as profile:
        runpy.run_path(str(ROOT / "examples/flash_attention.py"), run_name="__main__")
    assert not {"no-overlap", "cube-vector-stall", "idle-vector-cores"} & {*codes(profile.launches[0])}


def test_each_code_is_tested_and_described():
    sources = "".join(path.read_text() for path in (ROOT / "src/timing/advice").glob("*.cpp"))
    given = set(re.findall(r'report\(\s*\{?"([\w-]+)"', sources))
    section = (ROOT / "docs/tuning.md").read_text().partition("## Advice")[2].partition("\n## ")[0]
    assert set(re.findall(r"^\| `([\w-]+)`", section, re.MULTILINE)) == given
    assert {*re.findall(r'follow\(\s*"([\w-]+)"', Path(__file__).read_text()), "start-up-bound"} == given
