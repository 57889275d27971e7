#pragma once

#include <atomic>

namespace ascsim {
class Core;
}

/// Counts the scalar work of a device image for the profiler. An operation is a place in the user's source, a line and
/// a column, that still has machine code after optimisation. That leaves out our headers and the instrumentation, and
/// does not depend on the host's instruction set.
namespace ascsim::ascendc {

/// While this lives, basic blocks are counted if an observer of the core asks for that.
class BlockCounting {
 public:
  explicit BlockCounting(const Core& core);
  BlockCounting(const BlockCounting&) = delete;
  BlockCounting& operator=(const BlockCounting&) = delete;
  ~BlockCounting() {
    if (is_asked_for_) --cores_;
  }

  [[gnu::always_inline]] static bool is_on() { return cores_.load(std::memory_order_relaxed) != 0; }

 private:
  static inline std::atomic<int> cores_ = 0;
  bool is_asked_for_;
};

/// Tells the running core's observers of the basic block that starts where the call of its hook returns.
void count_block(const void* return_address);

}  // namespace ascsim::ascendc
