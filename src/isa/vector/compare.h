#pragma once

#include "isa/vector/lanes.h"

namespace ascsim::isa {

/// `Compare` and `Compares`: one bit for each lane. A2 works on whole repeats only.
struct Compare {
  static constexpr ByArch<DtypeSet> dtypes(CompareOp op) {
    using enum Dtype;
    return {op == CompareOp::Equal ? kFloats | DtypeSet{I32} : kFloats, vector_dtypes::kAll};
  }

  CompareOp op;
  Dtype dtype;
  Address bits;
  VectorOperand src0, src1;
  Lanes lanes;
  bool src1_is_scalar = false;
  Bits scalar = 0;
  bool bits_in_register = false;  ///< One repeat, into the compare register.
};

constexpr Names names(const Compare& i) { return {"compare", i.src1_is_scalar ? "Compares" : "Compare"}; }
constexpr Unit unit(const Compare&) { return kVectorUnit; }
constexpr bool is_empty(const Compare& i) { return is_empty(i.lanes); }

void describe(const Compare& i, auto& f) {
  const StrideLimits limits = i.src1_is_scalar ? kUnaryStrides : kBinaryStrides;
  f.word("op", i.op);
  i.bits_in_register ? f.flag("bits_in_register", true) : f.address("bits", i.bits, {Memory::UB});
  describe("src0", i.src0, f, limits);
  i.src1_is_scalar ? f.bits("scalar", i.scalar) : describe("src1", i.src1, f, limits);
  f.word("dtype", i.dtype);
  describe(i.lanes, f);
}

inline void check(const Compare& i, Target target) {
  require_dtype(i.dtype, target.arch, Compare::dtypes(i.op));
  check(i.lanes, i.dtype);
  const LaneGrid grid(i.lanes, i.dtype);
  if (i.bits_in_register) FieldChecker::number("repeats", grid.repeats(), 1, 1);
  if (grid.prefix() != grid.repeats() * grid.width()) {
    require(target, cap::kPartialCompare);
  }
}

void footprint(const Compare& i, Arch, const auto& touch) {
  const LaneGrid grid(i.lanes, i.dtype);
  grid.footprint(Role::Read, i.src0, i.dtype, touch);
  if (!i.src1_is_scalar) grid.footprint(Role::Read, i.src1, i.dtype, touch);
  if (!i.bits_in_register) touch(access(Role::Write, i.bits, bit_bytes(i.lanes, i.dtype)));
}

void flow(const Compare& i, const auto& flows) {
  if (i.bits_in_register) return;
  const LaneGrid grid(i.lanes, i.dtype);
  flow_by_lane(flows, grid, {grid, {i.bits}, Dtype::I1}, {grid, i.src0, i.dtype});
  if (!i.src1_is_scalar) flow_by_lane(flows, grid, {grid, {i.bits}, Dtype::I1}, {grid, i.src1, i.dtype});
}

/// It reads all of a repeat before it writes that repeat's result, which is no larger.
constexpr Sharing sharing(const Compare&) { return Sharing::Freely; }

constexpr std::optional<Arithmetic> arithmetic(const Compare&) { return kNoArithmetic; }

void cost(const Compare& i, auto& meter) {
  const LaneGrid grid(i.lanes, i.dtype);
  meter.count(grid.repeats() * grid.width(), i.dtype);
  meter.single(grid.repeats(), i.src1_is_scalar ? 1 : meter.two_sources());
}

}  // namespace ascsim::isa
