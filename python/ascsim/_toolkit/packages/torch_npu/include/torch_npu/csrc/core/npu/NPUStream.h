#pragma once

#include "torch_npu/csrc/core/npu/NPUFunctions.h"

namespace c10_npu {

class NPUStream {
 public:
  explicit NPUStream(aclrtStream handle) : handle_(handle) {}

  /// The vendor's flag says whether to drain its queue of commands first. Ours is always empty.
  aclrtStream stream(bool /*drains_queue*/ = true) const { return handle_; }
  operator aclrtStream() const { return handle_; }
  c10::DeviceIndex device_index() const { return 0; }
  c10::Device device() const { return {c10::DeviceType::PrivateUse1, 0}; }
  void synchronize() const { npuSynchronizeDevice(); }

 private:
  aclrtStream handle_;
};

NPUStream getCurrentNPUStream(c10::DeviceIndex device = -1);
inline NPUStream getDefaultNPUStream(c10::DeviceIndex device = -1) { return getCurrentNPUStream(device); }

}  // namespace c10_npu
