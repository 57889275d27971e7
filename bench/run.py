"""Runs the `rows()` of every bench_*.py here, or of those named: `make bench ONLY="cube vector"`."""

import argparse
import importlib
import re
from pathlib import Path

import numpy  # noqa: F401  (loads the BLAS that threadpoolctl looks for)
import threadpoolctl
import torch
from harness import THREADS

import asc2
from ascsim import _engine

PAGE = Path(__file__).parents[1] / "docs" / "performance.md"


def describe_host():
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    blas = next(pool for pool in threadpoolctl.threadpool_info() if pool["user_api"] == "blas")
    return (
        f"Host: {processor[1] if processor else 'unknown processor'}, {THREADS} threads, {_engine.simd_target()}. "
        f"Peers: {blas['internal_api']} {blas['version']} ({blas.get('architecture')}), torch {torch.__version__}."
    )


def write_section(name, text):
    """Replaces what the page has between the two marks of that name."""
    before, opening, rest = PAGE.read_text().partition(f"<!-- bench {name} -->\n")
    _, closing, after = rest.partition("<!-- end -->")
    if not closing:
        raise SystemExit(f"{PAGE.name} has no section that is marked `<!-- bench {name} -->`")
    PAGE.write_text(f"{before}{opening}{text}\n{closing}{after}")


def main():
    groups = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", default=groups)
    parser.add_argument("--write", action="store_true", help=f"put the results into {PAGE.name}")
    options = parser.parse_args()

    torch.set_num_threads(THREADS)
    threadpoolctl.threadpool_limits(THREADS)
    print(describe_host())
    if options.write:
        write_section("host", describe_host())
    for name in options.groups:
        print(f"\n{name}")
        asc2.set_platform("Model")  # The group before may have chosen another chip.
        table = ["| Work | Result | Goal |", "|---|--:|--:|"]
        for row in importlib.import_module(f"bench_{name}").rows():
            print(f"  {row}", flush=True)
            table.append(row.markdown())
        if options.write:
            write_section(name, "\n".join(table))


if __name__ == "__main__":
    main()
