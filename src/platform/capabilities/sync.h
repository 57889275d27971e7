#pragma once

#include "platform/capability.h"

/// How synchronisation and the scalar unit differ between generations.
namespace ascsim::cap {

inline constexpr Capability kMutexes{"mutexes", kOn950};
inline constexpr Capability kSignalToOneVectorCore{"cross-core mode 4", kOn950};
/// Without it, a cross-core wait stops all issue on its core.
inline constexpr Capability kCrossCoreWaitOnOnePipe{"cross-core waits that hold one pipe", kOn950};

inline constexpr Capability kNop{"Nop", kOn950};
inline constexpr Capability kAtomicCacheLines{"CACHELINE_ATOMIC", kOn950};
inline constexpr Capability kSizeQueries{"GetUBSizeInBytes, GetRuntimeUBSize or GetVecLen", kOn950};
inline constexpr Capability kSaturationFlags{"SetSaturationFlag or GetSaturationFlag", kOnA2};
/// With it, `InitSocState` also resets the register.
inline constexpr Capability kWholeControlRegister{"ResetCtrlSpr, or access to control bits other than 48", kOn950};

}  // namespace ascsim::cap
