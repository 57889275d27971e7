"""The decoder of examples/llm on a tiny random model, against the same model in torch."""

import importlib
import runpy
from pathlib import Path

import numpy as np
import pytest
import torch
from torch.nn import functional

EXAMPLES = Path(__file__).parents[1] / "examples" / "llm"
WIDTH, HIDDEN, HEADS, KV_HEADS, DEPTH, VOCABULARY = 96, 200, 6, 2, 2, 203
CONFIG = {"model_type": "llama", "num_attention_heads": HEADS, "num_key_value_heads": KV_HEADS}
CONFIG |= {"num_hidden_layers": DEPTH, "rms_norm_eps": 1e-5, "rope_theta": 1000}


@pytest.mark.parametrize("name", ["dense", "moe", "paged_attention", "rope", "top_p", "w8a8"])
def test_an_example_checks_itself_on_both_chips(name, capsys):
    runpy.run_path(str(EXAMPLES / f"{name}.py"), run_name="__main__")
    assert capsys.readouterr().out.count("matches NumPy") == 2


def random_weights():
    narrow = WIDTH // HEADS * KV_HEADS
    layer = {"input_layernorm": WIDTH, "post_attention_layernorm": WIDTH, "mlp.down_proj": (WIDTH, HIDDEN)}
    layer |= {f"mlp.{name}_proj": (HIDDEN, WIDTH) for name in ("gate", "up")}
    layer |= {f"self_attn.{name}_proj": (narrow if name in "kv" else WIDTH, WIDTH) for name in "qkvo"}
    shapes = {f"layers.{i}.{name}": shape for i in range(DEPTH) for name, shape in layer.items()}
    shapes |= {"embed_tokens": (VOCABULARY, WIDTH), "norm": WIDTH}
    random = np.random.default_rng(0)
    return {
        f"model.{name}.weight": np.float32(random.normal(0, 0.15 if np.ndim(shape) else 1, shape))
        for name, shape in shapes.items()
    }


def reference(weights, tokens):
    """The logits after the last token."""
    w = {name[len("model.") : -len(".weight")]: torch.tensor(array).double() for name, array in weights.items()}
    half = WIDTH // HEADS // 2
    angles = torch.arange(len(tokens))[:, None] * CONFIG["rope_theta"] ** -(torch.arange(half).double() / half)

    def norm(x, name):
        return functional.rms_norm(x, [WIDTH], w[name], CONFIG["rms_norm_eps"])

    def turn(x):
        turned = torch.complex(*x.chunk(2, -1)) * torch.exp(1j * angles)
        return torch.cat([turned.real, turned.imag], -1)

    x = w["embed_tokens"][tokens]
    for layer in (f"layers.{i}." for i in range(DEPTH)):
        y = norm(x, f"{layer}input_layernorm")
        q, k, v = ((y @ w[f"{layer}self_attn.{n}_proj"].T).view(len(x), -1, 2 * half).transpose(0, 1) for n in "qkv")
        mixed = functional.scaled_dot_product_attention(turn(q), turn(k), v, is_causal=True, enable_gqa=True)
        x = x + mixed.transpose(0, 1).flatten(1) @ w[f"{layer}self_attn.o_proj"].T
        y = norm(x, f"{layer}post_attention_layernorm")
        hidden = functional.silu(y @ w[f"{layer}mlp.gate_proj"].T) * (y @ w[f"{layer}mlp.up_proj"].T)
        x = x + hidden @ w[f"{layer}mlp.down_proj"].T
    return (norm(x, "norm") @ w["embed_tokens"].T)[-1].numpy()


def test_sequences_share_a_paged_cache(monkeypatch, each_chip):
    monkeypatch.syspath_prepend(EXAMPLES)
    weights, random = random_weights(), np.random.default_rng(1)
    decoder, seen = importlib.import_module("decoder").Decoder(CONFIG, weights, pages=5), {}

    def step(**counts):
        batch = {name: random.integers(VOCABULARY, size=count).tolist() for name, count in counts.items()}
        for name, logits in zip(batch, decoder(batch), strict=True):
            seen[name] = seen.get(name, []) + batch[name]
            np.testing.assert_allclose(logits, reference(weights, seen[name]), rtol=0, atol=1e-4)

    step(a=31, b=40)
    step(b=1, a=1)
    step(a=1)
    with pytest.raises(ValueError, match="2 more pages are needed, but 1 are free"):
        step(c=33)
    decoder.release("b")
    step(c=33, a=35)
    assert len(set(decoder.pages["a"] + decoder.pages["c"])) == 5


def test_another_activation_is_refused(monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES)
    with pytest.raises(ValueError, match=r"only a plain Llama .* \['gelu'\]"):
        importlib.import_module("decoder").Decoder(CONFIG | {"hidden_act": "gelu"}, random_weights(), pages=1)
