#pragma once

#include "timing/recording.h"

namespace ascsim::timing {

/// Fills in the costs of every `Op`: all that depends on neither the caches nor the other cores.
void price(Recording& recording, const Timing& timing);

}  // namespace ascsim::timing
