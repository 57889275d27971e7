"""GPT-2's layers as asc2 kernels for the Ascend 950. Weights and activations are float32 or float16."""

import math

import asc2
from asc2 import ConstExpr

ROWS = 8  # Tokens in one tile of a vector kernel.
TILE_N, TILE_K, L1_DEPTH = 128, 64, 256
QUERIES, KEYS = 64, 64


@asc2.jit
def embed(tokens_ptr, words_ptr, places_ptr, out_ptr, count, past, vocabulary, width):
    """Each token's vector plus its position's, in float32."""
    tokens = asc2.global_tensor(tokens_ptr, [count])
    words = asc2.global_tensor(words_ptr, [vocabulary, width])
    places = asc2.global_tensor(places_ptr, [past + count, width])
    out = asc2.global_tensor(out_ptr, [count, width])
    for row in range(asc2.block_idx() * ROWS, count, asc2.block_num() * ROWS):
        word = asc2.gather(words, [0], 0, asc2.copy_in(tokens, [row], [ROWS], pad_value=0))
        place = asc2.copy_in(places, [past + row, 0], [ROWS, width])
        asc2.copy_out(word.to(asc2.float32) + place.to(asc2.float32), out, [row, 0])


@asc2.jit
def layer_norm(x_ptr, gamma_ptr, beta_ptr, out_ptr, count, width):
    x, out = asc2.global_tensor(x_ptr, [count, width]), asc2.global_tensor(out_ptr, [count, width])
    gamma = asc2.copy_in(asc2.global_tensor(gamma_ptr, [width]), [0], [width]).to(asc2.float32)
    beta = asc2.copy_in(asc2.global_tensor(beta_ptr, [width]), [0], [width]).to(asc2.float32)
    for row in asc2.range(asc2.block_idx() * ROWS, count, asc2.block_num() * ROWS, unroll_factor=2):
        normal, _, _ = asc2.layer_norm(asc2.copy_in(x, [row, 0], [ROWS, width], pad_value=0), gamma, beta, 1e-5)
        asc2.copy_out(normal.to(out.dtype), out, [row, 0])


@asc2.jit
def product(x, weights, row, column, bias, tile_m: ConstExpr, transposed: ConstExpr):
    """One tile of `x @ weights + bias`, or of `x @ weights.T`."""
    acc = asc2.zeros_acc([tile_m, TILE_N], asc2.float32, bias=bias)
    for depth in asc2.range(0, x.shape[1], L1_DEPTH, unroll_factor=2):
        left = asc2.copy_in(x, [row, depth], [tile_m, L1_DEPTH], "L1")
        if transposed:
            right = asc2.copy_in(weights, [column, depth], [TILE_N, L1_DEPTH], "L1").T
        else:
            right = asc2.copy_in(weights, [depth, column], [L1_DEPTH, TILE_N], "L1")
        for step in asc2.range(0, L1_DEPTH, TILE_K, unroll_factor=2):
            a = asc2.copy(left, [0, step], [tile_m, TILE_K], "L0A")
            asc2.matmul_acc(acc, a, asc2.copy(right, [step, 0], [TILE_K, TILE_N], "L0B"))
    return acc


@asc2.jit
def gelu(x):
    """The tanh form, since 0.5 * (1 + tanh(u)) is 1 / (1 + exp(-2u))."""
    return x / (asc2.exp((x * x * 0.044715 + 1) * x * (-2 * math.sqrt(2 / math.pi))) + 1)


@asc2.jit
def linear(x_ptr, weights_ptr, bias_ptr, out_ptr, m, k, n, tile_m: ConstExpr[int], then: ConstExpr[str]):
    """`x @ weights + bias`. Then "store" it, store its "gelu", or "add" it to what `out` holds."""
    x, weights = asc2.global_tensor(x_ptr, [m, k]), asc2.global_tensor(weights_ptr, [k, n])
    biases, out = asc2.global_tensor(bias_ptr, [n]), asc2.global_tensor(out_ptr, [m, n])
    down = asc2.ceildiv(m, tile_m)
    for tile in range(asc2.block_idx(), down * asc2.ceildiv(n, TILE_N), asc2.block_num()):
        row, column = tile % down * tile_m, tile // down * TILE_N
        result = product(x, weights, row, column, asc2.copy_in(biases, [column], [TILE_N]), tile_m, False)
        if then == "add":
            asc2.atomic_add(result, out, [row, column])
        else:
            asc2.copy_out((gelu(result) if then == "gelu" else result).to(out.dtype), out, [row, column])


@asc2.jit
def logits(x_ptr, words_ptr, out_ptr, m, width, vocabulary, tile_m: ConstExpr[int]):
    """How well each token's state matches each word's vector."""
    x, words = asc2.global_tensor(x_ptr, [m, width]), asc2.global_tensor(words_ptr, [vocabulary, width])
    out = asc2.global_tensor(out_ptr, [m, vocabulary])
    for column in range(asc2.block_idx() * TILE_N, vocabulary, asc2.block_num() * TILE_N):
        for row in asc2.range(0, m, tile_m, unroll_factor=2):
            asc2.copy_out(product(x, words, row, column, None, tile_m, True), out, [row, column])


@asc2.jit
def attention(cache_ptr, out_ptr, count, past, heads, size: ConstExpr[int], queries: ConstExpr[int]):
    """Causal attention for the last `count` tokens. Each row of the cache is one token's queries, keys and values."""
    width = heads * size
    cache = asc2.global_tensor(cache_ptr, [past + count, 3 * width])
    out = asc2.global_tensor(out_ptr, [count, width])
    ones = asc2.full([queries, KEYS], 1.0)
    lead = asc2.cumsum(ones, 1) - asc2.cumsum(ones, 0)  # Each key's index minus its query's, within a tile.
    for job in range(asc2.block_idx(), heads * asc2.ceildiv(count, queries), asc2.block_num()):
        row, column = job // heads * queries, job % heads * size
        q = asc2.copy_in(cache, [past + row, column], [queries, size])
        highest = asc2.full([queries, 1], float("-inf"))
        total = asc2.zeros([queries, 1], asc2.float32)
        result = asc2.zeros([queries, size], asc2.float32)
        for key in asc2.range(0, past + min(row + queries, count), KEYS, unroll_factor=2):
            scores = (q @ asc2.copy_in(cache, [key, width + column], [KEYS, size]).T) * size**-0.5
            scores = asc2.where(lead <= past + row - key, scores, float("-inf"))
            new_highest = asc2.maximum(highest, scores.max(1, keep_dims=True))
            weights, fade = asc2.exp(scores - new_highest), asc2.exp(highest - new_highest)
            total = total * fade + weights.sum(1, keep_dims=True)
            values = asc2.copy_in(cache, [key, 2 * width + column], [KEYS, size])
            result = result * fade + weights.to(cache.dtype) @ values
            highest = new_highest
        asc2.copy_out((result / total).to(out.dtype), out, [row, column])
