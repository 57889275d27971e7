#pragma once

#include <setjmp.h>

#include <exception>
#include <string>

#include "ascendc/debug_info.h"
#include "base/function_ref.h"

/// Ends a core whose code has gone wrong, and lets the process live.
namespace ascsim::ascendc {

struct KernelState;

/// How one core leaves its kernel when an exception cannot carry it out: from a signal handler or a compiler's hook.
struct CrashState {
  /// Whether a fault is on its way out of the kernel, through its destructors.
  bool is_unwinding() const { return *uncaught > uncaught_at_start; }

  unsigned uncaught_at_start = 0;
  const unsigned* uncaught = &uncaught_at_start;  ///< Reading the thread's own count is cheaper than asking for it.
  bool is_armed = false;
  bool skips_division = false;  ///< It has divided by zero, and goes on.
  sigjmp_buf exit;
  std::exception_ptr error;
  int signal = 0;
  const void* signal_address = nullptr;
  Backtrace trace;  ///< Of the signal, or of the last exception that the kernel threw.
};

/// Signals and `std::terminate` that do not come from a kernel still reach their earlier handlers.
void install_crash_handlers();

/// From now on a segmentation fault goes to `handle` first. If that returns true, the access is tried again.
void catch_guarded_pages(bool (*handle)(const void* address));

/// Calls the kernel. Throws a DeviceError with the code "kernel-crash" if it crashes or lets an exception out.
void run_guarded(KernelState& state, FunctionRef<void()> kernel);

/// Makes `run_guarded` throw `crash.error`. No destructor runs in the frames between, so they must own nothing:
/// what has to be reset afterwards belongs in the `KernelState`, and not in a thread-local variable.
[[noreturn]] void abandon_kernel(KernelState& state);

/// Runs `work` for a hook. Compilers assume that hooks never throw, so an exception abandons the kernel instead.
void run_in_hook(KernelState& state, FunctionRef<void()> work);

/// How the compiler's record of a division starts.
struct DivisionRecord {
  const char* file;
  int32_t line, column;
};
/// Throws "kernel-crash", unless the division may go on: see `mark_kept_remainders` in the build.
void divide_by_zero(KernelState& state, const DivisionRecord& division, const void* caller);

/// Throws "kernel-crash". `what` completes "the kernel ...".
[[noreturn]] void throw_crash(const KernelState& state, SourceLocation where, const std::string& what,
                              const char* hint);
[[noreturn]] void throw_stack_overflow(const KernelState& state, SourceLocation where);
[[noreturn]] void throw_wild_access(const KernelState& state, SourceLocation where, const char* verb,
                                    const void* address);

/// The user's line that the running core has reached, given the return address of the engine function that it called.
/// Without debug information it is the kernel's first line.
SourceLocation current_line(const KernelState& state, const void* return_address);

}  // namespace ascsim::ascendc
