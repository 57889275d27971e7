#pragma once

#include "machine/core.h"

namespace ascsim {

/// How a copy or a fixpipe combines its data with what GM holds.
struct StoreMode {
  isa::Atomic atomic;
  Dtype dtype;
  bool saturates;
};

/// A plain copy if the mode is not atomic.
void store_with_mode(Core& core, std::byte* to, const std::byte* from, int64_t bytes, StoreMode mode);

}  // namespace ascsim
