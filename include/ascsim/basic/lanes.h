#pragma once

// Counts, masks and strides: how the arguments of a vector call reach the run time.

#include "ascsim/basic/scalar.h"
#include "ascsim/detail/ascendc/vector_calls.h"

namespace AscendC {

struct UnaryRepeatParams {
  constexpr UnaryRepeatParams() = default;
  constexpr UnaryRepeatParams(int64_t dst_block, int64_t src_block, int64_t dst_repeat, int64_t src_repeat,
                              bool half_block = false)
      : dstBlkStride(dst_block),
        srcBlkStride(src_block),
        dstRepStride(dst_repeat),
        srcRepStride(src_repeat),
        halfBlock(half_block) {}

  int64_t dstBlkStride = 1, srcBlkStride = 1, dstRepStride = 8, srcRepStride = 8;
  // No call here reads these.
  uint32_t blockNumber = 8;
  bool repeatStrideMode = false, strideSizeMode = false, halfBlock = false;
};

struct BinaryRepeatParams {
  constexpr BinaryRepeatParams() = default;
  constexpr BinaryRepeatParams(int64_t dst_block, int64_t src0_block, int64_t src1_block, int64_t dst_repeat,
                               int64_t src0_repeat, int64_t src1_repeat)
      : dstBlkStride(dst_block),
        src0BlkStride(src0_block),
        src1BlkStride(src1_block),
        dstRepStride(dst_repeat),
        src0RepStride(src0_repeat),
        src1RepStride(src1_repeat) {}

  int64_t dstBlkStride = 1, src0BlkStride = 1, src1BlkStride = 1, dstRepStride = 8, src0RepStride = 8,
          src1RepStride = 8;
  // These chips ignore these.
  uint32_t blockNumber = 8;
  bool repeatStrideMode = false, strideSizeMode = false;
};

struct BinaryDefaultType {};

/// If both operands of a call that takes a scalar are tensors, this one's first element is the scalar.
struct BinaryConfig {
  int8_t scalarTensorIndex = 1;
};
inline constexpr BinaryConfig DEFAULT_BINARY_CONFIG;

enum class MaskMode : uint8_t { NORMAL, COUNTER };

inline void SetMaskCount(asim::Here here = {}) {
  asim::modes().mask_counts = true;
  asim::modes().mask_set_at = here;
}

inline void SetMaskNorm() { asim::modes().mask_counts = false; }
inline void ResetMask() { asim::modes().mask_low = asim::modes().mask_high = ~uint64_t{0}; }

template <class T, MaskMode = MaskMode::NORMAL>
void SetVectorMask(uint64_t high, uint64_t low, asim::Here here = {}) {
  asim::VectorState& state = asim::modes();
  state.mask_low = low;
  state.mask_high = high;
  state.mask_is_users = true;
  state.mask_set_at = here;
}

template <class T, MaskMode kMode = MaskMode::NORMAL>
void SetVectorMask(int32_t lanes, asim::Here here = {}) {
  asim::VectorState loaded;
  loaded.mask_counts = kMode == MaskMode::COUNTER;
  asim::vector::load_mask(loaded, lanes, 128, here);
  SetVectorMask<T, kMode>(loaded.mask_high, loaded.mask_low, here);
}

}  // namespace AscendC

namespace ascsim::ascendc {

using AscendC::BinaryRepeatParams, AscendC::LocalTensor, AscendC::UnaryRepeatParams, vector::Mask;

inline vector::Extent by_count(int64_t count, bool sets_mask = true) { return {false, sets_mask, count, {}}; }
inline vector::Extent by_mask(Mask mask, int64_t repeats, bool sets_mask = true) {
  return {true, sets_mask, repeats, mask};
}

template <class T>
vector::Operand strided(const LocalTensor<T>& tensor, int64_t block_stride = 1, int64_t repeat_stride = 8) {
  return {vector::Operand::Kind::Tensor, kDtype<T>, tensor.address(), block_stride, repeat_stride};
}

template <class T>
struct TensorOrScalar {
  TensorOrScalar(const LocalTensor<T>& given) : tensor(&given) {}
  template <class U>
    requires Number<U> || std::is_convertible_v<U, T>
  TensorOrScalar(const U& given) : scalar(static_cast<T>(given)) {}

  vector::Operand operand(int64_t block_stride = 1, int64_t repeat_stride = 8) const {
    if (tensor != nullptr) return strided(*tensor, block_stride, repeat_stride);
    return {vector::Operand::Kind::Scalar, kDtype<T>, {}, 1, 8, bits_of(scalar)};
  }

  const LocalTensor<T>* tensor = nullptr;
  T scalar{};
};

// Parameters that take their dtype from the call's other ones.
template <class T>
using Either = std::type_identity_t<TensorOrScalar<T>>;
template <class T>
using Scalar = std::type_identity_t<T>;

template <class T>
void unary(VectorOp op, const LocalTensor<T>& dst, const LocalTensor<T>& src, const vector::Extent& extent,
           const UnaryRepeatParams& p, const vector::Options& options, Here here) {
  vector::elementwise(op, strided(dst, p.dstBlkStride, p.dstRepStride), strided(src, p.srcBlkStride, p.srcRepStride),
                      {}, extent, options, here);
}

template <class T, class U>
void binary(VectorOp op, const LocalTensor<T>& dst, const LocalTensor<U>& a, const LocalTensor<U>& b,
            const vector::Extent& extent, const BinaryRepeatParams& p, const vector::Options& options, Here here) {
  vector::elementwise(op, strided(dst, p.dstBlkStride, p.dstRepStride), strided(a, p.src0BlkStride, p.src0RepStride),
                      strided(b, p.src1BlkStride, p.src1RepStride), extent, options, here);
}

template <class T>
void with_scalar(VectorOp op, const LocalTensor<T>& dst, Either<T> a, Either<T> b, const vector::Extent& extent,
                 const UnaryRepeatParams& p, const vector::Options& options, Here here) {
  vector::elementwise(op, strided(dst, p.dstBlkStride, p.dstRepStride), a.operand(p.srcBlkStride, p.srcRepStride),
                      b.operand(p.srcBlkStride, p.srcRepStride), extent, options, here);
}

}  // namespace ascsim::ascendc
