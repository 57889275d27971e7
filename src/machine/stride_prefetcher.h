#pragma once

#include <array>
#include <cstdint>

#include "simd/lookahead.h"

namespace ascsim {

/// The host's prefetchers follow neither short runs nor long strides. So when the short copies of one line of a kernel
/// move through a tensor in equal steps, this prefetches for one of the next.
class StridePrefetcher {
 public:
  void note_copy(int32_t buffer, int32_t line, const void* gm, int64_t pitch, int64_t rows, int64_t row_bytes) {
    Stream& stream = streams_[(static_cast<uint32_t>(buffer) * 7 + static_cast<uint32_t>(line)) % streams_.size()];
    const auto at = reinterpret_cast<uintptr_t>(gm);
    const auto step = static_cast<int64_t>(at - stream.last);
    const bool is_steady = step == stream.step;
    stream = {at, step};
    if (!is_steady) return;
    uintptr_t row = at + kStepsAhead * static_cast<uintptr_t>(step);
    for (; rows > 0; --rows, row += pitch) {
      for (uintptr_t byte = row & -simd::kCacheLineBytes; byte < row + row_bytes; byte += simd::kCacheLineBytes) {
        __builtin_prefetch(reinterpret_cast<const void*>(byte));
      }
    }
  }

 private:
  /// An iteration of a loop takes about half as long as a miss, at least.
  static constexpr int kStepsAhead = 3;

  struct Stream {
    uintptr_t last = 0;
    int64_t step = 0;
  };
  std::array<Stream, 32> streams_;
};

}  // namespace ascsim
