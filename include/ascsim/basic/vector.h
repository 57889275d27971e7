#pragma once

// The element-wise calls whose overloads are irregular, and those that fill or convert a tensor.

#include "ascsim/basic/elementwise.h"

namespace ascsim::ascendc {

template <class T, class U>
inline constexpr bool kCanAccumulate = std::is_same_v<T, U> || (std::is_same_v<T, float> && std::is_same_v<U, half>);

template <class T, class U>
void multiply_add(const LocalTensor<T>& dst, const LocalTensor<U>& a, const LocalTensor<U>& b,
                  const vector::Extent& extent, const BinaryRepeatParams& params, Here here) {
  static_assert(kCanAccumulate<T, U>, "the sources have the dtype of dst, or are half where dst is float");
  binary(VectorOp::MulAddDst, dst, a, b, extent, params, {}, here);
}

template <class T, class U>
void axpy(const LocalTensor<T>& dst, const LocalTensor<U>& src, U scalar, const vector::Extent& extent,
          const UnaryRepeatParams& p, Here here) {
  static_assert(kCanAccumulate<T, U>, "src has the dtype of dst, or is half where dst is float");
  vector::elementwise(VectorOp::MulAddDst, strided(dst, p.dstBlkStride, p.dstRepStride),
                      strided(src, p.srcBlkStride, p.srcRepStride), TensorOrScalar<T>(scalar).operand(), extent, {},
                      here);
}

template <class T, class U>
void shift_by_tensor(VectorOp op, const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<U>& shifts,
                     int64_t count, Here here) {
  static_assert(sizeof(T) == sizeof(U), "the shifts are as wide as the elements");
  binary(op, dst, src, shifts.template ReinterpretCast<T>(), by_count(count), {}, {}, here);
}

template <class T>
void create_indices(const vector::Operand& dst, T first, const vector::Extent& extent, Here here) {
  const vector::ActiveLanes active(extent, kDtype<T>, here);
  issue(isa::Iota{kDtype<T>, active.destination(dst), active.lanes(), bits_of(first)}, here);
}

}  // namespace ascsim::ascendc

namespace AscendC {

// Multiplying and adding

template <class T, class U>
void MulAddDst(const LocalTensor<T>& dst, const LocalTensor<U>& a, const LocalTensor<U>& b, int64_t count,
               asim::Here here = {}) {
  asim::multiply_add(dst, a, b, asim::by_count(count), {}, here);
}

template <class T, class U, bool kSetsMask = true>
void MulAddDst(const LocalTensor<T>& dst, const LocalTensor<U>& a, const LocalTensor<U>& b, asim::Mask mask,
               int64_t repeats, const BinaryRepeatParams& params, asim::Here here = {}) {
  asim::multiply_add(dst, a, b, asim::by_mask(mask, repeats, kSetsMask), params, here);
}

template <class T, class U>
void Axpy(const LocalTensor<T>& dst, const LocalTensor<U>& src, asim::Scalar<U> scalar, int64_t count,
          asim::Here here = {}) {
  asim::axpy(dst, src, scalar, asim::by_count(count), {}, here);
}

template <class T, class U, bool kSetsMask = true>
void Axpy(const LocalTensor<T>& dst, const LocalTensor<U>& src, asim::Scalar<U> scalar, asim::Mask mask,
          int64_t repeats, const UnaryRepeatParams& params, asim::Here here = {}) {
  asim::axpy(dst, src, scalar, asim::by_mask(mask, repeats, kSetsMask), params, here);
}

/// The older name of `MulAddRelu`.
template <class T>
void FusedMulAddRelu(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, int64_t count,
                     asim::Here here = {}) {
  MulAddRelu(dst, a, b, count, here);
}

template <class T, bool kSetsMask = true>
void FusedMulAddRelu(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, asim::Mask mask,
                     int64_t repeats, const BinaryRepeatParams& params, asim::Here here = {}) {
  MulAddRelu<T, kSetsMask>(dst, a, b, mask, repeats, params, here);
}

// Shifting

template <class T, class U>
void ShiftLeft(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<U>& shifts, int64_t count,
               asim::Here here = {}) {
  asim::shift_by_tensor(asim::VectorOp::ShiftLeft, dst, src, shifts, count, here);
}

template <class T, class U>
void ShiftRight(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<U>& shifts, int64_t count,
                asim::Here here = {}) {
  asim::shift_by_tensor(asim::VectorOp::ShiftRight, dst, src, shifts, count, here);
}

template <class T, bool kSetsMask = true>
void ShiftRight(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Scalar<T> shift, asim::Mask mask,
                int64_t repeats, const UnaryRepeatParams& params, bool rounds, asim::Here here = {}) {
  asim::with_scalar(asim::VectorOp::ShiftRight, dst, src, shift, asim::by_mask(mask, repeats, kSetsMask), params,
                    {.rounds_shift = rounds}, here);
}

// Filling

/// Given a tensor, the 950 repeats its first element.
template <class T>
void Duplicate(const LocalTensor<T>& dst, asim::Either<T> value, int64_t count, asim::Here here = {}) {
  asim::vector::Operand to = asim::strided(dst);
  to.dtype = asim::kMovedDtype<T>;
  asim::vector::duplicate(to, value.operand(), asim::by_count(asim::moved_count<T>(count, here)), here);
}

template <class T, bool kSetsMask = true>
void Duplicate(const LocalTensor<T>& dst, asim::Scalar<T> value, asim::Mask mask, int64_t repeats, int64_t block_stride,
               int64_t repeat_stride, asim::Here here = {}) {
  asim::vector::duplicate(asim::strided(dst, block_stride, repeat_stride), asim::Either<T>(value).operand(),
                          asim::by_mask(mask, repeats, kSetsMask), here);
}

template <class T>
void CreateVecIndex(const LocalTensor<T>& dst, asim::Scalar<T> first, int64_t count, asim::Here here = {}) {
  asim::create_indices(asim::strided(dst), first, asim::by_count(count), here);
}

template <class T>
void CreateVecIndex(const LocalTensor<T>& dst, asim::Scalar<T> first, asim::Mask mask, int64_t repeats,
                    int64_t block_stride, int64_t repeat_stride, asim::Here here = {}) {
  asim::create_indices(asim::strided(dst, block_stride, repeat_stride), first, asim::by_mask(mask, repeats), here);
}

// Converting

inline void SetDeqScale(half scale) {
  asim::modes().dequantise_scale = asim::bits_of(scale);
  asim::modes().has_dequantise_scale = true;
}

template <class T, class U>
void Cast(const LocalTensor<T>& dst, const LocalTensor<U>& src, RoundMode mode, int64_t count, asim::Here here = {}) {
  asim::vector::cast(asim::strided(dst), asim::strided(src), static_cast<int>(mode), asim::by_count(count), here);
}

template <class T, class U, bool kSetsMask = true>
void Cast(const LocalTensor<T>& dst, const LocalTensor<U>& src, RoundMode mode, asim::Mask mask, int64_t repeats,
          const UnaryRepeatParams& p, asim::Here here = {}) {
  asim::vector::cast(asim::strided(dst, p.dstBlkStride, p.dstRepStride),
                     asim::strided(src, p.srcBlkStride, p.srcRepStride), static_cast<int>(mode),
                     asim::by_mask(mask, repeats, kSetsMask), here);
}

}  // namespace AscendC
