#pragma once

#include "base/function_ref.h"

namespace ascsim::bindings {

/// Releases the GIL for its lifetime. Unlike nanobind's guard, it is safe in a daemon thread while Python exits.
class WithoutGil {
 public:
  WithoutGil();
  WithoutGil(const WithoutGil&) = delete;
  WithoutGil& operator=(const WithoutGil&) = delete;
  ~WithoutGil();
};

/// Under a `WithoutGil`: holds the GIL while it calls `work`.
void with_gil(FunctionRef<void()> work);

/// For `Launch::poll`, under a `WithoutGil`: lets Python handle Ctrl-C.
void poll_signals();

}  // namespace ascsim::bindings
