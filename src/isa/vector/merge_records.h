#pragma once

#include "isa/vector/sort_records.h"

namespace ascsim::isa {

/// `MrgSort`: merges sorted lists of records. Issuing it returns how many it took from each, in 16 bits apiece.
struct MergeRecords {
  Dtype dtype;
  Address dst;
  std::array<Address, 4> src;
  std::array<Field, 4> lengths{};
  Field lists = 4, repeats = 1;
  bool stops_when_one_ends = false;
};

template <>
inline constexpr bool kGivesValue<MergeRecords> = true;

constexpr Names names(const MergeRecords&) { return {"merge_records", "MrgSort"}; }
constexpr Unit unit(const MergeRecords&) { return kVectorUnit; }
constexpr bool is_empty(const MergeRecords& i) { return i.repeats == 0; }

void describe(const MergeRecords& i, auto& f) {
  f.address("dst", i.dst, {Memory::UB});
  f.number("lists", i.lists, 2, 4);
  for (int list = 0; list < i.lists && list < 4; ++list) {
    f.address("src", i.src[list], {Memory::UB}, kRecordBytes);
    f.number("length", i.lengths[list], 0, 4095);
  }
  f.word("dtype", i.dtype);
  f.number("repeats", i.repeats, 0, kMaxRepeats);
  f.flag("stops_when_one_ends", i.stops_when_one_ends);
}

inline void check(const MergeRecords& i, Target target) { require_dtype(i.dtype, target.arch, kFloats); }

/// The bytes of one repeat's result, which is also the step from each list to its next.
constexpr int64_t merged_bytes(const MergeRecords& i) {
  int64_t records = 0;
  for (int list = 0; list < i.lists; ++list) records += i.lengths[list];
  return records * kRecordBytes;
}

void footprint(const MergeRecords& i, Arch, const auto& touch) {
  for (int list = 0; list < i.lists; ++list) {
    if (i.lengths[list] == 0) continue;
    touch(access(Role::Read, i.src[list], i.lengths[list] * kRecordBytes, {i.repeats, merged_bytes(i)}));
  }
  const Access write = access(Role::Write, i.dst, i.repeats * merged_bytes(i));
  if (write.bytes != 0) touch(i.stops_when_one_ends ? partial(write) : write);
}

void flow(const MergeRecords& i, const auto& flows) { flow_from_every_source(i, flows); }
constexpr Sharing sharing(const MergeRecords&) { return Sharing::Never; }
constexpr std::optional<Arithmetic> arithmetic(const MergeRecords&) { return kNoArithmetic; }

void cost(const MergeRecords& i, auto& meter) {
  int64_t records = 0;
  for (int64_t list = 0; list < i.lists; ++list) records += i.lengths[list];
  meter.call(records * i.repeats, meter.timing().sort_element_cycles);
}

}  // namespace ascsim::isa
