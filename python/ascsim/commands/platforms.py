"""List the chips."""

import argparse

from ascsim import _engine
from ascsim._engine import Memory

_MEMORIES = [Memory.UB, Memory.L1, Memory.L0A, Memory.L0B, Memory.L0C]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Choose one with --platform or ASCSIM_PLATFORM. Memories are in KiB, and * marks the current chip. "
        "On the 950, Ascend C may use 8 KiB more of UB than asc2."
    )


def execute(arguments: argparse.Namespace) -> int:
    rows: list[list[object]] = [
        ["  platform", "npu-arch", "cube", "vector", "MHz", *(memory.name for memory in _MEMORIES)]
    ]
    for chip in map(_engine.find_chip, _engine.chip_names()):
        mark = "*" if chip.name == _engine.current_chip_name() else " "
        sizes = [chip.capacity(memory) // 1024 for memory in _MEMORIES]
        rows.append(
            [
                f"{mark} {chip.name}",
                f"dav-{chip.npu_arch}",
                chip.cube_cores,
                chip.vector_cores,
                chip.megahertz,
                *sizes,
            ]
        )
    for name, arch, *numbers in rows:
        print(f"{name:<20}{arch:<8}" + "".join(f"{number:>8}" for number in numbers))
    return 0
