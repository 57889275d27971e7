#pragma once

// `AscendQuant`, to int8, and `AscendDequant`.

#include "ascsim/basic/rearrange.h"
#include "ascsim/lib/arange.h"
#include "ascsim/lib/contracts/quantization.h"
#include "ascsim/lib/rows.h"

namespace AscendC {

struct AscendQuantConfig {
  constexpr AscendQuantConfig(uint32_t count, uint32_t offset_count, uint32_t scale_count, uint32_t scratch_bytes)
      : calcCount(count), offsetCount(offset_count), scaleCount(scale_count), workLocalSize(scratch_bytes) {}
  constexpr AscendQuantConfig(bool has_offset, int32_t axis = 1, RoundMode mode = RoundMode::CAST_RINT)
      : hasOffset(has_offset), kDim(axis), roundMode(mode) {}

  uint32_t calcCount = 0, offsetCount = 0, scaleCount = 0, workLocalSize = 0;
  bool hasOffset = false;
  int32_t kDim = 1;
  RoundMode roundMode = RoundMode::CAST_RINT;
};
inline constexpr AscendQuantConfig ASCEND_QUANT_DEFAULT_CFG{0, 0, 0, 0};

struct AscendDeQuantConfig {
  bool hasOffset = false;
  int32_t kDim = 1;
};

// The vendor reserves further policies, and supports only these.
enum class AscendQuantPolicy : int32_t { PER_TOKEN = 2, PER_GROUP };
enum class AscendDeQuantPolicy : int32_t { PER_TOKEN, PER_GROUP };

struct AscendQuantParam {
  uint32_t m = 0, n = 0, calCount = 0, groupSize = 0;
};
using AscendDeQuantParam = AscendQuantParam;

enum DeQuantMode { DEQUANT_WITH_SINGLE_ROW, DEQUANT_WITH_MULTI_ROW };

struct DequantParams {
  uint32_t m = 0, n = 0, calCount = 0;
};

}  // namespace AscendC

namespace ascsim::ascendc {

inline constexpr uint32_t kWholeTensor = UINT32_MAX;
inline constexpr Capability kQuantizationByGroup{"this form of quantization", cap::kLibraryInRegisters.generations};

/// The scales or the offsets of a matrix: one `value`, or a matrix with an element for each block of the data.
template <class S>
struct QuantizationParameter {
  const LocalTensor<S>* tensor = nullptr;
  float value = 0;
  int64_t block_rows = isa::kMaxSide, block_columns = 1;

  RoutineOperand operand(int64_t rows, int64_t columns) const {
    if (tensor == nullptr) return {RoutineOperand::Use::Weights, {}, 0};
    return weights(*tensor, ceil_div(rows, block_rows) * ceil_div(columns, block_columns));
  }
};

/// Gives each parameter one element for each row, or for each group along the axis that the config names.
template <class S>
QuantizationParameter<S> by_group(QuantizationParameter<S> parameter, bool is_per_row, int32_t axis,
                                  const AscendC::AscendQuantParam& shape, Here here) {
  require(kQuantizationByGroup, here);
  require_range("n", shape.n, 1, isa::kMaxSide, here);
  if (shape.calCount % shape.n != 0)
    fail(here, "field-overflow", "calCount is {}, but rows have {} elements", "give whole rows", shape.calCount,
         shape.n);
  if (!is_per_row && (shape.groupSize == 0 || shape.groupSize % 32 != 0))
    fail(here, "field-overflow", "groupSize is {}", "use a multiple of 32", shape.groupSize);
  parameter.block_rows = is_per_row || axis != 0 ? 1 : shape.groupSize;
  parameter.block_columns = is_per_row ? shape.n : axis != 0 ? std::min(shape.groupSize, shape.n) : 1;
  return parameter;
}

/// Rounds floats to the values that a half can hold.
template <class Half = half>
void round_to_half(const LocalTensor<float>& values, int64_t count, const LocalTensor<Half>& room) {
  convert(room, values, count);
  convert(values, room, count);
}

/// Applies a parameter to rows in float32. A 64-bit scale is a float in its low half.
template <class S>
class ParameterRows {
 public:
  ParameterRows(Routine& call, const QuantizationParameter<S>& parameter, int64_t columns, bool is_in_half = false)
      : parameter_(parameter), per_row_(ceil_div(columns, parameter.block_columns)), is_in_half_(is_in_half) {
    if (parameter.tensor == nullptr) return;
    offsets_ = temporary<float>(call, per_row_ * parameter.block_columns);
    values_ = temporary<float>(call, columns);
    narrow_ = temporary<half>(call, columns);
    AscendC::Arange(values_.ReinterpretCast<int32_t>(), 0, sizeof(S), per_row_), end_step();
    issue(isa::Broadcast{Dtype::F32, offsets_, values_, per_row_, parameter.block_columns}, {}), end_step();
  }

  /// `op` is `Mul` or `Add`. `first` is the number of the first row of `y` in the whole matrix.
  void apply(VectorOp op, const Rows<float>& y, int64_t first) const {
    using namespace AscendC;
    using Stored = std::conditional_t<sizeof(S) == 8, float, S>;
    if (parameter_.tensor == nullptr) {
      const float value = is_in_half_ ? static_cast<float>(half(parameter_.value)) : parameter_.value;
      op == VectorOp::Mul ? Muls(y.data, y.data, value, y.size()) : Adds(y.data, y.data, value, y.size());
      return end_step();
    }
    for (int64_t row = 0, rows = 0; row < y.count; row += rows) {
      const int64_t block = (first + row) / parameter_.block_rows;
      rows = std::min(y.count - row, (block + 1) * parameter_.block_rows - first - row);
      const auto stored = sizeof(Stored) == 4 ? values_.ReinterpretCast<Stored>() : narrow_.ReinterpretCast<Stored>();
      Gather(stored, parameter_.tensor->template ReinterpretCast<Stored>(), offsets_.ReinterpretCast<uint32_t>(),
             static_cast<uint32_t>(block * per_row_ * sizeof(S)), y.columns);
      end_step();
      as_floats(stored, y.columns, values_);
      if (is_in_half_ && sizeof(Stored) == 4) round_to_half(values_, y.columns, narrow_);
      apply_by_column(op, y.slice(row, rows), values_);
    }
  }

 private:
  QuantizationParameter<S> parameter_;
  int64_t per_row_;
  bool is_in_half_;
  LocalTensor<float> offsets_, values_;
  LocalTensor<half> narrow_;
};

/// Visits a matrix in parts of at most `room` elements. Without parameters that differ
/// between its columns, even a single row may be split. `visit` gets the first row, the first element and the part.
template <class T>
void for_each_part(const Rows<T>& in, bool is_uniform, int64_t room, const auto& visit) {
  if (is_uniform) {
    return for_each_piece(in.size(), room, [&](int64_t first, int64_t count) {
      visit(0, first, Rows<T>{in.data[first], 1, count, count});
    });
  }
  for_each_piece(in.count, std::min(room / in.pitch, kBatchRows),
                 [&](int64_t row, int64_t rows) { visit(row, row * in.pitch, in.slice(row, rows)); });
}

/// The elements of a part.
constexpr int64_t part_size(int64_t pitch, bool is_uniform) { return std::max<int64_t>(8192, is_uniform ? 0 : pitch); }

/// dst = src * scale + offset, rounded and saturated. With `is_in_half` each step rounds to half, as on the chip.
template <class T, class S>
void quantize(const LocalTensor<int8_t>& dst, const Rows<T>& in, const QuantizationParameter<S>& scale,
              const QuantizationParameter<S>& offset, bool is_in_half, AscendC::RoundMode mode, SharedTmpBuffer scratch,
              Here here) {
  const auto steps = [&](Routine& call) {
    const bool is_uniform = scale.tensor == nullptr;
    if (!is_uniform) isa::require_multiple("the length of a row", in.columns, isa::kBlockBytes);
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
      // A whole number within int8's range is exact in half.
      if (!is_in_half) AscendC::Cast(wide, wide, mode, size), end_step();
      convert(halves, wide, size);
      convert(dst[first], halves, size);
    });
  };
  routine(kAscendQuant, {kDtype<T>, in.count, in.columns}, scratch,
          {source(in.data, in.size()), scale.operand(in.count, in.columns), offset.operand(in.count, in.columns),
           result(dst, in.size())},
          here, steps);
}

template <class T>
void quantize_by_column(AscendC::AscendQuantConfig config, const LocalTensor<int8_t>& dst, const LocalTensor<T>& src,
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
  quantize(dst, Rows<T>{src, count / columns, columns, columns}, scale, offset, !std::is_same_v<T, bfloat16_t>,
           AscendC::RoundMode::CAST_RINT, scratch, here);
}

template <AscendC::AscendQuantPolicy kPolicy, class T, class S>
void quantize_by_group(AscendC::AscendQuantConfig config, const LocalTensor<int8_t>& dst, const LocalTensor<T>& src,
                       const LocalTensor<S>& scales, const QuantizationParameter<S>& offset,
                       const AscendC::AscendQuantParam& shape, SharedTmpBuffer scratch, Here here) {
  static_assert(std::is_same_v<S, T> || std::is_same_v<S, float>, "the scales have the data's type, or are float");
  using enum AscendC::RoundMode;
  const auto grouped = [&](const QuantizationParameter<S>& parameter) {
    return by_group(parameter, kPolicy == AscendC::AscendQuantPolicy::PER_TOKEN, config.kDim, shape, here);
  };
  const QuantizationParameter<S> scale = grouped({&scales});
  // A mode that the conversion lacks falls back to the default.
  const bool has_mode = config.roundMode == CAST_ROUND || config.roundMode == CAST_FLOOR ||
                        config.roundMode == CAST_CEIL || config.roundMode == CAST_TRUNC;
  quantize(dst, Rows<T>{src, shape.calCount / shape.n, shape.n, shape.n}, scale,
           config.hasOffset ? grouped(offset) : QuantizationParameter<S>{}, false,
           has_mode ? config.roundMode : CAST_RINT, scratch, here);
}

/// Each row of `dst` starts on a block. Its elements after `in.columns` are not specified.
template <class T, class From, class S>
void dequantize(const LocalTensor<T>& dst, const Rows<From>& in, const QuantizationParameter<S>& scale,
                SharedTmpBuffer scratch, Here here) {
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
  routine(kAscendDequant, {kDtype<T>, in.count, in.pitch}, scratch,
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
  dequantize(dst, Rows<int32_t>{src, p.m, p.calCount, p.n}, scale, scratch, here);
}

template <AscendC::AscendDeQuantConfig kConfig, AscendC::AscendDeQuantPolicy kPolicy, class T, class From, class S>
void dequantize_by_group(const LocalTensor<T>& dst, const LocalTensor<From>& src, const LocalTensor<S>& scales,
                         const AscendC::AscendDeQuantParam& shape, SharedTmpBuffer scratch, Here here) {
  static_assert(!kConfig.hasOffset, "the vendor's AscendDequant does not support offsets");
  static_assert(std::is_same_v<From, int32_t> || std::is_same_v<From, float>, "the source is int32_t or float");
  static_assert(std::is_same_v<S, T> || std::is_same_v<S, float>, "the scales have the result's type, or are float");
  const auto scale =
      by_group<S>({&scales}, kPolicy == AscendC::AscendDeQuantPolicy::PER_TOKEN, kConfig.kDim, shape, here);
  dequantize(dst, Rows<From>{src, shape.calCount / shape.n, shape.n, shape.n}, scale, scratch, here);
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

template <std::same_as<int8_t> To, class T, bool = false>
void AscendQuant(const LocalTensor<std::type_identity_t<To>>& dst, const LocalTensor<T>& src,
                 const LocalTensor<uint8_t>& scratch, float scale, float offset, uint32_t count = asim::kWholeTensor,
                 asim::Here here = {}) {
  asim::require(asim::kQuantizationByGroup, here);
  asim::quantize_by_column(ASCEND_QUANT_DEFAULT_CFG, dst, src, {.value = scale}, {.value = offset}, 0, count, &scratch,
                           here);
}

template <std::same_as<int8_t> To, class T, bool = false>
void AscendQuant(const LocalTensor<std::type_identity_t<To>>& dst, const LocalTensor<T>& src, float scale, float offset,
                 uint32_t count = asim::kWholeTensor, asim::Here here = {}) {
  asim::require(asim::kQuantizationByGroup, here);
  asim::quantize_by_column(ASCEND_QUANT_DEFAULT_CFG, dst, src, {.value = scale}, {.value = offset}, 0, count, nullptr,
                           here);
}

template <std::same_as<int8_t> To, class T, bool = false>
void AscendQuant(const LocalTensor<std::type_identity_t<To>>& dst, const LocalTensor<T>& src,
                 const LocalTensor<uint8_t>& scratch, const LocalTensor<T>& scales, std::type_identity_t<T> offset,
                 uint32_t columns = asim::kWholeTensor, uint32_t count = asim::kWholeTensor, asim::Here here = {}) {
  asim::require(asim::kQuantizationByGroup, here);
  asim::quantize_by_column(ASCEND_QUANT_DEFAULT_CFG, dst, src, {&scales}, {.value = offset}, columns, count, &scratch,
                           here);
}

template <std::same_as<int8_t> To, class T, bool = false>
void AscendQuant(const LocalTensor<std::type_identity_t<To>>& dst, const LocalTensor<T>& src,
                 const LocalTensor<T>& scales, std::type_identity_t<T> offset, uint32_t columns = asim::kWholeTensor,
                 uint32_t count = asim::kWholeTensor, asim::Here here = {}) {
  asim::require(asim::kQuantizationByGroup, here);
  asim::quantize_by_column(ASCEND_QUANT_DEFAULT_CFG, dst, src, {&scales}, {.value = offset}, columns, count, nullptr,
                           here);
}

template <std::same_as<int8_t> To, class T, bool = false>
void AscendQuant(const LocalTensor<std::type_identity_t<To>>& dst, const LocalTensor<T>& src,
                 const LocalTensor<uint8_t>& scratch, const LocalTensor<T>& scales, const LocalTensor<T>& offsets,
                 uint32_t columns = asim::kWholeTensor, uint32_t /*offset_count*/ = 0,
                 uint32_t count = asim::kWholeTensor, asim::Here here = {}) {
  asim::require(asim::kQuantizationByGroup, here);
  asim::quantize_by_column(ASCEND_QUANT_DEFAULT_CFG, dst, src, {&scales}, {&offsets}, columns, count, &scratch, here);
}

template <std::same_as<int8_t> To, class T, bool = false>
void AscendQuant(const LocalTensor<std::type_identity_t<To>>& dst, const LocalTensor<T>& src,
                 const LocalTensor<T>& scales, const LocalTensor<T>& offsets, uint32_t columns = asim::kWholeTensor,
                 uint32_t /*offset_count*/ = 0, uint32_t count = asim::kWholeTensor, asim::Here here = {}) {
  asim::require(asim::kQuantizationByGroup, here);
  asim::quantize_by_column(ASCEND_QUANT_DEFAULT_CFG, dst, src, {&scales}, {&offsets}, columns, count, nullptr, here);
}

// With a scale for each row or group (950).

template <std::same_as<int8_t> To, class T, class S, bool, AscendQuantConfig kConfig, AscendQuantPolicy kPolicy>
void AscendQuant(const LocalTensor<To>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
                 const LocalTensor<S>& scales, const LocalTensor<S>& offsets, const AscendQuantParam& shape,
                 asim::Here here = {}) {
  asim::quantize_by_group<kPolicy>(kConfig, dst, src, scales, {&offsets}, shape, &scratch, here);
}

template <std::same_as<int8_t> To, class T, class S, bool, AscendQuantConfig kConfig, AscendQuantPolicy kPolicy>
void AscendQuant(const LocalTensor<To>& dst, const LocalTensor<T>& src, const LocalTensor<S>& scales,
                 const LocalTensor<S>& offsets, const AscendQuantParam& shape, asim::Here here = {}) {
  asim::quantize_by_group<kPolicy>(kConfig, dst, src, scales, {&offsets}, shape, nullptr, here);
}

template <std::same_as<int8_t> To, class T, class S, bool, AscendQuantConfig kConfig, AscendQuantPolicy kPolicy>
void AscendQuant(const LocalTensor<To>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
                 const LocalTensor<S>& scales, std::type_identity_t<S> offset, const AscendQuantParam& shape,
                 asim::Here here = {}) {
  asim::quantize_by_group<kPolicy>(kConfig, dst, src, scales, {.value = offset}, shape, &scratch, here);
}

template <std::same_as<int8_t> To, class T, class S, bool, AscendQuantConfig kConfig, AscendQuantPolicy kPolicy>
void AscendQuant(const LocalTensor<To>& dst, const LocalTensor<T>& src, const LocalTensor<S>& scales,
                 std::type_identity_t<S> offset, const AscendQuantParam& shape, asim::Here here = {}) {
  asim::quantize_by_group<kPolicy>(kConfig, dst, src, scales, {.value = offset}, shape, nullptr, here);
}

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

}  // namespace AscendC
