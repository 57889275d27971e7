#pragma once

// The 950's bitwise and logical routines, its tests of floats, and `Where`.

#include "ascsim/basic/compare.h"
#include "ascsim/lib/contracts/logic.h"
#include "ascsim/lib/steps.h"

namespace ascsim::ascendc {

/// The vector calls take a bool as a byte.
template <class T>
using Numeric = std::conditional_t<std::is_same_v<T, bool>, uint8_t, T>;

template <class Operand>
auto as_numbers(const Operand& operand) {
  if constexpr (std::is_same_v<Operand, LocalTensor<bool>>)
    return as_unsigned(operand);
  else
    return operand;
}

/// dst = 1 where `src` compares with `value` as `mode` says, or else 0; or the other way round. `bits` is scratch.
template <class Flag, class T>
void flag_where(const LocalTensor<Flag>& dst, bool flag, const LocalTensor<T>& src, AscendC::CMPMODE mode,
                Scalar<T> value, const LocalTensor<uint8_t>& bits, int64_t count) {
  AscendC::Compares(bits, src, value, mode, count), end_step();
  fill_with(dst, Flag(flag ? 1.0F : 0.0F), count);
  AscendC::Select(dst, bits, dst, Flag(flag ? 0.0F : 1.0F), AscendC::SELMODE::VSEL_TENSOR_SCALAR_MODE, count),
      end_step();
}

/// `op` is `And`, `Or` or `Xor`. The last is an operation only for 16-bit elements, so it is composed in `room`.
template <class T>
void combine_bits(VectorOp op, const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b,
                  const LocalTensor<T>& room, int64_t count) {
  if (op != VectorOp::Xor) return compute(op, dst, a, b, count);
  compute(VectorOp::And, room, a, b, count);
  compute(VectorOp::Or, dst, a, b, count);
  compute(VectorOp::Sub, dst, dst, room, count);
}

template <class T>
void bitwise(const isa::Contract<>& contract, VectorOp op, const LocalTensor<T>& dst, const LocalTensor<T>& a,
             const LocalTensor<T>& b, int64_t count, Here here) {
  const auto steps = [&](Routine& call) {
    const auto room = temporary<UnsignedOfSize<sizeof(T)>>(call, kPiece);
    for_each_piece(count, kPiece, [&](int64_t first, int64_t size) {
      combine_bits(op, as_unsigned(dst[first]), as_unsigned(a[first]), as_unsigned(b[first]), room, size);
    });
  };
  const int64_t second = op == VectorOp::Not ? 0 : count;
  routine(contract, {kDtype<T>, 1, count}, nullptr, {source(a, count), source(b, second), result(dst, count)}, here,
          steps);
}

/// One byte for each element of an operand: whether it is not zero. A scalar is a number, or a tensor's first element.
template <class Operand>
void store_truth(const LocalTensor<uint8_t>& dst, const Operand& operand, bool is_scalar, int64_t first, int64_t count,
                 const LocalTensor<uint8_t>& bits) {
  if constexpr (Number<Operand>) {
    fill_with(dst, static_cast<float>(operand) != 0 ? 1 : 0, count);
  } else if (is_scalar) {
    const auto one = bits[isa::kBlockBytes];
    flag_where(one, false, as_numbers(operand), AscendC::CMPMODE::EQ, 0, bits, 1);
    AscendC::Duplicate(dst, one, count), end_step();
  } else {
    flag_where(dst, false, as_numbers(operand)[first], AscendC::CMPMODE::EQ, 0, bits, count);
  }
}

/// If both operands are tensors, `scalar_index` says which stands for a scalar, or is -1.
template <class T, class A, class B>
void logical(const isa::Contract<>& contract, VectorOp op, const LocalTensor<T>& dst, const A& a, const B& b,
             int scalar_index, int64_t count, Here here) {
  static_assert(std::is_same_v<T, bool>, "the result of a logical routine is bool");
  static_assert(!Number<A> || !Number<B>, "one operand must be a tensor");
  if (Number<A> || Number<B>) scalar_index = -1;
  const auto steps = [&](Routine& call) {
    const auto left = temporary<uint8_t>(call, kPiece), right = temporary<uint8_t>(call, kPiece),
               room = temporary<uint8_t>(call, kPiece);
    for_each_piece(count, kPiece, [&](int64_t first, int64_t size) {
      store_truth(left, a, scalar_index == 0, first, size, room);
      store_truth(right, b, scalar_index == 1, first, size, room);
      combine_bits(op, as_unsigned(dst[first]), left, right, room, size);
    });
  };
  routine(contract, {kDtype<decltype(element_of(a, b))>, 1, count}, nullptr,
          {source_if_tensor(a, scalar_index == 0 ? 1 : count), source_if_tensor(b, scalar_index == 1 ? 1 : count),
           result(dst, count)},
          here, steps);
}

/// Compares the bits of each element, without its sign, with those of infinity.
template <class Flag, class T>
void classify(const isa::Contract<>& contract, AscendC::CMPMODE mode, const LocalTensor<Flag>& dst,
              const LocalTensor<T>& src, int64_t count, Here here) {
  static_assert(std::is_same_v<Flag, T> || std::is_same_v<Flag, bool>, "the result is bool, or has the source's type");
  const auto steps = [&](Routine& call) {
    using Word = UnsignedOfSize<sizeof(T)>;
    const auto magnitudes = temporary<Word>(call, kPiece);
    const auto bits = temporary<uint8_t>(call, kPiece / 8);
    const auto infinity = static_cast<Word>(bits_of(T(__builtin_inff())) << 1);
    for_each_piece(count, kPiece, [&](int64_t first, int64_t size) {
      compute(VectorOp::ShiftLeft, magnitudes, as_unsigned(src[first]), 1, size);
      flag_where(as_numbers(dst)[first], true, magnitudes, mode, infinity, bits, size);
    });
  };
  routine(contract, {kDtype<T>, 1, count}, nullptr, {source(src, count), result(dst, count)}, here, steps);
}

}  // namespace ascsim::ascendc

// The vendor declares these only for the 950, and operators for A2 have classes of the same names.
#if ASCSIM_NPU_ARCH == 3510
namespace AscendC {

// The vendor reserves `isReuseSource` in each of these.

struct BitwiseAndConfig {
  bool isReuseSource;
};
inline constexpr BitwiseAndConfig DEFAULT_BITWISE_AND_CONFIG{false};

struct BitwiseOrConfig {
  bool isReuseSource;
};
inline constexpr BitwiseOrConfig DEFAULT_BITWISE_OR_CONFIG{false};

struct BitwiseXorConfig {
  bool isReuseSource;
};
inline constexpr BitwiseXorConfig DEFAULT_BITWISE_XOR_CONFIG{false};

struct BitwiseNotConfig {
  bool isReuseSource;
};
inline constexpr BitwiseNotConfig DEFAULT_BITWISE_NOT_CONFIG{false};

struct LogicalAndConfig {
  bool isReuseSource;
};
inline constexpr LogicalAndConfig DEFAULT_LOGICAL_AND_CONFIG{false};

struct LogicalOrConfig {
  bool isReuseSource;
};
inline constexpr LogicalOrConfig DEFAULT_LOGICAL_OR_CONFIG{false};

struct LogicalXorConfig {
  bool isReuseSource;
};
inline constexpr LogicalXorConfig DEFAULT_LOGICAL_XOR_CONFIG{false};

struct LogicalNotConfig {
  bool isReuseSource;
};
inline constexpr LogicalNotConfig DEFAULT_LOGICAL_NOT_CONFIG{false};

struct IsInfConfig {
  bool isReuseSource;
};
inline constexpr IsInfConfig DEFAULT_IS_INF_CONFIG{false};

struct IsNanConfig {
  bool isReuseSource;
};
inline constexpr IsNanConfig DEFAULT_IS_NAN_CONFIG{false};

/// If both operands are tensors, the first element of this one is the scalar.
struct LogicalAndsConfig {
  bool isReuseSource;
  int8_t scalarTensorIndex;
};
inline constexpr LogicalAndsConfig DEFAULT_LOGICAL_ANDS_CONFIG{false, 1};

struct LogicalOrsConfig {
  bool isReuseSource;
  int8_t scalarTensorIndex;
};
inline constexpr LogicalOrsConfig DEFAULT_LOGICAL_ORS_CONFIG{false, 1};

template <BitwiseAndConfig = DEFAULT_BITWISE_AND_CONFIG, class T>
void BitwiseAnd(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, int64_t count,
                asim::Here here = {}) {
  asim::bitwise(asim::kBitwiseAnd, asim::VectorOp::And, dst, a, b, count, here);
}

template <BitwiseOrConfig = DEFAULT_BITWISE_OR_CONFIG, class T>
void BitwiseOr(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, int64_t count,
               asim::Here here = {}) {
  asim::bitwise(asim::kBitwiseOr, asim::VectorOp::Or, dst, a, b, count, here);
}

template <BitwiseXorConfig = DEFAULT_BITWISE_XOR_CONFIG, class T>
void BitwiseXor(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, int64_t count,
                asim::Here here = {}) {
  asim::bitwise(asim::kBitwiseXor, asim::VectorOp::Xor, dst, a, b, count, here);
}

template <BitwiseNotConfig = DEFAULT_BITWISE_NOT_CONFIG, class T>
void BitwiseNot(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count, asim::Here here = {}) {
  asim::bitwise(asim::kBitwiseNot, asim::VectorOp::Not, dst, src, src, count, here);
}

template <LogicalAndConfig = DEFAULT_LOGICAL_AND_CONFIG, class T, class U>
void LogicalAnd(const LocalTensor<T>& dst, const LocalTensor<U>& a, const LocalTensor<U>& b, int64_t count,
                asim::Here here = {}) {
  asim::logical(asim::kLogicalAnd, asim::VectorOp::And, dst, a, b, -1, count, here);
}

template <LogicalOrConfig = DEFAULT_LOGICAL_OR_CONFIG, class T, class U>
void LogicalOr(const LocalTensor<T>& dst, const LocalTensor<U>& a, const LocalTensor<U>& b, int64_t count,
               asim::Here here = {}) {
  asim::logical(asim::kLogicalOr, asim::VectorOp::Or, dst, a, b, -1, count, here);
}

template <LogicalXorConfig = DEFAULT_LOGICAL_XOR_CONFIG, class T, class U>
void LogicalXor(const LocalTensor<T>& dst, const LocalTensor<U>& a, const LocalTensor<U>& b, int64_t count,
                asim::Here here = {}) {
  asim::logical(asim::kLogicalXor, asim::VectorOp::Xor, dst, a, b, -1, count, here);
}

template <LogicalNotConfig = DEFAULT_LOGICAL_NOT_CONFIG, class T, class U>
void LogicalNot(const LocalTensor<T>& dst, const LocalTensor<U>& src, int64_t count, asim::Here here = {}) {
  asim::logical(asim::kLogicalNot, asim::VectorOp::Xor, dst, src, true, -1, count, here);
}

template <LogicalAndsConfig kConfig = DEFAULT_LOGICAL_ANDS_CONFIG, class T, class A, class B>
void LogicalAnds(const LocalTensor<T>& dst, const A& a, const B& b, int64_t count, asim::Here here = {}) {
  static_assert(kConfig.scalarTensorIndex == 0 || kConfig.scalarTensorIndex == 1, "scalarTensorIndex is 0 or 1");
  asim::logical(asim::kLogicalAnds, asim::VectorOp::And, dst, a, b, kConfig.scalarTensorIndex, count, here);
}

template <LogicalOrsConfig kConfig = DEFAULT_LOGICAL_ORS_CONFIG, class T, class A, class B>
void LogicalOrs(const LocalTensor<T>& dst, const A& a, const B& b, int64_t count, asim::Here here = {}) {
  static_assert(kConfig.scalarTensorIndex == 0 || kConfig.scalarTensorIndex == 1, "scalarTensorIndex is 0 or 1");
  asim::logical(asim::kLogicalOrs, asim::VectorOp::Or, dst, a, b, kConfig.scalarTensorIndex, count, here);
}

template <class U, class T>
void IsFinite(const LocalTensor<T>& dst, const LocalTensor<U>& src, int64_t count, asim::Here here = {}) {
  asim::classify(asim::kIsFinite, CMPMODE::LT, dst, src, count, here);
}

template <IsInfConfig = DEFAULT_IS_INF_CONFIG, class T, class U>
void IsInf(const LocalTensor<T>& dst, const LocalTensor<U>& src, int64_t count, asim::Here here = {}) {
  asim::classify(asim::kIsInf, CMPMODE::EQ, dst, src, count, here);
}

template <IsInfConfig = DEFAULT_IS_INF_CONFIG, class T, class U>
void IsInf(const LocalTensor<T>& dst, const LocalTensor<U>& src, const LocalTensor<uint8_t>& /*scratch*/, int64_t count,
           asim::Here here = {}) {
  asim::classify(asim::kIsInf, CMPMODE::EQ, dst, src, count, here);
}

template <IsNanConfig = DEFAULT_IS_NAN_CONFIG, class T, class U>
void IsNan(const LocalTensor<T>& dst, const LocalTensor<U>& src, int64_t count, asim::Here here = {}) {
  asim::classify(asim::kIsNan, CMPMODE::GT, dst, src, count, here);
}

template <IsNanConfig = DEFAULT_IS_NAN_CONFIG, class T, class U>
void IsNan(const LocalTensor<T>& dst, const LocalTensor<U>& src, const LocalTensor<uint8_t>& /*scratch*/, int64_t count,
           asim::Here here = {}) {
  asim::classify(asim::kIsNan, CMPMODE::GT, dst, src, count, here);
}

/// Each choice is a tensor or a number.
template <class T, class A, class B, class Condition>
void Where(const LocalTensor<T>& dst, const A& if_true, const B& if_false, const LocalTensor<Condition>& condition,
           int64_t count, asim::Here here = {}) {
  static_assert(std::is_same_v<Condition, bool>, "the condition is bool");
  const auto steps = [&](asim::Routine& call) {
    using Element = asim::Numeric<T>;
    const auto true_room = asim::temporary<Element>(call, asim::kPiece),
               false_room = asim::temporary<Element>(call, asim::kPiece);
    const auto bits = asim::temporary<uint8_t>(call, asim::kPiece / 8);
    asim::for_each_piece(count, asim::kPiece, [&](int64_t first, int64_t size) {
      Compares(bits, asim::as_unsigned(condition[first]), uint8_t{0}, CMPMODE::NE, size), asim::end_step();
      const auto chosen = asim::as_tensor(asim::as_numbers(if_true), first, size, true_room);
      const auto other = asim::as_tensor(asim::as_numbers(if_false), first, size, false_room);
      Select(asim::as_numbers(dst)[first], bits, chosen, other, SELMODE::VSEL_TENSOR_TENSOR_MODE, size),
          asim::end_step();
    });
  };
  asim::routine(asim::kWhere, {asim::kDtype<T>, 1, count}, nullptr,
                {asim::source(condition, count), asim::source_if_tensor(if_true, count),
                 asim::source_if_tensor(if_false, count), asim::result(dst, count)},
                here, steps);
}

}  // namespace AscendC
#endif
