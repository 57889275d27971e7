import subprocess
import sys

import numpy as np
import pytest
from timed import double, line_of, predict

import asc2
import ascsim
from ascsim import _tune

SIZE = 2**16
TILES = {"tile": [256, 4096, 65536]}
SCRIPT = """\
import numpy as np
import asc2, ascsim
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

class Counting(ProcessPoolExecutor):
    def submit(self, *args):
        print("trial", flush=True)
        return super().submit(*args)

def helper(values):
    return values {}

@ascsim.autotune(constants=dict(tile=[64, 2048]), blocks=2, executor=Counting(1, get_context("spawn")))
@asc2.jit
def kernel(x_ptr, tile: asc2.ConstExpr):
    x = asc2.global_tensor(x_ptr, [8192])
    for at in range(asc2.block_idx() * tile, 8192, 2 * tile):
        asc2.copy_out(helper(asc2.copy_in(x, [at], [tile])), x, [at])

if __name__ == "__main__":
    x = np.ones(8192, np.float32)
    kernel(x)
    print(kernel.tuning.best.label, x.sum() / x.size)
"""
FILL = """\
#include "kernel_operator.h"
using namespace AscendC;
#ifndef TILE
#define TILE 64
#endif
extern "C" __global__ __vector__ void fill(__gm__ float* out_ptr, int32_t size) {
  GlobalTensor<float> out;
  out.SetGlobalBuffer(out_ptr);
  LocalTensor<float> tile(TPosition::VECCALC, 0, TILE);
  Duplicate(tile, 3.0f, TILE);
  PipeBarrier<PIPE_ALL>();
  DataCopy(out[GetBlockIdx() * TILE], tile, TILE);
}
"""


def tensors(size=SIZE, dtype=np.float32):
    return np.ones(size, dtype), np.zeros(size, dtype), size


@pytest.fixture
def trials(monkeypatch):
    """The labels of the trials that have run."""
    labels, run = [], _tune._run
    monkeypatch.setattr(_tune, "_run", lambda *args: labels.append(args[-1].label) or run(*args))
    return labels


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("ASCSIM_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_the_winner_is_launched_once_from_the_users_line(own_cache):
    kernel = ascsim.autotune(constants=TILES, blocks=[1, 4])(double)
    x = np.ones(SIZE, np.float32)
    with ascsim.profile() as profile:
        kernel(x, x, SIZE)  # here
    (launch,) = profile.launches
    assert (x == 2).all()
    assert (launch.file, launch.line, launch.blocks) == (__file__, line_of("here", __file__), 4)
    assert kernel.tuning == ascsim.tune(double, x, x, SIZE, constants=TILES, blocks=[1, 4], progress=False)
    assert launch.instructions == predict(double[4], x, x, SIZE, 4096).instructions
    assert kernel.__name__ == "double"


def test_block_counts_may_depend_on_constants_and_arguments(own_cache):
    def blocks(call):
        return call["size"] // call["tile"]

    kernel = ascsim.autotune(constants={"tile": [1024, 4096]})(double)
    kernel[blocks](*tensors())
    tuning = ascsim.tune(double, *tensors(), constants={"tile": [1024, 4096]}, blocks=blocks, progress=False)
    assert kernel.tuning == tuning
    assert {trial.label for trial in tuning.ranked} == {"tile=1024, 64 blocks", "tile=4096, 16 blocks"}
    kernel[lambda call: [2, call["tile"] // 1024]](*tensors())
    assert sorted(trial.blocks for trial in kernel.tuning.ranked) == [1, 2, 2, 4]


def test_it_tunes_again_only_for_another_kind_of_call(trials):
    def tunes(kernel, *args):
        trials.clear()
        kernel(*args)
        return bool(trials)

    kernel, by_dtype = (
        ascsim.autotune(constants=iter([{"tile": 256}]), blocks=iter([2]), key=key, cache=False)(double)
        for key in (None, [])
    )
    calls = [tensors(), tensors(), tensors(1024), tensors(dtype=np.float16), tensors()]
    assert [tunes(kernel, *call) for call in calls] == [True, False, True, True, False]
    assert [tunes(by_dtype, *call) for call in calls] == [True, False, False, True, False]
    asc2.set_platform("Model", "Ascend910B4")
    assert tunes(kernel, *tensors())


def test_a_kept_result_is_whole_and_a_damaged_one_is_made_again(own_cache, trials):
    def tuning():
        kernel = ascsim.autotune(constants=TILES, blocks=2)(double)
        kernel(*tensors())
        return kernel.tuning

    first = tuning()
    assert (tuning(), len(first.dropped), len(trials)) == (first, 1, 3)
    (kept,) = own_cache.glob("*.tuning.json")
    kept.write_bytes(kept.read_bytes()[:-9])
    assert (tuning(), len(trials)) == (first, 6)


def test_results_are_kept_between_runs_until_a_helper_changes(own_cache, tmp_path):
    def run(operation):
        (tmp_path / "script.py").write_text(SCRIPT.format(operation))
        return subprocess.check_output([sys.executable, tmp_path / "script.py"], text=True, timeout=120).splitlines()

    assert run("* 2") == ["trial", "trial", "tile=2048, 2 blocks 2.0"]
    assert run("* 2") == ["tile=2048, 2 blocks 2.0"]
    assert run("* 3") == ["trial", "trial", "tile=2048, 2 blocks 3.0"]


def test_an_ascend_c_kernel_s_macros(tmp_path, trials):
    (tmp_path / "fill.asc").write_text(FILL)
    decorate = ascsim.autotune(constants={"TILE": [4096]}, blocks=lambda call: call["size"] // call["TILE"])
    for _ in range(2):
        out = np.zeros(8192, np.float32)
        launch = predict(decorate(ascsim.load(tmp_path / "fill.asc").fill), out, out.size)
        assert (launch.blocks, out.min()) == (2, 3)
    assert trials == ["TILE=4096, 2 blocks"]


def test_a_wrong_configuration_is_dropped_with_a_warning_at_the_users_line():
    def tuned(**options):
        return ascsim.autotune(constants={"tile": [3000, 256]}, blocks=2, cache=False, **options)(double)

    x, out, size = tensors()
    with pytest.warns(ascsim.DeviceWarning, match="tile=3000, 2 blocks is dropped") as caught:
        tuned()(x, out, size)
    assert caught[0].filename == __file__
    assert (out == 2).all()
    kernel = tuned(outputs="x_ptr")
    kernel(x, out, size)
    assert not kernel.tuning.dropped


def test_a_warm_l2_has_a_result_of_its_own(own_cache):
    def best_us(l2):
        kernel = ascsim.autotune(constants=TILES, blocks=2, l2=l2)(double)
        kernel(*tensors())
        return kernel.tuning.best.time_us

    assert best_us("cold") > best_us("warm")


def test_mistakes_are_named():
    decorate = ascsim.autotune(constants=TILES)
    with pytest.raises(TypeError, match=r"above @asc2\.jit"):
        decorate(double.fn)
    with pytest.raises(ValueError, match="no parameter 'n'; it has x_ptr, out_ptr, size, tile"):
        ascsim.autotune(constants=TILES, key=["n"])(double)
    with pytest.raises(TypeError, match="needs a block count"):
        decorate(double)(*tensors())
    with pytest.raises(TypeError, match="autotune chooses `tile`"):
        decorate(double)[2](*tensors(), 256)


def test_a_numpy_float_is_no_part_of_the_default_key(trials):
    @ascsim.autotune(blocks=1, cache=False)
    @asc2.jit
    def fill(out_ptr, value):
        asc2.copy_out(asc2.full([8], value), asc2.global_tensor(out_ptr, [8]), [0])

    out = np.zeros(8, np.float32)
    for value in np.float32([1, 2]):
        fill(out, value)
    assert (len(trials), out[0]) == (1, 2)
