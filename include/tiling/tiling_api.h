#pragma once

// The host's side of the library's routines.

#include "ascsim/lib/tiling.h"
#include "graph/tensor.h"
#include "register/tilingdata_base.h"
#include "tiling/platform/platform_ascendc.h"

namespace AscendC {
using TensorShape = ge::Shape;
using TensorDataType = ge::DataType;
}  // namespace AscendC

namespace ge {

/// For `HostDtype`, which finds it by its argument. A dtype that ascsim lacks counts as one byte.
constexpr ascsim::Dtype ascsim_dtype(DataType type) {
  for (const ascsim::DtypeInfo& row : ascsim::kDtypes) {
    if (row.name == ascsim::op::info(type).name) return row.dtype;
  }
  return ascsim::Dtype::U8;
}

}  // namespace ge

namespace ascsim::ascendc {

/// The vendor publishes no scratch sizes but CumSum's, and ascsim's other routines need none. These stand in for them.
inline constexpr uint32_t kLeastScratch = 3 * isa::kRepeatBytes;

inline uint32_t most_scratch(const AscendC::TensorShape& shape) {
  return static_cast<uint32_t>(kLeastScratch + round_up(4 * shape.GetShapeSize(), isa::kRepeatBytes));
}

/// `Get...MaxMinTmpSize(shape, ..., most, least)`.
struct ScratchRange {
  template <class... Rest>
  void operator()(const AscendC::TensorShape& shape, Rest&&... rest) const {
    last_two(most_scratch(shape), rest...);
  }

 private:
  static void last_two(uint32_t bytes, uint32_t& most, uint32_t& least) {
    most = bytes;
    least = kLeastScratch;
  }
  static void last_two(uint32_t bytes, const auto& /*skipped*/, auto& second, auto& third, auto&... rest) {
    last_two(bytes, second, third, rest...);
  }
};

/// `Get...MinTmpSize(shape, ...)` and `Get...MaxTmpSize(shape, ...)`.
template <bool kMost>
struct ScratchSize {
  uint32_t operator()(const AscendC::TensorShape& shape, const auto&... /*rest*/) const {
    return kMost ? most_scratch(shape) : kLeastScratch;
  }
};

}  // namespace ascsim::ascendc

namespace AscendC {

inline constexpr asim::ScratchRange GetAtanMaxMinTmpSize, GetCeilMaxMinTmpSize, GetCosMaxMinTmpSize,
    GetCoshMaxMinTmpSize, GetErfMaxMinTmpSize, GetFloorMaxMinTmpSize, GetGeluMaxMinTmpSize, GetLogMaxMinTmpSize,
    GetLog2MaxMinTmpSize, GetLog10MaxMinTmpSize, GetPowerMaxMinTmpSize, GetSigmoidMaxMinTmpSize, GetSignMaxMinTmpSize,
    GetSiluTmpSize, GetSinMaxMinTmpSize, GetSinhMaxMinTmpSize, GetSwishTmpSize, GetTanMaxMinTmpSize,
    GetTanhMaxMinTmpSize, GetTruncMaxMinTmpSize, GetXorMaxMinTmpSize;
inline constexpr asim::ScratchSize<false> GetGeluMinTmpSize;
inline constexpr asim::ScratchSize<true> GetGeluMaxTmpSize;

inline void GetRintMaxMinTmpSize(const platform_ascendc::PlatformAscendC& /*platform*/, const TensorShape& shape,
                                 uint32_t /*type_size*/, bool /*reuses_source*/, uint32_t& most, uint32_t& least) {
  asim::ScratchRange()(shape, most, least);
}

inline void GetSwiGLUMaxMinTmpSize(const TensorShape& shape, uint32_t /*type_size*/, uint32_t& most, uint32_t& least,
                                   bool /*reuses_source*/ = false) {
  asim::ScratchRange()(shape, most, least);
}

}  // namespace AscendC
