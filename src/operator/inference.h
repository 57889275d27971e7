#pragma once

#include "operator/operator.h"

namespace ascsim::op {

/// Gives each output tensor of `DT_UNDEFINED` its dtype and shape. Throws a CallError if they cannot be known.
void infer_outputs(const Operator& op, Call& call);

}  // namespace ascsim::op
