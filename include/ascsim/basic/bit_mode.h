#pragma once

// The 950's parameters of loads, packed as in the chip's registers. A value that is too large is cut.

#include "ascsim/basic/load.h"

#define ASCSIM_BIT_FIELD(Name, word, first, count)                                           \
  void Set##Name(uint64_t value) { asim::set_bit_field(words_[word], first, count, value); } \
  uint32_t Get##Name() const { return static_cast<uint32_t>(asim::bit_field(words_[word], first, count)); }

namespace ascsim::ascendc {

class PackedParams {
 public:
  void SetConfig0(uint64_t word) { words_[0] = word; }
  void SetConfig1(uint64_t word) { words_[1] = word; }
  uint64_t GetConfig0() const { return words_[0]; }
  uint64_t GetConfig1() const { return words_[1]; }

 protected:
  uint64_t words_[2] = {};
};

template <TPosition kTo, TPosition kFrom>
void require_packed_load(const isa::Address& dst, const isa::Address& src, Here here) {
  require(cap::kBitModeParams, here);
  if (dst.memory == memory_of(kTo) && src.memory == memory_of(kFrom)) return;
  fail(here, "unsupported", "LoadData: the tensors are not at the positions that the template arguments name",
       "give the destination's position first");
}

}  // namespace ascsim::ascendc

namespace AscendC {

class Load2DBitModeParam : public asim::PackedParams {
 public:
  Load2DBitModeParam() = default;
  Load2DBitModeParam(const LoadData2DParamsV2& p) : transposes_(p.ifTranspose) {
    SetMStartPosition(p.mStartPosition);
    SetKStartPosition(p.kStartPosition);
    SetMStep(p.mStep);
    SetKStep(p.kStep);
    SetSrcStride(p.srcStride);
    SetDstStride(p.dstStride);
  }

  ASCSIM_BIT_FIELD(MStartPosition, 0, 0, 16)
  ASCSIM_BIT_FIELD(KStartPosition, 0, 16, 16)
  ASCSIM_BIT_FIELD(MStep, 0, 32, 8)
  ASCSIM_BIT_FIELD(KStep, 0, 40, 8)
  ASCSIM_BIT_FIELD(SrcStride, 1, 0, 16)
  ASCSIM_BIT_FIELD(DstStride, 1, 16, 16)
  void SetIfTranspose(bool transposes) { transposes_ = transposes; }
  bool GetIfTranspose() const { return transposes_; }

 private:
  bool transposes_ = false;
};

class Load3DBitModeParam : public asim::PackedParams {
 public:
  Load3DBitModeParam() = default;
  template <class T>
  Load3DBitModeParam(const LoadData3DParamsV2<T>& p) {
    SetKExtension(p.kExtension);
    SetMExtension(p.mExtension);
    SetKStartPt(p.kStartPt);
    SetMStartPt(p.mStartPt);
    SetStrideW(p.strideW);
    SetStrideH(p.strideH);
    SetFilterW(p.filterW);
    SetFilterH(p.filterH);
    SetDilationFilterW(p.dilationFilterW);
    SetDilationFilterH(p.dilationFilterH);
    SetFilterSizeW(p.filterSizeW);
    SetFilterSizeH(p.filterSizeH);
    SetTranspose(p.enTranspose);
    SetFMatrixCtrl(p.fMatrixCtrl);
    SetChannelSize(p.channelSize);
  }

  ASCSIM_BIT_FIELD(KExtension, 0, 0, 16)
  ASCSIM_BIT_FIELD(MExtension, 0, 16, 16)
  ASCSIM_BIT_FIELD(KStartPt, 0, 32, 16)
  ASCSIM_BIT_FIELD(MStartPt, 0, 48, 16)
  ASCSIM_BIT_FIELD(StrideW, 1, 0, 6)
  ASCSIM_BIT_FIELD(StrideH, 1, 6, 6)
  ASCSIM_BIT_FIELD(FilterW, 1, 12, 8)
  ASCSIM_BIT_FIELD(FilterH, 1, 20, 8)
  ASCSIM_BIT_FIELD(DilationFilterW, 1, 28, 8)
  ASCSIM_BIT_FIELD(DilationFilterH, 1, 36, 8)
  ASCSIM_BIT_FIELD(FilterSizeW, 1, 44, 1)
  ASCSIM_BIT_FIELD(FilterSizeH, 1, 45, 1)
  ASCSIM_BIT_FIELD(Transpose, 1, 46, 1)
  ASCSIM_BIT_FIELD(FMatrixCtrl, 1, 47, 1)
  ASCSIM_BIT_FIELD(ChannelSize, 1, 48, 16)
};

class SetFMatrixBitModeParams : public asim::PackedParams {
 public:
  SetFMatrixBitModeParams() = default;
  template <class T>
  SetFMatrixBitModeParams(const LoadData3DParamsV2<T>& p) {
    SetL1H(p.l1H);
    SetL1W(p.l1W);
    SetPadList(p.padList);
  }

  ASCSIM_BIT_FIELD(L1H, 0, 0, 16)
  ASCSIM_BIT_FIELD(L1W, 0, 16, 16)
  void SetPadList(const uint8_t pads[4]) {
    for (int side = 0; side < 4; ++side) asim::set_bit_field(words_[0], 32 + 8 * side, 8, pads[side]);
  }
};

template <TPosition kTo, TPosition kFrom, class T>
void LoadData(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Load2DBitModeParam& p, asim::Here here = {}) {
  asim::require_packed_load<kTo, kFrom>(dst, src, here);
  LoadData(dst, src,
           LoadData2DParamsV2(p.GetMStartPosition(), p.GetKStartPosition(), p.GetMStep(), p.GetKStep(),
                              static_cast<int16_t>(p.GetSrcStride()), p.GetDstStride(), p.GetIfTranspose(), 0),
           here);
}

template <TPosition kTo, TPosition kFrom, class T>
void LoadData(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Load3DBitModeParam& p, asim::Here here = {}) {
  asim::require_packed_load<kTo, kFrom>(dst, src, here);
  const LoadData3DParamsV2<T> params({}, 0, 0, p.GetChannelSize(), p.GetKExtension(), p.GetMExtension(),
                                     p.GetKStartPt(), p.GetMStartPt(), p.GetStrideW(), p.GetStrideH(), p.GetFilterW(),
                                     p.GetFilterH(), p.GetDilationFilterW(), p.GetDilationFilterH(), p.GetTranspose(),
                                     false, {}, p.GetFilterSizeW(), p.GetFilterSizeH(), p.GetFMatrixCtrl());
  LoadData<T, IsResetLoad3dConfig{false, false}>(dst, src, params, here);
}

inline void SetFmatrix(const SetFMatrixBitModeParams& p, FmatrixMode mode, asim::Here here = {}) {
  asim::require(asim::cap::kBitModeParams, here);
  uint8_t pads[4];
  for (int side = 0; side < 4; ++side) pads[side] = asim::bit_field(p.GetConfig0(), 32 + 8 * side, 8);
  SetFmatrix(p.GetL1H(), p.GetL1W(), pads, mode);
}

}  // namespace AscendC

#undef ASCSIM_BIT_FIELD
