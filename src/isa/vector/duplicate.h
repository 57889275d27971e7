#pragma once

#include "isa/vector/lanes.h"

namespace ascsim::isa {

/// `Duplicate`.
struct Duplicate {
  static constexpr ByArch<DtypeSet> dtypes() { return with_byte_floats({kHalvesAndWords, vector_dtypes::kAll}); }

  Dtype dtype;
  VectorOperand dst;
  Lanes lanes;
  Bits value = 0;
  /// The language leaves these elements undefined; they are written only to keep results repeatable.
  bool is_filler = false;
  bool value_is_in_ub = false;  ///< It is the element at `source`.
  Address source;
};

constexpr Names names(const Duplicate&) { return {"duplicate", "Duplicate"}; }
constexpr Unit unit(const Duplicate&) { return kVectorUnit; }
constexpr bool is_empty(const Duplicate& i) { return is_empty(i.lanes); }

void describe(const Duplicate& i, auto& f) {
  describe("dst", i.dst, f, kUnaryStrides);
  f.word("dtype", i.dtype);
  describe(i.lanes, f);
  i.value_is_in_ub ? describe_scalar_in_ub(i.source, i.dtype, f) : f.bits("value", i.value);
  f.flag("filler", i.is_filler);
}

inline void check(const Duplicate& i, Target target) {
  require_dtype(i.dtype, target.arch, Duplicate::dtypes());
  check(i.lanes, i.dtype);
  if (i.value_is_in_ub) require(target, cap::kScalarOperandInUb);
}

void footprint(const Duplicate& i, Arch, const auto& touch) {
  if (i.value_is_in_ub) touch(access(Role::Read, i.source, byte_width(i.dtype)));
  LaneGrid(i.lanes, i.dtype).footprint(Role::Write, i.dst, i.dtype, [&](const Access& write) {
    touch(i.is_filler ? filler(write) : write);
  });
}

void flow(const Duplicate& i, const auto& flows) { flow_from_every_source(i, flows); }
constexpr Sharing sharing(const Duplicate&) { return Sharing::Freely; }
constexpr std::optional<Arithmetic> arithmetic(const Duplicate&) { return kNoArithmetic; }
void cost(const Duplicate& i, auto& meter) { meter.by_bank(i.lanes, i.dtype, 1, i.dst, {}); }

}  // namespace ascsim::isa
