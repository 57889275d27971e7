"""Continues a prompt with GPT-2, run on the model of an Ascend 950, and prints each kernel's predicted time.

pip install ".[gpt2]"
python examples/gpt2/generate.py "The chip at the heart of this computer"
"""

import argparse
import contextlib
import json
from collections import Counter
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from model import Gpt2
from rich import print as show
from rich.progress import track
from rich.table import Table
from safetensors.numpy import load_file
from tokenizers import Tokenizer

import ascsim

MODEL = "openai-community/gpt2"


def load(name, dtype):
    config = json.loads(Path(hf_hub_download(name, "config.json")).read_text())
    stored = load_file(hf_hub_download(name, "model.safetensors"))
    weights = {key.removeprefix("transformer."): array for key, array in stored.items()}
    return Gpt2(weights, config["n_head"], dtype), Tokenizer.from_file(hf_hub_download(name, "tokenizer.json"))


def generate(model, prompt, count):
    """The likeliest token, `count` times."""
    tokens = list(prompt)
    for _ in track(range(count), "Generating", transient=True):
        tokens.append(int(model(tokens[model.past :], last_only=True).argmax()))
    return tokens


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
    parser.add_argument("prompt")
    parser.add_argument("--tokens", type=int, default=32, help="how many to generate (default: %(default)s)")
    parser.add_argument("--dtype", choices=["float32", "float16"], default="float32")
    parser.add_argument("--model", default=MODEL, help="its name on huggingface.co")
    parser.add_argument("--check", action="store_true", help="run every kernel under the checker")
    arguments = parser.parse_args()

    model, tokenizer = load(arguments.model, np.dtype(arguments.dtype))
    prompt = tokenizer.encode(arguments.prompt).ids
    if not 0 < len(prompt) <= model.context - arguments.tokens:
        parser.error(f"the prompt has {len(prompt)} tokens, but must have 1 to {model.context - arguments.tokens}")
    with ascsim.check() if arguments.check else contextlib.nullcontext() as report, ascsim.profile() as profile:
        print(tokenizer.decode(generate(model, prompt, arguments.tokens)), end="\n\n")
    show(time_by_kernel(profile))
    if arguments.check:
        print(report)
        raise SystemExit(bool(report.errors))


if __name__ == "__main__":
    main()
