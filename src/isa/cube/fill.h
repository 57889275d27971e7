#pragma once

#include "isa/rules.h"

namespace ascsim::isa {

/// `Fill` (`InitConstValue`) of L1, in blocks, or of L0A or L0B, in fractals.
struct Fill {
  Address dst;
  Dtype dtype;
  Field repeats = 1, units = 0, dst_gap = 0;
  Bits value = 0;
};

constexpr Names names(const Fill&) { return {"fill", "Fill"}; }
constexpr Unit unit(const Fill& i) { return {i.dst.memory == Memory::L1 ? Pipe::Mte2 : Pipe::Mte1, CoreKind::Cube}; }
constexpr bool is_empty(const Fill& i) { return i.repeats == 0 || i.units == 0; }

void describe(const Fill& i, auto& f) {
  f.address("dst", i.dst, {Memory::L1, Memory::L0A, Memory::L0B});
  f.word("dtype", i.dtype);
  f.number("repeats", i.repeats, 0, kMax15);
  f.number("units", i.units, 0, kMax15);
  f.option("dst_gap", i.dst_gap, 0, kMax15);
  f.bits("value", i.value);
}

inline void check(const Fill& i, Target target) {
  require_dtype(i.dtype, target.arch, kHalvesAndWords);
  if (i.dst.memory != Memory::L1) require(target, cap::kFillL0);
}

void footprint(const Fill& i, Arch, const auto& touch) {
  const int64_t unit = i.dst.memory == Memory::L1 ? kBlockBytes : kFractalBytes;
  touch(access(Role::Write, i.dst, i.units * unit, {i.repeats, (i.units + i.dst_gap) * unit}));
}

void flow(const Fill& i, const auto& flows) { flow_from_every_source(i, flows); }
constexpr Sharing sharing(const Fill&) { return Sharing::Never; }
constexpr std::optional<Arithmetic> arithmetic(const Fill&) { return kNoArithmetic; }
void cost(const Fill&, auto& meter) { meter.transfer(); }

}  // namespace ascsim::isa
