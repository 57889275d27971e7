#pragma once

#include "platform/capability.h"

/// What the generations' vector units differ in.
namespace ascsim::cap {

inline constexpr Capability kPartialCompare{"comparisons of part of a 256-byte repeat", kOn950};
/// A `Select` whose bits do not repeat takes the top of UB for itself.
inline constexpr Capability kSelectReservesUb{"a part of UB that Select reserves", kOnA2};
/// Without it, a reduction leaves the result of a group with no active lane unchanged.
inline constexpr Capability kReductionWritesEveryGroup{"results for groups with no active lane", kOn950};
inline constexpr Capability kScalarOnTheLeft{"a scalar on the left", kOn950};
inline constexpr Capability kScalarOperandInUb{"scalar operands that are in UB", kOn950};

}  // namespace ascsim::cap
