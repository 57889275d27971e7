#pragma once

#include <acl/acl.h>
#include <acl/ascsim_framework.h>
#include <c10/core/CPUAllocator.h>
#include <c10/util/Exception.h>

#include <cstring>
#include <deque>
#include <mutex>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace ascsim::npu {

inline const c10::Device kNpu(c10::DeviceType::PrivateUse1, 0);

/// Each storage is one allocation of the simulated device, so that a kernel's overrun is seen.
///
/// Bindings free their workspace before they launch, which works on a card because torch keeps the block. So a freed
/// block waits in a quarantine first. After that a small one is kept for reuse, since mapping memory is slow.
class DeviceAllocator final : public c10::Allocator {
 public:
  struct Bytes {
    void add(size_t bytes) { peak = std::max(peak, now += static_cast<int64_t>(bytes)); }
    void subtract(size_t bytes) { now -= static_cast<int64_t>(bytes); }

    int64_t now = 0, peak = 0;
  };
  struct Statistics {
    Bytes allocated, reserved;
  };

  /// Never destroyed: tensors may be freed during exit.
  static DeviceAllocator& instance() {
    static auto* const allocator = new DeviceAllocator;
    return *allocator;
  }

  c10::DataPtr allocate(size_t bytes) override {
    if (bytes == 0) return {nullptr, kNpu};
    const std::scoped_lock lock(mutex_);
    while (quarantine_.size() > kQuarantineBlocks || (bytes >= kLargeBytes && quarantine_bytes_ > kQuarantineBytes)) {
      end_quarantine();
    }
    Block* block = take(bytes);
    statistics_.allocated.add(bytes);
    return {block->data, block, [](void* freed) { instance().give_back(static_cast<Block*>(freed)); }, kNpu};
  }

  void copy_data(void* to, const void* from, size_t bytes) const override {
    aclrtMemcpy(to, bytes, from, bytes, ACL_MEMCPY_DEVICE_TO_DEVICE);
  }

  void empty_cache() {
    const std::scoped_lock lock(mutex_);
    while (!quarantine_.empty()) end_quarantine();
    release_reusable();
  }

  Statistics statistics(bool resets_peaks) {
    const std::scoped_lock lock(mutex_);
    if (resets_peaks) {
      for (Bytes* bytes : {&statistics_.allocated, &statistics_.reserved}) bytes->peak = bytes->now;
    }
    return statistics_;
  }

 private:
  static constexpr size_t kQuarantineBlocks = 32, kQuarantineBytes = size_t{256} << 20, kLargeBytes = size_t{16} << 20;
  static constexpr size_t kReusableBlocks = 1024, kReusableBytes = size_t{256} << 10;

  struct Block {
    void* data;
    size_t bytes;
  };

  Block* take(size_t bytes) {
    if (const auto same = reusable_.find(bytes); same != reusable_.end() && !same->second.empty()) {
      Block* block = same->second.back();
      same->second.pop_back();
      --reusable_count_;
      ascsimRenewStorage(block->data);
      return block;
    }
    void* data = ascsimAllocateStorage(bytes);
    TORCH_CHECK_WITH(OutOfMemoryError, data != nullptr, "NPU out of memory: the host has no room for ", bytes,
                     " more bytes");
    statistics_.reserved.add(bytes);
    return new Block{data, bytes};
  }

  void give_back(Block* block) {
    const std::scoped_lock lock(mutex_);
    statistics_.allocated.subtract(block->bytes);
    quarantine_bytes_ += block->bytes;
    quarantine_.push_back(block);
  }

  void end_quarantine() {
    Block* block = quarantine_.front();
    quarantine_.pop_front();
    quarantine_bytes_ -= block->bytes;
    if (block->bytes > kReusableBytes) return release(block);
    if (reusable_count_ == kReusableBlocks) release_reusable();
    reusable_[block->bytes].push_back(block);
    ++reusable_count_;
  }

  void release_reusable() {
    for (const auto& [bytes, blocks] : reusable_) {
      for (Block* block : blocks) release(block);
    }
    reusable_.clear();
    reusable_count_ = 0;
  }

  void release(Block* block) {
    aclrtFree(block->data);
    statistics_.reserved.subtract(block->bytes);
    delete block;
  }

  std::mutex mutex_;
  std::deque<Block*> quarantine_;
  std::unordered_map<size_t, std::vector<Block*>> reusable_;
  size_t quarantine_bytes_ = 0, reusable_count_ = 0;
  Statistics statistics_;
};

/// Ordinary host memory that answers to `is_pinned`.
class PinnedAllocator final : public c10::Allocator {
 public:
  static PinnedAllocator& instance() {
    static auto* const allocator = new PinnedAllocator;
    return *allocator;
  }

  c10::DataPtr allocate(size_t bytes) override {
    void* data = c10::GetDefaultCPUAllocator()->raw_allocate(bytes);
    const std::scoped_lock lock(mutex_);
    if (data != nullptr) live_.insert(data);
    return {data, data, [](void* freed) { instance().release(freed); }, c10::kCPU};
  }

  void copy_data(void* to, const void* from, size_t bytes) const override { default_copy_data(to, from, bytes); }

  bool holds(const void* data) {
    const std::scoped_lock lock(mutex_);
    return live_.count(data) != 0;
  }

 private:
  void release(void* data) {
    const std::scoped_lock lock(mutex_);
    live_.erase(data);
    c10::GetDefaultCPUAllocator()->raw_deallocate(data);
  }

  std::mutex mutex_;
  std::unordered_set<const void*> live_;
};

}  // namespace ascsim::npu
