#pragma once

#include "isa/vector/lanes.h"

namespace ascsim::isa {

/// `Interleave` and `DeInterleave` (950), of two operands of `count` elements into two more.
struct Interleave {
  Dtype dtype;
  Address dst0, dst1, src0, src1;
  Field count = 0;
  bool undo = false;
};

constexpr Names names(const Interleave& i) {
  return i.undo ? Names{"deinterleave", "DeInterleave"} : Names{"interleave", "Interleave"};
}

constexpr Unit unit(const Interleave&) { return kVectorUnit; }
constexpr bool is_empty(const Interleave& i) { return i.count == 0; }

void describe(const Interleave& i, auto& f) {
  f.address("dst0", i.dst0, {Memory::UB});
  f.address("dst1", i.dst1, {Memory::UB});
  f.address("src0", i.src0, {Memory::UB});
  // `DeInterleave` of one tensor splits it anywhere.
  f.address("src1", i.src1, {Memory::UB}, i.undo ? 1 : kBlockBytes);
  f.word("dtype", i.dtype);
  f.number("count", i.count, 0, kMax31);
}

inline void check(const Interleave& i, Target target) {
  require_dtype(i.dtype, target.arch, {DtypeSet{}, vector_dtypes::kAll});
}

void footprint(const Interleave& i, Arch, const auto& touch) {
  for (const Address* source : {&i.src0, &i.src1}) touch(access(Role::Read, *source, bytes_of(i.count, i.dtype)));
  for (const Address* result : {&i.dst0, &i.dst1}) touch(access(Role::Write, *result, bytes_of(i.count, i.dtype)));
}

void flow(const Interleave& i, const auto& flows) {
  for (int64_t mixed = 0; mixed < 2 * i.count; ++mixed) {
    const int64_t apart = mixed % 2 * i.count + mixed / 2;
    const int64_t to = i.undo ? apart : mixed, from = i.undo ? mixed : apart;
    flows.add(output(to < i.count ? i.dst0 : i.dst1, i.dtype, {1}, to % i.count),
              input(from < i.count ? i.src0 : i.src1, i.dtype, {1}, from % i.count), 1);
  }
}

constexpr Sharing sharing(const Interleave&) { return Sharing::Never; }
constexpr std::optional<Arithmetic> arithmetic(const Interleave&) { return kNoArithmetic; }
void cost(const Interleave& i, auto& meter) { meter.single(2 * repeats_of(i.count, i.dtype), meter.two_sources()); }

}  // namespace ascsim::isa
