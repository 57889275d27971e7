#pragma once

#include "isa/rules.h"

namespace ascsim::isa {

constexpr std::optional<CoreKind> core_with(Memory memory) {
  return memory == Memory::UB ? std::optional(CoreKind::Vector) : std::nullopt;
}

}  // namespace ascsim::isa
