#include "machine/execute/lanes.h"

namespace ascsim {

using namespace isa;

namespace {

/// One operand's view of each repeat.
class Cursor {
 public:
  Cursor(const LaneGrid& grid, Context on, Stream stream) : dtype_(stream.dtype) {
    if (stream.operand == nullptr) return;
    start_ = on[stream.operand->address];
    repeat_step_ = grid.repeat_bytes(*stream.operand, dtype_);
    block_step_ = stream.operand->block_stride * kBlockBytes;
  }

  bool is_present() const { return start_ != nullptr; }
  bool has_gaps() const { return is_present() && block_step_ != kBlockBytes; }
  std::byte* in_place(int64_t repeat) const { return is_present() ? start_ + repeat * repeat_step_ : nullptr; }
  std::byte* buffer() { return buffer_; }

  void fetch(int64_t repeat, const LaneGrid::Run& run) {
    const int64_t step = block_step_;
    const int64_t first = run.begin * bit_width(dtype_) / 256;
    const std::byte* end = buffer_ + bytes_of(run.end, dtype_);
    const std::byte* from = in_place(repeat) + first * step;
    for (std::byte* to = buffer_ + first * kBlockBytes; to < end; to += kBlockBytes, from += step)
      std::memcpy(to, from, kBlockBytes);
  }

  void put_back(int64_t repeat, const LaneGrid::Run& run) const {
    const int64_t end = bytes_of(run.end, dtype_);
    for (int64_t at = bytes_of(run.begin, dtype_); at < end; at = (at | (kBlockBytes - 1)) + 1) {
      std::memcpy(in_place(repeat) + at / kBlockBytes * block_step_ + at % kBlockBytes, buffer_ + at,
                  std::min(end - at, kBlockBytes - at % kBlockBytes));
    }
  }

 private:
  Dtype dtype_;
  std::byte* start_ = nullptr;
  int64_t repeat_step_ = 0, block_step_ = 0;
  alignas(64) std::byte buffer_[4 * kRepeatBytes];  ///< Offsets for one-byte elements fill four repeats.
};

}  // namespace

void for_each_repeat(const LaneGrid& grid, Context on, Stream out, Stream a, Stream b,
                     FunctionRef<void(const Span&)> compute, bool reads_out) {
  Cursor result(grid, on, out);
  Cursor sources[] = {Cursor(grid, on, a), Cursor(grid, on, b)};
  const auto run_repeats = [&](std::span<const LaneGrid::Run> runs) {
    const LaneGrid::Run& last = runs.back();
    const bool has_holes = runs.size() > 1 || last.begin != 0;
    const bool is_buffered = result.has_gaps() || (has_holes && result.is_present());
    for (Cursor* cursor : {&result, &sources[0], &sources[1]}) {
      if (has_holes) std::memset(cursor->buffer(), 0, kRepeatBytes);
    }
    for (int64_t repeat = last.first_repeat; repeat < last.first_repeat + last.repeats; ++repeat) {
      const auto fetch = [&](Cursor& cursor) {
        for (const LaneGrid::Run& run : runs) cursor.fetch(repeat, run);
        return cursor.buffer();
      };
      const auto view = [&](Cursor& source) { return source.has_gaps() ? fetch(source) : source.in_place(repeat); };
      std::byte* to = !is_buffered ? result.in_place(repeat) : reads_out ? fetch(result) : result.buffer();
      compute({to, view(sources[0]), view(sources[1]), repeat * grid.width(), last.end});
      if (!is_buffered) continue;
      for (const LaneGrid::Run& run : runs) result.put_back(repeat, run);
    }
  };
  // The runs of a mask all cover the same repeats; those of a count follow one another.
  std::array<LaneGrid::Run, 64> runs;
  size_t count = 0;
  grid.for_each_run(
      [&](const LaneGrid::Run& run) { grid.is_counted() ? run_repeats({&run, 1}) : void(runs[count++] = run); });
  if (count != 0) run_repeats({runs.data(), count});
}

void saturate(Dtype dtype, std::byte* data, int64_t count) {
  if (dtype != Dtype::F16 && dtype != Dtype::BF16) return;
  const uint16_t infinity = dtype == Dtype::F16 ? 0x7c00 : 0x7f80;
  for (std::byte* at = data; at != data + 2 * count; at += 2) {
    uint16_t bits = 0;
    std::memcpy(&bits, at, 2);
    if ((bits & 0x7fff) >= infinity) bits = (bits & 0x7fff) == infinity ? bits - 1 : 0;
    std::memcpy(at, &bits, 2);
  }
}

}  // namespace ascsim
