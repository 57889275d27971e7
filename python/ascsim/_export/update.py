"""Writes an export over an earlier one, without losing what the user has added or edited."""

import hashlib
import itertools
import json
import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from ascsim._outputs import check_folder, check_output, write_output

CMAKE_HEADING = "# Builds the exported kernels, and a program that repeats their launches and compares the results.\n"
_MANIFEST = "ascsim-export.json"
# One export writes all its files within about this many seconds.
_WRITING_TIME = 2


def _sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _read_manifest(path: Path) -> dict[str, str]:
    """The checksum of each file that exports have written; empty if that is no manifest."""
    try:
        match json.loads(path.read_bytes()):
            case {"version": 1, "sha256": dict(checksums), **others} if not others:
                return checksums
    except (FileNotFoundError, ValueError):
        pass
    return {}


def _files_without_checksums(folder: Path) -> set[str]:
    """The files of an export by release 0.1.0, which wrote no manifest, except those with a later modification time."""
    recipe, main, harness = (folder / name for name in ("CMakeLists.txt", "main.asc", "replay.h"))
    if not all(file.is_file() for file in (recipe, main, harness)):
        return set()
    if not recipe.read_bytes().startswith(CMAKE_HEADING.encode()):
        return set()
    text = main.read_text("utf-8", errors="replace")
    data = [f"data/{name}" for name in re.findall(r'"(\w+/\d+\.(?:before|after)\.bin)"', text)]
    names = [recipe.name, main.name, harness.name, *re.findall(r"^  \{  // (\w+\.asc)$", text, re.MULTILINE), *data]
    times = {name: (folder / name).stat().st_mtime for name in names if (folder / name).is_file()}
    # Large data take longer to write. They are written last.
    latest = min(times.values()) + _WRITING_TIME
    return {name for name, time in times.items() if time <= latest or name in data}


def _keep_copy(path: Path) -> Path:
    names = (f"{path.name}.bak{number or ''}" for number in itertools.count())
    return path.rename(next(copy for copy in map(path.with_name, names) if not os.path.lexists(copy)))


class Update:
    """New files for one folder. Making it raises an OSError if a user's file would be lost; `apply` then writes."""

    def __init__(self, folder: Path, files: Mapping[str, bytes], inputs: Sequence[Path]) -> None:
        check_folder(folder)
        self._folder = folder
        self._changed = {
            name: content
            for name, content in files.items()
            if not ((folder / name).is_file() and (folder / name).read_bytes() == content)
        }
        known = _read_manifest(folder / _MANIFEST)
        self._checksums = known | {name: _sha256(content) for name, content in files.items()}
        # Nothing proves that these are unchanged, so each gets a backup.
        self._unverified = set() if known else _files_without_checksums(folder)

        def is_ours(path: Path) -> bool:
            name = path.relative_to(folder).as_posix()
            if name == _MANIFEST:
                return bool(known)
            return name in self._unverified or known.get(name) == _sha256(path.read_bytes())

        for path in [folder / name for name in (*self._changed, _MANIFEST)]:
            check_folder(path.parent)
            if path.parent.exists():
                check_output(path, inputs, is_ours)

    def apply(self) -> list[Path]:
        """Returns the backups that it made."""
        backups = []
        for name, content in self._changed.items():
            path = self._folder / name
            if name in self._unverified:
                backups.append(_keep_copy(path))
            path.parent.mkdir(parents=True, exist_ok=True)
            write_output(path, content)
            if path.suffix == ".sh":
                path.chmod(path.stat().st_mode | 0o100)
        manifest = json.dumps({"version": 1, "sha256": self._checksums}, indent=1)
        write_output(self._folder / _MANIFEST, f"{manifest}\n".encode())
        return backups
