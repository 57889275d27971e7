#pragma once

#include "platform/capability.h"

/// Which hazards the generations' hardware leaves to the kernel.
namespace ascsim::cap {

/// Without it, dependent vector instructions need `PipeBarrier<PIPE_V>` between them.
inline constexpr Capability kVectorPipeKeepsOrder{"a vector pipe that orders dependent instructions", kOn950};
/// Unordered copies from two cores into one 32-byte block of GM have been seen to damage each other.
inline constexpr Capability kSharedBlockHazard{"damage between copies into one block of GM", kOnA2};

}  // namespace ascsim::cap
