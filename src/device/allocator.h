#pragma once

#include <map>
#include <memory>

#include "machine/global_memory.h"
#include "machine/pages.h"

namespace ascsim {

/// What the vendor's allocator adds to the size that was asked for.
enum class Padding : uint8_t {
  WholeBlocks,  ///< It rounds the size up to whole 32-byte blocks.
  ExtraBlock,   ///< It also adds one more block, as `aclrtMalloc` does.
};

int64_t padded_size(int64_t bytes, Padding padding);

/// One block of device memory. It starts as zeros, and stays mapped while anything holds it.
class Allocation {
 public:
  /// Throws std::bad_alloc.
  Allocation(AllocationId id, int64_t bytes, Padding padding);

  const GlobalBuffer& buffer() const { return buffer_; }

 private:
  Pages pages_;
  GlobalBuffer buffer_;
};

/// The live allocations, by address. The caller does the locking.
class Allocator {
 public:
  using Handle = std::shared_ptr<const Allocation>;

  /// Null if there is no room.
  Handle allocate(size_t bytes, Padding padding);
  /// Null if no live allocation starts there.
  Handle release(const void* start);

  /// The allocation that holds the pointer, or else the nearest one. Null if there are none.
  Handle nearest(const void* pointer) const;
  size_t size() const { return by_start_.size(); }
  int64_t bytes_in_use() const { return bytes_in_use_; }

 private:
  std::map<uintptr_t, Handle> by_start_;
  AllocationId last_id_ = 0;
  int64_t bytes_in_use_ = 0;
};

}  // namespace ascsim
