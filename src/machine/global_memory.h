#pragma once

#include <atomic>
#include <cstddef>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <ranges>
#include <span>
#include <string_view>
#include <vector>

#include "isa/operand.h"

namespace ascsim {

class Allocation;

/// Counts from 1, and is never used twice in a process.
using AllocationId = int64_t;

/// Host memory that a launch may touch: an argument or a device allocation.
struct GlobalBuffer {
  std::byte* data = nullptr;
  int64_t bytes = 0;
  bool writable = true;
  std::string_view name;                ///< The parameter, for messages.
  int64_t padding = 0;                  ///< The bytes that the allocator added after it. A copy may reach them.
  AllocationId allocation = 0;          ///< 0 for the host's own memory.
  const std::byte* original = nullptr;  ///< If it is a copy for this launch, the host memory that it stands for.
  /// It holds no results. It starts undefined, and undefined values may pass through it.
  bool is_workspace = false;
  int64_t freed_bytes = 0;  ///< If the host has freed it, its former size. `bytes` is then 0.

  const std::byte* host_address() const { return original != nullptr ? original : data; }
  /// Also for a pointer outside the buffer.
  int64_t offset_of(const void* pointer) const {
    return static_cast<int64_t>(reinterpret_cast<uintptr_t>(pointer) - reinterpret_cast<uintptr_t>(data));
  }
};

/// The buffers that a launch's GM addresses index. The arguments come first. While the launch runs, a device
/// allocation is appended when a kernel first points into it; no buffer moves.
class GlobalBuffers {
 public:
  GlobalBuffers() = default;
  template <std::ranges::contiguous_range Arguments>
  GlobalBuffers(const Arguments& arguments) : arguments_(std::data(arguments), std::size(arguments)) {}
  GlobalBuffers(std::span<const GlobalBuffer> arguments, const std::atomic<size_t>& size)
      : arguments_(arguments), size_(&size) {}

  std::span<const GlobalBuffer> arguments() const { return arguments_; }
  size_t size() const { return size_ != nullptr ? size_->load(std::memory_order_acquire) : arguments_.size(); }
  const GlobalBuffer* data() const { return arguments_.data(); }
  const GlobalBuffer* begin() const { return data(); }
  const GlobalBuffer* end() const { return data() + size(); }
  const GlobalBuffer& operator[](size_t index) const { return data()[index]; }

  /// Null for an address that is in no buffer.
  const GlobalBuffer* find(const isa::Address& address) const {
    const auto index = static_cast<size_t>(address.buffer);
    return index < arguments_.size() || index < size() ? data() + index : nullptr;
  }

 private:
  std::span<const GlobalBuffer> arguments_;
  const std::atomic<size_t>* size_ = nullptr;
};

/// A device's live allocations, as a launch sees them. Any thread may call.
class AllocationIndex {
 public:
  struct Entry {
    GlobalBuffer buffer;
    std::shared_ptr<const Allocation> owner;  ///< Keeps the memory mapped, even if the host frees it.
  };

  virtual size_t allocation_count() const = 0;
  /// The allocation that holds the pointer, or else the nearest one.
  virtual std::optional<Entry> nearest_allocation(const void* pointer) const = 0;

 protected:
  ~AllocationIndex() = default;
};

/// A host pointer as an address in GM.
struct Located {
  isa::Address
      address;  ///< Counts from the nearest buffer if none holds the pointer. It has no buffer if none is near.
  bool is_inside = false;
};

/// All the GM of one launch. Its cost does not depend on how many allocations the device has.
class GlobalMemory {
 public:
  GlobalMemory(std::span<const GlobalBuffer> arguments, const AllocationIndex* allocations);

  GlobalBuffers buffers() const { return {arguments_, size_}; }
  /// Any thread may call. `hint` is the caller's own: it remembers the allocation that was found last.
  Located locate(const void* pointer, int32_t& hint);

 private:
  /// Returns its index, or -1 if the launch cannot reach it.
  int32_t append(AllocationIndex::Entry allocation);

  std::span<const GlobalBuffer> arguments_;
  const AllocationIndex* allocations_;
  std::atomic<size_t> size_;

  std::mutex mutex_;                 ///< For the rest.
  std::vector<GlobalBuffer> table_;  ///< Has capacity for every allocation, so that it never moves.
  std::map<AllocationId, int32_t> indices_;
  std::vector<std::shared_ptr<const Allocation>> owners_;
};

}  // namespace ascsim
