#pragma once

#include "platform/capability.h"

/// What the generations' synchronisation differs in.
namespace ascsim::cap {

inline constexpr Capability kMutexes{"mutexes", kOn950};
inline constexpr Capability kSignalToOneVectorCore{"cross-core mode 4", kOn950};
inline constexpr Capability kSignalFromScalarPipe{"cross-core signals from pipe S", kOn950};
/// Without it, a cross-core wait stops all issue on its core.
inline constexpr Capability kCrossCoreWaitOnOnePipe{"cross-core waits that hold one pipe", kOn950};

}  // namespace ascsim::cap
