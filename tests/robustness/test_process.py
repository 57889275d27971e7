"""Launches as part of a process: interrupted, failed, from threads, after `fork`, and in pytest's workers."""

import contextlib
import multiprocessing
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import asc2
import ascsim
from ascsim import _engine
from support import assert_equal, unless_sanitized, whole_numbers

ADD = Path(__file__).parents[2] / "examples/ascendc/add.asc"


@pytest.fixture(autouse=True)
def three_threads():
    before = _engine.thread_count()
    _engine.set_thread_count(3)
    yield
    _engine.set_thread_count(before)


@pytest.fixture(scope="module")
def module(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ASCSIM_CACHE", str(tmp_path_factory.mktemp("cache")))
        asc2.set_platform("Model", "Ascend910B1")
        return ascsim.load(ADD, flags=["-O0"])


@asc2.jit
def product(a_ptr, b_ptr, out_ptr, width: asc2.ConstExpr):
    a, b = asc2.global_tensor(a_ptr, [128, 64]), asc2.global_tensor(b_ptr, [64, width])
    row, acc = asc2.block_idx() * 16, asc2.zeros_acc([16, width], asc2.float32)
    for k in range(0, 64, 16, unroll_factor=2):
        asc2.matmul_acc(acc, asc2.copy_in(a, [row, k], [16, 16]), asc2.copy_in(b, [k, 0], [16, width]))
    asc2.copy_out(acc, asc2.global_tensor(out_ptr, [128, width]), [row, 0])


def assert_launches_are_right(module, seed=0):
    width = 16 * (1 + seed % 8)
    a, b = whole_numbers((128, 64), seed=seed), whole_numbers((64, width), seed=seed)
    product[8](a, b, out := np.zeros((128, width), np.float32), width)
    assert_equal(out, np.einsum("ik,kj", a.astype(int), b.astype(int)))
    x = whole_numbers(1 << 16, np.float32, seed=seed)
    module.add[8](x, x, total := np.zeros_like(x), x.size)
    assert_equal(total, 2 * x)


@asc2.jit
def endless(started_ptr, first_endless, copies: asc2.ConstExpr):
    started = asc2.global_tensor(started_ptr, [8])
    while asc2.block_idx() >= first_endless:
        for _ in asc2.static_range(copies):
            asc2.atomic_max(asc2.full([8], 1), started, [0])
        asc2.atomic_max(asc2.full([8], 1), started, [0])


@contextlib.contextmanager
def signal_once_started(number):
    """Gives the tensor in which a kernel says that it has started."""
    started, is_over = np.zeros(8, np.int32), threading.Event()

    def watch():
        while not is_over.wait(0.01):
            if started[0]:
                return signal.raise_signal(number)

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield started
    finally:
        is_over.set()
        watcher.join()


@pytest.mark.parametrize("observer", [contextlib.nullcontext, ascsim.check, ascsim.profile])
@pytest.mark.parametrize("blocks, first_endless, copies", [(1, 0, 0), (1, 0, 200), (8, 7, 0), (65535, 0, 0)])
def test_ctrl_c_stops_an_endless_kernel(module, observer, blocks, first_endless, copies):
    with observer():
        with signal_once_started(signal.SIGINT) as started, pytest.raises(KeyboardInterrupt):
            endless[blocks](started, first_endless, copies)
        assert_launches_are_right(module)


def test_a_signals_handler_can_launch(module):
    def handle(*_):
        assert_launches_are_right(module)
        raise TimeoutError

    before = signal.signal(signal.SIGUSR1, handle)
    with signal_once_started(signal.SIGUSR1) as started, pytest.raises(TimeoutError):
        endless[8](started, 0, 0)
    signal.signal(signal.SIGUSR1, before)


@asc2.jit(debug=True)
def divide(out_ptr, by, size: asc2.ConstExpr):
    assert by >= 0
    asc2.copy_out(asc2.full([size], 7 // by), asc2.global_tensor(out_ptr, [64]), [8 * asc2.block_idx()])


@pytest.mark.parametrize(
    "code, fail",
    [
        ("division-by-zero", lambda _: divide[8](np.zeros(64, np.int32), 0, 8)),
        ("assertion-failed", lambda _: divide[8](np.zeros(64, np.int32), -1, 8)),
        ("gm-out-of-bounds", lambda _: divide[8](np.zeros(40, np.int32), 1, 8)),
        ("local-overflow", lambda _: divide[8](np.zeros(64, np.int32), 1, 10**6)),
        ("gm-out-of-bounds", lambda module: module.add[8](*np.zeros((3, 5000), np.float32), 1 << 16)),
    ],
)
def test_the_launch_after_a_fault_is_right_and_blameless(module, code, fail):
    with ascsim.check() as report, ascsim.profile() as profile:
        with pytest.raises(ascsim.DeviceError):
            fail(module)
        assert_launches_are_right(module)
    assert [finding.code for finding in report.errors] == [code]
    assert len(profile.launches) == 2


def test_threads_compile_and_launch_at_once(module):
    with ascsim.check() as report, ascsim.profile() as profile, ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda seed: assert_launches_are_right(module, seed), range(48)))
    assert (report.launches, len(profile.launches), report.errors) == (96, 96, [])


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("observer", [contextlib.nullcontext, ascsim.check, ascsim.profile])
@unless_sanitized("its own locks do not survive a fork amid other threads")
def test_a_child_launches_although_it_was_forked_amid_launches(module, observer):
    is_over = threading.Event()

    def keep_launching():
        while not is_over.is_set():
            assert_launches_are_right(module)

    assert_launches_are_right(module)
    with observer(), ThreadPoolExecutor(3) as pool:
        busy = [pool.submit(keep_launching) for _ in range(3)]
        try:
            for seed in range(20):
                child = multiprocessing.get_context("fork").Process(
                    target=assert_launches_are_right, args=[module, seed]
                )
                child.start()
                child.join(60)
                child.kill()
                assert child.exitcode == 0
        finally:
            is_over.set()
        for thread in busy:
            thread.result()


DAEMON = """
import sys, threading, time
import numpy as np
import asc2

@asc2.jit
def kernel(started, goes_on):
    asc2.copy_out(1, asc2.global_tensor(started, [1]), [0])
    while goes_on:
        pass

def keep_launching():
    while True:
        kernel[2](started, int(sys.argv[1]))

class SlowToEnd:
    def __del__(self, sleep=time.sleep):
        sleep(0.2)

sys.modules["slow"], started = SlowToEnd(), np.zeros(1)
threading.Thread(target=keep_launching, daemon=True).start()
while not started[0]:
    time.sleep(0.01)
"""


@pytest.mark.parametrize("is_endless", ["0", "1"])
def test_python_exits_cleanly_while_a_daemon_thread_launches(tmp_path, is_endless):
    (tmp_path / "script.py").write_text(DAEMON)
    subprocess.run([sys.executable, tmp_path / "script.py", is_endless], check=True)


SUITE = """
import numpy as np, pytest, ascsim

@pytest.mark.parametrize("size", [1 << 16] * 5 + [5000])
def test_add(size):
    x = np.ones(size, np.float32)
    ascsim.load({source!r}, flags=["-O0"]).add[8](x, x, total := np.zeros_like(x), 1 << 16)
    assert (total == 2).all()
"""


def test_workers_of_xdist_share_one_cache_of_builds(tmp_path, monkeypatch):
    monkeypatch.setenv("ASCSIM_CACHE", str(tmp_path / "cache"))
    (tmp_path / "test_add.py").write_text(SUITE.format(source=str(ADD)))
    line = [sys.executable, "-m", "pytest", "-n", "2", "--ascsim-check"]
    output = subprocess.run(line, cwd=tmp_path, capture_output=True, text=True).stdout
    assert "1 failed, 5 passed" in output and "error[gm-out-of-bounds]" in output, output
