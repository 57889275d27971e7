"""A mixture of experts: choose each token's experts, group the choices by expert, and multiply each group."""

import numpy as np

import asc2
from asc2 import ConstExpr

ROWS, DEPTH = 16, 64


@asc2.jit
def route(logits_ptr, gates_ptr, choices_ptr, tokens, experts: ConstExpr[int], top: ConstExpr[int]):
    """Each token's `top` experts, and a softmax over their logits."""
    logits = asc2.global_tensor(logits_ptr, [tokens, experts])
    gates, choices = asc2.global_tensor(gates_ptr, [tokens, top]), asc2.global_tensor(choices_ptr, [tokens, top])
    for token in asc2.range(asc2.block_idx(), tokens, asc2.block_num(), unroll_factor=2):
        best, chosen = asc2.topk(asc2.copy_in(logits, [token, 0], [experts]), top)
        asc2.copy_out(asc2.softmax(best), gates, [token, 0])
        asc2.copy_out(chosen, choices, [token, 0])


@asc2.jit
def group(choices_ptr, order_ptr, starts_ptr, count: ConstExpr[int], experts: ConstExpr[int]):
    """Sorts the choices by expert. Those of expert e are `order[starts[e] : starts[e + 1]]`."""
    choices = asc2.copy_in(asc2.global_tensor(choices_ptr, [count]), [0], [count])
    asc2.copy_out(asc2.sort(choices).indices, asc2.global_tensor(order_ptr, [count]), [0])
    starts = asc2.global_tensor(starts_ptr, [experts + 1])
    for expert in range(experts + 1):
        asc2.copy_out(asc2.where(choices < expert, 1.0, 0.0).sum().to(asc2.int32), starts, [expert])


@asc2.jit(extensions=True)
def grouped_matmul(x_ptr, weights_ptr, gates_ptr, order_ptr, starts_ptr, out_ptr, tokens, experts, k, n, top):
    """`out[t, j] = gates[t, j] * x[t] @ weights[e]`, where e is the j-th choice of token t."""
    x, weights = asc2.global_tensor(x_ptr, [tokens, k]), asc2.global_tensor(weights_ptr, [experts, k, n])
    order, starts = asc2.global_tensor(order_ptr, [tokens * top]), asc2.global_tensor(starts_ptr, [experts + 1])
    gates = asc2.copy_in(asc2.global_tensor(gates_ptr, [tokens * top]), [0], [tokens * top])
    out = asc2.global_tensor(out_ptr, [tokens * top, n])
    for expert in range(asc2.block_idx(), experts, asc2.block_num()):
        end = asc2.copy_in(starts, [expert + 1])
        for first in range(asc2.copy_in(starts, [expert]), end, ROWS):
            picks = asc2.copy_in(order, [first], [ROWS], pad_value=0)
            rows = asc2.gather(x, [0], 0, asc2.floor((picks.to(asc2.float32) + 0.5) / top).to(asc2.int32))
            acc = asc2.zeros_acc([ROWS, n], asc2.float32)
            for depth in asc2.range(0, k, DEPTH, unroll_factor=2):
                part = asc2.copy(rows, [0, depth], [ROWS, DEPTH])
                asc2.matmul_acc(acc, part, asc2.copy_in(weights, [expert, depth, 0], [DEPTH, n]))
            gated = acc * asc2.reindex(gates, picks).reshape(ROWS, 1)
            asc2.scatter(gated, 0, picks, out, [0], num_indices=end - first)


if __name__ == "__main__":
    random = np.random.default_rng(0)
    tokens, experts, top, k, n = 100, 8, 2, 128, 64
    x, weights = (random.normal(size=shape).astype(np.float16) for shape in ((tokens, k), (experts, k, n)))
    logits = random.normal(size=(tokens, experts)).astype(np.float32)
    best = np.argsort(-logits)[:, :top]
    powers = np.exp(np.take_along_axis(logits, best, 1))
    expected = np.einsum("tj,tk,tjkn->tn", powers / powers.sum(1, keepdims=True), np.float64(x), weights[best])
    for chip in ("Ascend910B1", "Ascend950PR_9599"):
        asc2.set_platform("Model", chip)
        gates, out = np.zeros((tokens, top), np.float32), np.zeros((tokens, top, n), np.float32)
        choices, order, starts = (np.zeros(size, np.int32) for size in (tokens * top, tokens * top, experts + 1))
        route[4](logits, gates, choices, tokens, experts, top)
        group[1](choices, order, starts, tokens * top, experts)
        grouped_matmul[4](x, weights, gates, order, starts, out, tokens, experts, k, n, top)
        np.testing.assert_allclose(out.sum(1), expected, atol=1e-4)
        print(f"the mixture of experts matches NumPy on {chip}")
