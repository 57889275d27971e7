#pragma once

#include "isa/vector/lanes.h"

namespace ascsim::isa {

/// `GetCmpMask` and `SetCmpMask`.
struct MoveCompareMask {
  Address bits;
  bool to_register = false;
};

constexpr Names names(const MoveCompareMask& i) {
  return i.to_register ? Names{"set_compare_mask", "SetCmpMask"} : Names{"get_compare_mask", "GetCmpMask"};
}

constexpr Unit unit(const MoveCompareMask&) { return kVectorUnit; }
constexpr bool is_empty(const MoveCompareMask&) { return false; }
void describe(const MoveCompareMask& i, auto& f) { f.address("bits", i.bits, {Memory::UB}, 16); }
inline void check(const MoveCompareMask&, Target) {}

void footprint(const MoveCompareMask& i, Arch, const auto& touch) {
  touch(access(i.to_register ? Role::Read : Role::Write, i.bits, 16));
}

void flow(const MoveCompareMask& i, const auto& flows) { flow_from_every_source(i, flows); }
constexpr Sharing sharing(const MoveCompareMask&) { return Sharing::Never; }
constexpr std::optional<Arithmetic> arithmetic(const MoveCompareMask&) { return kNoArithmetic; }
void cost(const MoveCompareMask&, auto& meter) { meter.single(1, 1); }

}  // namespace ascsim::isa
