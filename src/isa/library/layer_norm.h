#pragma once

#include "isa/library/rows.h"

namespace ascsim::isa {

/// `LayerNorm`. `mean` and `spread` get one float32 for each row.
struct LayerNorm {
  Dtype dtype;
  Address dst, mean, spread, src, gamma, beta;
  NormRows shape;
  Bits epsilon = 0;            ///< A float32.
  bool spread_is_rstd = true;  ///< 1 / sqrt(variance + epsilon), or else (950 only) the variance.
  Scratch scratch;
  bool statistics_have_dtype = false;  ///< The older call, whose `mean` and variance are of `dtype`.
};

constexpr Names names(const LayerNorm&) { return {"layer_norm", "LayerNorm"}; }
constexpr Unit unit(const LayerNorm&) { return kVectorUnit; }
constexpr bool is_empty(const LayerNorm& i) { return is_empty(i.shape); }

void describe(const LayerNorm& i, auto& f) {
  describe_rows(i, f);
  f.address("mean", i.mean, {Memory::UB});
  f.address(i.spread_is_rstd ? "rstd" : "variance", i.spread, {Memory::UB});
  f.address("gamma", i.gamma, {Memory::UB});
  f.address("beta", i.beta, {Memory::UB});
  f.flag("statistics_have_dtype", i.statistics_have_dtype);
  f.bits("epsilon", i.epsilon);
}

inline void check(const LayerNorm& i, Target target) {
  require_dtype(i.dtype, target.arch, kFloats | DtypeSet{Dtype::BF16});
  if (!i.spread_is_rstd && !i.statistics_have_dtype) require(target, cap::kLayerNormVariance);
  check_rows(i);
}

void footprint(const LayerNorm& i, Arch, const auto& touch) {
  touch(access(Role::Read, i.gamma, bytes_of(i.shape.columns, i.dtype)));
  touch(access(Role::Read, i.beta, bytes_of(i.shape.columns, i.dtype)));
  rows_footprint(i, touch);
  const int64_t bytes = bytes_of(i.shape.rows, i.statistics_have_dtype ? i.dtype : Dtype::F32);
  touch(access(Role::Write, i.mean, bytes));
  touch(access(Role::Write, i.spread, bytes));
}

void flow(const LayerNorm& i, const auto& flows) {
  flow_by_row(flows, i, {i.gamma, i.beta});
  for (const Address& result : {i.mean, i.spread}) {
    flows.add(output(result, i.statistics_have_dtype ? i.dtype : Dtype::F32), temporary({1}), i.shape.rows);
  }
}

constexpr Sharing sharing(const LayerNorm&) { return Sharing::InPlace; }
constexpr std::optional<Arithmetic> arithmetic(const LayerNorm& i) { return Arithmetic{i.dtype, i.dtype}; }
void cost(const LayerNorm& i, auto& meter) { meter.normalise(i.shape, i.dtype, 2, {1, 5, 0}); }

}  // namespace ascsim::isa
