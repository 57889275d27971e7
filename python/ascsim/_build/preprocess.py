"""Preprocesses a source for one image, and finds out what that read."""

import codecs
import enum
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ascsim import _engine
from ascsim._build import cache
from ascsim._build.compiler import Compiler, UnusableCompilerError, decode, encode
from ascsim._build.flags import vendor_macros
from ascsim._build.source_text import CHANGE_OF_FILE
from ascsim._build.toolchain import INCLUDE_DIRS, OUR_HEADER_PREFIXES
from ascsim._build.variant import CSource, Variant
from ascsim._errors import BuildError


class Image(enum.Enum):
    """The value is that of `g_coreType`."""

    HOST = 0
    CUBE = 1
    VECTOR = 2


class Preprocessed(NamedTuple):
    text: str
    is_clang: bool
    search_path: list[str]
    """With the folders that do not exist."""
    files: dict[str, bool]
    """Each file that was read, and whether it is the system's or ours."""


# Kernels are written for clang, pun types freely, and must round and wrap as on the chip.
_LANGUAGE = ["-fpermissive", "-fno-strict-aliasing", "-ffp-contract=off", "-fwrapv", "-Wno-narrowing", "-fno-lto"]
# These would add code to a device image that its hooks would watch, or would undo what the build relies on.
_NOT_FOR_DEVICES = ("-O", "-g", "-fsanitize", "--coverage", "-fprofile", "-ftest-coverage", "-pg")
_SEARCH_REPORT = re.compile(
    r"^(?:clang -cc1 version.*\n|ignoring (?:nonexistent|duplicate) directory .*\n|  as it is a non-system.*\n"
    r'|#include "\.\.\." search starts here:\n(?:.*\n)*?End of search list\.\n)',
    re.MULTILINE,
)
_HAS_INCLUDE = re.compile(rb'__has_include(?:_next)?\s*\(\s*(?:"([^"\n]+)"|<([^>\n]+)>|\w)')


def compiler_flags(variant: Variant, image: Image) -> list[str]:
    """For preprocessing and compiling alike."""
    given = [*variant.flags, *(variant.host_flags if image is Image.HOST else variant.device_flags)]
    # Our headers need C++20 or later.
    standard = next((flag for flag in reversed(given) if flag.startswith("-std=")), "-std=c++20")
    standard = re.sub(r"\+\+(?!2).*", "++20", standard)
    if image is Image.HOST:
        return [*given, standard, *_LANGUAGE]
    # One level, so that every build sees the same accesses. -O0 is for debuggers.
    is_debugged = [flag for flag in given if flag.startswith("-O")][-1:] == ["-O0"]
    has_variables = is_debugged and [flag for flag in given if flag.startswith("-g")][-1:] not in ([], ["-g0"])
    kept = [flag for flag in given if not flag.startswith(_NOT_FOR_DEVICES)]
    level = ["-O0" if is_debugged else "-O1", "-gdwarf-4", "-g2" if has_variables else "-g1"]
    return [*kept, standard, *_LANGUAGE, *level, "-fPIC"]


def c_flags(variant: Variant) -> list[str]:
    """One command may compile both languages, so a C++ standard is not meant for C."""
    return [flag for flag in (*variant.flags, *variant.host_flags) if not re.match(r"-std=\w+\+\+", flag)]


def _macros(variant: Variant, image: Image) -> Iterator[str]:
    number, generation = vendor_macros(variant.npu_arch)
    yield from (f"ASCSIM_NPU_ARCH={variant.npu_arch}", "__CCE__")
    # The vendor's CPU mode compiles a source once, and so its host code sees the chip too.
    if image is not Image.HOST or variant.defines("ASCENDC_CPU_DEBUG"):
        yield from (f"__NPU_ARCH__={variant.npu_arch}", f"__CCE_AICORE__={number}", f"__DAV_{generation}__")
    if image is not Image.HOST:
        core = "CUBE" if image is Image.CUBE else "VEC"
        yield from ("ASCSIM_DEVICE_IMAGE", f"__DAV_{core}__", f"__DAV_{generation}_{core}__")


def refuse_wide_text(path: str | Path) -> None:
    """Compilers give a page of errors for UTF-16, or skip its zero bytes and compile something else."""
    with open(path, "rb") as file:
        start = file.read(4)
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or re.match(rb"\0[^\0]\0|[^\0]\0[^\0]\0", start):
        raise BuildError(f"{_engine.printable(str(path))}: error: the file is in UTF-16; save it as UTF-8")


def _files_read(text: str) -> dict[str, bool]:
    files = {}
    for marker in CHANGE_OF_FILE.finditer(text):
        flags = marker["flags"].split()
        if flags[:1] == ["1"] and not marker["file"].startswith("<"):
            name = marker["file"]
            if "\\" in name:
                name = decode(encode(name).decode("unicode_escape").encode("latin-1"))
            files[name] = "3" in flags
    return files


def _our_folders(flags: Iterable[str]) -> list[str | Path]:
    """Projects name the toolkit's `include/`, which links to our headers. The build knows them only by their own paths.

    A compiler ignores `-I` for a folder that is also a system folder, so those folders are searched after ours.
    """
    named = [flag[2:] for flag in flags if flag.startswith("-I")] + os.environ.get("CPATH", "").split(os.pathsep)
    return [*INCLUDE_DIRS, *(folder for folder in named if Path(folder, "ascsim/dialect.h").is_file())]


def preprocess(
    compiler: Compiler,
    source: Path,
    variant: Variant,
    image: Image,
    *,
    with_dialect: bool,
    includes: Iterable[str] = (),
) -> Preprocessed:
    """Without the dialect, the source gets only the empty qualifiers, and none of our declarations."""
    header = "ascsim/dialect.h" if with_dialect else "ascsim/qualifiers.h"
    is_c = isinstance(source, CSource)
    flags = [*variant.preprocessor_flags, *(c_flags(variant) if is_c else compiler_flags(variant, image))]
    has_succeeded, text, messages = compiler.call(
        *("-E", "-Wp,-v", *([] if is_c else ["-include", header])),
        *(word for name in includes for word in ("-include", name)),
        *(f"-D{macro}" for macro in _macros(variant, image)),
        *(f"-isystem{folder}" for folder in _our_folders(flags)),
        *flags,
        *([] if image is Image.HOST else ["-U_FORTIFY_SOURCE"]),  # Its checked copies would bypass the hooks.
        *("-x", "c" if is_c else "c++", source),
    )
    report = "".join(_SEARCH_REPORT.findall(messages))
    messages = _SEARCH_REPORT.sub("", messages)
    files = {str(source): False} | _files_read(text)
    for path, is_system in files.items():
        if not is_system and os.path.isfile(path):
            refuse_wide_text(path)
    if wide := re.search(r"byte order mark detected in '(.*)'", messages):
        refuse_wide_text(wide[1])
    if not has_succeeded and "ascsim needs" in messages:
        raise UnusableCompilerError(f"{compiler.command[0]}: error: ascsim needs g++ 12 or clang 14, with libstdc++")
    compiler.conclude(has_succeeded, messages)
    if not report and not text.startswith("#"):
        raise compiler.only_printed()
    folders = re.findall(r'^(?: (?! )|ignoring nonexistent directory ")(.*?)"?$', report, re.MULTILINE)
    return Preprocessed(text, "clang -cc1" in report, folders, files)


def may_test_core_macros(result: Preprocessed, variant: Variant) -> bool:
    """If not, preprocessing for the other kind of core would give the same text."""
    others = [path for path in result.files if "/include/c++/" not in path and not path.startswith(OUR_HEADER_PREFIXES)]
    others = [path for path in others if os.path.isfile(path)]
    return "__DAV_" in repr(variant) or any(b"__DAV_" in Path(path).read_bytes() for path in others)


def inputs_of(results: Iterable[Preprocessed], variant: Variant) -> cache.Inputs | None:
    """The files that were read, and every place where a new file could change what is read.

    Returns None if only preprocessing again can tell.
    """
    files: dict[str, bool] = {}
    folders: set[str] = set()
    for result in results:
        files |= result.files
        folders.update(folder.rstrip("/") for folder in result.search_path)
    # A name in quotes is looked up beside the file that has it, and one given to -include in the working directory.
    installed = ("/usr/include/", "/usr/lib/", "/usr/bin/../", *OUR_HEADER_PREFIXES)
    folders.update(os.path.dirname(path) for path in files if not path.startswith(installed))
    if {"-include", "-imacros"}.intersection(variant.preprocessor_flags):
        folders.add(".")
    names = {path[len(folder) + 1 :] for path in files for folder in folders if path.startswith(folder + "/")}
    for path, is_system in files.items():
        data = Path(path).read_bytes() if os.path.isfile(path) else b""
        asked = [decode(quoted or angled) for quoted, angled in _HAS_INCLUDE.findall(data)]
        if not is_system and ("" in asked or re.search(rb"__(DATE|TIME|TIMESTAMP)__", data)):
            return None
        names.update(filter(None, asked))

    listings: dict[str, set[str]] = {}
    looked_up: dict[str, dict[str, bool]] = {}
    for folder in folders:
        for name in names:
            place = "/" if name.startswith("/") else folder
            for part in filter(None, name.split("/")):
                if part not in (".", ".."):
                    if place not in listings:
                        listings[place], looked_up[place] = cache.listing(place), {}
                    looked_up[place][part] = part in listings[place]
                    if not looked_up[place][part]:
                        break
                place = f"{place}/{part}"
    return cache.Inputs(set(files), looked_up)
