"""Finds the chip that exported kernels were made for. Each one's head names it."""

import re
from collections.abc import Iterable
from pathlib import Path

from ascsim import _engine

_HEAD = re.compile(rb"// The asc2 kernel .*\n(?://.*\n)*?// Chip: +(\w+)")
_INCLUDE = re.compile(rb'^#include "([\w./-]+\.asc)"', re.MULTILINE)


def _read(file: Path) -> bytes:
    return file.read_bytes() if file.suffix.lower() in (".asc", ".cpp") and file.is_file() else b""


def exported_for(files: Iterable[Path]) -> _engine.Chip | None:
    """The chip of the first exported kernel among the files and those that they include."""
    for file in files:
        text = _read(file)
        for kernel in [text, *(_read(file.parent / name.decode()) for name in _INCLUDE.findall(text))]:
            if head := _HEAD.search(kernel):
                return _engine.find_chip(head[1].decode())
    return None
