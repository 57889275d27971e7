#pragma once

#include "platform/capability.h"

/// What the vendor's library differs in between the generations.
namespace ascsim::cap {

/// Such routines have scratch sizes of their own, leave the vector mask alone, and need no whole blocks.
inline constexpr Capability kLibraryInRegisters{"library routines that work in vector registers", kOn950};
inline constexpr Capability kUnalignedRowReduction{"reductions of rows that do not start on 32-byte boundaries",
                                                   kOn950};
inline constexpr Capability kBroadcastOfAnyAxis{"broadcasts along a middle axis, or with a tiling", kOn950};
inline constexpr Capability kSklanskyScan{"the Sklansky algorithm", kOn950};
inline constexpr Capability kLayerNormVariance{"the choice of the variance", kOn950};
inline constexpr Capability kSortWithConfig{"the Sort that takes a SortConfig", kOn950};

}  // namespace ascsim::cap
