#pragma once

#include "ascendc/here.h"
#include "isa/operand.h"

namespace ascsim::ascendc {

/// The registers that vector calls read and set.
struct VectorState {
  uint64_t mask_low = ~uint64_t{0}, mask_high = ~uint64_t{0};
  bool mask_counts = false;
  bool mask_is_users = false;  ///< `SetVectorMask` loaded it, and not a call that sets its own.
  Here mask_set_at;
  bool saturates = false;
  Bits dequantise_scale = 0x3c00;
  isa::Address last_reduction{isa::kUnallocated, Memory::UB};
  Bits merged_counts = 0;
};

}  // namespace ascsim::ascendc
