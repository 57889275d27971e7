#pragma once

#include <ucontext.h>

#include "base/function_ref.h"
#include "machine/pages.h"
#include "machine/sanitizers.h"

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
    inside_.uc_stack = {};  // Or ASan would forget what it knows of the stack at each switch.
  }

  /// The task must not throw, and must outlive its run.
  void assign(const FunctionRef<void()>& task) { task_ = &task; }
  bool has_task() const { return task_ != nullptr; }

  void resume() {
    entered_ = this;
    switches_.leave_thread(stack_.data(), kStackBytes);
    swapcontext(&outside_, &inside_);
    switches_.reach_thread();
  }
  void pause() {
    switches_.leave_fiber();
    swapcontext(&inside_, &outside_);
    switches_.reach_fiber();
  }

 private:
  static constexpr size_t kStackBytes = size_t{4} << 20, kGuardBytes = size_t{64} << 10;

  [[noreturn]] static void serve() {
    entered_->switches_.reach_fiber();
    for (Fiber& self = *entered_;; self.pause()) {
      (*self.task_)();
      self.task_ = nullptr;
    }
  }

  static inline thread_local Fiber* entered_ = nullptr;

  Pages stack_{kStackBytes};
  ucontext_t inside_{}, outside_{};
  const FunctionRef<void()>* task_ = nullptr;
  sanitizers::StackSwitches switches_;
};

}  // namespace ascsim
