#pragma once

#include "platform/capability.h"

/// What the generations differ in that only asc2's compiler asks about.
namespace ascsim::cap {

inline constexpr Capability kStdSqrt{"Std::sqrt", kOn950};
inline constexpr Capability kVectorFusion{"vf_fusion", kOn950};
inline constexpr Capability kLayerNormOfBfloat16{"layer_norm of bfloat16", kOn950};
inline constexpr Capability kBfloat16Bias{"a bfloat16 path into the bias table", kOn950};
/// `Mmad` can lay out the K axis of float32 in groups of 16.
inline constexpr Capability kKAlignedTo16{"kDirectionAlign", kOnA2};
/// `Gather` reaches elements of 1 and 2 bytes through 16-bit indices.
inline constexpr Capability kGatherBy16BitIndices{"gathers by 16-bit indices", kOn950};
/// `Broadcast` takes a tiling struct, and no scratch.
inline constexpr Capability kBroadcastTiling{"BroadcastTiling", kOn950};
inline constexpr Capability kSelectAndIotaWithoutPipe{"Select and CreateVecIndex without a TPipe", kOn950};

}  // namespace ascsim::cap
