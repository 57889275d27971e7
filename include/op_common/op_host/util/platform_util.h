#pragma once

// The chip's figures, from a tiling context of either kind.

#include "op_common/log/log.h"
#include "op_common/op_kernel/platform_util.h"
#include "tiling/platform/platform_ascendc.h"

namespace Ops::Base {

template <class Context>
platform_ascendc::PlatformAscendC platform_of(const Context* context) {
  return platform_ascendc::PlatformAscendC(context->GetPlatformInfo());
}

template <class Context>
uint32_t GetAivCoreNum(const Context* context) {
  return platform_of(context).GetCoreNumAiv();
}

template <class Context>
uint32_t GetAicCoreNum(const Context* context) {
  return platform_of(context).GetCoreNumAic();
}

template <class Context>
uint32_t GetUbSize(const Context* context) {
  uint64_t bytes = 0;
  platform_of(context).GetCoreMemSize(platform_ascendc::CoreMemType::UB, bytes);
  return static_cast<uint32_t>(bytes);
}

template <class Context>
uint32_t GetWorkspaceSize(const Context* context) {
  return platform_of(context).GetLibApiWorkSpaceSize();
}

template <class Context>
bool IsRegbaseSocVersion(const Context* context) {
  return platform_of(context).GetCurNpuArch() == NpuArch::DAV_3510;
}

inline uint32_t GetUbBlockSize(const void* /*context*/) { return GetUbBlockSize(); }
inline uint32_t GetVRegSize(const void* /*context*/) { return GetVRegSize(); }
inline uint32_t GetCacheLineSize(const void* /*context*/) { return 256; }

}  // namespace Ops::Base
