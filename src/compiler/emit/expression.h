#pragma once

#include <optional>
#include <string>

#include "compiler/emit/code.h"
#include "compiler/ir/scalar_op.h"
#include "platform/chip.h"

namespace ascsim::emit {

/// A C++ expression that computes what the scalar unit does.
struct Expression {
  /// From the tightest to the loosest.
  enum class Binding : uint8_t { Atom, Prefix, Product, Sum, Comparison, Bitwise, All, Any };

  std::string text;
  Dtype dtype = Dtype::I32;  ///< The type that C++ gives it.
  Binding binding = Binding::Atom;
  std::optional<Bits> constant;  ///< Its value, if it is an integer constant.
  std::string as_float;          ///< The same value as a float, if it is a constant of a 16-bit float.
  std::string clamped_at_zero;   ///< x, if this is max(x, 0).
  std::string name;              ///< That of an integer constant, if it has one.
};

constexpr std::string_view type_of(Dtype dtype) { return info(dtype).cpp_name; }

/// A constant of exactly that type.
Expression literal(Bits bits, Dtype dtype);

/// A `constexpr int32_t`.
Expression named_integer(const std::string& name, Bits value);

/// The value in another dtype, as `ScalarOp::Convert` gives it.
Expression converted(const Expression& value, Dtype dtype);

/// The value as an operand of an instruction of that dtype, which takes the bits as they are.
Expression carried(const Expression& value, Dtype dtype);

/// `dtype` is that of the operands, or for `Convert` of the result.
Expression apply(ir::ScalarOp op, Dtype dtype, const Expression& a, const Expression& b, Arch arch);

/// Defines the small functions that the expressions in `user` call.
void define_helpers(const Code& user, Code& out);

}  // namespace ascsim::emit
