"""A Llama decoder in float32, for several sequences at once. The host hands out pages, and launches the kernels."""

import numpy as np
from dense import ROWS, embed, linear, rms_norm
from paged_attention import PAGE, paged_attention
from rope import frequencies_for, rope_and_cache

import asc2


def _linear(x, weights, up=None, add_to=None):
    out = np.empty((len(x), len(weights)), np.float32) if add_to is None else add_to
    rows = 1 if len(x) == 1 else min(asc2.ceildiv(len(x), 16) * 16, 64)
    linear[None](x, weights, up, out, *x.shape, len(weights), rows, add_to is not None)
    return out


def _blocks(rows):
    return min(asc2.ceildiv(rows, ROWS), 40)


def _embed(table, ids):
    out = np.empty((len(ids), table.shape[1]), np.float32)
    embed[_blocks(len(ids))](table, np.int32(ids), out, len(ids), *table.shape)
    return out


class Decoder:
    """`config` and `weights` are those of a checkpoint, by their names there. It runs on the current chip."""

    def __init__(self, config, weights, pages):
        unsupported = [name for name in ("rope_scaling", "attention_bias", "mlp_bias") if config.get(name)]
        if config.get("hidden_act", "silu") != "silu":
            unsupported.append(config["hidden_act"])
        if config["model_type"] != "llama" or unsupported:
            raise ValueError(f"only a plain Llama is supported, not {config['model_type']} with {unsupported}")
        self.weights = {name.removeprefix("model."): np.float32(array) for name, array in weights.items()}
        self.heads, self.kv_heads = config["num_attention_heads"], config["num_key_value_heads"]
        self.epsilon, depth = config["rms_norm_eps"], config["num_hidden_layers"]
        for layer in (f"layers.{i}.self_attn." for i in range(depth)):
            parts = [self.weights.pop(f"{layer}{part}_proj.weight") for part in "qkv"]
            self.weights[f"{layer}qkv_proj.weight"] = np.vstack(parts)
        self.width = len(parts[0]) // self.heads
        self.frequencies = frequencies_for(self.width, config["rope_theta"])
        self.caches = np.zeros((depth, 2, pages, PAGE, self.kv_heads, self.width), np.float32)
        self.free_pages, self.pages, self.lengths = list(range(pages)), {}, {}

    def release(self, sequence):
        """Forgets a sequence, so that others can use its pages."""
        self.free_pages += self.pages.pop(sequence)
        del self.lengths[sequence]

    def _place(self, batch):
        """Gives the new tokens room in the cache. Returns each one's position and its sequence's pages."""
        ends = {sequence: self.lengths.get(sequence, 0) + len(tokens) for sequence, tokens in batch.items()}
        wanted = {name: asc2.ceildiv(end, PAGE) - len(self.pages.get(name, ())) for name, end in ends.items()}
        if sum(wanted.values()) > len(self.free_pages):
            raise ValueError(f"{sum(wanted.values())} more pages are needed, but {len(self.free_pages)} are free")
        positions, table, widest = [], [], asc2.ceildiv(max(ends.values()), PAGE)
        for sequence, end in ends.items():
            pages = self.pages.setdefault(sequence, [])
            pages += [self.free_pages.pop() for _ in range(wanted[sequence])]
            positions += range(end - len(batch[sequence]), end)
            table += [pages + [0] * (widest - len(pages))] * len(batch[sequence])
        self.lengths |= ends
        return np.int32(positions), np.int32(table)

    def _norm(self, x, name):
        out = np.empty_like(x)
        rms_norm[_blocks(len(x))](x, self.weights[f"{name}.weight"], out, *x.shape, self.epsilon)
        return out

    def _attend(self, qkv, cache, positions, table):
        count, pages, heads, kv_heads, width = len(qkv), cache.shape[1], self.heads, self.kv_heads, self.width
        slots = table[np.arange(count), positions // PAGE] * PAGE + positions % PAGE
        q, out = np.empty((2, count, heads * width), np.float32)
        sizes = count, pages * PAGE, heads, kv_heads, width
        rope_and_cache[_blocks(count)](qkv, self.frequencies, positions, slots, q, *cache, *sizes)
        sizes = count, pages, table.shape[1], kv_heads, heads // kv_heads, width
        paged_attention[min(count * kv_heads, 20)](q, *cache, table, positions + 1, out, *sizes)
        return out

    def __call__(self, batch):
        """`batch` maps each sequence's name to its next tokens. Returns the logits that follow each sequence."""
        words = self.weights["embed_tokens.weight"]
        ids = [token for tokens in batch.values() for token in tokens]
        if not (batch and all(map(len, batch.values())) and all(0 <= token < len(words) for token in ids)):
            raise ValueError(f"each sequence needs one token or more, from 0 to {len(words) - 1}")
        positions, table = self._place(batch)
        state = _embed(words, ids)
        for i, cache in enumerate(self.caches):
            names = ["self_attn.qkv", "self_attn.o", "mlp.gate", "mlp.up", "mlp.down"]
            qkv, mix, gate, up, down = (self.weights[f"layers.{i}.{name}_proj.weight"] for name in names)
            x = self._norm(state, f"layers.{i}.input_layernorm")
            _linear(self._attend(_linear(x, qkv), cache, positions, table), mix, add_to=state)
            x = self._norm(state, f"layers.{i}.post_attention_layernorm")
            _linear(_linear(x, gate, up), down, add_to=state)
        last = _embed(state, np.cumsum([len(tokens) for tokens in batch.values()]) - 1)
        return _linear(self._norm(last, "norm"), self.weights.get("lm_head.weight", words))
