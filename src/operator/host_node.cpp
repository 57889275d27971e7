#include "operator/host_node.h"

#include <algorithm>
#include <cstring>

#include "operator/host_call.h"

namespace ascsim::op {
namespace {

gert::Tensor host_tensor(const Argument& tensor, gert::TensorPlacement placement, void* values) {
  const ge::Format format = tensor.format == ge::FORMAT_ALL ? ge::FORMAT_ND : tensor.format;
  gert::Tensor result({}, {format, format}, placement, tensor.type, values);
  for (const int64_t size : tensor.shape) {
    result.MutableOriginShape().AppendDim(size);
    result.MutableStorageShape().AppendDim(size);
  }
  return result;
}

}  // namespace

HostNode::HostNode(const Operator& op, const Call& call, Reader reader) {
  node.type = op.type.c_str();
  node.inputs.tensors.reserve(op.input_count());
  for (size_t index = 0; index < op.parameters.size(); ++index) {
    const ops::OpParamDef& parameter = op.parameters[index];
    const std::vector<Argument>& tensors = call.arguments[index];
    const bool is_input = index < op.input_count();
    const bool is_declared = parameter.is_read_by_host || parameter.is_scalar || parameter.is_scalar_list ||
                             std::ranges::count(op.functions.inputs_read_by_host, static_cast<int32_t>(index)) > 0;
    TensorTable& table = is_input ? node.inputs : node.outputs;
    table.parameters.emplace_back(table.tensors.size(), tensors.size());
    for (const Argument& tensor : tensors) {
      const bool is_readable = is_input && (is_declared || reader == Reader::Inference);
      table.tensors.push_back(is_readable ? host_tensor(tensor, gert::kOnHost, values_of(tensor))
                                          : host_tensor(tensor, gert::kOnDeviceHbm, unreadable_address(index)));
      table.is_present.push_back(true);
    }
    if (tensors.empty() && parameter.presence != ops::DYNAMIC) {
      table.tensors.emplace_back();
      table.is_present.push_back(false);
    }
  }
  std::vector<const void*> attributes;
  attributes.reserve(call.attributes.size());
  for (const AttributeValue& value : call.attributes) attributes.push_back(pointer_to(value));
  node.attributes = gert::RuntimeAttrs(std::move(attributes));
}

void* HostNode::values_of(const Argument& tensor) {
  if (tensor.strides.empty() || info(tensor.type).bits % 8 != 0) return tensor.data;
  std::byte* packed = packed_.emplace_back(tensor.bytes()).data();
  tensor.gather(packed);
  return packed;
}

const void* HostNode::pointer_to(const AttributeValue& value) {
  return std::visit(
      [&]<class Value>(const Value& held) -> const void* {
        if constexpr (std::is_arithmetic_v<Value>) {
          // Host code often reads a wider or a narrower type than was declared.
          return std::memcpy(&scalars_.emplace_back(0), &held, sizeof held);
        } else if constexpr (std::is_same_v<Value, std::string>) {
          return held.c_str();
        } else if constexpr (std::is_arithmetic_v<typename Value::value_type>) {
          static constexpr int64_t kNoElements = 0;  // Host code takes a null pointer for an error.
          return &lists_.emplace_back(held.empty() ? static_cast<const void*>(&kNoElements) : held.data(), held.size());
        } else {
          std::vector<gert::ContinuousVector> rows;
          rows.reserve(held.size());
          for (const std::vector<int64_t>& row : held) rows.emplace_back(row.data(), row.size());
          return &nested_lists_.emplace_back(std::move(rows));
        }
      },
      value);
}

}  // namespace ascsim::op
