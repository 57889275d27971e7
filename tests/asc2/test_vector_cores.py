"""`cv_ratio=2`, and `sync_all`."""

import numpy as np
import pytest

import asc2
import ascsim
from asc2 import DistribMode
from support import assert_equal, define, refused, whole_numbers

pytestmark = pytest.mark.usefixtures("each_chip")

TEMPLATE = """
@asc2.jit(cv_ratio=2, extensions=True)
def kernel(x_ptr, out_ptr, mode: asc2.ConstExpr):
    x, out = asc2.global_tensor(x_ptr, [64, 64]), asc2.global_tensor(out_ptr, [2, 61, 64])
    load, store, block = asc2.copy_in, asc2.copy_out, asc2.block_idx() // asc2.sub_block_num()
    core, axis = asc2.sub_block_idx(), int(mode is asc2.DistribMode.SplitByN)
    product = load(x, [0, 0], [64, 64]) @ load(x, [0, 0], [64, 64])
    {}
"""
X = whole_numbers((64, 64), np.float32)
PRODUCT = X @ X


def launch(lines, mode, **options):
    define(TEMPLATE.format(lines))[2](X, out := np.zeros((2, 61, 64), np.float32), mode, **options)
    assert_equal(out[0], out[1])
    return out[0]


@pytest.mark.parametrize("axis, mode", [(0, DistribMode.SplitByM), (1, DistribMode.SplitByN)])
def test_each_core_gets_half_of_a_product(axis, mode):
    line = "store(asc2.copy(product, distrib=mode) + core, out, [block, core * 32 * (1 - axis), core * 32 * axis])"
    assert_equal(launch(line, mode), (PRODUCT + np.indices((64, 64))[axis] // 32)[:61])


@pytest.mark.parametrize(
    "split, join, added",
    [
        ("SplitByM", "JoinByM", np.arange(64)[:, None] // 32),
        ("SplitByN", "JoinByN", np.arange(64) // 32),
        ("FullVec0", "FullVec0", 0),
        ("FullVec1", "FullVec1", 1),
    ],
)
def test_the_cores_results_feed_the_next_product(split, join, added):
    lines = f"""mine = asc2.copy(product, location="UB", distrib=asc2.DistribMode.{split}) + core
    store(asc2.copy(mine, location="L1", distrib=mode) @ load(x, [0, 0], [64, 64]), out, [block, 0, 0])"""
    assert_equal(launch(lines, DistribMode[join]), ((PRODUCT + added) @ X)[:61])


def test_without_distrib_both_cores_get_everything():
    lines = "store(product + core, out, [block, 0, 0], real_shape=[64 * core, 64])"
    assert_equal(launch(lines, None), PRODUCT[:61] + 1)


STRATEGIES = {
    "product + load(x, [0, 0], [64, 64]) * load(x, [3, 0], [64])": lambda axis: PRODUCT + X * X[3],
    "product - product.max(1 - axis).expand_dims(1 - axis)": lambda axis: (
        PRODUCT - PRODUCT.max(1 - axis, keepdims=True)
    ),
    "asc2.where(asc2.arange(64).reshape(64, 1) < asc2.arange(64), product, 0)": lambda axis: np.triu(PRODUCT, 1),
    "asc2.cumsum(product, 1 - axis).T": lambda axis: PRODUCT.cumsum(1 - axis).T,
    "(product + 1) @ load(x, [0, 0], [64, 64]) - 1": lambda axis: (PRODUCT + 1) @ X - 1,
    "product + load(x, [0, 0], [64, 64], real_shape=[40, 20])": lambda axis: (
        PRODUCT + np.pad(X[:40, :20], [(0, 24), (0, 44)])
    ),
}


@pytest.mark.parametrize("axis, mode", [(0, DistribMode.SplitByM), (1, DistribMode.SplitByN)])
@pytest.mark.parametrize("expression", STRATEGIES)
def test_a_strategy_keeps_the_result(expression, axis, mode):
    lines = f"with asc2.cv_strategy(mode): result = {expression}\n    store(result, out, [block, 0, 0])"
    assert_equal(launch(lines, mode), STRATEGIES[expression](axis)[:61])


def test_a_strategy_halves_the_tiles_that_a_loop_carries():
    lines = """total = asc2.zeros([64, 64], asc2.float32)
    for _ in range(3):
        with asc2.cv_strategy(mode):
            total = total * 2 + product
    store(total, out, [block, 0, 0])"""
    assert_equal(launch(lines, DistribMode.SplitByM), 7 * PRODUCT[:61])
    assert_equal(launch(lines, DistribMode.SplitByM, cv_ratio=1), 7 * PRODUCT[:61])


@pytest.mark.parametrize(
    "line, phrase",
    [
        ("with asc2.cv_strategy(mode): product.sum(0)", "needs all of dimension 0"),
        ("with asc2.cv_strategy(mode): product.max()", "needs all of dimension 0"),
        ("with asc2.cv_strategy(mode): product + product.T", "along two dimensions"),
        ("with asc2.cv_strategy(mode): asc2.copy(product, distrib=mode)", "inside a cv_strategy"),
        ("with asc2.cv_strategy(asc2.DistribMode.FullVec0): pass", "SplitByM or SplitByN"),
        ("asc2.copy(product, [0, 0], [64, 64], 'UB', mode)", "split shape is [32, 64]"),
        ("asc2.copy(product + 1, location='L1', distrib=mode)", "does not apply to a copy from UB to L1"),
        ("asc2.copy(load(x, [0, 0], [3, 16]) @ load(x, [0, 0], [16, 16]), distrib=mode)", "multiple of 2 rows"),
    ],
)
def test_refusal(line, phrase):
    with refused(RuntimeError, phrase, at=line):
        launch(line, DistribMode.SplitByM)


def test_a_split_needs_the_second_core():
    with refused(RuntimeError, "cv_ratio=2"):
        launch("asc2.copy(product, distrib=mode)", DistribMode.SplitByM, cv_ratio=1)


@asc2.jit
def pass_around(board_ptr, out_ptr, writer: asc2.ConstExpr, reader: asc2.ConstExpr, waits: asc2.ConstExpr = True):
    """In each of two rounds, every block squares or doubles the tile of the next."""
    board, out = asc2.global_tensor(board_ptr, [4, 16, 16]), asc2.global_tensor(out_ptr, [4, 16, 16])
    block = asc2.block_idx() // asc2.sub_block_num()
    for _ in range(2):
        move(board, out, block, writer)
        if waits:
            asc2.sync_all()
        move(out, board, block, reader)
        if waits:
            asc2.sync_all()


@asc2.jit
def move(source, target, block, unit: asc2.ConstExpr):
    at = [(block + 1) % 4, 0, 0]
    if unit == "cube":
        identity = asc2.copy_in(source, at, [16, 16])
        asc2.copy_out(identity @ identity, target, [block, 0, 0])
    elif asc2.sub_block_idx() == asc2.sub_block_num() - 1:
        if unit == "vector":
            asc2.copy_out(asc2.copy_in(source, at, [16, 16]) * 2, target, [block, 0, 0])
        else:
            asc2.copy_out(asc2.copy_in(source, at) + 1, target, [block, 0, 0])


@pytest.mark.parametrize("cv_ratio", [1, 2])
@pytest.mark.parametrize("units", ["vector vector", "cube cube", "cube vector", "vector cube", "scalar scalar"])
def test_sync_all_orders_the_blocks(units, cv_ratio):
    board, out = np.float32([np.eye(16) * value for value in (1, 2, -3, 0.5)]), np.zeros((4, 16, 16), np.float32)
    expected = board
    for unit in units.split() * 2:
        expected = np.roll(expected, -1, 0)
        expected = {"cube": expected @ expected, "vector": expected * 2, "scalar": expected + 1}[unit]
    pass_around[4](board, out, *units.split(), cv_ratio=cv_ratio)
    assert_equal(board[:, 0, 0], expected[:, 0, 0])


@pytest.mark.faulty("cross-core-race")
def test_without_sync_all_the_blocks_race():
    pass_around[4](whole_numbers((4, 16, 16)), whole_numbers((4, 16, 16)), "vector", "vector", False)


def test_sync_all_cannot_wait_for_blocks_that_have_no_core():
    @asc2.jit
    def kernel():
        asc2.sync_all()

    with refused(ascsim.DeviceError, "launch at most", at="sync_all"):
        kernel[1000]()


@asc2.jit
def absorb(scores, top, total):
    new_top = asc2.maximum(top, asc2.reduce_max(scores, 1))
    weights = asc2.exp(scores - new_top.reshape(scores.shape[0], 1).broadcast_to(scores.shape))
    fade = asc2.exp(top - new_top)
    return new_top, total * fade + asc2.reduce_sum(weights, 1), fade, asc2.copy(weights.to(asc2.float16), location="L1")


@asc2.jit(cv_ratio=2, extensions=True)
def attention(q_ptr, k_ptr, v_ptr, out_ptr, length):
    q, out = asc2.global_tensor(q_ptr, [length, 64], l2_cache=False), asc2.global_tensor(out_ptr, [length, 64])
    k, v = asc2.global_tensor(k_ptr, [length, 64]), asc2.global_tensor(v_ptr, [length, 64])
    for task in asc2.range(asc2.block_idx() / asc2.sub_block_num(), length // 32, asc2.block_num()):
        queries = asc2.copy_in(q, [task * 32, 0], [32, 64], "L1")
        with asc2.cv_strategy(DistribMode.SplitByM):
            top, total = asc2.full([32], -1e10), asc2.zeros([32], asc2.float32)
            result = asc2.zeros([32, 64], asc2.float32)
        for first in asc2.range(0, length, 32, unroll_factor=2):
            keys = asc2.copy_in(k, [first, 0], [32, 64], "L1").transpose()
            scores = asc2.zeros_acc([32, 32], asc2.float32)
            for step in asc2.range(0, 64, 32, unroll_factor=2):
                left = asc2.copy(queries, [0, step], [32, 32], "L0A")
                asc2.matmul_acc(scores, left, asc2.copy(keys, [step, 0], [32, 32], "L0B"))
            with asc2.cv_strategy(DistribMode.SplitByM):
                top, total, fade, weights = absorb(asc2.copy(scores, location="UB") / 8, top, total)
            product = asc2.copy(weights, location="L0A") @ asc2.copy_in(v, [first, 0], [32, 64], "L0B")
            with asc2.cv_strategy(DistribMode.SplitByM):
                result = result * fade.reshape(32, 1).broadcast_to(32, 64) + asc2.copy(product, location="UB")
        asc2.copy_out(result / total.expand_dims(1), out, [task * 32, 0])


def test_attention_in_the_vendors_style():
    q, k, v = np.random.default_rng(0).normal(size=(3, 96, 64)).astype(np.float16)
    attention[2](q, k, v, out := np.zeros((96, 64), np.float32), 96)
    weights = np.exp(q.astype(np.float64) @ k.astype(np.float64).T / 8)
    np.testing.assert_allclose(out, weights @ v / weights.sum(1, keepdims=True), atol=1e-3)
