"""What host code sees of the library, from two sections of each file in include/ascsim/lib/contracts/.

The structs under `#ifdef ASCSIM_TILINGS` are copied. The functions under `#ifdef ASCSIM_HOST_FUNCTIONS` need C++20, so
the engine compiles them, and host code gets their declarations, which are valid as C++11.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from wrappers.for_ascendc import wrapped
from wrappers.rows import ROOT, Row

CONTRACTS = "ascsim/lib/contracts"
NOTICE = f"// Written by scripts/generate_wrappers.py from include/{CONTRACTS}/. Do not edit."

_SIZED_AS_GELU = ("FasterGelu", "FasterGeluV2")

_PUBLIC = re.compile(r"^namespace AscendC \{$(.*?)^\}  // namespace AscendC$", re.MULTILINE | re.DOTALL)
_PRIVATE = re.compile(r"^namespace \{$.*?^\}  // namespace$", re.MULTILINE | re.DOTALL)
# Our formatter starts each declaration at namespace scope, and nothing else, in the first column.
_DECLARATION = re.compile(
    r"^(?P<doc>(?:///.*\n)*)(?=\w)"
    r"(?:(?P<object>constexpr \w+Function \w+\{.*;)|(?P<start>\w+ \w+\()(?P<parameters>[^;]*?)\) \{|(?P<other>.*))",
    re.MULTILINE,
)

_TILING_HEADER = """\
#pragma once

{notice}
//
// The tiling structs of the library's routines, with the vendor's fields. Those that only lay out the vendor's scratch
// stay 0 here. Host code includes this header, so it is valid as C++11.

#include <stddef.h>
#include <stdint.h>
#include <string.h>

// Kernels name a field, and host code may use its accessors.
#define ASCSIM_FIELD(Type, name)           \\
  Type name = 0;                           \\
  Type get_##name() const {{ return name; }} \\
  void set_##name(Type ascsim_value) {{ name = ascsim_value; }}
#define ASCSIM_U32(name) ASCSIM_FIELD(uint32_t, name)
#define ASCSIM_I32(name) ASCSIM_FIELD(int32_t, name)
#define ASCSIM_U16(name) ASCSIM_FIELD(uint16_t, name)
#define ASCSIM_BYTES                                  \\
  size_t GetDataSize() const {{ return sizeof *this; }} \\
  void SaveToBuffer(void* to, size_t room) const {{ memcpy(to, this, room < sizeof *this ? room : sizeof *this); }}

namespace AscendC {{
namespace tiling {{
inline namespace routine_tilings {{

{structs}
}}  // namespace routine_tilings
}}  // namespace tiling
}}  // namespace AscendC

// Directives, so that a project can still give one of these names to a struct of its own.
using namespace AscendC::tiling::routine_tilings;
namespace optiling {{
using namespace AscendC::tiling::routine_tilings;
}}

#undef ASCSIM_FIELD
#undef ASCSIM_U32
#undef ASCSIM_I32
#undef ASCSIM_U16
#undef ASCSIM_BYTES
"""

_HOST_HEADER = """\
#pragma once

{notice}
//
// The host's functions that size the scratch of the library's routines and fill their tilings. A project may compile
// its host code as C++11, so they are defined in the engine.

#include "ascsim/lib/host_types.h"

// clang-format off
namespace AscendC {{

{declarations}
}}  // namespace AscendC
// clang-format on
"""

_DEFINITIONS = """\
{notice}

#include "library/arguments.h"

#define ASCSIM_HOST_FUNCTIONS
{includes}"""


def _sections(macro: str) -> dict[str, str]:
    """By the name of the file, for those that have this section."""
    section = re.compile(rf"^#ifdef {macro}\n(.*?)^#endif  // {macro}$", re.MULTILINE | re.DOTALL)
    paths = sorted((ROOT / "include" / CONTRACTS).glob("*.h"))
    return {path.name: text for path in paths if (text := "".join(section.findall(path.read_text())))}


def _qualified(code: str) -> str:
    """The engine has directives for these names, and a user's code must not."""
    code = re.sub(r"(?<![\w:])(Call|Platform|\w+Function)(?=[ &])", r"ascsim::tiling::\1", code)
    return re.sub(r"(?<![\w:])(\w+Tiling)(?=&)", r"tiling::\1", code)


def _declarations(file: str, section: str) -> Iterator[str]:
    for found in _DECLARATION.finditer(_PRIVATE.sub("", "".join(_PUBLIC.findall(section)))):
        if found["other"]:
            raise SystemExit(f"{file}: this is no host function, so put it in an anonymous namespace: {found[0]}")
        if found["object"]:
            yield f"{found['doc']}{_qualified(found['object'])}\n"
        else:
            parameters = _qualified(re.sub(r"/\*(\w+)\*/", r"\1", " ".join(found["parameters"].split())))
            yield f"{found['doc']}{wrapped(found['start'], parameters.split(', '), ');')}\n"


def _usual_functions(name: str, sections: str) -> str:
    """An element-wise operation gets these two, unless a section names a function after it."""
    if name in _SIZED_AS_GELU or re.search(rf"\bGet{name}(?:MaxMin)?TmpSize\b", sections):
        return ""
    kinds = {"SizeFunction": "MaxMinTmpSize", "FactorFunction": "TmpBufferFactorSize"}
    return "".join(_qualified(f'constexpr {kind} Get{name}{end}{{"{name}"}};\n') for kind, end in kinds.items())


def library_files(rows: list[Row]) -> dict[str, str]:
    sections = _sections("ASCSIM_HOST_FUNCTIONS")
    operations = sorted({row.tensors.name for row in rows if row.is_library})
    usual = [_usual_functions(name, "".join(sections.values())) for name in operations]
    groups = {"the rows of src/base/vector_op.h": "".join(usual)}
    groups |= {f"contracts/{file}": "".join(_declarations(file, text)) for file, text in sections.items()}
    declarations = "\n".join(f"// From {origin}\n\n{text}" for origin, text in groups.items())
    structs = "\n".join(_sections("ASCSIM_TILINGS").values())
    includes = "".join(f'#include "{CONTRACTS}/{file}"\n' for file in sections)
    return {
        "include/ascsim/lib/tiling.h": _TILING_HEADER.format(notice=NOTICE, structs=structs),
        "include/ascsim/lib/host.h": _HOST_HEADER.format(notice=NOTICE, declarations=declarations),
        "src/library/functions.cpp": _DEFINITIONS.format(notice=NOTICE, includes=includes),
    }
