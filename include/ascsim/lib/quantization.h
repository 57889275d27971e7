#pragma once

// The scales and offsets of the quantizing routines, and the steps that apply them.

#include "ascsim/basic/rearrange.h"
#include "ascsim/lib/arange.h"
#include "ascsim/lib/contracts/quantization.h"
#include "ascsim/lib/rows.h"

namespace AscendC {

struct AscendQuantParam {
  uint32_t m = 0, n = 0, calCount = 0, groupSize = 0;
};

struct QuantizeParams {
  uint32_t m = 0, n = 0, groupSize = 0;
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

/// In the order of the policies of `Quantize`, `Dequantize` and `AntiQuantize`.
enum class Granularity : uint8_t { Tensor, Channel, Token, Group };

template <class Parameter>
struct ParameterElement : std::type_identity<Parameter> {};
template <class S>
struct ParameterElement<LocalTensor<S>> : std::type_identity<S> {};

/// A parameter of those three, which is a number or a tensor.
template <class S, class Parameter>
QuantizationParameter<S> by_policy(const Parameter& given, auto config, const auto& shape, Here here) {
  QuantizationParameter<S> parameter;
  if constexpr (Number<Parameter>)
    parameter.value = static_cast<float>(given);
  else
    parameter.tensor = &given;
  const auto granularity = static_cast<Granularity>(config.policy);
  if (granularity < Granularity::Token) return parameter;
  return by_group(parameter, granularity == Granularity::Token, config.kDim,
                  {shape.m, shape.n, shape.m * shape.n, shape.groupSize}, here);
}

template <auto kConfig, class Scale>
auto scale_by_policy(const Scale& scale, const auto& shape, Here here) {
  static_assert(Number<Scale> == (static_cast<Granularity>(kConfig.policy) == Granularity::Tensor),
                "the scale is a number for PER_TENSOR, and a tensor for the other policies");
  return by_policy<typename ParameterElement<Scale>::type>(scale, kConfig, shape, here);
}

template <class T>
concept QuantizedByte = std::is_same_v<T, int8_t> || isa::kByteFloatOperands.contains(kDtype<T>);
template <class T>
concept QuantizedNibble = kFp4.contains(kDtype<T>);

/// Rounds floats to the values that a half can hold.
template <class Half = half>
void round_to_half(const LocalTensor<float>& values, int64_t count, const LocalTensor<Half>& room) {
  convert(room, values, count);
  convert(values, room, count);
}

/// An MX scale is the exponent field of its float, except that the lowest is subnormal and the highest is NaN.
template <class Byte>
void widen_mx_scales(const LocalTensor<float>& values, const LocalTensor<Byte>& scales, int64_t count) {
  const auto bits = values.ReinterpretCast<int32_t>();
  convert(as_unsigned(values), scales, count);
  compute(VectorOp::ShiftLeft, bits, bits, 23, count);
  compute(VectorOp::Max, bits, bits, 1 << 22, count);
  compute(VectorOp::MulAddDst, values, values, 0.0F, count);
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
    using Stored = std::conditional_t<sizeof(S) == 8, float, std::conditional_t<sizeof(S) == 1, uint8_t, S>>;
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
      if constexpr (std::is_same_v<S, fp8_e8m0_t>)
        widen_mx_scales(values_, stored, y.columns);
      else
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

}  // namespace ascsim::ascendc
