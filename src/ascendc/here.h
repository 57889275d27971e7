#pragma once

#include "base/source_location.h"

namespace ascsim::ascendc {

/// As a defaulted last parameter, the place of the call.
struct Here : SourceLocation {
  struct Tag {};
  constexpr Here(Tag /*unused*/ = {}, const char* caller = __builtin_FILE(), int32_t at = __builtin_LINE())
      : SourceLocation{caller, at} {}
};

/// The user's line for a call that cannot pass one, such as a call through a pointer. Give it
/// `__builtin_return_address(0)`. The first time, it reads the image's debug information.
Here caller_at(const void* return_address);

}  // namespace ascsim::ascendc
