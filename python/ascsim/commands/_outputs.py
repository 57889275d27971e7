"""Places that a command will write to. They are refused before the program runs, so that no run is wasted."""

import os
from pathlib import Path


def require_folder(folder: Path) -> None:
    """It need not exist yet."""
    nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        raise ValueError(f"{nearest} is not a folder that can be written to; name another with -o")


def require_file(file: Path) -> None:
    if not file.parent.is_dir():
        raise ValueError(f"there is no folder {file.parent} to write {file.name} in")
    if file.is_dir() or not os.access(file if file.exists() else file.parent, os.W_OK):
        raise ValueError(f"{file} is not a file that can be written to")
