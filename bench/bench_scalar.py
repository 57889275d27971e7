"""A scalar loop in Ascend C, against torch."""

from pathlib import Path

import numpy as np
from harness import speed_against

import ascsim


def look_ups(count=4 << 20, entries=1 << 16):
    """A launch, and its table, indices and result."""
    random = np.random.default_rng(0)
    tensors = random.random(entries, np.float32), random.integers(entries, size=count, dtype=np.int32)
    tensors += (np.ones(count, np.float32),)
    kernel = ascsim.load(Path(__file__).with_name("look_up.asc")).look_up
    return lambda: kernel[32](*tensors, count), tensors


def rows():
    import torch  # The checker's benchmarks measure the memory of a process without it.

    launch, tensors = look_ups()
    table, indices, ours = map(torch.from_numpy, tensors)
    theirs = torch.ones_like(ours)
    yield speed_against(
        "4M table look-ups by `GetValue` and `SetValue`, against `index_select`",
        launch,
        lambda: torch.index_select(table, 0, indices, out=theirs),
        0.12,
    )
    assert torch.equal(ours, theirs)
