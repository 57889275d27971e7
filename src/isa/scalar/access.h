#pragma once

#include "isa/rules.h"

namespace ascsim::isa {

constexpr std::optional<CoreKind> core_with(Memory memory) {
  return memory == Memory::UB ? std::optional(CoreKind::Vector) : std::nullopt;
}

inline void check_scalar_access(Dtype dtype, bool bypasses_cache, Target target) {
  require_dtype(dtype, target.arch, bypasses_cache ? ByArch{vector_dtypes::kIntegers} : with_byte_floats(kWholeBytes));
}

}  // namespace ascsim::isa
