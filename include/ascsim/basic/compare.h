#pragma once

#include "ascsim/basic/vector.h"

namespace AscendC {

/// In the order of `CompareOp`.
enum class CMPMODE : uint8_t { LT, GT, EQ, LE, GE, NE };
enum class SELMODE : uint8_t { VSEL_CMPMASK_SPR, VSEL_TENSOR_SCALAR_MODE, VSEL_TENSOR_TENSOR_MODE };

}  // namespace AscendC

namespace ascsim::ascendc {

/// The dtype of whichever operand is a tensor.
template <class T, class Other>
T element_of(const LocalTensor<T>&, const Other&);
template <class T>
T element_of(const Number auto&, const LocalTensor<T>&);

template <class T>
void compare(AscendC::CMPMODE mode, const isa::Address* bits, const LocalTensor<T>& a, const LocalTensor<T>& b,
             const vector::Extent& extent, const BinaryRepeatParams& p, Here here) {
  vector::compare(static_cast<CompareOp>(mode), bits, strided(a, p.src0BlkStride, p.src0RepStride),
                  strided(b, p.src1BlkStride, p.src1RepStride), extent, -1, here);
}

template <class A, class B>
void compare_with_scalar(AscendC::CMPMODE mode, const isa::Address& bits, const A& a, const B& b,
                         const vector::Extent& extent, const UnaryRepeatParams& p, AscendC::BinaryConfig config,
                         Here here) {
  using Source = TensorOrScalar<decltype(element_of(a, b))>;
  vector::compare(static_cast<CompareOp>(mode), &bits, Source(a).operand(p.srcBlkStride, p.srcRepStride),
                  Source(b).operand(p.srcBlkStride, p.srcRepStride), extent, config.scalarTensorIndex, here);
}

/// `b` is null if the compare register holds it.
template <class T>
void select(AscendC::SELMODE mode, const LocalTensor<T>& dst, const isa::Address* bits, Either<T> a, const Either<T>* b,
            const vector::Extent& extent, const BinaryRepeatParams& p, AscendC::BinaryConfig config, Here here) {
  vector::select(static_cast<vector::SelectMode>(mode), strided(dst, p.dstBlkStride, p.dstRepStride), bits,
                 a.operand(p.src0BlkStride, p.src0RepStride),
                 b != nullptr ? b->operand(p.src1BlkStride, p.src1RepStride) : vector::Operand{}, extent,
                 config.scalarTensorIndex, here);
}

}  // namespace ascsim::ascendc

namespace AscendC {

// Two tensors

template <class T, class U>
void Compare(const LocalTensor<U>& bits, const LocalTensor<T>& a, const LocalTensor<T>& b, CMPMODE mode, int64_t count,
             asim::Here here = {}) {
  const asim::isa::Address address = bits.address();
  asim::compare(mode, &address, a, b, asim::by_count(count), {}, here);
}

template <class T, class U, bool kSetsMask = true>
void Compare(const LocalTensor<U>& bits, const LocalTensor<T>& a, const LocalTensor<T>& b, CMPMODE mode,
             asim::Mask mask, int64_t repeats, const BinaryRepeatParams& params, asim::Here here = {}) {
  const asim::isa::Address address = bits.address();
  asim::compare(mode, &address, a, b, asim::by_mask(mask, repeats, kSetsMask), params, here);
}

/// Into the compare register.
template <class T, bool kSetsMask = true>
void Compare(const LocalTensor<T>& a, const LocalTensor<T>& b, CMPMODE mode, asim::Mask mask,
             const BinaryRepeatParams& params, asim::Here here = {}) {
  asim::compare(mode, nullptr, a, b, asim::by_mask(mask, 1, kSetsMask), params, here);
}

// A tensor and a scalar. `CompareScalar` is the older name.

template <class = BinaryDefaultType, class = BinaryDefaultType, bool = true,
          BinaryConfig kConfig = DEFAULT_BINARY_CONFIG, class U, class A, class B>
void Compares(const LocalTensor<U>& bits, const A& a, const B& b, CMPMODE mode, int64_t count, asim::Here here = {}) {
  asim::compare_with_scalar(mode, bits.address(), a, b, asim::by_count(count), {}, kConfig, here);
}

template <class = BinaryDefaultType, class = BinaryDefaultType, bool kSetsMask = true,
          BinaryConfig kConfig = DEFAULT_BINARY_CONFIG, class U, class A, class B>
void Compares(const LocalTensor<U>& bits, const A& a, const B& b, CMPMODE mode, asim::Mask mask, int64_t repeats,
              const UnaryRepeatParams& params, asim::Here here = {}) {
  asim::compare_with_scalar(mode, bits.address(), a, b, asim::by_mask(mask, repeats, kSetsMask), params, kConfig, here);
}

template <class = BinaryDefaultType, class = BinaryDefaultType, bool = true,
          BinaryConfig kConfig = DEFAULT_BINARY_CONFIG, class U, class A, class B>
void CompareScalar(const LocalTensor<U>& bits, const A& a, const B& b, CMPMODE mode, int64_t count,
                   asim::Here here = {}) {
  asim::compare_with_scalar(mode, bits.address(), a, b, asim::by_count(count), {}, kConfig, here);
}

template <class = BinaryDefaultType, class = BinaryDefaultType, bool kSetsMask = true,
          BinaryConfig kConfig = DEFAULT_BINARY_CONFIG, class U, class A, class B>
void CompareScalar(const LocalTensor<U>& bits, const A& a, const B& b, CMPMODE mode, asim::Mask mask, int64_t repeats,
                   const UnaryRepeatParams& params, asim::Here here = {}) {
  asim::compare_with_scalar(mode, bits.address(), a, b, asim::by_mask(mask, repeats, kSetsMask), params, kConfig, here);
}

// The compare register

template <class T>
void GetCmpMask(const LocalTensor<T>& dst, asim::Here here = {}) {
  asim::issue(asim::isa::MoveCompareMask{dst.address(), false}, here);
}

template <class T>
void SetCmpMask(const LocalTensor<T>& src, asim::Here here = {}) {
  asim::issue(asim::isa::MoveCompareMask{src.address(), true}, here);
}

// Selecting

template <class = BinaryDefaultType, class = BinaryDefaultType, BinaryConfig kConfig = DEFAULT_BINARY_CONFIG, class T,
          class U>
void Select(const LocalTensor<T>& dst, const LocalTensor<U>& bits, asim::Either<T> a, asim::Either<T> b, SELMODE mode,
            int64_t count, asim::Here here = {}) {
  const asim::isa::Address address = bits.address();
  asim::select(mode, dst, &address, a, &b, asim::by_count(count), {}, kConfig, here);
}

template <class = BinaryDefaultType, class = BinaryDefaultType, bool kSetsMask = true,
          BinaryConfig kConfig = DEFAULT_BINARY_CONFIG, class T, class U>
void Select(const LocalTensor<T>& dst, const LocalTensor<U>& bits, asim::Either<T> a, asim::Either<T> b, SELMODE mode,
            asim::Mask mask, int64_t repeats, const BinaryRepeatParams& params, asim::Here here = {}) {
  const asim::isa::Address address = bits.address();
  asim::select(mode, dst, &address, a, &b, asim::by_mask(mask, repeats, kSetsMask), params, kConfig, here);
}

/// The compare register holds the bits, or in `VSEL_TENSOR_TENSOR_MODE` their address.
template <class T, SELMODE kMode>
void Select(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, int64_t repeats,
            const BinaryRepeatParams& params, asim::Here here = {}) {
  static_assert(kMode != SELMODE::VSEL_TENSOR_SCALAR_MODE,
                "for a scalar, call Select(dst, bits, src, repeats, params)");
  const asim::Either<T> second = b;
  asim::select(kMode, dst, nullptr, a, &second, asim::by_mask({}, repeats, false), params, {}, here);
}

/// The compare register holds the scalar.
template <class T, class U>
void Select(const LocalTensor<T>& dst, const LocalTensor<U>& bits, const LocalTensor<T>& a, int64_t repeats,
            const BinaryRepeatParams& params, asim::Here here = {}) {
  const asim::isa::Address address = bits.address();
  asim::select(SELMODE::VSEL_TENSOR_SCALAR_MODE, dst, &address, a, nullptr, asim::by_mask({}, repeats, false), params,
               {}, here);
}

}  // namespace AscendC
