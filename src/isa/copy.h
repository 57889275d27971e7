#pragma once

#include <array>

#include "base/number.h"
#include "isa/footprint.h"

namespace ascsim::isa {

inline constexpr int64_t kMaxBursts = 4095;

/// `DataCopy`: bursts of whole 32-byte blocks. Gaps run from the end of one burst to the start of the next.
struct Copy {
  Address dst, src;
  Dtype dtype;
  Field bursts = 1, burst_blocks = 0, src_gap_blocks = 0, dst_gap_blocks = 0;
  Atomic atomic = Atomic::None;
};

/// `DataCopyPad`, between GM and UB or (950) into L1: bursts of any length. A gap is in bytes in GM and in blocks in
/// UB.
struct CopyPad {
  Address dst, src;
  Dtype dtype;
  Field bursts = 1, burst_bytes = 0, src_gap = 0, dst_gap = 0;
  Field left_pad = 0, right_pad = 0;  ///< In elements; loads only.
  bool has_pad_value = false;
  Bits pad_value = 0;
  Atomic atomic = Atomic::None;
  bool is_compact = false;  ///< `PaddingMode::Compact` (950): the bursts are packed in UB, and padded once at the end.
};

/// `DataCopy` with `NdDmaConfig`, from GM to UB: up to five loops with strides in elements, innermost first.
struct CopyNd {
  static constexpr int kMaxLoops = 5;

  struct Loop {
    Field size = 1, src_stride = 0, dst_stride = 0, left_pad = 0, right_pad = 0;
  };
  Address dst, src;
  Dtype dtype;
  int rank = 1;
  std::array<Loop, kMaxLoops> loops{};
  Bits pad_value = 0;
  bool pad_with_nearest = false;
};

/// `DataCopy` with `Nd2NzParams`: row-major matrices into the NZ layout.
struct CopyNdToNz {
  static constexpr int64_t kMaxC220Pitch = 65535;

  Address dst, src;
  Dtype dtype;
  Field matrices = 1, rows = 0, columns = 0;
  Field src_matrix_stride = 0, src_pitch = 0;      ///< In elements.
  Field dst_group_blocks = 0, dst_row_blocks = 1;  ///< Between column groups; between rows.
  Field dst_matrix_stride = 0;                     ///< In elements.
  bool src_is_column_major = false;                ///< `Dn2NzParams` (950): the pitch is between columns.
};

}  // namespace ascsim::isa
