#pragma once

// `DataCopy` and `DataCopyPad`, but for the copies out of L0C.

#include "ascsim/basic/copy_params.h"
#include "ascsim/basic/tensor.h"

namespace ascsim::ascendc {

/// The unit of `blockLen` in bytes, which depends on the destination.
constexpr int64_t burst_unit(Memory to) {
  if (to == Memory::BT) return isa::LoadBias::unit_bytes(kArch);
  return to == Memory::FB ? 128 : isa::kBlockBytes;
}

inline void copy(const isa::Address& dst, const isa::Address& src, Dtype dtype, const AscendC::DataCopyParams& p,
                 Here here) {
  if (dst.memory == Memory::BT) {
    if (bit_width(dtype) != 32) {
      fail(here, "unsupported", "DataCopy: the bias table holds only float and int32_t",
           "make the destination a LocalTensor<float>, and pass DataCopyParams");
    }
    return issue(isa::LoadBias{dst, src, dtype, p.blockCount, p.blockLen, p.srcStride, p.dstStride}, here);
  }
  const int64_t blocks = burst_unit(dst.memory) / isa::kBlockBytes;
  issue(isa::Copy{dst, src, dtype, p.blockCount, p.blockLen * blocks, p.srcStride, p.dstStride * blocks}, here);
}

inline void copy(const isa::Address& dst, const isa::Address& src, Dtype dtype, uint32_t count, Here here) {
  const int64_t bytes = isa::bytes_of(count, dtype);
  if (bytes % isa::kBlockBytes != 0) {
    remark(here, true, "copy-truncated", "DataCopy moves whole 32-byte blocks, so of {} bytes the last {} are dropped",
           "use DataCopyPad, or round the count up", bytes, bytes % isa::kBlockBytes);
  }
  const int64_t moved = round_up(bytes - bytes % isa::kBlockBytes, dst.memory == Memory::BT ? 64 : isa::kBlockBytes);
  copy(dst, src, dtype, {1, ceil_div(moved, burst_unit(dst.memory))}, here);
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

/// `Nd2NzParams` and `Dn2NzParams`, whose fields differ only in their names.
template <class T, bool kSmallC0>
void copy_to_nz(isa::CopyNdToNz copy, Here here) {
  copy.dtype = kIsPacked<T> ? Dtype::I8 : kDtype<T>;  // The parameters count pairs of 4-bit elements.
  copy.has_small_c0 = kSmallC0;
  issue(copy, here);
}

/// The runs of elements that a list of slices selects in a tensor. The first slice is the innermost.
class Slices {
 public:
  Slices(const AscendC::SliceInfo* slices, int64_t rank, int64_t element_bytes, Here here)
      : slices_(slices), rank_(rank), run_(slices[0].burstLen * isa::kBlockBytes / element_bytes) {
    for (int64_t axis = 0; axis < rank; ++axis) {
      const AscendC::SliceInfo& slice = slices[axis];
      if (axis > 0) require_range("burstLen of an outer dimension", slice.burstLen, 1, 1, here);
      const bool needs_shape = axis + 1 < rank || slice.shapeValue != 0;
      require_range("endIndex", slice.endIndex, slice.startIndex, needs_shape ? slice.shapeValue : UINT32_MAX, here);
    }
    if (run_ == 0 || (span(0) + slices[0].stride) % (run_ + slices[0].stride) != 0) {
      fail(here, "field-overflow", "a slice of {} elements does not end with a whole burst of {}",
           "check endIndex, stride and burstLen", span(0), run_);
    }
  }

  int64_t run_elements() const { return run_; }
  int64_t runs_per_row() const { return (span(0) + slices_[0].stride) / (run_ + slices_[0].stride); }
  int64_t gap_elements() const { return runs_per_row() > 1 ? slices_[0].stride : 0; }

  int64_t rows() const {
    int64_t count = 1;
    for (int64_t axis = 1; axis < rank_; ++axis) count *= picked(axis);
    return count;
  }

  /// The index of the first selected element of that row.
  int64_t start(int64_t row) const {
    int64_t index = slices_[0].startIndex;
    int64_t pitch = slices_[0].shapeValue;
    for (int64_t axis = 1; axis < rank_; row /= picked(axis), pitch *= slices_[axis++].shapeValue) {
      index += (slices_[axis].startIndex + row % picked(axis) * (slices_[axis].stride + int64_t{1})) * pitch;
    }
    return index;
  }

 private:
  int64_t span(int64_t axis) const { return int64_t{slices_[axis].endIndex} - slices_[axis].startIndex + 1; }
  int64_t picked(int64_t axis) const { return (span(axis) - 1) / (slices_[axis].stride + int64_t{1}) + 1; }

  const AscendC::SliceInfo* slices_;
  int64_t rank_, run_;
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

template <class T, template <class> class To, template <class> class From>
  requires asim::AnyTensor<To> && asim::AnyTensor<From>
void DataCopy(const To<T>& dst, const From<T>& src, const DataCopyParams& params,
              const DataCopyEnhancedParams& /*unused*/, asim::Here here = {}) {
  DataCopy(dst, src, params, here);
}

/// Libraries that also serve older chips have this call in code that never runs here.
template <class T, class U>
  requires(!std::is_same_v<T, U>)
void DataCopy(const LocalTensor<T>& /*dst*/, const LocalTensor<U>& /*src*/, const DataCopyParams& /*params*/,
              const DataCopyEnhancedParams& /*conversion*/, asim::Here here = {}) {
  asim::fail(here, "unsupported", "only chips before the A2 convert by DataCopyEnhancedParams", "use Fixpipe");
}

/// Into the bias table, widening each element.
template <class T, class U>
  requires std::is_same_v<T, float> && asim::kIsShortFloat<U>
void DataCopy(const LocalTensor<T>& dst, const LocalTensor<U>& src, const DataCopyParams& p, asim::Here here = {}) {
  asim::issue(asim::isa::LoadBias{dst, src, asim::kDtype<U>, p.blockCount, p.blockLen, p.srcStride, p.dstStride}, here);
}

/// `size` is a count or `DataCopyParams`.
template <class T, uint8_t kSubBlock = 0, class Size = DataCopyParams>
void DataCopyL1ToUB(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Size& size, asim::Here here = {}) {
  static_assert(kSubBlock <= 1, "a cube core has two vector cores");
  if (asim::identity().cubes_per_block != 1 || asim::identity().vectors_per_block != 2) {
    asim::fail(here, "unsupported", "DataCopyL1ToUB needs a kernel with one cube core and two vector cores",
               "mark the kernel __mix__(1, 2)");
  }
  asim::isa::Address to = dst;
  to.sub_block = kSubBlock;
  asim::copy(to, src, asim::kDtype<T>, size, here);
}

template <class T, bool kSmallC0 = false, template <class> class From>
  requires asim::AnyTensor<From>
void DataCopy(const LocalTensor<T>& dst, const From<T>& src, const Nd2NzParams& p, asim::Here here = {}) {
  asim::copy_to_nz<T, kSmallC0>({dst,
                                 src.address(),
                                 {},
                                 p.ndNum,
                                 p.nValue,
                                 p.dValue,
                                 p.srcNdMatrixStride,
                                 p.srcDValue,
                                 p.dstNzC0Stride,
                                 p.dstNzNStride,
                                 p.dstNzMatrixStride},
                                here);
}

/// A braced list of eight numbers means `Nd2NzParams`, so this overload takes only the named type.
template <class T, bool kSmallC0 = false, class Params>
  requires std::is_same_v<Params, Dn2NzParams>
void DataCopy(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const Params& p, asim::Here here = {}) {
  asim::copy_to_nz<T, kSmallC0>({dst,
                                 src.address(),
                                 {},
                                 p.dnNum,
                                 p.nValue,
                                 p.dValue,
                                 p.srcDnMatrixStride,
                                 p.srcDValue,
                                 p.dstNzC0Stride,
                                 p.dstNzNStride,
                                 p.dstNzMatrixStride,
                                 true},
                                here);
}

template <class T>
void DataCopy(const GlobalTensor<T>& dst, const LocalTensor<T>& src, const Nz2NdParamsFull& p, asim::Here here = {}) {
  static_assert(sizeof(T) >= 2, "a row of 16 elements must fill whole blocks");
  asim::require_range("ndNum", p.ndNum, 0, 4095, here);
  asim::require_range("nValue", p.nValue, 0, 8192, here);
  asim::require_range("dValue", p.dValue, 0, 8192, here);
  asim::require_range("srcNdMatrixStride", p.srcNdMatrixStride, p.ndNum > 1 ? 1 : 0, 512, here);
  asim::require_range("srcNStride", p.srcNStride, 0, 4096, here);
  asim::require_range("dstDStride", p.dstDStride, p.nValue > 1 ? 16 : 0, 65535, here);
  asim::require_range("dstNdMatrixStride", p.dstNdMatrixStride, p.ndNum > 1 ? 1 : 0, 65535, here);
  if (sizeof(T) == 8) asim::require(asim::cap::kWideComposedCopies, here);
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
                                       16 * kSize, 0, rows > 1 ? (p.dstDStride - 16) * kSize : 0},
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
  if (sizeof(T) == 8) asim::require(asim::cap::kWideComposedCopies, here);
  const asim::Slices to(dst_slices, rank, sizeof(T), here), from(src_slices, rank, sizeof(T), here);
  if (to.rows() != from.rows() || to.runs_per_row() != from.runs_per_row() ||
      to.run_elements() != from.run_elements()) {
    asim::fail(here, "field-overflow", "the slices do not select the same bursts on both sides",
               "check their ends and strides");
  }
  const auto gap = [&](const asim::isa::Address& start, const asim::Slices& slices) {
    const int64_t bytes = asim::byte_offset<T>(slices.gap_elements());
    if (start.memory == asim::Memory::GM) return bytes;
    if (bytes % asim::isa::kBlockBytes != 0) {
      asim::fail(here, "misaligned-local",
                 "the bursts of the local slice are {} bytes apart, which is no multiple of {}", "change its stride",
                 bytes, asim::isa::kBlockBytes);
    }
    return bytes / asim::isa::kBlockBytes;
  };
  for (int64_t row = 0; row < from.rows(); ++row) {
    asim::issue(asim::isa::CopyPad{dst[to.start(row)].address(), src[from.start(row)].address(), asim::kDtype<T>,
                                   from.runs_per_row(), asim::byte_offset<T>(from.run_elements()),
                                   gap(src.address(), from), gap(dst.address(), to)},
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

/// Drops the cache of multi-dimensional copies. Only the checker models that cache.
inline void NdDmaDci(asim::Here here = {}) {
  asim::require(asim::cap::kMultiDimensionalCopy, here);
  asim::drop_copy_cache();
}

template <class T, PaddingMode kMode = PaddingMode::Normal>
void DataCopyPad(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const DataCopyExtParams& params,
                 const DataCopyPadExtParams<std::type_identity_t<T>>& padding, asim::Here here = {}) {
  asim::load_padded(dst, src.address(), asim::kMovedDtype<T>, params, padding, kMode, here);
}

template <class T, PaddingMode kMode = PaddingMode::Normal>
void DataCopyPad(const GlobalTensor<T>& dst, const LocalTensor<T>& src, const DataCopyExtParams& p,
                 asim::Here here = {}) {
  asim::issue(asim::isa::CopyPad{.dst = dst.address(),
                                 .src = src,
                                 .dtype = asim::kMovedDtype<T>,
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
  asim::load_padded(dst, src.address(), asim::kMovedDtype<T>, params, padding, kMode, here);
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
  asim::require(asim::cap::kCopyLoops, here);
  const bool is_load = direction == DataCopyMVType::OUT_TO_UB;
  const asim::CopyLoops loops{true,
                              {p.loop1Size, p.loop2Size},
                              {p.loop1SrcStride, p.loop2SrcStride},
                              {p.loop1DstStride, p.loop2DstStride},
                              here};
  for (int level = 0; level < 2; ++level) {
    const int64_t in_gm = (is_load ? loops.src_strides : loops.dst_strides)[level];
    const int64_t in_ub = (is_load ? loops.dst_strides : loops.src_strides)[level];
    asim::require_range("a loop's size", loops.sizes[level], 0, (1 << 21) - 1, here);
    asim::require_range("a loop's stride in GM", in_gm, 0, (int64_t{1} << 40) - 1, here);
    asim::require_range("a loop's stride in UB", in_ub, 0, (1 << 21) - 1, here);
  }
  (is_load ? asim::modes().loads : asim::modes().stores) = loops;
}

inline void ResetLoopModePara(DataCopyMVType direction, asim::Here here = {}) {
  asim::require(asim::cap::kCopyLoops, here);
  (direction == DataCopyMVType::OUT_TO_UB ? asim::modes().loads : asim::modes().stores) = {};
}

/// The layer under `DataCopy`, which some libraries call with pointers.
template <class T>
void DataCopyUB2GMImpl(T* dst, const T* src, const DataCopyParams& params, asim::Here here = {}) {
  const asim::isa::Address from = asim::local_address(asim::Memory::UB, reinterpret_cast<uint64_t>(src));
  asim::copy(asim::locate(dst), from, asim::kDtype<T>, params, here);
}

template <class T>
void DataCopyGM2UBImpl(T* dst, const T* src, const DataCopyParams& params, asim::Here here = {}) {
  const asim::isa::Address to = asim::local_address(asim::Memory::UB, reinterpret_cast<uint64_t>(dst));
  asim::copy(to, asim::locate(src), asim::kDtype<T>, params, here);
}

}  // namespace AscendC
