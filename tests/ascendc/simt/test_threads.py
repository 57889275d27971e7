"""Each kernel here is right, so it also runs under the checker, which must find nothing."""

import contextlib
import functools
import operator
import signal

import numpy as np
import pytest

import ascsim


@pytest.fixture(params=["unchecked", "checked"], autouse=True)
def maybe_checked(request):
    with ascsim.check() if request.param == "checked" else contextlib.nullcontext() as report:
        yield
    assert report is None or not report.findings, report


def mask(lanes):
    return sum(1 << lane for lane in lanes)


@pytest.mark.parametrize("waits", [0, 1])
def test_each_thread_knows_its_place(threads, waits):
    out = np.zeros((2, 3, 2, 3, 4, 5, 7), np.uint32)
    threads.identify[(2, 3, 2), (5, 4, 3)](out, waits)
    np.testing.assert_array_equal(out[..., :6], np.moveaxis(np.indices(out.shape[:6]), 0, -1))
    np.testing.assert_array_equal(out[..., 6].reshape(12, 60), np.tile(np.arange(60) % 32, (12, 1)))


@pytest.mark.parametrize("size", [64, 2048])
def test_barriers_and_volatile_lanes_order_a_reduction(threads, size):
    x, sums = np.random.default_rng(0).integers(-99, 99, (3, size)).astype(np.float32), np.zeros(3, np.float32)
    threads.tree_sum[3, size, 4 * size](x, sums)
    np.testing.assert_array_equal(sums, x.sum(1))


@pytest.mark.parametrize("width", [8, 32])
def test_shuffles_votes_and_reductions(threads, width):
    x, out = np.random.default_rng(1).integers(-99, 99, (4, 32), np.int32), np.zeros((4, 32, 12), np.int32)
    threads.warp_calls[1, 128](x, out, width)
    lane = np.arange(32)
    sources = [
        lane - lane % width + 21 % width,
        np.where(lane % width >= 3, lane - 3, lane),
        np.where(lane % width + 3 < width, lane + 3, lane),
        lane ^ 1,
        np.minimum(lane + 1, 31),
    ]
    np.testing.assert_array_equal(out[..., :5], np.stack([x[:, each] for each in sources], -1))
    votes = ((x > 0) << lane).sum(1)
    common = [votes, (x > 95).any(1), (x > -95).all(1), x.sum(1), x.view(np.uint32).max(1), x.min(1), x.max(1)]
    np.testing.assert_array_equal(out[..., 5:], np.stack(common, -1).astype(np.int32)[:, None].repeat(32, 1))


def test_lanes_meet_again_after_they_diverge(threads):
    out = np.zeros((32, 16), np.uint32)
    threads.diverge[1, 32](out)
    every = [range(32)]
    groups = [
        *([range(0, 32, 2), range(1, 16, 2)], every, every, every, [range(8, 32)], [range(8, 32)], every),
        *([range(16, 32)], [range(0, 32, 4)], [range(4)], [range(24), range(24, 32)], [*every, range(30, 32)], every),
        [range(20)],
    ]
    expected = np.zeros_like(out)
    for column, together in enumerate(groups):
        for lanes in together:
            expected[lanes, column] = mask(lanes)
    np.testing.assert_array_equal(out, expected)


def test_lanes_meet_at_the_same_call_of_a_functor_or_a_lambda(threads):
    out = np.zeros((32, 3, 2), np.uint32)
    threads.diverge_at_objects[1, 32](out)
    assert out.tolist() == [[[mask(range(16)) * (lane < 16), mask(range(32))]] * 3 for lane in range(32)]


def test_atomics_of_many_blocks(threads):
    ints, words = np.array([0, 0, -999, 0, 0, -1, 0, 0, 0, 0], np.int32), np.zeros(2, np.uint32)
    wide, floats, halves = np.zeros(1, np.int64), np.zeros(2, np.float32), np.zeros(4, np.float16)
    threads.atomics[10, 50](ints, words, wide, floats, halves)
    squares = functools.reduce(operator.xor, (i * i for i in range(500)))
    assert ints.tolist() == [sum(range(500)), -1000, -5, -499, squares, ~255, 255, 1500, 499, 1]
    assert (words.tolist(), wide.tolist()) == ([500 % 7, -500 % 7], [500 << 33])
    assert (floats.tolist(), halves.tolist()) == ([250, -499], [500, -1000, 499, 0])


def test_threads_can_spin_until_a_later_warp_or_block_signals(threads):
    flags, values = np.zeros(12, np.uint32), np.zeros(12, np.int32)
    threads.relay[4, 96](flags, values)
    np.testing.assert_array_equal(values, np.arange(12, 0, -1))


def test_cooperative_groups(threads):
    out = np.zeros((128, 10), np.int32)
    threads.groups[1, 128](out)
    for rank, row in enumerate(out.tolist()):
        active = [other for other in range(rank & ~31, (rank | 31) + 1) if other % 3 == 0]
        coalesced = [active.index(rank), rank + 3 if rank + 3 in active else rank] if rank in active else [0, 0]
        votes = mask(index for index in range(8) if ((rank & ~7) + index) % 3 == 0)
        side = 3 if rank % 8 < 3 else 5
        assert row[:9] == [(rank & 64) + 40, rank >= 64, rank % 64 // 8, rank ^ 5, votes, side, *coalesced, rank % 4]


def test_threads_print_in_order(threads, capfd):
    threads.print_some[1, 40]()
    assert capfd.readouterr().out == "thread 0 of 40: 0.500000\nthread 1 of 40: 0.500000\n"


def test_each_thread_has_its_own_parameters(threads):
    out = np.full((40, 70), 9, np.uint32)
    threads.changes_its_parameters[40, 70](out, 100)
    row = [[9, 109, 200, 9, 100 - thread, 100 ^ 9, 100][thread % 7] for thread in range(70)]
    assert out.tolist() == [row] * 40


def test_a_signal_interrupts_a_thread(threads):
    earlier = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.1)
    try:
        with pytest.raises(KeyboardInterrupt):
            threads.sums_forever[1, 8](np.ones(2, np.uint32))
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, earlier)


def test_a_struct_with_a_small_alignment_takes_more_instructions(threads):
    source = np.arange(1 << 17, dtype=np.uint32)
    with ascsim.profile(l2="cold") as profile:
        for kernel in (threads.copies_words, threads.copies_halves, threads.copies_bytes):
            kernel[1, 1024](copy := np.zeros_like(source), source, source.size)
            np.testing.assert_array_equal(copy, source)
    words, halves, single_bytes = (launch.time_us for launch in profile.launches)
    assert 1.3 * words < halves < 2 * words and 1.3 * halves < single_bytes < 2 * halves
