#pragma once

// The vendor's inner names for some calls, which take pointers to UB. No page has them, but public kernels use them.

#include "ascsim/basic/rearrange.h"

namespace ascsim::ascendc {

template <class T>
vector::Operand pointed_at(const T* start, int64_t block_stride = 1, int64_t repeat_stride = 8) {
  return {vector::Operand::Kind::Tensor, kDtype<T>, pointed_in(Memory::UB, start), block_stride, repeat_stride};
}

}  // namespace ascsim::ascendc

namespace AscendC {

template <class T>
void DuplicateImpl(T* dst, asim::Scalar<T> value, int64_t count, asim::Here here = {}) {
  asim::vector::duplicate(asim::pointed_at(dst), asim::Either<T>(value).operand(), asim::by_count(count), here);
}

template <class T, bool kSetsMask = true>
void DuplicateImpl(T* dst, asim::Scalar<T> value, asim::Mask mask, int64_t repeats, int64_t block_stride,
                   int64_t repeat_stride, asim::Here here = {}) {
  asim::vector::duplicate(asim::pointed_at(dst, block_stride, repeat_stride), asim::Either<T>(value).operand(),
                          asim::by_mask(mask, repeats, kSetsMask), here);
}

template <class T, class U>
void CastImpl(T* dst, U* src, RoundMode mode, int64_t count, asim::Here here = {}) {
  asim::vector::cast(asim::pointed_at(dst), asim::pointed_at(src), static_cast<int>(mode), asim::by_count(count), here);
}

template <class T, class U, bool kSetsMask = true>
void CastImpl(T* dst, U* src, RoundMode mode, asim::Mask mask, int64_t repeats, const UnaryRepeatParams& p,
              asim::Here here = {}) {
  asim::vector::cast(asim::pointed_at(dst, p.dstBlkStride, p.dstRepStride),
                     asim::pointed_at(src, p.srcBlkStride, p.srcRepStride), static_cast<int>(mode),
                     asim::by_mask(mask, repeats, kSetsMask), here);
}

template <class T>
void TransDataTo5HDImpl(const uint64_t dst[16], const uint64_t src[16], const TransDataTo5HDParams& params,
                        asim::Here here = {}) {
  TransDataTo5HD<T>(dst, src, params, here);
}

template <class T>
void TransDataTo5HDImpl(T* const dst[16], T* const src[16], const TransDataTo5HDParams& params, asim::Here here = {}) {
  uint64_t lists[2][16];
  for (int i = 0; i < 16; ++i) {
    lists[0][i] = reinterpret_cast<uintptr_t>(dst[i]);
    lists[1][i] = reinterpret_cast<uintptr_t>(src[i]);
  }
  TransDataTo5HD<T>(lists[0], lists[1], params, here);
}

}  // namespace AscendC
