"""Builds that are kept by content. Every file appears whole or not at all, so builds may race or be interrupted."""

import hashlib
import json
import os
import re
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ascsim._ascendc.toolchain import INCLUDE_DIRS, LIBRARY_DIR, Toolchain
from ascsim._errors import BuildError

_VERSION = 1


def _folder() -> Path:
    caches = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    folder = Path(os.environ.get("ASCSIM_CACHE") or Path(caches, "ascsim")).absolute()
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]


def _content(path: str | Path) -> str | None:
    try:
        with open(path, "rb") as file:
            return hashlib.sha256(file.read()).hexdigest()[:32]
    except OSError:
        return None


def _driver() -> list[str | None]:
    """The code that decides how a source is rewritten and compiled."""
    return [_content(Path(__file__).with_name(name)) for name in ("rewrite.py", "toolchain.py")]


def _publish(path: Path, write: Callable[[Path], object]) -> Path:
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        write(Path(folder, path.name))
        os.replace(Path(folder, path.name), path)
    return path


def _made(path: Path, write: Callable[[Path], object]) -> Path:
    return path if path.exists() else _publish(path, write)


def _read_depfile(path: Path) -> list[str]:
    rule = os.fsdecode(path.read_bytes()).replace("\\\n", " ").partition(":")[2]
    return [re.sub(r"\\([ #])|\$(\$)", r"\1\2", name) for name in re.findall(r"(?:\\ |\S)+", rule)]


def _shadows(source: Path, headers: Iterable[str], toolchain: Toolchain) -> set[str]:
    """Paths at which a new file could be included in place of one of the headers that are not the system's."""
    searched = [Path(flag[2:]) for flag in toolchain.preprocessor_flags if flag.startswith("-I")]
    roots = [source.parent, *searched, *INCLUDE_DIRS]
    names = {
        Path(header).relative_to(root) for header in headers for root in roots if Path(header).is_relative_to(root)
    }
    return {str(folder / name) for folder in [source.parent, *searched] for name in names}


def _object(source: Path, toolchain: Toolchain, exports: str | None) -> Path:
    compiler = os.stat(toolchain.compiler[0])
    recipe = (toolchain, compiler.st_size, compiler.st_mtime_ns, _driver(), LIBRARY_DIR)
    search_paths = [os.environ.get(name) for name in ("CPATH", "CPLUS_INCLUDE_PATH")]
    manifest_path = _folder() / f"{_digest(recipe, search_paths, source, exports)}.json"
    try:
        manifest = json.loads(manifest_path.read_text())
        known: Path = manifest_path.with_name(manifest["object"])
        if (
            manifest["version"] == _VERSION
            and known.exists()
            and all(_content(path) == content for path, content in manifest["inputs"].items())
        ):
            return known
    except (OSError, ValueError, KeyError, TypeError):
        pass  # There is no usable record, so build.

    started = time.time_ns()
    with tempfile.TemporaryDirectory() as folder:
        depfile = Path(folder, "depfile")
        text = toolchain.preprocess(source, ["-MD", "-MT", "object", "-MF", str(depfile)], exports=exports is not None)
        read = _read_depfile(depfile)
    inputs = {path: _content(path) for path in {*read, *_shadows(source, read, toolchain)}}
    # A file that changed meanwhile may not be what was read.
    is_settled = all(os.path.exists(path) and os.stat(path).st_mtime_ns < started for path in read)
    text += exports or ""
    built = _made(_folder() / f"{_digest(recipe, text)}.o", lambda path: toolchain.compile(text, path))
    if is_settled:
        record = json.dumps({"version": _VERSION, "object": built.name, "inputs": inputs})
        _publish(manifest_path, lambda path: path.write_text(record))
    return built


def build(sources: Sequence[Path], toolchain: Toolchain, exports: str | None = None) -> Path:
    """A program; or with `exports`, code that follows the first source, a library for `ascsim.load`."""
    for source in sources:
        if not source.is_file():
            raise BuildError(f"{source}: error: there is no such file")
    endings = [exports] + [None if exports is None else ""] * (len(sources) - 1)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        objects = list(pool.map(lambda source, ending: _object(source.absolute(), toolchain, ending), sources, endings))
    inputs: list[str | Path] = [*objects] if exports is None else ["-shared", *objects]
    return _made(
        _folder() / f"{_digest(inputs)}{'.bin' if exports is None else '.so'}",
        lambda path: toolchain.link(inputs, path),
    )
