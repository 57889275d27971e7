#pragma once

#include "platform/timing.h"

namespace ascsim::timing {

/// Throws std::invalid_argument if the parameter is unknown, is not a fitted one, or cannot have that value.
void set_parameter(Timing& timing, Arch arch, std::string_view name, double value);

/// The built-in parameters, or those of the file that ASCSIM_TIMING names, which `ascsim calibrate` writes.
/// Throws std::invalid_argument if that cannot be read.
const Timing& timing_in_use(Arch arch);

}  // namespace ascsim::timing
