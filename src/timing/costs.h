#pragma once

#include "isa/instruction.h"
#include "timing/recording.h"

namespace ascsim::timing {

/// Puts the work of an instruction that moves or computes into `op`. `read` and `write` are its first accesses of each
/// kind. An instruction that touches GM becomes a transfer.
void measure(const isa::Instruction& instruction, const isa::Access& read, const isa::Access& write,
             int64_t bytes_written, const Timing& timing, OpShape& op);

/// The bytes that an access visits.
constexpr int64_t volume(const isa::Access& access) {
  int64_t bytes = access.bytes;
  for (const isa::Axis& axis : access.axes) bytes *= axis.count;
  return bytes;
}

}  // namespace ascsim::timing
