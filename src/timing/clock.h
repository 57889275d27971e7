#pragma once

#include "timing/profiler.h"

namespace ascsim::timing {
using Clock = Profiler;
}  // namespace ascsim::timing
