#pragma once

#include "compiler/device/program.h"

/// The pipes of a device program, and the order that they keep with no flag.
namespace ascsim::device {

using PipeSet = uint16_t;  ///< One bit for each `CorePipe`.

/// One pipe of one core.
struct CorePipe {
  static constexpr int kCount = 2 * isa::kPipeCount;

  CoreKind core;
  isa::Pipe pipe;

  static CorePipe of(const Issue& issue) { return {issue.core, isa::pipe_of(issue.instruction)}; }
  static CorePipe at(int index) {
    return {static_cast<CoreKind>(index / isa::kPipeCount), static_cast<isa::Pipe>(index % isa::kPipeCount)};
  }

  int index() const { return static_cast<int>(core) * isa::kPipeCount + static_cast<int>(pipe); }
  PipeSet bit() const { return 1U << index(); }
  bool operator==(const CorePipe&) const = default;
};

inline PipeSet pipes_of(CoreKind core) { return ((1U << isa::kPipeCount) - 1) << CorePipe{core, isa::Pipe::S}.index(); }

/// Whether the instruction follows the earlier work of its own pipe with no barrier.
bool keeps_own_order(const Issue& issue);

/// The vendor's compiler orders the scalar unit against its own core's pipes.
inline bool is_automatic(CorePipe a, CorePipe b) {
  return a.core == b.core && (a.pipe == isa::Pipe::S || b.pipe == isa::Pipe::S);
}

/// The pipes that the scalar unit is sure to wait for at that statement. All that it issues later is ordered after
/// them. At a full barrier these are all pipes. When it reads the result of the reduction just before, it is the vector
/// pipe.
PipeSet awaited_by_scalar_unit(const Block& block, int statement);

/// As `for_each_possible_access`, with the write that a flush of the scalar cache makes.
void for_each_ordered_access(const Issue& issue, Arch arch, FunctionRef<void(const isa::Access&)> visit);

}  // namespace ascsim::device
