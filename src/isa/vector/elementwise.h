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
  Bits scalar = 0;  ///< Or the float32 parameter of an operation that has one.
  Scratch scratch;
  bool widens_sources = false;  ///< An accumulating call with float16 sources and a float32 `dtype`.
  bool rounds_shift = false;    ///< `roundEn`: a right shift adds the last bit that it drops.
  bool saturates = false;       ///< Infinite float16 results become the largest finite ones, and NaN becomes 0.
  bool saturates_integers = false;
  bool keeps_subnormals = false;  ///< Subnormals stay, even on a chip that flushes them.
  bool scalar_is_in_ub = false;   ///< The scalar is the element at `src1`.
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
  const auto scalar = [&] {
    i.scalar_is_in_ub ? describe_scalar_in_ub(i.src1.address, i.dtype, f) : f.bits("scalar", i.scalar);
  };
  if (i.scalar_side == ScalarSide::Left) scalar();
  describe("src0", i.src0, f, limits);
  if (has_two_tensors(i)) describe("src1", i.src1, f, limits);
  if (i.scalar_side == ScalarSide::Right) scalar();
  if (info(i.op).has(VectorTrait::Parameter)) f.bits("parameter", i.scalar);
  f.word("dtype", i.dtype);
  describe(i.lanes, f);
  describe(i.scratch, f);
  f.flag("widens_sources", i.widens_sources);
  f.flag("rounds_shift", i.rounds_shift);
  f.flag("saturates", i.saturates);
  f.flag("saturates_integers", i.saturates_integers);
  f.flag("keeps_subnormals", i.keeps_subnormals);
}

inline void check_shift(const Elementwise& i, Target target) {
  if (i.rounds_shift) require(target, cap::kRoundingShift);
  if (i.scalar_side == ScalarSide::None || i.scalar_is_in_ub) return;
  const bool is_unlimited = has(target.arch, cap::kShiftBeyondWidth);
  if (is_unlimited && is_unsigned(i.dtype)) return;
  FieldChecker::number("the shift", i.scalar, 0, is_unlimited ? INT64_MAX : bit_width(i.dtype));
}

inline void check(const Elementwise& i, Target target) {
  const VectorCall& call = info(i.op).call(i.scalar_side);
  require_dtype(i.dtype, target.arch, call.dtypes());
  check(i.lanes, i.dtype);
  if (i.widens_sources && (i.op != VectorOp::MulAddDst || i.dtype != Dtype::F32)) {
    refuse("unsupported", "convert the sources first", "its operands must have one dtype");
  }
  if (info(i.op).is_library && i.lanes.form != Lanes::Form::Count) {
    refuse("unsupported", "give it a count", "a library routine takes no mask");
  }
  if (i.op == VectorOp::ShiftLeft || i.op == VectorOp::ShiftRight) check_shift(i, target);
  if (i.scalar_is_in_ub) require(target, cap::kScalarOperandInUb);
}

void footprint(const Elementwise& i, Arch, const auto& touch) {
  const LaneGrid grid(i.lanes, i.dtype);
  grid.footprint(Role::Read, i.src0, source_dtype(i), touch);
  if (has_two_tensors(i)) grid.footprint(Role::Read, i.src1, source_dtype(i), touch);
  if (i.scalar_is_in_ub) touch(access(Role::Read, i.src1.address, byte_width(i.dtype)));
  grid.footprint(info(i.op).reads_dst ? Role::Update : Role::Write, i.dst, i.dtype, touch);
  footprint(i.scratch, touch);
}

void flow(const Elementwise& i, const auto& flows) {
  const LaneGrid grid(i.lanes, i.dtype);
  flow_by_lane(flows, grid, {grid, i.dst, i.dtype}, {grid, i.src0, source_dtype(i)});
  if (has_two_tensors(i)) flow_by_lane(flows, grid, {grid, i.dst, i.dtype}, {grid, i.src1, source_dtype(i)});
  if (i.scalar_is_in_ub) flow_to_every_lane(flows, grid, {grid, i.dst, i.dtype}, i.src1.address, i.dtype);
}

/// Whether a routine may work in place depends on the chip and the dtype, so its Ascend C call reports that.
inline Sharing sharing(const Elementwise& i) {
  if (info(i.op).is_library) return Sharing::InPlace;
  return share_by_lane(i.lanes, i.dst, i.dtype, {i.src0, has_two_tensors(i) ? i.src1 : i.src0}, source_dtype(i));
}

constexpr std::optional<Arithmetic> arithmetic(const Elementwise& i) { return Arithmetic{source_dtype(i), i.dtype}; }
void cost(const Elementwise& i, auto& meter) { meter.elementwise(i); }

}  // namespace ascsim::isa
