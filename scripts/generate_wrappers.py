"""Writes the element-wise calls of Ascend C and asc2 from the rows of src/base/vector_op.h, the regular
calls of the C API and the raw builtins from the tables in wrappers/, and the library's host headers from its contracts.

Run it after changing one of those. With --check it writes nothing, and fails if a file is out of date.
"""

from __future__ import annotations

import argparse
import sys

from wrappers.for_asc2 import functions_module, methods_module
from wrappers.for_ascendc import calls_header, pointers_header
from wrappers.for_library import library_files
from wrappers.for_pointers import pointer_headers
from wrappers.for_registers import register_headers
from wrappers.rows import ROOT, read_rows


def generated_files() -> dict[str, str]:
    rows = read_rows()
    in_asc2 = [row for row in rows if row.is_in_asc2]
    return {
        "include/ascsim/basic/elementwise.h": calls_header(
            "The element-wise instructions, by count and by mask.",
            "ascsim/basic/algorithms.h",
            [row for row in rows if not row.is_library],
        ),
        "include/ascsim/lib/elementwise.h": calls_header(
            "The library's element-wise routines.",
            "ascsim/lib/elementwise_call.h",
            [row for row in rows if row.is_library],
        ),
        "include/ascsim/basic/call_pointers.h": pointers_header(rows),
        "python/asc2/_operations/elementwise.py": functions_module(in_asc2),
        "python/asc2/_values/elementwise_methods.py": methods_module(in_asc2),
        **library_files(rows),
        **{f"include/ascsim/{name}": text for name, text in (pointer_headers() | register_headers()).items()},
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="only check that the files are current")
    only_checks = parser.parse_args().check
    files = {ROOT / name: text for name, text in generated_files().items()}
    stale = [path for path, text in files.items() if not path.exists() or path.read_text() != text]
    if stale and only_checks:
        sys.exit(f"out of date: {', '.join(map(str, stale))}\nrun scripts/generate_wrappers.py")
    for path in stale:
        path.write_text(files[path])


if __name__ == "__main__":
    main()
