#pragma once

#include "isa/rules.h"

namespace ascsim::isa {

inline constexpr int64_t kMaxBursts = 4095;

/// A route that copies can take.
struct Path {
  Unit unit{Pipe::All, CoreKind::Vector};
  EnumSet<Arch> chips;
};

constexpr Path path(Memory from, Memory to) {
  using enum Memory;
  if (from == GM && to == UB) return {{Pipe::Mte2, CoreKind::Vector}, kOnEveryChip};
  if (from == UB && to == GM) return {{Pipe::Mte3, CoreKind::Vector}, kOnEveryChip};
  if (from == UB && to == UB) return {{Pipe::V, CoreKind::Vector}, kOnEveryChip};
  if (from == GM && to == L1) return {{Pipe::Mte2, CoreKind::Cube}, kOnEveryChip};
  if (from == L1 && to == FB) return {{Pipe::Fix, CoreKind::Cube}, kOnEveryChip};
  if (from == L1 && to == GM) return {{Pipe::Mte3, CoreKind::Cube}, cap::kPathL1ToGm.generations};
  if (from == UB && to == L1) return {{Pipe::Mte3, CoreKind::Vector}, cap::kPathsBetweenUbAndL1.generations};
  if (from == L1 && to == UB) return {{Pipe::Mte1, CoreKind::Cube}, cap::kPathsBetweenUbAndL1.generations};
  return {};
}

template <class Instruction>
void require_path(const Instruction& i, Target target) {
  const Memory from = i.src.memory, to = i.dst.memory;
  const EnumSet<Arch> chips = path(from, to).chips;
  if (chips.contains(target.arch)) return;
  if (chips.empty()) refuse("unsupported", "go through UB", "no chip has a path from ", from, " to ", to);
  refuse_missing({"a path from ", from, " to ", to}, target.arch, chips);
}

}  // namespace ascsim::isa
