#pragma once

#include "isa/vector/lanes.h"

namespace ascsim::isa {

/// `Duplicate`.
struct Duplicate {
  static constexpr ByArch<DtypeSet> dtypes() { return {kHalvesAndWords, vector_dtypes::kAll}; }

  Dtype dtype;
  VectorOperand dst;
  Lanes lanes;
  Bits value = 0;
  /// The language leaves these elements undefined; they are written only to keep results repeatable.
  bool is_filler = false;
};

constexpr Names names(const Duplicate&) { return {"duplicate", "Duplicate"}; }
constexpr Unit unit(const Duplicate&) { return kVectorUnit; }
constexpr bool is_empty(const Duplicate& i) { return is_empty(i.lanes); }

void describe(const Duplicate& i, auto& f) {
  describe("dst", i.dst, f, kUnaryStrides);
  f.word("dtype", i.dtype);
  describe(i.lanes, f);
  f.bits("value", i.value);
  f.flag("filler", i.is_filler);
}

inline void check(const Duplicate& i, Target target) {
  require_dtype(i.dtype, target.arch, Duplicate::dtypes());
  check(i.lanes, i.dtype);
}

void footprint(const Duplicate& i, Arch, const auto& touch) {
  LaneGrid(i.lanes, i.dtype).footprint(Role::Write, i.dst, i.dtype, [&](const Access& write) {
    touch(i.is_filler ? filler(write) : write);
  });
}

void flow(const Duplicate& i, const auto& flows) { flow_from_every_source(i, flows); }
constexpr Sharing sharing(const Duplicate&) { return Sharing::Never; }
constexpr std::optional<Arithmetic> arithmetic(const Duplicate&) { return kNoArithmetic; }
void cost(const Duplicate& i, auto& meter) { meter.by_bank(i.lanes, i.dtype, 1, i.dst, {}); }

}  // namespace ascsim::isa
