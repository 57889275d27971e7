#include "device/allocator.h"

#include "base/integer.h"

namespace ascsim {
namespace {

constexpr size_t kLargestAllocation = size_t{1} << 46;
/// Unused space after each allocation, so that a pointer a little past its end is in no other.
constexpr int64_t kGapBytes = 4096;

/// Freed allocations keep their addresses, but not their memory, up to these limits.
constexpr size_t kMostFreed = 256;
constexpr int64_t kMostFreedBytes = int64_t{1} << 30;

}  // namespace

int64_t padded_size(int64_t bytes, Padding padding) {
  if (padding == Padding::TorchBlock) return round_up(bytes + isa::kBlockBytes, 512);
  return round_up(bytes, isa::kBlockBytes) + (padding == Padding::ExtraBlock ? isa::kBlockBytes : 0);
}

Allocation::Allocation(AllocationId id, int64_t bytes, Padding padding)
    : pages_(std::make_shared<Pages>(padded_size(bytes, padding) + kGapBytes)),
      buffer_{.data = pages_->data(),
              .bytes = bytes,
              .name = "device allocation",
              .padding = padded_size(bytes, padding) - bytes,
              .allocation = id},
      padding_(padding),
      shadow_(bytes) {}

Allocator::Handle Allocator::allocate(size_t bytes, Padding padding) {
  if (bytes > kLargestAllocation) return nullptr;
  try {
    Handle allocation = std::make_shared<const Allocation>(++last_id_, bytes, padding);
    by_start_.emplace(reinterpret_cast<uintptr_t>(allocation->buffer().data), allocation);
    bytes_in_use_ += allocation->buffer().bytes;
    return allocation;
  } catch (const std::bad_alloc&) {
    if (freed_.empty()) return nullptr;
  }
  freed_.clear();
  bytes_freed_ = 0;
  return allocate(bytes, padding);
}

Allocator::Handle Allocator::release(const void* start) {
  auto node = by_start_.extract(reinterpret_cast<uintptr_t>(start));
  if (node.empty()) return nullptr;
  const GlobalBuffer& buffer = node.mapped()->buffer();
  bytes_in_use_ -= buffer.bytes;
  for (; !freed_.empty() && (freed_.size() == kMostFreed || bytes_freed_ > kMostFreedBytes); freed_.pop_front())
    bytes_freed_ -= freed_.front().bytes;
  freed_.push_back({node.mapped()->pages_, buffer.bytes});
  bytes_freed_ += buffer.bytes;
  const bool is_in_a_launch = node.mapped().use_count() > 1;
  if (!is_in_a_launch) madvise(buffer.data, buffer.bytes + buffer.padding, MADV_DONTNEED);
  return std::move(node.mapped());
}

std::optional<GlobalBuffer> Allocator::freed_at(const void* pointer) const {
  for (const auto& [pages, bytes] : freed_) {
    const uintptr_t offset = reinterpret_cast<uintptr_t>(pointer) - reinterpret_cast<uintptr_t>(pages->data());
    if (offset < static_cast<uintptr_t>(bytes))
      return GlobalBuffer{.data = pages->data(), .name = "device allocation", .freed_bytes = bytes};
  }
  return std::nullopt;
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
