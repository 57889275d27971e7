#pragma once

#include "isa/library/rows.h"

namespace ascsim::isa {

struct SoftmaxProblem : Problem {
  Dtype statistics = dtype;  ///< Of the rows' sums and maxima.
  bool is_basic_block = false;
  int64_t planned_rows = 0;  ///< The rows that the call's tiling takes at once, if the routine follows that tiling.
};

/// On the 950 the scratch grows with the rows of a call. Each row has `extra` floats beside its own.
constexpr ScratchSizes softmax_scratch_in_registers(const SoftmaxProblem& p, int64_t extra = kBlockFloats) {
  const int64_t row = block_elements(p.statistics) + p.columns;
  const int64_t all = p.rows * (extra + p.columns) + 256 + round_up(p.rows, kBlockFloats);
  const int64_t min = kFloatBytes * std::max(all, p.rows * row);
  return {.min = min,
          .max = kFloatBytes * std::max(all, p.rows * (row + kRepeatFloats)),
          .floor = kFloatBytes * row,
          .span = min};
}

inline constexpr Contract<SoftmaxProblem> kSoftMax{
    .name = "SoftMax",
    .dtypes = kFloats,
    .scratch = [](Arch arch, const SoftmaxProblem& p) -> ScratchSizes {
      if (has(arch, cap::kLibraryInRegisters)) return softmax_scratch_in_registers(p);
      const int64_t row = kFloatBytes * (block_elements(p.statistics) + p.columns + kRepeatFloats);
      return {.min = row, .max = p.rows * row, .span = p.planned_rows * row};
    },
    .in_place = InPlace::Allowed,
    .reuse_clobbers_source = {Dtype::F32}};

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
  require_dtype(i.dtype, target.arch, kSoftMax.dtypes);
  check_rows(i.shape, i.dtype);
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
