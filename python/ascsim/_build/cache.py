"""Files that are kept by content. Each appears whole or not at all, so builds may race or be interrupted."""

import contextlib
import fcntl
import hashlib
import json
import os
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

_VERSION = 2
# Some file systems keep times this coarsely, so a file that is younger can change without a new time.
_TIME_GRAIN_NS = 2 * 10**9


class Inputs(NamedTuple):
    """What a result was made from."""

    files: set[str]
    names: dict[str, dict[str, bool]]
    """For each folder, the names that were or could have been looked up in it, and whether they exist."""


def folder() -> Path:
    caches = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    path = Path(os.environ.get("ASCSIM_CACHE") or Path(caches, "ascsim")).absolute()
    path.mkdir(parents=True, exist_ok=True)
    return path


def digest(*parts: object) -> str:
    """Of values whose `repr` says all about them."""
    return hashlib.sha256(repr(parts).encode(errors="surrogatepass")).hexdigest()[:32]


def content(path: str | Path) -> str | None:
    try:
        with open(path, "rb") as file:
            return hashlib.sha256(file.read()).hexdigest()[:32]
    except OSError:
        return None


def status(path: str | Path) -> list[int] | None:
    """It changes when the file does. The last number is the time of that change, which no tool can set back."""
    try:
        found = os.stat(path)
    except OSError:
        return None
    return [found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns]


def listing(path: str) -> set[str]:
    try:
        return set(os.listdir(path))
    except OSError:
        return set()


@contextlib.contextmanager
def locked(key: str) -> Iterator[None]:
    """Makes other threads and processes with that key wait, so that they do not repeat the work."""
    with (folder() / f"{key}.lock").open("w") as file:
        with contextlib.suppress(OSError):  # Some network file systems have no locks, and the result is right without.
            fcntl.flock(file, fcntl.LOCK_EX)
        yield


def publish(path: Path, write: Callable[[Path], object]) -> Path:
    draft = path.with_name(f".{os.urandom(8).hex()}{path.suffix}")
    try:
        write(draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    return path


def made(name: str, write: Callable[[Path], object]) -> Path:
    """The file of that name, which must be a digest of all that decides its content."""
    path = folder() / name
    if path.exists():
        return path
    with locked(name):
        return path if path.exists() else publish(path, write)


def _is_current(record: Any) -> bool:
    return (
        record["version"] == _VERSION
        and all(
            (seen is not None and status(path) == seen) or content(path) == hashed
            for path, (seen, hashed) in record["files"].items()
        )
        and all(
            listing(path).intersection(present + absent) == set(present)
            for path, (present, absent) in record["folders"].items()
        )
    )


def _recorded(record_path: Path) -> Path | None:
    try:
        record = json.loads(record_path.read_text())
        result: Path = record_path.with_name(record["result"])
        return result if result.exists() and _is_current(record) else None
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return None


def _record(record_path: Path, result: Path, inputs: Inputs, started: int) -> None:
    files = {}
    for path in inputs.files:
        hashed, seen = content(path), status(path)
        if seen is None or seen[-1] >= started:
            return  # It has changed meanwhile, so it may not be what was read.
        files[path] = [seen if seen[-1] < started - _TIME_GRAIN_NS else None, hashed]
    folders = {
        path: [[name for name in names if names[name] == exists] for exists in (True, False)]
        for path, names in inputs.names.items()
    }
    text = json.dumps({"version": _VERSION, "result": result.name, "files": files, "folders": folders})
    publish(record_path, lambda path: path.write_text(text))


def cached(recipe: object, make: Callable[[], tuple[Path, Inputs | None]]) -> Path:
    """What `make` gave for that recipe, as long as its inputs have not changed.

    `make` returns a file in the cache's folder, and its inputs, or None if they cannot be listed.
    """
    key = digest(recipe)
    record_path = folder() / f"{key}.json"
    if result := _recorded(record_path):
        return result
    with locked(key):
        if result := _recorded(record_path):
            return result
        started = time.time_ns()
        result, inputs = make()
        if inputs is not None:
            _record(record_path, result, inputs, started)
        return result
