#include "ascendc/crash.h"

#include <cxxabi.h>
#include <signal.h>

#include <atomic>
#include <cstring>
#include <mutex>

#include "ascendc/kernel_state.h"
#include "ascendc/stack_header.h"
#include "base/text.h"
#include "machine/fiber.h"
#include "machine/launch_state.h"
#include "machine/pages.h"
#include "machine/sanitizers.h"

namespace ascsim::ascendc {
namespace {

constexpr int kCrashSignals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP};

struct sigaction earlier_actions[NSIG];
std::terminate_handler earlier_terminate = nullptr;
std::atomic<bool (*)(const void*)> guarded_page_handler = nullptr;

void pass_signal_on(int signal, siginfo_t* info, void* context) {
  const struct sigaction& earlier = earlier_actions[signal];
  if (earlier.sa_handler == SIG_DFL || earlier.sa_handler == SIG_IGN) {
    sigaction(signal, &earlier, nullptr);
    ::raise(signal);
  } else if ((earlier.sa_flags & SA_SIGINFO) != 0) {
    earlier.sa_sigaction(signal, info, context);
  } else {
    earlier.sa_handler(signal);
  }
}

/// Gives a division by zero the results that AArch64, which does not trap, gives it: 0, and the dividend as remainder.
void skip_division([[maybe_unused]] void* context) {
#ifdef __x86_64__
  greg_t* registers = static_cast<ucontext_t*>(context)->uc_mcontext.gregs;
  const auto* code = reinterpret_cast<const uint8_t*>(registers[REG_RIP]);
  while (*code != 0xF6 && *code != 0xF7) ++code;  // Prefixes come before the opcode of `div` or `idiv`.
  const bool is_byte = *code++ == 0xF6;
  const int mode = *code >> 6;
  int base = *code++ & 7;
  if (mode != 3 && base == 4) base = *code++ & 7;
  if (mode == 1) code += 1;
  if (mode == 2 || (mode == 0 && base == 5)) code += 4;
  registers[REG_RIP] = reinterpret_cast<greg_t>(code);
  if (!is_byte) registers[REG_RDX] = registers[REG_RAX];
  registers[REG_RAX] = is_byte ? (registers[REG_RAX] & 0xFF) << 8 : 0;
#endif
}

void on_crash_signal(int signal, siginfo_t* info, void* context) {
  KernelState* state = running_kernel();
  const auto on_guarded_page = guarded_page_handler.load();
  if (state == nullptr && signal == SIGSEGV && on_guarded_page != nullptr && on_guarded_page(info->si_addr)) return;
  if (state == nullptr || info->si_code == SI_USER) return pass_signal_on(signal, info, context);
  CrashState& crash = state->crash;
  if (signal == SIGFPE && crash.skips_division) return skip_division(context);
  // A tool that wraps handlers, such as TSan, blocks every signal until they return, and this one does not.
  pthread_sigmask(SIG_SETMASK, &static_cast<ucontext_t*>(context)->uc_sigmask, nullptr);
  // Walking a damaged stack can raise a second signal. The frames that were found until then are kept.
  if (crash.signal == 0) {
    crash.signal = signal;
    crash.signal_address = info->si_addr;
    crash.trace.capture();
  }
  abandon_kernel(*state);
}

/// A fault inside a destructor or a `noexcept` function arrives here.
void on_terminate() {
  KernelState* state = running_kernel();
  if (state == nullptr) return earlier_terminate();
  state->crash.error = std::current_exception();
  if (!state->crash.error) state->crash.trace.capture();
  abandon_kernel(*state);
}

void catch_signal(int signal) {
  struct sigaction action = {};
  action.sa_sigaction = on_crash_signal;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;  // The handler seldom returns to unblock the signal.
  sigaction(signal, &action, &earlier_actions[signal]);
}

/// A handler needs a stack of its own when the core's has overflowed. One that the thread already has is kept.
class SignalStack {
 public:
  SignalStack() {
    stack_t stack{};
    if (sigaltstack(nullptr, &stack) != 0 || (stack.ss_flags & SS_DISABLE) == 0) return;
    stack = {.ss_sp = pages_.data(), .ss_flags = 0, .ss_size = kBytes};
    sigaltstack(&stack, nullptr);
  }
  SignalStack(const SignalStack&) = delete;
  SignalStack& operator=(const SignalStack&) = delete;
  ~SignalStack() {
    stack_t stack{};
    if (sigaltstack(nullptr, &stack) != 0 || stack.ss_sp != pages_.data()) return;
    stack.ss_flags = SS_DISABLE;
    sigaltstack(&stack, nullptr);
  }

 private:
  static constexpr size_t kBytes = size_t{128} << 10;
  Pages pages_{kBytes};
};

/// The C++ ABI's record of a thread's exceptions. Abandoned frames may have been throwing or catching one.
struct ExceptionGlobals {
  void* caught;
  unsigned int uncaught;
};

ExceptionGlobals& exception_globals() { return *reinterpret_cast<ExceptionGlobals*>(abi::__cxa_get_globals()); }

SourceLocation line_of_trace(const KernelState& state, const Backtrace& trace) {
  const SourceLocation where = user_line(trace.addresses(), &state.kernel);
  return where.line > 0 ? where : state.kernel.where;
}

[[noreturn]] void throw_for_signal(const KernelState& state) {
  const CrashState& crash = state.crash;
  const SourceLocation where = line_of_trace(state, crash.trace);
  if (crash.signal == SIGFPE) {
    throw_crash(state, where, "divides by zero, or the lowest integer by -1", "test the divisor first");
  }
  if (crash.signal == SIGILL || crash.signal == SIGTRAP) {
    throw_crash(state, where, "reaches a trap instruction", "look for __builtin_trap or undefined behaviour there");
  }
  if (Fiber::share_a_stack(crash.signal_address, __builtin_frame_address(0))) throw_stack_overflow(state, where);
  throw_wild_access(state, where, "uses", crash.signal_address);
}

/// Faults pass through, and so do the engine's own errors. A hook has seen the `throw` of most that are the kernel's.
[[noreturn]] void rethrow_from_kernel(const KernelState& state, const std::exception_ptr& error) {
  std::string text;
  try {
    std::rethrow_exception(error);
  } catch (const UserError&) {
    throw;
  } catch (const InternalError&) {
    throw;
  } catch (const Cancelled&) {
    throw;
  } catch (const std::exception& exception) {
    if (state.crash.trace.depth == 0 && dynamic_cast<const std::invalid_argument*>(&exception) != nullptr) throw;
    text = cat(": ", exception.what());
  } catch (...) {
    text = " that is no std::exception";
  }
  throw_crash(state, line_of_trace(state, state.crash.trace), cat("throws a C++ exception", text),
              "the chip has no exceptions; test for the error instead");
}

/// ASan would take what those frames left on the core's stack for faults of later ones.
void forget_frames_below(void* frame) {
  if (const StackHeader* bottom = StackHeader::find(frame))
    sanitizers::allow(bottom, static_cast<const std::byte*>(frame) - reinterpret_cast<const std::byte*>(bottom));
}

/// Returns false if the kernel was abandoned. No local variable here may change after `sigsetjmp`.
[[gnu::noinline]] bool run_until_abandoned(CrashState& crash, FunctionRef<void()> kernel) {
  if (sigsetjmp(crash.exit, 0) != 0) return false;
  crash.is_armed = true;
  try {
    kernel();
  } catch (...) {
    crash.error = std::current_exception();
  }
  return true;
}

}  // namespace

void install_crash_handlers() {
  static std::once_flag once;
  std::call_once(once, [] {
    Backtrace().capture();  // The unwinder sets itself up on first use, which a signal handler cannot do safely.
    for (const int signal : kCrashSignals) catch_signal(signal);
    earlier_terminate = std::set_terminate(on_terminate);
  });
}

void catch_guarded_pages(bool (*handle)(const void*)) {
  guarded_page_handler = handle;
  install_crash_handlers();
}

void run_guarded(KernelState& state, FunctionRef<void()> kernel) {
  thread_local const SignalStack signal_stack;
  const ExceptionGlobals before = exception_globals();
  CrashState& crash = state.crash;
  crash.uncaught_at_start = before.uncaught;
  crash.uncaught = &exception_globals().uncaught;
  const bool has_returned = run_until_abandoned(crash, kernel);
  crash.is_armed = false;
  if (!has_returned) exception_globals() = before;
  if (!has_returned || crash.error) forget_frames_below(__builtin_frame_address(0));
  if (crash.signal != 0) throw_for_signal(state);
  if (crash.error) rethrow_from_kernel(state, crash.error);
  if (!has_returned) {
    throw_crash(state, line_of_trace(state, crash.trace), "calls std::terminate", "call Trap() to stop a kernel");
  }
}

void abandon_kernel(KernelState& state) { siglongjmp(state.crash.exit, 1); }

void run_in_hook(KernelState& state, FunctionRef<void()> work) {
  try {
    return work();
  } catch (...) {
    state.crash.error = std::current_exception();
  }
  abandon_kernel(state);
}

void throw_crash(const KernelState& state, SourceLocation where, const std::string& what, const char* hint) {
  const Core& core = state.core;
  throw DeviceError({core.user_line(where), "kernel-crash",
                     cat("kernel `", state.kernel.name, "` ", what, " (in ", core.name(), ')'), hint});
}

void divide_by_zero(KernelState& state, const DivisionRecord& division, const void* caller) {
  Core& core = state.core;
  if (!core.state().is_allowed("division-by-zero")) {
    if (division.column != 1) {
      throw_crash(state, current_line(state, caller), "divides by zero",
                  "test the divisor first; if the result is never used, run with --allow division-by-zero");
    }
    Diagnostic finding{
        {intern(division.file), division.line},
        "division-by-zero",
        cat("kernel `", state.kernel.name, "` takes a remainder by zero, and gets the dividend (in ", core.name(), ')'),
        "test the divisor first, unless the result is never used"};
    core.remark(finding);
    finding.severity = Severity::Warning;
    core.state().warn(core.block(), [&] { return finding; });
  }
  state.crash.skips_division = true;
}

void throw_stack_overflow(const KernelState& state, SourceLocation where) {
  throw_crash(state, where, "overflows its stack", "look for endless recursion or a huge local array");
}

void throw_wild_access(const KernelState& state, SourceLocation where, const char* verb, const void* address) {
  const auto number = reinterpret_cast<uintptr_t>(address);
  const bool may_be_offset = std::cmp_less(number, state.core.launch().chip->capacity(Memory::UB));
  throw_crash(
      state, where,
      cat(verb, " address 0x", std::hex, number, ", which is in no argument, device allocation or local memory"),
      may_be_offset ? "check for a null pointer; take a __ubuf__ pointer from GetPhyAddr(), not from an offset"
                    : "check how the pointer is computed, and that it does not point to the host's memory");
}

SourceLocation current_line(const KernelState& state, const void* return_address) {
  void* const innermost[] = {const_cast<void*>(return_address)};
  if (const SourceLocation where = user_line(innermost, &state.kernel); where.line > 0) return where;
  Backtrace trace;
  trace.capture();
  return line_of_trace(state, trace);
}

Here caller_at(const void* return_address) {
  const SourceLocation where = current_line(kernel_state(), return_address);
  return {{}, where.file, where.line};
}

}  // namespace ascsim::ascendc
