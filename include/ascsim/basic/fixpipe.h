#pragma once

// Moving results out of L0C: `Fixpipe`, and `DataCopy` with `DataCopyCO12DstParams`.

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
  QF322FP8_PRE,
  QF322HIF8_PRE,
  QF322HIF8_PRE_HYBRID,
  VDEQF16,
  VQF322B8_PRE,
  VREQ8,
  VQS322BF16_PRE,
  VQF322F16_PRE,
  VQF322BF16_PRE,
  VQF322F32_PRE,
  VQF322FP8_PRE,
  VQF322HIF8_PRE,
  VQF322HIF8_PRE_HYBRID,
};

namespace AscendC {

using ::QuantMode_t;

enum class CO2Layout : uint8_t { NZ, ROW_MAJOR, COLUMN_MAJOR };

struct FixpipeConfig {
  CO2Layout format = CO2Layout::ROW_MAJOR;
  bool isToUB = false, enableFixVal = false;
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

using FixpipeParamsM300 = FixpipeParamsV220;
using FixpipeParamsM310 = FixpipeParamsV220;

struct Nz2NdParams {
  constexpr Nz2NdParams() = default;
  constexpr Nz2NdParams(int64_t matrices, int64_t src_matrix, int64_t dst_matrix)
      : ndNum(matrices), srcNdStride(src_matrix), dstNdStride(dst_matrix) {}
  constexpr Nz2NdParams(bool to_rows, int64_t matrices, int64_t src_matrix, int64_t dst_matrix, int64_t columns)
      : ndNum(matrices), srcNdStride(src_matrix), dstNdStride(dst_matrix), nz2ndEn(to_rows), originalNSize(columns) {}

  int64_t ndNum = 1, srcNdStride = 0, dstNdStride = 0;
  // Only `FixpipeParams` uses these.
  bool nz2ndEn = false;
  int64_t originalNSize = 0;
};

struct QuantParams {
  QuantMode_t quantPre = NoQuant;
  uint64_t deqScalar = 0;
};

/// The first form of the parameters. A burst is one group of 16 columns, and its length is in blocks of the source.
template <class Source = int32_t>
struct FixpipeParams {
  constexpr FixpipeParams(int64_t bursts = 1, int64_t blocks = 1, int64_t src_gap = 0, int64_t dst_gap = 0)
      : cburstNum(bursts), burstLen(blocks), srcStride(src_gap), dstStride(dst_gap) {}

  int64_t cburstNum, burstLen;
  int64_t srcStride;  ///< The gap between bursts, in rows.
  int64_t dstStride;  ///< The gap between bursts in blocks; with `nz2ndEn`, the elements of a row.
  QuantParams quantParams;
  bool reluEn = false;
  Nz2NdParams nz2ndParams;
  int64_t unitFlag = 0;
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
  int64_t unitFlag = 0, sid = 0, clipReluPre = 0, eltWiseOp = 0;
};

}  // namespace AscendC

namespace ascsim::ascendc {

/// Whether the mode is the one that turns `From` into `To`. The chip never deduces it.
template <class To, class From>
constexpr bool converts(QuantMode_t mode) {
  constexpr bool kFromFloat = std::is_same_v<From, float>;
  const int scalar_mode = mode >= VDEQF16 ? mode - VDEQF16 + DEQF16 : mode;
  if (std::is_same_v<To, hifloat8_t>) return scalar_mode == QF322HIF8_PRE || scalar_mode == QF322HIF8_PRE_HYBRID;
  if (is_narrow_float(kDtype<To>)) return scalar_mode == QF322FP8_PRE;
  if (sizeof(To) == 1) return scalar_mode == (kFromFloat ? QF322B8_PRE : REQ8);
  if (std::is_same_v<To, half>)
    return kFromFloat ? mode == F322F16 || scalar_mode == QF322F16_PRE : scalar_mode == DEQF16;
  if (std::is_same_v<To, bfloat16_t>)
    return kFromFloat ? mode == F322BF16 || scalar_mode == QF322BF16_PRE : scalar_mode == QS322BF16_PRE;
  return std::is_same_v<To, From> && (mode == NoQuant || scalar_mode == QF322F32_PRE);
}

/// Published kernels keep their sums in a tensor that was never given an address, which the chip takes as 0.
inline isa::Address in_l0c(const isa::Address& sums, Here here) {
  if (sums.offset != isa::kUnallocated) return sums;
  remark(here, false, "suspect-call", "the tensor of sums was never allocated, so it is taken as the start of L0C",
         "allocate it in TPosition::CO1");
  return {0, Memory::L0C};
}

/// An instruction with the fields that all the parameter structs share.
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
  if (dst.memory == Memory::GM && modes().atomic != isa::Atomic::None && modes().atomic_dtype != kDtype<To>) {
    fail(here, "unsupported", "Fixpipe: atomic writes are on for another dtype than that of the destination",
         "give SetAtomicAdd the dtype of the destination");
  }
  return {.dst = dst,
          .src = in_l0c(src, here),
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
          .channel_split = p.isChannelSplit && dst.memory == Memory::GM,
          .scaling = scaling,
          .scale = static_cast<Bits>(p.deqScalar),
          .scales = scales,
          .unit_flag = p.unitFlag,
          .rounds_hybrid = p.quantPre == QF322HIF8_PRE_HYBRID || p.quantPre == VQF322HIF8_PRE_HYBRID};
}

/// The unit of `FixpipeParamsV220::srcNdStride`, in rows of 16 elements.
inline constexpr int64_t kMatrixStrideRows = ByArch{16, 1}[kArch];

template <class To, class From>
void move_result(const isa::Address& dst, const isa::Address& src, AscendC::CO2Layout layout,
                 const AscendC::FixpipeParamsV220& p, const isa::Address& scales, Here here) {
  if (dst.memory == Memory::L1 && !has(kArch, cap::kResultLayoutsInL1)) layout = AscendC::CO2Layout::NZ;
  isa::Fixpipe move = fixpipe<To, From>(dst, src, layout, p, scales, here);
  if (move.layout == isa::MatrixLayout::Nz) {
    require_range("dstStride", p.dstStride, 0, UINT32_MAX, here);
    move.dst_stride *= isa::block_elements(kDtype<To>);
  } else if (p.ndNum != 1) {
    require_range("srcNdStride", p.srcNdStride, 0, ByArch{512, 65535}[kArch], here);
    move.matrices = p.ndNum;
    move.src_matrix_stride = p.srcNdStride * kMatrixStrideRows;
    move.dst_matrix_stride = p.dstNdStride;
  }
  issue(move, here);
}

template <class To, class From, class Source>
void move_result(const isa::Address& dst, const isa::Address& src, AscendC::CO2Layout /*layout*/,
                 const AscendC::FixpipeParams<Source>& p, const isa::Address& scales, Here here) {
  using enum AscendC::CO2Layout;
  for (const int64_t field : {p.cburstNum, p.burstLen, p.srcStride}) require_range("a field", field, 0, 65535, here);
  const AscendC::Nz2NdParams& to_rows = p.nz2ndParams;
  const int64_t rows = p.burstLen * isa::kBlockBytes / (16 * int64_t{sizeof(From)});
  const int64_t burst_blocks = rows * (sizeof(To) == 1 ? 32 : 16 * int64_t{sizeof(To)}) / isa::kBlockBytes;
  const AscendC::FixpipeParamsV220 params(
      to_rows.nz2ndEn && to_rows.originalNSize != 0 ? to_rows.originalNSize : 16 * p.cburstNum, rows,
      rows + p.srcStride, p.dstStride + (to_rows.nz2ndEn ? 0 : burst_blocks), p.reluEn, p.quantParams.quantPre,
      p.quantParams.deqScalar, to_rows.ndNum, to_rows.srcNdStride * 16 / kMatrixStrideRows, to_rows.dstNdStride,
      p.unitFlag);
  move_result<To, From>(dst, src, to_rows.nz2ndEn ? ROW_MAJOR : NZ, params, scales, here);
}

template <class To, class From, AscendC::CO2Layout kLayout>
void move_result(isa::Address dst, const isa::Address& src, AscendC::CO2Layout layout,
                 const AscendC::FixpipeParamsArch3510<kLayout>& p, const isa::Address& scales, Here here) {
  require(cap::kFixpipeParamsArch3510, here);
  if (layout != kLayout) {
    fail(here, "unsupported", "Fixpipe: the config and the parameters name different layouts",
         "give both the same one");
  }
  require_range("dualDstCtl", p.dualDstCtl, 0, 2, here);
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
  if (dst.memory == Memory::UB && p.dualDstCtl != 0) {
    if (p.quantPre != NoQuant || p.reluEn || kLayout == AscendC::CO2Layout::COLUMN_MAJOR) {
      fail(here, "unsupported", "Fixpipe: dualDstCtl excludes conversion, ReLU and column-major output",
           "use one Fixpipe for each subBlockId");
    }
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

template <class To, class From>
void fixpipe_call(const isa::Address& dst, const isa::Address& src, AscendC::FixpipeConfig config, const auto& params,
                  const isa::Address& scales, Here here) {
  if (has(kArch, cap::kPathL0cToUb) && dst.memory != Memory::GM && config.isToUB != (dst.memory == Memory::UB)) {
    fail(here, "unsupported", "Fixpipe: isToUB of the config does not match the memory of the destination",
         "set isToUB for a tensor in UB, and only then");
  }
  move_result<To, From>(dst, src, config.format, params, scales, here);
}

}  // namespace ascsim::ascendc

namespace AscendC {

/// Scales for each column are those of `SetFixPipeConfig`.
template <class T, class U, FixpipeConfig kConfig = CFG_ROW_MAJOR, template <class> class To,
          class Params = FixpipeParamsV220>
  requires asim::AnyTensor<To>
void Fixpipe(const To<T>& dst, const LocalTensor<U>& src, const Params& params, asim::Here here = {}) {
  asim::fixpipe_call<T, U>(dst.address(), src, kConfig, params, asim::modes().result_copy.scales, here);
}

template <class T, class U, FixpipeConfig kConfig = CFG_ROW_MAJOR, template <class> class To,
          class Params = FixpipeParamsV220>
  requires asim::AnyTensor<To> && (!std::is_same_v<Params, asim::Here>)
void Fixpipe(const To<T>& dst, const LocalTensor<U>& src, const LocalTensor<uint64_t>& scales, const Params& params,
             asim::Here here = {}) {
  if (scales.memory() != asim::Memory::L1)
    asim::fail(here, "unsupported", "Fixpipe: the scales must be in L1", "copy them to a tensor at TPosition::C1");
  asim::fixpipe_call<T, U>(dst.address(), src, kConfig, params, scales, here);
}

// `DataCopy` out of L0C takes some of its parameters from registers.

inline void SetFixpipeNz2ndFlag(int64_t matrices, int64_t src_stride, int64_t dst_stride) {
  asim::ResultCopyState& state = asim::modes().result_copy;
  state.has_matrices = true;
  state.matrices = matrices;
  state.src_matrix_stride = src_stride;
  state.dst_matrix_stride = dst_stride;
}

inline void SetFixpipePreQuantFlag(uint64_t scale) {
  asim::modes().result_copy.has_scale = true;
  asim::modes().result_copy.scale = scale;
}

/// A tensor in L0C sets no scales: that form only clears the unit flags.
template <class T, bool kSetsRelu = false>
void SetFixPipeConfig(const LocalTensor<T>& scales, bool /*clears_unit_flags*/ = false, asim::Here here = {}) {
  static_assert(!kSetsRelu, "the chip takes only scales");
  if (scales.memory() == asim::Memory::L0C) return;
  if (scales.memory() != asim::Memory::FB) {
    asim::fail(here, "unsupported", "SetFixPipeConfig: the scales must be in the fixpipe buffer",
               "copy them to a tensor at TPosition::C2PIPE2GM");
  }
  asim::modes().result_copy.scales = scales;
}

template <class T>
void SetFixPipeConfig(const LocalTensor<T>& /*reserved*/, const LocalTensor<T>& scales, bool clears_unit_flags = false,
                      asim::Here here = {}) {
  SetFixPipeConfig(scales, clears_unit_flags, here);
}

template <class T, class U, template <class> class To, class Params>
  requires asim::AnyTensor<To> && std::is_same_v<Params, DataCopyCO12DstParams>
void DataCopy(const To<T>& dst, const LocalTensor<U>& src, const Params& p, asim::Here here = {}) {
  const asim::ResultCopyState& state = asim::modes().result_copy;
  asim::require_range("reluPre", p.reluPre, 0, 1, here);
  if (p.clipReluPre != 0 || p.eltWiseOp != 0)
    asim::fail(here, "unsupported", "DataCopy: these chips do not have clipReluPre or eltWiseOp", "leave them at 0");
  if (p.nz2ndEn && dst.address().memory == asim::Memory::GM && !state.has_matrices)
    asim::fail(here, "unsupported", "DataCopy: nz2ndEn reads a register that is not set",
               "call SetFixpipeNz2ndFlag first");
  if (p.quantPre >= DEQF16 && p.quantPre < VDEQF16 && !state.has_scale) {
    asim::fail(here, "unsupported", "DataCopy: this quantPre reads a scale that is not set",
               "call SetFixpipePreQuantFlag first");
  }
  const FixpipeParamsV220 params(p.nSize, p.mSize, p.srcStride, p.dstStride, p.reluPre != 0, p.quantPre, state.scale,
                                 state.matrices, state.src_matrix_stride, state.dst_matrix_stride, p.unitFlag,
                                 p.channelSplit);
  asim::move_result<T, U>(dst.address(), src, p.nz2ndEn ? CO2Layout::ROW_MAJOR : CO2Layout::NZ, params, state.scales,
                          here);
}

}  // namespace AscendC
