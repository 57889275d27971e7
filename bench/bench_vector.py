"""Vector kernels and attention against torch, with its outputs reused where it allows that."""

import runpy
from pathlib import Path

import torch
import workloads
from harness import Row, interleave, on_threads, speed_against

import asc2

SIZE = 4096
BLOCKS = 32


def rms_norm():
    """A launch, torch's kernels of the same kind, and a check of the launch's result."""
    x = torch.randn(1025, SIZE, generator=torch.Generator().manual_seed(0)).bfloat16()
    x, gamma, out = x[1:], x[0], torch.ones_like(x[1:])
    peers = {
        "layer_norm": lambda: torch.nn.functional.layer_norm(x, [SIZE], gamma),
        "rms_norm": lambda: torch.nn.functional.rms_norm(x, [SIZE], gamma, 1e-6),
    }

    def launch():
        workloads.rms_norm[48](x, gamma, out, len(x), SIZE, 1e-6)

    def check():
        torch.testing.assert_close(out, torch.nn.functional.rms_norm(x.float(), [SIZE], gamma.float(), 1e-6).bfloat16())

    return launch, peers, check


def attention(heads=8, length=2048, width=128):
    """The same for the example's kernel, which needs the 950."""
    asc2.set_platform("Model", "Ascend950PR_9599")
    kernel = runpy.run_path(str(Path(__file__).parents[1] / "examples/flash_attention.py"))["attention"]
    operands = torch.randn(3, 1, heads, length, width, generator=torch.Generator().manual_seed(0)).half()
    wide, out = operands.float(), torch.ones_like(operands[0])

    def launch():
        kernel[32](*operands, out, heads, length, width)

    def peer():
        return torch.nn.functional.scaled_dot_product_attention(*wide)

    return launch, peer, lambda: torch.testing.assert_close(out.float(), peer(), rtol=0, atol=5e-4)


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

    yield against_torch("add", 1, add(8192), lambda: torch.add(x, y, out=theirs))
    yield against_torch(
        "add with 256-element tiles, interleaved over 48 blocks",
        0.4,
        lambda: workloads.add_interleaved[48](x, y, ours, SIZE * SIZE, 256),
        lambda: torch.add(x, y, out=theirs),
    )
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

    for work, at_least, prepare in [
        ("RMS norm, 1024x4096 bfloat16, against torch", 1, rms_norm),
        ("flash attention, 8 x 2048 x 128, against torch's float32", 0.85, attention),
    ]:
        launch, peer, check = prepare()
        yield speed_against(work, launch, peer, at_least)
        check()
