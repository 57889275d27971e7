#include "machine/global_memory.h"

#include <algorithm>
#include <tuple>

#include "machine/sanitizers.h"

namespace ascsim {
namespace {

/// A pointer farther than this from a buffer is taken to have nothing to do with it.
constexpr int64_t kNearBytes = int64_t{1} << 36;

/// 0 if the buffer holds that offset.
int64_t distance_to(const GlobalBuffer& buffer, int64_t offset) {
  const int64_t bytes = buffer.bytes + buffer.freed_bytes;
  if (offset < -kNearBytes || offset > bytes + kNearBytes) return kNearBytes;
  return std::max({-offset, offset - (bytes - 1), int64_t{0}});
}

bool overlap(const GlobalBuffer& a, const GlobalBuffer& b) {
  return a.offset_of(b.data) < a.bytes && b.offset_of(a.data) < b.bytes;
}

}  // namespace

GlobalMemory::GlobalMemory(std::span<const GlobalBuffer> arguments, const AllocationIndex* allocations)
    : arguments_(arguments), allocations_(allocations), size_(arguments.size()) {
  for (const GlobalBuffer& buffer : arguments)
    sanitizers::share_among_cores(buffer.data, buffer.bytes + buffer.padding);
  const size_t count = allocations != nullptr ? allocations->allocation_count() : 0;
  if (count == 0) {
    allocations_ = nullptr;
    return;
  }
  table_.reserve(arguments.size() + count);
  table_.assign(arguments.begin(), arguments.end());
  arguments_ = table_;
  for (const GlobalBuffer& buffer : arguments) {
    if (buffer.allocation == 0) continue;
    if (auto allocation = allocations->nearest_allocation(buffer.data)) owners_.push_back(std::move(allocation->owner));
  }
}

Located GlobalMemory::locate(const void* pointer, int32_t& hint) {
  const GlobalBuffer* const buffers = arguments_.data();
  if (hint >= 0) {
    const int64_t offset = buffers[hint].offset_of(pointer);
    if (distance_to(buffers[hint], offset) == 0) return {{.offset = offset, .buffer = hint}, true};
  }

  // Of the arguments that hold it, a writable one with the most room after it; otherwise the nearest.
  isa::Address best;
  std::tuple<int64_t, bool, int64_t> best_rank{kNearBytes, false, 0};
  for (int32_t index = 0; index < std::ssize(arguments_); ++index) {
    const int64_t offset = buffers[index].offset_of(pointer), distance = distance_to(buffers[index], offset);
    if (distance == kNearBytes) continue;
    const std::tuple rank{distance, !buffers[index].writable, offset - buffers[index].bytes};
    if (rank >= best_rank) continue;
    best_rank = rank;
    best = {.offset = offset, .buffer = index};
  }
  const int64_t best_distance = std::get<0>(best_rank);
  if (best_distance == 0 || allocations_ == nullptr) return {best, best_distance == 0};

  std::optional<AllocationIndex::Entry> allocation = allocations_->nearest_allocation(pointer);
  if (!allocation) return {best};
  const int64_t offset = allocation->buffer.offset_of(pointer), distance = distance_to(allocation->buffer, offset);
  const int32_t index = distance < best_distance ? append(std::move(*allocation)) : -1;
  if (index < 0) return {best};
  hint = index;
  return {{.offset = offset, .buffer = index}, distance == 0};
}

int32_t GlobalMemory::append(AllocationIndex::Entry allocation) {
  const GlobalBuffer& buffer = allocation.buffer;
  const std::scoped_lock lock(mutex_);
  if (const auto known = indices_.find(buffer.allocation); known != indices_.end()) return known->second;
  // An argument that is a part of an allocation keeps its own bounds.
  if (std::ranges::any_of(arguments_, [&](const GlobalBuffer& argument) { return overlap(argument, buffer); }))
    return -1;
  // Only allocations that were made after the launch began can fill the table.
  if (table_.size() == table_.capacity()) return -1;
  sanitizers::share_among_cores(buffer.data, buffer.bytes + buffer.padding);
  table_.push_back(buffer);
  owners_.push_back(std::move(allocation.owner));
  size_.store(table_.size(), std::memory_order_release);
  return indices_[buffer.allocation] = static_cast<int32_t>(table_.size() - 1);
}

}  // namespace ascsim
