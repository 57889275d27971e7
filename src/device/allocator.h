#pragma once

#include <deque>
#include <map>
#include <memory>

#include "device/gm_shadow.h"
#include "machine/global_memory.h"
#include "machine/pages.h"

namespace ascsim {

/// What the vendor's allocator adds to the size that was asked for.
enum class Padding : uint8_t {
  WholeBlocks,  ///< It rounds the size up to whole 32-byte blocks.
  ExtraBlock,   ///< It also adds one more block, as `aclrtMalloc` does.
  TorchBlock,   ///< It adds 32 bytes and rounds up to 512, as torch's allocator does.
};

int64_t padded_size(int64_t bytes, Padding padding);

/// One block of device memory. It starts as zeros, and stays mapped while anything holds it.
class Allocation {
 public:
  /// Throws std::bad_alloc.
  Allocation(AllocationId id, int64_t bytes, Padding padding);

  const GlobalBuffer& buffer() const { return buffer_; }
  /// torch keeps a block that its user has freed, so work that is still queued may use it.
  bool is_torchs() const { return padding_ == Padding::TorchBlock; }
  GmShadow& shadow() const { return shadow_; }

  /// The device's count of unchecked launches when the shadow was last right.
  mutable std::atomic<int64_t> shadow_epoch = 0;

 private:
  friend class Allocator;

  std::shared_ptr<Pages> pages_;
  GlobalBuffer buffer_;
  Padding padding_;
  mutable GmShadow shadow_;
};

/// The live allocations, by address. The caller does the locking.
class Allocator {
 public:
  using Handle = std::shared_ptr<const Allocation>;

  /// Null if there is no room.
  Handle allocate(size_t bytes, Padding padding);
  /// Null if no live allocation starts there. Its addresses are not used again for a while.
  Handle release(const void* start);

  /// The allocation that holds the pointer, or else the nearest one. Null if there are none.
  Handle nearest(const void* pointer) const;
  /// The recently freed allocation that held the pointer.
  std::optional<GlobalBuffer> freed_at(const void* pointer) const;
  size_t size() const { return by_start_.size(); }
  int64_t bytes_in_use() const { return bytes_in_use_; }

 private:
  struct Freed {
    std::shared_ptr<Pages> pages;
    int64_t bytes;
  };

  std::map<uintptr_t, Handle> by_start_;
  std::deque<Freed> freed_;  ///< Oldest first.
  AllocationId last_id_ = 0;
  int64_t bytes_in_use_ = 0, bytes_freed_ = 0;
};

}  // namespace ascsim
