#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "base/source_location.h"
#include "isa/footprint.h"

/// How observers watch the threads of a SIMT region, between its begin and its end.
namespace ascsim {

inline constexpr int kWarpSize = 32, kMaxThreads = 2048;

/// What messages call a thread's load or store.
inline constexpr std::string_view kThreadAccess = "a thread";

/// One thread's load, store or atomic update, in GM or UB. It lies within its memory.
struct ThreadAccess {
  /// What the access promises to other threads.
  enum class Order : uint8_t {
    Plain,
    Coherent,  ///< It is volatile, or bypasses the data cache.
    Atomic,
  };

  int64_t offset;
  int32_t buffer;  ///< As in `isa::Address`; -1 for UB.
  int32_t bytes;
  uint32_t site;  ///< Numbers the loads and stores of the kernel's code, from 0 in each region.
  uint16_t thread;
  isa::Role role;
  Order order;
  uint64_t value;  ///< The first eight bytes that it read, or that it left there.

  bool is_global() const { return buffer >= 0; }
  isa::Address address() const {
    return {.offset = offset, .memory = is_global() ? Memory::GM : Memory::UB, .buffer = buffer};
  }
};

/// What the threads of a region did apart from their accesses, summed over the threads.
struct ThreadCounts {
  int64_t math_calls = 0;  ///< Of the math library's transcendental functions.
};

/// The running region.
class ThreadBlock {
 public:
  virtual int threads() const = 0;
  /// The most threads that its code was compiled for, which decides how many registers each has. It is known
  /// once a thread has run.
  virtual int launch_bound() const = 0;
  /// Whether the threads are all that the core runs.
  virtual bool is_whole_kernel() const = 0;
  virtual SourceLocation line_of(uint32_t site) const = 0;
  /// The alignment of the type that is accessed, as far as it is known.
  virtual int alignment_of(const ThreadAccess& access) const = 0;

 protected:
  ~ThreadBlock() = default;
};

/// The calls come in the order in which things happened. Each thread runs until it must wait, and the threads of a warp
/// run in rising order. A warp runs until all its threads have ended, wait at a barrier or spin.
class ThreadObserver {
 public:
  virtual void accessed(std::span<const ThreadAccess> accesses) = 0;
  /// The threads go on from a barrier.
  virtual void passed_barrier() {}
  /// Those lanes of the warp have done a shuffle, a vote or a reduction together, or have waited for one another.
  virtual void met(int /*warp*/, uint32_t /*lanes*/) {}
  virtual void fenced(int /*thread*/, bool /*is_device_wide*/) {}
  /// Every thread has ended. The region's own end follows. After a fault, this call does not come.
  virtual void finish(const ThreadCounts& counts) = 0;

 protected:
  ~ThreadObserver() = default;
};

}  // namespace ascsim
