"""Whatever an operator's tiling function sets, its call gives an answer or a diagnostic."""

import functools
import random
from pathlib import Path

import numpy as np
import pytest

import ascsim
from robustness.test_fields import Guarded, alarm, outcome  # noqa: F401  (a fixture)
from support import SCALE

pytestmark = pytest.mark.filterwarnings("ignore::ascsim.DeviceWarning")
DATA_BYTES = 40


def near(rng, usual):
    """No host can allocate the huge ones."""
    wild = [rng.randrange(-2, 50), 2**16 + 1, rng.choice([1, -1]) * 2 ** rng.randrange(48, 63)]
    return rng.choice(wild) if rng.random() < 0.15 else usual


def test_blocks_sizes_and_bytes(monkeypatch):
    scale_add = ascsim.load_operator(Path(__file__).parents[1] / "operator/toolbox", "ScaleAdd")
    scale_add(np.zeros(100, np.float32), alpha=1)  # The build must not be interrupted.
    outcomes = set()
    for seed in range(500 * SCALE):
        rng = random.Random(seed)
        words = [near(rng, 4), near(rng, DATA_BYTES), near(rng, 0)]
        for _ in range(rng.randrange(3)):
            words += [rng.randrange(DATA_BYTES), rng.choice([0, 1, 128, 255])]
        monkeypatch.setenv("TOOLBOX_GARBLE", " ".join(map(str, words)))
        x, y = Guarded(400, np.float32), Guarded(400, np.float32)
        try:
            outcomes.add(outcome(functools.partial(scale_add, x.tensor, alpha=1, out=y.tensor), is_observed=seed % 2))
        except ascsim.TilingError:
            outcomes.add("refused")
        assert "kernel-crash" not in outcomes and x.is_intact() and y.is_intact(), words
    assert outcomes >= {"ran", "refused", "launch-invalid", "gm-out-of-bounds"}
