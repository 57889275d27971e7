#pragma once

#include "isa/vector/lanes.h"

namespace ascsim::isa {

/// Any call of `kVectorOps`. With a scalar on either side, the tensor operand is `src0`.
struct Elementwise {
  VectorOp op;
  Dtype dtype;
  VectorOperand dst, src0, src1;
  Lanes lanes;
  ScalarSide scalar_side = ScalarSide::None;
  Bits scalar = 0;
  Scratch scratch;
  bool widens_sources = false;  ///< An accumulating call with float16 sources and a float32 `dtype`.
  bool rounds_shift = false;    ///< `roundEn`: a right shift adds the last bit that it drops.
  bool saturates = false;       ///< Infinite 16-bit floats become the largest finite ones, and NaN becomes 0.
};

constexpr bool has_two_tensors(const Elementwise& i) {
  return info(i.op).arity == 2 && i.scalar_side == ScalarSide::None;
}

constexpr Names names(const Elementwise& i) {
  const VectorOpInfo& op = info(i.op);
  return {op.name, op.call(i.scalar_side).name.empty() ? op.name : op.call(i.scalar_side).name};
}

constexpr Unit unit(const Elementwise&) { return kVectorUnit; }
constexpr bool is_empty(const Elementwise& i) { return is_empty(i.lanes); }
constexpr Dtype source_dtype(const Elementwise& i) { return i.widens_sources ? Dtype::F16 : i.dtype; }

void describe(const Elementwise& i, auto& f) {
  const StrideLimits limits = has_two_tensors(i) ? kBinaryStrides : kUnaryStrides;
  describe("dst", i.dst, f, limits);
  if (i.scalar_side == ScalarSide::Left) f.bits("scalar", i.scalar);
  describe("src0", i.src0, f, limits);
  if (has_two_tensors(i)) describe("src1", i.src1, f, limits);
  if (i.scalar_side == ScalarSide::Right) f.bits("scalar", i.scalar);
  f.word("dtype", i.dtype);
  describe(i.lanes, f);
  describe(i.scratch, f);
  f.flag("widens_sources", i.widens_sources);
  f.flag("rounds_shift", i.rounds_shift);
  f.flag("saturates", i.saturates);
}

inline void check(const Elementwise& i, Target target) {
  const VectorCall& call = info(i.op).call(i.scalar_side);
  require_dtype(i.dtype, target.arch, {call.on_c220, call.on_c310});
  check(i.lanes, i.dtype);
  if (i.widens_sources && (i.op != VectorOp::MulAddDst || i.dtype != Dtype::F32)) {
    refuse("unsupported", "convert the sources first", "its operands must have one dtype");
  }
  if (info(i.op).is_library && i.lanes.form != Lanes::Form::Count) {
    refuse("unsupported", "give it a count", "a library routine takes no mask");
  }
}

void footprint(const Elementwise& i, Arch, const auto& touch) {
  const LaneGrid grid(i.lanes, i.dtype);
  grid.footprint(Role::Read, i.src0, source_dtype(i), touch);
  if (has_two_tensors(i)) grid.footprint(Role::Read, i.src1, source_dtype(i), touch);
  grid.footprint(info(i.op).reads_dst ? Role::Update : Role::Write, i.dst, i.dtype, touch);
  footprint(i.scratch, touch);
}

void flow(const Elementwise& i, const auto& flows) {
  const LaneGrid grid(i.lanes, i.dtype);
  flow_by_lane(flows, grid, {grid, i.dst, i.dtype}, {grid, i.src0, source_dtype(i)});
  if (has_two_tensors(i)) flow_by_lane(flows, grid, {grid, i.dst, i.dtype}, {grid, i.src1, source_dtype(i)});
}

/// The library routines whose pages allow it.
constexpr bool works_in_place(VectorOp op) {
  using enum VectorOp;
  return op == Gelu || op == FasterGelu || op == FasterGeluV2 || op == Trunc;
}

inline Sharing sharing(const Elementwise& i) {
  if (info(i.op).is_library) return works_in_place(i.op) ? Sharing::InPlace : Sharing::Never;
  return share_by_lane(i.lanes, i.dst, i.dtype, {i.src0, has_two_tensors(i) ? i.src1 : i.src0}, source_dtype(i));
}

constexpr std::optional<Arithmetic> arithmetic(const Elementwise& i) { return Arithmetic{source_dtype(i), i.dtype}; }
void cost(const Elementwise& i, auto& meter) { meter.elementwise(i); }

}  // namespace ascsim::isa
