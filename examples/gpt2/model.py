"""GPT-2's forward pass: the host only launches the kernels of layers.py."""

import layers
import numpy as np

import asc2


class Gpt2:
    """`weights` has the arrays of the published checkpoint, by their names there. Tokens are cached between calls."""

    def __init__(self, weights, heads, dtype=np.float32):
        asc2.set_platform("Model", "Ascend950PR_9599")
        self.weights = {name: np.ascontiguousarray(array, dtype) for name, array in weights.items()}
        self.heads, self.dtype = heads, dtype
        self.vocabulary, self.width = weights["wte.weight"].shape
        self.context = len(weights["wpe.weight"])
        depth = sum(name.endswith("ln_1.weight") for name in weights)
        self.caches = np.zeros((depth, self.context, 3 * self.width), dtype)
        self.past = 0

    def _pair(self, name):
        return self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]

    def _norm(self, name, x):
        out = np.empty(x.shape, self.dtype)
        layers.layer_norm[min(asc2.ceildiv(len(x), layers.ROWS), 72)](x, *self._pair(name), out, *x.shape)
        return out

    def _linear(self, name, x, out, then):
        layers.linear[None](x, *self._pair(name), out, *x.shape, out.shape[1], _tile_rows(len(x), 128), then)
        return out

    def __call__(self, tokens, last_only=False):
        """The logits that follow each of these tokens, which come after those of earlier calls."""
        count, width, words = len(tokens), self.width, self.weights["wte.weight"]
        if not 0 < count <= self.context - self.past:
            raise ValueError(f"got {count} tokens after {self.past}, but the model takes 1 to {self.context} in all")
        state = np.empty((count, width), np.float32)
        ids, places = np.array(tokens, np.int32), self.weights["wpe.weight"]
        layers.embed[None](ids, words, places, state, count, self.past, self.vocabulary, width)

        mixed, hidden = np.empty((count, width), self.dtype), np.empty((count, 4 * width), self.dtype)
        for i, cache in enumerate(self.caches):
            self._linear(f"h.{i}.attn.c_attn", self._norm(f"h.{i}.ln_1", state), cache[self.past :], "store")
            queries = _tile_rows(count, layers.QUERIES)
            layers.attention[None](cache, mixed, count, self.past, self.heads, width // self.heads, queries)
            self._linear(f"h.{i}.attn.c_proj", mixed, state, "add")
            self._linear(f"h.{i}.mlp.c_fc", self._norm(f"h.{i}.ln_2", state), hidden, "gelu")
            self._linear(f"h.{i}.mlp.c_proj", hidden, state, "add")
        self.past += count

        final = self._norm("ln_f", state[-1:] if last_only else state)
        out = np.empty((len(final), self.vocabulary), np.float32)
        layers.logits[None](final, words, out, *final.shape, self.vocabulary, _tile_rows(len(final), 128))
        return out


def _tile_rows(count, most):
    return 1 if count == 1 else min(asc2.ceildiv(count, 16) * 16, most)
