#pragma once

#include "isa/instruction.h"

namespace ascsim::isa {

/// Visits each `Field` and `Bits` member that the instruction uses, the offsets of its addresses included.
void for_each_field(Instruction& instruction, FunctionRef<void(Field&)> visit);

/// Visits those of them that are data, as opposed to addresses, lengths and strides.
void for_each_datum(Instruction& instruction, FunctionRef<void(Field&)> visit);

/// Visits each address that the instruction uses.
void for_each_address(Instruction& instruction, FunctionRef<void(Address&)> visit);

}  // namespace ascsim::isa
