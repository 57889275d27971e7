#pragma once

#include "op_common/log/log.h"

namespace Ops::Base {

/// Every output has the shape of the first input.
inline ge::graphStatus InferShape4Elewise(gert::InferShapeContext* context) {
  const gert::Shape* input = context->GetInputShape(0);
  OP_CHECK_NULL_WITH_CONTEXT(context, input);
  for (size_t index = 0; index < context->GetComputeNodeOutputNum(); ++index) {
    if (gert::Shape* output = context->GetOutputShape(index)) *output = *input;
  }
  return ge::GRAPH_SUCCESS;
}

}  // namespace Ops::Base
