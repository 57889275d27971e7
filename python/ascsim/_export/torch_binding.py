"""The PyTorch binding of exported operators. Each takes its kernel's arguments, in the kernel's order."""

from collections.abc import Sequence

from ascsim._export.interface import Attribute, Interface, Tensor
from ascsim._export.operator_sources import dtype_word

_TORCH_NAMES = {"float32": "Float", "float16": "Half", "bfloat16": "BFloat16", "float64": "Double", "uint8": "Byte"}
_TORCH_NAMES |= {"int8": "Char", "int16": "Short", "int32": "Int", "int64": "Long"}
# torch has no hifloat8, so it goes as bytes.
_TORCH_NAMES |= {
    "float8_e4m3fn": "Float8_e4m3fn",
    "float8_e5m2": "Float8_e5m2",
    "float8_e8m0fnu": "Float8_e8m0fnu",
    "hifloat8": "Byte",
}

SETUP = '''"""Builds the binding against the installed operators: `python setup.py build_ext --inplace`."""

import os

from setuptools import setup
from torch.utils.cpp_extension import BuildExtension
from torch_npu.utils.cpp_extension import NpuExtension

API = os.path.join(os.environ["ASCEND_OPP_PATH"], "vendors", "customize", "op_api")

setup(
    name="asc2_operators",
    ext_modules=[
        NpuExtension(
            "asc2_operators",
            ["binding.cpp"],
            include_dirs=[f"{API}/include"],
            library_dirs=[f"{API}/lib"],
            runtime_library_dirs=[f"{API}/lib"],
            libraries=["cust_opapi", "nnopbase"],
            extra_compile_args=["-O0", "-g0"],  # torch's headers take much longer to optimise than it could save.
        )
    ],
    cmdclass={"build_ext": BuildExtension.with_options(no_python_abi_suffix=True, use_ninja=False)},
)
'''

_HELPERS = """using Described = std::shared_ptr<aclTensor>;

Described Describe(const at::Tensor& tensor, const char* name, at::ScalarType dtype, aclDataType acl_dtype) {
  TORCH_CHECK(tensor.device().type() == at::kPrivateUse1, "`", name, "` is on ", tensor.device(), ", not on the NPU");
  TORCH_CHECK(tensor.scalar_type() == dtype, "`", name, "` is ", tensor.scalar_type(), ", but must be ", dtype);
  TORCH_CHECK(tensor.is_contiguous(), "`", name, "` is not contiguous");
  const auto stored = static_cast<int64_t>(tensor.storage().nbytes() / tensor.element_size());
  return {aclCreateTensor(tensor.sizes().data(), tensor.dim(), acl_dtype, tensor.strides().data(),
                          tensor.storage_offset(), ACL_FORMAT_ND, &stored, 1, tensor.storage().mutable_data()),
          aclDestroyTensor};
}
"""


def _schema(op: Interface) -> str:
    parts: list[str] = []
    can_default = True  # As in Python, only the last arguments can have defaults.
    for position, each in reversed(list(enumerate(op.arguments))):
        can_default &= isinstance(each, Attribute) and each.default is not None
        if isinstance(each, Tensor):
            parts.insert(0, f"Tensor{f'(a{position}!)' * each.is_output} {each.name}")
        else:
            parts.insert(0, f"{'float' if each.is_float else 'int'} {each.name}{f'={each.default}' * can_default}")
    return f"{op.launch.source.entry}({', '.join(parts)}, *, int blocks=0) -> ()"


def _function(op: Interface) -> str:
    def parameter(each: Tensor | Attribute) -> str:
        kind = "const at::Tensor&" if isinstance(each, Tensor) else "double" if each.is_float else "int64_t"
        return f"{kind} {each.name}"

    def described(each: Tensor) -> str:
        dtype = _TORCH_NAMES.get(each.dtype.name, each.dtype.name.replace("uint", "UInt"))
        return f'      Describe({each.name}, "{each.name}", at::k{dtype}, ACL_{dtype_word(each.dtype)}),\n'

    tensors = [*op.inputs, *(each for each in op.outputs if not each.is_input)]
    arguments = [f"described[{index}].get()" for index in range(len(tensors))]
    arguments[len(op.inputs) : len(op.inputs)] = [*(each.name for each in op.attributes), "blocks"]
    return f"""
void Call{op.type}({", ".join(map(parameter, op.arguments))}, int64_t blocks) {{
  const std::vector<Described> described = {{
{"".join(map(described, tensors))}  }};
  uint64_t bytes = 0;
  aclOpExecutor* executor = nullptr;
  TORCH_CHECK(aclnn{op.type}GetWorkspaceSize({", ".join(arguments)},
                  &bytes, &executor) == 0,
              aclGetRecentErrMsg());
  const at::Tensor workspace = at::empty({{static_cast<int64_t>(bytes)}}, {tensors[0].name}.options().dtype(at::kByte));
  const aclrtStream stream = c10_npu::getCurrentNPUStream().stream(false);
  // The call may be queued, so it keeps what it uses alive.
  at_npu::native::OpCommand::RunOpApi("aclnn{op.type}", [described, workspace, bytes, executor, stream] {{
    return aclnn{op.type}(workspace.data_ptr(), bytes, executor, stream);
  }});
}}
"""


def binding_source(operators: Sequence[Interface]) -> str:
    includes = "".join(f'#include "aclnn_{op.name}.h"\n' for op in operators)
    schemas = "".join(f'  library.def("{_schema(op)}");\n' for op in operators)
    functions = "".join(f'  library.impl("{op.launch.source.entry}", &Call{op.type});\n' for op in operators)
    return f"""// Makes each operator `torch.ops.asc2.NAME` on the npu device.

#include <torch/library.h>
#include <torch_npu/csrc/core/npu/NPUStream.h>
#include <torch_npu/csrc/framework/OpCommand.h>

#include <memory>
#include <vector>

{includes}
namespace {{

{_HELPERS}{"".join(map(_function, operators))}
}}  // namespace

TORCH_LIBRARY_FRAGMENT(asc2, library) {{
{schemas}}}

TORCH_LIBRARY_IMPL(asc2, PrivateUse1, library) {{
{functions}}}
"""
