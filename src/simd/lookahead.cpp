#include "simd/lookahead.h"

namespace ascsim::simd {

Lookahead& Lookahead::of_this_thread() {
  thread_local Lookahead lookahead;
  return lookahead;
}

void Lookahead::note_load(const void* out, const void* in, int64_t pitch_bytes, int64_t rows, int64_t row_bytes) {
  Load load{out, reinterpret_cast<uintptr_t>(in), 0, pitch_bytes, row_bytes, rows};
  for (uint64_t age = 1; age <= kHistory && load.step == 0; ++age) {
    Load& earlier = loads_[(noted_ - age) % kHistory];
    const auto distance = static_cast<int64_t>(load.in - earlier.in);
    if (distance == row_bytes || distance == rows * pitch_bytes) {
      load.step = distance;
      earlier.fetched_rows = earlier.rows;
    } else if (earlier.out == out) {
      load.step = earlier.step;  // The first tile of a sweep has no neighbour, but its buffer has a past.
    }
  }
  if (load.step == 0) load.fetched_rows = rows;
  loads_[noted_++ % kHistory] = load;
  if (noted_ - fetched_ > kHistory) fetched_ = noted_ - kHistory;
}

void Lookahead::fetch(int64_t bytes) {
  constexpr uintptr_t kCacheLine = 64;
  for (; fetched_ < noted_; ++fetched_) {
    Load& load = loads_[fetched_ % kHistory];
    for (; load.fetched_rows < load.rows; ++load.fetched_rows, bytes -= load.row_bytes) {
      if (bytes <= 0) return;
      const uintptr_t row = load.in + load.step + load.fetched_rows * load.pitch;
      for (uintptr_t line = row & ~(kCacheLine - 1); line < row + load.row_bytes; line += kCacheLine) {
        __builtin_prefetch(reinterpret_cast<const void*>(line));
      }
    }
  }
}

}  // namespace ascsim::simd
