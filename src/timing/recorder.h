#pragma once

#include "machine/observer.h"
#include "timing/recording.h"

namespace ascsim::timing {

/// Writes down what one core does, into its part of `recording`. Whatever depends on that core alone is settled here:
/// the costs of instructions, bank conflicts, and the scalar unit's caches.
std::unique_ptr<CoreObserver> record(const Core& core, const Timing& timing, Recording& recording);

}  // namespace ascsim::timing
