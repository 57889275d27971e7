#pragma once

#include "compiler/device/program.h"

/// The pipes of a device program, and the order that they keep with no flag.
namespace ascsim::device {

using Lanes = uint16_t;  ///< One bit for each.

/// One pipe of one core.
struct Lane {
  static constexpr int kCount = 2 * isa::kPipeCount;

  CoreKind core;
  isa::Pipe pipe;

  static Lane of(const Issue& issue) { return {issue.core, isa::pipe_of(issue.instruction)}; }
  static Lane at(int index) {
    return {static_cast<CoreKind>(index / isa::kPipeCount), static_cast<isa::Pipe>(index % isa::kPipeCount)};
  }

  int index() const { return static_cast<int>(core) * isa::kPipeCount + static_cast<int>(pipe); }
  Lanes bit() const { return 1U << index(); }
  bool operator==(const Lane&) const = default;
};

inline Lanes lanes_of(CoreKind core) { return ((1U << isa::kPipeCount) - 1) << Lane{core, isa::Pipe::S}.index(); }

/// Whether its lane orders the instruction after the lane's own earlier work.
bool keeps_own_order(const Issue& issue);

/// The vendor's compiler orders the scalar unit against its own core's pipes.
inline bool is_automatic(Lane a, Lane b) {
  return a.core == b.core && (a.pipe == isa::Pipe::S || b.pipe == isa::Pipe::S);
}

/// The lanes that the scalar unit is sure to wait for at that statement, and with it all that it issues later: every
/// one at a full barrier, and the vector unit when it reads the result of the reduction just before.
Lanes awaited_by_scalar_unit(const Block& block, int statement);

/// As `for_each_possible_access`, with the write that a flush of the scalar cache makes.
void for_each_touch(const Issue& issue, Arch arch, FunctionRef<void(const isa::Access&)> visit);

}  // namespace ascsim::device
