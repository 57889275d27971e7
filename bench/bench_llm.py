"""The decoder of examples/llm against `transformers`, on the published weights, which it downloads."""

import sys
from pathlib import Path

import numpy as np
import torch
import transformers
from harness import Row, speed_against

import asc2

sys.path.append(str(Path(__file__).parents[1] / "examples/llm"))
from decoder import Decoder
from generate import CHAT, MODEL, generate, load

QUESTION, GENERATED = "What does a compiler do?", 32
CHIPS = {"950": "Ascend950PR_9599", "A2": "Ascend910B1"}


@torch.inference_mode()
def rows():
    config, weights, tokenizer = load(MODEL)
    ours, prompt = Decoder(config, weights, pages=4), tokenizer.encode(CHAT.format(QUESTION)).ids
    theirs = transformers.AutoModelForCausalLM.from_pretrained(MODEL, dtype=torch.float32).eval()
    expected = theirs.generate(torch.tensor([prompt]), do_sample=False, max_new_tokens=GENERATED)

    def forward():
        logits = ours({"whole": expected[0].tolist()})[0]
        ours.release("whole")
        return logits

    def peer():
        return theirs(expected, logits_to_keep=1).logits[0, -1].numpy()

    for name, chip in CHIPS.items():
        asc2.set_platform("Model", chip)
        same = np.equal(list(generate(ours, prompt, GENERATED)), expected[0, len(prompt) :].numpy()).sum()
        yield Row(f"{name}: greedy tokens that are the same, of {GENERATED}", same, "", at_least=GENERATED)
        difference = np.abs(forward() - peer()).max() * 1e3
        yield Row(f"{name}: largest difference of the last logits, in thousandths", difference, "", at_most=1)
    yield speed_against(f"A2: forward pass, {expected.shape[1]} tokens, against transformers", forward, peer)
