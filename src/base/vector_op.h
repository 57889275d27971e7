#pragma once

#include <cstdint>
#include <string_view>

#include "base/dtype.h"
#include "base/spelling.h"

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
  Trunc,
  Round,  ///< Ties away from zero.
  Rint,   ///< Ties to even.
  Neg,
  Sign,
  Log10,
  Atan,
  Sigmoid,
  Silu,
  Gelu,  ///< The tanh form.
  FasterGelu,
  FasterGeluV2,
  LeakyRelu,    ///< a < 0 ? a * b : a
  AddRelu,      ///< relu(a + b)
  SubRelu,      ///< relu(a - b)
  MulAddDst,    ///< a * b + dst. With a scalar it is `Axpy`.
  FusedMulAdd,  ///< a * dst + b
  MulAddRelu,   ///< relu(a * dst + b)
};

/// Where the one scalar operand of a binary operation is, if it has one.
enum class ScalarSide : uint8_t { None, Left, Right };

enum class CompareOp : uint8_t { Less, Greater, Equal, LessEqual, GreaterEqual, NotEqual };
inline constexpr Spelling kCompareOps[] = {{"less", "LT"},       {"greater", "GT"},       {"equal", "EQ"},
                                           {"less_equal", "LE"}, {"greater_equal", "GE"}, {"not_equal", "NE"}};
constexpr const Spelling& info(CompareOp member) { return kCompareOps[static_cast<int>(member)]; }

enum class ReduceOp : uint8_t { Sum, Max, Min, Product };
inline constexpr Spelling kReduceOps[] = {
    {"sum", "ReduceSum"}, {"max", "ReduceMax"}, {"min", "ReduceMin"}, {"prod", "ReduceProd"}};
constexpr const Spelling& info(ReduceOp member) { return kReduceOps[static_cast<int>(member)]; }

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
  bool reads_dst = false;  ///< What the destination held is one more operand, which `arity` does not count.

  constexpr const VectorCall& call(ScalarSide side) const {
    return side == ScalarSide::None ? tensors : side == ScalarSide::Right ? scalar_right : scalar_left;
  }

  /// Every dtype that some chip takes in some form.
  constexpr DtypeSet dtypes() const {
    DtypeSet all;
    for (const VectorCall& form : {tensors, scalar_right, scalar_left}) all = all | form.on_c220 | form.on_c310;
    return all;
  }
};

namespace vector_dtypes {
using enum Dtype;
inline constexpr DtypeSet kFloats{F16, F32};
inline constexpr DtypeSet kArithmetic = kFloats | DtypeSet{I16, I32};
inline constexpr DtypeSet kIntegers{I8, U8, I16, U16, I32, U32, I64, U64};
inline constexpr DtypeSet kAll = kIntegers | kFloats | DtypeSet{BF16};
inline constexpr DtypeSet kBytes{I8, U8};
inline constexpr DtypeSet kShorts{I16, U16};
inline constexpr DtypeSet kLongs{I64, U64};
inline constexpr DtypeSet kShiftable{I16, U16, I32, U32};
inline constexpr DtypeSet kSigned = kArithmetic | DtypeSet{I8, I64};
inline constexpr DtypeSet kScalars = kAll - DtypeSet{U16, U32};
inline constexpr DtypeSet kWideFloats = kFloats | kLongs;
inline constexpr DtypeSet kRectifiable = kFloats | DtypeSet{I16};
inline constexpr VectorCall kPower{"Power", kFloats | DtypeSet{I32}, kAll - kLongs};

/// An operation whose scalar form takes the scalar on either side.
constexpr VectorOpInfo binary(VectorOp op, std::string_view name, VectorCall tensors, VectorCall scalar) {
  return {op, name, 2, tensors, scalar, {scalar.name, {}, scalar.on_c310}};
}

constexpr VectorOpInfo accumulating(VectorOp op, std::string_view name, VectorCall tensors, VectorCall scalar = {}) {
  return {.op = op, .name = name, .arity = 2, .tensors = tensors, .scalar_right = scalar, .reads_dst = true};
}

constexpr VectorOpInfo math_routine(VectorOp op, std::string_view name, std::string_view call,
                                    DtypeSet on_c220 = kFloats, DtypeSet on_c310 = kFloats) {
  return {.op = op, .name = name, .arity = 1, .tensors = {call, on_c220, on_c310}, .is_library = true};
}

inline constexpr VectorOpInfo kVectorOps[] = {
    binary(VectorOp::Add, "add", {"Add", kArithmetic, kAll}, {"Adds", kArithmetic, kScalars}),
    binary(VectorOp::Sub, "sub", {"Sub", kArithmetic, kAll}, {"Subs", {}, kScalars - kBytes}),
    binary(VectorOp::Mul, "mul", {"Mul", kArithmetic, kAll - kBytes}, {"Muls", kArithmetic, kScalars - kBytes}),
    binary(VectorOp::Div, "div", {"Div", kFloats, kWideFloats | kShiftable}, {"Divs", {}, kWideFloats}),
    binary(VectorOp::Max, "maximum", {"Max", kArithmetic, kAll}, {"Maxs", kArithmetic, kScalars}),
    binary(VectorOp::Min, "minimum", {"Min", kArithmetic, kAll}, {"Mins", kArithmetic, kScalars}),
    binary(VectorOp::And, "bitwise_and", {"And", kShorts, kIntegers}, {"Ands", {}, kShorts | kLongs}),
    binary(VectorOp::Or, "bitwise_or", {"Or", kShorts, kIntegers}, {"Ors", {}, kShorts | kLongs}),
    {VectorOp::Xor, "bitwise_xor", 2, {"Xor", kShorts, kShorts}, {}, {}, true},
    {VectorOp::ShiftLeft, "left_shift", 2, {"ShiftLeft", {}, kIntegers}, {"ShiftLeft", kShiftable, kIntegers}},
    {VectorOp::ShiftRight, "right_shift", 2, {"ShiftRight", {}, kIntegers}, {"ShiftRight", kShiftable, kIntegers}},
    {VectorOp::Pow, "pow", 2, kPower, kPower, kPower, true},
    {VectorOp::Abs, "abs", 1, {"Abs", kFloats, kSigned}},
    {VectorOp::Not, "bitwise_not", 1, {"Not", kShorts, kIntegers | kFloats}},
    {VectorOp::Relu, "relu", 1, {"Relu", kFloats | DtypeSet{I32}, kFloats | DtypeSet{I32, I64}}},
    {VectorOp::Sqrt, "sqrt", 1, {"Sqrt", kFloats, kFloats}},
    {VectorOp::Rsqrt, "rsqrt", 1, {"Rsqrt", kFloats, kFloats}},
    {VectorOp::Reciprocal, "reciprocal", 1, {"Reciprocal", kFloats, kWideFloats}},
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
    math_routine(VectorOp::Trunc, "trunc", "Trunc"),
    math_routine(VectorOp::Round, "round", "Round"),
    math_routine(VectorOp::Rint, "rint", "Rint", {}),
    {VectorOp::Neg, "neg", 1, {"Neg", {}, kSigned}},
    math_routine(VectorOp::Sign, "sign", "Sign", kFloats, kFloats | DtypeSet{I64}),
    math_routine(VectorOp::Log10, "log10", "Log10"),
    math_routine(VectorOp::Atan, "atan", "Atan"),
    math_routine(VectorOp::Sigmoid, "sigmoid", "Sigmoid"),
    math_routine(VectorOp::Silu, "silu", "Silu"),
    math_routine(VectorOp::Gelu, "gelu", "Gelu"),
    math_routine(VectorOp::FasterGelu, "faster_gelu", "FasterGelu"),
    math_routine(VectorOp::FasterGeluV2, "faster_gelu_v2", "FasterGeluV2"),
    {VectorOp::LeakyRelu, "leaky_relu", 2, {"Prelu", {}, kFloats}, {"LeakyRelu", kFloats, kFloats}},
    {VectorOp::AddRelu, "add_relu", 2, {"AddRelu", kRectifiable, kRectifiable | kLongs}},
    {VectorOp::SubRelu, "sub_relu", 2, {"SubRelu", kRectifiable, kRectifiable | kLongs}},
    accumulating(VectorOp::MulAddDst, "mul_add_dst", {"MulAddDst", kFloats, kWideFloats},
                 {"Axpy", kFloats, kWideFloats | DtypeSet{BF16}}),
    accumulating(VectorOp::FusedMulAdd, "fused_mul_add", {"FusedMulAdd", kFloats, kWideFloats | DtypeSet{BF16}}),
    accumulating(VectorOp::MulAddRelu, "mul_add_relu", {"MulAddRelu", kFloats, kWideFloats}),
};
}  // namespace vector_dtypes

using vector_dtypes::kVectorOps;

constexpr const VectorOpInfo& info(VectorOp op) { return kVectorOps[static_cast<int>(op)]; }

}  // namespace ascsim
