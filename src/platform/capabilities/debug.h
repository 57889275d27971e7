#pragma once

#include "platform/capability.h"

namespace ascsim::cap {

inline constexpr Capability kDumpOfTables{"DumpTensor of the bias table or the fixpipe buffer", kOn950};

}  // namespace ascsim::cap
