"""Runs clang-tidy on all C++ code: `python scripts/tidy.py BUILD_FOLDER`. Ascend C kernels are another language."""

import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from torch.utils.cpp_extension import include_paths

from ascsim._build.toolchain import INCLUDE_DIRS

ROOT = Path(__file__).resolve().parents[1]
TORCH_NPU = ROOT / "python/ascsim/_toolkit/packages/torch_npu"


def commands(build: Path) -> list[list[str]]:
    # The engine is checked in the units that it is built in, which saves reading its headers for each file.
    entries = json.loads((build / "compile_commands.json").read_text())
    ours = [entry["file"] for entry in entries if not re.search(r"nanobind-static|ascsim_version", entry["output"])]
    built = [["-p", str(build), file] for file in ours]
    # These are compiled on the user's machine.
    flags = [
        "-std=c++20",
        *(f"-isystem{path}" for path in [*INCLUDE_DIRS, ROOT / "include/op_common", *include_paths()]),
        f"-I{TORCH_NPU}/include",
    ]
    shipped = [*TORCH_NPU.glob("csrc/*.cpp"), *ROOT.glob("examples/*/op_host/*.cpp")]
    return built + [[str(source), "--", *flags] for source in shipped]


def passes(words: list[str]) -> bool:
    tidy = [str(Path(sys.executable).with_name("clang-tidy")), "--quiet", f"--config-file={ROOT / '.clang-tidy'}"]
    done = subprocess.run([*tidy, *words], capture_output=True, text=True)
    if done.returncode != 0:
        print(done.stdout, done.stderr, flush=True)
    return done.returncode == 0


if __name__ == "__main__":
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(passes, commands(Path(sys.argv[1]))))
    sys.exit(not all(results))
