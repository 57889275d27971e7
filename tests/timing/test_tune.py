import itertools
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import torch
from distributed import Client, LocalCluster
from timed import double, patterns, predict

import asc2
import ascsim
from support import random

SIZE = 2**18
CANDIDATES = {"constants": {"tile": [256, 8192, 65536]}, "blocks": [1, 16]}


def tensors():
    return np.arange(SIZE, dtype=np.float32), np.full(SIZE, -1, np.float32)


def test_it_ranks_what_fits_and_says_why_the_rest_does_not(capsys):
    x, out = tensors()
    tuning = ascsim.tune(double, x, out, SIZE, **CANDIDATES)
    order = [(trial.constants["tile"], trial.blocks) for trial in tuning.ranked]
    assert order == [(8192, 16), (256, 16), (8192, 1), (256, 1)]
    assert [trial.constants for trial in tuning.dropped] == [{"tile": 65536}] * 2
    assert "local-overflow" in tuning.dropped[0].reason
    assert "tile=65536, 16 blocks  dropped: " in str(tuning)
    assert "100%" in capsys.readouterr().err
    np.testing.assert_array_equal([x, out], tensors())
    assert tuning.best.time_us == predict(double[16], x, out, SIZE, 8192).time_us


def test_a_configuration_with_other_results_is_dropped_even_if_it_comes_first():
    with pytest.warns(ascsim.DeviceWarning, match="tile=3000, 4 blocks is dropped"):
        tuning = ascsim.tune(double, *tensors(), SIZE, constants={"tile": [3000, 1024, 4096]}, blocks=4)
    assert [trial.constants["tile"] for trial in tuning.ranked] == [4096, 1024]
    assert f"{SIZE % 3000} elements of argument 1, first at {SIZE - SIZE % 3000}" in tuning.dropped[0].reason


def test_only_the_named_outputs_are_compared():
    x, out = tensors()
    assert not ascsim.tune(double, x, out, SIZE, constants={"tile": [3000, 1024]}, blocks=4, outputs=[x]).dropped


def test_work_in_place_starts_afresh_each_time_and_leaves_a_torch_tensor_alone():
    x = torch.ones(SIZE, dtype=torch.float16)
    tuning = ascsim.tune(double, x, out_ptr=x, size=SIZE, constants=[{"tile": 1024}, {"tile": 4096}], blocks=4)
    assert len(tuning.ranked) == 2
    assert torch.equal(x, torch.ones_like(x))
    assert tuning.best.time_us == predict(double[4], x, x, SIZE, 4096).time_us


@pytest.mark.parametrize(
    ("constants", "kind", "words"),
    [
        ({"tile": [65536]}, RuntimeError, "none of the 1 configurations runs:\ntile=65536.*local-overflow"),
        ({"tile": []}, ValueError, "nothing to try"),
        ({"tile": 256}, TypeError, r"must be a list, such as \[256\]"),
        ({"tiles": [256]}, TypeError, "tile"),
        ({"tile": range(999), "other": range(999)}, ValueError, "more than 100000"),
    ],
)
def test_mistakes(constants, kind, words):
    with pytest.raises(kind, match=words):
        ascsim.tune(double, *tensors(), SIZE, constants=constants, blocks=1)


def test_ascend_c_is_tuned_by_macros_and_parameters():
    kernel = pickle.loads(pickle.dumps(patterns().queued))
    tuning = ascsim.tune(
        kernel, np.ones(SIZE, np.float32), SIZE, constants={"TILE": [8192], "buffers": [1, 2, 4]}, blocks=2
    )
    assert [trial.constants["buffers"] for trial in tuning.ranked] == [2, 1]
    assert "local-overflow" in tuning.dropped[0].reason


def test_threads_do_not_time_each_others_launches():
    with ThreadPoolExecutor(4) as executor:
        together = ascsim.tune(double, *tensors(), SIZE, **CANDIDATES, executor=executor)
    assert together == ascsim.tune(double, *tensors(), SIZE, **CANDIDATES)


def test_a_dask_cluster_gives_the_same_ranking_for_the_callers_chip(on_950):
    loopback = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"},
    }
    with LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as cluster, Client(cluster) as client:
        spread = ascsim.tune(double, *tensors(), SIZE, **CANDIDATES, executor=client.get_executor())
    assert spread == ascsim.tune(double, *tensors(), SIZE, **CANDIDATES)


def tiles_kept(*args, tiles, kernel=double, **options):
    with pytest.warns(ascsim.DeviceWarning, match="is dropped"):
        tuning = ascsim.tune(kernel, *args, constants={"tile": tiles}, blocks=1, progress=False, **options)
    return sorted(trial.constants["tile"] for trial in tuning.ranked)


@pytest.mark.parametrize("wrong", [[128, 256], [24, 48]], ids=["stores nothing", "skips a tail"])
@pytest.mark.parametrize("start", [0, 1], ids=["zeros", "the answer"])
def test_work_that_is_left_out_is_seen_whatever_the_output_held_and_however_many_leave_it_out(wrong, start):
    x = np.full(64, start, np.float32)
    assert tiles_kept(x, 2 * x, 64, tiles=[*wrong, 8]) == [8]


def test_it_warns_if_nothing_is_stored_at_all():
    with pytest.warns(ascsim.DeviceWarning, match="no configuration stores anything"):
        ascsim.tune(double, *np.ones((2, 64), np.float32), 64, constants={"tile": [128]}, blocks=1)


@asc2.jit
def total(x_ptr, out_ptr, size, tile: asc2.ConstExpr):
    """Wrong unless the tile divides the size."""
    x, sums = asc2.global_tensor(x_ptr, [size]), asc2.zeros([8], asc2.float32)
    for index in range(size // tile):
        sums += asc2.copy_in(x, [index * tile], [tile]).reshape([tile // 8, 8]).sum(0)
    asc2.copy_out(sums, asc2.global_tensor(out_ptr, [8]), [0])


@pytest.mark.parametrize("value", [0, 1])
def test_a_sum_that_skips_inputs_loses_even_in_the_majority(value):
    x, out = np.full(64, value, np.float32), np.zeros(8, np.float32)
    assert tiles_kept(x, out, 64, tiles=[24, 48, 16], kernel=total) == [16]


def test_sums_in_another_order_agree():
    x = random(4096)
    x[0::8] -= x[0::8].mean()  # This sum cancels, and leaves only its rounding error.
    tuning = ascsim.tune(total, x, np.zeros(8, np.float32), x.size, constants={"tile": [16, 256, 4096]}, blocks=1)
    assert not tuning.dropped


@asc2.jit
def add_tile(x_ptr, out_ptr, tile: asc2.ConstExpr):
    """Wrong, by one, for a tile above 32."""
    values = asc2.copy_in(asc2.global_tensor(x_ptr, [64]), [0], [64])
    asc2.copy_out(values + (tile > 32), asc2.global_tensor(out_ptr, [64]), [0])


@pytest.mark.parametrize("masked", [1, 48])
@pytest.mark.parametrize("tolerance", [None, 1e-2])
def test_huge_values_do_not_widen_the_tolerance_of_the_others(masked, tolerance):
    x = np.ones(64, np.float32)
    x[:masked] = -1e9
    assert tiles_kept(x, np.zeros_like(x), tiles=[64, 8, 16], kernel=add_tile, tolerance=tolerance) == [8, 16]


@asc2.jit
def one_scalar_each(out_ptr):
    for index in range(asc2.block_idx(), 8, asc2.block_num()):
        asc2.copy_out(1.0, asc2.global_tensor(out_ptr, [8]), [index])


def test_what_the_checker_rejects_is_dropped_and_enclosing_tools_do_not_see_it():
    out = np.zeros(8, np.float32)
    with ascsim.check() as report, ascsim.profile() as profile:
        tuning = ascsim.tune(one_scalar_each, out, blocks=[8, 1])
    assert [trial.blocks for trial in tuning.ranked] == [1]
    assert "scalar-line-shared" in tuning.dropped[0].reason
    assert (report.launches, report.findings, profile.launches) == (0, [], [])
    assert not ascsim.tune(one_scalar_each, out, blocks=[8, 1], allow=["scalar-line-shared"]).dropped


@pytest.mark.parametrize(
    "candidates",
    [
        {"constants": {"tile": range(10**15)}, "blocks": 1},
        {"constants": {"tile": [8]}, "blocks": itertools.count(1)},
        {"constants": itertools.repeat({"tile": 8}), "blocks": 1},
    ],
)
def test_endless_candidates_are_refused(candidates):
    with pytest.raises(ValueError, match="more than 100000"):
        ascsim.tune(double, *tensors(), SIZE, **candidates)


def test_an_ascend_c_kernel_that_stores_less_is_dropped():
    with pytest.warns(ascsim.DeviceWarning, match="does not store 32 elements"):
        tuning = ascsim.tune(patterns().store_zeros, np.zeros(64, np.float32), constants={"count": [32, 64]}, blocks=1)
    assert [trial.constants for trial in tuning.ranked] == [{"count": 64}]


def test_one_tensor_can_be_the_outputs():
    x, out = tensors()
    with pytest.warns(ascsim.DeviceWarning, match="tile=3000, 4 blocks is dropped"):
        ascsim.tune(double, x, out, SIZE, constants={"tile": [3000, 4096]}, blocks=4, outputs=out)


@pytest.mark.parametrize(("option", "value"), [("outputs", []), ("tolerance", -1), ("tolerance", float("nan"))])
def test_an_option_that_would_spoil_the_comparison_is_refused(option, value):
    with pytest.raises(ValueError, match=option):
        ascsim.tune(double, *tensors(), SIZE, **CANDIDATES, **{option: value})
