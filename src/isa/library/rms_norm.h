#pragma once

#include "isa/library/rows.h"

namespace ascsim::isa {

/// `RmsNorm`.
struct RmsNorm {
  Dtype dtype;
  Address dst, src, gamma;
  NormRows shape;
  Bits epsilon = 0;  ///< Of `dtype`.
  Scratch scratch;
};

constexpr Names names(const RmsNorm&) { return {"rms_norm", "RmsNorm"}; }
constexpr Unit unit(const RmsNorm&) { return kVectorUnit; }
constexpr bool is_empty(const RmsNorm& i) { return is_empty(i.shape); }

void describe(const RmsNorm& i, auto& f) {
  describe_rows(i, f);
  f.address("gamma", i.gamma, {Memory::UB});
  f.bits("epsilon", i.epsilon);
}

inline void check(const RmsNorm& i, Target target) {
  require_dtype(i.dtype, target.arch, kFloats);
  check_rows(i);
}

void footprint(const RmsNorm& i, Arch, const auto& touch) {
  touch(access(Role::Read, i.gamma, bytes_of(i.shape.columns, i.dtype)));
  rows_footprint(i, touch);
}

void flow(const RmsNorm& i, const auto& flows) { flow_by_row(flows, i, {i.gamma}); }
constexpr Sharing sharing(const RmsNorm&) { return Sharing::InPlace; }
constexpr std::optional<Arithmetic> arithmetic(const RmsNorm& i) { return Arithmetic{i.dtype, i.dtype}; }
void cost(const RmsNorm& i, auto& meter) { meter.normalise(i.shape, i.dtype, 1, {0, 3, 0}); }

}  // namespace ascsim::isa
