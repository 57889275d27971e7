#pragma once

#include <cstdlib>
#include <list>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "machine/global_memory.h"
#include "operator/argument.h"

namespace ascsim::op {

/// The GM of one launch of an operator. Kernels rely on the alignment and the padding of device allocations, so a
/// tensor in host memory is copied to a block that has both. So is a strided tensor that must be contiguous.
class LaunchMemory {
 public:
  struct Tensor {
    Argument* argument;
    std::string name;
    bool is_output, stays_strided;
    std::byte* address = nullptr;  ///< What the kernel is given.
  };

  /// Sets each tensor's address. Host tensors that overlap stay so. The tensors must outlive this object.
  explicit LaunchMemory(std::span<Tensor> tensors);

  /// A block that holds a copy of those bytes, and that many more as padding.
  std::byte* add_block(std::string_view name, std::span<const std::byte> content, int64_t least_padding = 0);
  void add_workspace(const void* pointer);
  std::span<const GlobalBuffer> buffers() const { return buffers_; }

  /// Copies what the kernel changed back to the caller's tensors.
  void copy_back() const;

 private:
  /// Uninitialised, but for its padding.
  GlobalBuffer allocate(std::string_view name, int64_t bytes, int64_t least_padding = 0);
  /// Null if no allocation holds the pointer.
  GlobalBuffer* add_device_memory(std::string_view name, const void* pointer);
  void add_packed(Tensor& tensor);
  void add_overlapping(std::span<Tensor* const> group);

  std::vector<std::unique_ptr<std::byte, void (*)(void*)>> blocks_;
  std::vector<GlobalBuffer> buffers_;
  std::vector<const Tensor*> packed_, moved_;
};

}  // namespace ascsim::op
