#pragma once

#include "platform/capability.h"

/// What the vendor's library differs in between the generations.
namespace ascsim::cap {

inline constexpr Capability kUnalignedRowReduction{"reductions of rows that do not start on 32-byte boundaries",
                                                   kOn950};
inline constexpr Capability kBroadcastOfAnyAxis{"broadcasts along a middle axis", kOn950};
inline constexpr Capability kSklanskyScan{"the Sklansky algorithm", kOn950};
inline constexpr Capability kLayerNormVariance{"the choice of the variance", kOn950};

}  // namespace ascsim::cap
