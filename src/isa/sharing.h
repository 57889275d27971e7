#pragma once

#include "isa/instruction.h"

namespace ascsim::isa {

/// How far what a vector instruction writes may share bytes with its other operands.
enum class Sharing : uint8_t {
  Never,
  InPlace,  ///< A result may start where a source starts.
  Freely,
};
Sharing sharing_of(const Instruction& instruction);

}  // namespace ascsim::isa
