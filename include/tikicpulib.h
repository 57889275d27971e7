#pragma once

// The vendor's older CPU harness.

#include "kernel_operator.h"

enum class KernelMode : uint8_t { MIX_MODE, AIC_MODE, AIV_MODE, MIX_AIC_1_1 };

namespace AscendC {

inline void* GmAlloc(size_t bytes) { return asim::allocate_device_memory(bytes); }
inline void GmFree(void* start) { asim::free_device_memory(start); }

/// For kernels that do not say which cores they start.
inline void SetKernelMode(KernelMode mode) {
  constexpr asim::Cores kCores[] = {{1, 2}, {1, 0}, {0, 1}, {1, 1}};
  asim::harness_settings().default_cores = kCores[static_cast<int>(mode)];
}

}  // namespace AscendC

#define ICPU_SET_TILING_KEY(key) (::ascsim::ascendc::harness_settings().tiling_key = (key))
#define ICPU_RUN_KF(kernel, blocks, ...) \
  (::ascsim::ascendc::LaunchConfiguration({}, blocks, 0, ::ascsim::ascendc::no_stream()), kernel(__VA_ARGS__))
