#pragma once

// The parameters of copies. Their fields are wider than the vendor's, so a value that the chip would cut is refused.

#include <cstdint>

enum pad_t : uint8_t { PAD_NONE };

namespace AscendC {

struct DataCopyParams {
  constexpr DataCopyParams(int64_t count = 1, int64_t length = 0, int64_t src = 0, int64_t dst = 0)
      : blockCount(count), blockLen(length), srcStride(src), dstStride(dst) {}

  int64_t blockCount, blockLen;
  union {
    int64_t srcStride, srcGap;
  };
  union {
    int64_t dstStride, dstGap;
  };
};

struct DataCopyExtParams {
  constexpr DataCopyExtParams() = default;
  constexpr DataCopyExtParams(int64_t count, int64_t length, int64_t src, int64_t dst, int64_t unused)
      : blockCount(count), blockLen(length), srcStride(src), dstStride(dst), rsv(unused) {}

  int64_t blockCount = 1, blockLen = 0, srcStride = 0, dstStride = 0, rsv = 0;
};

template <class T>
struct DataCopyPadExtParams {
  constexpr DataCopyPadExtParams(bool pads = false, int64_t left = 0, int64_t right = 0, T value = {})
      : isPad(pads), leftPadding(left), rightPadding(right), paddingValue(value) {}

  bool isPad;
  int64_t leftPadding, rightPadding;
  T paddingValue;
};

/// Its padding value is the bits of an element.
struct DataCopyPadParams : DataCopyPadExtParams<uint64_t> {
  using DataCopyPadExtParams::DataCopyPadExtParams;
};

enum class BlockMode : uint8_t {
  BLOCK_MODE_NORMAL,
  BLOCK_MODE_MATRIX,
  BLOCK_MODE_VECTOR,
  BLOCK_MODE_SMALL_CHANNEL,
  BLOCK_MODE_DEPTHWISE,
};
enum class DeqScale : uint8_t { DEQ_NONE, DEQ, VDEQ, DEQ8, VDEQ8, DEQ16, VDEQ16 };

/// Only chips before the A2 use these. Later ones accept them and make a plain copy.
struct DataCopyEnhancedParams {
  constexpr DataCopyEnhancedParams() = default;
  constexpr DataCopyEnhancedParams(BlockMode mode, DeqScale scale, uint64_t scale_value, uint8_t store_mode, bool relu,
                                   pad_t pad, uint64_t pad_value)
      : blockMode(mode),
        deqScale(scale),
        deqValue(scale_value),
        sidStoreMode(store_mode),
        isRelu(relu),
        padMode(pad),
        padValue(pad_value) {}

  BlockMode blockMode = BlockMode::BLOCK_MODE_NORMAL;
  DeqScale deqScale = DeqScale::DEQ_NONE;
  uint64_t deqValue = 0;
  uint8_t sidStoreMode = 0;
  bool isRelu = false;
  pad_t padMode = PAD_NONE;
  uint64_t padValue = 0, deqTensorAddr = 0;
};

enum class PaddingMode : uint8_t { Normal, Compact };

struct Nd2NzParams {
  constexpr Nd2NzParams() = default;
  constexpr Nd2NzParams(int64_t matrices, int64_t rows, int64_t columns, int64_t src_matrix, int64_t src_row,
                        int64_t dst_group, int64_t dst_row, int64_t dst_matrix)
      : ndNum(matrices),
        nValue(rows),
        dValue(columns),
        srcNdMatrixStride(src_matrix),
        srcDValue(src_row),
        dstNzC0Stride(dst_group),
        dstNzNStride(dst_row),
        dstNzMatrixStride(dst_matrix) {}

  int64_t ndNum = 0, nValue = 0, dValue = 0, srcNdMatrixStride = 0, srcDValue = 0;
  int64_t dstNzC0Stride = 0, dstNzNStride = 0, dstNzMatrixStride = 0;
};

struct Dn2NzParams {
  constexpr Dn2NzParams() = default;
  constexpr Dn2NzParams(int64_t matrices, int64_t rows, int64_t columns, int64_t src_matrix, int64_t src_column,
                        int64_t dst_group, int64_t dst_row, int64_t dst_matrix)
      : dnNum(matrices),
        nValue(rows),
        dValue(columns),
        srcDnMatrixStride(src_matrix),
        srcDValue(src_column),
        dstNzC0Stride(dst_group),
        dstNzNStride(dst_row),
        dstNzMatrixStride(dst_matrix) {}

  int64_t dnNum = 0, nValue = 0, dValue = 0, srcDnMatrixStride = 0, srcDValue = 0;
  int64_t dstNzC0Stride = 0, dstNzNStride = 0, dstNzMatrixStride = 0;
};

struct Nz2NdParamsFull {
  constexpr Nz2NdParamsFull() = default;
  constexpr Nz2NdParamsFull(int64_t matrices, int64_t rows, int64_t columns, int64_t src_matrix, int64_t src_group,
                            int64_t dst_row, int64_t dst_matrix)
      : ndNum(matrices),
        nValue(rows),
        dValue(columns),
        srcNdMatrixStride(src_matrix),
        srcNStride(src_group),
        dstDStride(dst_row),
        dstNdMatrixStride(dst_matrix) {}

  int64_t ndNum = 1, nValue = 0, dValue = 0, srcNdMatrixStride = 1, srcNStride = 0, dstDStride = 0,
          dstNdMatrixStride = 1;
};

struct SliceInfo {
  uint32_t startIndex = 0, endIndex = 31, stride = 0, burstLen = 32, shapeValue = 0;
};

struct NdDmaConfig {
  static constexpr uint16_t unsetPad = 0xffff;
  bool isNearestValueMode = false;
  uint16_t loopLpSize = unsetPad, loopRpSize = unsetPad;
  bool ascOptimize = false;
};
inline constexpr NdDmaConfig kDefaultNdDmaConfig, kDefaultMultiCopyConfig;

template <uint8_t kRank>
struct NdDmaLoopInfo {
  int64_t loopSrcStride[kRank] = {}, loopDstStride[kRank] = {}, loopSize[kRank] = {};
  int64_t loopLpSize[kRank] = {}, loopRpSize[kRank] = {};
};

template <class T, uint8_t kRank>
struct NdDmaParams {
  NdDmaLoopInfo<kRank> loopInfo;
  T constantValue{};
};

using MultiCopyConfig = NdDmaConfig;
template <uint8_t kRank>
using MultiCopyLoopInfo = NdDmaLoopInfo<kRank>;
template <class T, uint8_t kRank>
using MultiCopyParams = NdDmaParams<T, kRank>;

enum class DataCopyMVType : uint8_t { UB_TO_OUT, OUT_TO_UB };

struct LoopModeParams {
  int64_t loop1Size = 0, loop2Size = 0, loop1SrcStride = 0, loop1DstStride = 0, loop2SrcStride = 0, loop2DstStride = 0;
};

}  // namespace AscendC
