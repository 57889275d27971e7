"""Attention with an online softmax. Tiles pass straight between the cube and vector cores, which needs the 950.

Each of a block's two vector cores takes half the queries. The second product runs one iteration late, so the cube
multiplies one tile's weights while the vector cores compute the next. The length must be a multiple of `KEYS`.
"""

import numpy as np

import asc2

QUERIES, KEYS = 64, 128


@asc2.jit(cv_ratio=2)
def attention(q_ptr, k_ptr, v_ptr, out_ptr, heads, length, width: asc2.ConstExpr[int]):
    per_head = length // QUERIES
    for job in range(asc2.block_idx() // asc2.sub_block_num(), heads * per_head, asc2.block_num()):
        head, row = job // per_head, job % per_head * QUERIES
        q = asc2.global_tensor(q_ptr + head * length * width, [length, width])
        k = asc2.global_tensor(k_ptr + head * length * width, [length, width])
        v = asc2.global_tensor(v_ptr + head * length * width, [length, width])
        out = asc2.global_tensor(out_ptr + head * length * width, [length, width])

        with asc2.cv_strategy(asc2.DistribMode.SplitByM):
            queries = asc2.copy_in(q, [row, 0], [QUERIES, width])
            highest = asc2.full([QUERIES, 1], float("-inf"))
            total = asc2.zeros([QUERIES, 1], asc2.float32)
            result = asc2.zeros([QUERIES, width], asc2.float32)
            weights = asc2.zeros([QUERIES, KEYS], asc2.float16)
            for key in asc2.range(0, length, KEYS, unroll_factor=2):
                scores = (queries @ asc2.copy_in(k, [key, 0], [KEYS, width]).T) * width**-0.5
                weighted = weights @ asc2.copy_in(v, [max(key - KEYS, 0), 0], [KEYS, width])
                new_highest = asc2.maximum(highest, scores.max(1, keep_dims=True))
                powers = asc2.exp(scores - new_highest)
                fade = asc2.exp(highest - new_highest)
                total = total * fade + powers.sum(1, keep_dims=True)
                result = (result + weighted) * fade
                highest, weights = new_highest, powers.to(asc2.float16)
            result += weights @ asc2.copy_in(v, [max(length - KEYS, 0), 0], [KEYS, width])
            asc2.copy_out((result / total).to(asc2.float16), out, [row, 0])


if __name__ == "__main__":
    asc2.set_platform("Model", "Ascend950PR_9599")
    heads, length, width = 4, 8 * KEYS, 64
    q, k, v = np.random.default_rng(0).normal(size=(3, heads, length, width)).astype(np.float16)
    out = np.empty_like(q)
    attention[32](q, k, v, out, heads, length, width)
    powers = np.exp(q.astype(np.float64) @ k.astype(np.float64).swapaxes(1, 2) / np.sqrt(width))
    np.testing.assert_allclose(out, powers / powers.sum(2, keepdims=True) @ v.astype(np.float64), atol=5e-4)
    print("attention matches NumPy")
