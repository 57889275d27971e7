import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import torch
from distributed import Client, LocalCluster
from timed import double, patterns, predict

import ascsim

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
