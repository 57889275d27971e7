#pragma once

// `AscendAntiQuant` and `AntiQuantize`, which widen weights of 8 or 4 bits.

#include "ascsim/lib/quantization.h"

namespace AscendC {

struct AntiQuantShapeInfo {
  uint32_t offsetHeight = 0, offsetWidth = 0, scaleHeight = 0, scaleWidth = 0;
};

struct AscendAntiQuantConfig {
  bool hasOffset, isTranspose;
  int32_t kDim = 1;
};

enum class AscendAntiQuantPolicy : int32_t { PER_TENSOR, PER_CHANNEL, PER_TOKEN, PER_GROUP };
enum class AntiQuantizePolicy : int32_t { PER_TENSOR, PER_CHANNEL, PER_TOKEN, PER_GROUP };

struct AntiQuantizeConfig {
  AntiQuantizePolicy policy;
  bool hasOffset;
  int32_t kDim = 1;
};

using AscendAntiQuantParam = AscendQuantParam;
using AntiQuantizeParams = QuantizeParams;

}  // namespace AscendC

namespace ascsim::ascendc {

inline constexpr Capability kInt4Weights{"AscendAntiQuant of int4b_t", cap::kStepsInUb.generations};

/// dst = (src + offset) * scale. For a half result, A2 rounds the sum to half.
template <class T, class From, class S>
void antiquantize(const isa::Contract<AntiQuantProblem>& contract, const LocalTensor<T>& dst, const Rows<From>& in,
                  const QuantizationParameter<S>& scale, const QuantizationParameter<S>& offset, bool is_transposed,
                  SharedTmpBuffer scratch, Here here) {
  static_assert(QuantizedByte<From> || QuantizedNibble<From> || std::is_same_v<From, int4b_t>,
                "the source is int8_t, int4b_t, fp8, hifloat8_t or fp4");
  static_assert(QuantizedNibble<From> == std::is_same_v<S, fp8_e8m0_t>, "fp4, and only fp4, has scales of fp8_e8m0_t");
  const bool is_uniform = scale.tensor == nullptr;
  const auto steps = [&](Routine& call) {
    if (std::is_same_v<From, int4b_t>) require(kInt4Weights, here);
    if (!is_uniform) isa::require_multiple("the length of a row", in.columns, isa::block_elements(kDtype<From>));
    const ParameterRows<S> scales(call, scale, in.columns), offsets(call, offset, in.columns);
    const int64_t room = part_size(in.pitch, is_uniform);
    const auto wide = temporary<float>(call, room);
    const auto halves = temporary<half>(call, room);
    for_each_part(in, is_uniform, room, [&](int64_t row, int64_t first, const Rows<From>& part) {
      if constexpr (kByteFloats.contains(kDtype<From>)) {
        convert(wide, part.data, part.size());
      } else {
        const auto shorter = halves.ReinterpretCast<std::conditional_t<QuantizedNibble<From>, bfloat16_t, half>>();
        convert(shorter, part.data, part.size());
        convert(wide, shorter, part.size());
      }
      offsets.apply(VectorOp::Add, part.in(wide), row);
      if (std::is_same_v<T, half> && !has(kArch, cap::kLibraryInRegisters)) round_to_half(wide, part.size(), halves);
      scales.apply(VectorOp::Mul, part.in(wide), row);
      convert(dst[first], wide, part.size());
    });
  };
  const RoutineOperand scales = scale.operand(in.count, in.columns);
  const AntiQuantProblem problem{
      {kDtype<T>, in.count, in.columns}, is_uniform ? 1 : scales.bytes / byte_offset<S>(1), is_transposed};
  routine(contract, problem, scratch,
          {source(in.data, in.size()), scales, offset.operand(in.count, in.columns), result(dst, in.size())}, here,
          steps);
}

template <class T, class From>
void antiquantize_all(const LocalTensor<T>& dst, const LocalTensor<From>& src, T offset, T scale,
                      SharedTmpBuffer scratch, Here here) {
  static_assert(sizeof(T) == 2, "the result is half or bfloat16_t");
  antiquantize<T, From, T>(kAscendAntiQuant, dst, {src, 1, src.GetSize(), src.GetSize()}, {.value = scale},
                           {.value = offset}, false, scratch, here);
}

/// The source is [k, n], or [n, k] if it is transposed. The parameters have the same axes, with groups along k.
template <class T, class From>
void antiquantize_by_channel(bool is_transposed, const LocalTensor<T>& dst, const LocalTensor<From>& src,
                             const LocalTensor<T>* offsets, const LocalTensor<T>& scales, SharedTmpBuffer scratch,
                             int64_t k, const AscendC::AntiQuantShapeInfo& info, Here here) {
  static_assert(sizeof(T) == 2, "the result is half or bfloat16_t");
  require_range("k", k, 1, isa::kMaxSide, here);
  const int64_t n = src.GetSize() / k;
  const auto grouped = [&](const LocalTensor<T>& tensor, int64_t height, int64_t width) {
    // The vendor's example gives a shape to the offsets alone.
    const AscendC::ShapeInfo own =
        (tensor.GetShapeInfo().shapeDim == 0 && offsets != nullptr ? *offsets : tensor).GetShapeInfo();
    if (height == 0 || width == 0) height = own.shapeDim == 2 ? own.shape[0] : 0, width = own.shape[1];
    const int64_t groups = is_transposed ? width : height;
    if ((is_transposed ? height : width) != n || groups == 0 || k % groups != 0) {
      fail(here, "field-overflow",
           "AscendAntiQuant: a shape of {} x {} for the scales or offsets does not fit the source",
           "give AntiQuantShapeInfo the source's size / k along one axis, and a divisor of k along the other", height,
           width);
    }
    return QuantizationParameter<T>{&tensor, 0, is_transposed ? 1 : k / groups, is_transposed ? k / groups : 1};
  };
  const int64_t columns = is_transposed ? k : n;
  antiquantize(kAscendAntiQuant, dst, Rows<From>{src, is_transposed ? n : k, columns, columns},
               grouped(scales, info.scaleHeight, info.scaleWidth),
               offsets != nullptr ? grouped(*offsets, info.offsetHeight, info.offsetWidth) : QuantizationParameter<T>{},
               is_transposed, scratch, here);
}

/// As above, for fp4 with a scale for each 32 values of k.
template <class T, class From>
void antiquantize_mx(bool is_transposed, const LocalTensor<T>& dst, const LocalTensor<From>& src,
                     const LocalTensor<fp8_e8m0_t>& scales, SharedTmpBuffer scratch, int64_t k, Here here) {
  static_assert(sizeof(T) == 2, "the result is half or bfloat16_t");
  require_range("k", k, 1, isa::kMaxSide, here);
  const int64_t n = src.GetSize() / k, columns = is_transposed ? k : n;
  antiquantize<T, From, fp8_e8m0_t>(kAscendAntiQuant, dst, {src, is_transposed ? n : k, columns, columns},
                                    {&scales, 0, is_transposed ? 1 : isa::kMxBlock, is_transposed ? isa::kMxBlock : 1},
                                    {}, is_transposed, scratch, here);
}

template <AscendC::AscendAntiQuantConfig kConfig, AscendC::AscendAntiQuantPolicy kPolicy, class T, class From, class S>
void antiquantize_by_group(const LocalTensor<T>& dst, const LocalTensor<From>& src, const LocalTensor<S>& scales,
                           const LocalTensor<S>& offsets, const AscendC::AscendAntiQuantParam& shape,
                           SharedTmpBuffer scratch, Here here) {
  static_assert(kPolicy >= AscendC::AscendAntiQuantPolicy::PER_TOKEN, "the vendor reserves this policy");
  static_assert(std::is_same_v<S, T> || std::is_same_v<S, float> || QuantizedNibble<From>,
                "the scales have the result's type, or are float");
  static_assert(!QuantizedNibble<From> || kPolicy == AscendC::AscendAntiQuantPolicy::PER_GROUP,
                "fp4 takes only PER_GROUP");
  const auto grouped = [&](const LocalTensor<S>& tensor) {
    const int32_t axis = (kConfig.kDim != 0) != kConfig.isTranspose ? 1 : 0;
    return by_group<S>({&tensor}, kPolicy == AscendC::AscendAntiQuantPolicy::PER_TOKEN, axis, shape, here);
  };
  const QuantizationParameter<S> scale = grouped(scales);
  antiquantize(kAscendAntiQuant, dst, Rows<From>{src, shape.calCount / shape.n, shape.n, shape.n}, scale,
               kConfig.hasOffset && !QuantizedNibble<From> ? grouped(offsets) : QuantizationParameter<S>{}, false,
               scratch, here);
}

template <AscendC::AntiQuantizeConfig kConfig, class T, class From, class Scale, class Offset>
void antiquantize_by_policy(const LocalTensor<T>& dst, const LocalTensor<From>& src, const Scale& scale,
                            const Offset& offset, const AscendC::AntiQuantizeParams& shape, SharedTmpBuffer scratch,
                            Here here) {
  static_assert(Number<Offset> == Number<Scale> || !kConfig.hasOffset,
                "the offset is a number if the scale is one, and else a tensor");
  static_assert(
      !QuantizedNibble<From> || (kConfig.policy == AscendC::AntiQuantizePolicy::PER_GROUP && !kConfig.hasOffset),
      "fp4 takes only PER_GROUP, with no offset");
  using S = typename ParameterElement<Scale>::type;
  QuantizationParameter<S> offsets;
  if constexpr (kConfig.hasOffset) offsets = by_policy<S>(offset, kConfig, shape, here);
  antiquantize(kAntiQuantize, dst, Rows<From>{src, shape.m, shape.n, shape.n},
               scale_by_policy<kConfig>(scale, shape, here), offsets, false, scratch, here);
}

}  // namespace ascsim::ascendc

namespace AscendC {

template <class From, class T, bool kIsTransposed>
void AscendAntiQuant(const LocalTensor<T>& dst, const LocalTensor<From>& src, const LocalTensor<T>& offsets,
                     const LocalTensor<T>& scales, const LocalTensor<uint8_t>& scratch, uint32_t k,
                     const AntiQuantShapeInfo& info = {}, asim::Here here = {}) {
  asim::antiquantize_by_channel(kIsTransposed, dst, src, &offsets, scales, &scratch, k, info, here);
}

template <class From, class T, bool kIsTransposed>
void AscendAntiQuant(const LocalTensor<T>& dst, const LocalTensor<From>& src, const LocalTensor<T>& offsets,
                     const LocalTensor<T>& scales, uint32_t k, const AntiQuantShapeInfo& info = {},
                     asim::Here here = {}) {
  asim::antiquantize_by_channel(kIsTransposed, dst, src, &offsets, scales, nullptr, k, info, here);
}

template <class From, class T, bool kIsTransposed>
void AscendAntiQuant(const LocalTensor<T>& dst, const LocalTensor<From>& src, const LocalTensor<T>& scales,
                     const LocalTensor<uint8_t>& scratch, uint32_t k, const AntiQuantShapeInfo& info = {},
                     asim::Here here = {}) {
  asim::antiquantize_by_channel<T>(kIsTransposed, dst, src, nullptr, scales, &scratch, k, info, here);
}

template <class From, class T, bool kIsTransposed>
void AscendAntiQuant(const LocalTensor<T>& dst, const LocalTensor<From>& src, const LocalTensor<fp8_e8m0_t>& scales,
                     const LocalTensor<uint8_t>& scratch, uint32_t k, const AntiQuantShapeInfo& /*info*/ = {},
                     asim::Here here = {}) {
  asim::antiquantize_mx(kIsTransposed, dst, src, scales, &scratch, k, here);
}

template <class From, class T, bool kIsTransposed>
void AscendAntiQuant(const LocalTensor<T>& dst, const LocalTensor<From>& src, const LocalTensor<fp8_e8m0_t>& scales,
                     uint32_t k, const AntiQuantShapeInfo& /*info*/ = {}, asim::Here here = {}) {
  asim::antiquantize_mx(kIsTransposed, dst, src, scales, nullptr, k, here);
}

template <class From, class T, bool>
void AscendAntiQuant(const LocalTensor<T>& dst, const LocalTensor<From>& src, asim::Scalar<T> offset,
                     asim::Scalar<T> scale, const LocalTensor<uint8_t>& scratch, uint32_t /*k*/,
                     const AntiQuantShapeInfo& /*info*/ = {}, asim::Here here = {}) {
  asim::antiquantize_all(dst, src, offset, scale, &scratch, here);
}

template <class From, class T, bool>
void AscendAntiQuant(const LocalTensor<T>& dst, const LocalTensor<From>& src, asim::Scalar<T> offset,
                     asim::Scalar<T> scale, uint32_t /*k*/, const AntiQuantShapeInfo& /*info*/ = {},
                     asim::Here here = {}) {
  asim::antiquantize_all(dst, src, offset, scale, nullptr, here);
}

template <class From, class T, bool>
void AscendAntiQuant(const LocalTensor<T>& dst, const LocalTensor<From>& src, asim::Scalar<T> scale,
                     const LocalTensor<uint8_t>& scratch, uint32_t /*k*/, const AntiQuantShapeInfo& /*info*/ = {},
                     asim::Here here = {}) {
  asim::antiquantize_all(dst, src, T(0), scale, &scratch, here);
}

template <class T, class From, class S, AscendAntiQuantConfig kConfig, AscendAntiQuantPolicy kPolicy>
void AscendAntiQuant(const LocalTensor<T>& dst, const LocalTensor<From>& src, const LocalTensor<S>& scales,
                     const LocalTensor<S>& offsets, const LocalTensor<uint8_t>& scratch,
                     const AscendAntiQuantParam& shape, asim::Here here = {}) {
  asim::antiquantize_by_group<kConfig, kPolicy>(dst, src, scales, offsets, shape, &scratch, here);
}

template <class T, class From, class S, AscendAntiQuantConfig kConfig, AscendAntiQuantPolicy kPolicy>
void AscendAntiQuant(const LocalTensor<T>& dst, const LocalTensor<From>& src, const LocalTensor<S>& scales,
                     const LocalTensor<S>& offsets, const AscendAntiQuantParam& shape, asim::Here here = {}) {
  asim::antiquantize_by_group<kConfig, kPolicy>(dst, src, scales, offsets, shape, nullptr, here);
}

template <AntiQuantizeConfig kConfig, class T, class From, class Scale, class Offset>
void AntiQuantize(const LocalTensor<T>& dst, const LocalTensor<From>& src, const Scale& scale, const Offset& offset,
                  const LocalTensor<uint8_t>& scratch, const AntiQuantizeParams& shape, asim::Here here = {}) {
  asim::antiquantize_by_policy<kConfig>(dst, src, scale, offset, shape, &scratch, here);
}

template <AntiQuantizeConfig kConfig, class T, class From, class Scale, class Offset>
void AntiQuantize(const LocalTensor<T>& dst, const LocalTensor<From>& src, const Scale& scale, const Offset& offset,
                  const AntiQuantizeParams& shape, asim::Here here = {}) {
  asim::antiquantize_by_policy<kConfig>(dst, src, scale, offset, shape, nullptr, here);
}

}  // namespace AscendC
