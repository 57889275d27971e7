#pragma once

#include "compiler/device/program.h"

namespace ascsim::lower {

/// Turns each operation into instructions, and the scalar code that works out their fields. Needs buffers assigned;
/// the result has neither addresses nor flags yet.
///   before: %x = copy_in src[%i] : float32[64] in UB     after: %n = minimum (maximum (sub %size, %i), 0), 64
///                                                               copy_pad dst=#0 src=... burst_bytes=(mul %n, 4)
device::Program lower(const ir::Kernel& kernel);

}  // namespace ascsim::lower
