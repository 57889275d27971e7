#pragma once

#include <cstddef>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#endif
#ifdef __SANITIZE_THREAD__
#include <sanitizer/tsan_interface.h>
extern "C" void AnnotateBenignRaceSized(const char* file, int line, const void* start, size_t bytes, const char* what);
#endif

/// What the sanitizers cannot see for themselves. In other builds it all does nothing.
namespace ascsim::sanitizers {

#ifdef __SANITIZE_ADDRESS__
inline void forbid(const void* start, size_t bytes) { __asan_poison_memory_region(start, bytes); }
inline void allow(const void* start, size_t bytes) { __asan_unpoison_memory_region(start, bytes); }
#else
inline void forbid(const void* /*start*/, size_t /*bytes*/) {}
inline void allow(const void* /*start*/, size_t /*bytes*/) {}
#endif

/// Cores poll GM, and faulty kernels race for it. The checker reports those races, and TSan must not.
#ifdef __SANITIZE_THREAD__
inline void share_among_cores(const void* start, size_t bytes) { AnnotateBenignRaceSized("", 0, start, bytes, "GM"); }
#else
inline void share_among_cores(const void* /*start*/, size_t /*bytes*/) {}
#endif

/// Announces the switches to and from one fiber: each `leave` comes just before a switch, each `reach` just after.
class StackSwitches {
 public:
#ifdef __SANITIZE_ADDRESS__
  void leave_thread(const void* stack, size_t bytes) { __sanitizer_start_switch_fiber(&thread_frames_, stack, bytes); }
  void reach_fiber() { __sanitizer_finish_switch_fiber(fiber_frames_, &thread_stack_, &thread_bytes_); }
  void leave_fiber() { __sanitizer_start_switch_fiber(&fiber_frames_, thread_stack_, thread_bytes_); }
  void reach_thread() { __sanitizer_finish_switch_fiber(thread_frames_, nullptr, nullptr); }

 private:
  void *thread_frames_ = nullptr, *fiber_frames_ = nullptr;
  const void* thread_stack_ = nullptr;
  size_t thread_bytes_ = 0;
#elif defined(__SANITIZE_THREAD__)
  ~StackSwitches() { __tsan_destroy_fiber(fiber_); }

  // Inlined, since the sanitizer would record the call on one stack and the return on the other.
  [[gnu::always_inline]] void leave_thread(const void* /*stack*/, size_t /*bytes*/) {
    thread_ = __tsan_get_current_fiber();
    __tsan_switch_to_fiber(fiber_, 0);
  }
  void reach_fiber() {}
  [[gnu::always_inline]] void leave_fiber() { __tsan_switch_to_fiber(thread_, 0); }
  void reach_thread() {}

 private:
  void *thread_ = nullptr, *fiber_ = __tsan_create_fiber(0);
#else
  void leave_thread(const void* /*stack*/, size_t /*bytes*/) {}
  void reach_fiber() {}
  void leave_fiber() {}
  void reach_thread() {}
#endif
};

}  // namespace ascsim::sanitizers
