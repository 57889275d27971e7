#pragma once

#include "isa/operand.h"

namespace ascsim::ascendc {

/// Copies one element without telling any observer. Returns false, and copies nothing, if it is out of bounds.
bool read_unobserved(void* to, const isa::Address& from, int64_t bytes);

}  // namespace ascsim::ascendc
