#pragma once

#include <cstdint>
#include <string_view>

#include "base/dtype.h"

namespace ascsim {

/// An element-wise operation. Each has one row below and one lane function in simd/.
enum class VectorOp : uint8_t {
  Add,
  Sub,
  Mul,
  Div,
  Max,
  Min,
  And,
  Or,
  Xor,
  ShiftLeft,
  ShiftRight,
  Pow,
  Abs,
  Not,
  Relu,
  Sqrt,
  Rsqrt,
  Reciprocal,
  Exp,
  Log,
  Log2,
  Sin,
  Cos,
  Tan,
  Sinh,
  Cosh,
  Tanh,
  Erf,
  Ceil,
  Floor,
};

/// Where the one scalar operand of a binary operation is, if it has one.
enum class ScalarSide : uint8_t { None, Left, Right };

enum class CompareOp : uint8_t { Less, Greater, Equal, LessEqual, GreaterEqual, NotEqual };
enum class ReduceOp : uint8_t { Sum, Max, Min, Product };

/// The Ascend C call for one form of an operation, and the dtypes that each generation takes in it.
struct VectorCall {
  std::string_view name;
  DtypeSet on_c220;
  DtypeSet on_c310;
};

struct VectorOpInfo {
  VectorOp op;
  std::string_view name;  ///< As asc2 and the IR spell it.
  int arity;
  VectorCall tensors;            ///< All operands are tensors.
  VectorCall scalar_right = {};  ///< The second operand is a scalar.
  VectorCall scalar_left = {};
  /// A routine of the vendor's library, not a machine instruction: it takes only a count, may use scratch, and
  /// cannot work in place.
  bool is_library = false;

  constexpr const VectorCall& call(ScalarSide side) const {
    return side == ScalarSide::None ? tensors : side == ScalarSide::Right ? scalar_right : scalar_left;
  }
};

namespace vector_dtypes {
using enum Dtype;
inline constexpr DtypeSet kFloats{F16, F32};
inline constexpr DtypeSet kArithmetic = kFloats | DtypeSet{I16, I32};
inline constexpr DtypeSet kIntegers{I8, U8, I16, U16, I32, U32, I64, U64};
inline constexpr DtypeSet kAll = kIntegers | kFloats | DtypeSet{BF16};
inline constexpr DtypeSet kNoBytes = kAll - DtypeSet{I8, U8};
inline constexpr DtypeSet kDivisible = kNoBytes - DtypeSet{BF16};
inline constexpr DtypeSet kShorts{I16, U16};
inline constexpr DtypeSet kShiftable{I16, U16, I32, U32};
inline constexpr VectorCall kPower{"Power", kFloats | DtypeSet{I32}, kAll - DtypeSet{I64, U64}};

constexpr VectorOpInfo math_routine(VectorOp op, std::string_view name, std::string_view call) {
  return {.op = op, .name = name, .arity = 1, .tensors = {call, kFloats, kFloats}, .is_library = true};
}

inline constexpr VectorOpInfo kVectorOps[] = {
    {VectorOp::Add, "add", 2, {"Add", kArithmetic, kAll}, {"Adds", kArithmetic, kAll}},
    {VectorOp::Sub, "sub", 2, {"Sub", kArithmetic, kAll}, {"Subs", {}, kNoBytes}, {"Subs", {}, kNoBytes}},
    {VectorOp::Mul, "mul", 2, {"Mul", kArithmetic, kAll}, {"Muls", kArithmetic, kNoBytes}},
    {VectorOp::Div, "div", 2, {"Div", kFloats, kDivisible}, {"Divs", {}, kFloats}, {"Divs", {}, kFloats}},
    {VectorOp::Max, "maximum", 2, {"Max", kArithmetic, kAll}, {"Maxs", kArithmetic, kAll}},
    {VectorOp::Min, "minimum", 2, {"Min", kArithmetic, kAll}, {"Mins", kArithmetic, kAll}},
    {VectorOp::And, "bitwise_and", 2, {"And", kShorts, kIntegers}},
    {VectorOp::Or, "bitwise_or", 2, {"Or", kShorts, kIntegers}},
    {VectorOp::Xor, "bitwise_xor", 2, {"Xor", kShorts, kShorts}, {}, {}, true},
    {VectorOp::ShiftLeft, "left_shift", 2, {}, {"ShiftLeft", kShiftable, kIntegers}},
    {VectorOp::ShiftRight, "right_shift", 2, {}, {"ShiftRight", kShiftable, kIntegers}},
    {VectorOp::Pow, "pow", 2, kPower, kPower, kPower, true},
    {VectorOp::Abs, "abs", 1, {"Abs", kFloats, kArithmetic | DtypeSet{I8, I64}}},
    {VectorOp::Not, "bitwise_not", 1, {"Not", kShorts, kIntegers}},
    {VectorOp::Relu, "relu", 1, {"Relu", kFloats | DtypeSet{I32}, kFloats | DtypeSet{I32, I64}}},
    {VectorOp::Sqrt, "sqrt", 1, {"Sqrt", kFloats, kFloats}},
    {VectorOp::Rsqrt, "rsqrt", 1, {"Rsqrt", kFloats, kFloats}},
    {VectorOp::Reciprocal, "reciprocal", 1, {"Reciprocal", kFloats, kFloats}},
    {VectorOp::Exp, "exp", 1, {"Exp", kFloats, kFloats}},
    {VectorOp::Log, "log", 1, {"Ln", kFloats, kFloats}},
    math_routine(VectorOp::Log2, "log2", "Log2"),
    math_routine(VectorOp::Sin, "sin", "Sin"),
    math_routine(VectorOp::Cos, "cos", "Cos"),
    math_routine(VectorOp::Tan, "tan", "Tan"),
    math_routine(VectorOp::Sinh, "sinh", "Sinh"),
    math_routine(VectorOp::Cosh, "cosh", "Cosh"),
    math_routine(VectorOp::Tanh, "tanh", "Tanh"),
    math_routine(VectorOp::Erf, "erf", "Erf"),
    math_routine(VectorOp::Ceil, "ceil", "Ceil"),
    math_routine(VectorOp::Floor, "floor", "Floor"),
};
}  // namespace vector_dtypes

using vector_dtypes::kVectorOps;

constexpr const VectorOpInfo& info(VectorOp op) { return kVectorOps[static_cast<int>(op)]; }

}  // namespace ascsim
