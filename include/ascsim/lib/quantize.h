#pragma once

// `AscendQuant` and `Quantize`, to int8 and to the narrow floats.

#include "ascsim/lib/quantization.h"

namespace AscendC {

struct AscendQuantConfig {
  constexpr AscendQuantConfig(uint32_t count, uint32_t offset_count, uint32_t scale_count, uint32_t scratch_bytes)
      : calcCount(count), offsetCount(offset_count), scaleCount(scale_count), workLocalSize(scratch_bytes) {}
  constexpr AscendQuantConfig(bool has_offset, int32_t axis = 1, RoundMode mode = RoundMode::CAST_RINT)
      : hasOffset(has_offset), kDim(axis), roundMode(mode) {}
  constexpr AscendQuantConfig(uint32_t count, uint32_t offset_count, uint32_t scale_count, uint32_t scratch_bytes,
                              bool has_offset, int32_t axis, RoundMode mode)
      : calcCount(count),
        offsetCount(offset_count),
        scaleCount(scale_count),
        workLocalSize(scratch_bytes),
        hasOffset(has_offset),
        kDim(axis),
        roundMode(mode) {}

  uint32_t calcCount = 0, offsetCount = 0, scaleCount = 0, workLocalSize = 0;
  bool hasOffset = false;
  int32_t kDim = 1;
  RoundMode roundMode = RoundMode::CAST_RINT;
};
inline constexpr AscendQuantConfig ASCEND_QUANT_DEFAULT_CFG{0, 0, 0, 0};

enum class AscendQuantPolicy : int32_t { PER_TENSOR, PER_CHANNEL, PER_TOKEN, PER_GROUP };
enum class QuantizePolicy : int32_t { PER_TENSOR, PER_CHANNEL, PER_TOKEN, PER_GROUP };

struct QuantizeConfig {
  QuantizePolicy policy;
  bool hasOffset;
  RoundMode roundMode = RoundMode::CAST_RINT;
  int32_t kDim = 1;
};

}  // namespace AscendC

namespace ascsim::ascendc {

/// Whether the 950's spelling takes a `dst` of that type. `Named` is its first template argument, or void.
template <class Named, class To>
concept QuantizesTo = QuantizedByte<To> && (std::is_same_v<Named, To> || (std::is_void_v<Named> && kIsNarrowFloat<To>));

/// A mode that the conversion lacks falls back to its default.
constexpr AscendC::RoundMode quantization_mode(Dtype to, AscendC::RoundMode mode) {
  using enum AscendC::RoundMode;
  if (to == Dtype::HiF8) return mode == CAST_HYBRID ? mode : CAST_ROUND;
  return !kFp8.contains(to) && mode >= CAST_FLOOR && mode <= CAST_TRUNC ? mode : CAST_RINT;
}

/// dst = src * scale + offset, rounded as `Cast` does. With `is_in_half` each step rounds to half, as on the chip.
template <class To, class T, class S>
void quantize(const isa::Contract<>& contract, const LocalTensor<To>& dst, const Rows<T>& in,
              const QuantizationParameter<S>& scale, const QuantizationParameter<S>& offset, bool is_in_half,
              AscendC::RoundMode mode, SharedTmpBuffer scratch, Here here) {
  static_assert(QuantizedByte<To> || QuantizedNibble<To>, "the result is int8_t, fp8, hifloat8_t or fp4");
  mode = quantization_mode(kDtype<To>, mode);
  const auto steps = [&](Routine& call) {
    const bool is_uniform = scale.tensor == nullptr;
    if (!is_uniform) isa::require_multiple("the length of a row", in.columns, isa::block_elements(kDtype<To>));
    const ParameterRows<S> scales(call, scale, in.columns, is_in_half), offsets(call, offset, in.columns, is_in_half);
    const int64_t room = part_size(in.pitch, is_uniform);
    const auto wide = temporary<float>(call, room);
    const auto halves = temporary<half>(call, room);
    for_each_part(in, is_uniform, room, [&](int64_t row, int64_t first, const Rows<T>& part) {
      const int64_t size = part.size();
      convert(wide, part.data, size);
      if (is_in_half && sizeof(T) == 4) round_to_half(wide, size, halves);
      scales.apply(VectorOp::Mul, part.in(wide), row);
      if (is_in_half) round_to_half(wide, size, halves);
      offsets.apply(VectorOp::Add, part.in(wide), row);
      if constexpr (QuantizedNibble<To>) {
        const auto shorter = halves.ReinterpretCast<bfloat16_t>();
        AscendC::Cast(shorter, wide, mode, size), end_step();
        AscendC::Cast(dst[first], shorter, mode, size), end_step();
      } else if constexpr (kIsNarrowFloat<To>) {
        AscendC::Cast(dst[first], wide, mode, size), end_step();
      } else {
        // A whole number within int8's range is exact in half.
        if (!is_in_half) AscendC::Cast(wide, wide, mode, size), end_step();
        convert(halves, wide, size);
        convert(dst[first], halves, size);
      }
    });
  };
  routine(contract, {kDtype<T>, in.count, in.columns}, scratch,
          {source(in.data, in.size()), scale.operand(in.count, in.columns), offset.operand(in.count, in.columns),
           result(dst, in.size())},
          here, steps);
}

template <class To, class T>
void quantize_by_column(AscendC::AscendQuantConfig config, const LocalTensor<To>& dst, const LocalTensor<T>& src,
                        const QuantizationParameter<T>& scale, const QuantizationParameter<T>& offset, uint32_t columns,
                        uint32_t count, SharedTmpBuffer scratch, Here here) {
  if (config.calcCount != 0 && config.workLocalSize != 0 && (scale.tensor == nullptr || config.scaleCount != 0)) {
    count = config.calcCount;
    columns = config.scaleCount;
  }
  if (count == kWholeTensor) count = src.GetSize();
  columns = scale.tensor == nullptr ? count : columns == kWholeTensor ? scale.tensor->GetSize() : columns;
  if (count == 0) return;
  if (columns == 0 || count % columns != 0) {
    fail(here, "field-overflow", "AscendQuant: {} elements are no multiple of the {} scales", "give whole rows", count,
         columns);
  }
  quantize(kAscendQuant, dst, Rows<T>{src, count / columns, columns, columns}, scale, offset,
           std::is_same_v<To, int8_t> && !std::is_same_v<T, bfloat16_t>, AscendC::RoundMode::CAST_RINT, scratch, here);
}

template <AscendC::AscendQuantPolicy kPolicy, class To, class T, class S>
void quantize_by_group(AscendC::AscendQuantConfig config, const LocalTensor<To>& dst, const LocalTensor<T>& src,
                       const LocalTensor<S>& scales, const QuantizationParameter<S>& offset,
                       const AscendC::AscendQuantParam& shape, SharedTmpBuffer scratch, Here here) {
  static_assert(std::is_same_v<S, T> || std::is_same_v<S, float>, "the scales have the data's type, or are float");
  static_assert(kPolicy == AscendC::AscendQuantPolicy::PER_TOKEN || kPolicy == AscendC::AscendQuantPolicy::PER_GROUP,
                "the vendor reserves this policy");
  static_assert(!QuantizedNibble<To> || kPolicy == AscendC::AscendQuantPolicy::PER_GROUP, "fp4 takes only PER_GROUP");
  const auto grouped = [&](const QuantizationParameter<S>& parameter) {
    return by_group(parameter, kPolicy == AscendC::AscendQuantPolicy::PER_TOKEN, config.kDim, shape, here);
  };
  const QuantizationParameter<S> scale = grouped({&scales});
  quantize(kAscendQuant, dst, Rows<T>{src, shape.calCount / shape.n, shape.n, shape.n}, scale,
           config.hasOffset && !QuantizedNibble<To> ? grouped(offset) : QuantizationParameter<S>{}, false,
           config.roundMode, scratch, here);
}

template <AscendC::QuantizeConfig kConfig, class To, class T, class Scale, class Offset>
void quantize_by_policy(const LocalTensor<To>& dst, const LocalTensor<T>& src, const Scale& scale, const Offset& offset,
                        const AscendC::QuantizeParams& shape, SharedTmpBuffer scratch, Here here) {
  static_assert(!QuantizedNibble<To> || (kConfig.policy == AscendC::QuantizePolicy::PER_GROUP && !kConfig.hasOffset),
                "fp4 takes only PER_GROUP, with no offset");
  static_assert(Number<Offset> || !Number<Scale> || !kConfig.hasOffset, "the offset of PER_TENSOR is a number");
  using S = typename ParameterElement<Scale>::type;
  QuantizationParameter<S> offsets;
  if constexpr (kConfig.hasOffset) offsets = by_policy<S>(offset, kConfig, shape, here);
  quantize(kQuantize, dst, Rows<T>{src, shape.m, shape.n, shape.n}, scale_by_policy<kConfig>(scale, shape, here),
           offsets, false, kConfig.roundMode, scratch, here);
}

}  // namespace ascsim::ascendc

namespace AscendC {

// With one scale, or one for each column. A count that is left out is the size of its tensor.

template <class T, bool = false, AscendQuantConfig kConfig = ASCEND_QUANT_DEFAULT_CFG>
void AscendQuant(const LocalTensor<int8_t>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
                 float scale, float offset, uint32_t count = asim::kWholeTensor, asim::Here here = {}) {
  asim::quantize_by_column(kConfig, dst, src, {.value = scale}, {.value = offset}, 0, count, &scratch, here);
}

template <class T, bool = false, AscendQuantConfig kConfig = ASCEND_QUANT_DEFAULT_CFG>
void AscendQuant(const LocalTensor<int8_t>& dst, const LocalTensor<T>& src, float scale, float offset,
                 uint32_t count = asim::kWholeTensor, asim::Here here = {}) {
  asim::quantize_by_column(kConfig, dst, src, {.value = scale}, {.value = offset}, 0, count, nullptr, here);
}

template <class T, bool = false, AscendQuantConfig kConfig = ASCEND_QUANT_DEFAULT_CFG>
void AscendQuant(const LocalTensor<int8_t>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
                 const LocalTensor<T>& scales, std::type_identity_t<T> offset, uint32_t columns = asim::kWholeTensor,
                 uint32_t count = asim::kWholeTensor, asim::Here here = {}) {
  asim::quantize_by_column(kConfig, dst, src, {&scales}, {.value = offset}, columns, count, &scratch, here);
}

template <class T, bool = false, AscendQuantConfig kConfig = ASCEND_QUANT_DEFAULT_CFG>
void AscendQuant(const LocalTensor<int8_t>& dst, const LocalTensor<T>& src, const LocalTensor<T>& scales,
                 std::type_identity_t<T> offset, uint32_t columns = asim::kWholeTensor,
                 uint32_t count = asim::kWholeTensor, asim::Here here = {}) {
  asim::quantize_by_column(kConfig, dst, src, {&scales}, {.value = offset}, columns, count, nullptr, here);
}

template <class T, bool = false, AscendQuantConfig kConfig = ASCEND_QUANT_DEFAULT_CFG>
void AscendQuant(const LocalTensor<int8_t>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
                 const LocalTensor<T>& scales, const LocalTensor<T>& offsets, uint32_t columns = asim::kWholeTensor,
                 uint32_t /*offset_count*/ = 0, uint32_t count = asim::kWholeTensor, asim::Here here = {}) {
  asim::quantize_by_column(kConfig, dst, src, {&scales}, {&offsets}, columns, count, &scratch, here);
}

template <class T, bool = false, AscendQuantConfig kConfig = ASCEND_QUANT_DEFAULT_CFG>
void AscendQuant(const LocalTensor<int8_t>& dst, const LocalTensor<T>& src, const LocalTensor<T>& scales,
                 const LocalTensor<T>& offsets, uint32_t columns = asim::kWholeTensor, uint32_t /*offset_count*/ = 0,
                 uint32_t count = asim::kWholeTensor, asim::Here here = {}) {
  asim::quantize_by_column(kConfig, dst, src, {&scales}, {&offsets}, columns, count, nullptr, here);
}

// The 950's spelling of the same, which names the result's type first.

template <class Named = void, class T, bool = false, class To>
  requires asim::QuantizesTo<Named, To>
void AscendQuant(const LocalTensor<To>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
                 float scale, float offset, uint32_t count = asim::kWholeTensor, asim::Here here = {}) {
  asim::require(asim::kQuantizationByGroup, here);
  asim::quantize_by_column(ASCEND_QUANT_DEFAULT_CFG, dst, src, {.value = scale}, {.value = offset}, 0, count, &scratch,
                           here);
}

template <class Named = void, class T, bool = false, class To>
  requires asim::QuantizesTo<Named, To>
void AscendQuant(const LocalTensor<To>& dst, const LocalTensor<T>& src, float scale, float offset,
                 uint32_t count = asim::kWholeTensor, asim::Here here = {}) {
  asim::require(asim::kQuantizationByGroup, here);
  asim::quantize_by_column(ASCEND_QUANT_DEFAULT_CFG, dst, src, {.value = scale}, {.value = offset}, 0, count, nullptr,
                           here);
}

template <class Named = void, class T, bool = false, class To>
  requires asim::QuantizesTo<Named, To>
void AscendQuant(const LocalTensor<To>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
                 const LocalTensor<T>& scales, std::type_identity_t<T> offset, uint32_t columns = asim::kWholeTensor,
                 uint32_t count = asim::kWholeTensor, asim::Here here = {}) {
  asim::require(asim::kQuantizationByGroup, here);
  asim::quantize_by_column(ASCEND_QUANT_DEFAULT_CFG, dst, src, {&scales}, {.value = offset}, columns, count, &scratch,
                           here);
}

template <class Named = void, class T, bool = false, class To>
  requires asim::QuantizesTo<Named, To>
void AscendQuant(const LocalTensor<To>& dst, const LocalTensor<T>& src, const LocalTensor<T>& scales,
                 std::type_identity_t<T> offset, uint32_t columns = asim::kWholeTensor,
                 uint32_t count = asim::kWholeTensor, asim::Here here = {}) {
  asim::require(asim::kQuantizationByGroup, here);
  asim::quantize_by_column(ASCEND_QUANT_DEFAULT_CFG, dst, src, {&scales}, {.value = offset}, columns, count, nullptr,
                           here);
}

template <class Named = void, class T, bool = false, class To>
  requires asim::QuantizesTo<Named, To>
void AscendQuant(const LocalTensor<To>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
                 const LocalTensor<T>& scales, const LocalTensor<T>& offsets, uint32_t columns = asim::kWholeTensor,
                 uint32_t /*offset_count*/ = 0, uint32_t count = asim::kWholeTensor, asim::Here here = {}) {
  asim::require(asim::kQuantizationByGroup, here);
  asim::quantize_by_column(ASCEND_QUANT_DEFAULT_CFG, dst, src, {&scales}, {&offsets}, columns, count, &scratch, here);
}

template <class Named = void, class T, bool = false, class To>
  requires asim::QuantizesTo<Named, To>
void AscendQuant(const LocalTensor<To>& dst, const LocalTensor<T>& src, const LocalTensor<T>& scales,
                 const LocalTensor<T>& offsets, uint32_t columns = asim::kWholeTensor, uint32_t /*offset_count*/ = 0,
                 uint32_t count = asim::kWholeTensor, asim::Here here = {}) {
  asim::require(asim::kQuantizationByGroup, here);
  asim::quantize_by_column(ASCEND_QUANT_DEFAULT_CFG, dst, src, {&scales}, {&offsets}, columns, count, nullptr, here);
}

// With a scale for each row or group (950).

template <class To, class T, class S, bool, AscendQuantConfig kConfig, AscendQuantPolicy kPolicy>
void AscendQuant(const LocalTensor<To>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
                 const LocalTensor<S>& scales, const LocalTensor<S>& offsets, const AscendQuantParam& shape,
                 asim::Here here = {}) {
  asim::quantize_by_group<kPolicy>(kConfig, dst, src, scales, {&offsets}, shape, &scratch, here);
}

template <class To, class T, class S, bool, AscendQuantConfig kConfig, AscendQuantPolicy kPolicy>
void AscendQuant(const LocalTensor<To>& dst, const LocalTensor<T>& src, const LocalTensor<S>& scales,
                 const LocalTensor<S>& offsets, const AscendQuantParam& shape, asim::Here here = {}) {
  asim::quantize_by_group<kPolicy>(kConfig, dst, src, scales, {&offsets}, shape, nullptr, here);
}

template <class To, class T, class S, bool, AscendQuantConfig kConfig, AscendQuantPolicy kPolicy>
void AscendQuant(const LocalTensor<To>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
                 const LocalTensor<S>& scales, std::type_identity_t<S> offset, const AscendQuantParam& shape,
                 asim::Here here = {}) {
  asim::quantize_by_group<kPolicy>(kConfig, dst, src, scales, {.value = offset}, shape, &scratch, here);
}

template <class To, class T, class S, bool, AscendQuantConfig kConfig, AscendQuantPolicy kPolicy>
void AscendQuant(const LocalTensor<To>& dst, const LocalTensor<T>& src, const LocalTensor<S>& scales,
                 std::type_identity_t<S> offset, const AscendQuantParam& shape, asim::Here here = {}) {
  asim::quantize_by_group<kPolicy>(kConfig, dst, src, scales, {.value = offset}, shape, nullptr, here);
}

template <QuantizeConfig kConfig, class To, class T, class Scale, class Offset>
void Quantize(const LocalTensor<To>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
              const Scale& scale, const Offset& offset, const QuantizeParams& shape, asim::Here here = {}) {
  asim::quantize_by_policy<kConfig>(dst, src, scale, offset, shape, &scratch, here);
}

template <QuantizeConfig kConfig, class To, class T, class Scale, class Offset>
void Quantize(const LocalTensor<To>& dst, const LocalTensor<T>& src, const Scale& scale, const Offset& offset,
              const QuantizeParams& shape, asim::Here here = {}) {
  asim::quantize_by_policy<kConfig>(dst, src, scale, offset, shape, nullptr, here);
}

}  // namespace AscendC
