#pragma once

#include "isa/instruction.h"
#include "machine/core.h"

namespace ascsim {

/// Throws the Refusal that says why the core cannot reach it.
[[noreturn, gnu::cold]] void refuse_access(const Core& core, isa::Access access);
[[gnu::cold]] Diagnostic diagnose(const Core& core, const isa::Refusal& refusal, std::string_view call,
                                  const SourceLocation& where);
[[noreturn, gnu::cold]] void raise(const Core& core, const isa::Refusal& refusal, std::string_view call,
                                   const SourceLocation& where);

}  // namespace ascsim
