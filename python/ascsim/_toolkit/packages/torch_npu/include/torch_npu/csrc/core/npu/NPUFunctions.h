#pragma once

#include <c10/core/Device.h>

#include "torch_npu/csrc/core/npu/NPUException.h"

/// ascsim has one device.
namespace c10_npu {

inline c10::DeviceIndex device_count() noexcept { return 1; }
inline c10::DeviceIndex current_device() { return 0; }

inline void set_device(c10::DeviceIndex device) {
  TORCH_CHECK(device == 0, "there is no npu:", static_cast<int>(device), ": ascsim has one device, npu:0");
}

inline aclError GetDevice(int32_t* device) { return aclrtGetDevice(device); }
inline aclError SetDevice(c10::DeviceIndex device) { return aclrtSetDevice(device); }

/// Throws the fault of a kernel that has failed, unless that has been thrown already.
inline bool npuSynchronizeDevice() {
  NPU_CHECK_ERROR(aclrtSynchronizeDevice());
  return true;
}

}  // namespace c10_npu
