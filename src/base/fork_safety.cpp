#include "base/fork_safety.h"

#include <pthread.h>

#include <atomic>
#include <thread>

namespace ascsim {
namespace {

// One gate serves all the locks. If `fork` took each of them in turn, it could do so in an order that deadlocks.
std::atomic<int> threads_blocking_forks = 0;
std::atomic<bool> is_forking = false;
thread_local int fork_blocks = 0;

/// The forking thread counts as blocking forks, so that other handlers of `fork` may take our locks.
void before_fork() {
  const int own = fork_blocks++ > 0 ? 1 : 0;
  while (is_forking.exchange(true)) std::this_thread::yield();
  while (threads_blocking_forks > own) std::this_thread::yield();
}

void after_fork_in_parent() {
  --fork_blocks;
  is_forking = false;
}

/// Another thread may have been about to withdraw from the count.
void after_fork_in_child() {
  threads_blocking_forks = --fork_blocks > 0 ? 1 : 0;
  is_forking = false;
}

[[gnu::constructor]] void watch_forks() { pthread_atfork(before_fork, after_fork_in_parent, after_fork_in_child); }

}  // namespace

void block_forks() {
  if (fork_blocks++ > 0) return;
  for (++threads_blocking_forks; is_forking; ++threads_blocking_forks) {
    --threads_blocking_forks;
    while (is_forking) std::this_thread::yield();
  }
}

void allow_forks() {
  if (--fork_blocks == 0) --threads_blocking_forks;
}

}  // namespace ascsim
