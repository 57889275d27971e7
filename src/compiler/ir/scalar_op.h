#pragma once

#include <optional>
#include <string_view>

#include "base/number.h"

namespace ascsim::ir {

/// What the scalar unit computes. Operands have one dtype, which is also the result's unless the row says otherwise.
enum class ScalarOp : uint8_t {
  Add,
  Sub,
  Mul,
  Div,
  Rem,
  Min,
  Max,
  And,
  Or,
  Xor,
  ShiftLeft,
  ShiftRight,
  Less,
  Greater,
  Equal,
  LessEqual,
  GreaterEqual,
  NotEqual,
  Negate,
  Sqrt,
  Exp,
  Erf,
  Convert,
  Bitcast,
};

struct ScalarOpInfo {
  std::string_view name;
  int arity = 2;
  bool integers_only = false;
  bool is_comparison = false;  ///< Gives an `I1`.
};

inline constexpr ScalarOpInfo kScalarOps[] = {
    {"add"},
    {"sub"},
    {"mul"},
    {"div"},
    {"rem", 2, true},
    {"minimum"},
    {"maximum"},
    {"bitwise_and", 2, true},
    {"bitwise_or", 2, true},
    {"bitwise_xor", 2, true},
    {"left_shift", 2, true},
    {"right_shift", 2, true},
    {"less", 2, false, true},
    {"greater", 2, false, true},
    {"equal", 2, false, true},
    {"less_equal", 2, false, true},
    {"greater_equal", 2, false, true},
    {"not_equal", 2, false, true},
    {"negative", 1},
    {"sqrt", 1},
    {"exp", 1},
    {"erf", 1},
    {"convert", 1},
    {"bitcast", 1},
};

constexpr const ScalarOpInfo& info(ScalarOp op) { return kScalarOps[static_cast<int>(op)]; }

/// Integers wrap, and divide toward zero. `result` matters only to `Convert` and `Bitcast`. Empty for an integer
/// division by zero.
std::optional<Bits> evaluate(ScalarOp op, Dtype result, Dtype operands, Bits a, Bits b);

/// Whether a conversion keeps the value. To a float dtype it may round, but must not overflow to infinity.
bool keeps_value(Dtype to, Dtype from, Bits bits);
/// Whether that holds for every value of `from`.
bool keeps_every_value(Dtype to, Dtype from);

}  // namespace ascsim::ir
