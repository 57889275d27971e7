"""What the copies of the cube take over."""

from ir_text import TILE_OPS, outline


def test_transposes_relu_and_casts_end_up_inside_copies(after):
    body = (
        "a = load(h, [0, 0], [32, 16], 'L0A')\nb = load(h, [0, 0], [48, 32], 'L1')\n"
        "c = a.T @ b.T.to('L0B')\nstore(c.relu().to(asc2.float16), h, [0, 0])"
    )
    assert outline(after("fold_into_fixpipe", body), TILE_OPS) == [
        "copy_in h : float16[32, 16] in L1",
        "copy transpose %a : float16[16, 32] in L0A",
        "copy_in h : float16[48, 32] in L1",
        "copy transpose %b : float16[32, 48] in L0B",
        "zeros_acc : float32[16, 48] in L0C",
        "matmul_acc %c, %, %",
        "copy_out h relu cast_to_float16 %c",
    ]
