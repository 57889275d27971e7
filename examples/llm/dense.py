"""The rest of a Llama layer: embedding, RMS norm, linear layers and SwiGLU. Weights are [outputs, inputs]."""

import numpy as np

import asc2
from asc2 import ConstExpr

ROWS = 8  # Tokens in one tile of a vector kernel.
COLUMNS, DEPTH, L1_DEPTH = 128, 64, 192


@asc2.jit
def embed(table_ptr, ids_ptr, out_ptr, count, entries, width):
    """`table[ids]`."""
    table, ids = asc2.global_tensor(table_ptr, [entries, width]), asc2.global_tensor(ids_ptr, [count])
    for row in range(asc2.block_idx() * ROWS, count, asc2.block_num() * ROWS):
        rows = asc2.gather(table, [0], 0, asc2.copy_in(ids, [row], [ROWS], pad_value=0))
        asc2.copy_out(rows, asc2.global_tensor(out_ptr, [count, width]), [row, 0])


@asc2.jit
def rms_norm(x_ptr, gamma_ptr, out_ptr, count, width, epsilon):
    x, out = asc2.global_tensor(x_ptr, [count, width]), asc2.global_tensor(out_ptr, [count, width])
    gamma = asc2.copy_in(asc2.global_tensor(gamma_ptr, [width]), [0], [width])
    for row in asc2.range(asc2.block_idx() * ROWS, count, asc2.block_num() * ROWS, unroll_factor=2):
        values = asc2.copy_in(x, [row, 0], [ROWS, width], pad_value=0)
        asc2.copy_out(asc2.rms_norm(values, gamma, epsilon), out, [row, 0])


@asc2.jit
def product(x, weights, row, column, rows: ConstExpr[int]):
    """One tile of `x @ weights.T`."""
    acc = asc2.zeros_acc([rows, COLUMNS], asc2.float32)
    for depth in asc2.range(0, x.shape[1], L1_DEPTH, unroll_factor=2):
        left = asc2.copy_in(x, [row, depth], [rows, L1_DEPTH], "L1")
        right = asc2.copy_in(weights, [column, depth], [COLUMNS, L1_DEPTH], "L1").T
        for step in asc2.range(0, L1_DEPTH, DEPTH, unroll_factor=2):
            a, b = asc2.copy(left, [0, step], [rows, DEPTH]), asc2.copy(right, [step, 0], [DEPTH, COLUMNS])
            asc2.matmul_acc(acc, a, b)
    return acc


@asc2.jit(extensions=True)
def linear(x_ptr, weights_ptr, up_ptr, out_ptr, m, k, n, rows: ConstExpr[int], adds: ConstExpr[bool]):
    """`x @ weights.T`; with `up`, its SiLU times `x @ up.T`. With `adds` it is added to what `out` holds."""
    x, weights = asc2.global_tensor(x_ptr, [m, k]), asc2.global_tensor(weights_ptr, [n, k])
    out, down = asc2.global_tensor(out_ptr, [m, n]), asc2.ceildiv(m, rows)
    for job in range(asc2.block_idx(), down * asc2.ceildiv(n, COLUMNS), asc2.block_num()):
        row, column = job % down * rows, job // down * COLUMNS
        result = product(x, weights, row, column, rows)
        if up_ptr is not None:
            result = result * asc2.sigmoid(result) * product(x, asc2.global_tensor(up_ptr, [n, k]), row, column, rows)
        if adds:
            asc2.atomic_add(result, out, [row, column])
        else:
            asc2.copy_out(result, out, [row, column])


if __name__ == "__main__":
    random = np.random.default_rng(0)
    m, k, n = 20, 200, 150
    table, gamma, gate, up = (np.float32(random.normal(0, 0.3, shape)) for shape in ((30, k), k, (n, k), (n, k)))
    ids = random.integers(30, size=m, dtype=np.int32)
    normal = table[ids] / np.sqrt((np.float64(table[ids]) ** 2).mean(1, keepdims=True) + 1e-5) * gamma
    expected = 1 + normal @ gate.T / (1 + np.exp(-normal @ gate.T)) * (normal @ up.T)
    for chip in ("Ascend910B1", "Ascend950PR_9599"):
        asc2.set_platform("Model", chip)
        (state, x), out = np.zeros((2, m, k), np.float32), np.ones((m, n), np.float32)
        embed[2](table, ids, state, m, *table.shape)
        rms_norm[2](state, gamma, x, m, k, 1e-5)
        linear[3](x, gate, up, out, m, k, n, 16, True)
        np.testing.assert_allclose(out, expected, atol=1e-5)
        print(f"SwiGLU matches NumPy on {chip}")
