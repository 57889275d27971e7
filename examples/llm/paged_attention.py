"""Grouped-query attention over a paged cache. The query heads that share a key head are the rows of one product."""

import numpy as np

import asc2
from asc2 import ConstExpr

PAGE = 32  # Tokens in one page of the cache.


@asc2.jit
def load_page(cache_ptr, page, head, used, pages, kv_heads: ConstExpr[int], width: ConstExpr[int]):
    """One head of a page. Past `used` it may hold anything, even NaN, so the tensor ends there and we get zeros."""
    strides = [PAGE * kv_heads * width, kv_heads * width, width, 1]
    cache = asc2.global_tensor(cache_ptr, [pages, used, kv_heads, width], strides=strides)
    return asc2.copy_in(cache, [page, 0, head, 0], [1, PAGE, 1, width]).reshape(PAGE, width)


@asc2.jit(extensions=True)
def paged_attention(
    q_ptr,
    keys_ptr,
    values_ptr,
    table_ptr,
    lengths_ptr,
    out_ptr,
    tokens,
    pages,
    table_width,
    kv_heads: ConstExpr[int],
    group: ConstExpr[int],
    width: ConstExpr[int],
):
    """Token t attends to `lengths[t]` cached tokens, which are in the pages `table[t]`."""
    q = asc2.global_tensor(q_ptr, [tokens, kv_heads * group, width])
    out = asc2.global_tensor(out_ptr, [tokens, kv_heads * group, width])
    table, lengths = asc2.global_tensor(table_ptr, [tokens, table_width]), asc2.global_tensor(lengths_ptr, [tokens])
    for job in range(asc2.block_idx(), tokens * kv_heads, asc2.block_num()):
        token, head = job // kv_heads, job % kv_heads
        queries = asc2.copy_in(q, [token, head * group, 0], [group, width])
        length = asc2.copy_in(lengths, [token])
        highest = asc2.full([group, 1], float("-inf"))
        total, result = asc2.zeros([group, 1], asc2.float32), asc2.zeros([group, width], asc2.float32)
        for start in asc2.range(0, length, PAGE, unroll_factor=2):
            page, used = asc2.copy_in(table, [token, start // PAGE]), min(length - start, PAGE)
            k = load_page(keys_ptr, page, head, used, pages, kv_heads, width)
            v = load_page(values_ptr, page, head, used, pages, kv_heads, width)
            scores = asc2.where(asc2.arange(PAGE) < used, queries @ k.T * width**-0.5, float("-inf"))
            new_highest = asc2.maximum(highest, scores.max(-1, keep_dims=True))
            weights, fade = asc2.exp(scores - new_highest), asc2.exp(highest - new_highest)
            total = total * fade + weights.sum(-1, keep_dims=True)
            result = result * fade + weights.to(v.dtype) @ v
            highest = new_highest
        asc2.copy_out((result / total).to(out.dtype), out, [token, head * group, 0])


if __name__ == "__main__":
    random = np.random.default_rng(0)
    lengths, pages, kv_heads, group, width = np.int32([1, 32, 77, 128]), 16, 2, 4, 64
    q = random.normal(size=(len(lengths), kv_heads, group, width)).astype(np.float16)
    table = random.permutation(pages).astype(np.int32).reshape(len(lengths), -1)
    cache, expected = np.full((2, pages, PAGE, kv_heads, width), np.nan, np.float16), np.empty(q.shape)
    for token, length in enumerate(lengths):
        page, row = np.divmod(np.arange(length), PAGE)
        k, v = cache[:, table[token, page], row] = random.normal(size=(2, length, kv_heads, width)).astype(np.float16)
        powers = np.exp(np.einsum("hgw,lhw->hgl", q[token], k, dtype=np.float64) / np.sqrt(width))
        expected[token] = np.einsum("hgl,lhw->hgw", powers / powers.sum(-1, keepdims=True), v)
    for chip in ("Ascend910B1", "Ascend950PR_9599"):
        asc2.set_platform("Model", chip)
        out = np.zeros_like(q)
        paged_attention[3](q, *cache, table, lengths, out, len(q), pages, table.shape[1], kv_heads, group, width)
        np.testing.assert_allclose(out, expected, atol=2e-3)
        print(f"paged_attention matches NumPy on {chip}")
