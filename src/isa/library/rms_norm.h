#pragma once

#include "isa/library/rows.h"

namespace ascsim::isa {

struct RmsNormProblem : Problem {
  int64_t planned_rows = 1;  ///< The rows that the call's tiling takes at once.

  /// Of one row: its squares in float32, and for float16 the row itself too.
  constexpr int64_t row_bytes() const { return (dtype == Dtype::F32 ? 1 : 2) * columns * kFloatBytes; }
  /// Of that many rows, with their sums.
  constexpr int64_t bytes_for(int64_t count) const {
    return count * row_bytes() + round_up(count, kBlockFloats) * kFloatBytes;
  }
};

inline constexpr Contract<RmsNormProblem> kRmsNorm{
    .name = "RmsNorm",
    .dtypes = kFloats,
    .scratch = [](Arch, const RmsNormProblem& p) -> ScratchSizes {
      return {.min = p.bytes_for(1),
              .max = p.rows * p.row_bytes() + round_up(p.rows, block_elements(p.dtype)) * kFloatBytes,
              .span = p.bytes_for(p.planned_rows)};
    },
    .in_place = InPlace::Allowed};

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
  require_dtype(i.dtype, target.arch, kRmsNorm.dtypes);
  check_rows(i.shape, i.dtype);
}

void footprint(const RmsNorm& i, Arch, const auto& touch) {
  touch(access(Role::Read, i.gamma, bytes_of(i.shape.padded_columns(), i.dtype)));
  rows_footprint(i, touch);
}

void flow(const RmsNorm& i, const auto& flows) { flow_by_row(flows, i, {i.gamma}); }
constexpr Sharing sharing(const RmsNorm&) { return Sharing::InPlace; }
constexpr std::optional<Arithmetic> arithmetic(const RmsNorm& i) { return Arithmetic{i.dtype, i.dtype}; }
void cost(const RmsNorm& i, auto& meter) { meter.normalise(i.shape, i.dtype, 1, {0, 3, 0}); }

}  // namespace ascsim::isa
