#pragma once

// The host's side of the library's routines.

#include <stdio.h>

#include <vector>

#include "register/tilingdata_base.h"
#include "tiling/platform/platform_ascendc.h"

namespace AscendC {

class TensorShape {
 public:
  TensorShape() = default;
  TensorShape(const std::vector<int64_t>& sizes) : sizes_(sizes) {}

  size_t GetDimNum() const { return sizes_.size(); }
  int64_t GetDim(size_t axis) const { return axis < sizes_.size() ? sizes_[axis] : 0; }
  std::vector<int64_t> GetDims() const { return sizes_; }
  int64_t GetShapeSize() const {
    int64_t elements = 1;
    for (const int64_t size : sizes_) elements *= size;
    return elements;
  }

 private:
  std::vector<int64_t> sizes_;
};

enum TensorDataType {
  DT_FLOAT,
  DT_FLOAT16,
  DT_INT8,
  DT_INT32,
  DT_UINT8,
  DT_INT16 = 6,
  DT_UINT16,
  DT_UINT32,
  DT_INT64,
  DT_UINT64,
  DT_BF16 = 27
};

/// Leaves the results alone, and says why, unless the shape is one that `CumSum` takes.
inline void GetCumSumMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, bool last_axis, bool /*reuses_source*/,
                                   uint32_t& most, uint32_t& least, asim::Here here = {}) {
  const int64_t rows = shape.GetDim(0), columns = shape.GetDim(1);
  if (shape.GetDimNum() != 2 || rows <= 0 || columns <= 0 || (type_size != 2 && type_size != 4) ||
      columns * type_size % 32 != 0) {
    fprintf(stderr, "%s:%d: warning: CumSum takes a matrix of half or float whose rows are multiples of 32 bytes\n",
            here.file, here.line);
    return;
  }
  least = static_cast<uint32_t>(asim::isa::CumSum::min_scratch_bytes(
      type_size == 2 ? asim::Dtype::F16 : asim::Dtype::F32, rows, columns, last_axis));
  most = last_axis ? least * static_cast<uint32_t>(asim::ceil_div(rows, 16)) : least;
}

}  // namespace AscendC

namespace ge {
using Shape = AscendC::TensorShape;
using DataType = AscendC::TensorDataType;
using enum AscendC::TensorDataType;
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

template <class Tiling>
void describe_rows(const AscendC::TensorShape& padded, const AscendC::TensorShape& original, Tiling& tiling) {
  tiling.bLength = static_cast<uint32_t>(padded.GetDim(0));
  tiling.sLength = static_cast<uint32_t>(padded.GetDim(1));
  tiling.hLength = static_cast<uint32_t>(padded.GetDim(2));
  tiling.originalHLength = static_cast<uint32_t>(original.GetDim(2));
}

}  // namespace ascsim::ascendc

namespace AscendC {

inline constexpr asim::ScratchRange GetAtanMaxMinTmpSize, GetCeilMaxMinTmpSize, GetCosMaxMinTmpSize,
    GetCoshMaxMinTmpSize, GetErfMaxMinTmpSize, GetFloorMaxMinTmpSize, GetGeluMaxMinTmpSize, GetLayerNormMaxMinTmpSize,
    GetLogMaxMinTmpSize, GetLog2MaxMinTmpSize, GetLog10MaxMinTmpSize, GetPowerMaxMinTmpSize, GetReduceMaxMaxMinTmpSize,
    GetReduceMeanMaxMinTmpSize, GetReduceMinMaxMinTmpSize, GetReduceProdMaxMinTmpSize, GetReduceSumMaxMinTmpSize,
    GetSigmoidMaxMinTmpSize, GetSignMaxMinTmpSize, GetSiluTmpSize, GetSinMaxMinTmpSize, GetSinhMaxMinTmpSize,
    GetSortMaxMinTmpSize, GetSwishTmpSize, GetTanMaxMinTmpSize, GetTanhMaxMinTmpSize, GetTruncMaxMinTmpSize,
    GetXorMaxMinTmpSize;
inline constexpr asim::ScratchSize<false> GetGeluMinTmpSize, GetSoftMaxMinTmpSize, GetSoftMaxFlashV2MinTmpSize;
inline constexpr asim::ScratchSize<true> GetGeluMaxTmpSize, GetSoftMaxMaxTmpSize, GetSoftMaxFlashV2MaxTmpSize;

inline void GetSumMaxMinTmpSize(uint32_t columns, uint32_t /*type_size*/, bool /*reuses_source*/, uint32_t& most,
                                uint32_t& least) {
  asim::ScratchRange()(TensorShape({columns}), most, least);
}

inline void GetRintMaxMinTmpSize(const platform_ascendc::PlatformAscendC& /*platform*/, const TensorShape& shape,
                                 uint32_t /*type_size*/, bool /*reuses_source*/, uint32_t& most, uint32_t& least) {
  asim::ScratchRange()(shape, most, least);
}

inline void GetSwiGLUMaxMinTmpSize(const TensorShape& shape, uint32_t /*type_size*/, uint32_t& most, uint32_t& least,
                                   bool /*reuses_source*/ = false) {
  asim::ScratchRange()(shape, most, least);
}

inline void GetBroadCastMaxMinTmpSize(const platform_ascendc::PlatformAscendC& /*platform*/,
                                      const TensorShape& /*from*/, const TensorShape& to, uint32_t /*type_size*/,
                                      bool /*reuses_source*/, uint32_t& most, uint32_t& least) {
  asim::ScratchRange()(to, most, least);
}

inline bool GetRmsNormMaxMinTmpSize(const TensorShape& shape, uint32_t /*type_size*/, uint32_t& most, uint32_t& least,
                                    bool /*is_basic_block*/ = false) {
  asim::ScratchRange()(shape, most, least);
  return true;
}

inline uint32_t GetConcatTmpSize(const platform_ascendc::PlatformAscendC& /*platform*/, uint32_t /*count*/,
                                 uint32_t /*type_size*/) {
  return 0;
}
inline uint32_t GetSortTmpSize(const platform_ascendc::PlatformAscendC& /*platform*/, uint32_t count,
                               uint32_t /*type_size*/) {
  return count * asim::isa::kRecordBytes;
}

inline void SoftMaxTilingFunc(const TensorShape& shape, uint32_t /*type_size*/, uint32_t /*scratch*/,
                              SoftMaxTiling& tiling) {
  tiling.srcK = static_cast<uint32_t>(shape.GetDim(shape.GetDimNum() - 1));
  tiling.srcM = tiling.srcK == 0 ? 0 : static_cast<uint32_t>(shape.GetShapeSize() / tiling.srcK);
}

inline void SoftMaxFlashV2TilingFunc(const TensorShape& shape, uint32_t type_size, uint32_t /*statistics_size*/,
                                     uint32_t scratch, SoftMaxTiling& tiling, bool /*continues*/,
                                     bool /*is_basic_block*/ = false) {
  SoftMaxTilingFunc(shape, type_size, scratch, tiling);
}

inline bool GetRmsNormTilingInfo(const TensorShape& padded, const TensorShape& original, uint32_t /*scratch*/,
                                 uint32_t /*type_size*/, RmsNormTiling& tiling, bool /*is_basic_block*/ = false) {
  asim::describe_rows(padded, original, tiling);
  return padded.GetDimNum() == 3;
}

/// The shape has three sizes, and may have the unpadded last one as a fourth.
inline void GetLayerNormNDTilingInfo(const TensorShape& shape, uint32_t /*scratch*/, uint32_t /*type_size*/,
                                     bool /*reuses_source*/, LayerNormTiling& tiling) {
  asim::describe_rows(shape, TensorShape({0, 0, shape.GetDim(shape.GetDimNum() - 1)}), tiling);
}

inline void GetLayerNormNDTilingInfo(const TensorShape& shape, uint32_t /*scratch*/, uint32_t /*type_size*/,
                                     bool /*reuses_source*/, bool /*gives_rstd*/, LayerNormSeparateTiling& tiling) {
  tiling.aLength = static_cast<uint32_t>(shape.GetDim(0));
  tiling.rLength = static_cast<uint32_t>(shape.GetDim(1));
}

}  // namespace AscendC
