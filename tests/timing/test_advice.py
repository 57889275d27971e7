"""Each slow pattern is named at its line, and its fixed twin is not."""

import numpy as np
import pytest
from timed import PATTERNS, line_of, patterns, ping_pong, predict, predict_stream


def found(launch, code):
    return next((advice for advice in launch.advice if advice.code == code), None)


def in_ascendc(kernel, *args):
    return lambda: predict(getattr(patterns(), kernel)[1], *args)


def streaming(**options):
    return lambda: predict_stream(**options)


X = np.ones(2**19, np.float32)
LOAD, LOOP, LAUNCH = line_of("load"), line_of("loop"), None
CASES = [
    ("no-overlap", LOAD, streaming(blocks=4, buffers=1, work=4), streaming(blocks=4, work=4)),
    ("no-overlap", line_of("refill", PATTERNS), in_ascendc("queued", X, X.size, 1), in_ascendc("queued", X, X.size, 2)),
    ("small-copies", LOAD, streaming(size=2**20, tile=128), streaming(size=2**20)),
    ("idle-cores", LAUNCH, streaming(blocks=4, work=20), streaming(size=48 * 2**16, work=20)),
    ("idle-cores", LAUNCH, streaming(size=49 * 8192, work=900), streaming(size=48 * 8192, work=900)),
    ("too-many-blocks", LAUNCH, streaming(blocks=2048, tile=2048), streaming(tile=2048)),
    ("gm-unaligned", LOAD, streaming(start=8), streaming()),
    (
        "serial-loop",
        LOOP,
        streaming(blocks=4, work=4, in_place=True, serial=True),
        streaming(blocks=4, work=4, in_place=True),
    ),
    ("coarse-barrier", line_of("fence", PATTERNS), in_ascendc("fenced", X, 64, 1), in_ascendc("fenced", X, 64, 0)),
    (
        "short-vectors",
        line_of("adds", PATTERNS),
        in_ascendc("adds", 6400, 64, 65792),
        in_ascendc("adds", 50, 8192, 65792),
    ),
    (
        "bank-conflict",
        line_of("adds", PATTERNS),
        in_ascendc("adds", 500, 8192, 65536),
        in_ascendc("adds", 500, 8192, 65792),
    ),
]


@pytest.mark.parametrize(("code", "line", "slow", "fixed"), CASES, ids=[case[0] for case in CASES])
def test_advice_names_the_line_and_about_what_the_fix_saves(code, line, slow, fixed):
    before, after = slow(), fixed()
    advice = found(before, code)
    assert advice.line == (line or before.line)
    assert 0.5 < advice.cost_us / (before.time_us - after.time_us) < 2
    assert not found(after, code)


def test_scalar_bound():
    launch = predict(patterns().scalar_reads[1], X, 20000, 1, X.size)
    assert found(launch, "scalar-bound").line == line_of("reads", PATTERNS)
    assert found(launch, "scalar-bound").cost_us > 0.9 * launch.time_us
    assert not found(predict_stream(), "scalar-bound")


def test_cube_vector_stall(on_950):
    a = np.zeros((128, 128), np.float16)
    assert found(predict(ping_pong[1], a, 32), "cube-vector-stall").line == line_of("turn")
    assert not found(predict(ping_pong[1], a, 1), "cube-vector-stall")


def test_start_up_bound_hides_idle_cores():
    launch = predict_stream(blocks=1, size=1024, tile=1024)
    assert [advice.code for advice in launch.advice] == ["start-up-bound"]
    assert launch.bound == "start-up"


def test_over_unroll():
    assert "room for only 6" in found(predict_stream(buffers=8), "over-unroll").message
    assert "only 2 iterations" in found(predict_stream(size=96 * 1024, tile=1024, buffers=8), "over-unroll").message
    assert not found(predict_stream(buffers=4), "over-unroll")


def test_no_overlap_is_not_advised_without_room_or_when_one_pipe_dominates():
    assert not found(predict_stream(blocks=4, tile=32768, buffers=1, work=4), "no-overlap")
    assert not found(predict_stream(blocks=4, size=2**18, buffers=1, work=400), "no-overlap")


def test_a_kernel_at_the_bandwidth_limit_gets_no_advice():
    assert predict_stream(size=2**24).advice == []


def test_a_gm_barrier_that_orders_nothing_is_not_blamed():
    assert not found(predict_stream(blocks=4, work=4, serial=True), "serial-loop")
