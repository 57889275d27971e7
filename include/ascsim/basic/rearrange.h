#pragma once

#include "ascsim/basic/vector.h"

namespace AscendC {

struct CopyRepeatParams {
  constexpr CopyRepeatParams(int64_t dst_block = 1, int64_t src_block = 1, int64_t dst_repeat = 8,
                             int64_t src_repeat = 8)
      : dstStride(dst_block), srcStride(src_block), dstRepeatSize(dst_repeat), srcRepeatSize(src_repeat) {}

  int64_t dstStride, srcStride, dstRepeatSize, srcRepeatSize;
};

struct BrcbRepeatParams {
  constexpr BrcbRepeatParams(int64_t block = 1, int64_t repeat = 8) : dstBlkStride(block), dstRepStride(repeat) {}

  int64_t dstBlkStride, dstRepStride;
};

using GatherRepeatParams = BrcbRepeatParams;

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

enum class TransposeType : uint8_t { TRANSPOSE_ND2ND_B16, TRANSPOSE_NCHW2NHWC, TRANSPOSE_NHWC2NCHW };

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

template <class T, bool kSetsMask = true>
void Copy(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Extent extent, asim::Optional repeats = {},
          const CopyRepeatParams& p = {}, asim::Here here = {}) {
  const asim::Form form(extent, repeats, kSetsMask, asim::kDtype<T>, here);
  if (!repeats.is_given || form.lanes.form == asim::isa::Lanes::Form::Mask) {
    return asim::issue(asim::isa::Move{asim::kDtype<T>, form(dst, p.dstStride, p.dstRepeatSize),
                                       form(src, p.srcStride, p.srcRepeatSize), form.lanes},
                       here);
  }
  // In counter mode, each repeat moves that many elements.
  asim::require_range("repeatTime", repeats.value, 0, asim::isa::kMaxRepeats, here);
  for (int64_t repeat = 0; repeat < repeats.value; ++repeat) {
    asim::issue(asim::isa::Move{asim::kDtype<T>,
                                {dst.address() + 32 * repeat * p.dstRepeatSize, p.dstStride, 8 * p.dstStride},
                                {src.address() + 32 * repeat * p.srcRepeatSize, p.srcStride, 8 * p.srcStride},
                                form.lanes},
                here);
  }
}

template <class T>
void Brcb(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t repeats, const BrcbRepeatParams& p,
          asim::Here here = {}) {
  asim::issue(asim::isa::SpreadBlocks{asim::kDtype<T>, {dst, p.dstBlkStride, p.dstRepStride}, src, repeats}, here);
}

template <class T>
void Gather(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint32_t>& offsets, uint32_t base,
            asim::Extent extent, asim::Optional repeats = {}, int64_t repeat_stride = 8, asim::Here here = {}) {
  const asim::Form form(extent, repeats, true, asim::kDtype<T>, here);
  asim::issue(
      asim::isa::Gather{asim::kDtype<T>, form(dst, 1, repeat_stride), src, offsets, form.lanes, base, src.reach()},
      here);
}

template <class T>
void Gatherb(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint32_t>& offsets,
             int64_t repeats, const GatherRepeatParams& p, asim::Here here = {}) {
  asim::issue(
      asim::isa::GatherBlocks{
          {dst, p.dstBlkStride == 0 ? 1 : p.dstBlkStride, p.dstRepStride}, src, offsets, repeats, src.reach()},
      here);
}

template <class T>
void Scatter(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint32_t>& offsets, uint32_t base,
             asim::Extent extent, asim::Optional repeats = {}, int64_t repeat_stride = 8, asim::Here here = {}) {
  const asim::Form form(extent, repeats, true, asim::kDtype<T>, here);
  asim::issue(
      asim::isa::Scatter{asim::kDtype<T>, dst, offsets, form(src, 1, repeat_stride), form.lanes, base, dst.reach()},
      here);
}

/// `pattern` is a tensor of bits, or the number of a built-in pattern.
template <class T, class Pattern = void, class Given>
void GatherMask(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Given& pattern, bool counts, uint32_t mask,
                const GatherMaskParams& p, uint64_t& kept, asim::Here here = {}) {
  asim::isa::Compress compress{.dtype = asim::kDtype<T>,
                               .dst = dst,
                               .src = {src, p.src0BlockStride, p.src0RepeatStride},
                               .repeats = p.repeatTimes,
                               .count = counts ? mask : asim::isa::repeat_elements(asim::kDtype<T>),
                               .dst_bytes = dst.reach()};
  if constexpr (asim::Integer<Given>) {
    asim::require_range("the pattern", pattern, 1, 7, here);
    compress.pattern = pattern;
  } else {
    compress.bits = pattern.address();
    compress.bits_repeat_stride = p.src1RepeatStride;
  }
  kept = asim::issue(compress, here);
}

template <class T>
void Transpose(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Here here = {}) {
  static_assert(sizeof(T) == 2, "this form transposes 16 x 16 elements of two bytes");
  asim::issue(asim::isa::Transpose{asim::kDtype<T>, dst, src}, here);
}

template <class T>
void Transpose(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
               const TransposeParamsExt& p, asim::Here here = {}) {
  asim::isa::Transpose transpose{asim::kDtype<T>, dst, src};
  if (p.transposeType != TransposeType::TRANSPOSE_ND2ND_B16) {
    const int64_t pixels = p.hSize * p.wSize;
    if (pixels * sizeof(T) % 32 != 0) {
      asim::fail(here, "misaligned-local", "Transpose: a plane of {} elements is not a multiple of 32 bytes",
                 "pad the height or the width", pixels);
    }
    const bool to_last = p.transposeType == TransposeType::TRANSPOSE_NCHW2NHWC;
    transpose = {asim::kDtype<T>,          dst, src, p.nSize, to_last ? p.cSize : pixels, to_last ? pixels : p.cSize,
                 asim::scratch_of(scratch)};
  }
  asim::issue(transpose, here);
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
                const LocalTensor<T>& src1, int32_t count, asim::Here here = {}) {
  asim::issue(asim::isa::Interleave{asim::kDtype<T>, dst0, dst1, src0, src1, count}, here);
}

template <class T>
void DeInterleave(const LocalTensor<T>& dst0, const LocalTensor<T>& dst1, const LocalTensor<T>& src0,
                  const LocalTensor<T>& src1, int32_t count, asim::Here here = {}) {
  asim::issue(asim::isa::Interleave{asim::kDtype<T>, dst0, dst1, src0, src1, count, true}, here);
}

template <class T>
void DeInterleave(const LocalTensor<T>& dst0, const LocalTensor<T>& dst1, const LocalTensor<T>& src, int32_t count,
                  asim::Here here = {}) {
  DeInterleave(dst0, dst1, src, src[count / 2], count / 2, here);
}

// Sorting

template <class T>
void Sort32(const LocalTensor<T>& dst, const LocalTensor<T>& scores, const LocalTensor<uint32_t>& indices,
            int64_t repeats, asim::Here here = {}) {
  asim::issue(asim::isa::SortRecords{asim::kDtype<T>, dst, scores, indices, repeats}, here);
}

template <class T>
void MrgSort(const LocalTensor<T>& dst, const MrgSortSrcList<T>& src, const MrgSort4Info& info, asim::Here here = {}) {
  if (info.validBit != 3 && info.validBit != 7 && info.validBit != 15) {
    asim::fail(here, "field-overflow", "MrgSort: validBit is {}", "use 3, 7 or 15", info.validBit);
  }
  const uint16_t* lengths = info.elementLengths;
  asim::modes().merged_counts = asim::issue(
      asim::isa::MergeRecords{asim::kDtype<T>,
                              dst,
                              {src.src1.address(), src.src2.address(), src.src3.address(), src.src4.address()},
                              {lengths[0], lengths[1], lengths[2], lengths[3]},
                              __builtin_popcount(info.validBit),
                              info.repeatTimes,
                              info.ifExhaustedSuspension},
      here);
}

inline void GetMrgSortResult(uint16_t& first, uint16_t& second, uint16_t& third, uint16_t& fourth) {
  asim::Bits counts = asim::modes().merged_counts;
  for (uint16_t* count : {&first, &second, &third, &fourth})
    *count = static_cast<uint16_t>(std::exchange(counts, counts >> 16));
}

}  // namespace AscendC
