"""Splits the standard headers and ours off a preprocessed source, and precompiles them.

They take most of a small file's compile time. The preamble is the text that they expanded to in this very source, so a
precompiled one is right whatever macros the user has defined.
"""

import contextlib
import functools
import os
import re
import tempfile
from collections.abc import Sequence
from pathlib import Path

from ascsim._build import cache
from ascsim._build.compiler import Compiler, encode
from ascsim._build.source_text import CHANGE_OF_FILE, CODE_LINE, only_code
from ascsim._build.toolchain import OUR_HEADER_PREFIXES, identity

# g++ reads stdc-predef.h before our first header, wherever its C library is. Conda's compilers have a `sysroot`.
_STANDARD = re.compile(
    r"/stdc-predef\.h$|/include/c\+\+/|(?:^|/sysroot)/usr/(?:lib/.*/)?include/(?:[^/]+/)??(?:sys/)?[^/]+$"
)
_CHANGES_LATER_CODE = re.compile(r"^#pragma (?:pack|GCC (?:visibility|optimize|target)|clang attribute)", re.MULTILINE)
# Each takes tens of megabytes.
_KEPT = 12


@functools.lru_cache(maxsize=3)  # Several steps ask about each image.
def split(text: str) -> tuple[str, str]:
    """Gives the preamble and the rest. Compiling one after the other means the same as compiling the text."""
    preamble, rest = ['# 1 "<headers>"\n'], []
    done = depth = braces = 0
    for marker in CHANGE_OF_FILE.finditer(text):
        flags = marker["flags"].split()
        if depth > 0:
            depth += ("1" in flags) - ("2" in flags)
            if depth == 0:
                # A header that is included again may leave only markers, which would change the key for nothing.
                if CODE_LINE.search(text, done, marker.start()):
                    preamble += [text[done : marker.start()], '# 1 "<headers>" 2\n']
                rest.append(f'# {marker["line"]} "{marker["file"]}"{marker["flags"].removeprefix(" 2")}')
                done = marker.end()
        elif "1" in flags and "3" in flags and not marker["file"].startswith("<"):
            between = text[done : marker.start()]
            code = only_code(between)
            braces += code.count("{") - code.count("}")
            is_independent = marker["file"].startswith(OUR_HEADER_PREFIXES) or _STANDARD.search(marker["file"])
            # Later headers may need one that stays, so they all stay.
            if braces != 0 or not is_independent or _CHANGES_LATER_CODE.search(between):
                break
            rest.append(between)
            done, depth = marker.start(), 1
    return "".join(preamble), "".join([*rest, text[done:]])


def _drop_old_ones() -> None:
    with contextlib.suppress(OSError):
        for path in sorted(cache.folder().glob("[!.]*.pch"), key=os.path.getmtime)[:-_KEPT]:
            path.unlink()


def _precompiled(compiler: Compiler, is_clang: bool, flags: Sequence[str], preamble: str) -> Path | None:
    """Precompiling costs more than it saves in one build, so it waits until a preamble comes a second time."""
    key = cache.digest(identity(), compiler.command, flags, preamble)
    seen = cache.folder() / f"{key}.seen"
    if not seen.exists():
        seen.touch()
        return None

    def write(path: Path) -> None:
        _drop_old_ones()
        options = (
            ["-fpch-instantiate-templates", "-Xclang", "-fmodules-embed-all-files"] if is_clang else ["-fpreprocessed"]
        )
        with tempfile.NamedTemporaryFile(suffix=".h") as file:
            Path(file.name).write_bytes(encode(preamble))
            compiler.run("-c", *flags, *options, "-undef", "-w", "-x", "c++-header", file.name, "-o", path)

    path = cache.made(f"{key}.pch", write)
    os.utime(path)
    return path


def compile_text(
    compiler: Compiler, is_clang: bool, flags: Sequence[str], preamble: str, rest: str, output: Path
) -> None:
    """Writes assembly or an object file, as the output's suffix says."""
    try:
        header = _precompiled(compiler, is_clang, flags, preamble)
    except OSError:
        header = None  # `ascsim cc` also works where the cache cannot be written.
    # The first marker names the main file.
    first, _, rest = rest.partition("\n")
    if header is None:
        options, text = [], f"{first}\n{preamble}{first}\n{rest}"
    elif is_clang:
        options = [
            word for option in ("-include-pch", str(header), "-fno-validate-pch") for word in ("-Xclang", option)
        ]
        text = f"{first}\n{rest}"
    else:
        name = str(header).replace("\\", "\\\\").replace('"', '\\"')
        options, text = [], f'{first}\n#pragma GCC pch_preprocess "{name}"\n{first}\n{rest}'
    compiler.run(
        "-S" if output.suffix == ".s" else "-c", *flags, *options, "-x", "c++-cpp-output", "-", "-o", output, given=text
    )
