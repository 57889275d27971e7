#pragma once

#include "isa/footprint.h"

/// Where a library routine that is written over other calls keeps its intermediate values.
///
/// The vendor's routines keep theirs in scratch, in layouts of their own, and on the 950 in registers. Ours must work
/// with any scratch that is enough for the vendor's, so they use bytes above every chip's UB, which no kernel can name.
namespace ascsim::isa {

inline constexpr int32_t kWorkAreaStart = 256 << 10, kWorkAreaBytes = 256 << 10;
inline constexpr int32_t kWorkAreaEnd = kWorkAreaStart + kWorkAreaBytes;

inline constexpr Address kWorkArea{.offset = kWorkAreaStart,
                                   .memory = Memory::UB,
                                   .buffer = INT32_MIN,
                                   .tensor_start = kWorkAreaStart,
                                   .tensor_bytes = kWorkAreaBytes};

/// Whether the access comes from `kWorkArea`, and stays inside it.
constexpr bool is_in_work_area(const Access& access) {
  if (access.start.buffer != kWorkArea.buffer || access.start.memory != Memory::UB) return false;
  const auto [low, high] = access.extent();
  return access.start.offset >= kWorkAreaStart - low && access.start.offset <= kWorkAreaEnd - high;
}

}  // namespace ascsim::isa
