#pragma once

// The parameters of loads into L0A and L0B. As with copies, their fields are wider than the vendor's.

#include <cstdint>

namespace ascsim::ascendc {

/// `count` bits of a word, from bit `first` up.
constexpr int64_t bit_field(uint64_t word, int first, int count) {
  return static_cast<int64_t>(word >> first & ((uint64_t{1} << count) - 1));
}

constexpr void set_bit_field(uint64_t& word, int first, int count, uint64_t value) {
  const uint64_t mask = ((uint64_t{1} << count) - 1) << first;
  word = (word & ~mask) | (value << first & mask);
}

}  // namespace ascsim::ascendc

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

struct LoadData2DMxParams {
  constexpr LoadData2DMxParams() = default;
  constexpr LoadData2DMxParams(int64_t x_start, int64_t y_start, int64_t x_step, int64_t y_step, int64_t src_stride,
                               int64_t dst_stride)
      : xStartPosition(x_start),
        yStartPosition(y_start),
        xStep(x_step),
        yStep(y_step),
        srcStride(src_stride),
        dstStride(dst_stride) {}

  int64_t xStartPosition = 0, yStartPosition = 0, xStep = 0, yStep = 0, srcStride = 0, dstStride = 0;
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
  /// A pointer to the four pads, or a braced list of them.
  struct Pads {
    constexpr Pads(const uint8_t* list) : each{list[0], list[1], list[2], list[3]} {}
    constexpr Pads(uint8_t left, uint8_t right, uint8_t top, uint8_t bottom) : each{left, right, top, bottom} {}
    constexpr Pads() = default;

    uint8_t each[4] = {};
  };

  LoadData3DParamsV2() = default;
  LoadData3DParamsV2(const Pads& pads, int64_t height, int64_t width, int64_t channels, int64_t k_extent,
                     int64_t m_extent, int64_t k_start, int64_t m_start, int64_t stride_w, int64_t stride_h,
                     int64_t filter_w, int64_t filter_h, int64_t dilation_w, int64_t dilation_h, bool transposes,
                     bool small_k, T pad, bool wide_filter = false, bool tall_filter = false, bool right_matrix = false)
      : padList{pads.each[0], pads.each[1], pads.each[2], pads.each[3]},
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

struct LoadData3DParamsV2Pro {
  constexpr LoadData3DParamsV2Pro() = default;
  constexpr LoadData3DParamsV2Pro(int64_t channels, bool transposes, bool small_k, bool wide_filter, bool tall_filter,
                                  bool right_matrix, uint64_t window, uint64_t filter)
      : channelSize(channels),
        enTranspose(transposes),
        enSmallK(small_k),
        filterSizeW(wide_filter),
        filterSizeH(tall_filter),
        fMatrixCtrl(right_matrix),
        extConfig(window),
        filterConfig(filter) {}

  int64_t channelSize = 0;
  bool enTranspose = false, enSmallK = false, filterSizeW = false, filterSizeH = false, fMatrixCtrl = false;
  uint64_t extConfig = 0;  ///< 16 bits each, from the lowest: kExtension, mExtension, kStartPt, mStartPt.
  uint64_t filterConfig = 0x010101010101;  ///< 8 bits each, width before height: the stride, the size, the dilation.
};

struct IsResetLoad3dConfig {
  bool isSetFMatrix = true, isSetPadding = true;
};
inline constexpr IsResetLoad3dConfig IS_RESER_LOAD3D_DEFAULT_CONFIG;

enum class FmatrixMode : uint8_t { FMATRIX_LEFT, FMATRIX_RIGHT };

struct LoadDataRepeatParam {
  constexpr LoadDataRepeatParam(int64_t stride = 0, int64_t repeats = 1, int64_t along_k = 0, int64_t dst_stride = 0)
      : repeatStride(stride), repeatTime(repeats), repeatMode(along_k), dstStride(dst_stride) {}

  int64_t repeatStride, repeatTime, repeatMode, dstStride;
};
using LoadDataRepeatParamWithStride = LoadDataRepeatParam;

template <class T>
struct InitConstValueParams {
  constexpr InitConstValueParams() = default;
  constexpr InitConstValueParams(int64_t repeats, int64_t units, int64_t gap, T value)
      : repeatTimes(repeats), blockNum(units), dstGap(gap), initValue(value) {}
  /// The form of chips before the A2. It leaves `blockNum` at 0, so later chips fill nothing.
  constexpr InitConstValueParams(int64_t repeats, T value) : InitConstValueParams(repeats, 0, 0, value) {}

  int64_t repeatTimes = 0, blockNum = 0, dstGap = 0;
  T initValue{};
};

}  // namespace AscendC
