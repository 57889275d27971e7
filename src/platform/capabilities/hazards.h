#pragma once

#include "platform/capability.h"

/// Which hazards the generations' hardware leaves to the kernel.
namespace ascsim::cap {

/// Without it, dependent vector instructions need `PipeBarrier<PIPE_V>` between them.
inline constexpr Capability kVectorPipeKeepsOrder{"a vector pipe that orders dependent instructions", kOn950};
/// Unordered copies from two cores into one 32-byte block of GM have been seen to damage each other.
inline constexpr Capability kSharedBlockHazard{"damage between copies into one block of GM", kOnA2};
/// `Rsqrt` and `Reciprocal` give far fewer correct bits than a float32 has.
inline constexpr Capability kCoarseReciprocals{"coarse reciprocals", kOnA2};
/// Without it, a flag from V to V has been reported to hang.
inline constexpr Capability kVectorToVectorFlag{"a flag from V to V", kOnA2};

}  // namespace ascsim::cap
