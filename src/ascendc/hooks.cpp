// What the compiler's instrumentation calls in a device image. The build renames each function that has a hook here:
// `__tsan_read4` becomes `ascsim_hook_tsan_read4`, and `memcpy` becomes `ascsim_hook_memcpy`.
// A hook may also run outside a kernel, as in the destructor of a static variable. It then only does the work.

#include "ascendc/hooks.h"

#include <cxxabi.h>

#include <cstdlib>
#include <cstring>

#include "ascendc/crash.h"
#include "ascendc/kernel_state.h"
#include "ascendc/raw_memory.h"
#include "ascendc/scalar_work.h"
#include "ascendc/simt/block.h"
#include "base/text.h"
#include "machine/fiber.h"
#include "machine/launch_state.h"

namespace ascsim::ascendc {
namespace {

/// `order` says whether the access is volatile.
void access_in_thread(KernelState& state, const volatile void* address, size_t bytes, bool is_write,
                      ThreadAccess::Order order, const void* caller) {
  simt::Block& block = *state.threads;
  const simt::ThreadMemory::Place* place = block.access(address, bytes, is_write ? isa::Role::Write : isa::Role::Read,
                                                        order, caller, [&] { return current_line(state, caller); });
  if (place != nullptr && !block.memory().is_observed())
    StackHeader::here().open_window(place->range, is_write, caller);
}

/// Threads use these to wait for one another, and the lanes of a warp rely on making them in step.
[[gnu::noinline]] void access_volatile(const volatile void* address, size_t bytes, bool is_write, const void* caller) {
  KernelState* state = running_kernel();
  if (state == nullptr || state->threads == nullptr) return access_outside_windows(address, bytes, is_write, caller);
  run_in_hook(*state, [&] {
    state->threads->take_turn();
    if (!is_write) state->threads->poll(address);
    access_in_thread(*state, address, bytes, is_write, ThreadAccess::Order::Coherent, caller);
  });
}

[[gnu::always_inline]] inline void hook_volatile(const volatile void* address, size_t bytes, bool is_write) {
  if (!Fiber::share_a_stack(address, __builtin_dwarf_cfa()))
    access_volatile(address, bytes, is_write, __builtin_return_address(0));
}

[[gnu::noinline]] void check_core(const void* caller) {
  KernelState* state = running_kernel();
  if (state == nullptr) return;
  StackHeader& header = StackHeader::here();
  header.blocks_until_check = BlockCounting::is_on() ? 0 : StackHeader::kBlocksBetweenChecks;
  if (header.blocks_until_check == 0) {
    count_block(caller);
    if (++header.counted_blocks % StackHeader::kBlocksBetweenChecks != 0 &&
        !Fiber::is_nearly_full(__builtin_dwarf_cfa()))
      return;
  }
  run_in_hook(*state, [&] {
    if (Fiber::is_nearly_full(__builtin_frame_address(0))) throw_stack_overflow(*state, current_line(*state, caller));
    if (state->core.should_stop()) cancel_core();
  });
}

/// `where` is null if the compiler gave no line.
[[noreturn]] void crash(const void* caller, const SourceLocation* where, const char* what, const char* hint) {
  if (KernelState* state = running_kernel()) {
    run_in_hook(*state, [&] { throw_crash(*state, where ? *where : current_line(*state, caller), what, hint); });
  }
  std::abort();
}

void note_throw() {
  if (KernelState* state = running_kernel()) state->crash.trace.capture();
}

void* allocate(size_t bytes) {
  try {
    void* start = ::operator new(bytes);
    add_kernel_allocation(start, bytes);
    return start;
  } catch (const std::bad_alloc&) {
    note_throw();
    throw;
  }
}

void deallocate(void* start) {
  remove_kernel_allocation(start);
  ::operator delete(start);
}

}  // namespace

[[gnu::noinline]] void access_outside_windows(const volatile void* address, size_t bytes, bool is_write,
                                              const void* caller) {
  KernelState* state = running_kernel();
  if (state == nullptr || bytes == 0) return;
  StackHeader& header = StackHeader::here();
  // Our inline headers use the core's registers and tables of constants in nearly every call.
  const HostRange registers{reinterpret_cast<uintptr_t>(state), sizeof *state};
  if (registers.contains(address)) return header.open_window(registers, is_write, caller);
  if (!is_write && state->constants.contains(address)) return header.open_window(state->constants, is_write, caller);
  if (try_plain_access(*state, const_cast<const void*>(address), bytes, is_write)) return;
  const void* const frame = __builtin_dwarf_cfa();
  run_in_hook(*state, [&] {
    if (state->threads != nullptr) {
      if (state->core.is_observed()) state->threads->check_depth(frame, [&] { return current_line(*state, caller); });
      return access_in_thread(*state, address, bytes, is_write, ThreadAccess::Order::Plain, caller);
    }
    announce_access(*state, const_cast<const void*>(address), bytes, is_write, caller);
  });
}

// NOLINTBEGIN(readability-identifier-naming, bugprone-macro-parentheses, cppcoreguidelines-macro-usage)
extern "C" {

// -fsanitize=thread

#define ASCSIM_ACCESS_HOOK(name, bytes, hook)                                           \
  void ascsim_hook_tsan_##name##read##bytes(const void* at) { hook(at, bytes, false); } \
  void ascsim_hook_tsan_##name##write##bytes(const void* at) { hook(at, bytes, true); }
#define ASCSIM_ACCESS_HOOKS(bytes)                    \
  ASCSIM_ACCESS_HOOK(, bytes, hook_access)            \
  ASCSIM_ACCESS_HOOK(unaligned_, bytes, hook_access)  \
  ASCSIM_ACCESS_HOOK(volatile_, bytes, hook_volatile) \
  ASCSIM_ACCESS_HOOK(unaligned_volatile_, bytes, hook_volatile)
ASCSIM_ACCESS_HOOKS(1)
ASCSIM_ACCESS_HOOKS(2)
ASCSIM_ACCESS_HOOKS(4)
ASCSIM_ACCESS_HOOKS(8)
ASCSIM_ACCESS_HOOKS(16)

/// What `inline_hooks.py` calls when an access is outside the window of its site. Odd sites are stores.
void ascsim_hook_tsan_inlined_access(const void* at, uint32_t bytes_and_site) {
  const size_t bytes = bytes_and_site / StackHeader::kInlinedSites, site = bytes_and_site % StackHeader::kInlinedSites;
  const bool is_write = site % 2 != 0;
  const void* const caller = __builtin_return_address(0);
  StackHeader& header = StackHeader::here();
  if (Fiber::share_a_stack(at, &header))
    return header.open_inlined_window({reinterpret_cast<uintptr_t>(&header), Fiber::kStackBytes}, site);
  hook_access(at, bytes, is_write);
  if (header.allows(at, bytes, is_write, caller))
    header.open_inlined_window(header.windows[StackHeader::slot(is_write, caller)], site);
}

void ascsim_hook_tsan_read_range(const void* at, size_t bytes) { hook_access(at, bytes, false); }
void ascsim_hook_tsan_write_range(const void* at, size_t bytes) { hook_access(at, bytes, true); }
void ascsim_hook_tsan_vptr_read(const void* at) { hook_access(at, sizeof at, false); }
void ascsim_hook_tsan_vptr_update(const void* at, const void* /*value*/) { hook_access(at, sizeof at, true); }
void ascsim_hook_tsan_init() {}
void ascsim_hook_tsan_atomic_thread_fence(int /*order*/) { __sync_synchronize(); }
void ascsim_hook_tsan_atomic_signal_fence(int /*order*/) {}

// The chip has no C++ atomics. They appear in the guards of static variables, and in host functions.
#define ASCSIM_UPDATE_HOOK(bits, name, builtin)                                                     \
  uint##bits##_t ascsim_hook_tsan_atomic##bits##_##name(uint##bits##_t* at, uint##bits##_t value) { \
    hook_access(at, bits / 8, true);                                                                \
    return builtin(at, value, __ATOMIC_SEQ_CST);                                                    \
  }
#define ASCSIM_EXCHANGE_HOOK(bits, name)                                                                           \
  int ascsim_hook_tsan_atomic##bits##_##name(uint##bits##_t* at, uint##bits##_t* expected, uint##bits##_t value) { \
    hook_access(at, bits / 8, true);                                                                               \
    return __atomic_compare_exchange_n(at, expected, value, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);            \
  }
#define ASCSIM_ATOMIC_HOOKS(bits)                                                                             \
  ASCSIM_UPDATE_HOOK(bits, store, __atomic_exchange_n)                                                        \
  ASCSIM_UPDATE_HOOK(bits, exchange, __atomic_exchange_n)                                                     \
  ASCSIM_UPDATE_HOOK(bits, fetch_add, __atomic_fetch_add)                                                     \
  ASCSIM_UPDATE_HOOK(bits, fetch_sub, __atomic_fetch_sub)                                                     \
  ASCSIM_UPDATE_HOOK(bits, fetch_and, __atomic_fetch_and)                                                     \
  ASCSIM_UPDATE_HOOK(bits, fetch_or, __atomic_fetch_or)                                                       \
  ASCSIM_UPDATE_HOOK(bits, fetch_xor, __atomic_fetch_xor)                                                     \
  ASCSIM_EXCHANGE_HOOK(bits, compare_exchange_strong)                                                         \
  ASCSIM_EXCHANGE_HOOK(bits, compare_exchange_weak)                                                           \
  uint##bits##_t ascsim_hook_tsan_atomic##bits##_load(const uint##bits##_t* at) {                             \
    hook_access(at, bits / 8, false);                                                                         \
    return __atomic_load_n(at, __ATOMIC_SEQ_CST);                                                             \
  }                                                                                                           \
  uint##bits##_t ascsim_hook_tsan_atomic##bits##_compare_exchange_val(uint##bits##_t* at, uint##bits##_t old, \
                                                                      uint##bits##_t value) {                 \
    hook_access(at, bits / 8, true);                                                                          \
    return __sync_val_compare_and_swap(at, old, value);                                                       \
  }
ASCSIM_ATOMIC_HOOKS(8)
ASCSIM_ATOMIC_HOOKS(16)
ASCSIM_ATOMIC_HOOKS(32)
ASCSIM_ATOMIC_HOOKS(64)

void* ascsim_hook_memmove(void* to, const void* from, size_t bytes) {
  hook_access(from, bytes, false);
  hook_access(to, bytes, true);
  return std::memmove(to, from, bytes);
}
void* ascsim_hook_memset(void* to, int value, size_t bytes) {
  hook_access(to, bytes, true);
  return std::memset(to, value, bytes);
}
int ascsim_hook_memcmp(const void* first, const void* second, size_t bytes) {
  hook_access(first, bytes, false);
  hook_access(second, bytes, false);
  return std::memcmp(first, second, bytes);
}
[[gnu::alias("ascsim_hook_memmove")]] void* ascsim_hook_memcpy(void*, const void*, size_t);
[[gnu::alias("ascsim_hook_memmove")]] void* ascsim_hook_tsan_memcpy(void*, const void*, size_t);
[[gnu::alias("ascsim_hook_memmove")]] void* ascsim_hook_tsan_memmove(void*, const void*, size_t);
[[gnu::alias("ascsim_hook_memset")]] void* ascsim_hook_tsan_memset(void*, int, size_t);
[[gnu::alias("ascsim_hook_memcmp")]] int ascsim_hook_bcmp(const void*, const void*, size_t);

// -fsanitize-coverage=trace-pc

void ascsim_hook_sanitizer_cov_trace_pc() {
  const void* const frame = __builtin_dwarf_cfa();
  StackHeader* const header = StackHeader::find(frame);
  if (header == nullptr || --header->blocks_until_check <= 0 || Fiber::is_nearly_full(frame)) [[unlikely]]
    check_core(__builtin_return_address(0));
}

// -fsanitize=integer-divide-by-zero,return,unreachable

void ascsim_hook_ubsan_handle_divrem_overflow(const DivisionRecord* division) {
  KernelState* state = running_kernel();
  if (state == nullptr) std::abort();
  const void* caller = __builtin_return_address(0);
  run_in_hook(*state, [&] { divide_by_zero(*state, *division, caller); });
}
/// The compiler's record starts with the function's file and line.
void ascsim_hook_ubsan_handle_missing_return(const SourceLocation* where) {
  crash(nullptr, where, "reaches the end of a function that must return a value", "add a return statement");
}
void ascsim_hook_ubsan_handle_builtin_unreachable() {
  crash(__builtin_return_address(0), nullptr, "reaches code that is marked unreachable", "handle that case");
}

// The C and C++ libraries

void ascsim_hook_abort() { crash(__builtin_return_address(0), nullptr, "calls abort", "call Trap() to stop a kernel"); }
void ascsim_hook_exit() { crash(__builtin_return_address(0), nullptr, "calls exit", "return from the kernel"); }

/// C's `assert`, when <cassert> is included after our headers.
void ascsim_hook_assert_fail(const char* condition, const char* file, int32_t line) {
  if (KernelState* state = running_kernel()) {
    run_in_hook(*state, [&] {
      fail({{}, file, line}, "assertion-failed", cat("the assertion `", condition, "` failed").c_str(), "");
    });
  }
  std::abort();
}

void ascsim_hook_cxa_throw(void* exception, std::type_info* type, void (*destroy)(void*)) {
  note_throw();
  abi::__cxa_throw(exception, type, destroy);
}

// libstdc++ throws from helpers such as `std::__throw_length_error`. They take a message and at most three numbers.
#define ASCSIM_THROW_HOOK(name)                                                          \
  [[noreturn]] void ascsim_library_##name(const char*, ...) asm("_" #name);              \
  void ascsim_hook_##name(const char* text, size_t first, size_t second, size_t third) { \
    note_throw();                                                                        \
    ascsim_library_##name(text, first, second, third);                                   \
  }
ASCSIM_THROW_HOOK(ZSt24__throw_out_of_range_fmtPKcz)
ASCSIM_THROW_HOOK(ZSt20__throw_out_of_rangePKc)
ASCSIM_THROW_HOOK(ZSt20__throw_length_errorPKc)
ASCSIM_THROW_HOOK(ZSt19__throw_logic_errorPKc)
ASCSIM_THROW_HOOK(ZSt24__throw_invalid_argumentPKc)
ASCSIM_THROW_HOOK(ZSt17__throw_bad_allocv)
ASCSIM_THROW_HOOK(ZSt25__throw_bad_function_callv)

void* ascsim_hook_Znwm(size_t bytes) { return allocate(bytes); }
void* ascsim_hook_Znam(size_t bytes) { return allocate(bytes); }
void ascsim_hook_ZdlPv(void* start) { deallocate(start); }
void ascsim_hook_ZdaPv(void* start) { deallocate(start); }
void ascsim_hook_ZdlPvm(void* start) { deallocate(start); }
void ascsim_hook_ZdaPvm(void* start) { deallocate(start); }

void* ascsim_hook_realloc(void* old, size_t bytes) {
  remove_kernel_allocation(old);
  void* start = std::realloc(old, bytes);
  add_kernel_allocation(start, bytes);
  return start;
}
void* ascsim_hook_malloc(size_t bytes) { return ascsim_hook_realloc(nullptr, bytes); }
void* ascsim_hook_calloc(size_t count, size_t bytes) {
  void* start = std::calloc(count, bytes);
  add_kernel_allocation(start, count * bytes);
  return start;
}
void ascsim_hook_free(void* start) {
  remove_kernel_allocation(start);
  std::free(start);
}

}  // extern "C"
// NOLINTEND(readability-identifier-naming, bugprone-macro-parentheses, cppcoreguidelines-macro-usage)

}  // namespace ascsim::ascendc
