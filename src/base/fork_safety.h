#pragma once

#include <mutex>

/// The child of a `fork` has only the thread that forked. A lock that another thread held would stay held there.
namespace ascsim {

/// Between these two calls, which may nest, a `fork` on another thread waits. Python forks with the GIL held, so the
/// thread must not take the GIL there, nor wait for a launch.
void block_forks();
void allow_forks();

/// For state that outlives a launch. No `fork` happens while it is held.
class ForkSafeMutex {
 public:
  void lock() {
    block_forks();
    mutex_.lock();
  }
  void unlock() {
    mutex_.unlock();
    allow_forks();
  }

 private:
  std::mutex mutex_;
};

}  // namespace ascsim
