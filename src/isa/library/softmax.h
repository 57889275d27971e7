#pragma once

#include "isa/library/rows.h"

namespace ascsim::isa {

/// `SoftMax`, along rows.
struct Softmax {
  Dtype dtype;
  Address dst, src;
  NormRows shape;
  Scratch scratch;
  bool has_statistics = false;  ///< Each row fills one block of `sum` and one of `max`.
  Address sum, max;
  bool statistics_are_float32 = false;  ///< Otherwise of `dtype`.
};

constexpr Names names(const Softmax&) { return {"softmax", "SoftMax"}; }
constexpr Unit unit(const Softmax&) { return kVectorUnit; }
constexpr bool is_empty(const Softmax& i) { return is_empty(i.shape); }

void describe(const Softmax& i, auto& f) {
  describe_rows(i, f);
  if (!i.has_statistics) return;
  f.address("sum", i.sum, {Memory::UB});
  f.address("max", i.max, {Memory::UB});
  f.flag("statistics_are_float32", i.statistics_are_float32);
}

inline void check(const Softmax& i, Target target) {
  require_dtype(i.dtype, target.arch, kFloats);
  check_rows(i);
}

void footprint(const Softmax& i, Arch, const auto& touch) {
  rows_footprint(i, touch);
  if (!i.has_statistics) return;
  touch(access(Role::Write, i.sum, i.shape.rows * kBlockBytes));
  touch(access(Role::Write, i.max, i.shape.rows * kBlockBytes));
}

void flow(const Softmax& i, const auto& flows) {
  flow_by_row(flows, i);
  if (i.has_statistics) flow_to_row_blocks(flows, i.shape, {i.sum, i.max});
}

constexpr Sharing sharing(const Softmax&) { return Sharing::InPlace; }
constexpr std::optional<Arithmetic> arithmetic(const Softmax& i) { return Arithmetic{i.dtype, i.dtype}; }
void cost(const Softmax& i, auto& meter) { meter.normalise(i.shape, i.dtype, 2, {0, 1, 2}); }

}  // namespace ascsim::isa
