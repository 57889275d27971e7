"""The passes that share a tile among the products of a batch, the two vector cores, or the two kinds of core."""

from ir_text import TILE_OPS, outline


def test_a_batch_becomes_one_product_for_each_matrix(after):
    body = "a = load(h, [0, 0], [32, 16]).reshape(2, 16, 16)\nstore((a @ a).reshape(32, 16), f, [0, 0])"
    lines = outline(after("split_batches", body, extensions=True), "zeros_acc matmul_acc")
    assert lines == ["zeros_acc : float32[16, 16] in L0C"] * 2 + ["matmul_acc %, %a, %a"] * 2


def test_a_strategy_halves_what_meets_the_product(after):
    body = """
        a, added = load(h, [0, 0], [32, 32]), load(f, [0, 0], [32, 32])
        with asc2.cv_strategy(asc2.DistribMode.SplitByM):
            store(a @ a + added, f, [32, 0])
    """
    lines = outline(after("split_vector_work", body, extensions=True, cv_ratio=2), TILE_OPS)
    assert [line for line in lines if line.endswith("in UB")] == [
        "copy_in f : float32[16, 32] in UB",
        "copy halves_of_axis_0 % : float32[16, 32] in UB",
        "elementwise add %, %added : float32[16, 32] in UB",
    ]


def test_a_product_reaches_ub_through_the_workspace_on_a2(after):
    body = "a = load(h, [0, 0], [16, 16])\nstore(a @ a + 1, f, [0, 0])"
    lines = outline(after("route_copies", body, extensions=True), "copy")
    assert lines[2:] == ["copy % : float32[16, 16] in GM", "copy % : float32[16, 16] in UB"]
