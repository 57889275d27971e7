#include "ascendc/raw_memory.h"

#include <map>
#include <mutex>

#include "ascendc/crash.h"
#include "ascendc/kernel_state.h"
#include "ascendc/loaded_object.h"
#include "base/process_wide.h"
#include "isa/library/work_area.h"
#include "machine/ai_core.h"

namespace ascsim::ascendc {
namespace {

/// An address that is further than this from every memory is taken for a wild pointer, and not for an overrun.
constexpr int64_t kLongestOverrun = int64_t{16} << 20;

struct KernelHeap {
  ForkSafeMutex mutex;
  std::map<uintptr_t, size_t, std::greater<>> allocations;
};

bool is_in_kernel_heap(const void* address, size_t bytes) {
  auto& heap = process_wide<KernelHeap>();
  const std::scoped_lock lock(heap.mutex);
  const auto at = reinterpret_cast<uintptr_t>(address);
  const auto found = heap.allocations.lower_bound(at);
  return found != heap.allocations.end() && bytes <= found->second && at - found->first <= found->second - bytes;
}

int64_t distance_from(const void* start, const void* address) {
  return static_cast<int64_t>(reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(start));
}

isa::Address in_local_memory(const Core& core, Memory memory, const void* address) {
  return {distance_from(core.at({.memory = memory}), address), memory};
}

bool is_within(int64_t offset, int64_t bytes, int64_t margin = 0) {
  return offset >= -margin && offset < bytes + margin;
}

bool is_variable(KernelState& state, const void* address, size_t bytes, bool is_write) {
  if (const std::optional<LoadedObject> object = object_at(address)) {
    // One core may be waiting for another to change a `__gm__` variable.
    if (is_write) {
      state.core.ai_core().held_gm_loads().stop();
      state.core.waiter->has_published();
    } else if (object->is_writable) {
      state.core.waiter->has_read(static_cast<const std::byte*>(address), 1, false, state.kernel.where);
    } else {
      state.constants = object->segment;
    }
    return true;
  }
  // AddressSanitizer keeps local variables off the stack.
  if (!is_in_kernel_heap(address, bytes)) return state.block_locals.swap_in(address, bytes);
  if (is_write) state.core.ai_core().held_gm_loads().stop();
  return true;
}

/// For each byte of this thread's `__BLOCK_LOCAL__` variables, the core whose value it holds.
struct SwappedByte {
  BlockLocals* owner;
  std::byte hosts_value;
};
thread_local std::unordered_map<std::byte*, SwappedByte> swapped_bytes;

}  // namespace

[[gnu::flatten]] bool try_plain_access(const KernelState& state, const void* address, size_t bytes, bool is_write) {
  constexpr size_t kLongest = 64, kBuffersSearched = 16;
  const Core& core = state.core;
  if (core.is_observed() || state.threads != nullptr || state.registers != nullptr || bytes > kLongest) return false;
  const isa::Role role = is_write ? isa::Role::Write : isa::Role::Read;
  const auto size = static_cast<int64_t>(bytes);
  const isa::Address in_ub = in_local_memory(core, Memory::UB, address);
  if (is_within(in_ub.offset, isa::kWorkAreaStart)) return core.plain_word(in_ub, size, role) != nullptr;
  const GlobalBuffers& buffers = core.launch().buffers;
  for (size_t index = 0, count = std::min(buffers.size(), kBuffersSearched); index < count; ++index) {
    const isa::Address start{.offset = distance_from(buffers[index].data, address),
                             .buffer = static_cast<int32_t>(index)};
    if (!is_within(start.offset, buffers[index].bytes)) continue;
    const std::byte* const word = core.plain_word(start, size, role);
    if (word == nullptr) return false;
    if (!is_write) return core.waiter->skip_read(word);
    core.waiter->has_published();
    return true;
  }
  return false;
}

void announce_access(KernelState& state, const void* address, size_t bytes, bool is_write, const void* return_address) {
  Core& core = state.core;
  const Chip& chip = *core.launch().chip;
  const auto where = [&] { return current_line(state, return_address); };
  const auto announce = [&](const isa::Address& start) {
    const auto size = static_cast<int64_t>(std::min<size_t>(bytes, INT64_MAX / 2));
    if (state.registers != nullptr && state.registers->take_raw_access(start, size, is_write, where)) return;
    core.raw_access(start, size, is_write, where);
  };

  const isa::Address in_ub = in_local_memory(core, Memory::UB, address);
  if (is_within(in_ub.offset, chip.capacity(Memory::UB))) return announce(in_ub);
  const Located in_gm = core.locate(address);
  if (in_gm.is_inside) return announce(in_gm.address);
  if (is_variable(state, address, bytes, is_write)) return;

  for (int index = static_cast<int>(Memory::UB) + 1; state.identity.is_cube && index < kMemoryCount; ++index) {
    const isa::Address start = in_local_memory(core, static_cast<Memory>(index), address);
    if (is_within(start.offset, chip.capacity(start.memory))) return announce(start);
  }
  // It is out of bounds, and the nearest memory is the likeliest to be meant.
  const GlobalBuffer* buffer = core.launch().buffers.find(in_gm.address);
  for (int64_t margin = 4096; margin <= kLongestOverrun; margin *= 2) {
    if (buffer != nullptr && is_within(in_gm.address.offset, buffer->bytes, margin)) return announce(in_gm.address);
    if (is_within(in_ub.offset, chip.capacity(Memory::UB), margin)) return announce(in_ub);
  }
  throw_wild_access(state, where(), is_write ? "writes to" : "reads", address);
}

void add_kernel_allocation(const void* start, size_t bytes) {
  auto& heap = process_wide<KernelHeap>();
  const std::scoped_lock lock(heap.mutex);
  if (start != nullptr) heap.allocations[reinterpret_cast<uintptr_t>(start)] = bytes;
}

void remove_kernel_allocation(const void* start) {
  auto& heap = process_wide<KernelHeap>();
  const std::scoped_lock lock(heap.mutex);
  heap.allocations.erase(reinterpret_cast<uintptr_t>(start));
}

bool BlockLocals::swap_in(const void* start, size_t bytes) {
  for (size_t index = 0; index < bytes; ++index) {
    std::byte* byte = static_cast<std::byte*>(const_cast<void*>(start)) + index;
    const std::optional<std::byte> initial = initial_thread_local(byte);
    if (!initial) return false;
    SwappedByte& swapped = swapped_bytes.try_emplace(byte, SwappedByte{nullptr, *byte}).first->second;
    if (swapped.owner == this) continue;
    if (swapped.owner != nullptr) swapped.owner->saved_[byte] = *byte;
    swapped.owner = this;
    *byte = saved_.try_emplace(byte, *initial).first->second;
  }
  return true;
}

BlockLocals::~BlockLocals() {
  for (const auto& [byte, value] : saved_) {
    const auto swapped = swapped_bytes.find(byte);
    if (swapped == swapped_bytes.end() || swapped->second.owner != this) continue;
    *byte = swapped->second.hosts_value;
    swapped_bytes.erase(swapped);
  }
}

}  // namespace ascsim::ascendc
