#pragma once

#include "machine/observer.h"
#include "timing/recording.h"

namespace ascsim::timing {

/// Records what one core does, into its part of `recording`. It computes all that depends on that core alone:
/// the costs of instructions, bank conflicts, and the scalar unit's caches.
std::unique_ptr<CoreObserver> record(const Core& core, const Timing& timing, Recording& recording);

}  // namespace ascsim::timing
