#pragma once

#include "isa/vector/lanes.h"

namespace ascsim::isa {

/// `Compare` and `Compares`: one bit for each lane. Into UB, A2 works on whole repeats only.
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
  bool scalar_is_in_ub = false;   ///< The scalar is the element at `src1`.
};

constexpr Names names(const Compare& i) { return {"compare", i.src1_is_scalar ? "Compares" : "Compare"}; }
constexpr Unit unit(const Compare&) { return kVectorUnit; }
constexpr bool is_empty(const Compare& i) { return is_empty(i.lanes); }

void describe(const Compare& i, auto& f) {
  const StrideLimits limits = i.src1_is_scalar ? kUnaryStrides : kBinaryStrides;
  f.word("op", i.op);
  i.bits_in_register ? f.flag("bits_in_register", true) : f.address("bits", i.bits, {Memory::UB});
  describe("src0", i.src0, f, limits);
  if (i.scalar_is_in_ub) {
    describe_scalar_in_ub(i.src1.address, i.dtype, f);
  } else {
    i.src1_is_scalar ? f.bits("scalar", i.scalar) : describe("src1", i.src1, f, limits);
  }
  f.word("dtype", i.dtype);
  describe(i.lanes, f);
}

inline void check(const Compare& i, Target target) {
  const bool takes_doubles = !i.src1_is_scalar || i.op == CompareOp::Equal;
  const ByArch<DtypeSet> into_ub{Compare::dtypes(i.op).c220, takes_doubles ? kWholeBytes : vector_dtypes::kAll};
  require_dtype(i.dtype, target.arch, i.bits_in_register ? ByArch{kFloats} : into_ub);
  check(i.lanes, i.dtype);
  if (i.scalar_is_in_ub) require(target, cap::kScalarOperandInUb);
  const LaneGrid grid(i.lanes, i.dtype);
  if (i.bits_in_register) return FieldChecker::number("repeats", grid.repeats(), 1, 1);
  if (grid.prefix() != grid.repeats() * grid.width()) require(target, cap::kPartialCompare);
}

void footprint(const Compare& i, Arch, const auto& touch) {
  const LaneGrid grid(i.lanes, i.dtype);
  grid.footprint(Role::Read, i.src0, i.dtype, touch);
  if (!i.src1_is_scalar) grid.footprint(Role::Read, i.src1, i.dtype, touch);
  if (i.scalar_is_in_ub) touch(access(Role::Read, i.src1.address, byte_width(i.dtype)));
  if (!i.bits_in_register) touch(access(Role::Write, i.bits, bit_bytes(i.lanes, i.dtype)));
}

void flow(const Compare& i, const auto& flows) {
  if (i.bits_in_register) return;
  const LaneGrid grid(i.lanes, i.dtype);
  flow_by_lane(flows, grid, {grid, {i.bits}, Dtype::I1}, {grid, i.src0, i.dtype});
  if (!i.src1_is_scalar) flow_by_lane(flows, grid, {grid, {i.bits}, Dtype::I1}, {grid, i.src1, i.dtype});
  if (i.scalar_is_in_ub) flow_to_every_lane(flows, grid, {grid, {i.bits}, Dtype::I1}, i.src1.address, i.dtype);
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
