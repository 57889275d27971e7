#pragma once

// The values of integer inputs that are declared with `ValueDepend`.

#include "op_common/log/log.h"

namespace ascsim::op {

template <class T>
bool read_as(const gert::Tensor& tensor, std::vector<int64_t>& values) {
  values.assign(tensor.GetData<T>(), tensor.GetData<T>() + tensor.GetShapeSize());
  return true;
}

/// False if the tensor is absent, or does not hold integers of 32 or 64 bits.
inline bool read_integers(const gert::Tensor* tensor, std::vector<int64_t>& values) {
  if (tensor == nullptr || tensor->GetAddr() == nullptr) return false;
  switch (tensor->GetDataType()) {
    case ge::DT_INT32:
      return read_as<int32_t>(*tensor, values);
    case ge::DT_UINT32:
      return read_as<uint32_t>(*tensor, values);
    case ge::DT_INT64:
      return read_as<int64_t>(*tensor, values);
    case ge::DT_UINT64:
      return read_as<uint64_t>(*tensor, values);
    default:
      return false;
  }
}

}  // namespace ascsim::op

namespace Ops::Base {

template <class T>
void GetValueToShape(const gert::Tensor* tensor, gert::Shape& shape) {
  shape.SetScalar();
  for (int64_t i = 0; i < tensor->GetShapeSize(); ++i) shape.AppendDim(tensor->GetData<T>()[i]);
}

template <class T>
bool GetConstInt(const gert::ExtendedKernelContext* context, int64_t input, T& value) {
  std::vector<int64_t> values;
  if (!ascsim::op::read_integers(context->GetInputTensor(input), values) || values.empty()) return false;
  value = static_cast<T>(values[0]);
  return true;
}

template <class Context>
bool GetConstIntToShape(const Context* context, int64_t input, gert::Shape& shape) {
  std::vector<int64_t> values;
  if (!ascsim::op::read_integers(context->GetInputTensor(input), values)) return false;
  shape.SetScalar();
  for (const int64_t value : values) shape.AppendDim(value);
  return true;
}

}  // namespace Ops::Base
