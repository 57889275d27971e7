#pragma once

#include <cstddef>
#include <cstdint>

#include "ascendc/loaded_object.h"
#include "ascendc/simt/threads.h"
#include "machine/fiber.h"

namespace ascsim::ascendc {

struct KernelState;

/// What the hooks need in every call. It lies at the low end of the core's stack, so they find it from their own frame:
/// a thread-local variable would cost a call in a shared library.
struct StackHeader {
  static constexpr int32_t kBlocksBetweenChecks = 1024;

  /// Null outside the stack of a core.
  [[gnu::always_inline]] static StackHeader* find(const void* frame) {
    return Fiber::is_listed(frame) ? static_cast<StackHeader*>(Fiber::header_of(frame)) : nullptr;
  }
  /// For code that is sure to run on a core's stack.
  [[gnu::always_inline]] static StackHeader& here() {
    return *static_cast<StackHeader*>(Fiber::header_of(__builtin_frame_address(0)));
  }

  [[gnu::always_inline]] bool allows(const volatile void* address, size_t bytes, bool is_write,
                                     const void* site) const {
    return windows[slot(is_write, site)].contains(address, bytes);
  }
  void open_window(HostRange range, bool is_write, const void* site) { open_slot(slot(is_write, site), range); }
  /// Inlined code tests only an access's first byte.
  void open_inlined_window(HostRange range, size_t site) {
    constexpr uintptr_t kWidest = 16;
    if (range.bytes >= kWidest) open_slot(2 * kSites + site, {range.start, range.bytes - kWidest + 1});
  }
  void open_slot(size_t index, HostRange range) {
    if (windows[index].start == 0) open[open_count++] = static_cast<uint16_t>(index);
    windows[index] = range;
  }
  void close_windows() {
    while (open_count > 0) windows[open[--open_count]] = {};
  }

  /// A kernel starts on this stack.
  void reset() {
    close_windows();
    registers = {};
    blocks_until_check = 0;
  }

  static constexpr size_t kSites = 256, kInlinedSites = 1024;
  /// One load or store mostly stays in one buffer, so its address in the code picks the window.
  [[gnu::always_inline]] static size_t slot(bool is_write, const void* site) {
    return reinterpret_cast<uintptr_t>(site) / 4 % kSites + (is_write ? kSites : 0);
  }

  simt::Registers registers;
  /// Basic blocks, until the core looks whether it should stop. It stays at 0 while the profiler counts each one.
  int32_t blocks_until_check;
  uint32_t counted_blocks;
  int64_t math_calls;
  size_t open_count;
  KernelState* state;  ///< Null between kernels.
  /// Bytes that a load or a store may touch, and of which nobody needs to hear.
  alignas(8192) HostRange windows[2 * kSites + kInlinedSites];
  uint16_t open[2 * kSites + kInlinedSites];
};

static_assert(sizeof(StackHeader) <= Fiber::kHeaderBytes && offsetof(StackHeader, registers) == 0);
// As `python/ascsim/_build/inline_hooks.py` has them.
static_assert(offsetof(StackHeader, blocks_until_check) == 64 &&
              offsetof(StackHeader, windows) + 2 * StackHeader::kSites * sizeof(HostRange) == 16384);
static_assert(simt::kCoreStackBytes == Fiber::kStackBytes);

}  // namespace ascsim::ascendc
