#pragma once

#include "ascendc/here.h"

/// What the library's size and tiling functions, which run on the host, need of the engine.
namespace ascsim::ascendc {

/// Prints a warning about the caller's line to standard error, as the vendor's functions log bad arguments.
void warn_on_host(const char* message, Here here);

}  // namespace ascsim::ascendc
