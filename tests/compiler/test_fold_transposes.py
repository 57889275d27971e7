"""Transposes that a load takes over."""

from ir_text import TILE_OPS, outline


def test_only_the_950_transposes_rows_as_it_loads(after, each_chip):
    text = after("fold_transposes", "store(load(f, [0, 0], [8, 16]).T, f, [0, 0])")
    assert ("copy_in f transpose[1, 0] : float32[16, 8] in UB" in outline(text, TILE_OPS)) == ("950" in each_chip)
