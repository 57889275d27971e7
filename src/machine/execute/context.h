#pragma once

#include "machine/core.h"

namespace ascsim {

/// What an instruction runs on.
struct Context {
  Core& core;
  const SourceLocation& where;

  std::byte* operator[](const isa::Address& address) const { return core.at(address); }
};

}  // namespace ascsim
