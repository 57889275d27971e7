#pragma once

#include "op_common/log/log.h"

namespace Ops::Base {

/// By NumPy's rule. `result` may be one of the others.
inline bool BroadcastShape(const gert::Shape* first, const gert::Shape* second, gert::Shape* result) {
  if (first->GetDimNum() < second->GetDimNum()) std::swap(first, second);
  gert::Shape shape = *first;
  const size_t added = first->GetDimNum() - second->GetDimNum();
  for (size_t axis = 0; axis < second->GetDimNum(); ++axis) {
    const int64_t size = second->GetDim(axis);
    if (shape[added + axis] == 1) shape[added + axis] = size;
    OP_CHECK_IF(
        size != 1 && size != shape[added + axis],
        OP_LOGE("", "the shapes %s and %s do not broadcast", ToString(*first).c_str(), ToString(*second).c_str()),
        return false);
  }
  *result = shape;
  return true;
}

inline bool BroadcastShape(const std::vector<const gert::Shape*>& shapes, gert::Shape* result) {
  gert::Shape shape;
  for (const gert::Shape* each : shapes) {
    if (each == nullptr || !BroadcastShape(&shape, each, &shape)) return false;
  }
  *result = shape;
  return true;
}

/// The first output has the shape that the first `count` inputs broadcast to.
inline ge::graphStatus InferShape4Broadcast(gert::InferShapeContext* context, size_t count) {
  std::vector<const gert::Shape*> inputs(count);
  for (size_t index = 0; index < count; ++index) inputs[index] = context->GetInputShape(index);
  gert::Shape* output = context->GetOutputShape(0);
  OP_CHECK_NULL_WITH_CONTEXT(context, output);
  return BroadcastShape(inputs, output) ? ge::GRAPH_SUCCESS : ge::GRAPH_FAILED;
}

inline ge::graphStatus InferShape4Broadcast(gert::InferShapeContext* context) {
  return InferShape4Broadcast(context, 2);
}

}  // namespace Ops::Base
