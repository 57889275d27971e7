#pragma once

#include "isa/vector/lanes.h"

namespace ascsim::isa {

/// `ReduceSum`, `ReduceMax` and `ReduceMin` with a count: dst[0] is the result.
struct ReduceAll {
  static constexpr ByArch<DtypeSet> dtypes(ReduceOp op) {
    using enum Dtype;
    if (op == ReduceOp::Product) return DtypeSet{};
    const DtypeSet summable = kFloats | DtypeSet{I32, U32, I64, U64};
    return {kFloats, op == ReduceOp::Sum ? summable : summable | DtypeSet{I16, U16}};
  }

  ReduceOp op;
  Dtype dtype;
  Address dst, src;
  Field count = 0;
  Scratch scratch;
  bool with_index = false;  ///< dst[1] gets the bits of the first extreme element's index.
  /// With `repeats` above 0, a mask chooses the elements in place of `count`.
  Field repeats = 0, mask_low = 0, mask_high = 0, src_repeat_stride = 8;
  bool saturates = false;  ///< Every float16 step saturates.
};

constexpr Names names(const ReduceAll& i) { return {"reduce_all", info(i.op).cpp_name}; }
constexpr Unit unit(const ReduceAll&) { return kVectorUnit; }

constexpr Lanes lanes_of(const ReduceAll& i) {
  return i.repeats == 0 ? Lanes{i.count} : Lanes{0, Lanes::Form::Mask, i.repeats, i.mask_low, i.mask_high};
}

constexpr VectorOperand source_of(const ReduceAll& i) {
  return {i.src, 1, i.src_repeat_stride == 8 ? VectorOperand::kDense : i.src_repeat_stride};
}

constexpr bool is_empty(const ReduceAll& i) { return is_empty(lanes_of(i)); }

void describe(const ReduceAll& i, auto& f) {
  f.word("op", i.op);
  f.address("dst", i.dst, {Memory::UB}, bytes_of(i.with_index ? 2 : 1, i.dtype));
  f.address("src", i.src, {Memory::UB});
  f.word("dtype", i.dtype);
  f.number("count", i.count, 0, kMax31);
  f.flag("with_index", i.with_index);
  f.option("repeats", i.repeats, 0, kMax16);
  if (i.repeats != 0) {
    f.bits("mask_low", i.mask_low);
    f.bits("mask_high", i.mask_high);
  }
  f.option("src_repeat_stride", i.src_repeat_stride, 0, kMax16, 8);
  describe(i.scratch, f);
  f.flag("saturates", i.saturates);
}

inline void check(const ReduceAll& i, Target target) {
  require_dtype(i.dtype, target.arch, ReduceAll::dtypes(i.op));
  check(lanes_of(i), i.dtype);
  if (i.with_index && i.op == ReduceOp::Sum) refuse("unsupported", "ask for the value alone", "a sum has no index");
}

void footprint(const ReduceAll& i, Arch, const auto& touch) {
  const Lanes lanes = lanes_of(i);
  LaneGrid(lanes, i.dtype).footprint(Role::Read, source_of(i), i.dtype, touch);
  footprint(i.scratch, touch);
  touch(access(Role::Write, i.dst, bytes_of(i.with_index ? 2 : 1, i.dtype)));
}

void flow(const ReduceAll& i, const auto& flows) { flow_from_every_source(i, flows); }

/// It reads all of its source before it writes the result.
constexpr Sharing sharing(const ReduceAll&) { return Sharing::Freely; }

constexpr std::optional<Arithmetic> arithmetic(const ReduceAll& i) { return Arithmetic{i.dtype, i.dtype}; }

void cost(const ReduceAll& i, auto& meter) {
  const int64_t repeats = i.repeats > 0 ? i.repeats : repeats_of(i.count, i.dtype);
  meter.count(repeats * repeat_elements(i.dtype), i.dtype);
  meter.reduce(repeats);
}

}  // namespace ascsim::isa
