"""Where `Auto` tiles go."""

from ir_text import outline


def test_auto_tiles_go_where_they_are_needed(after, on_950):
    text = after(
        "infer_locations", "a = load(h, [0, 0], [16, 16])\nx = load(f, [0, 0], [16, 16])\nc = a @ a\ny = c * c + x"
    )
    assert outline(text, "copy_in copy") == [
        "copy_in h : float16[16, 16] in L1",
        "copy_in f : float32[16, 16] in UB",
        "copy %a : float16[16, 16] in L0A",
        "copy %a : float16[16, 16] in L0B",
        "copy %c : float32[16, 16] in UB",
    ]
