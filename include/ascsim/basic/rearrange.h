#pragma once

#include "ascsim/basic/vector.h"

namespace ascsim::ascendc {

inline void require_even(int64_t count, Here here) {
  if (count % 2 != 0) fail(here, "field-overflow", "the count is {}, but must be even", "round it up", count);
}

}  // namespace ascsim::ascendc

namespace AscendC {

struct CopyRepeatParams {
  constexpr CopyRepeatParams(int64_t dst_block = 0, int64_t src_block = 0, int64_t dst_repeat = 8,
                             int64_t src_repeat = 8)
      : dstStride(dst_block), srcStride(src_block), dstRepeatSize(dst_repeat), srcRepeatSize(src_repeat) {}

  int64_t dstStride, srcStride, dstRepeatSize, srcRepeatSize;
};

struct BrcbRepeatParams {
  constexpr BrcbRepeatParams(int64_t block = 1, int64_t repeat = 8) : dstBlkStride(block), dstRepStride(repeat) {}

  int64_t dstBlkStride, dstRepStride;
  // These chips ignore these.
  uint32_t blockNumber = 8;
  uint8_t src0BlkStride = 1, src1BlkStride = 1, src0RepStride = 8, src1RepStride = 8;
  bool repeatStrideMode = false, strideSizeMode = false;
};

using GatherRepeatParams = BrcbRepeatParams;

enum class GatherMaskMode : uint8_t { VERSION_V1, VERSION_V2 };

struct GatherMaskParams {
  constexpr GatherMaskParams(int64_t block = 1, int64_t repeats = 0, int64_t src_repeat = 8, int64_t bits_repeat = 8)
      : src0BlockStride(block), repeatTimes(repeats), src0RepeatStride(src_repeat), src1RepeatStride(bits_repeat) {}

  int64_t src0BlockStride, repeatTimes, src0RepeatStride, src1RepeatStride;
};

struct TransDataTo5HDParams {
  constexpr TransDataTo5HDParams(bool dst_high = false, bool src_high = false, int64_t repeats = 1,
                                 int64_t dst_repeat = 0, int64_t src_repeat = 0)
      : dstHighHalf(dst_high),
        srcHighHalf(src_high),
        repeatTimes(repeats),
        dstRepStride(dst_repeat),
        srcRepStride(src_repeat) {}

  bool dstHighHalf, srcHighHalf;
  int64_t repeatTimes, dstRepStride, srcRepStride;
};

enum class TransposeType : uint8_t {
  TRANSPOSE_TYPE_NONE,
  TRANSPOSE_NZ2ND_0213,
  TRANSPOSE_NZ2NZ_0213,
  TRANSPOSE_NZ2NZ_012_WITH_N,
  TRANSPOSE_NZ2ND_012_WITH_N,
  TRANSPOSE_NZ2ND_012_WITHOUT_N,
  TRANSPOSE_NZ2NZ_012_WITHOUT_N,
  TRANSPOSE_ND2ND_ONLY,
  TRANSPOSE_ND_UB_GM,
  TRANSPOSE_GRAD_ND_UB_GM,
  TRANSPOSE_ND2ND_B16,
  TRANSPOSE_NCHW2NHWC,
  TRANSPOSE_NHWC2NCHW,
  TRANSPOSE_ND2ND_021,
  TRANSPOSE_ND2ND_102,
  TRANSPOSE_ND2ND_210,
  TRANSPOSE_ND2NZ_WITH_INTLV,
};

struct TransposeParamsExt {
  constexpr TransposeParamsExt(int64_t n = 0, int64_t c = 0, int64_t h = 0, int64_t w = 0,
                               TransposeType type = TransposeType::TRANSPOSE_ND2ND_B16)
      : nSize(n), cSize(c), hSize(h), wSize(w), transposeType(type) {}

  int64_t nSize, cSize, hSize, wSize;
  TransposeType transposeType;
};

template <class T>
struct MrgSortSrcList {
  MrgSortSrcList(const LocalTensor<T>& a = {}, const LocalTensor<T>& b = {}, const LocalTensor<T>& c = {},
                 const LocalTensor<T>& d = {})
      : src1(a), src2(b), src3(c), src4(d) {}

  LocalTensor<T> src1, src2, src3, src4;
};

struct MrgSort4Info {
  MrgSort4Info() = default;
  MrgSort4Info(const uint16_t lengths[4], bool stops, uint16_t valid, uint16_t repeats)
      : elementLengths{lengths[0], lengths[1], lengths[2], lengths[3]},
        ifExhaustedSuspension(stops),
        validBit(valid),
        repeatTimes(repeats) {}

  uint16_t elementLengths[4] = {};
  bool ifExhaustedSuspension = false;
  uint16_t validBit = 0, repeatTimes = 1;
};

template <class T, bool = true>
void Copy(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count, asim::Here here = {}) {
  asim::require(asim::cap::kCopyByCount, here);
  asim::issue(
      asim::isa::Move{asim::kMovedDtype<T>, {dst.address()}, {src.address()}, {asim::moved_count<T>(count, here)}},
      here);
}

template <class T, bool kSetsMask = true>
void Copy(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Mask mask, int64_t repeats,
          const CopyRepeatParams& p, asim::Here here = {}) {
  asim::vector::copy(asim::strided(dst, p.dstStride, p.dstRepeatSize), asim::strided(src, p.srcStride, p.srcRepeatSize),
                     asim::by_mask(mask, repeats, kSetsMask), here);
}

template <class T>
void Brcb(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t repeats, const BrcbRepeatParams& p,
          asim::Here here = {}) {
  asim::vector::spread_blocks(asim::strided(dst, p.dstBlkStride, p.dstRepStride), src.address(), repeats, here);
}

template <class T>
void Gather(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint32_t>& offsets, uint32_t base,
            int64_t count, asim::Here here = {}) {
  asim::vector::gather(asim::strided(dst), src.address(), src.reach(), offsets.address(), base, asim::by_count(count),
                       here);
}

template <class T>
void Gather(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint32_t>& offsets, uint32_t base,
            asim::Mask mask, int64_t repeats, int64_t repeat_stride, asim::Here here = {}) {
  asim::vector::gather(asim::strided(dst, 1, repeat_stride), src.address(), src.reach(), offsets.address(), base,
                       asim::by_mask(mask, repeats), here);
}

template <class T>
void Gatherb(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint32_t>& offsets,
             int64_t repeats, const GatherRepeatParams& p, asim::Here here = {}) {
  asim::issue(asim::isa::GatherBlocks{.dst = {dst.address(), p.dstBlkStride == 0 ? 1 : p.dstBlkStride, p.dstRepStride},
                                      .src = src.address(),
                                      .offsets = offsets.address(),
                                      .repeats = repeats,
                                      .src_bytes = src.reach(),
                                      .dtype = asim::kDtype<T>},
              here);
}

template <class T>
void Scatter(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint32_t>& offsets, uint32_t base,
             int64_t count, asim::Here here = {}) {
  asim::vector::scatter(dst.address(), dst.reach(), asim::strided(src), offsets.address(), base, asim::by_count(count),
                        here);
}

template <class T>
void Scatter(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint32_t>& offsets, uint32_t base,
             asim::Mask mask, int64_t repeats, int64_t repeat_stride, asim::Here here = {}) {
  asim::vector::scatter(dst.address(), dst.reach(), asim::strided(src, 1, repeat_stride), offsets.address(), base,
                        asim::by_mask(mask, repeats), here);
}

/// Keeps the elements whose bit is set. The vendor reserves the mode, and it changes nothing.
template <class T, class U, GatherMaskMode = GatherMaskMode::VERSION_V2>
void GatherMask(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<U>& bits, bool is_by_count,
                uint32_t count, const GatherMaskParams& p, uint64_t& kept, asim::Here here = {}) {
  kept = asim::vector::compress({.dtype = asim::kDtype<T>,
                                 .dst = dst.address(),
                                 .src = {src.address(), p.src0BlockStride, p.src0RepeatStride},
                                 .repeats = p.repeatTimes,
                                 .count = is_by_count ? count : asim::isa::repeat_elements(asim::kDtype<T>),
                                 .bits = bits.address(),
                                 .bits_repeat_stride = p.src1RepeatStride,
                                 .dst_bytes = dst.reach()},
                                here);
}

/// Keeps the elements of a built-in pattern.
template <class T, GatherMaskMode = GatherMaskMode::VERSION_V2>
void GatherMask(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t pattern, bool is_by_count, uint32_t count,
                const GatherMaskParams& p, uint64_t& kept, asim::Here here = {}) {
  asim::require_range("the pattern", pattern, 1, 7, here);
  kept = asim::vector::compress({.dtype = asim::kDtype<T>,
                                 .dst = dst.address(),
                                 .src = {src.address(), p.src0BlockStride, p.src0RepeatStride},
                                 .repeats = p.repeatTimes,
                                 .count = is_by_count ? count : asim::isa::repeat_elements(asim::kDtype<T>),
                                 .pattern = pattern,
                                 .dst_bytes = dst.reach()},
                                here);
}

/// One matrix of 16 x 16 elements.
template <class T>
void Transpose(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Here here = {}) {
  asim::issue(asim::isa::Transpose{asim::kDtype<T>, dst.address(), src.address()}, here);
}

template <class T>
void Transpose(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
               const TransposeParamsExt& p, asim::Here here = {}) {
  using enum TransposeType;
  if (p.transposeType == TRANSPOSE_TYPE_NONE) return;
  if (p.transposeType == TRANSPOSE_ND2ND_B16) {
    if (!std::is_same_v<T, uint16_t>) asim::require(asim::cap::kExtendedTransposeOfAnyHalves, here);
    return Transpose(dst, src, here);
  }
  if (p.transposeType != TRANSPOSE_NCHW2NHWC && p.transposeType != TRANSPOSE_NHWC2NCHW) {
    asim::fail(here, "unsupported", "Transpose does not take this transposeType",
               "use TRANSPOSE_ND2ND_B16, TRANSPOSE_NCHW2NHWC or TRANSPOSE_NHWC2NCHW");
  }
  asim::vector::change_layout(asim::kMovedDtype<T>, dst.address(), src.address(), scratch.address(),
                              {p.nSize, p.cSize, p.hSize, p.wSize}, p.transposeType == TRANSPOSE_NCHW2NHWC, here);
}

/// Each list holds tensors, or the addresses that `GetPhyAddr` gives.
template <class T = void, class Block>
void TransDataTo5HD(const Block dst[16], const Block src[16], const TransDataTo5HDParams& p, asim::Here here = {}) {
  asim::isa::TransposeBlocks transpose{.repeats = p.repeatTimes,
                                       .dst_repeat_stride = p.dstRepStride,
                                       .src_repeat_stride = p.srcRepStride,
                                       .dst_high_half = p.dstHighHalf,
                                       .src_high_half = p.srcHighHalf};
  for (int i = 0; i < 16; ++i) {
    if constexpr (std::is_integral_v<Block>) {
      transpose.dtype = asim::kDtype<T>;
      transpose.dst[i] = asim::local_address(asim::Memory::UB, dst[i]);
      transpose.src[i] = asim::local_address(asim::Memory::UB, src[i]);
    } else {
      transpose.dtype = asim::kDtype<typename Block::PrimType>;
      transpose.dst[i] = dst[i];
      transpose.src[i] = src[i];
    }
  }
  asim::issue(transpose, here);
}

/// The lists of addresses are themselves in UB.
template <class T>
void TransDataTo5HD(const LocalTensor<uint64_t>& dst, const LocalTensor<uint64_t>& src,
                    const TransDataTo5HDParams& params, asim::Here here = {}) {
  uint64_t lists[2][16];
  for (int i = 0; i < 32; ++i) lists[i / 16][i % 16] = (i < 16 ? dst : src).GetValue(i % 16, here);
  TransDataTo5HD<T>(lists[0], lists[1], params, here);
}

template <class T>
void Interleave(const LocalTensor<T>& dst0, const LocalTensor<T>& dst1, const LocalTensor<T>& src0,
                const LocalTensor<T>& src1, int64_t count, asim::Here here = {}) {
  asim::require_even(count, here);
  asim::issue(asim::isa::Interleave{asim::kDtype<T>, dst0, dst1, src0, src1, count}, here);
}

template <class T>
void DeInterleave(const LocalTensor<T>& dst0, const LocalTensor<T>& dst1, const LocalTensor<T>& src0,
                  const LocalTensor<T>& src1, int64_t count, asim::Here here = {}) {
  asim::require_even(count, here);
  asim::issue(asim::isa::Interleave{asim::kDtype<T>, dst0, dst1, src0, src1, count, true}, here);
}

template <class T>
void DeInterleave(const LocalTensor<T>& dst0, const LocalTensor<T>& dst1, const LocalTensor<T>& src, int64_t count,
                  asim::Here here = {}) {
  asim::require_even(count, here);
  asim::issue(asim::isa::Interleave{asim::kDtype<T>, dst0, dst1, src, src[count / 2], count / 2, true}, here);
}

// Sorting

template <class T>
void Sort32(const LocalTensor<T>& dst, const LocalTensor<T>& scores, const LocalTensor<uint32_t>& indices,
            int64_t repeats, asim::Here here = {}) {
  asim::issue(asim::isa::SortRecords{asim::kDtype<T>, dst, scores, indices, repeats}, here);
}

template <class T>
void MrgSort(const LocalTensor<T>& dst, const MrgSortSrcList<T>& src, const MrgSort4Info& info, asim::Here here = {}) {
  const uint16_t* lengths = info.elementLengths;
  asim::vector::merge({.dtype = asim::kDtype<T>,
                       .dst = dst.address(),
                       .src = {src.src1.address(), src.src2.address(), src.src3.address(), src.src4.address()},
                       .lengths = {lengths[0], lengths[1], lengths[2], lengths[3]},
                       .repeats = info.repeatTimes,
                       .stops_when_one_ends = info.ifExhaustedSuspension},
                      info.validBit, here);
}

inline void GetMrgSortResult(uint16_t& first, uint16_t& second, uint16_t& third, uint16_t& fourth,
                             asim::Here here = {}) {
  asim::vector::wait_for_vector_pipe(here);
  asim::Bits counts = asim::modes().merged_counts;
  for (uint16_t* count : {&first, &second, &third, &fourth})
    *count = static_cast<uint16_t>(std::exchange(counts, counts >> 16));
}

}  // namespace AscendC
