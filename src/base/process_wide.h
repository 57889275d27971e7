#pragma once

#include "base/fork_safety.h"

namespace ascsim {

/// The process's one `State`. It is never destroyed, since launches and reports may run during exit.
template <class State>
State& process_wide() {
  static State* const state = new State;
  return *state;
}

}  // namespace ascsim
