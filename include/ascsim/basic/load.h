#pragma once

// Into L0A and L0B.

#include "ascsim/basic/tensor.h"

namespace AscendC {

struct LoadData2DParams {
  constexpr LoadData2DParams() = default;
  constexpr LoadData2DParams(int64_t start, int64_t repeats, int64_t src_stride, int64_t unused, int64_t dst_gap,
                             bool transposes, int64_t backwards)
      : startIndex(start),
        repeatTimes(repeats),
        srcStride(src_stride),
        sid(unused),
        dstGap(dst_gap),
        ifTranspose(transposes),
        addrMode(backwards) {}

  int64_t startIndex = 0, repeatTimes = 0, srcStride = 0, sid = 0, dstGap = 0;
  bool ifTranspose = false;
  int64_t addrMode = 0;
};
using LoadData2dParams = LoadData2DParams;

struct LoadData2DParamsV2 {
  constexpr LoadData2DParamsV2() = default;
  constexpr LoadData2DParamsV2(int64_t m_start, int64_t k_start, int64_t m_step, int64_t k_step, int64_t src_stride,
                               int64_t dst_stride, bool transposes, int64_t unused)
      : mStartPosition(m_start),
        kStartPosition(k_start),
        mStep(m_step),
        kStep(k_step),
        srcStride(src_stride),
        dstStride(dst_stride),
        ifTranspose(transposes),
        sid(unused) {}

  int64_t mStartPosition = 0, kStartPosition = 0, mStep = 0, kStep = 0, srcStride = 0, dstStride = 0;
  bool ifTranspose = false;
  int64_t sid = 0;
};

struct LoadData2dTransposeParams {
  constexpr LoadData2dTransposeParams(int64_t start = 0, int64_t repeats = 0, int64_t src_stride = 0,
                                      int64_t dst_gap = 0, int64_t dst_fractal_gap = 0, int64_t backwards = 0)
      : startIndex(start),
        repeatTimes(repeats),
        srcStride(src_stride),
        dstGap(dst_gap),
        dstFracGap(dst_fractal_gap),
        addrMode(backwards) {}

  int64_t startIndex, repeatTimes, srcStride, dstGap, dstFracGap, addrMode;
};

struct LoadData2dTransposeParamsV2 {
  constexpr LoadData2dTransposeParamsV2(int64_t start = 0, int64_t repeats = 0, int64_t src_stride = 0,
                                        int64_t dst_gap = 0, int64_t dst_fractal_gap = 0, int64_t src_fractal_gap = 0,
                                        int64_t backwards = 0)
      : startIndex(start),
        repeatTimes(repeats),
        srcStride(src_stride),
        dstGap(dst_gap),
        dstFracGap(dst_fractal_gap),
        srcFracGap(src_fractal_gap),
        addrMode(backwards) {}

  int64_t startIndex, repeatTimes, srcStride, dstGap, dstFracGap, srcFracGap, addrMode;
};

template <class T>
struct LoadData3DParamsV2 {
  LoadData3DParamsV2() = default;
  LoadData3DParamsV2(const uint8_t (&pads)[4], int64_t height, int64_t width, int64_t channels, int64_t k_extent,
                     int64_t m_extent, int64_t k_start, int64_t m_start, int64_t stride_w, int64_t stride_h,
                     int64_t filter_w, int64_t filter_h, int64_t dilation_w, int64_t dilation_h, bool transposes,
                     bool small_k, T pad, bool wide_filter = false, bool tall_filter = false, bool right_matrix = false)
      : padList{pads[0], pads[1], pads[2], pads[3]},
        l1H(height),
        l1W(width),
        channelSize(channels),
        kExtension(k_extent),
        mExtension(m_extent),
        kStartPt(k_start),
        mStartPt(m_start),
        strideW(stride_w),
        strideH(stride_h),
        filterW(filter_w),
        filterH(filter_h),
        dilationFilterW(dilation_w),
        dilationFilterH(dilation_h),
        enTranspose(transposes),
        enSmallK(small_k),
        padValue(pad),
        filterSizeW(wide_filter),
        filterSizeH(tall_filter),
        fMatrixCtrl(right_matrix) {}

  uint8_t padList[4] = {};
  int64_t l1H = 0, l1W = 0, channelSize = 0, kExtension = 0, mExtension = 0, kStartPt = 0, mStartPt = 0;
  int64_t strideW = 1, strideH = 1, filterW = 1, filterH = 1, dilationFilterW = 1, dilationFilterH = 1;
  bool enTranspose = false, enSmallK = false;
  T padValue{};
  bool filterSizeW = false, filterSizeH = false, fMatrixCtrl = false;
};

struct IsResetLoad3dConfig {
  bool isSetFMatrix = true, isSetPadding = true;
};
inline constexpr IsResetLoad3dConfig IS_RESER_LOAD3D_DEFAULT_CONFIG;

enum class FmatrixMode : uint8_t { FMATRIX_LEFT };

struct LoadDataRepeatParam {
  constexpr LoadDataRepeatParam(int64_t stride = 0, int64_t repeats = 1, int64_t along_k = 0, int64_t dst_stride = 0)
      : repeatStride(stride), repeatTime(repeats), repeatMode(along_k), dstStride(dst_stride) {}

  int64_t repeatStride, repeatTime, repeatMode, dstStride;
};
using LoadDataRepeatParamWithStride = LoadDataRepeatParam;

template <class T>
struct InitConstValueParams {
  constexpr InitConstValueParams(int64_t repeats = 0, int64_t units = 0, int64_t gap = 0, T value = {})
      : repeatTimes(repeats), blockNum(units), dstGap(gap), initValue(value) {}

  int64_t repeatTimes, blockNum, dstGap;
  T initValue;
};

template <class T, template <class> class From>
  requires asim::AnyTensor<From>
void LoadData(const LocalTensor<T>& dst, const From<T>& src, const LoadData2DParams& p, asim::Here here = {}) {
  asim::issue(asim::isa::Load2d{dst, src.address(), asim::kDtype<T>, p.startIndex, p.repeatTimes, p.srcStride, p.dstGap,
                                p.ifTranspose, p.addrMode != 0},
              here);
}

template <class T, template <class> class From>
  requires asim::AnyTensor<From>
void LoadData(const LocalTensor<T>& dst, const From<T>& src, const LoadData2DParamsV2& p, asim::Here here = {}) {
  asim::issue(asim::isa::Load2dV2{dst, src.address(), asim::kDtype<T>, p.mStartPosition, p.kStartPosition, p.mStep,
                                  p.kStep, p.srcStride, p.dstStride, p.ifTranspose},
              here);
}

template <class T>
void LoadDataWithTranspose(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LoadData2dTransposeParams& p,
                           asim::Here here = {}) {
  // The 950's instruction counts the source in fractals.
  const int64_t unit = asim::kArch == asim::Arch::C220 || sizeof(T) == 2 ? 1 : std::is_same_v<T, int4b_t> ? 4 : 2;
  asim::issue(asim::isa::LoadTransposed{dst, src, asim::kDtype<T>, p.startIndex * unit, p.repeatTimes,
                                        p.srcStride * unit, p.dstGap, p.dstFracGap, 0, p.addrMode != 0},
              here);
}

template <class T, class Params>
  requires std::is_same_v<Params, LoadData2dTransposeParamsV2>
void LoadDataWithTranspose(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Params& p,
                           asim::Here here = {}) {
  asim::require_arch(asim::Arch::C310, "LoadData2dTransposeParamsV2", here);
  asim::issue(asim::isa::LoadTransposed{dst, src, asim::kDtype<T>, p.startIndex, p.repeatTimes, p.srcStride, p.dstGap,
                                        p.dstFracGap, p.srcFracGap, p.addrMode != 0},
              here);
}

inline void SetFmatrix(uint16_t height, uint16_t width, const uint8_t pads[4], FmatrixMode /*mode*/) {
  asim::isa::Load3d& image = asim::modes().image;
  image.height = height;
  image.width = width;
  image.across = {.pad_before = pads[0], .pad_after = pads[1]};
  image.down = {.pad_before = pads[2], .pad_after = pads[3]};
}

template <class T>
void SetLoadDataPaddingValue(T value) {
  asim::modes().image.pad_value = asim::bits_of(value);
}

inline void SetLoadDataRepeat(const LoadDataRepeatParam& p, asim::Here here = {}) {
  if (p.repeatTime != 1)
    asim::fail(here, "unsupported", "ascsim has no repeats of a 3-D load", "widen mExtension or kExtension instead");
  asim::modes().image.dst_stride = p.dstStride;
}

inline void SetLoadDataRepeatWithStride(const LoadDataRepeatParam& params, asim::Here here = {}) {
  SetLoadDataRepeat(params, here);
}

template <class T, IsResetLoad3dConfig kConfig = IS_RESER_LOAD3D_DEFAULT_CONFIG>
void LoadData(const LocalTensor<T>& dst, const LocalTensor<T>& src,
              const LoadData3DParamsV2<std::type_identity_t<T>>& p, asim::Here here = {}) {
  if (kConfig.isSetFMatrix) {
    asim::require_range("l1H", p.l1H, 0, 32767, here);
    asim::require_range("l1W", p.l1W, 0, 32767, here);
    SetFmatrix(p.l1H, p.l1W, p.padList, FmatrixMode::FMATRIX_LEFT);
  }
  if (kConfig.isSetPadding) SetLoadDataPaddingValue(p.padValue);
  const asim::isa::Load3d& image = asim::modes().image;
  asim::issue(asim::isa::Load3d{dst,
                                src,
                                asim::kDtype<T>,
                                image.height,
                                image.width,
                                p.channelSize,
                                p.mStartPt,
                                p.kStartPt,
                                p.mExtension,
                                p.kExtension,
                                p.enTranspose,
                                {p.filterW + (p.filterSizeW ? 256 : 0), p.strideW, p.dilationFilterW,
                                 image.across.pad_before, image.across.pad_after},
                                {p.filterH + (p.filterSizeH ? 256 : 0), p.strideH, p.dilationFilterH,
                                 image.down.pad_before, image.down.pad_after},
                                image.pad_value,
                                image.dst_stride},
              here);
}

template <class T, IsResetLoad3dConfig kConfig = IS_RESER_LOAD3D_DEFAULT_CONFIG>
void LoadDataWithStride(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                        const LoadData3DParamsV2<std::type_identity_t<T>>& params, asim::Here here = {}) {
  asim::require_arch(asim::Arch::C310, "LoadDataWithStride", here);
  LoadData<T, kConfig>(dst, src, params, here);
}

template <class T>
void Fill(const LocalTensor<T>& dst, const InitConstValueParams<std::type_identity_t<T>>& p, asim::Here here = {}) {
  asim::issue(asim::isa::Fill{dst, asim::kDtype<T>, p.repeatTimes, p.blockNum, p.dstGap, asim::bits_of(p.initValue)},
              here);
}

template <class T>
void InitConstValue(const LocalTensor<T>& dst, const InitConstValueParams<std::type_identity_t<T>>& params,
                    asim::Here here = {}) {
  Fill(dst, params, here);
}

}  // namespace AscendC
