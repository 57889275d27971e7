#pragma once

#include "isa/vector/lanes.h"

namespace ascsim::isa {

/// `Cast`.
struct Cast {
  static bool exists(Arch arch, Dtype to, Dtype from, Rounding rounding);
  /// Whether Ascend C's call takes a rounding mode for a conversion that exists.
  static bool takes_rounding(Arch arch, Dtype to, Dtype from);
  /// Whether Ascend C's call takes `CAST_NONE` for a conversion that exists.
  static bool takes_no_rounding(Dtype to, Dtype from);

  Dtype to, from;
  Rounding rounding = Rounding::NearestEven;  ///< `CAST_NONE` maps to it too.
  VectorOperand dst, src;
  Lanes lanes;
  Bits scale = 0x3c00;     ///< `SetDeqScale`: a float16 that multiplies an int32 on its way to float16.
  bool saturates = false;  ///< For results that are floats of 8 or 16 bits.
  bool wraps = false;      ///< An integer result keeps the low bits of a finite value that is too large for it.
  bool keeps_nan = false;  ///< Saturation leaves NaN in fp8 as it is.
};

constexpr Names names(const Cast&) { return {"cast", "Cast"}; }
constexpr Unit unit(const Cast&) { return kVectorUnit; }
constexpr bool is_empty(const Cast& i) { return is_empty(i.lanes); }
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
  f.flag("wraps", i.wraps);
  f.flag("keeps_nan", i.keeps_nan);
}

[[noreturn, gnu::cold]] void refuse_cast(const Cast& i, Arch arch);

inline void check(const Cast& i, Target target) {
  if (!Cast::exists(target.arch, i.to, i.from, i.rounding)) refuse_cast(i, target.arch);
  check(i.lanes, i.to == Dtype::F64 ? i.to : wider(i.from, i.to), kMaskableWithLongs);
  if (bit_width(i.to) != 4 && bit_width(i.from) != 4) return;
  if (i.lanes.form == Lanes::Form::Count) return require_multiple("count", i.lanes.count, 2);
  LaneGrid(i.lanes, wider(i.to, i.from)).for_each_run([](const LaneGrid::Run& run) {
    if (run.begin % 2 != 0 || run.end % 2 != 0)
      refuse("unsupported", "select both", "the mask splits a pair of 4-bit elements");
  });
}

void footprint(const Cast& i, Arch, const auto& touch) {
  const LaneGrid grid(i.lanes, wider(i.to, i.from));
  grid.footprint(Role::Read, i.src, i.from, touch);
  grid.footprint(Role::Write, i.dst, i.to, touch);
}

void flow(const Cast& i, const auto& flows) {
  const LaneGrid grid(i.lanes, wider(i.to, i.from));
  flow_by_lane(flows, grid, {grid, i.dst, i.to}, {grid, i.src, i.from});
}

inline Sharing sharing(const Cast& i) { return share_by_lane(i.lanes, i.dst, i.to, {i.src}, i.from); }
constexpr std::optional<Arithmetic> arithmetic(const Cast& i) { return Arithmetic{i.from, i.to}; }

void cost(const Cast& i, auto& meter) {
  const LaneGrid grid(i.lanes, wider(i.to, i.from));
  meter.count(grid.repeats() * grid.width(), wider(i.to, i.from));
  meter.single(grid.repeats(), 1);
}

}  // namespace ascsim::isa
