#pragma once

#include "ascendc/here.h"
#include "isa/operand.h"

namespace ascsim::ascendc {

/// The registers that vector calls read and set.
struct VectorState {
  /// Normal mode, with every lane active.
  void reset_mask() {
    mask_low = mask_high = ~uint64_t{0};
    mask_counts = mask_is_users = false;
  }

  uint64_t mask_low = ~uint64_t{0}, mask_high = ~uint64_t{0};
  bool mask_counts = false;    ///< Counter mode: `mask_low` is a number of elements.
  bool mask_is_users = false;  ///< `SetVectorMask` loaded it, and not a call that sets its own.
  Here mask_set_at;
  bool saturates = false;                ///< Infinite 16-bit floats become the largest finite ones, and NaN becomes 0.
  bool integers_saturate = false;        ///< Integer sums and products stop at the limits of their dtype.
  bool casts_wrap = false;               ///< A cast to an integer keeps the low bits of a value that is too large.
  bool casts_choose_saturation = false;  ///< Casts of registers and in threads choose for themselves.
  Bits dequantise_scale = 0x3c00;
  bool has_dequantise_scale = false;  ///< This kernel has set it.
  Bits last_sum = 0;                  ///< Of the last `ReduceSum` by count, or `vcadd` that accumulates.
  Bits last_extreme = 0;              ///< The last maximum or minimum, with its index in the high 32 bits.
  Bits merged_counts = 0;             ///< The records that the last `MrgSort` took from each list, 16 bits for each.
  int64_t gathered_count = 0;         ///< The elements that the last `GatherMask` kept.
};

}  // namespace ascsim::ascendc
