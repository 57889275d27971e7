#pragma once

#include "isa/vector/lanes.h"

namespace ascsim::isa {

/// `Copy`: from UB to UB, by lanes.
struct Move {
  static constexpr StrideLimits kStrides{kMax16, 4095};

  Dtype dtype;
  VectorOperand dst, src;
  Lanes lanes;
};

constexpr Names names(const Move&) { return {"move", "Copy"}; }
constexpr Unit unit(const Move&) { return kVectorUnit; }
constexpr bool is_empty(const Move& i) { return is_empty(i.lanes); }

void describe(const Move& i, auto& f) {
  describe("dst", i.dst, f, Move::kStrides);
  describe("src", i.src, f, Move::kStrides);
  f.word("dtype", i.dtype);
  describe(i.lanes, f);
}

inline void check(const Move& i, Target target) {
  require_dtype(i.dtype, target.arch, with_byte_floats({kHalvesAndWords, vector_dtypes::kAll}));
  check(i.lanes, i.dtype, kMaskableWithLongs);
}

void footprint(const Move& i, Arch, const auto& touch) {
  const LaneGrid grid(i.lanes, i.dtype);
  grid.footprint(Role::Read, i.src, i.dtype, touch);
  grid.footprint(Role::Write, i.dst, i.dtype, touch);
}

void flow(const Move& i, const auto& flows) {
  const LaneGrid grid(i.lanes, i.dtype);
  flow_by_lane(flows, grid, {grid, i.dst, i.dtype}, {grid, i.src, i.dtype});
}

inline Sharing sharing(const Move& i) { return share_by_lane(i.lanes, i.dst, i.dtype, {i.src}, i.dtype); }
constexpr std::optional<Arithmetic> arithmetic(const Move&) { return kNoArithmetic; }
void cost(const Move& i, auto& meter) { meter.by_bank(i.lanes, i.dtype, 1, i.dst, {i.src}); }

}  // namespace ascsim::isa
