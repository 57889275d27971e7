#pragma once

#include <ucontext.h>

#include "base/function_ref.h"
#include "machine/pages.h"

namespace ascsim {

/// A stack of its own, on which one task after another runs until it pauses or ends. It stays on one host thread.
class Fiber {
 public:
  Fiber() {
    mprotect(stack_.data(), kGuardBytes, PROT_NONE);
    getcontext(&inside_);
    inside_.uc_stack.ss_sp = stack_.data();
    inside_.uc_stack.ss_size = kStackBytes;
    inside_.uc_link = nullptr;
    makecontext(&inside_, &Fiber::serve, 0);
  }

  /// The task must not throw, and must outlive its run.
  void assign(const FunctionRef<void()>& task) { task_ = &task; }
  bool has_task() const { return task_ != nullptr; }

  void resume() {
    entered_ = this;
    swapcontext(&outside_, &inside_);
  }
  void pause() { swapcontext(&inside_, &outside_); }

 private:
  static constexpr size_t kStackBytes = size_t{4} << 20, kGuardBytes = size_t{64} << 10;

  [[noreturn]] static void serve() {
    for (Fiber& self = *entered_;; self.pause()) {
      (*self.task_)();
      self.task_ = nullptr;
    }
  }

  static inline thread_local Fiber* entered_ = nullptr;

  Pages stack_{kStackBytes};
  ucontext_t inside_{}, outside_{};
  const FunctionRef<void()>* task_ = nullptr;
};

}  // namespace ascsim
