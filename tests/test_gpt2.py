"""The GPT-2 example on a tiny random model, against the same model in torch."""

import importlib
from pathlib import Path

import numpy as np
import pytest
import torch
from torch.nn import functional

WIDTH, HEADS, DEPTH, VOCABULARY, CONTEXT = 64, 2, 2, 203, 160


def random_weights():
    shapes = {"wte.weight": (VOCABULARY, WIDTH), "wpe.weight": (CONTEXT, WIDTH)}
    matrices = {"attn.c_attn": (1, 3), "attn.c_proj": (1, 1), "mlp.c_fc": (1, 4), "mlp.c_proj": (4, 1)}
    for name in ["ln_f", *(f"h.{i}.ln_{j}" for i in range(DEPTH) for j in (1, 2))]:
        shapes |= {f"{name}.weight": (WIDTH,), f"{name}.bias": (WIDTH,)}
    for i in range(DEPTH):
        for name, (rows, columns) in matrices.items():
            shapes |= {
                f"h.{i}.{name}.weight": (rows * WIDTH, columns * WIDTH),
                f"h.{i}.{name}.bias": (columns * WIDTH,),
            }
    random = np.random.default_rng(0)
    return {
        name: random.normal(0, 0.2 if len(shape) > 1 else 1, shape).astype(np.float16) for name, shape in shapes.items()
    }


def reference(weights, tokens):
    w = {name: torch.tensor(array).double() for name, array in weights.items()}

    def norm(name, x):
        return functional.layer_norm(x, [WIDTH], w[f"{name}.weight"], w[f"{name}.bias"])

    def linear(name, x):
        return x @ w[f"{name}.weight"] + w[f"{name}.bias"]

    x = w["wte.weight"][tokens] + w["wpe.weight"][: len(tokens)]
    for i in range(DEPTH):
        q, k, v = linear(f"h.{i}.attn.c_attn", norm(f"h.{i}.ln_1", x)).view(len(x), 3, HEADS, -1).permute(1, 2, 0, 3)
        mixed = functional.scaled_dot_product_attention(q, k, v, is_causal=True)
        x = x + linear(f"h.{i}.attn.c_proj", mixed.transpose(0, 1).flatten(1))
        hidden = functional.gelu(linear(f"h.{i}.mlp.c_fc", norm(f"h.{i}.ln_2", x)), approximate="tanh")
        x = x + linear(f"h.{i}.mlp.c_proj", hidden)
    return (norm("ln_f", x) @ w["wte.weight"].T).numpy()


@pytest.mark.parametrize("dtype, tolerance", [(np.float32, 1e-4), (np.float16, 5e-2)])
def test_a_prompt_and_then_single_tokens(monkeypatch, dtype, tolerance):
    monkeypatch.syspath_prepend(Path(__file__).parents[1] / "examples" / "gpt2")
    weights, tokens = random_weights(), np.random.default_rng(1).integers(VOCABULARY, size=150).tolist()
    model = importlib.import_module("model").Gpt2(weights, HEADS, dtype)
    logits = np.vstack([model(tokens[:131]), model(tokens[131:132]), model(tokens[132:])])
    np.testing.assert_allclose(logits, reference(weights, tokens), rtol=0, atol=tolerance)
