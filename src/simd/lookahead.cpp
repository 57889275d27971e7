#include "simd/lookahead.h"

#include <algorithm>
#include <utility>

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
    } else if (earlier.owner == out) {
      load.step = earlier.step;  // The first tile of a sweep has no neighbour, but its buffer has a past.
    }
  }
  add(load);
}

void Lookahead::note_step(const void* tensor, const void* in, int64_t pitch_bytes, int64_t rows, int64_t row_bytes) {
  Load load{tensor, reinterpret_cast<uintptr_t>(in), 0, pitch_bytes, row_bytes, rows};
  for (uint64_t age = 1; age <= kHistory; ++age) {
    Load& earlier = loads_[(noted_ - age) % kHistory];
    if (earlier.owner != tensor) continue;
    load.step = static_cast<int64_t>(load.in - earlier.in);
    earlier.fetched_rows = earlier.rows;
    break;
  }
  add(load);
}

void Lookahead::add(Load load) {
  if (load.step == 0) load.fetched_rows = load.rows;
  loads_[noted_++ % kHistory] = load;
  if (noted_ - fetched_ > kHistory) fetched_ = noted_ - kHistory;
}

void Lookahead::fetch(int64_t bytes) {
  constexpr uintptr_t kCacheLine = 64;
  for (; has_work(); ++fetched_) {
    Load& load = loads_[fetched_ % kHistory];
    for (; load.fetched_rows < load.rows; ++load.fetched_rows, load.fetched_in_row = 0) {
      const uintptr_t row = load.in + load.step + load.fetched_rows * load.pitch;
      const int64_t end = std::min(load.row_bytes, load.fetched_in_row + bytes);
      for (uintptr_t line = (row + load.fetched_in_row) & ~(kCacheLine - 1); line < row + end; line += kCacheLine) {
        __builtin_prefetch(reinterpret_cast<const void*>(line));
      }
      bytes -= end - std::exchange(load.fetched_in_row, end);
      if (end < load.row_bytes) return;
    }
  }
}

}  // namespace ascsim::simd
