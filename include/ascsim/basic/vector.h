#pragma once

// The element-wise calls.

#include "ascsim/basic/lanes.h"

namespace AscendC {

struct BinaryDefaultType;

struct BinaryConfig {
  int8_t scalarTensorIndex = 1;
};
inline constexpr BinaryConfig DEFAULT_BINARY_CONFIG;

}  // namespace AscendC

namespace ascsim::ascendc {

using AscendC::BinaryRepeatParams, AscendC::LocalTensor, AscendC::UnaryRepeatParams;

template <class T>
struct TensorOrScalar {
  TensorOrScalar(const LocalTensor<T>& given) : tensor(&given) {}
  template <class U>
    requires Number<U> || std::is_convertible_v<U, T>
  TensorOrScalar(const U& given) : scalar(static_cast<T>(given)) {}

  /// The 950 can take a scalar from the first element of a tensor.
  Bits bits(Here here) const {
    if (tensor == nullptr) return bits_of(scalar);
    require_arch(Arch::C310, "scalar operands that are in UB", here);
    return bits_of(tensor->GetValue(0, here));
  }

  const LocalTensor<T>* tensor = nullptr;
  T scalar{};
};

template <class T>
using Either = std::type_identity_t<TensorOrScalar<T>>;

template <bool kSetsMask, class T>
void unary(VectorOp op, const LocalTensor<T>& dst, const LocalTensor<T>& src, Extent extent, Optional repeats,
           const UnaryRepeatParams& p, Here here) {
  const Form form(extent, repeats, kSetsMask, kDtype<T>, here);
  issue(isa::Elementwise{op,
                         kDtype<T>,
                         form(dst, p.dstBlkStride, p.dstRepStride),
                         form(src, p.srcBlkStride, p.srcRepStride),
                         {},
                         form.lanes},
        here);
}

template <bool kSetsMask, class T, class U>
void binary(VectorOp op, const LocalTensor<T>& dst, const LocalTensor<U>& a, const LocalTensor<U>& b, Extent extent,
            Optional repeats, const BinaryRepeatParams& p, Here here) {
  static_assert(std::is_same_v<T, U> || (std::is_same_v<T, float> && std::is_same_v<U, half>));
  const Form form(extent, repeats, kSetsMask, kDtype<T>, here);
  issue(isa::Elementwise{.op = op,
                         .dtype = kDtype<T>,
                         .dst = form(dst, p.dstBlkStride, p.dstRepStride),
                         .src0 = form(a, p.src0BlkStride, p.src0RepStride),
                         .src1 = form(b, p.src1BlkStride, p.src1RepStride),
                         .lanes = form.lanes,
                         .widens_sources = !std::is_same_v<T, U>},
        here);
}

template <bool kSetsMask, class T, class U>
void with_scalar(VectorOp op, const LocalTensor<T>& dst, const LocalTensor<U>& src, ScalarSide side, Bits scalar,
                 Extent extent, Optional repeats, const UnaryRepeatParams& p, Here here, bool rounds = false) {
  static_assert(std::is_same_v<T, U> || (std::is_same_v<T, float> && std::is_same_v<U, half>));
  const Form form(extent, repeats, kSetsMask, kDtype<T>, here);
  issue(isa::Elementwise{op,
                         kDtype<T>,
                         form(dst, p.dstBlkStride, p.dstRepStride),
                         form(src, p.srcBlkStride, p.srcRepStride),
                         {},
                         form.lanes,
                         side,
                         scalar,
                         {},
                         !std::is_same_v<T, U>,
                         rounds},
        here);
}

template <bool kSetsMask, AscendC::BinaryConfig kConfig, class T>
void with_scalar(VectorOp op, const LocalTensor<T>& dst, Either<T> a, Either<T> b, Extent extent, Optional repeats,
                 const UnaryRepeatParams& p, Here here) {
  const bool is_left = a.tensor == nullptr || (b.tensor != nullptr && kConfig.scalarTensorIndex == 0);
  const LocalTensor<T>* src = is_left ? b.tensor : a.tensor;
  if (src == nullptr) fail(here, "unsupported", "both operands are scalars", "use Duplicate");
  with_scalar<kSetsMask>(op, dst, *src, is_left ? ScalarSide::Left : ScalarSide::Right, (is_left ? a : b).bits(here),
                         extent, repeats, p, here);
}

constexpr Rounding rounding_of(AscendC::RoundMode mode) {
  return mode == AscendC::RoundMode::CAST_NONE ? Rounding::NearestEven
                                               : static_cast<Rounding>(static_cast<int>(mode) - 1);
}

}  // namespace ascsim::ascendc

namespace AscendC {

// One source

template <class T, bool kSetsMask = true>
void Abs(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Extent extent, asim::Optional repeats = {},
         const UnaryRepeatParams& params = {}, asim::Here here = {}) {
  asim::unary<kSetsMask>(asim::VectorOp::Abs, dst, src, extent, repeats, params, here);
}

template <class T, bool kSetsMask = true>
void Exp(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Extent extent, asim::Optional repeats = {},
         const UnaryRepeatParams& params = {}, asim::Here here = {}) {
  asim::unary<kSetsMask>(asim::VectorOp::Exp, dst, src, extent, repeats, params, here);
}

template <class T, bool kSetsMask = true>
void Neg(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Extent extent, asim::Optional repeats = {},
         const UnaryRepeatParams& params = {}, asim::Here here = {}) {
  asim::unary<kSetsMask>(asim::VectorOp::Neg, dst, src, extent, repeats, params, here);
}

template <class T, bool kSetsMask = true>
void Not(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Extent extent, asim::Optional repeats = {},
         const UnaryRepeatParams& params = {}, asim::Here here = {}) {
  asim::unary<kSetsMask>(asim::VectorOp::Not, dst, src, extent, repeats, params, here);
}

template <class T, bool kSetsMask = true>
void Reciprocal(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Extent extent, asim::Optional repeats = {},
                const UnaryRepeatParams& params = {}, asim::Here here = {}) {
  asim::unary<kSetsMask>(asim::VectorOp::Reciprocal, dst, src, extent, repeats, params, here);
}

template <class T, bool kSetsMask = true>
void Relu(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Extent extent, asim::Optional repeats = {},
          const UnaryRepeatParams& params = {}, asim::Here here = {}) {
  asim::unary<kSetsMask>(asim::VectorOp::Relu, dst, src, extent, repeats, params, here);
}

template <class T, bool kSetsMask = true>
void Rsqrt(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Extent extent, asim::Optional repeats = {},
           const UnaryRepeatParams& params = {}, asim::Here here = {}) {
  asim::unary<kSetsMask>(asim::VectorOp::Rsqrt, dst, src, extent, repeats, params, here);
}

template <class T, bool kSetsMask = true>
void Sqrt(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Extent extent, asim::Optional repeats = {},
          const UnaryRepeatParams& params = {}, asim::Here here = {}) {
  asim::unary<kSetsMask>(asim::VectorOp::Sqrt, dst, src, extent, repeats, params, here);
}

template <class T, bool kSetsMask = true>
void Ln(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Extent extent, asim::Optional repeats = {},
        const UnaryRepeatParams& params = {}, asim::Here here = {}) {
  asim::unary<kSetsMask>(asim::VectorOp::Log, dst, src, extent, repeats, params, here);
}

// Two sources

template <class T, bool kSetsMask = true>
void Add(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, asim::Extent extent,
         asim::Optional repeats = {}, const BinaryRepeatParams& params = {}, asim::Here here = {}) {
  asim::binary<kSetsMask>(asim::VectorOp::Add, dst, a, b, extent, repeats, params, here);
}

template <class T, bool kSetsMask = true>
void Sub(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, asim::Extent extent,
         asim::Optional repeats = {}, const BinaryRepeatParams& params = {}, asim::Here here = {}) {
  asim::binary<kSetsMask>(asim::VectorOp::Sub, dst, a, b, extent, repeats, params, here);
}

template <class T, bool kSetsMask = true>
void Mul(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, asim::Extent extent,
         asim::Optional repeats = {}, const BinaryRepeatParams& params = {}, asim::Here here = {}) {
  asim::binary<kSetsMask>(asim::VectorOp::Mul, dst, a, b, extent, repeats, params, here);
}

template <class T, bool kSetsMask = true>
void Div(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, asim::Extent extent,
         asim::Optional repeats = {}, const BinaryRepeatParams& params = {}, asim::Here here = {}) {
  asim::binary<kSetsMask>(asim::VectorOp::Div, dst, a, b, extent, repeats, params, here);
}

template <class T, bool kSetsMask = true>
void Max(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, asim::Extent extent,
         asim::Optional repeats = {}, const BinaryRepeatParams& params = {}, asim::Here here = {}) {
  asim::binary<kSetsMask>(asim::VectorOp::Max, dst, a, b, extent, repeats, params, here);
}

template <class T, bool kSetsMask = true>
void Min(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, asim::Extent extent,
         asim::Optional repeats = {}, const BinaryRepeatParams& params = {}, asim::Here here = {}) {
  asim::binary<kSetsMask>(asim::VectorOp::Min, dst, a, b, extent, repeats, params, here);
}

template <class T, bool kSetsMask = true>
void And(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, asim::Extent extent,
         asim::Optional repeats = {}, const BinaryRepeatParams& params = {}, asim::Here here = {}) {
  asim::binary<kSetsMask>(asim::VectorOp::And, dst, a, b, extent, repeats, params, here);
}

template <class T, bool kSetsMask = true>
void Or(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, asim::Extent extent,
        asim::Optional repeats = {}, const BinaryRepeatParams& params = {}, asim::Here here = {}) {
  asim::binary<kSetsMask>(asim::VectorOp::Or, dst, a, b, extent, repeats, params, here);
}

template <class T, bool kSetsMask = true>
void AddRelu(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, asim::Extent extent,
             asim::Optional repeats = {}, const BinaryRepeatParams& params = {}, asim::Here here = {}) {
  asim::binary<kSetsMask>(asim::VectorOp::AddRelu, dst, a, b, extent, repeats, params, here);
}

template <class T, bool kSetsMask = true>
void SubRelu(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, asim::Extent extent,
             asim::Optional repeats = {}, const BinaryRepeatParams& params = {}, asim::Here here = {}) {
  asim::binary<kSetsMask>(asim::VectorOp::SubRelu, dst, a, b, extent, repeats, params, here);
}

template <class T, bool kSetsMask = true>
void FusedMulAdd(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, asim::Extent extent,
                 asim::Optional repeats = {}, const BinaryRepeatParams& params = {}, asim::Here here = {}) {
  asim::binary<kSetsMask>(asim::VectorOp::FusedMulAdd, dst, a, b, extent, repeats, params, here);
}

template <class T, bool kSetsMask = true>
void MulAddRelu(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, asim::Extent extent,
                asim::Optional repeats = {}, const BinaryRepeatParams& params = {}, asim::Here here = {}) {
  asim::binary<kSetsMask>(asim::VectorOp::MulAddRelu, dst, a, b, extent, repeats, params, here);
}

template <class T, bool kSetsMask = true>
void FusedMulAddRelu(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, asim::Extent extent,
                     asim::Optional repeats = {}, const BinaryRepeatParams& params = {}, asim::Here here = {}) {
  asim::binary<kSetsMask>(asim::VectorOp::MulAddRelu, dst, a, b, extent, repeats, params, here);
}

template <class T, bool kSetsMask = true>
void Prelu(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, asim::Extent extent,
           asim::Optional repeats = {}, const BinaryRepeatParams& params = {}, asim::Here here = {}) {
  asim::binary<kSetsMask>(asim::VectorOp::LeakyRelu, dst, a, b, extent, repeats, params, here);
}

template <class T, class U, bool kSetsMask = true>
void MulAddDst(const LocalTensor<T>& dst, const LocalTensor<U>& a, const LocalTensor<U>& b, asim::Extent extent,
               asim::Optional repeats = {}, const BinaryRepeatParams& params = {}, asim::Here here = {}) {
  asim::binary<kSetsMask>(asim::VectorOp::MulAddDst, dst, a, b, extent, repeats, params, here);
}

template <class T, class U>
void ShiftLeft(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<U>& counts, int32_t count,
               asim::Here here = {}) {
  static_assert(sizeof(T) == sizeof(U));
  asim::binary<true>(asim::VectorOp::ShiftLeft, dst, src, counts.template ReinterpretCast<T>(), count, {}, {}, here);
}

template <class T, class U>
void ShiftRight(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<U>& counts, int32_t count,
                asim::Here here = {}) {
  static_assert(sizeof(T) == sizeof(U));
  asim::binary<true>(asim::VectorOp::ShiftRight, dst, src, counts.template ReinterpretCast<T>(), count, {}, {}, here);
}

// A source and a scalar

template <class = BinaryDefaultType, bool kSetsMask = true, BinaryConfig kConfig = DEFAULT_BINARY_CONFIG, class T>
void Adds(const LocalTensor<T>& dst, asim::Either<T> a, asim::Either<T> b, asim::Extent extent,
          asim::Optional repeats = {}, const UnaryRepeatParams& params = {}, asim::Here here = {}) {
  asim::with_scalar<kSetsMask, kConfig>(asim::VectorOp::Add, dst, a, b, extent, repeats, params, here);
}

template <class = BinaryDefaultType, bool kSetsMask = true, BinaryConfig kConfig = DEFAULT_BINARY_CONFIG, class T>
void Subs(const LocalTensor<T>& dst, asim::Either<T> a, asim::Either<T> b, asim::Extent extent,
          asim::Optional repeats = {}, const UnaryRepeatParams& params = {}, asim::Here here = {}) {
  asim::with_scalar<kSetsMask, kConfig>(asim::VectorOp::Sub, dst, a, b, extent, repeats, params, here);
}

template <class = BinaryDefaultType, bool kSetsMask = true, BinaryConfig kConfig = DEFAULT_BINARY_CONFIG, class T>
void Muls(const LocalTensor<T>& dst, asim::Either<T> a, asim::Either<T> b, asim::Extent extent,
          asim::Optional repeats = {}, const UnaryRepeatParams& params = {}, asim::Here here = {}) {
  asim::with_scalar<kSetsMask, kConfig>(asim::VectorOp::Mul, dst, a, b, extent, repeats, params, here);
}

template <class = BinaryDefaultType, bool kSetsMask = true, BinaryConfig kConfig = DEFAULT_BINARY_CONFIG, class T>
void Divs(const LocalTensor<T>& dst, asim::Either<T> a, asim::Either<T> b, asim::Extent extent,
          asim::Optional repeats = {}, const UnaryRepeatParams& params = {}, asim::Here here = {}) {
  asim::with_scalar<kSetsMask, kConfig>(asim::VectorOp::Div, dst, a, b, extent, repeats, params, here);
}

template <class = BinaryDefaultType, bool kSetsMask = true, BinaryConfig kConfig = DEFAULT_BINARY_CONFIG, class T>
void Maxs(const LocalTensor<T>& dst, asim::Either<T> a, asim::Either<T> b, asim::Extent extent,
          asim::Optional repeats = {}, const UnaryRepeatParams& params = {}, asim::Here here = {}) {
  asim::with_scalar<kSetsMask, kConfig>(asim::VectorOp::Max, dst, a, b, extent, repeats, params, here);
}

template <class = BinaryDefaultType, bool kSetsMask = true, BinaryConfig kConfig = DEFAULT_BINARY_CONFIG, class T>
void Mins(const LocalTensor<T>& dst, asim::Either<T> a, asim::Either<T> b, asim::Extent extent,
          asim::Optional repeats = {}, const UnaryRepeatParams& params = {}, asim::Here here = {}) {
  asim::with_scalar<kSetsMask, kConfig>(asim::VectorOp::Min, dst, a, b, extent, repeats, params, here);
}

template <class = BinaryDefaultType, bool kSetsMask = true, BinaryConfig kConfig = DEFAULT_BINARY_CONFIG, class T>
void Ands(const LocalTensor<T>& dst, asim::Either<T> a, asim::Either<T> b, asim::Extent extent,
          asim::Optional repeats = {}, const UnaryRepeatParams& params = {}, asim::Here here = {}) {
  asim::with_scalar<kSetsMask, kConfig>(asim::VectorOp::And, dst, a, b, extent, repeats, params, here);
}

template <class = BinaryDefaultType, bool kSetsMask = true, BinaryConfig kConfig = DEFAULT_BINARY_CONFIG, class T>
void Ors(const LocalTensor<T>& dst, asim::Either<T> a, asim::Either<T> b, asim::Extent extent,
         asim::Optional repeats = {}, const UnaryRepeatParams& params = {}, asim::Here here = {}) {
  asim::with_scalar<kSetsMask, kConfig>(asim::VectorOp::Or, dst, a, b, extent, repeats, params, here);
}

template <class T, bool kSetsMask = true>
void LeakyRelu(const LocalTensor<T>& dst, const LocalTensor<T>& src, std::type_identity_t<T> scalar,
               asim::Extent extent, asim::Optional repeats = {}, const UnaryRepeatParams& params = {},
               asim::Here here = {}) {
  asim::with_scalar<kSetsMask>(asim::VectorOp::LeakyRelu, dst, src, asim::ScalarSide::Right, asim::bits_of(scalar),
                               extent, repeats, params, here);
}

template <class T, bool kSetsMask = true>
void ShiftLeft(const LocalTensor<T>& dst, const LocalTensor<T>& src, std::type_identity_t<T> scalar,
               asim::Extent extent, asim::Optional repeats = {}, const UnaryRepeatParams& params = {},
               asim::Here here = {}) {
  asim::with_scalar<kSetsMask>(asim::VectorOp::ShiftLeft, dst, src, asim::ScalarSide::Right, asim::bits_of(scalar),
                               extent, repeats, params, here);
}

template <class T, bool kSetsMask = true>
void ShiftRight(const LocalTensor<T>& dst, const LocalTensor<T>& src, std::type_identity_t<T> scalar,
                asim::Extent extent, asim::Optional repeats = {}, const UnaryRepeatParams& params = {},
                bool rounds = false, asim::Here here = {}) {
  asim::with_scalar<kSetsMask>(asim::VectorOp::ShiftRight, dst, src, asim::ScalarSide::Right, asim::bits_of(scalar),
                               extent, repeats, params, here, rounds);
}

template <class T, class U, bool kSetsMask = true>
void Axpy(const LocalTensor<T>& dst, const LocalTensor<U>& src, std::type_identity_t<U> scalar, asim::Extent extent,
          asim::Optional repeats = {}, const UnaryRepeatParams& params = {}, asim::Here here = {}) {
  asim::with_scalar<kSetsMask>(asim::VectorOp::MulAddDst, dst, src, asim::ScalarSide::Right,
                               asim::bits_of(static_cast<T>(scalar)), extent, repeats, params, here);
}

// No source

template <class T, bool kSetsMask = true>
void Duplicate(const LocalTensor<T>& dst, asim::Either<T> value, asim::Extent extent, asim::Optional repeats = {},
               int64_t block_stride = 1, int64_t repeat_stride = 8, asim::Here here = {}) {
  const asim::Form form(extent, repeats, kSetsMask, asim::kDtype<T>, here);
  asim::issue(
      asim::isa::Duplicate{asim::kDtype<T>, form(dst, block_stride, repeat_stride), form.lanes, value.bits(here)},
      here);
}

template <class T>
void CreateVecIndex(const LocalTensor<T>& dst, std::type_identity_t<T> first, asim::Extent extent,
                    asim::Optional repeats = {}, int64_t block_stride = 1, int64_t repeat_stride = 8,
                    asim::Here here = {}) {
  const asim::Form form(extent, repeats, true, asim::kDtype<T>, here);
  asim::issue(
      asim::isa::Iota{asim::kDtype<T>, form(dst, block_stride, repeat_stride), form.lanes, asim::bits_of(first)}, here);
}

// Conversion

inline void SetDeqScale(half scale) { asim::modes().dequantise_scale = scale.bits; }

template <class T, class U, bool kSetsMask = true>
void Cast(const LocalTensor<T>& dst, const LocalTensor<U>& src, RoundMode mode, asim::Extent extent,
          asim::Optional repeats = {}, const UnaryRepeatParams& p = {}, asim::Here here = {}) {
  constexpr bool kIsScaled = std::is_same_v<T, half> && std::is_same_v<U, int32_t>;
  constexpr bool kNeedsMode = (std::is_floating_point_v<U> || asim::kIsShortFloat<U>) && sizeof(T) > 1 &&
                              !(sizeof(T) > sizeof(U) && !std::is_integral_v<T>);
  if (mode == RoundMode::CAST_NONE && kNeedsMode && !(std::is_same_v<T, half> && std::is_same_v<U, float>)) {
    asim::fail(here, "unsupported", "Cast: this conversion does not take CAST_NONE",
               "name a rounding mode, such as CAST_RINT");
  }
  const asim::Form form(extent, repeats, kSetsMask, sizeof(T) > sizeof(U) ? asim::kDtype<T> : asim::kDtype<U>, here);
  asim::issue(asim::isa::Cast{asim::kDtype<T>, asim::kDtype<U>,
                              kIsScaled ? asim::Rounding::NearestEven : asim::rounding_of(mode),
                              form(dst, p.dstBlkStride, p.dstRepStride), form(src, p.srcBlkStride, p.srcRepStride),
                              form.lanes, asim::modes().dequantise_scale},
              here);
}

}  // namespace AscendC
