#pragma once

#include <cstdint>

#include "ascendc/descriptor.h"
#include "ascendc/here.h"
#include "base/number.h"

/// The run time that the SIMT headers call.
namespace ascsim::ascendc::simt {

/// A core's stack has this size and alignment, and starts with its `Registers`.
inline constexpr uintptr_t kCoreStackBytes = uintptr_t{4} << 20;

/// A call of a function or an iteration of a loop, and how far a thread has come in it. Comparing two threads' chains
/// of these tells which is behind, so that the lanes of a warp meet where the chip would bring them together again.
struct Scope {
  Scope* outer;
  uint64_t position;  ///< The statement in the high half, and the calls and iterations that it has made in the low.
};

/// What a thread can read without a call.
struct Registers {
  Dim3 thread_idx, block_dim, block_idx, grid_dim;
  uint32_t stop;          ///< The threads of this row run one after another, up to this `thread_idx.x`.
  uint32_t launch_bound;  ///< A function that has one stores it here when it starts.
  Scope* scope;
};

/// Runs the threads from `thread_idx.x` up to `stop`, and advances `thread_idx.x`.
using Row = void (*)(const void* closure);

/// Runs a block of threads as one instruction of the vector pipe. A cube core does nothing.
void run(Dim3 threads, Row row, const void* closure, Here here);

/// The threads that the launch of a SIMT kernel gives each block, and the kernel's line.
struct KernelBlock {
  Dim3 threads;
  Here here;
};
KernelBlock kernel_block();

void barrier(Here here);
/// A barrier among that many consecutive threads. Gives the `value` of the thread of rank `source` among them, or the
/// sum of all their values if `source` is negative.
uint64_t meet_in_tile(uint32_t threads, uint64_t value, int32_t source, Here here);
void fence(bool is_device_wide, Here here);
/// Says that the thread may be waiting for another.
void pause();

enum class WarpOp : uint8_t { Shuffle, Ballot, Add, Max, Min };
/// The lanes that reach it together take part. A shuffle reads the lane `source`.
uint64_t across_warp(WarpOp op, Dtype dtype, uint64_t value, uint32_t source, Here here);

enum class AtomicOp : uint8_t { Add, Sub, Exchange, Max, Min, Increment, Decrement, CompareExchange, And, Or, Xor };
/// Updates `count` elements, one or two, as one word, and gives the old word. Outside a thread it is a scalar atomic.
uint64_t update(AtomicOp op, Dtype dtype, int count, volatile void* word, uint64_t value, uint64_t expected, Here here);

/// These bypass the data cache.
void load_coherent(void* to, const volatile void* from, int bytes, Here here);
void store_coherent(volatile void* to, const void* from, int bytes, Here here);

enum class Space : uint8_t { Global, Ub, Stack };
Space space_of(const volatile void* pointer);
/// The host address of the first byte of that space.
uintptr_t start_of(Space space);

/// From a float to an integer it saturates, and gives 0 for NaN. Within one float dtype it rounds to a whole number.
/// `asks_to_saturate` counts only while control bit 60 is 0.
Bits convert(Dtype to, Dtype from, Bits value, Rounding rounding, bool asks_to_saturate);
/// `a * b + c`, rounded once to a 16-bit float.
Bits fused_multiply_add(Dtype dtype, float a, float b, float c);

}  // namespace ascsim::ascendc::simt
