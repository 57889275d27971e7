#pragma once

#include "ascendc/transfer_state.h"
#include "isa/copy/copy_nd.h"

namespace ascsim::ascendc {

/// The registers that only the C API and the raw builtins read and set. Other calls take these as arguments.
struct PointerCallState {
  uint64_t block_lists[8 * 8] = {};  ///< The registers VA0 to VA7, of eight addresses each.
  uint64_t sync_base = 0;
  uint64_t idle_control_bits = 0;  ///< Those of the control register that change no result.

  bool has_nz_layout = false;
  uint64_t nz_layout = 0;  ///< 16 bits each: the matrices, and the strides of rows, column groups and matrices.
  CopyLoops loads_to_l1;
  Bits l1_pad_value = 0;
  isa::CopyNd::Loop nd_loops[isa::CopyNd::kMaxLoops];  ///< Their strides and pads.
  Bits nd_pad_value = 0;

  int64_t result_row_stride = 0;  ///< Of column-major results.
  uint64_t relu_vector = 0, scale_vector = 0;
  bool clears_unit_flags = false;
};

}  // namespace ascsim::ascendc
