#pragma once

#include <pthread.h>

namespace ascsim {

/// The calling thread's one `State`. Unlike a `thread_local`, the main thread's is still alive during exit, when a
/// program's static destructors free device memory or launch kernels.
template <class State>
State& per_thread() {
  static const pthread_key_t key = [] {
    pthread_key_t created{};
    pthread_key_create(&created, [](void* state) { delete static_cast<State*>(state); });
    return created;
  }();
  void* state = pthread_getspecific(key);
  if (state == nullptr) pthread_setspecific(key, state = new State);
  return *static_cast<State*>(state);
}

}  // namespace ascsim
