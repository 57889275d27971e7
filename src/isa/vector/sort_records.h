#pragma once

#include "isa/vector/lanes.h"

namespace ascsim::isa {

/// A sorted record holds a score in its low bytes and an index in its high four.
inline constexpr int64_t kRecordBytes = 8;
/// For the `Sort` that takes a count. The one that takes repeats checks its own, lower limit.
inline constexpr int64_t kMaxSortRepeats = 512;

/// `Sort32`, and the library's `Sort`: records in falling order of score, in groups of 32 or all together.
struct SortRecords {
  Dtype dtype;
  Address dst, scores, indices;
  Field repeats = 0;
  bool is_full_sort = false;
  Scratch scratch;
};

constexpr Names names(const SortRecords& i) { return {"sort_records", i.is_full_sort ? "Sort" : "Sort32"}; }
constexpr Unit unit(const SortRecords&) { return kVectorUnit; }
constexpr bool is_empty(const SortRecords& i) { return i.repeats == 0; }

void describe(const SortRecords& i, auto& f) {
  f.address("dst", i.dst, {Memory::UB});
  f.address("scores", i.scores, {Memory::UB});
  f.address("indices", i.indices, {Memory::UB});
  f.word("dtype", i.dtype);
  f.number("repeats", i.repeats, 0, i.is_full_sort ? kMaxSortRepeats : kMaxRepeats);
  f.flag("full_sort", i.is_full_sort);
  describe(i.scratch, f);
}

inline void check(const SortRecords& i, Target target) { require_dtype(i.dtype, target.arch, kFloats); }

void footprint(const SortRecords& i, Arch, const auto& touch) {
  touch(access(Role::Read, i.scores, bytes_of(32 * i.repeats, i.dtype)));
  touch(access(Role::Read, i.indices, bytes_of(32 * i.repeats, Dtype::U32)));
  footprint(i.scratch, touch);
  touch(access(Role::Write, i.dst, 32 * i.repeats * kRecordBytes));
}

/// The scores decide every record of their group. An index moves with its score, and is not tracked.
void flow(const SortRecords& i, const auto& flows) {
  const int64_t step = i.is_full_sort ? 0 : 1;
  flows.add(temporary({0, step}), input(i.scores, i.dtype, {1, 32}), 32, i.repeats);
  flows.add(output(i.dst, Dtype::U64, {1, 32}), temporary({0, step}), 32, i.repeats);
}

constexpr Sharing sharing(const SortRecords&) { return Sharing::Never; }
constexpr std::optional<Arithmetic> arithmetic(const SortRecords&) { return kNoArithmetic; }

void cost(const SortRecords& i, auto& meter) {
  const int64_t passes = i.is_full_sort ? 1 + ceil_div(std::bit_width(static_cast<uint64_t>(i.repeats - 1)), 2) : 1;
  meter.calls(passes, passes * i.repeats * 32, meter.timing().sort_element_cycles);
}

}  // namespace ascsim::isa
