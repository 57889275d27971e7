"""Generates the aclnn functions of operators: a header for each, and one source for them all."""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ascsim import _engine
from ascsim._operator.project import snake_case
from ascsim._operator.template import DTYPES
from ascsim._outputs import Checksum

HEADER_CHECKSUM = Checksum("aclnn")

_ATTRIBUTE_TYPES = {
    "Int": "int64_t",
    "Float": "double",
    "Bool": "bool",
    "String": "const char*",
    "ListInt": "const aclIntArray*",
    "ListFloat": "const aclFloatArray*",
    "ListBool": "const aclBoolArray*",
    "ListListInt": "const void*",
}
_LAUNCH_PARAMETERS = "void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream"
_STRING_PIECE = 4000


class _Slot(NamedTuple):
    """One of the arguments of `ascsimPrepareOperator`."""

    name: str
    c_type: str
    version: int
    same_as: int | None = None
    """The slot of the input that an output in place is."""


class Api(NamedTuple):
    """The functions of one operator."""

    definition: _engine.OperatorDefinition
    prefix: str

    @property
    def header_name(self) -> str:
        return f"{snake_case(self.prefix)}_{snake_case(self.definition.type)}.h"

    def _input_type(self, index: int, takes_arrays: bool) -> str:
        parameter = self.definition.inputs[index]
        if parameter.is_scalar or parameter.is_scalar_list:
            return "const aclScalar*" if parameter.is_scalar else "const aclScalarList*"
        if parameter.is_read_by_host and takes_arrays and not parameter.is_list:
            dtype = DTYPES[int(self.definition.variant_name(0, 0).split(",")[1 + index].partition(":")[0])][1]
            return f"const acl{'Bool' if dtype == 'bool' else 'Float' if 'float' in dtype else 'Int'}Array*"
        is_updated = any(output.name == parameter.name for output in self.definition.outputs)
        return f"{'' if is_updated else 'const '}aclTensor{'List' if parameter.is_list else ''}*"

    def _slots(self, takes_arrays: bool) -> list[_Slot]:
        inputs = self.definition.inputs
        names = [each.name for each in inputs]
        slots = [_Slot(each.name, self._input_type(at, takes_arrays), each.version) for at, each in enumerate(inputs)]
        for each in self.definition.outputs:
            c_type = f"const aclTensor{'List' if each.is_list else ''}*"
            slots.append(_Slot(each.name, c_type, each.version, names.index(each.name) if each.name in names else None))
        return slots + [
            _Slot(each.name, _ATTRIBUTE_TYPES[each.kind], each.version) for each in self.definition.attributes
        ]

    def _prepare_function(self, name: str, version: int, takes_arrays: bool) -> tuple[str, str]:
        slots = self._slots(takes_arrays)
        first_output = len(self.definition.inputs)
        first_attribute = first_output + len(self.definition.outputs)
        # The caller gives the attributes before the outputs.
        order = [*range(first_output), *range(first_attribute, len(slots)), *range(first_output, first_attribute)]
        given = [at for at in order if slots[at].version <= version and slots[at].same_as is None]
        # A project's names may be keywords, or no identifiers at all.
        names = {at: f"{re.sub(r'[^A-Za-z0-9_]', '_', slots[at].name).lstrip('0123456789')}_{at}" for at in given}
        parameters = [f"{slots[at].c_type} {names[at]}" for at in given]
        parameters += ["uint64_t* workspaceSize", "aclOpExecutor** executor"]
        arguments = []
        for at, slot in enumerate(slots):
            source = names.get(at if slot.same_as is None else slot.same_as)
            arguments.append("nullptr" if source is None else source if slot.c_type.endswith("*") else f"&{source}")
        body = (
            f"const void* const arguments[] = {{{', '.join([*arguments, 'nullptr'])}}};\n"
            f"  return ascsimPrepareOperator(&package, {_literal(self.definition.type)}, __func__, arguments, "
            "workspaceSize, executor);"
        )
        return f"aclnnStatus {name}GetWorkspaceSize(\n    " + ",\n    ".join(parameters) + ")", body

    def functions(self) -> Iterator[tuple[str, str]]:
        """The head and the body of each."""
        for version in sorted({0, *(slot.version for slot in self._slots(False))}):
            name = (
                f"{self.prefix}{re.sub(r'[^A-Za-z0-9_]', '_', self.definition.type)}{f'V{version}' if version else ''}"
            )
            yield self._prepare_function(name, version, takes_arrays=True)
            if any(each.is_read_by_host for each in self.definition.inputs):
                yield self._prepare_function(f"{name}Tensor", version, takes_arrays=False)
            body = "return ascsimLaunchOperator(__func__, workspace, workspaceSize, executor, stream);"
            yield f"aclnnStatus {name}({_LAUNCH_PARAMETERS})", body

    def header(self) -> bytes:
        declarations = "\n\n".join(f"ACL_FUNC_VISIBILITY {head};" for head, _ in self.functions())
        text = (
            f"/* Generated by `ascsim build`. {HEADER_CHECKSUM.blank} */\n#pragma once\n\n"
            '#include "aclnn/acl_meta.h"\n\n#ifdef __cplusplus\nextern "C" {\n#endif\n\n'
            f"{declarations}\n\n#ifdef __cplusplus\n}}\n#endif\n"
        )
        return HEADER_CHECKSUM.fill(text.encode())


def _literal(text: str) -> str:
    """A C string of any bytes."""
    plain = re.compile(rb"[\w /.+=-]")
    return (
        '"' + "".join(chr(byte) if plain.match(bytes([byte])) else f"\\{byte:03o}" for byte in os.fsencode(text)) + '"'
    )


def library_source(apis: Sequence[Api], packed_sources: str) -> str:
    """C++ for any compiler. It needs ascsim's headers, and links to libnnopbase.so."""
    # -P keeps the caller's working directory off the module path.
    command = ", ".join(map(_literal, [sys.executable, "-P", "-m", "ascsim._operator.server"]))
    pieces = [f'"{packed_sources[at : at + _STRING_PIECE]}"' for at in range(0, len(packed_sources), _STRING_PIECE)]
    lines = [
        '// Generated by `ascsim build`.\n#include "ascsim/op/generated.h"\n',
        f"namespace {{\nconst char* const command[] = {{{command}, nullptr}};",
        "const AscsimPackage package = {command,",
        *pieces,
        "};\n}",
    ]
    for api in apis:
        lines += [f'\nextern "C" ACL_FUNC_VISIBILITY {head} {{\n  {body}\n}}' for head, body in api.functions()]
    return "\n".join(lines) + "\n"
