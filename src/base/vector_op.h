#pragma once

#include <cstdint>
#include <string_view>

#include "base/by_arch.h"
#include "base/dtype.h"
#include "base/scratch_rule.h"
#include "base/spelling.h"

namespace ascsim {

/// An element-wise operation. Each has one row below and one lane function in simd/target/lanes.h. From the rows,
/// scripts/generate_wrappers.py writes its calls in Ascend C and asc2.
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
  Frac,
  Round,
  Rint,
  Neg,
  Sign,
  Log10,
  Atan,
  Sigmoid,
  Silu,
  Gelu,
  FasterGelu,
  FasterGeluV2,
  LeakyRelu,
  AddRelu,
  SubRelu,
  MulAddDst,
  FusedMulAdd,
  MulAddRelu,
  Swish,
  SwiGlu,
  GeGlu,
  ReGlu,
  Asin,
  Acos,
  Asinh,
  Acosh,
  Atanh,
  Erfc,
  Lgamma,
  Digamma,
  Hypot,
  Fmod,
  ExactFmod,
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
  enum class Overloads : uint8_t {
    Usual,      ///< An instruction takes a count or a mask. A routine takes scratch and a count, both optional.
    CountOnly,  ///< No mask and no scratch.
    Irregular,  ///< The generator writes none; they are written by hand.
  };

  std::string_view name;
  DtypeSet on_c220;
  DtypeSet on_c310;
  Overloads overloads = Overloads::Usual;

  constexpr ByArch<DtypeSet> dtypes() const { return {on_c220, on_c310}; }
};

/// The machine instructions that a routine expands to, each over all its elements.
struct Expansion {
  int one_source, two_sources, transcendental;
};

enum class VectorTrait : uint8_t {
  Slow,                   ///< An instruction that runs at the rate of the transcendental functions.
  FlushesSubnormals,      ///< On the chips that do so, unless the call's config keeps them.
  Parameter,              ///< It takes one more number, which is a float32 whatever the dtype.
  Config,                 ///< Its last template argument is a struct named after the call, such as `SinConfig`.
  PrecisionFlags,         ///< Its template arguments are `highPrecision` and `highPerformance`, not `isReuseSource`.
  OverwritesSource,       ///< With `isReuseSource`, a float32 source becomes working space.
  AllowedInPlace,         ///< A routine whose page lets the destination be a source.
  WrongInPlace,           ///< A routine that writes a step to the destination and then reads a source again.
  WrongInPlaceInFloat32,  ///< The same, but float16 goes through scratch and is right.
  TakesNumber,            ///< In asc2 it also takes a number, and then gives a scalar.
  OursInAsc2,             ///< The vendor's asc2 does not have it.
};

struct VectorOpInfo {
  VectorOp op;
  std::string_view name;  ///< As asc2 and the IR spell it.
  int arity;
  VectorCall tensors;            ///< All operands are tensors.
  VectorCall scalar_right = {};  ///< The second operand is a scalar.
  VectorCall scalar_left = {};
  bool is_library = false;  ///< A routine of the vendor's library, not a machine instruction.
  bool reads_dst = false;   ///< What the destination held is one more operand, which `arity` does not count.
  Expansion expansion = {};
  ElementwiseScratch scratch = {};
  EnumSet<VectorTrait> traits = {};
  std::string_view doc = {};  ///< One line on what it computes.
  bool is_in_asc2 = false;
  std::string_view python_operator = {};  ///< "add" gives a tile `__add__`.

  constexpr const VectorCall& call(ScalarSide side) const {
    return side == ScalarSide::None ? tensors : side == ScalarSide::Right ? scalar_right : scalar_left;
  }

  /// Every dtype that some chip takes in some form.
  constexpr DtypeSet dtypes() const {
    DtypeSet all;
    for (const VectorCall& form : {tensors, scalar_right, scalar_left}) all = all | form.on_c220 | form.on_c310;
    return all;
  }

  constexpr bool has(VectorTrait trait) const { return traits.contains(trait); }

  // Each of these gives a copy of the row with something added.

  constexpr VectorOpInfo with(std::same_as<VectorTrait> auto... more) const {
    VectorOpInfo row = *this;
    row.traits = traits | EnumSet<VectorTrait>{more...};
    return row;
  }
  constexpr VectorOpInfo with_scalar(VectorCall right, VectorCall left = {}) const {
    VectorOpInfo row = *this;
    row.scalar_right = right;
    row.scalar_left = left;
    return row;
  }
  /// The 950 also takes the scalar on the left.
  constexpr VectorOpInfo with_scalar_on_either_side(VectorCall right) const {
    return with_scalar(right, {right.name, {}, right.on_c310});
  }
  constexpr VectorOpInfo with_scratch(ElementwiseScratch rule) const {
    VectorOpInfo row = *this;
    row.scratch = rule;
    return row;
  }
  constexpr VectorOpInfo in_asc2(std::string_view as_operator = {}) const {
    VectorOpInfo row = *this;
    row.is_in_asc2 = true;
    row.python_operator = as_operator;
    return row;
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
}  // namespace vector_dtypes

namespace vector_rows {
using namespace vector_dtypes;
using enum VectorOp;
using enum VectorTrait;
using enum VectorCall::Overloads;

constexpr VectorOpInfo instruction(VectorOp op, std::string_view name, int arity, VectorCall call,
                                   std::string_view doc) {
  return {.op = op, .name = name, .arity = arity, .tensors = call, .doc = doc};
}

constexpr VectorOpInfo multiply_add(VectorOp op, std::string_view name, VectorCall call, std::string_view doc) {
  return {.op = op, .name = name, .arity = 2, .tensors = call, .reads_dst = true, .doc = doc};
}

/// The expansions of Sigmoid, Tanh and Erf match the vendor's published costs. The others are assumed from their usual
/// formulas.
constexpr VectorOpInfo routine(VectorOp op, std::string_view name, int arity, VectorCall call, Expansion expansion,
                               std::string_view doc) {
  return {
      .op = op, .name = name, .arity = arity, .tensors = call, .is_library = true, .expansion = expansion, .doc = doc};
}

constexpr VectorCall on_floats(std::string_view name, VectorCall::Overloads overloads = Usual) {
  return {name, kFloats, kFloats, overloads};
}

inline constexpr VectorCall kPower{"Power", kFloats | DtypeSet{I32}, kAll - kLongs};
inline constexpr DtypeSet kEveryFloat = kFloats | DtypeSet{Dtype::BF16};
inline constexpr Expansion kTwoCasts{2, 0, 0};

// clang-format off
inline constexpr VectorOpInfo kVectorOps[] = {
    instruction(Add, "add", 2, {"Add", kArithmetic, kAll}, "The sum of each pair.")
        .with_scalar_on_either_side({"Adds", kArithmetic, kScalars}).in_asc2("add"),
    instruction(Sub, "sub", 2, {"Sub", kArithmetic, kAll}, "The first of each pair minus the second.")
        .with_scalar_on_either_side({"Subs", {}, kScalars - kBytes}).in_asc2("sub"),
    instruction(Mul, "mul", 2, {"Mul", kArithmetic, kAll - kBytes}, "The product of each pair.")
        .with_scalar_on_either_side({"Muls", kArithmetic, kScalars - kBytes}).in_asc2("mul"),
    instruction(Div, "div", 2, {"Div", kFloats, kWideFloats | kShiftable},
                "The first of each pair divided by the second. Integers truncate toward zero.")
        .with_scalar_on_either_side({"Divs", {}, kWideFloats}).with(Slow, FlushesSubnormals, Config).in_asc2("truediv"),
    instruction(Max, "maximum", 2, {"Max", kArithmetic, kAll}, "The larger of each pair.")
        .with_scalar_on_either_side({"Maxs", kArithmetic, kScalars}).in_asc2(),
    instruction(Min, "minimum", 2, {"Min", kArithmetic, kAll}, "The smaller of each pair.")
        .with_scalar_on_either_side({"Mins", kArithmetic, kScalars}).in_asc2(),
    instruction(And, "bitwise_and", 2, {"And", kShorts, kIntegers}, "The bitwise AND of each pair.")
        .with_scalar_on_either_side({"Ands", {}, kShorts | kLongs}).in_asc2("and"),
    instruction(Or, "bitwise_or", 2, {"Or", kShorts, kIntegers}, "The bitwise OR of each pair.")
        .with_scalar_on_either_side({"Ors", {}, kShorts | kLongs}).in_asc2("or"),
    routine(Xor, "bitwise_xor", 2, {"Xor", kShorts, kShorts}, {1, 3, 0}, "The bitwise XOR of each pair.")
        .with_scratch({{1, 1}, {64, 64}}).with(WrongInPlace).in_asc2("xor"),
    instruction(ShiftLeft, "left_shift", 2, {"ShiftLeft", {}, kIntegers, Irregular}, "Shifts each element to the left.")
        .with_scalar({"ShiftLeft", kShiftable, kIntegers}).in_asc2("lshift"),
    instruction(ShiftRight, "right_shift", 2, {"ShiftRight", {}, kIntegers, Irregular},
                "Shifts each element to the right, and keeps its sign.")
        .with_scalar({"ShiftRight", kShiftable, kIntegers}).in_asc2("rshift"),
    routine(Pow, "pow", 2, kPower, {6, 6, 2}, "The first of each pair to the power of the second.")
        .with_scratch({{4, 14}, {128, 448}}).with_scalar(kPower, kPower).with(Config).in_asc2("pow"),
    instruction(Abs, "abs", 1, {"Abs", kFloats, kSigned}, "The absolute value.").in_asc2("abs"),
    instruction(Not, "bitwise_not", 1, {"Not", kShorts, kIntegers | kFloats}, "Inverts every bit.").in_asc2("invert"),
    instruction(Relu, "relu", 1, {"Relu", kFloats | DtypeSet{I32}, kFloats | DtypeSet{I32, I64}},
                "The larger of each element and 0.").in_asc2(),
    instruction(Sqrt, "sqrt", 1, on_floats("Sqrt"), "The square root.")
        .with(Slow, FlushesSubnormals, Config, TakesNumber).in_asc2(),
    instruction(Rsqrt, "rsqrt", 1, on_floats("Rsqrt"), "1 / sqrt(x).").with(FlushesSubnormals, Config),
    instruction(Reciprocal, "reciprocal", 1, {"Reciprocal", kFloats, kWideFloats}, "1 / x.")
        .with(FlushesSubnormals, Config),
    instruction(Exp, "exp", 1, on_floats("Exp"), "e to the power of each element.")
        .with(Slow, FlushesSubnormals, Config, TakesNumber).in_asc2(),
    instruction(Log, "log", 1, on_floats("Ln"), "The natural logarithm.")
        .with(Slow, FlushesSubnormals, Config).in_asc2(),
    routine(Log2, "log2", 1, on_floats("Log2"), {1, 0, 1}, "The logarithm to base 2.")
        .with_scratch({{0, 2}, {0, 64}}).in_asc2(),
    routine(Sin, "sin", 1, on_floats("Sin"), {14, 12, 0}, "The sine, of radians.")
        .with_scratch({{3, 8}, {384, 512}}).with(Config, OverwritesSource).in_asc2(),
    routine(Cos, "cos", 1, on_floats("Cos"), {14, 12, 0}, "The cosine, of radians.")
        .with_scratch({{3, 8}, {384, 512}}).with(Config, OverwritesSource).in_asc2(),
    routine(Tan, "tan", 1, on_floats("Tan"), {14, 14, 2}, "The tangent, of radians.")
        .with_scratch({{4, 10}, {128, 320}}).in_asc2(),
    routine(Sinh, "sinh", 1, on_floats("Sinh"), {3, 1, 2}, "The hyperbolic sine.")
        .with_scratch({{1, 4}, {32, 128}}).in_asc2(),
    routine(Cosh, "cosh", 1, on_floats("Cosh"), {3, 1, 2}, "The hyperbolic cosine.")
        .with_scratch({{2, 6}, {64, 192}}).in_asc2(),
    routine(Tanh, "tanh", 1, on_floats("Tanh"), {5, 0, 2}, "The hyperbolic tangent.")
        .with_scratch({{1, 4}, {128, 256}}).with(Config).in_asc2(),
    routine(Erf, "erf", 1, on_floats("Erf"), {6, 14, 1}, "The error function.")
        .with_scratch({{3, 8}, {384, 512}}).with(Config, TakesNumber).in_asc2(),
    routine(Ceil, "ceil", 1, on_floats("Ceil"), kTwoCasts, "Rounds up to a whole number, and keeps the dtype.")
        .with_scratch({{1, 2}, {128, 128}}).in_asc2(),
    routine(Floor, "floor", 1, on_floats("Floor"), kTwoCasts, "Rounds down to a whole number, and keeps the dtype.")
        .with_scratch({{0, 2}, {0, 128}}).in_asc2(),
    routine(Trunc, "trunc", 1, on_floats("Trunc"), kTwoCasts, "Rounds toward zero.")
        .with_scratch({{1, 2}, {128, 128}}).with(AllowedInPlace),
    routine(Frac, "frac", 1, on_floats("Frac"), {2, 1, 0}, "The fractional part, x - trunc(x).")
        .with_scratch({{0, 4}, {0, 128}}).with(OursInAsc2).in_asc2(),
    routine(Round, "round", 1, on_floats("Round"), kTwoCasts, "Rounds to nearest, with ties to even.")
        .with_scratch({{0, 1}, {0, 32}}).with(AllowedInPlace),
    routine(Rint, "rint", 1, {"Rint", {}, kFloats, Irregular}, kTwoCasts, "Rounds to nearest, with ties to even."),
    instruction(Neg, "neg", 1, {"Neg", {}, kSigned, CountOnly}, "-x."),
    routine(Sign, "sign", 1, {"Sign", kFloats, kFloats | DtypeSet{I64}}, {1, 3, 0}, "-1, 0 or 1.")
        .with_scratch({{3, 3}, {384, 192}}).with(WrongInPlace),
    routine(Log10, "log10", 1, on_floats("Log10", CountOnly), {1, 0, 1}, "The logarithm to base 10."),
    routine(Atan, "atan", 1, on_floats("Atan"), {14, 14, 2}, "The inverse tangent, in radians.")
        .with_scratch({{5, 12}, {160, 384}}).with(Config),
    routine(Sigmoid, "sigmoid", 1, on_floats("Sigmoid"), {3, 0, 2}, "1 / (1 + exp(-x)).")
        .with_scratch({{1, 1}, {32, 32}}),
    routine(Silu, "silu", 1, on_floats("Silu", CountOnly), {2, 1, 2}, "x * sigmoid(x).").with(WrongInPlace),
    routine(Gelu, "gelu", 1, on_floats("Gelu"), {5, 4, 2}, "GELU, in its tanh form.")
        .with_scratch({{3, 6}, {256, 128}}).with(PrecisionFlags, AllowedInPlace),
    routine(FasterGelu, "faster_gelu", 1, on_floats("FasterGelu"), {2, 1, 2}, "x * sigmoid(1.702 * x).")
        .with_scratch({{3, 6}, {128, 64}}).with(PrecisionFlags, AllowedInPlace),
    routine(FasterGeluV2, "faster_gelu_v2", 1, on_floats("FasterGeluV2"), {5, 4, 2},
            "GELU, with a clipped parabola for the error function.")
        .with_scratch({{3, 6}, {384, 192}}).with(PrecisionFlags, AllowedInPlace),
    instruction(LeakyRelu, "leaky_relu", 2, {"Prelu", {}, kFloats, CountOnly}, "a * b where a is negative, else a.")
        .with_scalar(on_floats("LeakyRelu")),
    instruction(AddRelu, "add_relu", 2, {"AddRelu", kRectifiable, kRectifiable | kLongs}, "relu(a + b)."),
    instruction(SubRelu, "sub_relu", 2, {"SubRelu", kRectifiable, kRectifiable | kLongs}, "relu(a - b)."),
    multiply_add(MulAddDst, "mul_add_dst", {"MulAddDst", kFloats, kWideFloats, Irregular}, "a * b + dst.")
        .with_scalar({"Axpy", kFloats, kWideFloats | DtypeSet{BF16}, Irregular}),
    multiply_add(FusedMulAdd, "fused_mul_add", {"FusedMulAdd", kFloats, kWideFloats | DtypeSet{BF16}}, "a * dst + b."),
    multiply_add(MulAddRelu, "mul_add_relu", {"MulAddRelu", kFloats, kWideFloats}, "relu(a * dst + b)."),
    routine(Swish, "swish", 1, on_floats("Swish", Irregular), {2, 1, 2}, "x * sigmoid(beta * x).")
        .with(Parameter, WrongInPlace),
    routine(SwiGlu, "swiglu", 2, on_floats("SwiGLU", Irregular), {2, 2, 2}, "a * swish(b).")
        .with_scratch({{0, 6}, {0, 192}}).with(Parameter, WrongInPlaceInFloat32),
    routine(GeGlu, "geglu", 2, on_floats("GeGLU"), {4, 4, 2}, "a * gelu(b).").with_scratch({{0, 4}, {0, 128}}),
    routine(ReGlu, "reglu", 2, {"ReGlu", kEveryFloat, kEveryFloat}, {1, 1, 0}, "a * relu(b).")
        .with_scratch({{0, 6}, {0, 192}}),
    routine(Asin, "asin", 1, on_floats("Asin"), {14, 16, 1}, "The inverse sine, in radians.")
        .with_scratch({{2, 6}, {64, 192}}),
    routine(Acos, "acos", 1, on_floats("Acos"), {16, 16, 1}, "The inverse cosine, in radians.")
        .with_scratch({{2, 6}, {64, 192}}),
    routine(Asinh, "asinh", 1, on_floats("Asinh"), {3, 4, 2}, "The inverse hyperbolic sine.")
        .with_scratch({{3, 3}, {96, 96}}),
    routine(Acosh, "acosh", 1, on_floats("Acosh"), {1, 2, 2}, "The inverse hyperbolic cosine.")
        .with_scratch({{1, 2}, {32, 64}}),
    routine(Atanh, "atanh", 1, on_floats("Atanh"), {4, 0, 2}, "The inverse hyperbolic tangent.")
        .with_scratch({{1, 4}, {32, 128}}),
    routine(Erfc, "erfc", 1, on_floats("Erfc"), {18, 16, 3}, "1 - erf(x).").with_scratch({{7, 16}, {224, 512}}),
    routine(Lgamma, "lgamma", 1, on_floats("Lgamma"), {40, 40, 8}, "The logarithm of |gamma(x)|.")
        .with_scratch({{8, 26}, {256, 832}}).with(OverwritesSource),
    routine(Digamma, "digamma", 1, on_floats("Digamma"), {40, 40, 12}, "The derivative of lgamma.")
        .with_scratch({{7, 16}, {224, 512}}).with(OverwritesSource),
    routine(Hypot, "hypot", 2, {"Hypot", {}, kEveryFloat}, {4, 8, 1}, "sqrt(a * a + b * b), with no early overflow."),
    routine(Fmod, "fmod", 2, on_floats("Fmod", Irregular), {1, 2, 1}, "a - trunc(a / b) * b, rounded at each step.")
        .with_scratch({{1, 8}, {128, 512}}).with(WrongInPlaceInFloat32),
    routine(ExactFmod, "exact_fmod", 2, {"Fmod", {}, {Dtype::F32}, Irregular}, {22, 44, 11},
            "The exact remainder of a / b, with the sign of a."),
};
// clang-format on
}  // namespace vector_rows

using vector_rows::kVectorOps;

constexpr const VectorOpInfo& info(VectorOp op) { return kVectorOps[static_cast<int>(op)]; }

}  // namespace ascsim
