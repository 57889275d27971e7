"""Rotary position embedding of queries and keys, fused with the write to the cache."""

import numpy as np

import asc2
from asc2 import ConstExpr


@asc2.jit
def rotate(qkv, token, first, cos, sin, out, row, count: ConstExpr[int]):
    """Turns `count` heads of a token, from the head `first`. Element i is paired with element i + half."""
    half = cos.size
    low = asc2.copy_in(qkv, [token, first, 0], [count, half]).to(asc2.float32)
    high = asc2.copy_in(qkv, [token, first, half], [count, half]).to(asc2.float32)
    asc2.copy_out((low * cos - high * sin).to(out.dtype), out, [row, 0, 0])
    asc2.copy_out((high * cos + low * sin).to(out.dtype), out, [row, 0, half])


@asc2.jit
def rope_and_cache(
    qkv_ptr,
    frequencies_ptr,
    positions_ptr,
    slots_ptr,
    q_ptr,
    keys_ptr,
    values_ptr,
    tokens,
    capacity,
    heads: ConstExpr[int],
    kv_heads: ConstExpr[int],
    width: ConstExpr[int],
):
    """A token has its query heads, then its key and value heads. Those two go to row `slots[t]` of the cache."""
    qkv = asc2.global_tensor(qkv_ptr, [tokens, heads + 2 * kv_heads, width])
    positions, slots = asc2.global_tensor(positions_ptr, [tokens]), asc2.global_tensor(slots_ptr, [tokens])
    q = asc2.global_tensor(q_ptr, [tokens, heads, width])
    keys = asc2.global_tensor(keys_ptr, [capacity, kv_heads, width])
    values = asc2.global_tensor(values_ptr, [capacity, kv_heads, width])
    frequencies = asc2.copy_in(asc2.global_tensor(frequencies_ptr, [width // 2]), [0], [width // 2])
    for token in asc2.range(asc2.block_idx(), tokens, asc2.block_num(), unroll_factor=2):
        angles = frequencies * asc2.copy_in(positions, [token]).to(asc2.float32)
        cos, sin, slot = asc2.cos(angles), asc2.sin(angles), asc2.copy_in(slots, [token])
        rotate(qkv, token, 0, cos, sin, q, token, heads)
        rotate(qkv, token, heads, cos, sin, keys, slot, kv_heads)
        asc2.copy_out(asc2.copy_in(qkv, [token, heads + kv_heads, 0], [kv_heads, width]), values, [slot, 0, 0])


def frequencies_for(width, theta):
    return (theta ** -(np.arange(0, width, 2) / width)).astype(np.float32)


if __name__ == "__main__":
    random = np.random.default_rng(0)
    tokens, capacity, heads, kv_heads, width = 10, 40, 8, 2, 64
    qkv = random.normal(size=(tokens, heads + 2 * kv_heads, width)).astype(np.float16)
    positions, slots = (
        random.integers(4096, size=tokens, dtype=np.int32),
        np.int32(random.permutation(capacity)[:tokens]),
    )
    frequencies = frequencies_for(width, 1e4)
    low, high = np.split(qkv.astype(np.float64), 2, -1)
    turned = (low + 1j * high) * np.exp(1j * (np.float32(positions)[:, None, None] * frequencies))
    expected = np.concatenate([turned.real, turned.imag], -1)
    for chip in ("Ascend910B1", "Ascend950PR_9599"):
        asc2.set_platform("Model", chip)
        q, cache = np.zeros((tokens, heads, width), np.float16), np.zeros((2, capacity, kv_heads, width), np.float16)
        rope_and_cache[4](qkv, frequencies, positions, slots, q, *cache, tokens, capacity, heads, kv_heads, width)
        np.testing.assert_allclose(np.hstack([q, cache[0, slots]]), expected[:, :-kv_heads], atol=2e-3)
        np.testing.assert_array_equal(cache[1, slots], qkv[:, -kv_heads:])
        print(f"rope_and_cache matches NumPy on {chip}")
