"""Runs clang-tidy on all C++ code: `python scripts/tidy.py BUILD_FOLDER`. Ascend C kernels are another language.

The engine must also get past the installed clang, which is much older than clang-tidy.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from torch.utils.cpp_extension import include_paths

from ascsim._build.toolchain import INCLUDE_DIRS

ROOT = Path(__file__).resolve().parents[1]
TORCH_NPU = ROOT / "python/ascsim/_toolkit/packages/torch_npu"
TIDY = [str(Path(sys.executable).with_name("clang-tidy")), "--quiet", f"--config-file={ROOT / '.clang-tidy'}"]


def commands(build: Path) -> list[list[str]]:
    # The engine is checked in the units that it is built in, which saves reading its headers for each file.
    entries = json.loads((build / "compile_commands.json").read_text())
    ours = [entry for entry in entries if not re.search(r"nanobind-static|ascsim_version", entry["output"])]
    built = [[*TIDY, "-p", str(build), entry["file"]] for entry in ours]
    engine = [shlex.split(entry["command"])[1:] for entry in ours if "_test.dir" not in entry["output"]]
    built += [["clang++", *words, "-fsyntax-only", "-w"] for words in engine]
    # These are compiled on the user's machine.
    flags = [
        "-std=c++20",
        *(f"-isystem{path}" for path in [*INCLUDE_DIRS, ROOT / "include/op_common", *include_paths()]),
        f"-I{TORCH_NPU}/include",
    ]
    shipped = [*TORCH_NPU.glob("csrc/*.cpp"), *ROOT.glob("examples/*/op_host/*.cpp")]
    return built + [[*TIDY, str(source), "--", *flags] for source in shipped]


def passes(words: list[str]) -> bool:
    done = subprocess.run(words, capture_output=True, text=True)
    if done.returncode != 0:
        print(done.stdout, done.stderr, flush=True)
    return done.returncode == 0


if __name__ == "__main__":
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(passes, commands(Path(sys.argv[1]))))
    sys.exit(not all(results))
