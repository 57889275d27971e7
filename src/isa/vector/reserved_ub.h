#pragma once

#include "isa/instruction.h"

namespace ascsim::isa {

/// Whether the vendor's library keeps something of its own in the top `kSelectReserveBytes` of UB for this instruction.
bool uses_reserved_ub(const Instruction& instruction, Arch arch);

}  // namespace ascsim::isa
