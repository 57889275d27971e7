#pragma once

#include "isa/rules/lanes.h"

namespace ascsim::isa {

// Elementwise

constexpr Names names(const Elementwise& i) {
  const VectorOpInfo& op = info(i.op);
  return {op.name, op.call(i.scalar_side).name.empty() ? op.name : op.call(i.scalar_side).name};
}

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
  require_dtype(i.dtype, target.arch, call.on_c220, call.on_c310);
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

// Duplicate

constexpr Names names(const Duplicate&) { return {"duplicate", "Duplicate"}; }

void describe(const Duplicate& i, auto& f) {
  describe("dst", i.dst, f, kUnaryStrides);
  f.word("dtype", i.dtype);
  describe(i.lanes, f);
  f.bits("value", i.value);
  f.flag("filler", i.is_filler);
}

inline void check(const Duplicate& i, Target target) {
  require_dtype(i.dtype, target.arch, Duplicate::dtypes(Arch::C220), Duplicate::dtypes(Arch::C310));
  check(i.lanes, i.dtype);
}

void footprint(const Duplicate& i, Arch, const auto& touch) {
  LaneGrid(i.lanes, i.dtype).footprint(Role::Write, i.dst, i.dtype, [&](const Access& write) {
    touch(i.is_filler ? filler(write) : write);
  });
}

// Iota

constexpr Names names(const Iota& i) { return {"iota", i.has_step ? "Arange" : "CreateVecIndex"}; }

void describe(const Iota& i, auto& f) {
  describe("dst", i.dst, f, kUnaryStrides);
  f.word("dtype", i.dtype);
  describe(i.lanes, f);
  f.bits("first", i.first);
  if (i.has_step) f.bits("step", i.step);
}

inline void check(const Iota& i, Target target) {
  require_dtype(i.dtype, target.arch, Iota::dtypes(Arch::C220), Iota::dtypes(Arch::C310));
  check(i.lanes, i.dtype);
}

void footprint(const Iota& i, Arch, const auto& touch) {
  LaneGrid(i.lanes, i.dtype).footprint(Role::Write, i.dst, i.dtype, touch);
}

// Cast

constexpr Names names(const Cast&) { return {"cast", "Cast"}; }
constexpr bool is_scaled(const Cast& i) { return i.from == Dtype::I32 && i.to == Dtype::F16; }

void describe(const Cast& i, auto& f) {
  describe("dst", i.dst, f, kUnaryStrides);
  describe("src", i.src, f, kUnaryStrides);
  f.word("to", i.to);
  f.word("from", i.from);
  f.word("rounding", i.rounding);
  describe(i.lanes, f);
  if (is_scaled(i)) f.bits("scale", i.scale);
  f.flag("saturates", i.saturates);
}

[[noreturn, gnu::cold]] void refuse_cast(const Cast& i, Arch arch);

inline void check(const Cast& i, Target target) {
  if (!Cast::exists(target.arch, i.to, i.from, i.rounding)) refuse_cast(i, target.arch);
  if (i.to != Dtype::I4 && i.from != Dtype::I4) return;
  if (i.lanes.form == Lanes::Form::Count) return require_multiple("count", i.lanes.count, 2);
  LaneGrid(i.lanes, wider(i.to, i.from)).for_each_run([](const LaneGrid::Run& run) {
    if (run.begin % 2 != 0 || run.end % 2 != 0) refuse("unsupported", "select both", "the mask splits a pair of int4");
  });
}

void footprint(const Cast& i, Arch, const auto& touch) {
  const LaneGrid grid(i.lanes, wider(i.to, i.from));
  grid.footprint(Role::Read, i.src, i.from, touch);
  grid.footprint(Role::Write, i.dst, i.to, touch);
}

// Compare

constexpr Names names(const Compare& i) { return {"compare", i.src1_is_scalar ? "Compares" : "Compare"}; }

void describe(const Compare& i, auto& f) {
  const StrideLimits limits = i.src1_is_scalar ? kUnaryStrides : kBinaryStrides;
  f.word("op", i.op);
  i.bits_in_register ? f.flag("bits_in_register", true) : f.address("bits", i.bits, {Memory::UB});
  describe("src0", i.src0, f, limits);
  i.src1_is_scalar ? f.bits("scalar", i.scalar) : describe("src1", i.src1, f, limits);
  f.word("dtype", i.dtype);
  describe(i.lanes, f);
}

/// The bits of all the lanes, active or not, up to the last one that counts.
constexpr int64_t bit_bytes(const Lanes& lanes, Dtype dtype) {
  return ceil_div(lanes.form == Lanes::Form::Count ? lanes.count : lanes.repeats * repeat_elements(dtype), 8);
}

inline void check(const Compare& i, Target target) {
  require_dtype(i.dtype, target.arch, Compare::dtypes(Arch::C220, i.op), Compare::dtypes(Arch::C310, i.op));
  check(i.lanes, i.dtype);
  const LaneGrid grid(i.lanes, i.dtype);
  if (i.bits_in_register) FieldChecker::number("repeats", grid.repeats(), 1, 1);
  if (grid.prefix() != grid.repeats() * grid.width()) {
    require_arch(target, Arch::C310, "comparisons of part of a 256-byte repeat");
  }
}

void footprint(const Compare& i, Arch, const auto& touch) {
  const LaneGrid grid(i.lanes, i.dtype);
  grid.footprint(Role::Read, i.src0, i.dtype, touch);
  if (!i.src1_is_scalar) grid.footprint(Role::Read, i.src1, i.dtype, touch);
  if (!i.bits_in_register) touch(access(Role::Write, i.bits, bit_bytes(i.lanes, i.dtype)));
}

// Select

constexpr Names names(const Select&) { return {"select", "Select"}; }

void describe(const Select& i, auto& f) {
  describe("dst", i.dst, f, kBinaryStrides);
  i.bits_in_register ? f.flag("bits_in_register", true) : f.address("bits", i.bits, {Memory::UB});
  describe("src0", i.src0, f, kBinaryStrides);
  i.src1_is_scalar ? f.bits("scalar", i.scalar) : describe("src1", i.src1, f, kBinaryStrides);
  f.word("dtype", i.dtype);
  describe(i.lanes, f);
  f.flag("bits_repeat", i.bits_repeat);
}

inline void check(const Select& i, Target target) {
  require_dtype(i.dtype, target.arch, Select::dtypes(Arch::C220), Select::dtypes(Arch::C310));
  check(i.lanes, i.dtype);
}

void footprint(const Select& i, Arch, const auto& touch) {
  const LaneGrid grid(i.lanes, i.dtype);
  const int64_t step = i.bits_repeat ? 0 : grid.width() / 8;
  if (grid.is_counted() && !i.bits_repeat && !i.bits_in_register) {
    touch(access(Role::Read, i.bits, bit_bytes(i.lanes, i.dtype)));
  } else if (!i.bits_in_register) {
    grid.for_each_run([&](const LaneGrid::Run& run) {
      touch(access(Role::Read, i.bits + (run.first_repeat * step + run.begin / 8), ceil_div(run.end, 8) - run.begin / 8,
                   {run.repeats, step}));
    });
  }
  grid.footprint(Role::Read, i.src0, i.dtype, touch);
  if (!i.src1_is_scalar) grid.footprint(Role::Read, i.src1, i.dtype, touch);
  grid.footprint(Role::Write, i.dst, i.dtype, touch);
}

// Gather

/// The rule for an offset that an instruction finds in its data.
inline void require_element(int64_t offset, int64_t width, int64_t tensor_bytes, int64_t lane) {
  if (offset + width > tensor_bytes) {
    refuse("buffer-overrun", "check the offsets, which count bytes", "offset ", lane, " is byte ", offset,
           " of a tensor of ", tensor_bytes, " bytes");
  }
  if ((offset & (width - 1)) != 0) {
    refuse("misaligned-local", "multiply each index by the element's size", "offset ", lane, " is byte ", offset,
           ", which is inside an element of ", width, " bytes");
  }
}

constexpr Names names(const Gather&) { return {"gather", "Gather"}; }

void describe(const Gather& i, auto& f) {
  describe("dst", i.dst, f, kWideStrides);
  f.address("src", i.src, {Memory::UB});
  f.address("offsets", i.offsets, {Memory::UB});
  f.word("dtype", i.dtype);
  describe(i.lanes, f);
  f.option("base", i.base, 0, kMax32);
  f.number("src_bytes", i.src_bytes, 1, kMax32);
}

inline void check(const Gather& i, Target target) {
  require_dtype(i.dtype, target.arch, Gather::dtypes(Arch::C220), Gather::dtypes(Arch::C310));
  check(i.lanes, i.dtype);
}

void footprint(const Gather& i, Arch, const auto& touch) {
  const LaneGrid grid(i.lanes, i.dtype);
  touch(partial(access(Role::Read, i.src, i.src_bytes)));
  grid.footprint(Role::Read, {i.offsets}, Dtype::U32, touch);
  grid.footprint(Role::Write, i.dst, i.dtype, touch);
}

}  // namespace ascsim::isa
