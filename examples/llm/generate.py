"""Answers a question with SmolLM2, run as asc2 kernels, and prints each kernel's predicted time.

pip install ".[llm]"
python examples/llm/generate.py "What does a compiler do?"
"""

import argparse
import contextlib
import json
from collections import Counter
from pathlib import Path

import numpy as np
from decoder import Decoder
from huggingface_hub import hf_hub_download
from paged_attention import PAGE
from rich import print as show
from rich.progress import track
from rich.table import Table
from safetensors.numpy import load_file
from tokenizers import Tokenizer
from top_p import sample_top_p

import asc2
import ascsim

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
CHAT = "<|im_start|>user\n{}<|im_end|>\n<|im_start|>assistant\n"


def load(name):
    """The configuration, weights and tokenizer of a model on huggingface.co, or in a folder."""

    def file(part):
        return str(Path(name, part) if Path(name).is_dir() else hf_hub_download(name, part))

    config = json.loads(Path(file("config.json")).read_text())
    return config, load_file(file("model.safetensors")), Tokenizer.from_file(file("tokenizer.json"))


def generate(decoder, prompt, count, end=None, p=0.0, temperature=1.0, seed=0):
    """Yields up to `count` tokens, and stops at `end`. With p = 0, each is the likeliest one."""
    random, tokens, chosen = np.random.default_rng(seed), prompt, np.zeros(1, np.int32)
    for _ in range(count):
        logits = decoder({"chat": tokens})
        sample_top_p[1](logits, random.random(1, np.float32), chosen, *logits.shape, p, temperature)
        tokens = chosen.tolist()
        if tokens == [end]:
            break
        yield tokens[0]
    decoder.release("chat")


def time_by_kernel(profile):
    times, launches = Counter(), Counter(launch.kernel for launch in profile.launches)
    for launch in profile.launches:
        times[launch.kernel] += launch.time_us
    table = Table("Kernel", "Launches", "Predicted time, ms", box=None)
    for kernel, time in times.most_common():
        table.add_row(kernel, str(launches[kernel]), f"{time / 1000:.2f}")
    return table


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("question")
    parser.add_argument("--tokens", type=int, default=32, help="the most to generate (default: %(default)s)")
    parser.add_argument("--top-p", type=float, default=0.0, help="0, the default, takes the likeliest token")
    parser.add_argument("--temperature", type=float, default=1.0)
    parser.add_argument("--platform", help="the chip; `ascsim platforms` lists them")
    parser.add_argument("--model", default=MODEL, help="its name on huggingface.co, or its folder")
    parser.add_argument("--check", action="store_true", help="run every kernel under the checker")
    arguments = parser.parse_args()
    if arguments.tokens < 1 or not arguments.temperature > 0 or not 0 <= arguments.top_p <= 1:
        parser.error("--tokens and --temperature must be above 0, and --top-p from 0 to 1")

    if arguments.platform:
        asc2.set_platform("Model", arguments.platform)
    config, weights, tokenizer = load(arguments.model)
    prompt, context = tokenizer.encode(CHAT.format(arguments.question)).ids, config["max_position_embeddings"]
    if len(prompt) + arguments.tokens > context:
        parser.error(f"the question and the answer need {len(prompt) + arguments.tokens} tokens, but {context} fit")
    decoder = Decoder(config, weights, pages=asc2.ceildiv(len(prompt) + arguments.tokens, PAGE))
    answer = generate(decoder, prompt, arguments.tokens, config["eos_token_id"], arguments.top_p, arguments.temperature)
    with ascsim.check() if arguments.check else contextlib.nullcontext() as report, ascsim.profile() as profile:
        print(tokenizer.decode(list(track(answer, "Generating", arguments.tokens, transient=True))), end="\n\n")
    show(time_by_kernel(profile))
    if arguments.check:
        print(report)
        raise SystemExit(bool(report.errors))


if __name__ == "__main__":
    main()
