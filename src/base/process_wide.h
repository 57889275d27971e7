#pragma once

#include <pthread.h>

namespace ascsim {

/// The process's one `State`, which has a member `mutex`. It is never destroyed, since launches and reports may run
/// during exit. A `fork` waits for the mutex, or the child could find it held by a thread that it does not have.
template <class State>
State& process_wide() {
  static State* const state = [] {
    constexpr auto unlock = [] { process_wide<State>().mutex.unlock(); };
    pthread_atfork([] { process_wide<State>().mutex.lock(); }, unlock, unlock);
    return new State;
  }();
  return *state;
}

}  // namespace ascsim
