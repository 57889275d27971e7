#pragma once

#include "base/source_location.h"

namespace ascsim::ascendc {

/// As a defaulted last parameter, the place of the call.
struct Here : SourceLocation {
  struct Tag {};
  constexpr Here(Tag /*unused*/ = {}, const char* caller = __builtin_FILE(), int32_t at = __builtin_LINE())
      : SourceLocation{caller, at} {}
};

}  // namespace ascsim::ascendc
