"""Whatever numbers a kernel computes, its launch gives an answer or a diagnostic, and stays inside its arguments."""

import contextlib
import itertools
import random
import signal
from pathlib import Path

import numpy as np
import pytest

import asc2
import ascsim
from support import SCALE

pytestmark = pytest.mark.filterwarnings("ignore::ascsim.DeviceWarning")
GUARD_BYTES, GUARD = 1 << 16, 0xA5


class Guarded:
    """An argument between bytes that must survive."""

    def __init__(self, size, dtype=np.uint8):
        self.memory = np.full(size + 2 * GUARD_BYTES, GUARD, np.uint8)
        self.tensor = self.memory[GUARD_BYTES:-GUARD_BYTES].view(dtype)
        self.tensor[:] = 0

    def is_intact(self):
        return (self.memory[:GUARD_BYTES] == GUARD).all() and (self.memory[-GUARD_BYTES:] == GUARD).all()


class LongRun(Exception):
    """Some fields ask for billions of copies, as they would on the chip. Such a launch must be interruptible."""


@pytest.fixture(autouse=True)
def alarm():
    def interrupt(_, frame):
        if frame.f_code.co_name in ("__call__", "_launch"):  # Those that call the engine.
            raise LongRun

    before = signal.signal(signal.SIGPROF, interrupt)
    yield
    signal.signal(signal.SIGPROF, before)


def outcome(launch, *arguments, is_observed):
    """Gives "ran", "interrupted", or the code of the fault."""
    with contextlib.ExitStack() as observers:
        if is_observed:
            report, _ = observers.enter_context(ascsim.check()), observers.enter_context(ascsim.profile())
        signal.setitimer(signal.ITIMER_PROF, 0.1, 0.1)
        try:
            launch(*arguments)
        except ascsim.DeviceError as error:
            assert not is_observed or error.code in {finding.code for finding in report.errors}
            return error.code
        except LongRun:
            return "interrupted"
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
    return "ran"


def test_ascend_c_calls(each_chip, monkeypatch, tmp_path):
    monkeypatch.setenv("ASCSIM_CACHE", str(tmp_path))
    wild = ascsim.load(Path(__file__).with_name("wild.asc"), flags=["-O0", "-g0"]).wild[1]
    refusals = set()
    for call in itertools.count():
        outcomes = set()
        for seed in range(1024 * call * SCALE, (1024 * call + 64) * SCALE):
            memory = Guarded(1 << 16)
            outcomes.add(outcome(wild, memory.tensor, call, seed, is_observed=seed // 8 % 2))
            assert memory.is_intact(), (call, seed)
        if "assertion-failed" in outcomes:
            break
        assert "ran" in outcomes, f"call {call} is never legal, so it tests little"
        refusals |= outcomes
    assert call > 80
    assert refusals >= {"field-overflow", "gm-out-of-bounds", "buffer-overrun", "misaligned-local", "queue-misuse"}


@asc2.jit
def rows(x_ptr, out_ptr, base, height, width, row, column, real_rows, real_columns):
    x, out = asc2.global_tensor(x_ptr + base, [height, width]), asc2.global_tensor(out_ptr + base, [height, width])
    tile = asc2.copy_in(x, [row, column], [8, 32], real_shape=[real_rows, real_columns], pad_value=1)
    asc2.copy_out(tile, out, [column, row], real_shape=[real_columns, real_rows])
    asc2.atomic_add(tile.transpose(), out, [row, column])


@asc2.jit
def planes(x_ptr, out_ptr, base, height, width, row, column, depth, plane):
    x, out = asc2.global_tensor(x_ptr, [depth, height, width]), asc2.global_tensor(out_ptr, [height, depth, width])
    tile = asc2.copy_in(x, [plane, row, column], [2, 4, 16]).transpose(1, 0, 2)
    asc2.copy_out(tile, out, [row, plane, base])
    asc2.copy_out(asc2.copy_in(x, [base, row, plane]), out, [column, base, row])


@asc2.jit
def product(x_ptr, out_ptr, base, height, width, row, column, window_row, window_column):
    x, out = asc2.global_tensor(x_ptr + base, [height, width]), asc2.global_tensor(out_ptr + base, [width, height])
    panel = asc2.copy_in(x, [row, column], [32, 32], "L1")
    left = asc2.copy(panel, [window_row, window_column], [16, 16], "L0A")
    asc2.copy_out(left @ asc2.copy_in(x, [column, row], [16, 16]).T, out, [row, column])


@asc2.jit
def indexed(x_ptr, out_ptr, base, height, index, row, count, lanes, window):
    x, out = asc2.global_tensor(x_ptr + base, [height, 16]), asc2.global_tensor(out_ptr, [height, 16])
    indices = asc2.full([8], index, asc2.int32)
    tile = asc2.gather(x, [row], 0, indices, check_bounds=False, num_indices=count)
    with asc2.mask(count=lanes, other=0):
        asc2.copy_out(tile + tile, out, [row, 0])
    asc2.scatter(tile, 0, indices, out, [row], num_indices=count)
    asc2.copy_out(asc2.copy(tile, [window, 0], [2, 16]), out, [window, base])


USUAL = {
    rows: [0, 40, 40, 8, 16, 6, 20],
    planes: [0, 8, 20, 2, 8, 4, 1],
    product: [0, 40, 40, 8, 16, 16, 8],
    indexed: [0, 40, 3, 2, 6, 20, 1],
}


def perturbed(rng, usual, bits):
    near_power = rng.choice([1, 1, -1]) * (2 ** rng.randrange(bits) + rng.choice([-1, 0, 1]))
    chosen = rng.choice([rng.randrange(-3, 50), near_power]) if rng.random() < 0.25 else usual
    return (chosen + 2 ** (bits - 1)) % 2**bits - 2 ** (bits - 1)


@pytest.mark.parametrize("integer", [np.int32, np.int64])
@pytest.mark.parametrize("kernel", USUAL, ids=lambda kernel: kernel.__name__)
def test_asc2_offsets_and_shapes(kernel, integer, each_chip):
    kernel[1](*np.zeros((2, 2048), np.float32), *map(integer, USUAL[kernel]))
    outcomes = set()
    for seed in range(150 * SCALE):
        rng = random.Random(seed)
        x, out = Guarded(8192, np.float32), Guarded(8192, np.float32)
        x.tensor[:] = 1
        numbers = [integer(perturbed(rng, usual, np.iinfo(integer).bits)) for usual in USUAL[kernel]]
        outcomes.add(outcome(kernel[2], x.tensor, out.tensor, *numbers, is_observed=seed % 2))
        assert x.is_intact() and out.is_intact() and (x.tensor == 1).all(), numbers
        assert (out.tensor >= 0).all(), f"a guard byte was read: {numbers}"
    assert outcomes >= {"ran", "gm-out-of-bounds"}
