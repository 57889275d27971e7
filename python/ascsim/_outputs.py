"""Writes results without losing a user's files: only our own, unchanged output is ever replaced."""

import contextlib
import hashlib
import json
import os
import re
import shutil
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

IsOurs = Callable[[Path], bool]


def _is_stream(path: Path) -> bool:
    """Such as a pipe, or /dev/stdout wherever that leads. We append to it, so nothing is lost."""
    is_descriptor = re.fullmatch(r"/dev/(stdout|stderr|fd/\d+)|/proc/self/fd/\d+", str(path))
    return bool(is_descriptor) or path.is_char_device() or path.is_fifo()


def check_folder(folder: Path) -> None:
    """Refuses a folder that cannot be written to. It need not exist yet."""
    nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        raise NotADirectoryError(f"{nearest} is not a folder that can be written to; name another")


def check_output(path: Path, inputs: Iterable[str | Path], is_ours: IsOurs) -> None:
    """Refuses a file that cannot be written, that is one of the inputs, or whose content `is_ours` rejects."""
    if _is_stream(path):
        return
    if not path.parent.is_dir():
        raise FileNotFoundError(f"there is no folder {path.parent} to write {path.name} in")
    with contextlib.suppress(FileNotFoundError):
        path.stat()  # For a loop of links it raises OSError, where `resolve` would raise RuntimeError.
    exists = path.exists()
    if path.is_dir() or not os.access(path.resolve().parent, os.W_OK) or (exists and not os.access(path, os.W_OK)):
        raise PermissionError(f"{path} is not a file that can be written to")
    if not exists:
        return
    if any(os.path.exists(each) and path.samefile(each) for each in inputs):
        raise FileExistsError(f"{path} is an input of this command, and would be lost; name another output")
    if path.stat().st_size > 0 and not is_ours(path):
        raise FileExistsError(
            f"{path} would be lost: it is not an earlier output of this kind, or it has changed since; "
            "delete it, or name another output"
        )


def write_output(path: Path, content: bytes) -> None:
    """The file appears whole or not at all. Call `check_output` first."""
    if _is_stream(path):
        with path.open("ab") as stream:
            stream.write(content)
        return
    path = path.resolve()
    draft = path.with_name(f".ascsim-{os.urandom(8).hex()}")
    try:
        draft.write_bytes(content)
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _head(path: Path, size: int = 4096) -> bytes:
    with path.open("rb") as file:
        return file.read(size)


def is_compiled(path: Path) -> bool:
    """Whether it is an object file, a library or a program."""
    return _head(path).startswith((b"\x7fELF", b"!<arch>\n"))


def is_make_rule(path: Path) -> bool:
    """Whether it is a dependency file: one rule with no recipe, and perhaps an empty rule for each header."""
    first, *rest = path.read_bytes().replace(b"\\\n", b" ").split(b"\n")
    return re.match(rb"[^#].*: ", first) is not None and all(not line or line.endswith(b":") for line in rest)


def is_dumped_json(path: Path, keys: list[str], *, end: str = "", **layout: Any) -> bool:
    """Whether it is an object of version 1 with just those keys, exactly as `json.dumps` lays it out."""
    if not re.match(rb'\{\s*"version": ?1,', _head(path)):
        return False
    content = path.read_bytes()
    try:
        value = json.loads(content)
    except ValueError:
        return False
    return list(value) == keys and (json.dumps(value, **layout) + end).encode() == content


class Checksum:
    """A file's checksum, kept near the start of that file, so that it survives copying and moving."""

    def __init__(self, kind: str) -> None:
        self._label = f"ascsim-{kind}-sha256:"
        self.blank = self._label + "0" * 64
        """Put this into the content, and then call `fill`."""

    def fill(self, content: bytes) -> bytes:
        return content.replace(self.blank.encode(), (self._label + hashlib.sha256(content).hexdigest()).encode(), 1)

    def matches(self, path: Path) -> bool:
        found = re.search(f"{self._label}[0-9a-f]{{64}}".encode(), _head(path, 1 << 20))
        if found is None:
            return False
        content = path.read_bytes()
        return self.fill(content.replace(found[0], self.blank.encode(), 1)) == content
