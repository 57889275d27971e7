"""The host code and the kernel of an exported operator."""

from collections.abc import Iterator

from ascsim import _engine
from ascsim._engine import Dtype
from ascsim._export.interface import Attribute, Interface, Tensor
from ascsim._operator.project import compute_unit

_GE_NAMES = {
    Dtype.float32: "FLOAT",
    Dtype.bfloat16: "BF16",
    Dtype.float64: "DOUBLE",
    Dtype.float8_e8m0fnu: "FLOAT8_E8M0",
}


def dtype_word(dtype: Dtype) -> str:
    """What follows `DT_` and `ACL_`."""
    return _GE_NAMES.get(dtype, dtype.name.upper())


def _field_type(attribute: Attribute) -> str:
    return "float" if attribute.is_float else _engine.cpp_type(attribute.dtype)


def tiling_header(op: Interface) -> str:
    fields = "".join(f"TILING_DATA_FIELD_DEF({_field_type(each)}, {each.name});\n" for each in op.attributes)
    return f"""#pragma once

#include "register/tilingdata_base.h"

namespace optiling {{

// The kernel's scalar arguments.
BEGIN_TILING_DATA_DEF({op.type}TilingData)
{fields}TILING_DATA_FIELD_DEF(uint32_t, blocks);
END_TILING_DATA_DEF;

REGISTER_TILING_DATA_CLASS({op.type}, {op.type}TilingData)

}}  // namespace optiling
"""


def _kernel_type(signature: _engine.Signature) -> str:
    cubes, vectors = signature.cores
    if cubes and vectors:
        return f"MIX_AIC_1_{vectors}"
    core = "AIC" if cubes else "AIV"
    return f"MIX_{core}_1_0" if signature.syncs_all else f"{core}_ONLY"


def entry_source(op: Interface) -> str:
    """It follows the kernel's own text."""

    def passed(argument: Tensor | Attribute) -> str:
        if isinstance(argument, Tensor):
            return argument.name
        forms = {Dtype.float16: "static_cast<half>({})", Dtype.bfloat16: "AscendC::Cast({})"}
        return forms.get(argument.dtype, "{}").format(f"tiling_data.{argument.name}")

    source, has_workspace = op.launch.source, op.launch.workspace_bytes > 0
    arguments = [*map(passed, op.arguments), *["AscendC::GetUserWorkspace(workspace)"] * has_workspace]
    addresses = [each.name for each in op.inputs]
    addresses += ["/* the same as " + each.name + " */" if each.is_input else each.name for each in op.outputs]
    addresses += ["workspace" if has_workspace else "/* workspace */", "tiling" if op.attributes else "/* tiling */"]
    parameters = ",\n    ".join(f"GM_ADDR {address}" for address in addresses)
    reads_tiling = "  GET_TILING_DATA(tiling_data, tiling);\n" * bool(op.attributes)
    return f"""extern "C" __global__ __aicore__ void {op.name}(
    {parameters}) {{
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_{_kernel_type(op.launch.signature)});
{reads_tiling}  {source.scope}::Run({", ".join(arguments)});
}}
"""


def _refuse(condition: str, message: str, *values: str, result: str = "false") -> str:
    arguments = "".join(f", {value}" for value in values)
    return f'OP_CHECK_IF({condition},\n              OP_LOGE(context, "{message}"{arguments}), return {result});'


def _read_attribute(op: Interface, index: int, attribute: Attribute) -> Iterator[str]:
    name, value = attribute.name, f"given.{attribute.name}"
    yield f"{value} = *attributes->Get{'Float' if attribute.is_float else 'Int'}({index});"
    if attribute.source is not None:
        tensor, axis = attribute.source
        shape, rank = f"InputShape(context, {op.inputs.index(tensor)})", len(tensor.shape)
        if rank > 1:
            message = f"`{tensor.name}` must have {rank} dimensions, or `{name}` must be given"
            yield _refuse(f"{value} == -1 && {shape}.GetDimNum() != {rank}", message)
        yield f"if ({value} == -1) {value} = {shape}.{f'GetDim({axis})' if rank > 1 else 'GetShapeSize()'};"
    if attribute.is_fixed:
        message = f"`{name}` is %ld, but the kernel was compiled for {attribute.recorded}"
        yield _refuse(f"{value} != {attribute.recorded}", message, value)
    elif not attribute.is_float and _engine.bit_width(attribute.dtype) < 64:
        message = f"`{name}` is %ld, which does not fit in {attribute.dtype.name}"
        yield _refuse(f"{value} != static_cast<{_field_type(attribute)}>({value})", message, value)


def _read_blocks(op: Interface) -> Iterator[str]:
    signature, recorded = op.launch.signature, op.launch.blocks
    yield f"given.blocks = *attributes->GetInt({len(op.attributes)});"
    sizes = [
        f"given.{each.name} != {each.recorded}" for each in op.attributes if not each.is_float and not each.is_fixed
    ]
    if signature.reads_block_index and not signature.reads_block_count and signature.fixed_blocks is None and sizes:
        message = f"`blocks` must be given: the kernel does not loop over its blocks, and {recorded} suited other sizes"
        yield _refuse(f"given.blocks == 0 && ({' || '.join(sizes)})", message)
    yield f"if (given.blocks == 0) given.blocks = {recorded};"
    if signature.fixed_blocks is not None:
        message = f"`blocks` is %ld, but the kernel was compiled for {recorded}"
        yield _refuse(f"given.blocks != {recorded}", message, "given.blocks")
    else:
        message = f"`blocks` is %ld, but must be from 1 to {_engine.MAX_BLOCKS}"
        yield _refuse(f"given.blocks < 1 || given.blocks > {_engine.MAX_BLOCKS}", message, "given.blocks")


def _elements(tensor: Tensor) -> str:
    first, *rest = tensor.shape
    return " * ".join([f"int64_t{{{first}}}", *(f"({size})" if " " in size else size for size in rest)])


def _tile(op: Interface) -> Iterator[str]:
    for getter, tensors in (("Input", op.inputs), ("Output", op.outputs)):
        for index, tensor in enumerate(tensors):
            if tensor.shape and (getter == "Input" or not tensor.is_input):
                size = f"context->Get{getter}Shape({index})->GetStorageShape().GetShapeSize()"
                yield f'if (!Holds(context, "{tensor.name}", {size},\n             {_elements(tensor)})) {{'
                yield "  return ge::GRAPH_FAILED;"
                yield "}"
    yield f"optiling::{op.type}TilingData tiling;"
    yield from (f"tiling.set_{name}(given.{name});" for name in [*(each.name for each in op.attributes), "blocks"])
    yield "tiling.SaveToBuffer(context->GetRawTilingData()->GetData(), context->GetRawTilingData()->GetCapacity());"
    yield "context->GetRawTilingData()->SetDataSize(tiling.GetDataSize());"
    if op.launch.workspace_bytes or op.launch.signature.cores[0]:
        yield "const platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());"
        own = f" + given.blocks * {op.launch.workspace_bytes}" if op.launch.workspace_bytes else ""
        yield f"context->GetWorkspaceSizes(1)[0] = platform.GetLibApiWorkSpaceSize(){own};"


def _infer_shapes(op: Interface) -> Iterator[str]:
    for index, tensor in enumerate(op.outputs):
        output = f"*context->GetOutputShape({index})"
        if tensor.is_input:
            yield f"{output} = InputShape(context, {op.inputs.index(tensor)});"
            continue
        yield f"{output} = gert::Shape({{{', '.join(tensor.shape)}}});"
        if (like := next((i for i, each in enumerate(op.inputs) if each.shape == tensor.shape), None)) is not None:
            shape = f"InputShape(context, {like})"
            yield f"if ({shape}.GetShapeSize() == {_elements(tensor)}) {{"
            yield f"  {output} = {shape};"
            yield "}"


def _definition(op: Interface) -> Iterator[str]:
    for direction, tensors in (("Input", op.inputs), ("Output", op.outputs)):
        for each in tensors:
            types = f".DataType({{ge::DT_{dtype_word(each.dtype)}}}).Format({{ge::FORMAT_ND}})"
            yield f'{direction}("{each.name}").ParamType(REQUIRED){types};'
    for attribute in op.attributes:
        kind = "Float()" if attribute.is_float else "Int()"
        kind = kind if attribute.default is None else f"AttrType(OPTIONAL).Int({attribute.default})"
        yield f'Attr("{attribute.name}").{kind};'
    yield 'Attr("blocks").AttrType(OPTIONAL).Int(0);'


def _indented(lines: Iterator[str], depth: int = 1) -> str:
    return "\n".join("  " * depth + line for line in lines)


def host_source(op: Interface) -> str:
    fields = "".join(f"  {'float' if each.is_float else 'int64_t'} {each.name};\n" for each in op.attributes)
    reads = (line for index, each in enumerate(op.attributes) for line in _read_attribute(op, index, each))
    dtypes = (f"context->SetOutputDataType({i}, ge::DT_{dtype_word(each.dtype)});" for i, each in enumerate(op.outputs))
    return f"""// The host's side of {op.type}. It checks a call, and gives the kernel its scalar arguments.

#include "{op.name}_tiling.h"
#include "log/log.h"
#include "register/op_def_registry.h"
#include "tiling/platform/platform_ascendc.h"

namespace {{

struct Attributes {{
{fields}  int64_t blocks;
}};

inline const gert::Shape& InputShape(gert::TilingContext* context, size_t index) {{
  return context->GetInputShape(index)->GetStorageShape();
}}

inline const gert::Shape& InputShape(gert::InferShapeContext* context, size_t index) {{
  return *context->GetInputShape(index);
}}

inline bool Holds(gert::TilingContext* context, const char* name, int64_t elements, int64_t needed) {{
  {_refuse("elements < needed", "`%s` has %ld elements, but the kernel declares %ld", "name", "elements", "needed")}
  return true;
}}

// A size of -1 is taken from a tensor's shape. A block count of 0 is that of the exported launch.
template <class Context>
bool Read(Context* context, Attributes& given) {{
  const gert::RuntimeAttrs* attributes = context->GetAttrs();
{_indented(iter([*reads, *_read_blocks(op)]))}
  return true;
}}

ge::graphStatus Tile(gert::TilingContext* context) {{
  Attributes given;
  if (!Read(context, given)) return ge::GRAPH_FAILED;
{_indented(_tile(op))}
  return context->SetBlockDim(given.blocks);
}}

ge::graphStatus InferShapes(gert::InferShapeContext* context) {{
  Attributes given;
  if (!Read(context, given)) return ge::GRAPH_FAILED;
{_indented(_infer_shapes(op))}
  return ge::GRAPH_SUCCESS;
}}

ge::graphStatus InferDataTypes(gert::InferDataTypeContext* context) {{
{_indented(dtypes)}
  return ge::GRAPH_SUCCESS;
}}

}}  // namespace

namespace ops {{

class {op.type} : public OpDef {{
 public:
  explicit {op.type}(const char* name) : OpDef(name) {{
{_indented(_definition(op), 2)}
    SetInferShape(::InferShapes).SetInferDataType(::InferDataTypes);
    AICore().SetTiling(::Tile).AddConfig("{compute_unit(op.launch.chip.name)}");
  }}
}};

OP_ADD({op.type});

}}  // namespace ops
"""
