#pragma once

// `AscendDequant` and `Dequantize`.

#include "ascsim/lib/quantization.h"

namespace AscendC {

struct AscendDeQuantConfig {
  bool hasOffset = false;
  int32_t kDim = 1;
};

// The vendor reserves further policies, and supports only these.
enum class AscendDeQuantPolicy : int32_t { PER_TOKEN, PER_GROUP };

using AscendDeQuantParam = AscendQuantParam;

enum DeQuantMode { DEQUANT_WITH_SINGLE_ROW, DEQUANT_WITH_MULTI_ROW };

struct DequantParams {
  uint32_t m = 0, n = 0, calCount = 0;
};

enum class DequantizePolicy : int32_t { PER_TENSOR, PER_CHANNEL, PER_TOKEN, PER_GROUP };

struct DequantizeConfig {
  DequantizePolicy policy;
  bool hasOffset = false;
  int32_t kDim = 1;
};

using DequantizeParams = QuantizeParams;

}  // namespace AscendC

namespace ascsim::ascendc {

/// Each row of `dst` starts on a block. Its elements after `in.columns` are not specified.
template <class T, class From, class S>
void dequantize(const isa::Contract<>& contract, const LocalTensor<T>& dst, const Rows<From>& in,
                const QuantizationParameter<S>& scale, SharedTmpBuffer scratch, Here here) {
  const int64_t pitch = round_up(in.pitch, isa::block_elements(kDtype<T>));
  const auto steps = [&](Routine& call) {
    isa::require_multiple("n", in.pitch, isa::kBlockFloats);
    isa::FieldChecker::number("calCount", in.columns, 1, in.pitch);
    const ParameterRows<S> scales(call, scale, in.columns);
    const bool is_uniform = scale.tensor == nullptr && pitch == in.pitch;
    const int64_t room = part_size(in.pitch, is_uniform);
    const auto wide = temporary<float>(call, room);
    for_each_part(in, is_uniform, room, [&](int64_t row, int64_t first, const Rows<From>& part) {
      convert(wide, part.data, part.size());
      scales.apply(VectorOp::Mul, part.in(wide), row);
      if (pitch == in.pitch) return convert(dst[first], wide, part.size());
      for (int64_t at = 0; at < part.count; ++at) convert(dst[(row + at) * pitch], wide[at * in.pitch], in.pitch);
    });
  };
  routine(contract, {kDtype<T>, in.count, in.pitch}, scratch,
          {source(in.data, in.size()), scale.operand(in.count, in.columns), result(dst, in.count * pitch)}, here,
          steps);
}

template <class S, class T>
void dequantize_by_column(AscendC::DeQuantMode mode, const LocalTensor<T>& dst, const LocalTensor<int32_t>& src,
                          const QuantizationParameter<S>& scale, AscendC::DequantParams p, SharedTmpBuffer scratch,
                          Here here) {
  static_assert(
      std::is_same_v<T, half> ? std::is_same_v<S, uint64_t> : std::is_same_v<S, float> || std::is_same_v<S, bfloat16_t>,
      "a half result takes uint64_t scales, and the others take float or bfloat16_t");
  const bool is_several_rows = mode == AscendC::DEQUANT_WITH_SINGLE_ROW && p.m == 1 && p.calCount != 0 &&
                               p.calCount % isa::block_elements(kDtype<T>) == 0 && p.n % p.calCount == 0;
  if (is_several_rows) p = {p.n / p.calCount, p.calCount, p.calCount};
  dequantize(kAscendDequant, dst, Rows<int32_t>{src, p.m, p.calCount, p.n}, scale, scratch, here);
}

template <AscendC::AscendDeQuantConfig kConfig, AscendC::AscendDeQuantPolicy kPolicy, class T, class From, class S>
void dequantize_by_group(const LocalTensor<T>& dst, const LocalTensor<From>& src, const LocalTensor<S>& scales,
                         const AscendC::AscendDeQuantParam& shape, SharedTmpBuffer scratch, Here here) {
  static_assert(!kConfig.hasOffset, "the vendor's AscendDequant does not support offsets");
  static_assert(std::is_same_v<From, int32_t> || std::is_same_v<From, float>, "the source is int32_t or float");
  static_assert(std::is_same_v<S, T> || std::is_same_v<S, float>, "the scales have the result's type, or are float");
  const auto scale =
      by_group<S>({&scales}, kPolicy == AscendC::AscendDeQuantPolicy::PER_TOKEN, kConfig.kDim, shape, here);
  dequantize(kAscendDequant, dst, Rows<From>{src, shape.calCount / shape.n, shape.n, shape.n}, scale, scratch, here);
}

template <AscendC::DequantizeConfig kConfig, class T, class From, class Scale>
void dequantize_by_policy(const LocalTensor<T>& dst, const LocalTensor<From>& src, const Scale& scale,
                          const AscendC::DequantizeParams& shape, SharedTmpBuffer scratch, Here here) {
  static_assert(!kConfig.hasOffset, "the vendor's Dequantize does not support offsets");
  static_assert(std::is_same_v<From, int32_t> ||
                    (std::is_same_v<From, float> && kConfig.policy >= AscendC::DequantizePolicy::PER_TOKEN),
                "the source is int32_t; PER_TOKEN and PER_GROUP also take float");
  dequantize(kDequantize, dst, Rows<From>{src, shape.m, shape.n, shape.n}, scale_by_policy<kConfig>(scale, shape, here),
             scratch, here);
}

}  // namespace ascsim::ascendc

namespace AscendC {

template <class T, class S, DeQuantMode kMode = DeQuantMode::DEQUANT_WITH_SINGLE_ROW>
void AscendDequant(const LocalTensor<T>& dst, const LocalTensor<int32_t>& src, const LocalTensor<S>& scales,
                   const LocalTensor<uint8_t>& scratch, DequantParams shape, asim::Here here = {}) {
  asim::dequantize_by_column<S>(kMode, dst, src, {&scales}, shape, &scratch, here);
}

template <class T, class S, DeQuantMode kMode = DeQuantMode::DEQUANT_WITH_SINGLE_ROW>
void AscendDequant(const LocalTensor<T>& dst, const LocalTensor<int32_t>& src, const LocalTensor<S>& scales,
                   DequantParams shape, asim::Here here = {}) {
  asim::dequantize_by_column<S>(kMode, dst, src, {&scales}, shape, nullptr, here);
}

template <class T, class S, DeQuantMode kMode = DeQuantMode::DEQUANT_WITH_SINGLE_ROW>
  requires asim::Number<S>
void AscendDequant(const LocalTensor<T>& dst, const LocalTensor<int32_t>& src, S scale,
                   const LocalTensor<uint8_t>& scratch, DequantParams shape, asim::Here here = {}) {
  asim::dequantize_by_column<S>(kMode, dst, src, {.value = static_cast<float>(scale)}, shape, &scratch, here);
}

template <class T, class S, DeQuantMode kMode = DeQuantMode::DEQUANT_WITH_SINGLE_ROW>
  requires asim::Number<S>
void AscendDequant(const LocalTensor<T>& dst, const LocalTensor<int32_t>& src, S scale, DequantParams shape,
                   asim::Here here = {}) {
  asim::dequantize_by_column<S>(kMode, dst, src, {.value = static_cast<float>(scale)}, shape, nullptr, here);
}

template <class T, class S, DeQuantMode kMode = DeQuantMode::DEQUANT_WITH_SINGLE_ROW>
void AscendDequant(const LocalTensor<T>& dst, const LocalTensor<int32_t>& src, const LocalTensor<S>& scales,
                   const LocalTensor<uint8_t>& scratch, uint32_t count = asim::kWholeTensor, asim::Here here = {}) {
  asim::dequantize_by_column<S>(kMode, dst, src, {&scales},
                                {1, src.GetSize(), count != asim::kWholeTensor ? count : scales.GetSize()}, &scratch,
                                here);
}

template <class T, class S, DeQuantMode kMode = DeQuantMode::DEQUANT_WITH_SINGLE_ROW>
void AscendDequant(const LocalTensor<T>& dst, const LocalTensor<int32_t>& src, const LocalTensor<S>& scales,
                   uint32_t count = asim::kWholeTensor, asim::Here here = {}) {
  asim::dequantize_by_column<S>(kMode, dst, src, {&scales},
                                {1, src.GetSize(), count != asim::kWholeTensor ? count : scales.GetSize()}, nullptr,
                                here);
}

template <class T, class From, class S, AscendDeQuantConfig kConfig, AscendDeQuantPolicy kPolicy>
void AscendDequant(const LocalTensor<T>& dst, const LocalTensor<From>& src, const LocalTensor<S>& scales,
                   const LocalTensor<S>& /*offsets*/, const LocalTensor<uint8_t>& scratch,
                   const AscendDeQuantParam& shape, asim::Here here = {}) {
  asim::dequantize_by_group<kConfig, kPolicy>(dst, src, scales, shape, &scratch, here);
}

template <class T, class From, class S, AscendDeQuantConfig kConfig, AscendDeQuantPolicy kPolicy>
void AscendDequant(const LocalTensor<T>& dst, const LocalTensor<From>& src, const LocalTensor<S>& scales,
                   const LocalTensor<S>& /*offsets*/, const AscendDeQuantParam& shape, asim::Here here = {}) {
  asim::dequantize_by_group<kConfig, kPolicy>(dst, src, scales, shape, nullptr, here);
}

template <DequantizeConfig kConfig, class T, class From, class Scale, class Offset>
void Dequantize(const LocalTensor<T>& dst, const LocalTensor<From>& src, const Scale& scale, const Offset& /*offset*/,
                const LocalTensor<uint8_t>& scratch, const DequantizeParams& shape, asim::Here here = {}) {
  asim::dequantize_by_policy<kConfig>(dst, src, scale, shape, &scratch, here);
}

template <DequantizeConfig kConfig, class T, class From, class Scale, class Offset>
void Dequantize(const LocalTensor<T>& dst, const LocalTensor<From>& src, const Scale& scale, const Offset& /*offset*/,
                const DequantizeParams& shape, asim::Here here = {}) {
  asim::dequantize_by_policy<kConfig>(dst, src, scale, shape, nullptr, here);
}

}  // namespace AscendC
