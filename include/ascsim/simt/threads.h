#pragma once

// Starting threads, and what a thread knows of itself.

#include <cstddef>

#include "ascsim/detail/ascendc/simt/threads.h"
#include "ascsim/dialect.h"

#ifdef __clang__
#define ASCSIM_WITHOUT_HOOKS __attribute__((no_sanitize("thread", "coverage")))
#else
#define ASCSIM_WITHOUT_HOOKS __attribute__((no_sanitize("thread"), no_sanitize_coverage))
#endif

namespace ascsim::ascendc::simt {

// The compiler's hooks do not see assembly, so each of these is one instruction.

[[gnu::always_inline]] inline Registers& registers() {
  uintptr_t stack;
#ifdef __x86_64__
  __asm__("mov %%rsp, %0\n.set .Lascsim_in_thread, 1" : "=r"(stack));  // The build looks for that name.
#else
  __asm__("mov %0, sp" : "=r"(stack));
#endif
  return *reinterpret_cast<Registers*>(stack & -kCoreStackBytes);
}

/// The compiler takes it for a constant, which it is for as long as one row of threads runs.
template <size_t kOffset>
[[gnu::always_inline]] inline uint32_t read_register() {
  uint32_t value;
#ifdef __x86_64__
  __asm__("movl %c2(%1), %0" : "=r"(value) : "r"(&registers()), "i"(kOffset));
#else
  __asm__("ldr %w0, [%1, %2]" : "=r"(value) : "r"(&registers()), "i"(kOffset));
#endif
  return value;
}

/// For those that change between the threads of a row.
[[gnu::always_inline]] inline uint32_t reread_register(const uint32_t& changing) {
  uint32_t value;
#ifdef __x86_64__
  __asm__("movl %1, %0" : "=r"(value) : "m"(changing));
#else
  __asm__("ldr %w0, %1" : "=r"(value) : "m"(changing));
#endif
  return value;
}

/// No access moves from one thread to another.
[[gnu::always_inline]] inline void enter_thread(uint32_t x) {
#ifdef __x86_64__
  // The build looks for that name.
  __asm__ volatile("movl %1, %0\n.set .Lascsim_next_thread, 1" : "=m"(registers().thread_idx.x) : "r"(x) : "memory");
#else
  __asm__ volatile("str %w1, %0" : "=m"(registers().thread_idx.x) : "r"(x) : "memory");
#endif
}

/// The build makes `__launch_bounds__` the first statement of its function.
template <int64_t kThreads>
[[gnu::always_inline]] inline void set_launch_bound() {
  static_assert(kThreads >= 1 && kThreads <= 2048, "__launch_bounds__ takes 1 to 2048");
#ifdef __x86_64__
  __asm__ volatile("movl %1, %0" : "=m"(registers().launch_bound) : "i"(static_cast<uint32_t>(kThreads)));
#else
  __asm__ volatile("str %w1, %0" : "=m"(registers().launch_bound) : "r"(static_cast<uint32_t>(kThreads)));
#endif
}

/// And `__maxnreg__`. The fewer registers a thread has, the more threads fit.
template <int64_t kRegisters>
[[gnu::always_inline]] inline void set_most_registers() {
  static_assert(kRegisters >= 1 && kRegisters <= 128, "__maxnreg__ takes 1 to 128");
  set_launch_bound<kRegisters <= 16 ? 2048 : kRegisters <= 32 ? 1024 : kRegisters <= 64 ? 512 : 256>();
}

/// `threadIdx` and its kin. They are no macros, since kernels also use these names for their own variables.
template <size_t kOffset>
struct BuiltinDim3 {
  [[gnu::always_inline]] operator Dim3() const {
    constexpr bool kIsThreadIdx = kOffset == offsetof(Registers, thread_idx);
    return {kIsThreadIdx ? reread_register(registers().thread_idx.x) : read_register<kOffset>(),
            read_register<kOffset + 4>(), read_register<kOffset + 8>()};
  }
};

/// The build turns `threadIdx.x` into `members_of(threadIdx).x`, whatever that name means there.
template <size_t kOffset>
[[gnu::always_inline]] inline Dim3 members_of(const BuiltinDim3<kOffset>& builtin) {
  return builtin;
}
template <class T>
[[gnu::always_inline]] constexpr T& members_of(T& variable) {
  return variable;
}

/// The build opens one in each function and each loop that leads to an operation of the warp.
class OpenScope {
 public:
  [[gnu::noinline]] ASCSIM_WITHOUT_HOOKS OpenScope() : scope_{registers().scope, 0} {
    if (scope_.outer != nullptr) ++scope_.outer->position;
    registers().scope = &scope_;
  }
  OpenScope(const OpenScope&) = delete;
  OpenScope& operator=(const OpenScope&) = delete;
  [[gnu::noinline]] ASCSIM_WITHOUT_HOOKS ~OpenScope() { registers().scope = scope_.outer; }

 private:
  Scope scope_;
};

/// And it puts this before each statement that does.
[[gnu::noinline]] ASCSIM_WITHOUT_HOOKS inline void reach_statement(uint64_t number) {
  registers().scope->position = number << 32;
}

/// The build starts each `__simt_vf__` function with this.
[[gnu::always_inline]] inline void require_thread(const char* file = __builtin_FILE(),
                                                  int32_t line = __builtin_LINE()) {
  if (reread_register(registers().stop) != 0) return;
  fail({{}, file, line}, "unsupported", "this __simt_vf__ function is called directly, so it has no threads",
       "start it with asc_vf_call<function>(dim3(threads), ...)");
}

/// The build puts the body of a kernel into this, since a call can cost more than a thread's work.
template <class Body>
[[gnu::always_inline]] inline void for_rest_of_row(const Body& body) {
  uint32_t x = reread_register(registers().thread_idx.x);
  do {
    enter_thread(x);
    Body with_own_parameters = body;
    with_own_parameters();
  } while (++x < reread_register(registers().stop));
}

/// Runs a function of these parameters in each thread.
template <class... Types>
class ThreadFunction {
 public:
  /// Each of `values` points at one argument.
  static void start(Dim3 threads, Entry entry, void* const* values, Here here) {
    const Closure closure{entry, values};
    run(threads, row_of(std::index_sequence_for<Types...>()), &closure, here);
  }

 private:
  struct Closure {
    Entry entry;
    void* const* values;
  };

  template <size_t... kIndex>
  static Row row_of(std::index_sequence<kIndex...> /*tag*/) {
    return &unpack<kIndex...>;
  }

  template <size_t... kIndex>
  ASCSIM_WITHOUT_HOOKS static void unpack(const void* closure) {
    const Closure& call = *static_cast<const Closure*>(closure);
    run_row(reinterpret_cast<void (*)(Types...)>(call.entry),
            *static_cast<std::remove_reference_t<Types>*>(call.values[kIndex])...);
  }

  ASCSIM_WITHOUT_HOOKS static void run_row(void (*function)(Types...), std::remove_reference_t<Types>&... arguments) {
    Registers& shared = registers();
    // The function may run the rest of the row itself.
    for (uint32_t x = shared.thread_idx.x; x < shared.stop; x = shared.thread_idx.x + 1) {
      shared.thread_idx.x = x;
      function(static_cast<Types>(arguments)...);
    }
  }
};

/// What a signature needs of a kernel that is built with `--enable-simt`.
template <class... Types>
struct ThreadParameters : CoreParameters<Types...> {
  static constexpr bool kIsSimt = true;

  static void call(Entry entry, void* const* values) {
    const KernelBlock block = kernel_block();
    ThreadFunction<Types...>::start(block.threads, entry, values, block.here);
  }
};

/// The first argument of `asc_vf_call`. It takes the caller's line, which cannot follow a pack.
struct BlockShape {
  BlockShape(Dim3 size, Here at = {}) : threads(size), here(at) {}
  BlockShape(uint32_t x, uint32_t y = 1, uint32_t z = 1, Here at = {}) : threads(x, y, z), here(at) {}

  Dim3 threads;
  Here here;
};

template <class... Types>
void start_threads(BlockShape shape, void (*function)(Types...), std::type_identity_t<Types>... arguments) {
  void* const values[] = {const_cast<void*>(static_cast<const volatile void*>(__builtin_addressof(arguments)))...,
                          nullptr};
  ThreadFunction<Types...>::start(shape.threads, reinterpret_cast<Entry>(function), values, shape.here);
}

/// The linear index of this thread in its block.
inline uint32_t thread_rank() {
  const Dim3 index = BuiltinDim3<offsetof(Registers, thread_idx)>(),
             size = BuiltinDim3<offsetof(Registers, block_dim)>();
  return index.x + size.x * (index.y + size.y * index.z);
}

}  // namespace ascsim::ascendc::simt

using dim3 = ascsim::ascendc::Dim3;
namespace cce {
using ::dim3;
}

inline constexpr ascsim::ascendc::simt::BuiltinDim3<offsetof(ascsim::ascendc::simt::Registers, thread_idx)> threadIdx;
inline constexpr ascsim::ascendc::simt::BuiltinDim3<offsetof(ascsim::ascendc::simt::Registers, block_dim)> blockDim;
inline constexpr ascsim::ascendc::simt::BuiltinDim3<offsetof(ascsim::ascendc::simt::Registers, block_idx)> blockIdx;
inline constexpr ascsim::ascendc::simt::BuiltinDim3<offsetof(ascsim::ascendc::simt::Registers, grid_dim)> gridDim;
inline constexpr int32_t warpSize = 32;

template <auto kFunction, class... Arguments>
void asc_vf_call(ascsim::ascendc::simt::BlockShape threads, Arguments&&... arguments)
  requires(ascsim::ascendc::parameter_count(kFunction) == sizeof...(Arguments))
{
  ascsim::ascendc::simt::start_threads(threads, kFunction, arguments...);
}

inline void asc_syncthreads(AscendC::asim::Here here = {}) { AscendC::asim::simt::barrier(here); }
inline void asc_threadfence(AscendC::asim::Here here = {}) { AscendC::asim::simt::fence(true, here); }
inline void asc_threadfence_block(AscendC::asim::Here here = {}) { AscendC::asim::simt::fence(false, here); }
inline void asc_nop() { AscendC::asim::simt::pause(); }
