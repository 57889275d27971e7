#include "device/allocator.h"

#include "base/integer.h"

namespace ascsim {
namespace {

constexpr size_t kLargestAllocation = size_t{1} << 46;
/// Unused space after each allocation, so that a pointer a little past its end is in no other.
constexpr int64_t kGapBytes = 4096;

}  // namespace

int64_t padded_size(int64_t bytes, Padding padding) {
  return round_up(bytes, isa::kBlockBytes) + (padding == Padding::ExtraBlock ? isa::kBlockBytes : 0);
}

Allocation::Allocation(AllocationId id, int64_t bytes, Padding padding)
    : pages_(padded_size(bytes, padding) + kGapBytes),
      buffer_{.data = pages_.data(),
              .bytes = bytes,
              .name = "device allocation",
              .padding = padded_size(bytes, padding) - bytes,
              .allocation = id} {}

Allocator::Handle Allocator::allocate(size_t bytes, Padding padding) {
  if (bytes > kLargestAllocation) return nullptr;
  try {
    Handle allocation = std::make_shared<const Allocation>(++last_id_, bytes, padding);
    by_start_.emplace(reinterpret_cast<uintptr_t>(allocation->buffer().data), allocation);
    bytes_in_use_ += allocation->buffer().bytes;
    return allocation;
  } catch (const std::bad_alloc&) {
    return nullptr;
  }
}

Allocator::Handle Allocator::release(const void* start) {
  auto node = by_start_.extract(reinterpret_cast<uintptr_t>(start));
  if (node.empty()) return nullptr;
  bytes_in_use_ -= node.mapped()->buffer().bytes;
  return std::move(node.mapped());
}

Allocator::Handle Allocator::nearest(const void* pointer) const {
  const auto address = reinterpret_cast<uintptr_t>(pointer);
  const auto above = by_start_.upper_bound(address);
  if (above == by_start_.begin()) return above != by_start_.end() ? above->second : nullptr;
  const auto& [start, below] = *std::prev(above);
  const uintptr_t end = start + below->buffer().bytes;
  return above == by_start_.end() || address < end || address - end < above->first - address ? below : above->second;
}

}  // namespace ascsim
