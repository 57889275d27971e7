#pragma once

// Loads into L0A and L0B, and fills of L1 and L0.

#include "ascsim/basic/load_params.h"
#include "ascsim/basic/tensor.h"

namespace AscendC {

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

/// Loads an operand of `MmadMx` with its scales.
template <class T, class U>
void LoadData(const LocalTensor<U>& dst, const LocalTensor<T>& src, const LocalTensor<fp8_e8m0_t>& scales,
              const LoadData2DParamsV2& params, const LoadData2DMxParams& p, asim::Here here = {}) {
  static_assert(asim::kDtype<T> == asim::kDtype<U> && (ascsim::kFp8 | ascsim::kFp4).contains(asim::kDtype<T>),
                "dst and src have one format of fp8 or fp4");
  LoadData(dst.template ReinterpretCast<T>(), src, params, here);
  asim::issue(asim::isa::LoadScales{asim::isa::scales_of(dst), scales, p.xStartPosition, p.yStartPosition, p.xStep,
                                    p.yStep, p.srcStride, p.dstStride},
              here);
}

template <class T>
void LoadDataWithTranspose(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LoadData2dTransposeParams& p,
                           asim::Here here = {}) {
  // The 950's instruction counts the source in fractals.
  const int64_t unit = asim::has(asim::kArch, asim::cap::kTransposingLoadV2) && sizeof(T) != 2 ? 2 : 1;
  asim::issue(asim::isa::LoadTransposed{dst, src, asim::kDtype<T>, p.startIndex * unit, p.repeatTimes,
                                        p.srcStride * unit, p.dstGap, p.dstFracGap, 0, p.addrMode != 0},
              here);
}

template <class T, class Params>
  requires std::is_same_v<Params, LoadData2dTransposeParamsV2>
void LoadDataWithTranspose(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Params& p,
                           asim::Here here = {}) {
  asim::require(asim::cap::kTransposingLoadV2, here);
  asim::issue(asim::isa::LoadTransposed{dst, src, asim::kDtype<T>, p.startIndex, p.repeatTimes, p.srcStride, p.dstGap,
                                        p.dstFracGap, p.srcFracGap, p.addrMode != 0},
              here);
}

/// It loads consecutive fractals, so of the parameters it uses only `startIndex` and `repeatTimes`.
template <class T = int8_t, class U = uint8_t>
void LoadDataWithSparse(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<U>& indices,
                        const LoadData2DParams& p, asim::Here here = {}) {
  static_assert(std::is_same_v<T, int8_t> && std::is_same_v<U, uint8_t>, "it takes int8_t values and uint8_t indices");
  asim::issue(asim::isa::Load2d{.dst = dst,
                                .src = src,
                                .dtype = asim::kDtype<T>,
                                .start = p.startIndex,
                                .repeats = p.repeatTimes,
                                .src_stride = 1,
                                .is_sparse = true,
                                .indices = indices},
              here);
}

// The registers of 3-D loads

inline void SetFmatrix(int64_t height, int64_t width, const uint8_t pads[4], FmatrixMode mode) {
  asim::modes().load_3d.maps[mode == FmatrixMode::FMATRIX_RIGHT] = {
      true, height, width, {pads[0], pads[1], pads[2], pads[3]}};
}

template <class T>
void SetLoadDataPaddingValue(T value) {
  asim::modes().load_3d.pad_value = asim::bits_of(value);
}

inline void SetLoadDataBoundary(uint32_t bytes, asim::Here here = {}) {
  asim::require(asim::cap::kLoad3dBoundary, here);
  if (bytes != 0) asim::require_range("a boundary other than 0", bytes, 1024, asim::capacity(asim::Memory::L1), here);
  asim::modes().load_3d.boundary = bytes;
}

inline void SetLoadDataRepeat(const LoadDataRepeatParam& p, asim::Here here = {}) {
  asim::require_range("repeatTime", p.repeatTime, 0, 255, here);
  asim::modes().load_3d.repeats = p.repeatTime;
  asim::modes().load_3d.dst_stride = p.dstStride;
}

inline void SetLoadDataRepeatWithStride(const LoadDataRepeatParam& params, asim::Here here = {}) {
  asim::require(asim::cap::kLoad3dStride, here);
  SetLoadDataRepeat(params, here);
}

// 3-D loads

template <class T, IsResetLoad3dConfig kConfig = IS_RESER_LOAD3D_DEFAULT_CONFIG>
void LoadData(const LocalTensor<T>& dst, const LocalTensor<T>& src,
              const LoadData3DParamsV2<std::type_identity_t<T>>& p, asim::Here here = {}) {
  if (kConfig.isSetFMatrix) SetFmatrix(p.l1H, p.l1W, p.padList, FmatrixMode::FMATRIX_LEFT);
  if (kConfig.isSetPadding) SetLoadDataPaddingValue(p.padValue);
  const asim::Load3dState& state = asim::modes().load_3d;
  const asim::FeatureMap& map = state.maps[p.fMatrixCtrl];
  if (state.repeats == 0) return;
  if (state.repeats > 1)
    asim::fail(here, "unsupported", "ascsim has no repeats of a 3-D load", "raise mExtension or kExtension instead");
  if (p.enSmallK) asim::fail(here, "unsupported", "LoadData: these chips do not have enSmallK", "set it to false");
  if (!map.is_set) {
    asim::fail(here, "unsupported", "LoadData: no SetFmatrix has described the image that fMatrixCtrl selects",
               "call SetFmatrix first; FMATRIX_RIGHT goes with fMatrixCtrl = true");
  }
  asim::require_range("filterW", p.filterW, 0, 255, here);
  asim::require_range("filterH", p.filterH, 0, 255, here);
  asim::issue(
      asim::isa::Load3d{
          .dst = dst,
          .src = src,
          .dtype = asim::kDtype<T>,
          .height = map.height,
          .width = map.width,
          .channels = p.channelSize,
          .m_start = p.mStartPt,
          .k_start = p.kStartPt,
          .m_extent = p.mExtension,
          .k_extent = p.kExtension,
          .transpose = p.enTranspose,
          .across = {p.filterW + (p.filterSizeW ? 256 : 0), p.strideW, p.dilationFilterW, map.pads[0], map.pads[1]},
          .down = {p.filterH + (p.filterSizeH ? 256 : 0), p.strideH, p.dilationFilterH, map.pads[2], map.pads[3]},
          .pad_value = state.pad_value,
          .dst_stride = state.dst_stride,
          .boundary = state.boundary},
      here);
}

template <class T, IsResetLoad3dConfig kConfig = IS_RESER_LOAD3D_DEFAULT_CONFIG>
void LoadDataWithStride(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                        const LoadData3DParamsV2<std::type_identity_t<T>>& params, asim::Here here = {}) {
  asim::require(asim::cap::kLoad3dStride, here);
  if (asim::modes().load_3d.dst_stride == 0) {
    asim::fail(here, "field-overflow", "LoadDataWithStride: dstStride is 0", "set it with SetLoadDataRepeatWithStride");
  }
  LoadData<T, kConfig>(dst, src, params, here);
}

/// The image and the padding value always come from the registers.
template <class T, class Params>
  requires std::is_same_v<Params, LoadData3DParamsV2Pro>
void LoadData(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Params& p, asim::Here here = {}) {
  const auto window = [&](int index) { return asim::bit_field(p.extConfig, 16 * index, 16); };
  const auto filter = [&](int index) { return asim::bit_field(p.filterConfig, 8 * index, 8); };
  const LoadData3DParamsV2<T> params({}, 0, 0, p.channelSize, window(0), window(1), window(2), window(3), filter(0),
                                     filter(1), filter(2), filter(3), filter(4), filter(5), p.enTranspose, p.enSmallK,
                                     {}, p.filterSizeW, p.filterSizeH, p.fMatrixCtrl);
  LoadData<T, IsResetLoad3dConfig{false, false}>(dst, src, params, here);
}

// The layer under the calls above, which some libraries use directly.

inline void Load3DSetFMatrixCal(int64_t height, int64_t width, const uint8_t pads[4]) {
  SetFmatrix(height, width, pads, FmatrixMode::FMATRIX_LEFT);
}

template <class T>
void Load3DSetPaddingCal(T value) {
  SetLoadDataPaddingValue(value);
}

template <class T, class Source, class Params>
void LoadDataImpl(const LocalTensor<T>& dst, const Source& src, const Params& params, asim::Here here = {}) {
  LoadData(dst, src, params, here);
}

template <class T, IsResetLoad3dConfig kConfig>
void LoadDataImpl(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LoadData3DParamsV2<T>& params,
                  asim::Here here = {}) {
  LoadData<T, kConfig>(dst, src, params, here);
}

// Fills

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
