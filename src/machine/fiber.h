#pragma once

#include <ucontext.h>

#include <atomic>
#include <cstdint>
#include <iterator>

#include "base/function_ref.h"
#include "machine/pages.h"
#include "machine/sanitizers.h"

namespace ascsim {

/// A stack of its own, on which one task after another runs until it pauses or ends. It stays on one host thread.
class Fiber {
 public:
  static constexpr size_t kStackBytes = size_t{4} << 20;
  /// The lowest bytes of a stack, below its guard. They start as zeros, and belong to the language's run time.
  static constexpr size_t kHeaderBytes = size_t{64} << 10;

  Fiber() {
    mprotect(stack() + kHeaderBytes, kGuardBytes - kHeaderBytes, PROT_NONE);
    void* none = nullptr;
    listing(stack()).compare_exchange_strong(none, stack());
    getcontext(&inside_);
    inside_.uc_stack.ss_sp = stack();
    inside_.uc_stack.ss_size = kStackBytes;
    inside_.uc_link = nullptr;
    makecontext(&inside_, &Fiber::serve, 0);
    inside_.uc_stack = {};  // Or ASan would forget what it knows of the stack at each switch.
  }
  Fiber(const Fiber&) = delete;
  Fiber& operator=(const Fiber&) = delete;
  ~Fiber() {
    void* own = stack();
    listing(stack()).compare_exchange_strong(own, nullptr);
  }

  // Each stack is aligned to its size, so that these need only an address.

  [[gnu::always_inline]] static void* header_of(const void* frame) {
    return reinterpret_cast<void*>(reinterpret_cast<uintptr_t>(frame) & -kStackBytes);
  }
  /// False for any other stack, and for the rare fiber whose place in the list was taken.
  [[gnu::always_inline]] static bool is_listed(const void* frame) {
    return listing(frame).load(std::memory_order_relaxed) == header_of(frame);
  }
  [[gnu::always_inline]] static bool share_a_stack(const volatile void* address, const void* frame) {
    return (reinterpret_cast<uintptr_t>(address) ^ reinterpret_cast<uintptr_t>(frame)) < kStackBytes;
  }
  /// Whether a task should stop here, while the engine still has room to report that.
  [[gnu::always_inline]] static bool is_nearly_full(const void* frame) {
    return reinterpret_cast<uintptr_t>(frame) % kStackBytes < kGuardBytes + kReserveBytes;
  }

  /// The task must not throw, and must outlive its run.
  void assign(const FunctionRef<void()>& task) { task_ = &task; }
  bool has_task() const { return task_ != nullptr; }

  void resume() {
    entered_ = this;
    switches_.leave_thread(stack(), kStackBytes);
    swapcontext(&outside_, &inside_);
    switches_.reach_thread();
  }
  void pause() {
    switches_.leave_fiber();
    swapcontext(&inside_, &outside_);
    switches_.reach_fiber();
  }

 private:
  static constexpr size_t kGuardBytes = kHeaderBytes + (size_t{64} << 10);  ///< Where the guard ends.
  static constexpr size_t kReserveBytes = size_t{128} << 10;

  [[gnu::always_inline]] static std::atomic<void*>& listing(const void* frame) {
    return listed_[reinterpret_cast<uintptr_t>(frame) / kStackBytes % std::size(listed_)];
  }

  std::byte* stack() const { return pages_.data() + -reinterpret_cast<uintptr_t>(pages_.data()) % kStackBytes; }

  [[noreturn]] static void serve() {
    entered_->switches_.reach_fiber();
    for (Fiber& self = *entered_;; self.pause()) {
      (*self.task_)();
      self.task_ = nullptr;
    }
  }

  static inline thread_local Fiber* entered_ = nullptr;
  [[gnu::visibility("hidden")]] static inline std::atomic<void*> listed_[1 << 16];

  Pages pages_{2 * kStackBytes};
  ucontext_t inside_{}, outside_{};
  const FunctionRef<void()>* task_ = nullptr;
  sanitizers::StackSwitches switches_;
};

}  // namespace ascsim
