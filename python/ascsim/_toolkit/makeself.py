"""The last step of a project that packs itself with CPack and the toolkit's `makeself.cmake`."""

from collections.abc import Sequence
from pathlib import Path

from ascsim._toolkit.installer import write_installer


def main(words: Sequence[str]) -> int:
    """The arguments are CPack's staging folder, and each place for the installer."""
    staged, *outputs = map(Path, words)
    [library] = staged.glob("packages/vendors/*/op_api")
    for output in outputs:
        output.parent.mkdir(parents=True, exist_ok=True)
        write_installer(library.parent, library.parent.name, output)
    return 0
