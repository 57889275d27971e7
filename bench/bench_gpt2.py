"""The GPT-2 example against `transformers`, on the published weights, which it downloads."""

import copy
import sys
from pathlib import Path

import numpy as np
import torch
import transformers
from harness import Row, speed_against

sys.path.append(str(Path(__file__).parents[1] / "examples/gpt2"))
from generate import MODEL, generate, load

PROMPT = "The chip at the heart of this computer"
TOKENS, GENERATED = 256, 32


@torch.inference_mode()
def rows():
    ours, tokenizer = load(MODEL, np.float32)
    theirs = transformers.GPT2LMHeadModel.from_pretrained(MODEL).eval()
    tokens = tokenizer.encode(PROMPT).ids
    expected = theirs.generate(torch.tensor([tokens]), do_sample=False, max_length=TOKENS)
    generated = generate(ours, tokens, GENERATED)[len(tokens) :]
    same = np.equal(generated, expected[0, len(tokens) : len(tokens) + GENERATED].numpy()).sum()
    yield Row(f"greedy tokens that are the same, of {GENERATED}", same, "", at_least=GENERATED)

    def forward(count=TOKENS):
        ours.past = 0
        return ours(expected[0, :count].tolist())

    def peer(count=TOKENS, model=theirs):
        return model(expected[:, :count]).logits[0].numpy()

    def thousandths(first, second):
        return np.abs(first - second).max() * 1e3

    count = len(tokens) + GENERATED
    yield Row(
        "largest difference of their logits, in thousandths", thousandths(forward(count), peer(count)), "", at_most=1
    )
    # In a long text a few positions magnify rounding so much that the peer does not match itself to a thousandth.
    exact = peer(model=copy.deepcopy(theirs).double())
    errors = f"from float64: ours {thousandths(forward(), exact):.2f}, theirs {thousandths(peer(), exact):.2f}"
    yield Row(f"the same over {TOKENS} tokens", thousandths(forward(), peer()), "", at_most=1, detail=errors)
    yield speed_against(f"forward pass, {TOKENS} tokens, float32, against transformers", forward, peer, 0.6)
