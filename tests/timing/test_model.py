"""Orderings that any model of the chip must get right, and figures that follow from published ones."""

import numpy as np
import pytest
from timed import PATTERNS, line_of, patterns, ping_pong, predict, predict_stream, product, reread, stream

import asc2
import ascsim
from asc2 import ConstExpr
from ascsim import _engine


def test_double_buffering_beats_single(each_chip):
    single, double = (predict_stream(blocks=4, buffers=buffers, work=4).time_us for buffers in (1, 2))
    assert double < 0.7 * single


def test_a_queue_with_two_buffers_beats_one():
    x = np.ones(2**18, np.float32)
    single, double = (predict(patterns().queued[1], x, x.size, buffers).time_us for buffers in (1, 2))
    assert double < 0.85 * single


def test_large_copies_beat_small(each_chip):
    times = [predict_stream(blocks=8, size=2**20, tile=tile).time_us for tile in (128, 1024, 8192)]
    assert times[0] > 3 * times[1] > 6 * times[2]


def test_more_cores_help_until_bandwidth_runs_out(each_chip):
    one, four, many, most = (predict_stream(blocks=blocks, size=2**24) for blocks in (1, 4, 40, 48))
    assert four.time_us < one.time_us / 3.5
    assert many.time_us < four.time_us / 3
    assert most.time_us == pytest.approx(many.time_us, rel=0.1)
    assert most.bound == "HBM"


def test_float32_is_slower_than_hf32(each_chip):
    a, b, c = np.zeros((3, 256, 1024), np.float32)
    exact, rounded = (predict(product[1], a, b, c, 100, hf32) for hf32 in (False, True))
    assert exact.time_us > 1.5 * rounded.time_us
    slower = exact.pipe_times_us["aic_mac_time"] / rounded.pipe_times_us["aic_mac_time"]
    assert slower == pytest.approx(8 if "950" in each_chip else 2, rel=0.05)


def test_blocks_queue_for_cores():
    one_wave, two_waves, three_waves = (predict(patterns().adds[blocks], 500, 8192, 65536) for blocks in (48, 49, 97))
    assert two_waves.time_us == pytest.approx(2 * one_wave.time_us, rel=0.1)
    assert three_waves.time_us == pytest.approx(3 * one_wave.time_us, rel=0.1)


@pytest.mark.parametrize(("mib", "scans_from_hbm"), [(8, 1), (24, 3)])
def test_l2_keeps_what_fits_and_loses_a_longer_scan(mib, scans_from_hbm):
    asc2.set_platform("Model", "Ascend950PR_950z")  # 16 MiB of L2
    x = np.zeros(mib * 2**18, np.float32)
    figures = predict(reread[8], x, x.size, 3).to_dict()
    assert figures["bytes_read"] == 3 * x.nbytes
    assert figures["hbm_bytes"] == scans_from_hbm * x.nbytes


def test_stores_reach_hbm_only_once_l2_is_full():
    asc2.set_platform("Model", "Ascend950PR_950z")
    assert predict_stream(blocks=8, size=2**20).to_dict()["hbm_bytes"] == 4 * 2**20
    assert predict_stream(blocks=8, size=2**23).to_dict()["hbm_bytes"] == pytest.approx((32 + 24) * 2**20, rel=0.01)


def test_sources_in_one_bank_group_halve_the_vector_rate():
    def cycles(second_source):
        return predict(patterns().adds[1], 100, 4096, second_source).pipe_times_us["aiv_vec_time"] * 1850 / 100

    assert cycles(65536 + 256) == pytest.approx(22 + 64)
    assert cycles(65536) == pytest.approx(22 + 128)


def test_the_data_cache_works_in_lines_of_64_bytes():
    x = np.zeros(2**16, np.float32)

    def lines_fetched(stride, span):
        return predict(patterns().scalar_reads[1], x, 4096, stride, span).to_dict()["bytes_read"] / 64

    assert lines_fetched(1, x.size) == 4096 / 16
    assert lines_fetched(16, x.size) == 4096
    assert lines_fetched(16, 8192) == 512  # 32 KiB stay in the cache,
    assert lines_fetched(16, 16384) == 4096  # and 64 KiB do not.


@pytest.mark.faulty("uninit-read")
def test_get_value_waits_for_vector_calls_and_a_raw_read_does_not():
    waits, overlaps = (predict(patterns().read_result[1], is_raw).time_us for is_raw in (0, 1))
    assert waits > 1.5 * overlaps


@asc2.jit
def long_body(x_ptr, calls: ConstExpr, iterations):
    x = asc2.global_tensor(x_ptr, [64])
    values = asc2.copy_in(x, [0], [64])
    for _ in range(iterations):
        for _ in asc2.static_range(calls):
            values = asc2.abs(values)
    asc2.copy_out(values, x, [0])


def test_a_loop_longer_than_the_instruction_cache_keeps_missing():
    x = np.zeros(64, np.float32)
    fits, spills = (predict(long_body[1], x, calls, 16000 // calls) for calls in (100, 800))
    assert spills.pipe_times_us["aiv_scalar_time"] > 3 * fits.pipe_times_us["aiv_scalar_time"]


@asc2.jit
def count(x_ptr, steps):
    total = 0
    for step in range(steps):
        total = total * 3 + step
    asc2.copy_out(asc2.full([8], total), asc2.global_tensor(x_ptr, [8]), [0])


def test_scalar_arithmetic_takes_time():
    short, long = (predict(count[1], np.zeros(8, np.int32), steps) for steps in (10**5, 10**6))
    assert long.bound == "aiv_scalar"
    assert long.time_us == pytest.approx(10 * short.time_us, rel=0.05)


def test_ascend_c_s_scalar_arithmetic_is_counted():
    def cycles_per_iteration(is_long):
        few, many = (predict(patterns().hashes[1], np.zeros(8, np.uint32), steps, is_long) for steps in (1000, 11000))
        return (many.to_dict()["cycles"] - few.to_dict()["cycles"]) / 10000

    # With the loop's own three, the bodies have 5 and 15 operations.
    assert 2 < cycles_per_iteration(False) < 10
    assert 2 < cycles_per_iteration(True) / cycles_per_iteration(False) < 4


def test_atomics_cost_more_than_stores_and_most_on_one_address():
    out = np.zeros(48 * 8192, np.float32)
    plain, apart, together = (
        predict(patterns().stores[48], out, *how).time_us for how in ((0, 8192), (1, 8192), (1, 0))
    )
    assert plain < apart / 1.2 < together / 1.5


@pytest.mark.parametrize("how", [1, 2], ids=["in hardware", "by polling GM"])
def test_a_barrier_between_cores_serialises_their_work(how):
    free, synchronised = (predict(patterns().meet[8], np.zeros(64, np.int32), each).time_us for each in (0, how))
    assert synchronised == pytest.approx(2 * free, rel=0.05)


def test_the_prediction_does_not_depend_on_host_threads():
    def launches():
        asc2.set_platform("Model", "Ascend910B1")
        with ascsim.profile(l2="cold") as profile:
            stream[100](*np.zeros((2, 2**21), np.float32), 2**21, 2048, 2, 1)
            for how in (1, 2):  # The second polls GM.
                patterns().meet[8](np.zeros(64, np.int32), how)
            asc2.set_platform("Model", "Ascend950PR_9599")
            ping_pong[1](np.zeros((128, 128), np.float16), 4)
        return [launch.to_dict() | launch.timeline() for launch in profile.launches]

    before = _engine.thread_count()
    try:
        results = [(_engine.set_thread_count(threads), launches())[1] for threads in (1, 2, 5)]
    finally:
        _engine.set_thread_count(before)
    assert results[0] == results[1] == results[2]


def test_totals_are_exact_and_results_unchanged():
    x, out = np.arange(2**21, dtype=np.float32).reshape(2, -1)
    launch = predict(stream[7], x, out, x.size, 4096, 2, 1)
    np.testing.assert_array_equal(out, 2 * x)
    figures = launch.to_dict()
    assert figures["bytes_read"] == figures["bytes_written"] == x.nbytes
    assert launch.memories == {"UB": 2 * 4096 * 4}
    assert sum(site["count"] for site in figures["sites"] if site["call"] == "Muls") == x.size // 4096
    assert set(launch.pipes) == {"aiv_scalar_ratio", "aiv_vec_ratio", "aiv_mte2_ratio", "aiv_mte3_ratio"}
    assert all(0 < share <= 1 for share in launch.pipes.values())


def test_a_library_routine_is_one_call_under_its_own_name():
    launch = predict(patterns().calls_a_routine[1], 50)
    sites = [(site["call"], site["line"], site["count"]) for site in launch.to_dict()["sites"] if site["pipe"] == "V"]
    assert sites == [(call, line_of("routine", PATTERNS), 50) for call in ("Steps", "Abs")]
    assert launch.instructions >= 50 * 11
    assert "short-vectors" not in [advice.code for advice in launch.advice]


def test_a_launch_that_faults_has_no_prediction():
    with ascsim.profile() as profile, pytest.raises(ascsim.DeviceError, match="gm-out-of-bounds"):
        patterns().fenced[1](np.zeros(8192, np.float32), 2, 0)
    assert profile.launches == []
    assert "no kernel was launched" in str(profile)


def test_a_signal_to_a_core_that_the_launch_does_not_start_is_refused(on_950):
    kernel = ascsim.load(PATTERNS, flags=["-O0"]).signals_an_absent_core[1]
    with pytest.raises(ascsim.DeviceError, match=r"illegal-sync.*mode 4"):
        predict(kernel, 16)


def test_the_vendors_profiler_and_tick_give_the_prediction(tmp_path, request):
    # The count would go on, and every later test would run under a profiler.
    request.addfinalizer(asc2.runtime._tick_counter.cache_clear)
    request.addfinalizer(lambda: asc2.runtime._tick_counter().detach())
    profiler = asc2.profiling.Profiler(tmp_path)
    before = asc2.runtime.current_tick()
    with profiler.profile():
        expected = predict_stream(size=2**18).time_us
    assert asc2.runtime.current_tick() - before == pytest.approx(expected * 1850, abs=1)
    (task,) = profiler.last_result.tasks
    assert (task.name, task.type, task.duration) == ("stream", "AI_VECTOR_CORE", expected)
    assert (tmp_path / profiler.last_result.run_id / "report.html").exists()
    with pytest.raises(RuntimeError, match="call start"):
        profiler.stop()
