#include "compiler/emit/expression.h"

#include <charconv>
#include <cmath>
#include <sstream>

#include "base/diagnostic.h"
#include "base/text.h"

namespace ascsim::emit {
namespace {

using enum Dtype;
using ir::ScalarOp;
using Binding = Expression::Binding;

struct Helper {
  std::string_view name, purpose, definition;
};

constexpr Helper kHelpers[] = {
    {"Clip", "How many of `wanted` elements there are, if `left` remain in the tensor.",
     R"(__aicore__ inline int64_t Clip(int64_t left, int64_t wanted) {
  return left < 0 ? 0 : left < wanted ? left : wanted;
})"},
    {"SameBits", "The same bits under another type.", R"(template <class To, class From>
__aicore__ inline To SameBits(From value) {
  const union {
    From from;
    To to;
  } both{value};
  return both.to;
})"},
    {"ToInteger", "Rounds toward zero and saturates. NaN gives 0.", R"(template <class To, class From>
__aicore__ inline To ToInteger(From value, To lowest, To highest) {
  if (value >= static_cast<From>(highest)) return highest;
  if (value > static_cast<From>(lowest)) return static_cast<To>(value);
  return value < 0 ? lowest : 0;
})"},
    {"ShiftedLeft", "A shift by any count.", R"(template <class T>
__aicore__ inline T ShiftedLeft(T value, uint64_t count) {
  return static_cast<T>(count < 64 ? static_cast<uint64_t>(value) << count : 0);
})"},
    {"ShiftedRight", "A shift by any count.", R"(template <class T>
__aicore__ inline T ShiftedRight(T value, uint64_t count) {
  constexpr uint64_t kTopBit = 8 * sizeof(T) - 1;
  return static_cast<T>(count <= kTopBit ? value >> count : value >> kTopBit >> 1);
})"},
};

constexpr bool is_short_float(Dtype dtype) { return dtype == F16 || dtype == BF16; }

std::string enclosed(const Expression& value, Binding loosest) {
  return value.binding <= loosest ? value.text : cat('(', value.text, ')');
}

/// An integer constant that needs no particular type.
Expression plain(Bits value) {
  const Dtype dtype = value == wrap(I32, value) ? I32 : I64;
  // C++ reads `-2147483648` as the negation of a 64-bit number.
  if (value == INT32_MIN || value == INT64_MIN) return {cat(value + 1, " - 1"), dtype, Binding::Sum, value};
  return {cat(value), dtype, value < 0 ? Binding::Prefix : Binding::Atom, value};
}

Expression loose(const Expression& value) {
  if (value.constant && !value.name.empty()) return named_integer(value.name, *value.constant);
  return value.constant && !is_float(value.dtype) && value.dtype != I1 && value.dtype != U32 && value.dtype != U64
             ? plain(*value.constant)
             : value;
}

Expression cast(const Expression& value, Dtype dtype) {
  if (value.dtype == dtype) return value;
  return {cat("static_cast<", type_of(dtype), ">(", value.text, ')'), dtype};
}

Expression real_literal(Bits bits, Dtype dtype) {
  const double value = to_double(dtype, bits);
  const auto narrow = static_cast<float>(value);
  // The vendor's compiler has no literals of the narrow floats.
  if (is_narrow_float(dtype) || (value != 0 && !(dtype == F64 ? std::isnormal(value) : std::isnormal(narrow)))) {
    const std::string_view note = std::isnan(value)    ? ""
                                  : value == INFINITY  ? " /* inf */"
                                  : value == -INFINITY ? " /* -inf */"
                                                       : "";
    return {cat("SameBits<", type_of(dtype), ">(uint", bit_width(dtype), "_t{0x", std::hex, bits, '}', note, ')'),
            dtype};
  }
  char digits[32];
  std::string text(digits, (dtype == F64 ? std::to_chars(digits, std::end(digits), value)
                                         : std::to_chars(digits, std::end(digits), narrow))
                               .ptr);
  if (text.find_first_of(".e") == std::string::npos) text += ".0";
  const Binding binding = std::signbit(value) ? Binding::Prefix : Binding::Atom;
  if (dtype == F64) return {text, F64, binding};
  Expression result = converted({text + 'f', F32, binding}, dtype);
  if (is_short_float(dtype)) result.as_float = text + 'f';
  return result;
}

/// Operands get parentheses wherever a compiler would warn without them.
Expression infix(const Expression& a, std::string_view symbol, const Expression& b, Binding binding, Dtype dtype) {
  const Binding tighter = binding == Binding::Product   ? Binding::Prefix
                          : binding == Binding::Sum     ? Binding::Product
                          : binding == Binding::Bitwise ? Binding::Prefix
                          : binding >= Binding::All     ? Binding::Comparison
                                                        : Binding::Sum;
  const bool chains = a.binding == binding && binding != Binding::Comparison && binding != Binding::Bitwise;
  return {cat(chains ? a.text : enclosed(a, tighter), ' ', symbol, ' ', enclosed(b, tighter)), dtype, binding};
}

/// A built-in C++ operator. It is done in `dtype` or, if that is narrower, in `int`.
Expression arithmetic(Expression a, std::string_view symbol, Expression b, Binding binding, Dtype dtype) {
  a = loose(a), b = loose(b);
  const bool is_shift = symbol == "<<" || symbol == ">>";
  if (dtype == I64 && a.dtype != I64 && (b.dtype != I64 || is_shift)) {
    Expression& widened = a.constant && !is_shift ? b : a;
    widened = converted(widened, I64);
  }
  return cast(infix(a, symbol, b, binding, bit_width(dtype) < 32 ? I32 : dtype), dtype);
}

Expression comparison(const Expression& a, std::string_view symbol, const Expression& b) {
  // Compilers warn if a narrow type makes a comparison with a constant always true or always false.
  const auto wide = [](const Expression& value) {
    return bit_width(value.dtype) < 32 && !value.constant ? cast(value, I32) : loose(value);
  };
  return infix(wide(a), symbol, wide(b), Binding::Comparison, I1);
}

Expression negated(const Expression& value, Dtype dtype) {
  return cast(
      {'-' + enclosed(converted(value, dtype), Binding::Atom), bit_width(dtype) < 32 ? I32 : dtype, Binding::Prefix},
      dtype);
}

Expression extreme(ScalarOp op, Dtype dtype, const Expression& a, const Expression& b) {
  if (op == ScalarOp::Min && dtype == I64 && !a.clamped_at_zero.empty() && b.constant && *b.constant >= 0)
    return {cat("Clip(", a.clamped_at_zero, ", ", loose(b).text, ')'), I64};
  Expression result{cat(op == ScalarOp::Min ? "Std::min(" : "Std::max(", converted(a, dtype).text, ", ",
                        converted(b, dtype).text, ')'),
                    dtype};
  if (op == ScalarOp::Max && b.constant == 0) result.clamped_at_zero = a.text;
  return result;
}

Expression shift(ScalarOp op, Dtype dtype, const Expression& a, const Expression& b) {
  const bool is_left = op == ScalarOp::ShiftLeft;
  if (b.constant >= 0 && b.constant < bit_width(dtype))
    return arithmetic(a, is_left ? "<<" : ">>", b, Binding::Bitwise, dtype);
  return {
      cat(is_left ? "ShiftedLeft<" : "ShiftedRight<", type_of(dtype), ">(", loose(a).text, ", ", loose(b).text, ')'),
      dtype};
}

}  // namespace

Expression literal(Bits bits, Dtype dtype) {
  bits = wrap(dtype, bits);
  if (is_float(dtype)) return real_literal(bits, dtype);
  if (dtype == I1) return {bits != 0 ? "true" : "false", I1, Binding::Atom, bits};
  if (dtype == I32) return plain(bits);
  const std::string digits = dtype == U64 ? cat(static_cast<uint64_t>(bits), 'u') : plain(bits).text;
  return {cat(type_of(dtype), '{', digits, '}'), dtype, Binding::Atom, bits};
}

Expression named_integer(const std::string& name, Bits value) {
  return {.text = name, .constant = value, .name = name};
}

Expression converted(const Expression& value, Dtype dtype) {
  if (!value.name.empty() && (dtype == I32 || dtype == I64)) {
    const std::string text = dtype == I32 ? value.name : cat("int64_t{", value.name, '}');
    return {.text = text, .dtype = dtype, .constant = value.constant, .name = value.name};
  }
  if (value.constant) return literal(convert_number(dtype, value.dtype, *value.constant), dtype);
  if (value.dtype == dtype) return value;
  if (dtype == F32 && !value.as_float.empty()) return {value.as_float, F32, Binding::Prefix};
  // The scalar unit reaches the shorter floats only through float.
  if (value.dtype == BF16 || is_narrow_float(value.dtype))
    return converted({cat("Cast(", value.text, ')'), F32}, dtype);
  if (value.dtype == F16) return converted(cast(value, F32), dtype);
  if (dtype == BF16) return {cat("Cast(", cast(value, F32).text, ')'), BF16};
  if (dtype == F16) return cast(cast(value, F32), F16);
  if (dtype == I1) return infix(value, "!=", plain(0), Binding::Comparison, I1);
  if (is_float(value.dtype) && !is_float(dtype)) {
    const auto limit = [&](double beyond) { return loose(literal(from_double(dtype, beyond), dtype)).text; };
    return {cat("ToInteger<", type_of(dtype), ">(", value.text, ", ", limit(-INFINITY), ", ", limit(INFINITY), ')'),
            dtype};
  }
  if (dtype == I64 && value.dtype != U64) return {cat("int64_t{", value.text, '}'), I64};
  return cast(value, dtype);
}

Expression carried(const Expression& value, Dtype dtype) {
  if (value.dtype == dtype || (!is_float(value.dtype) && !is_float(dtype))) return converted(value, dtype);
  return {cat("SameBits<", type_of(dtype), ">(", value.text, ')'), dtype};
}

Expression apply(ScalarOp op, Dtype dtype, const Expression& a, const Expression& b, Arch arch) {
  if (op == ScalarOp::Convert) return converted(a, dtype);
  if (op == ScalarOp::Bitcast) return carried(a, dtype);
  if (is_short_float(dtype)) {
    const Expression wide = apply(op, F32, converted(a, F32), converted(b, F32), arch);
    return info(op).is_comparison ? wide : converted(wide, dtype);
  }
  switch (op) {
    case ScalarOp::Add:
      return arithmetic(a, "+", b, Binding::Sum, dtype);
    case ScalarOp::Sub:
      return a.constant == 0 ? negated(b, dtype) : arithmetic(a, "-", b, Binding::Sum, dtype);
    case ScalarOp::Mul:
      return arithmetic(a, "*", b, Binding::Product, dtype);
    case ScalarOp::Div:
      return arithmetic(a, "/", b, Binding::Product, dtype);
    case ScalarOp::Rem:
      return arithmetic(a, "%", b, Binding::Product, dtype);
    case ScalarOp::Min:
    case ScalarOp::Max:
      return extreme(op, dtype, a, b);
    case ScalarOp::And:
      return dtype == I1 ? infix(a, "&&", b, Binding::All, I1) : arithmetic(a, "&", b, Binding::Bitwise, dtype);
    case ScalarOp::Or:
      return dtype == I1 ? infix(a, "||", b, Binding::Any, I1) : arithmetic(a, "|", b, Binding::Bitwise, dtype);
    case ScalarOp::Xor:
      if (dtype != I1) return arithmetic(a, "^", b, Binding::Bitwise, dtype);
      if (b.constant == 1) return {'!' + enclosed(a, Binding::Atom), I1, Binding::Comparison};
      return infix(a, "!=", b, Binding::Comparison, I1);
    case ScalarOp::ShiftLeft:
    case ScalarOp::ShiftRight:
      return shift(op, dtype, a, b);
    case ScalarOp::Less:
      return a.constant ? comparison(b, ">", a) : comparison(a, "<", b);
    case ScalarOp::LessEqual:
      return a.constant ? comparison(b, ">=", a) : comparison(a, "<=", b);
    case ScalarOp::Greater:
      return comparison(a, ">", b);
    case ScalarOp::GreaterEqual:
      return comparison(a, ">=", b);
    case ScalarOp::Equal:
      return comparison(a, "==", b);
    case ScalarOp::NotEqual:
      return comparison(a, "!=", b);
    case ScalarOp::Negate:
      return negated(a, dtype);
    case ScalarOp::Sqrt:
      return {cat(has(arch, cap::kStdSqrt) ? "Std::" : "", "sqrt(", a.text, ')'), dtype};
    default:
      throw InternalError(cat("the scalar unit has no ", info(op).name));
  }
}

void define_helpers(const Code& user, Code& out) {
  for (const Helper& helper : kHelpers) {
    if (!user.mentions(helper.name)) continue;
    out.separate();
    out.comment(helper.purpose);
    std::istringstream lines{std::string(helper.definition)};
    for (std::string line; std::getline(lines, line);) out.line(line);
  }
}

}  // namespace ascsim::emit
