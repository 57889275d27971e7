#include "simd/lookahead.h"

#include <algorithm>

namespace ascsim::simd {
namespace {

constexpr uint64_t kCacheLine = kCacheLineBytes;

}  // namespace

Lookahead& Lookahead::of_this_thread() {
  thread_local Lookahead lookahead;
  return lookahead;
}

void Lookahead::note_load(const void* out, const void* in, int64_t pitch_bytes, int64_t rows, int64_t row_bytes) {
  Load load{out, reinterpret_cast<uintptr_t>(in)};
  for (uint64_t age = 1; age <= kHistory && load.step == 0; ++age) {
    Load& earlier = loads_[(noted_ - age) % kHistory];
    const auto distance = static_cast<int64_t>(load.in - earlier.in);
    if (distance == row_bytes || distance == rows * pitch_bytes) {
      load.step = distance;
      earlier.fetched = earlier.bytes;
    } else if (earlier.owner == out) {
      load.step = earlier.step;  // The first tile of a sweep has no neighbour, so the earlier loads into its buffer
                                 // give the stride.
    }
  }
  add(load, pitch_bytes, rows, row_bytes);
}

void Lookahead::note_step(const void* tensor, const void* in, int64_t pitch_bytes, int64_t rows, int64_t row_bytes) {
  Load load{tensor, reinterpret_cast<uintptr_t>(in)};
  for (uint64_t age = 1; age <= kHistory; ++age) {
    Load& earlier = loads_[(noted_ - age) % kHistory];
    if (earlier.owner != tensor) continue;
    load.step = load.in - earlier.in;
    earlier.fetched = earlier.bytes;
    break;
  }
  add(load, pitch_bytes, rows, row_bytes);
}

void Lookahead::add(Load load, uint64_t pitch, uint64_t rows, uint64_t row_bytes) {
  if (pitch == row_bytes || rows == 1) {
    load.twin = rows * row_bytes / 2 & -kCacheLine;
    row_bytes = rows * row_bytes - load.twin;
    rows = 1;
  } else {
    load.twin = rows / 2 * pitch;
    rows -= rows / 2;
  }
  const uintptr_t start = load.in + load.step;
  const bool rows_start_alike = rows == 1 || pitch % kCacheLine == 0;
  load.next = rows_start_alike ? start & -kCacheLine : start;
  load.pitch = pitch;
  load.row_bytes = (start - load.next + row_bytes + kCacheLine - 1) & (rows_start_alike ? -kCacheLine : ~uint64_t{0});
  load.bytes = load.step == 0 ? 0 : rows * load.row_bytes;
  load.steps_before = steps_;

  // The rate comes from the recent loads, with a margin of one eighth.
  uint64_t bytes = 0;
  for (const Load& earlier : loads_) bytes += earlier.bytes;
  Load& oldest = loads_[noted_++ % kHistory];
  pace_ = std::min((bytes + bytes / 8) / (steps_ - oldest.steps_before + 1) + 1, kCacheLine);
  oldest = load;
  if (noted_ - finished_ > kHistory) finished_ = noted_ - kHistory;
}

Prefetcher Lookahead::prefetcher(int64_t steps) {
  steps_ += steps;
  for (; finished_ < noted_ && steps > 0; ++finished_) {
    Load& load = loads_[finished_ % kHistory];
    if (load.fetched >= load.bytes) continue;
    const uint64_t left = load.bytes - load.fetched;
    const uint64_t advance = left >= pace_ * steps ? pace_ : (left - 1) / steps + 1;
    const uint64_t row = load.fetched < load.row_bytes ? 0 : load.fetched / load.row_bytes;
    const uint64_t done = load.fetched - row * load.row_bytes;
    load.fetched += advance * steps;
    return {load.next + row * load.pitch, load.row_bytes, load.pitch, load.twin, done, advance};
  }
  return Prefetcher(this);
}

}  // namespace ascsim::simd
