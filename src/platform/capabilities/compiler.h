#pragma once

#include "platform/capability.h"

/// What the generations differ in that only asc2's compiler asks about.
namespace ascsim::cap {

inline constexpr Capability kStdSqrt{"Std::sqrt", kOn950};

}  // namespace ascsim::cap
