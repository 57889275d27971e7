#pragma once

// The fields of parameter structs are wider than the vendor's, so that a value that the chip would cut is refused.

#include "ascsim/basic/tensor.h"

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

/// Its value is the element's bits.
struct DataCopyPadParams : DataCopyPadExtParams<uint64_t> {
  using DataCopyPadExtParams::DataCopyPadExtParams;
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
  uint32_t startIndex = 0, endIndex = 31, stride = 0, burstLen = 1, shapeValue = 0;
};

struct NdDmaConfig {
  static constexpr uint16_t unsetPad = 0xffff;
  bool isNearestValueMode = false;
  uint16_t loopLpSize = unsetPad, loopRpSize = unsetPad;
  bool ascOptimize = false;
};
inline constexpr NdDmaConfig kDefaultNdDmaConfig;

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

namespace ascsim::ascendc {

/// The bytes that `blockLen` counts in, which depends on where the copy goes.
constexpr int64_t burst_unit(Memory to) {
  if (to == Memory::BT) return isa::LoadBias::unit_bytes(kArch);
  return to == Memory::FB ? (kArch == Arch::C220 ? 128 : 64) : isa::kBlockBytes;
}

inline void copy(const isa::Address& dst, const isa::Address& src, Dtype dtype, const AscendC::DataCopyParams& p,
                 Here here) {
  if (dst.memory == Memory::BT)
    return issue(isa::LoadBias{dst, src, dtype, p.blockCount, p.blockLen, p.srcStride, p.dstStride}, here);
  const int64_t blocks = burst_unit(dst.memory) / isa::kBlockBytes;
  issue(isa::Copy{dst, src, dtype, p.blockCount, p.blockLen * blocks, p.srcStride, p.dstStride * blocks}, here);
}

inline void copy(const isa::Address& dst, const isa::Address& src, Dtype dtype, uint32_t count, Here here) {
  const int64_t bytes = isa::bytes_of(count, dtype);
  if (bytes % isa::kBlockBytes != 0) {
    remark(here, true, "copy-truncated", "DataCopy moves whole 32-byte blocks, so of {} bytes the last {} are dropped",
           "use DataCopyPad, or round the count up", bytes, bytes % isa::kBlockBytes);
  }
  copy(dst, src, dtype, {1, ceil_div(bytes - bytes % isa::kBlockBytes, burst_unit(dst.memory))}, here);
}

template <class T>
void load_padded(const isa::Address& dst, const isa::Address& src, Dtype dtype, const auto& p,
                 const AscendC::DataCopyPadExtParams<T>& pad, AscendC::PaddingMode mode, Here here) {
  const bool has_value = pad.isPad || modes().has_pad_value;
  const Bits value = pad.isPad ? wrap(dtype, bits_of(pad.paddingValue)) : modes().pad_value;
  issue(isa::CopyPad{dst, src, dtype, p.blockCount, p.blockLen, p.srcStride, p.dstStride, pad.leftPadding,
                     pad.rightPadding, has_value, value, isa::Atomic::None, mode == AscendC::PaddingMode::Compact},
        here);
}

/// Walks the rows that a list of slices picks out of a tensor.
class SliceRows {
 public:
  SliceRows(const AscendC::SliceInfo* slices, int64_t rank) : slices_(slices), rank_(rank) {}

  int64_t count() const {
    int64_t rows = 1;
    for (int64_t axis = 1; axis < rank_; ++axis) rows *= picked(axis);
    return rows;
  }

  /// The index of the first element that it takes from that row.
  int64_t start(int64_t row) const {
    int64_t index = slices_[0].startIndex;
    int64_t pitch = slices_[0].shapeValue;
    for (int64_t axis = 1; axis < rank_; row /= picked(axis), pitch *= slices_[axis++].shapeValue) {
      index += (slices_[axis].startIndex + row % picked(axis) * (slices_[axis].stride + int64_t{1})) * pitch;
    }
    return index;
  }

 private:
  int64_t picked(int64_t axis) const {
    return (int64_t{slices_[axis].endIndex} - slices_[axis].startIndex) / (slices_[axis].stride + int64_t{1}) + 1;
  }

  const AscendC::SliceInfo* slices_;
  int64_t rank_;
};

}  // namespace ascsim::ascendc

namespace AscendC {

template <class T, template <class> class To, template <class> class From>
  requires asim::AnyTensor<To> && asim::AnyTensor<From>
void DataCopy(const To<T>& dst, const From<T>& src, uint32_t count, asim::Here here = {}) {
  asim::copy(dst.address(), src.address(), asim::kDtype<T>, count, here);
}

template <class T, template <class> class To, template <class> class From>
  requires asim::AnyTensor<To> && asim::AnyTensor<From>
void DataCopy(const To<T>& dst, const From<T>& src, const DataCopyParams& params, asim::Here here = {}) {
  asim::copy(dst.address(), src.address(), asim::kDtype<T>, params, here);
}

/// Into the bias table, which widens.
template <class T, class U>
  requires std::is_same_v<T, float> && asim::kIsShortFloat<U>
void DataCopy(const LocalTensor<T>& dst, const LocalTensor<U>& src, const DataCopyParams& p, asim::Here here = {}) {
  asim::issue(asim::isa::LoadBias{dst, src, asim::kDtype<U>, p.blockCount, p.blockLen, p.srcStride, p.dstStride}, here);
}

template <class T, template <class> class From>
  requires asim::AnyTensor<From>
void DataCopy(const LocalTensor<T>& dst, const From<T>& src, const Nd2NzParams& p, asim::Here here = {}) {
  // It counts pairs of int4.
  const asim::Dtype dtype = std::is_same_v<T, int4b_t> ? asim::Dtype::I8 : asim::kDtype<T>;
  asim::issue(asim::isa::CopyNdToNz{dst, src.address(), dtype, p.ndNum, p.nValue, p.dValue, p.srcNdMatrixStride,
                                    p.srcDValue, p.dstNzC0Stride, p.dstNzNStride, p.dstNzMatrixStride},
              here);
}

/// A braced list of eight numbers means `Nd2NzParams`, so this one takes only the named type.
template <class T, class Params>
  requires std::is_same_v<Params, Dn2NzParams>
void DataCopy(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const Params& p, asim::Here here = {}) {
  asim::issue(
      asim::isa::CopyNdToNz{dst, src.address(), asim::kDtype<T>, p.dnNum, p.nValue, p.dValue, p.srcDnMatrixStride,
                            p.srcDValue, p.dstNzC0Stride, p.dstNzNStride, p.dstNzMatrixStride, true},
      here);
}

template <class T>
void DataCopy(const GlobalTensor<T>& dst, const LocalTensor<T>& src, const Nz2NdParamsFull& p, asim::Here here = {}) {
  static_assert(sizeof(T) >= 2, "a row of 16 elements must fill whole blocks");
  asim::require_range("ndNum", p.ndNum, 0, 4095, here);
  asim::require_range("nValue", p.nValue, 0, 8192, here);
  asim::require_range("dValue", p.dValue, 0, 8192, here);
  if (p.dValue % 16 != 0)
    asim::fail(here, "field-overflow", "dValue is {}, but must be a multiple of 16", "round it up", p.dValue);
  constexpr int64_t kSize = sizeof(T);
  for (int64_t matrix = 0; matrix < p.ndNum; ++matrix) {
    for (int64_t column = 0; column < p.dValue; column += 16) {
      for (int64_t row = 0; row < p.nValue; row += asim::isa::kMaxBursts) {
        const int64_t from = matrix * p.srcNdMatrixStride * 256 + column * p.srcNStride + row * 16;
        const int64_t to = matrix * p.dstNdMatrixStride + row * p.dstDStride + column;
        const int64_t rows = p.nValue - row < asim::isa::kMaxBursts ? p.nValue - row : asim::isa::kMaxBursts;
        asim::issue(asim::isa::CopyPad{dst.address() + to * kSize, src.address() + from * kSize, asim::kDtype<T>, rows,
                                       16 * kSize, 0, (p.dstDStride - 16) * kSize},
                    here);
      }
    }
  }
}

template <class T, template <class> class To, template <class> class From>
  requires asim::AnyTensor<To> && asim::AnyTensor<From>
void DataCopy(const To<T>& dst, const From<T>& src, const SliceInfo dst_slices[], const SliceInfo src_slices[],
              uint32_t rank = 1, asim::Here here = {}) {
  asim::require_range("dimValue", rank, 1, K_MAX_DIM, here);
  const int64_t length = src_slices[0].burstLen * asim::isa::block_elements(asim::kDtype<T>);
  const int64_t span = int64_t{src_slices[0].endIndex} - src_slices[0].startIndex + 1;
  const asim::SliceRows to(dst_slices, rank), from(src_slices, rank);
  if (length == 0 || (span + src_slices[0].stride) % (length + src_slices[0].stride) != 0 ||
      to.count() != from.count() || dst_slices[0].burstLen != src_slices[0].burstLen) {
    asim::fail(here, "field-overflow", "the slices do not pick the same whole bursts on both sides",
               "check their ends and strides");
  }
  const auto gap = [](const auto& tensor, const SliceInfo& slice) -> int64_t {
    return slice.stride * sizeof(T) / (tensor.address().memory == asim::Memory::GM ? 1 : 32);
  };
  for (int64_t row = 0; row < from.count(); ++row) {
    asim::issue(asim::isa::CopyPad{dst[to.start(row)].address(), src[from.start(row)].address(), asim::kDtype<T>,
                                   (span + src_slices[0].stride) / (length + src_slices[0].stride),
                                   asim::byte_offset<T>(length), gap(src, src_slices[0]), gap(dst, dst_slices[0])},
                here);
  }
}

template <class T, uint8_t kRank, NdDmaConfig kConfig = kDefaultNdDmaConfig>
void DataCopy(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const NdDmaParams<T, kRank>& params,
              asim::Here here = {}) {
  static_assert(kRank >= 1 && kRank <= 5, "a multi-dimensional copy has 1 to 5 loops");
  asim::isa::CopyNd copy{
      dst, src.address(), asim::kDtype<T>, kRank, {}, asim::bits_of(params.constantValue), kConfig.isNearestValueMode};
  const NdDmaLoopInfo<kRank>& info = params.loopInfo;
  for (int level = 0; level < kRank; ++level) {
    copy.loops[level] = {info.loopSize[level], info.loopSrcStride[level], info.loopDstStride[level],
                         kConfig.loopLpSize != NdDmaConfig::unsetPad ? kConfig.loopLpSize : info.loopLpSize[level],
                         kConfig.loopRpSize != NdDmaConfig::unsetPad ? kConfig.loopRpSize : info.loopRpSize[level]};
  }
  asim::issue(copy, here);
}

template <class T, PaddingMode kMode = PaddingMode::Normal>
void DataCopyPad(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const DataCopyExtParams& params,
                 const DataCopyPadExtParams<std::type_identity_t<T>>& padding, asim::Here here = {}) {
  asim::load_padded(dst, src.address(), asim::kDtype<T>, params, padding, kMode, here);
}

template <class T, PaddingMode kMode = PaddingMode::Normal>
void DataCopyPad(const GlobalTensor<T>& dst, const LocalTensor<T>& src, const DataCopyExtParams& p,
                 asim::Here here = {}) {
  asim::issue(asim::isa::CopyPad{.dst = dst.address(),
                                 .src = src,
                                 .dtype = asim::kDtype<T>,
                                 .bursts = p.blockCount,
                                 .burst_bytes = p.blockLen,
                                 .src_gap = p.srcStride,
                                 .dst_gap = p.dstStride,
                                 .is_compact = kMode == PaddingMode::Compact},
              here);
}

// The older forms.

template <class T, PaddingMode kMode = PaddingMode::Normal>
void DataCopyPad(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const DataCopyParams& params,
                 const DataCopyPadParams& padding, asim::Here here = {}) {
  asim::require_range("blockLen", params.blockLen, 0, 65535, here);
  asim::load_padded(dst, src.address(), asim::kDtype<T>, params, padding, kMode, here);
}

template <class T, PaddingMode kMode = PaddingMode::Normal>
void DataCopyPad(const GlobalTensor<T>& dst, const LocalTensor<T>& src, const DataCopyParams& p, asim::Here here = {}) {
  asim::require_range("blockLen", p.blockLen, 0, 65535, here);
  DataCopyPad<T, kMode>(dst, src, DataCopyExtParams{p.blockCount, p.blockLen, p.srcStride, p.dstStride, 0}, here);
}

template <class T, TPosition = TPosition::MAX>
void SetPadValue(T value) {
  asim::modes().has_pad_value = true;
  asim::modes().pad_value = asim::bits_of(value);
}

inline void SetLoopModePara(const LoopModeParams& p, DataCopyMVType direction, asim::Here here = {}) {
  asim::require_arch(asim::Arch::C310, "loops around copies", here);
  for (const int64_t size : {p.loop1Size, p.loop2Size})
    asim::require_range("a loop's size", size, 0, (1 << 21) - 1, here);
  for (const int64_t stride : {p.loop1SrcStride, p.loop1DstStride, p.loop2SrcStride, p.loop2DstStride}) {
    asim::require_range("a loop's stride", stride, 0, (int64_t{1} << 40) - 1, here);
  }
  (direction == DataCopyMVType::OUT_TO_UB ? asim::modes().loads : asim::modes().stores) = {
      true, {p.loop1Size, p.loop2Size}, {p.loop1SrcStride, p.loop2SrcStride}, {p.loop1DstStride, p.loop2DstStride}};
}

inline void ResetLoopModePara(DataCopyMVType direction) {
  (direction == DataCopyMVType::OUT_TO_UB ? asim::modes().loads : asim::modes().stores) = {};
}

}  // namespace AscendC
