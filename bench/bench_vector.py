"""Vector kernels on float32 4096x4096, with tiles of 32 KiB, against torch with its outputs reused."""

import torch
import workloads
from harness import Row, interleave, on_threads, speed_against

SIZE = 4096
BLOCKS = 32


def rows():
    x, y = torch.rand(2, SIZE, SIZE, generator=torch.Generator().manual_seed(0))
    ours, theirs = torch.ones(2, SIZE, SIZE)

    def against_torch(work, at_least, launch, peer):
        row = speed_against(f"{work}, against torch", launch, peer, at_least)
        torch.testing.assert_close(ours, theirs, rtol=1e-5, atol=0)
        return row

    def add(tile):
        return lambda: workloads.add[BLOCKS](x, y, ours, SIZE * SIZE, tile)

    def cumsum(axis, tile, blocks):
        return lambda: workloads.cumsum[blocks](x, ours, SIZE, tile, axis), lambda: torch.cumsum(x, axis, out=theirs)

    yield against_torch("add", 0.90, add(8192), lambda: torch.add(x, y, out=theirs))
    yield against_torch(
        "softmax as five tile operations",
        1,
        lambda: workloads.softmax[BLOCKS](x, ours, SIZE, (2, SIZE)),
        lambda: torch.softmax(x, 1, out=theirs),
    )
    yield against_torch("cumsum along the last axis", 1, *cumsum(1, (16, 512), BLOCKS))
    yield against_torch("cumsum along the first axis", 5, *cumsum(0, (4, 2048), 2))

    data_instructions = 4 * SIZE * SIZE // 128
    seconds = interleave(on_threads(1, add(128)))[0]
    yield Row(
        "add with 128-element tiles, per data instruction, one thread",
        seconds / data_instructions * 1e9,
        "ns",
        at_most=60,
    )
