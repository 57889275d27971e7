"""Whatever its address, stride, indices and mask, a register's load or store does what a model says, or stops."""

import random
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest

import ascsim
from robustness.test_fields import Guarded, alarm, outcome  # noqa: F401  (a fixture)
from support import SCALE

pytestmark = pytest.mark.filterwarnings("ignore::ascsim.DeviceWarning")
UB, DATA = 256 << 10, 64 << 10
INDICES, MASK, RESULT = DATA + 512, DATA + 768, DATA + 800


class Piece(NamedTuple):
    offset: int
    size: int
    alignment: int
    lane: int | None = None
    """Where its bytes are in the register, unless the call rearranges them."""


def near_power(rng, bits):
    return 2 ** rng.randrange(bits + 1) + rng.choice([-32, -1, 0, 0, 1])


class Case:
    def __init__(self, rng, ub):
        self.width = rng.choice([2, 4])
        start = rng.choice([0, UB, UB - 256, UB // 2, UB // 2]) + 32 * rng.randrange(-20, 20)
        start += rng.choice([0, 0, 0, 0, 1, 2, 4, 16])
        far = rng.choice([1, -1]) * near_power(rng, 63)
        self.offset = (rng.choice([start] * 7 + [far]) + 2**63) % 2**64 - 2**63
        self.stride = rng.choice([0, 1, 16, 64, rng.randrange(130), -16, near_power(rng, 32)]) % 2**32
        self.step = rng.choice([0, 1, 2, 33, near_power(rng, 16)]) % 2**16
        # The same bytes serve as indices of either width, and as the offsets of blocks.
        words = np.array([32 * rng.randrange(40) for _ in range(64)], np.uint32)
        for _ in range(rng.choice([0, 0, 1, 3])):
            words[rng.randrange(rng.choice([8, 64]))] = near_power(rng, 32) % 2**32
        self.words, self.indices = words.tolist(), words.view(f"u{self.width}").tolist()
        density = rng.choice([0, 0.02, 0.5, 1, 1])
        self.bits = [rng.random() < density for _ in range(256)]
        self.lanes = [lane for lane in range(0, 256, self.width) if self.bits[lane]]
        ub[INDICES:MASK], ub[MASK:RESULT] = words.view(np.uint8), np.packbits(self.bits, bitorder="little")

    def whole(self, size, alignment=32):
        return [Piece(self.offset, size, alignment)]

    def moved(self):
        return self.offset + self.width * self.stride * self.step

    def advanced(self):
        return self.offset + self.width * ((self.stride + 2**31) % 2**32 - 2**31)

    def of_block(self, lane):
        return self.offset + lane // 32 * 32 * self.stride

    def blocks(self):
        return [Piece(self.of_block(first), 32, 32, first) for first in {lane & -32 for lane in self.lanes}]

    def indexed(self):
        width = self.width
        return [Piece(self.offset + width * self.indices[lane // width], width, width, lane) for lane in self.lanes]

    def indexed_pairs(self):
        return [Piece(self.offset + 8 * word, 8, 8) for word in self.words]

    def masked(self, start_of_block):
        """A store checks the start of a block, even if its first lanes are not active."""
        starts = [Piece(start_of_block(lane), 0, 32) for lane in self.lanes]
        return starts + [Piece(start_of_block(lane) + lane % 32, self.width, 1, lane) for lane in self.lanes]

    def masked_register(self):
        return [Piece(self.moved(), 0, 32)] * bool(self.lanes) + self.masked(lambda lane: self.moved() + (lane & -32))

    def unaligned_run(self):
        first, second = self.width * self.stride, self.width * self.step
        pieces = [Piece(self.offset, first, self.width, 0), Piece(self.offset + first, second, self.width, 0)]
        return [piece for piece in pieces if piece.size > 0]


LOADS = {
    "post-update": lambda case: [*case.whole(256), Piece(case.advanced(), 256, 32, 0)],
    "address register": lambda case: [Piece(case.moved(), 256, 32, 0)],
    "BRC": lambda case: case.whole(4, 4),
    "E2B": lambda case: case.whole(16, 16),
    "UNPACK4": lambda case: case.whole(64),
    "DS": lambda case: case.whole(512),
    "DINTLV": lambda case: case.whole(512),
    "mask": lambda case: case.whole(32),
    "pair": lambda case: case.whole(512),
    "blocks": Case.blocks,
    "unaligned": lambda case: [Piece(case.offset, 256, case.width, 0)],
    "Gather": Case.indexed,
    "Gather of a pair": Case.indexed_pairs,
    "GatherB": lambda case: [Piece(case.offset + case.words[n], 32, 32, 32 * n) for n in range(8) if case.bits[4 * n]],
}
STORES = {
    "masked store": Case.masked_register,
    "FIRST_ELEMENT": lambda case: [Piece(case.offset, 2, 2, 0)],
    "PACK": lambda case: case.whole(128),
    "INTLV": lambda case: case.whole(512),
    "store of a mask": lambda case: case.whole(32),
    "store of a pair": lambda case: case.whole(512),
    "store of blocks": lambda case: case.masked(case.of_block),
    "unaligned stores": Case.unaligned_run,
    "Scatter": Case.indexed,
    "Scatter of a pair": Case.indexed_pairs,
}
CALLS = LOADS | STORES
ZERO_OTHER_LANES = ("blocks", "Gather", "GatherB")


def faults_of(piece):
    offset = (piece.offset + 2**63) % 2**64 - 2**63
    if piece.lane is not None and piece.size > 256:
        return {"field-overflow"}
    applies = {
        "misaligned-local": offset % piece.alignment != 0,
        "buffer-overrun": not 0 <= offset <= UB - piece.size,
        "unsupported": abs(offset) > 2 * UB,  # The pointer may seem to be one into another memory.
    }
    return {code for code in applies if applies[code]}


def expected_ub(name, pieces, before, after):
    ub = before.copy()
    ub[RESULT : RESULT + 256] *= name not in ZERO_OTHER_LANES
    for offset, size, _, lane in pieces:
        if name in STORES:
            stored = after[offset:] if lane is None else before[DATA + lane :]
            ub[offset : offset + size] = stored[:size]
        elif lane is not None:
            ub[RESULT + lane : RESULT + lane + size] = before[offset : offset + size]
    if name in STORES:
        ub[RESULT : RESULT + 256] = before[RESULT : RESULT + 256]
    return ub


def test_loads_and_stores(on_950, monkeypatch, tmp_path):
    monkeypatch.setenv("ASCSIM_CACHE", str(tmp_path))
    wild = ascsim.load(Path(__file__).with_name("wild_registers.asc"), flags=["-O0", "-g0"]).wild[1]
    memory, before = Guarded(UB), np.random.default_rng(0).integers(0, 256, UB, np.uint8)
    for call, (name, model) in enumerate(CALLS.items()):
        outcomes = set()
        for seed in range(1024 * call * SCALE, (1024 * call + 64) * SCALE):
            case = Case(random.Random(seed), before)
            pieces = model(case)
            faults = set().union(*map(faults_of, pieces))
            memory.tensor[:] = before
            numbers = case.width, call, case.offset, case.stride, case.step
            found = outcome(wild, memory.tensor, *numbers, is_observed=seed % 2)
            assert found in (faults or {"ran"}) and memory.is_intact(), (name, seed, numbers)
            if not faults:
                assert (memory.tensor == expected_ub(name, pieces, before, memory.tensor)).all(), (name, seed, numbers)
            outcomes.add(found)
        assert outcomes >= {"ran", "buffer-overrun"}, name
