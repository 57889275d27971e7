"""A project as it was when it was loaded or built.

Kernels are compiled on demand, and must match the host code even if their files have changed or gone since.
"""

import base64
import json
import os
import re
import tempfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from ascsim._build import cache
from ascsim._errors import BuildError
from ascsim._operator.project import Project

_VERSION = 1
# With every branch of every `#if`, and with comments, so it finds more than any one build reads.
_INCLUDE = re.compile(rb'#\s*include\s*["<]([^">\r\n]+)[">]')
_HEADER_SUFFIXES = (".h", ".hpp", ".inc", ".inl")


def _reachable(sources: Iterable[str], flags: Iterable[str], project: Project) -> Iterator[tuple[str, bytes]]:
    folders = [flag[2:] for flag in flags if flag.startswith("-I")]
    pending = list(sources)
    seen = set(pending)
    while pending:
        path = pending.pop()
        data = Path(path).read_bytes()
        yield path, data
        for name in map(os.fsdecode, _INCLUDE.findall(data)):
            places = [os.path.join(folder, name) for folder in (os.path.dirname(path), *folders)]
            sibling, _, rest = name.lstrip("./").partition("/")
            places += [os.path.join(project.siblings[sibling], rest)] if sibling in project.siblings else []
            found = next((os.path.normpath(place) for place in places if os.path.isfile(place)), None)
            if found and found not in seen:
                seen.add(found)
                pending.append(found)


def _has_content(path: str, data: bytes) -> bool:
    try:
        return Path(path).read_bytes() == data
    except OSError:
        return False


@dataclass(frozen=True)
class Snapshot:
    project: Project
    files: dict[str, bytes]

    @classmethod
    def take(cls, project: Project) -> "Snapshot":
        for path in (*project.host_sources, *project.kernel_sources):
            if not os.path.isfile(path):
                raise BuildError(f"{path}: error: there is no such file")
        kernel_flags = [*project.kernel_flags, *(word for words in project.operator_flags.values() for word in words)]
        # A macro may name a header, so those beside the kernels are all kept.
        beside = {
            str(file)
            for folder in {Path(path).parent for path in project.kernel_sources}
            for file in folder.iterdir()
            if file.suffix in _HEADER_SUFFIXES and file.is_file()
        }
        files = dict(_reachable(project.host_sources, project.host_flags, project))
        files |= _reachable([*project.kernel_sources, *beside], kernel_flags, project)
        return cls(project, dict(sorted(files.items())))

    def mentions(self, pattern: bytes) -> bool:
        return any(re.search(pattern, data) for data in self.files.values())

    def on_disk(self) -> Project:
        """The project itself while its files are unchanged, so that messages name them; else a copy in the cache."""
        if all(_has_content(path, data) for path, data in self.files.items()):
            return self.project
        root = cache.folder() / f"{cache.digest(self.files)}.sources"
        with cache.locked(root.name):
            if not root.exists():
                draft = Path(tempfile.mkdtemp(dir=root.parent, prefix="."))
                for path, data in self.files.items():
                    file = draft / os.path.abspath(path).lstrip("/")
                    file.parent.mkdir(parents=True, exist_ok=True)
                    file.write_bytes(data)
                draft.rename(root)
        copy = self.project.moved(lambda path: f"{root}{os.path.abspath(path)}")
        for flag in (*copy.host_flags, *copy.kernel_flags):
            if flag.startswith("-I"):
                os.makedirs(flag[2:], exist_ok=True)  # A header may be found through its `..`.
        return copy


def pack(snapshots: Sequence[Snapshot], projects_by_type: dict[str, int]) -> str:
    """Text for a library to carry. It has only letters, digits and "+/="."""
    files = {path: base64.b64encode(data).decode() for each in snapshots for path, data in each.files.items()}
    projects = [{"project": asdict(each.project), "files": list(each.files)} for each in snapshots]
    record = {"version": _VERSION, "operators": projects_by_type, "projects": projects, "files": files}
    return base64.b64encode(zlib.compress(json.dumps(record).encode())).decode()


def unpack(text: bytes, operator_type: str) -> Snapshot:
    record = json.loads(zlib.decompress(base64.b64decode(text)))
    if record["version"] != _VERSION:
        raise BuildError("the operator's library was built by a later ascsim; build it again with this one")
    entry = record["projects"][record["operators"][operator_type]]
    files = {path: base64.b64decode(record["files"][path]) for path in entry["files"]}
    return Snapshot(Project(**entry["project"]).moved(str), files)
