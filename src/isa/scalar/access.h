#pragma once

#include "isa/rules.h"

namespace ascsim::isa {

constexpr std::optional<CoreKind> core_with(Memory memory) {
  return memory == Memory::UB ? std::optional(CoreKind::Vector) : std::nullopt;
}

inline void check_scalar_access(Dtype dtype, bool bypasses_cache, Target target) {
  using enum Dtype;
  require_dtype(dtype, target.arch, bypasses_cache ? DtypeSet{I8, U8, I16, U16, I32, U32, I64, U64} : kWholeBytes);
}

}  // namespace ascsim::isa
