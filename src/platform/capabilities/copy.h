#pragma once

#include "platform/capability.h"

/// How the copy engines differ between generations.
namespace ascsim::cap {

inline constexpr Capability kPathL1ToGm{"a path from L1 to GM", kOnA2};
inline constexpr Capability kPathsBetweenUbAndL1{"paths between UB and L1", kOn950};
inline constexpr Capability kPaddedCopyToL1{"padded copies into L1", kOn950};
inline constexpr Capability kCompactPadding{"compact padding", kOn950};
inline constexpr Capability kOverlappingBursts{"bursts that overlap in GM", kOn950};
/// Without it, a padded load that has no pads fills its last block with its first element.
inline constexpr Capability kPadValueWithoutPads{"a padding value without pads", kOn950};
inline constexpr Capability kMultiDimensionalCopy{"multi-dimensional copies", kOn950};
inline constexpr Capability kColumnMajorToNz{"copies from column-major to NZ", kOn950};
inline constexpr Capability kSmallC0{"enableSmallC0", kOn950};
inline constexpr Capability kWideComposedCopies{"sliced or NZ-to-ND copies of 64-bit elements", kOn950};
inline constexpr Capability kCopyLoops{"loops around copies", kOn950};

}  // namespace ascsim::cap
