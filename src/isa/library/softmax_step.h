#pragma once

#include "isa/library/rows.h"

namespace ascsim::isa {

/// `SoftmaxFlashV2`: exp(x - max) along rows, not yet divided by its sum, with statistics laid out as `SoftMax`'s.
struct SoftmaxStep {
  Dtype dtype;
  Address dst, src, sum, max;
  NormRows shape;
  Scratch scratch;
  bool statistics_are_float32 = false;
  /// Carries on from `old_sum` and `old_max`; `rescale` gets exp(old max - max), in `dtype`.
  bool continues = false;
  Address old_sum, old_max, rescale;
};

constexpr Names names(const SoftmaxStep&) { return {"softmax_step", "SoftmaxFlashV2"}; }
constexpr Unit unit(const SoftmaxStep&) { return kVectorUnit; }
constexpr bool is_empty(const SoftmaxStep& i) { return is_empty(i.shape); }

void describe(const SoftmaxStep& i, auto& f) {
  describe_rows(i, f);
  f.address("sum", i.sum, {Memory::UB});
  f.address("max", i.max, {Memory::UB});
  f.flag("statistics_are_float32", i.statistics_are_float32);
  if (!i.continues) return;
  f.address("old_sum", i.old_sum, {Memory::UB});
  f.address("old_max", i.old_max, {Memory::UB});
  f.address("rescale", i.rescale, {Memory::UB});
}

inline void check(const SoftmaxStep& i, Target target) {
  require_dtype(i.dtype, target.arch, kFloats);
  check_rows(i);
}

void footprint(const SoftmaxStep& i, Arch, const auto& touch) {
  const int64_t bytes = i.shape.rows * kBlockBytes;
  if (i.continues) {
    const int64_t width = i.statistics_are_float32 ? 4 : byte_width(i.dtype);
    touch(access(Role::Read, i.old_sum, width, {i.shape.rows, kBlockBytes}));
    touch(access(Role::Read, i.old_max, width, {i.shape.rows, kBlockBytes}));
  }
  rows_footprint(i, touch);
  touch(access(Role::Write, i.sum, bytes));
  touch(access(Role::Write, i.max, bytes));
  if (i.continues) touch(access(Role::Write, i.rescale, bytes));
}

void flow(const SoftmaxStep& i, const auto& flows) {
  for (const Address& old : {i.old_sum, i.old_max}) {
    const Dtype dtype = i.statistics_are_float32 ? Dtype::F32 : i.dtype;
    if (i.continues) flows.add(temporary({1}), input(old, dtype, {block_elements(dtype)}), i.shape.rows);
  }
  flow_by_row(flows, i);
  flow_to_row_blocks(flows, i.shape, {i.sum, i.max});
  if (i.continues) flow_to_row_blocks(flows, i.shape, {i.rescale});
}

constexpr Sharing sharing(const SoftmaxStep&) { return Sharing::InPlace; }
constexpr std::optional<Arithmetic> arithmetic(const SoftmaxStep& i) { return Arithmetic{i.dtype, i.dtype}; }

void cost(const SoftmaxStep& i, auto& meter) {
  meter.normalise(i.shape, i.dtype, 2, {0, 1, 1});
  if (i.continues) meter.expand({0, 4, 1}, ceil_div(i.shape.rows, 8), Dtype::F32);
}

}  // namespace ascsim::isa
