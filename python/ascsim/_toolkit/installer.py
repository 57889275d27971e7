"""`custom_opp_*.run`: a shell script with a zip archive of an operator package after it."""

import argparse
import io
import json
import os
import shlex
import shutil
import sys
import tempfile
import zipfile
from collections.abc import Sequence
from pathlib import Path

from ascsim._build import cache
from ascsim._outputs import check_output, write_output
from ascsim._toolkit.home import toolkit_home

_VERSION = 1
_MANIFEST = "ascsim-package.json"
_START = b"#!/bin/sh\n# An operator package for ascsim. It does not run on a card.\n"
_PRIORITY = "load_priority="


def _checksums(folder: Path) -> dict[str, str | None]:
    files = sorted(path for path in folder.rglob("*") if path.is_file() and path != folder / _MANIFEST)
    return {str(path.relative_to(folder)): cache.content(path) for path in files}


def write_installer(folder: Path, vendor: str, output: Path) -> None:
    check_output(output, [], lambda path: path.read_bytes().startswith(_START))
    content = io.BytesIO()
    content.write(_START + os.fsencode(f'exec {shlex.quote(sys.executable)} -m ascsim._toolkit install "$0" "$@"\n'))
    with zipfile.ZipFile(content, "a", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.writestr(_MANIFEST, json.dumps({"version": _VERSION, "vendor": vendor}))
        for name in _checksums(folder):
            archive.write(folder / name, name)
    write_output(output, content.getvalue())
    output.chmod(0o755)


def _check_replaceable(target: Path) -> None:
    if not target.exists():
        return
    manifest = target / _MANIFEST
    ours = json.loads(manifest.read_text())["files"] if manifest.exists() else {}
    for name, checksum in _checksums(target).items():
        if ours.get(name) != checksum:
            raise FileExistsError(
                f"{target / name} would be lost: no ascsim package installed it, or it has changed since; "
                "move it away, or give another --install-path"
            )


def _put_first(vendor: str, config: Path) -> None:
    """Bindings look for an operator in the packages that this line names, in its order."""
    lines = config.read_text().splitlines() if config.exists() else []
    listed = [name for line in lines if line.startswith(_PRIORITY) for name in line.removeprefix(_PRIORITY).split(",")]
    first = _PRIORITY + ",".join(dict.fromkeys(filter(None, [vendor, *listed])))
    write_output(config, "\n".join([first, *(line for line in lines if not line.startswith(_PRIORITY)), ""]).encode())


def _set_env_script(target: Path) -> bytes:
    paths = {"ASCEND_CUSTOM_OPP_PATH": target, "LD_LIBRARY_PATH": target / "op_api" / "lib"}
    return os.fsencode(
        "".join(f'export {name}={shlex.quote(str(path))}"${{{name}:+:${name}}}"\n' for name, path in paths.items())
    )


def main(words: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog=Path(words[0]).name, description="Installs an operator package for ascsim.")
    parser.add_argument("--install-path", type=Path, metavar="DIR", help="install into DIR/vendors")
    parser.add_argument("--quiet", "--force", "--install", action="store_true", help="it asks nothing in any case")
    options = parser.parse_args(words[1:])
    # Never ASCEND_OPP_PATH itself: in a shell without `ascsim env`, that is a real toolkit's.
    vendors = (options.install_path or toolkit_home() / "opp").absolute() / "vendors"

    with zipfile.ZipFile(words[0]) as archive:
        manifest = json.loads(archive.read(_MANIFEST))
        if manifest["version"] != _VERSION:
            raise ValueError(f"{words[0]} is from a newer ascsim; build it again")
        target = vendors / Path(manifest["vendor"]).name
        _check_replaceable(target)
        vendors.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=vendors) as staging:
            draft = Path(staging, "package")
            archive.extractall(draft)
            (draft / "bin").mkdir(exist_ok=True)
            (draft / "bin" / "set_env.bash").write_bytes(_set_env_script(target))
            (draft / _MANIFEST).write_text(json.dumps(manifest | {"files": _checksums(draft)}))
            if target.exists():
                shutil.rmtree(target)
            draft.rename(target)
    if options.install_path is None:
        _put_first(target.name, vendors / "config.ini")
    else:
        print(f"To use it: source {shlex.quote(str(target / 'bin' / 'set_env.bash'))}")
    print("SUCCESS")
    return 0
