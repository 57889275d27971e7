#pragma once

#include "isa/vector/lanes.h"

namespace ascsim::isa {

/// On A2/A3 a `Select` whose bits do not repeat takes the top of UB for itself.
inline constexpr int64_t kSelectReserveBytes = int64_t{8} * 1024;

/// `Select`: `src0` where the bit is set, else `src1`.
struct Select {
  static constexpr ByArch<DtypeSet> dtypes() { return {kFloats, vector_dtypes::kAll}; }

  Dtype dtype;
  VectorOperand dst;
  Address bits;
  VectorOperand src0, src1;
  Lanes lanes;
  bool src1_is_scalar = false;
  Bits scalar = 0;
  bool bits_repeat = false;       ///< `VSEL_CMPMASK_SPR`: the first repeat's bits serve every repeat.
  bool bits_in_register = false;  ///< They repeat, and are in the compare register.
  bool scalar_is_in_ub = false;   ///< The scalar is the element at `src1`.
  bool is_inverted = false;       ///< `src0` where the bit is clear. This is how a scalar comes first.
};

constexpr Names names(const Select&) { return {"select", "Select"}; }
constexpr Unit unit(const Select&) { return kVectorUnit; }
constexpr bool is_empty(const Select& i) { return is_empty(i.lanes); }

void describe(const Select& i, auto& f) {
  describe("dst", i.dst, f, kBinaryStrides);
  i.bits_in_register ? f.flag("bits_in_register", true) : f.address("bits", i.bits, {Memory::UB});
  describe("src0", i.src0, f, kBinaryStrides);
  if (i.scalar_is_in_ub) {
    describe_scalar_in_ub(i.src1.address, i.dtype, f);
  } else {
    i.src1_is_scalar ? f.bits("scalar", i.scalar) : describe("src1", i.src1, f, kBinaryStrides);
  }
  f.word("dtype", i.dtype);
  describe(i.lanes, f);
  f.flag("bits_repeat", i.bits_repeat);
  f.flag("inverted", i.is_inverted);
}

inline void check(const Select& i, Target target) {
  require_dtype(i.dtype, target.arch, Select::dtypes());
  check(i.lanes, i.dtype);
  if (i.scalar_is_in_ub) require(target, cap::kScalarOperandInUb);
  if (i.is_inverted) require(target, cap::kScalarOnTheLeft);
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
  if (i.scalar_is_in_ub) touch(access(Role::Read, i.src1.address, byte_width(i.dtype)));
  grid.footprint(Role::Write, i.dst, i.dtype, touch);
}

/// A lane does not depend on the source that it does not choose.
void flow(const Select& i, const auto& flows) {
  const LaneGrid grid(i.lanes, i.dtype);
  const LaneLayout to(grid, i.dst, i.dtype), chosen(grid, i.src0, i.dtype), other(grid, i.src1, i.dtype);
  const LaneLayout mask(grid, {i.bits, 1, i.bits_repeat || i.bits_in_register ? 0 : VectorOperand::kDense}, Dtype::I1);
  if (!i.bits_in_register) flow_by_lane(flows, grid, to, mask);
  const void* bits = i.bits_in_register ? static_cast<const void*>(flows.contents.compare_register)
                                        : flows.contents.ub + i.bits.offset;
  for_each_lane(grid, [&](int64_t repeat, int64_t lane) {
    const bool takes_first = is_set(bits, mask.element(repeat, lane)) != i.is_inverted;
    if (!takes_first && i.scalar_is_in_ub) {
      flows.add(output(to.start, i.dtype, {1}, to.element(repeat, lane)), input(i.src1.address, i.dtype), 1);
    }
    if (takes_first || !i.src1_is_scalar) flow_lanes(flows, to, takes_first ? chosen : other, repeat, lane, 1, 1);
  });
}

inline Sharing sharing(const Select& i) {
  return share_by_lane(i.lanes, i.dst, i.dtype, {i.src0, i.src1_is_scalar ? i.src0 : i.src1}, i.dtype);
}

constexpr std::optional<Arithmetic> arithmetic(const Select&) { return kNoArithmetic; }

void cost(const Select& i, auto& meter) {
  const LaneGrid grid(i.lanes, i.dtype);
  meter.count(grid.repeats() * grid.width(), i.dtype);
  meter.call(0, 1);  // Loads the compare register.
  meter.call(grid.repeats(), meter.two_sources());
}

}  // namespace ascsim::isa
