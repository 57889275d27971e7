#pragma once

#include <span>

#include "platform/timing.h"

namespace ascsim::timing {

/// How one operand of a vector instruction strides through UB, in blocks of 32 bytes.
struct BlockPattern {
  int64_t start = 0, block_stride = 1, repeat_stride = 8;
  int64_t blocks = 8;  ///< In each repeat.
};

/// Means over the repeats of an instruction.
struct BankCycles {
  double cycles = 0;           ///< What UB's banks need to serve a repeat: 1 if nothing conflicts.
  double write_conflicts = 0;  ///< The share of repeats that take 1, but read and write one bank.
};

BankCycles bank_cycles(const BlockPattern& dst, std::span<const BlockPattern> sources, int64_t repeats,
                       const Timing& timing);

}  // namespace ascsim::timing
