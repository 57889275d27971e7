#pragma once

#include <cstddef>
#include <type_traits>

#include "base/source_location.h"
#include "isa/instruction.h"
#include "machine/launch.h"

namespace ascsim {

/// What issuing an instruction gives back.
template <class Instruction>
using Issued = std::conditional_t<std::is_same_v<Instruction, isa::ScalarLoad>, Bits, void>;

/// One cube or vector core with its memories. It runs each instruction at once, in program order.
class Core {
 public:
  /// Checks that the instruction is legal, shows it to the observers, and runs it. Throws DeviceError.
  template <class Instruction>
  Issued<Instruction> issue(const Instruction& instruction, const SourceLocation& where);

  /// Tells the observers of scalar operations done since the last instruction.
  void count_scalar_work(int64_t operations);
  bool is_observed() const;

  /// Whether this block should give up, because a lower one has faulted or the launch was interrupted.
  bool should_stop() const;

  /// Host memory at that address, unchecked and unobserved: for printing.
  const std::byte* peek(const isa::Address& address) const;
};

}  // namespace ascsim
