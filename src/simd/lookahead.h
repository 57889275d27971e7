#pragma once

#include <cstdint>

namespace ascsim::simd {

/// The chip loads the next tile while it multiplies this one; a host thread would do one after the other and wait for
/// memory. So each load from GM names the tile that is likely to follow it, and the arithmetic in between prefetches
/// that tile a little at a time. A wrong guess costs only bandwidth: a prefetch neither faults nor changes a result.
class Lookahead {
 public:
  static Lookahead& of_this_thread();

  /// Guesses that loads go on along the rows or down the columns, as they have so far.
  void note_load(const void* out, const void* in, int64_t pitch_bytes, int64_t rows, int64_t row_bytes);

  /// Guesses that the next load from `tensor` is as far from this one as this is from the last.
  void note_step(const void* tensor, const void* in, int64_t pitch_bytes, int64_t rows, int64_t row_bytes);

  /// Prefetches about `bytes` more of the guessed tiles.
  void fetch(int64_t bytes);
  bool has_work() const { return fetched_ < noted_; }

 private:
  struct Load {
    const void* owner = nullptr;  ///< The buffer that it fills, or the tensor that it reads.
    uintptr_t in = 0;
    int64_t step = 0;  ///< From this tile to the next, or 0 if that is unknown.
    int64_t pitch = 0, row_bytes = 0;
    int64_t rows = 0, fetched_rows = 0;
    int64_t fetched_in_row = 0;
  };

  void add(Load load);

  /// Enough for two operands, each with up to four buffers.
  static constexpr int kHistory = 8;

  Load loads_[kHistory];
  uint64_t noted_ = 0, fetched_ = 0;  ///< Counts of loads; the latest `kHistory` are kept.
};

}  // namespace ascsim::simd
