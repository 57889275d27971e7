#pragma once

// The product, and its way out of L0C.

#include "ascsim/basic/tensor.h"

/// A mode whose name starts with V takes one scale for each column.
enum QuantMode_t {
  NoQuant,
  F322F16,
  F322BF16,
  DEQF16,
  QF322B8_PRE,
  REQ8,
  QS322BF16_PRE,
  QF322F16_PRE,
  QF322BF16_PRE,
  QF322F32_PRE,
  VDEQF16,
  VQF322B8_PRE,
  VREQ8,
  VQS322BF16_PRE,
  VQF322F16_PRE,
  VQF322BF16_PRE,
  VQF322F32_PRE,
};

namespace AscendC {

using ::QuantMode_t;

struct MmadParams {
  constexpr MmadParams() = default;
  constexpr MmadParams(int64_t rows, int64_t columns, int64_t depth, int64_t unit_flag, bool from_bias, bool from_zero)
      : m(rows), n(columns), k(depth), unitFlag(unit_flag), cmatrixSource(from_bias), cmatrixInitVal(from_zero) {}

  int64_t m = 0, n = 0, k = 0, unitFlag = 0;
  bool cmatrixSource = false, cmatrixInitVal = true;
  bool isBias = false, kDirectionAlign = false, disableGemv = false;
};

enum class HF32Mode : uint8_t { DISABLE, ENABLE };
enum class HF32TransMode : uint8_t { NEAREST_EVEN, NEAREST_ZERO };

inline void SetHF32Mode(bool is_on) { asim::modes().hf32 = is_on; }
inline void SetHF32Mode(HF32Mode mode) { SetHF32Mode(mode == HF32Mode::ENABLE); }
inline void SetHF32TransMode(bool ties_away) { asim::modes().hf32_ties_away = ties_away; }
inline void SetHF32TransMode(HF32TransMode mode) { SetHF32TransMode(mode == HF32TransMode::NEAREST_ZERO); }

// The order in which the fractals of a product are made, with no effect on results.
inline void SetMMRowMajor() {}
inline void SetMMColumnMajor() {}

template <class T, class U, class Bias>
void Mmad(const LocalTensor<T>& c, const LocalTensor<U>& a, const LocalTensor<U>& b, const LocalTensor<Bias>& bias,
          const MmadParams& p, asim::Here here = {}) {
  static_assert(
      std::is_same_v<T, std::conditional_t<std::is_same_v<U, int8_t> || std::is_same_v<U, int4b_t>, int32_t, float>>,
      "integers give int32_t, and floats give float");
  const bool from_zero = p.cmatrixInitVal && !p.isBias;
  const bool has_bias = bias.address().memory == asim::Memory::BT;
  const bool from_bias = !from_zero && (has_bias || p.cmatrixSource);
  const asim::isa::Address row = has_bias    ? bias.address()
                                 : from_bias ? asim::isa::Address{0, asim::Memory::BT}
                                             : asim::isa::Address{};
  asim::issue(asim::isa::Mmad{.c = c,
                              .a = a,
                              .b = b,
                              .bias = row,
                              .dtype = asim::kDtype<U>,
                              .m = p.m,
                              .n = p.n,
                              .k = p.k,
                              .start_from_zero = from_zero,
                              .start_from_bias = from_bias,
                              .k_aligned_to_16 = p.kDirectionAlign,
                              .disable_gemv = p.disableGemv,
                              .unit_flag = p.unitFlag},
              here);
}

template <class T, class U, class = U>
void Mmad(const LocalTensor<T>& c, const LocalTensor<U>& a, const LocalTensor<U>& b, const MmadParams& params,
          asim::Here here = {}) {
  Mmad(c, a, b, LocalTensor<T>(), params, here);
}

enum class CO2Layout : uint8_t { NZ, ROW_MAJOR, COLUMN_MAJOR };

struct FixpipeConfig {
  CO2Layout format = CO2Layout::ROW_MAJOR;
  bool isToUB = false;
};
inline constexpr FixpipeConfig CFG_NZ{CO2Layout::NZ}, CFG_ROW_MAJOR{CO2Layout::ROW_MAJOR},
    CFG_COLUMN_MAJOR{CO2Layout::COLUMN_MAJOR};

struct FixpipeParamsV220 {
  constexpr FixpipeParamsV220(int64_t columns = 0, int64_t rows = 0, int64_t src_stride = 0, int64_t dst_stride = 0,
                              bool relu = false, QuantMode_t mode = NoQuant, uint64_t scale = 0, int64_t matrices = 1,
                              int64_t src_matrix = 0, int64_t dst_matrix = 0, int64_t unit_flag = 0,
                              bool splits = false)
      : nSize(columns),
        mSize(rows),
        srcStride(src_stride),
        dstStride(dst_stride),
        reluEn(relu),
        quantPre(mode),
        deqScalar(scale),
        ndNum(matrices),
        srcNdStride(src_matrix),
        dstNdStride(dst_matrix),
        unitFlag(unit_flag),
        isChannelSplit(splits) {}

  int64_t nSize, mSize, srcStride, dstStride;
  bool reluEn;
  QuantMode_t quantPre;
  uint64_t deqScalar;
  int64_t ndNum, srcNdStride, dstNdStride, unitFlag;
  bool isChannelSplit;
};

struct Nz2NdParams {
  int64_t ndNum = 1, srcNdStride = 0, dstNdStride = 0;
};

struct Nz2DnParams {
  int64_t dnNum = 1, srcNzMatrixStride = 0, dstDnMatrixStride = 0, srcNzC0Stride = 0;
};

template <CO2Layout kLayout = CO2Layout::ROW_MAJOR>
struct FixpipeParamsArch3510 {
  constexpr FixpipeParamsArch3510(int64_t columns = 0, int64_t rows = 0, int64_t src_stride = 0, int64_t dst_stride = 0)
      : nSize(columns), mSize(rows), srcStride(src_stride), dstStride(dst_stride) {}

  int64_t nSize, mSize, srcStride, dstStride;
  QuantMode_t quantPre = NoQuant;
  uint64_t deqScalar = 0;
  bool reluEn = false, isChannelSplit = false;
  int64_t unitFlag = 0, dualDstCtl = 0, subBlockId = 0;
  std::conditional_t<kLayout == CO2Layout::COLUMN_MAJOR, Nz2DnParams, Nz2NdParams> params;
};

template <CO2Layout kLayout = CO2Layout::ROW_MAJOR>
using FixpipeParamsC310 = FixpipeParamsArch3510<kLayout>;

struct DataCopyCO12DstParams {
  constexpr DataCopyCO12DstParams() = default;
  constexpr DataCopyCO12DstParams(int64_t columns, int64_t rows, int64_t dst_stride, int64_t src_stride,
                                  QuantMode_t mode, int64_t relu, bool splits, bool to_rows)
      : nSize(columns),
        mSize(rows),
        dstStride(dst_stride),
        srcStride(src_stride),
        quantPre(mode),
        reluPre(relu),
        channelSplit(splits),
        nz2ndEn(to_rows) {}

  int64_t nSize = 0, mSize = 0, dstStride = 0, srcStride = 0;
  QuantMode_t quantPre = NoQuant;
  int64_t reluPre = 0;
  bool channelSplit = false, nz2ndEn = false;
  int64_t unitFlag = 0, sid = 0;
};

}  // namespace AscendC

namespace ascsim::ascendc {

/// Whether the mode is the one that turns `From` into `To`. The chip never deduces it.
template <class To, class From>
constexpr bool converts(QuantMode_t mode) {
  constexpr bool kFromFloat = std::is_same_v<From, float>;
  const int scalar_mode = mode >= VDEQF16 ? mode - VDEQF16 + DEQF16 : mode;
  if (sizeof(To) == 1) return scalar_mode == (kFromFloat ? QF322B8_PRE : REQ8);
  if (std::is_same_v<To, half>)
    return kFromFloat ? mode == F322F16 || scalar_mode == QF322F16_PRE : scalar_mode == DEQF16;
  if (std::is_same_v<To, bfloat16_t>)
    return kFromFloat ? mode == F322BF16 || scalar_mode == QF322BF16_PRE : scalar_mode == QS322BF16_PRE;
  return std::is_same_v<To, From> && (mode == NoQuant || scalar_mode == QF322F32_PRE);
}

/// The part of a fixpipe that every kind of parameters states alike.
template <class To, class From>
isa::Fixpipe fixpipe(const isa::Address& dst, const isa::Address& src, AscendC::CO2Layout layout, const auto& p,
                     const isa::Address& scales, Here here) {
  using enum isa::MatrixLayout;
  if (!converts<To, From>(p.quantPre)) {
    fail(here, "unsupported", "Fixpipe: quantPre does not name the conversion between these two dtypes",
         "set it, for instance to F322F16");
  }
  const auto scaling = p.quantPre >= VDEQF16  ? isa::Scaling::PerColumn
                       : p.quantPre >= DEQF16 ? isa::Scaling::Scalar
                                              : isa::Scaling::None;
  return {.dst = dst,
          .src = src,
          .dst_dtype = kDtype<To>,
          .src_dtype = kDtype<From>,
          .m = p.mSize,
          .n = p.nSize,
          .src_stride = p.srcStride,
          .dst_stride = p.dstStride,
          .layout = layout == AscendC::CO2Layout::NZ          ? Nz
                    : layout == AscendC::CO2Layout::ROW_MAJOR ? RowMajor
                                                              : ColumnMajor,
          .relu = p.reluEn,
          .channel_split = p.isChannelSplit,
          .scaling = scaling,
          .scale = static_cast<Bits>(p.deqScalar),
          .scales = scales,
          .unit_flag = p.unitFlag};
}

template <class To, class From>
void move_result(const isa::Address& dst, const isa::Address& src, AscendC::FixpipeConfig config,
                 const AscendC::FixpipeParamsV220& p, const isa::Address& scales, Here here) {
  isa::Fixpipe move = fixpipe<To, From>(dst, src, config.format, p, scales, here);
  if (move.layout == isa::MatrixLayout::Nz) {
    move.dst_stride *= isa::block_elements(kDtype<To>);
  } else if (p.ndNum != 1) {
    move.matrices = p.ndNum;
    move.src_matrix_stride = p.srcNdStride * (kArch == Arch::C220 ? 16 : 1);
    move.dst_matrix_stride = p.dstNdStride;
  }
  issue(move, here);
}

template <class To, class From, AscendC::CO2Layout kLayout>
void move_result(isa::Address dst, const isa::Address& src, AscendC::FixpipeConfig /*config*/,
                 const AscendC::FixpipeParamsArch3510<kLayout>& p, const isa::Address& scales, Here here) {
  require_arch(Arch::C310, "FixpipeParamsArch3510", here);
  require_range("dualDstCtl", p.dualDstCtl, 0, dst.memory == Memory::UB ? 2 : 0, here);
  require_range("subBlockId", p.subBlockId, 0, 1, here);
  if (dst.memory == Memory::UB && p.dualDstCtl == 0) dst.sub_block = static_cast<uint8_t>(p.subBlockId);
  isa::Fixpipe move = fixpipe<To, From>(dst, src, kLayout, p, scales, here);
  if constexpr (kLayout == AscendC::CO2Layout::COLUMN_MAJOR) {
    move.matrices = p.params.dnNum;
    move.src_matrix_stride = p.params.srcNzMatrixStride;
    move.dst_matrix_stride = p.params.dstDnMatrixStride;
    move.src_row_stride = p.params.srcNzC0Stride;
  } else if constexpr (kLayout == AscendC::CO2Layout::ROW_MAJOR) {
    move.matrices = p.params.ndNum;
    move.src_matrix_stride = p.params.srcNdStride;
    move.dst_matrix_stride = p.params.dstNdStride;
  }
  if (p.dualDstCtl != 0) {
    // Each vector core gets half of the rows, or of the columns.
    int64_t& side = p.dualDstCtl == 1 ? move.m : move.n;
    const int64_t multiple = p.dualDstCtl == 1 ? 2 : 32;
    if (side % multiple != 0)
      fail(here, "field-overflow", "Fixpipe: {} cannot be split, as it is no multiple of {}", "round it up", side,
           multiple);
    side /= 2;
    issue(move, here);
    move.src = src + 64 * (p.dualDstCtl == 1 ? side : side / 16 * move.src_stride);
    move.dst.sub_block = 1;
  }
  issue(move, here);
}

}  // namespace ascsim::ascendc

namespace AscendC {

template <class T, class U, FixpipeConfig kConfig = CFG_ROW_MAJOR, template <class> class To,
          class Params = FixpipeParamsV220>
  requires asim::AnyTensor<To>
void Fixpipe(const To<T>& dst, const LocalTensor<U>& src, const Params& params, asim::Here here = {}) {
  asim::move_result<T, U>(dst.address(), src, kConfig, params, LocalTensor<uint64_t>(), here);
}

template <class T, class U, FixpipeConfig kConfig = CFG_ROW_MAJOR, template <class> class To,
          class Params = FixpipeParamsV220>
  requires asim::AnyTensor<To> && (!std::is_same_v<Params, asim::Here>)
void Fixpipe(const To<T>& dst, const LocalTensor<U>& src, const LocalTensor<uint64_t>& scales, const Params& params,
             asim::Here here = {}) {
  asim::move_result<T, U>(dst.address(), src, kConfig, params, scales, here);
}

// `DataCopy` out of L0C takes some of its parameters from registers.

inline void SetFixpipeNz2ndFlag(int64_t matrices, int64_t src_stride, int64_t dst_stride) {
  asim::isa::Fixpipe& registers = asim::modes().fixpipe;
  registers.matrices = matrices;
  registers.src_matrix_stride = src_stride;
  registers.dst_matrix_stride = dst_stride;
}

inline void SetFixpipePreQuantFlag(uint64_t scale) { asim::modes().fixpipe.scale = static_cast<asim::Bits>(scale); }

template <class T, bool kSetsRelu = false>
void SetFixPipeConfig(const LocalTensor<T>& scales, bool /*clears_unit_flags*/ = false) {
  static_assert(!kSetsRelu, "the chip takes only scales");
  if (scales.address().memory != asim::Memory::L0C) asim::modes().fixpipe.scales = scales;
}

template <class T>
void SetFixPipeConfig(const LocalTensor<T>& /*reserved*/, const LocalTensor<T>& scales,
                      bool clears_unit_flags = false) {
  SetFixPipeConfig(scales, clears_unit_flags);
}

template <class T, class U, template <class> class To, class Params>
  requires asim::AnyTensor<To> && std::is_same_v<Params, DataCopyCO12DstParams>
void DataCopy(const To<T>& dst, const LocalTensor<U>& src, const Params& p, asim::Here here = {}) {
  const asim::isa::Fixpipe& registers = asim::modes().fixpipe;
  const FixpipeParamsV220 params(p.nSize, p.mSize, p.srcStride, p.dstStride, p.reluPre != 0, p.quantPre,
                                 registers.scale, registers.matrices, registers.src_matrix_stride,
                                 registers.dst_matrix_stride, p.unitFlag, p.channelSplit);
  asim::move_result<T, U>(dst.address(), src, p.nz2ndEn ? CFG_ROW_MAJOR : CFG_NZ, params, registers.scales, here);
}

}  // namespace AscendC
