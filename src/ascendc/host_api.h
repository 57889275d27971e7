#pragma once

#include "ascendc/here.h"
#include "base/by_arch.h"

/// What the library's size and tiling functions, which run on the host, need of the engine.
namespace ascsim::ascendc {

/// The generation of the chip that launches run on.
Arch device_arch();

/// Prints a warning about the caller's line to standard error, as the vendor's functions log bad arguments.
void warn_on_host(const char* message, Here here);

}  // namespace ascsim::ascendc
