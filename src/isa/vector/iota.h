#pragma once

#include "isa/vector/lanes.h"

namespace ascsim::isa {

/// `CreateVecIndex`: first, first + 1, ... Inactive lanes are counted too.
struct Iota {
  static constexpr ByArch<DtypeSet> dtypes() {
    using enum Dtype;
    return {DtypeSet{I16, I32, F16, F32}, DtypeSet{I8, I16, I32, I64, F16, F32}};
  }

  Dtype dtype;
  VectorOperand dst;
  Lanes lanes;
  Bits first = 0;
  bool has_step = false;  ///< The library's `Arange`.
  Bits step = 0;
};

constexpr Names names(const Iota& i) { return {"iota", i.has_step ? "Arange" : "CreateVecIndex"}; }
constexpr Unit unit(const Iota&) { return kVectorUnit; }
constexpr bool is_empty(const Iota& i) { return is_empty(i.lanes); }

void describe(const Iota& i, auto& f) {
  describe("dst", i.dst, f, kUnaryStrides);
  f.word("dtype", i.dtype);
  describe(i.lanes, f);
  f.bits("first", i.first);
  if (i.has_step) f.bits("step", i.step);
}

inline void check(const Iota& i, Target target) {
  using enum Dtype;
  constexpr ByArch<DtypeSet> kWithStep{DtypeSet{I16, I32, F16, F32}, DtypeSet{I16, I32, I64, F16, F32}};
  require_dtype(i.dtype, target.arch, i.has_step ? kWithStep : Iota::dtypes());
  check(i.lanes, i.dtype);
}

void footprint(const Iota& i, Arch, const auto& touch) {
  LaneGrid(i.lanes, i.dtype).footprint(Role::Write, i.dst, i.dtype, touch);
}

void flow(const Iota& i, const auto& flows) { flow_from_every_source(i, flows); }
constexpr Sharing sharing(const Iota&) { return Sharing::Never; }
constexpr std::optional<Arithmetic> arithmetic(const Iota& i) { return Arithmetic{i.dtype, i.dtype}; }

void cost(const Iota& i, auto& meter) {
  const int64_t repeats = LaneGrid(i.lanes, i.dtype).repeats();
  meter.calls(8 + std::bit_width(static_cast<uint64_t>(repeats)), repeats, 1);
}

}  // namespace ascsim::isa
