"""The header that a kernel is compiled after: the macros of one signature and key, and the tiling structs."""

import re
from collections.abc import Iterator, Sequence

from ascsim import _engine
from ascsim._operator.scan import Marks
from ascsim._operator.template import DTYPES, FORMATS, TensorType


def signature_macros(definition: _engine.OperatorDefinition, types: Sequence[TensorType], key: int) -> Iterator[str]:
    yield '#include "ascsim/op/kernel.h"'
    # Kernels test these in `#if`, where an enumerator would count as 0.
    numbered = {names[0]: number for number, names in DTYPES.items()}
    numbered |= {f"FORMAT_{name}": number for number, name in FORMATS.items()}
    yield from (f"#define {name} {number}" for name, number in numbered.items())
    inputs = [parameter.name for parameter in definition.inputs]
    outputs = [f"{each.name}_ref" if each.name in inputs else each.name for each in definition.outputs]
    for name, (dtype, tensor_format) in zip(map(str.upper, [*inputs, *outputs]), types, strict=True):
        if not re.fullmatch(r"\w+", name, re.ASCII):
            continue
        if DTYPES[dtype][2]:
            yield f"#define DTYPE_{name} {DTYPES[dtype][2]}"
        yield f"#define ORIG_DTYPE_{name} {dtype}"
        if f"FORMAT_{name}" not in numbered:
            yield f"#define FORMAT_{name} {tensor_format}"
    yield f"#define TILING_KEY_VAR {key}UL"


def _struct(layout: _engine.TilingLayout, written: set[str]) -> Iterator[str]:
    if layout.name in written:
        return
    written.add(layout.name)
    nested = {each.name: each for each in layout.nested}
    for each in nested.values():
        yield from _struct(each, written)
    yield f"struct {layout.name} {{"
    end = 0
    for field in layout.fields:
        if field.offset > end:
            yield f"  uint8_t ascsim_padding_{end}[{field.offset - end}];"
        yield f"  {field.type} {field.name}{f'[{field.count}]' if field.count else ''};"
        end = field.offset + (nested[field.type].bytes if field.type in nested else field.bytes)
    if layout.bytes > end:
        yield f"  uint8_t ascsim_padding_{end}[{layout.bytes - end}];"
    yield "};"
    yield f'static_assert(sizeof({layout.name}) == {layout.bytes}, "the host lays out {layout.name} in another way");'


def tiling_structs(definition: _engine.OperatorDefinition, key: int, marks: Marks, chosen: str) -> Iterator[str]:
    """Defines those that the host made with macros, and names the one that `GET_TILING_DATA` reads."""
    default = "ascsim_neither_REGISTER_TILING_DATA_CLASS_nor_REGISTER_TILING_DEFAULT_names_a_struct"
    if marks.default_struct:
        default = ", ".join(marks.default_struct[0])
    else:
        by_key, written = definition.tiling_struct_by_key, set[str]()
        layouts = [*filter(None, [definition.default_tiling_struct]), *by_key.values()]
        for layout in layouts:
            yield from _struct(layout, written)
        if layout_of_key := by_key.get(key, definition.default_tiling_struct):
            default = layout_of_key.name
    yield "#if 0"
    for condition, *struct in [] if chosen else marks.keyed_struct:
        yield "#elif " + " ".join(re.findall(r'"([^"]*)"', condition))
        yield f"#define ASCSIM_TILING_STRUCT {', '.join(struct)}"
    yield from ("#else", f"#define ASCSIM_TILING_STRUCT {chosen or default}", "#endif")
