"""Whatever addresses SIMT threads compute, they touch just those bytes, or the launch stops before the access."""

import random
from pathlib import Path

import numpy as np
import pytest

import ascsim
from robustness.test_fields import GUARD_BYTES, Guarded, alarm, outcome  # noqa: F401  (a fixture)
from support import SCALE

pytestmark = pytest.mark.filterwarnings("ignore::ascsim.DeviceWarning")
CALLS = ["load", "store", "memcpy", "memset", "ldcg", "stcg", "volatile load", "volatile store", "exch", "add", "cas"]
STORES = {"store", "memset", "stcg", "volatile store", "exch"}
ATOMICS = {"exch", "add", "cas"}
THREADS_UB = 224 << 10


def wild_offset(rng, size, width):
    """Between those ranges lie the core's stack and the kernel's variables, which a thread may use."""
    near = rng.choice([-width, -1, size - width + 1, size, rng.randrange(size), rng.randrange(-4000, size + 4000)])
    far = rng.choice([1, -1]) * 2 ** rng.randrange(48, 64) + rng.choice([0, -width, 1])
    return (rng.choice([near, near, far]) + 2**63) % 2**64 - 2**63


def faults_of(offset, width, call, in_ub, first, size):
    if abs(offset) > GUARD_BYTES:
        return {"kernel-crash"}
    if not first <= offset <= size - width:
        return {"buffer-overrun" if in_ub else "gm-out-of-bounds"}
    is_refused = call in ATOMICS and (offset % width or (in_ub and width == 8))
    return {"unsupported"} if is_refused else set()


@pytest.mark.parametrize("is_whole_kernel", [True, False], ids=["kernel", "function"])
def test_loads_stores_and_atomics(is_whole_kernel, on_950, monkeypatch, tmp_path):
    monkeypatch.setenv("ASCSIM_CACHE", str(tmp_path))
    wild = ascsim.load(Path(__file__).with_name("wild_threads.asc"), flags=["--enable-simt"] * is_whole_kernel).wild
    outcomes = set()
    for seed in range(1000 * SCALE):
        rng = random.Random(seed)
        call, in_ub, threads = rng.choice(CALLS), rng.random() < 0.5, rng.choice([1, 2, 33, 70])
        width = rng.choice([4, 8] if call in ATOMICS else [1, 2, 4, 8] + [16] * ("volatile" not in call))
        size = rng.choice([32, 64, 992]) + (0 if in_ub else rng.randrange(8))
        offsets = [width * rng.randrange(size // width) for _ in range(threads)]
        for _ in range(rng.choice([0, 1, 1, 2])):
            offsets[rng.randrange(threads)] = wild_offset(rng, size, width)
        first = size - THREADS_UB if in_ub and not is_whole_kernel else 0
        faults = set().union(*(faults_of(offset, width, call, in_ub, first, size) for offset in offsets))

        memory, seen = Guarded(size), Guarded(threads)
        memory.tensor[:] = expected = np.arange(size, dtype=np.uint8) % 100
        arguments = memory.tensor, size, in_ub, width, CALLS.index(call), np.array(offsets), seen.tensor
        launch, more = (wild[1, threads, size], ()) if is_whole_kernel else (wild[1], (threads,))
        found = outcome(launch, *arguments, *more, is_observed=seed % 2)
        case = seed, call, in_ub, width, size, offsets
        assert found in (faults or {"ran"}) and memory.is_intact() and seen.is_intact(), case
        outcomes.add(found)
        if faults:
            continue
        for offset, byte in zip(offsets, seen.tensor, strict=True):
            if call in STORES:
                expected[max(offset, 0) : max(offset + width, 0)] = 0xFF
            assert offset < 0 or byte == expected[offset], case
        assert (memory.tensor == expected).all(), case
    assert outcomes == {"ran", "kernel-crash", "buffer-overrun", "gm-out-of-bounds", "unsupported"}
