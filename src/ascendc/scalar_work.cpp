#include "ascendc/scalar_work.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <mutex>

#include "ascendc/kernel_state.h"
#include "ascendc/line_table.h"
#include "base/process_wide.h"
#include "machine/observer.h"

namespace ascsim::ascendc {
namespace {

#ifdef __aarch64__
constexpr int kCallBytes = 4, kCodeAlignment = 4;

/// Null unless a direct call starts there.
const std::byte* call_target(const std::byte* code) {
  uint32_t word = 0;
  std::memcpy(&word, code, sizeof word);
  return word >> 26 == 0b100101 ? code + (static_cast<int32_t>(word << 6) >> 4) : nullptr;
}
#else
constexpr int kCallBytes = 5, kCodeAlignment = 1;

/// Null unless a direct call starts there.
const std::byte* call_target(const std::byte* code) {
  int32_t distance = 0;
  std::memcpy(&distance, code + 1, sizeof distance);
  return *code == std::byte{0xe8} ? code + kCallBytes + distance : nullptr;
}
#endif

struct LineTables {
  ForkSafeMutex mutex;
  std::map<uintptr_t, LineTable> by_base;
};

/// A block ends where the next one calls the same hook.
[[gnu::noinline]] int operations_of_block(const std::byte* start) {
  const std::optional<LoadedObject> object = object_at(start);
  if (!object) return 0;
  auto& tables = process_wide<LineTables>();
  const std::scoped_lock lock(tables.mutex);
  const LineTable& table =
      tables.by_base.try_emplace(object->base, *object->path != '\0' ? object->path : "/proc/self/exe").first->second;
  const uint64_t address = reinterpret_cast<uintptr_t>(start) - object->base;
  const uint64_t end = table.end_of_function(address);
  if (end == 0) return 0;
  const std::byte* const hook = call_target(start - kCallBytes);
  for (uint64_t bytes = 0; hook != nullptr && address + bytes + kCallBytes <= end; bytes += kCodeAlignment) {
    if (call_target(start + bytes) == hook) return bytes == 0 ? 0 : table.places_in(address, address + bytes);
  }
  return table.places_in(address, end);
}

/// A cache for all threads. Each entry has a block's address, and in its low bits the operations.
constexpr int kOperationBits = 12;
std::atomic<uint64_t> known_blocks[1 << 16];

}  // namespace

BlockCounting::BlockCounting(const Core& core)
    : is_asked_for_(std::ranges::any_of(core.launch().observers, &Observer::counts_scalar_work)) {
  if (is_asked_for_) ++cores_;
}

void count_block(const void* return_address) {
  constexpr int kMost = (1 << kOperationBits) - 1;
  const auto address = reinterpret_cast<uintptr_t>(return_address);
  std::atomic<uint64_t>& known = known_blocks[address / 4 % std::size(known_blocks)];
  uint64_t entry = known.load(std::memory_order_relaxed);
  if (entry >> kOperationBits != address) [[unlikely]] {
    entry =
        address << kOperationBits | std::min(operations_of_block(static_cast<const std::byte*>(return_address)), kMost);
    known.store(entry, std::memory_order_relaxed);
  }
  if ((entry & kMost) == 0) return;
  if (KernelState* state = running_kernel()) state->core.count_scalar_work(static_cast<int64_t>(entry & kMost));
}

}  // namespace ascsim::ascendc
