#pragma once

#include <cstdint>

namespace ascsim::simd {

inline constexpr int kCacheLineBytes = 64;

/// Walks over rows of memory and prefetches as it goes, cheaply enough to sit in an inner loop. It also prefetches
/// `twin` bytes further on, since memory serves two streams faster than one.
class Prefetcher {
 public:
  /// A prefetcher that only asks for the cache line of `near`.
  [[gnu::always_inline]] explicit Prefetcher(const void* near) : at_(reinterpret_cast<uintptr_t>(near)) {}
  Prefetcher(uintptr_t row, uintptr_t row_bytes, uintptr_t pitch, uintptr_t twin, uintptr_t done, uintptr_t advance)
      : at_(row + done),
        row_end_(row + row_bytes),
        gap_(pitch - row_bytes),
        pitch_(pitch),
        twin_(twin),
        advance_(advance) {}

  [[gnu::always_inline]] void step() {
    __builtin_prefetch(reinterpret_cast<const void*>(at_));
    __builtin_prefetch(reinterpret_cast<const void*>(at_ + twin_));
    at_ += advance_;
    if (at_ < row_end_) [[likely]]
      return;
    at_ += gap_;
    row_end_ += pitch_;
    asm("");  // Keeps this a branch, which costs less than conditional moves.
  }

 private:
  uintptr_t at_, row_end_ = UINTPTR_MAX, gap_ = 0, pitch_ = 0, twin_ = 0, advance_ = 0;
};

/// The chip loads the next tile while it works on this one; a host thread would do one after the other and wait for
/// memory. So each load from GM names the tile that is likely to follow it, and the loops in between prefetch that
/// tile, at the even pace that finishes just in time: a burst would fill the host's queue of misses and stall them.
/// A wrong guess costs only bandwidth, since a prefetch neither faults nor changes a result.
class Lookahead {
 public:
  static Lookahead& of_this_thread();

  /// Guesses that loads go on along the rows or down the columns, as they have so far.
  void note_load(const void* out, const void* in, int64_t pitch_bytes, int64_t rows, int64_t row_bytes);

  /// Guesses that the next load from `tensor` is as far from this one as this is from the last.
  void note_step(const void* tensor, const void* in, int64_t pitch_bytes, int64_t rows, int64_t row_bytes);

  /// The share of a loop that will take that many steps.
  Prefetcher prefetcher(int64_t steps);

 private:
  struct Load {
    const void* owner = nullptr;  ///< The buffer that it fills, or the tensor that it reads.
    uintptr_t in = 0;
    uintptr_t step = 0;  ///< From this tile to the next, or 0 if that is unknown.
    // The first half of the next tile, in whole cache lines, and the distance to the second.
    uintptr_t next = 0;
    uint64_t pitch = 0, row_bytes = 0, twin = 0;
    uint64_t bytes = 0, fetched = 0;
    uint64_t steps_before = 0;
  };

  void add(Load load, uint64_t pitch, uint64_t rows, uint64_t row_bytes);

  /// Enough for two operands, each with up to four buffers.
  static constexpr int kHistory = 8;

  Load loads_[kHistory];
  uint64_t noted_ = 0, finished_ = 0;  ///< Counts of loads; the latest `kHistory` are kept.
  uint64_t steps_ = 0;                 ///< Counted over all prefetchers so far.
  uint64_t pace_ = 0;                  ///< Bytes for each step.
};

}  // namespace ascsim::simd
