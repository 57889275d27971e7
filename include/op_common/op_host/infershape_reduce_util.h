#pragma once

#include "op_common/op_host/util/const_util.h"

namespace ascsim::op {

/// No axes means all of them.
template <class T>
ge::graphStatus reduce_shape(const gert::Shape& input, const T* axes, int32_t count, bool keeps, gert::Shape& output) {
  const auto rank = static_cast<int64_t>(input.GetDimNum());
  std::vector<bool> is_reduced(rank + 1, count == 0);
  for (int32_t i = 0; i < count; ++i) {
    const int64_t axis = axes[i], limit = std::max<int64_t>(rank, 1);
    OP_CHECK_IF(axis < -limit || axis >= limit, OP_LOGE("", "axis %ld is outside a shape of rank %ld", axis, rank),
                return ge::GRAPH_FAILED);
    is_reduced[axis < 0 ? axis + limit : axis] = true;
  }
  gert::Shape shape;
  for (int64_t axis = 0; axis < rank; ++axis) {
    if (!is_reduced[axis] || keeps) shape.AppendDim(is_reduced[axis] ? 1 : input.GetDim(axis));
  }
  output = shape;
  return ge::GRAPH_SUCCESS;
}

}  // namespace ascsim::op

namespace Ops::Base {

template <class T>
ge::graphStatus ReduceDimsWithKeepDims(const gert::Shape* input, const T* axes, int32_t count, gert::Shape* output) {
  return ascsim::op::reduce_shape(*input, axes, count, true, *output);
}

template <class T>
ge::graphStatus ReduceDimsWithoutKeepDims(const gert::Shape* input, const T* axes, int32_t count, gert::Shape* output) {
  return ascsim::op::reduce_shape(*input, axes, count, false, *output);
}

/// The second input has the axes, and the first attribute says whether they are kept.
inline ge::graphStatus InferShape4Reduce(gert::InferShapeContext* context) {
  const gert::Shape* input = context->GetInputShape(0);
  OP_CHECK_NULL_WITH_CONTEXT(context, input);
  gert::Shape* output = context->GetOutputShape(0);
  OP_CHECK_NULL_WITH_CONTEXT(context, output);
  const bool* keeps = context->GetAttrs()->GetBool(0);
  OP_CHECK_NULL_WITH_CONTEXT(context, keeps);
  std::vector<int64_t> axes;
  OP_CHECK_IF(!ascsim::op::read_integers(context->GetInputTensor(1), axes),
              OP_LOGE(context, "the axes must be integers of 32 or 64 bits"), return ge::GRAPH_FAILED);
  return ascsim::op::reduce_shape(*input, axes.data(), static_cast<int32_t>(axes.size()), *keeps, *output);
}

}  // namespace Ops::Base
