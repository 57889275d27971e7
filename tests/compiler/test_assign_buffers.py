"""Tiles that share a buffer."""

import pytest

from ir_text import buffers, outline


def test_a_chain_works_in_place_and_a_dead_buffer_is_used_again(after):
    body = (
        "x = load(f, [0, 0], [49152])\nstore(asc2.exp(x * 2) + 1, f, [0, 0])\n"
        "y = load(h, [0, 0], [98304])\nstore(y, h, [0, 0])"
    )
    assert buffers(after("assign_addresses", body)) == [("x", "UB+0", "1"), ("y", "UB+0", "1")]


@pytest.mark.parametrize("outer, reuses", [("if n > 0", True), ("for i in range(n)", False)])
def test_a_reduction_takes_its_source_as_scratch_only_if_no_iteration_needs_it_again(after, outer, reuses):
    body = f"""
        x = load(f, [0, 0], [16, 64])
        {outer}:
            if n > 1:
                store(x.max(0, keep_dims=True), f, [16, 0])
    """
    assert ("reuses_source" in after("lower", body)) == reuses


def test_a_carried_tile_stays_in_its_buffer(after):
    body = """
        total = asc2.zeros([64], asc2.float32)
        for i in range(n):
            if i > 1:
                total = total + load(f, [i, 0], [64])
        store(total, f, [0, 0])
    """
    text = after("assign_addresses", body)
    assert len(buffers(text)) == 2 and not outline(text, "copy")
