#pragma once

#include "isa/instruction.h"
#include "timing/recording.h"

namespace ascsim::timing {

/// What an instruction that moves or computes costs, given the first access that reads and the first that
/// writes. One that touches GM becomes a transfer.
void price(const isa::Instruction& instruction, const isa::Access& read, const isa::Access& write,
           int64_t bytes_written, const Timing& timing, Op& op);

/// The bytes that an access visits.
constexpr int64_t volume(const isa::Access& access) {
  int64_t bytes = access.bytes;
  for (const isa::Axis& axis : access.axes) bytes *= axis.count;
  return bytes;
}

}  // namespace ascsim::timing
