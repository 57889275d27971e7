#include "compiler/ir/scalar_op.h"

#include <algorithm>
#include <cmath>

#include "base/diagnostic.h"
#include "simd/simd.h"

namespace ascsim::ir {
namespace {

template <class Number>
bool compare(ScalarOp op, Number a, Number b) {
  switch (op) {
    case ScalarOp::Less:
      return a < b;
    case ScalarOp::Greater:
      return a > b;
    case ScalarOp::Equal:
      return a == b;
    case ScalarOp::LessEqual:
      return a <= b;
    case ScalarOp::GreaterEqual:
      return a >= b;
    default:
      return a != b;
  }
}

std::optional<int64_t> integer_result(ScalarOp op, int64_t a, int64_t b) {
  const auto x = static_cast<uint64_t>(a), y = static_cast<uint64_t>(b);
  switch (op) {
    case ScalarOp::Add:
      return x + y;
    case ScalarOp::Sub:
      return x - y;
    case ScalarOp::Mul:
      return x * y;
    case ScalarOp::Div:
    case ScalarOp::Rem:
      if (b == 0) return std::nullopt;
      if (b == -1) return op == ScalarOp::Div ? 0 - x : 0;  // The host traps on the lowest value.
      return op == ScalarOp::Div ? a / b : a % b;
    case ScalarOp::Min:
      return std::min(a, b);
    case ScalarOp::Max:
      return std::max(a, b);
    case ScalarOp::And:
      return a & b;
    case ScalarOp::Or:
      return a | b;
    case ScalarOp::Xor:
      return a ^ b;
    case ScalarOp::ShiftLeft:
      return y < 64 ? x << y : 0;
    case ScalarOp::ShiftRight:
      return a >> std::min<uint64_t>(y, 63);
    case ScalarOp::Negate:
      return 0 - x;
    default:
      throw InternalError("no integer form of this scalar operation");
  }
}

/// For uint64, whose large values look negative in a register.
std::optional<int64_t> unsigned_result(ScalarOp op, uint64_t a, uint64_t b) {
  switch (op) {
    case ScalarOp::Div:
    case ScalarOp::Rem:
      if (b == 0) return std::nullopt;
      return op == ScalarOp::Div ? a / b : a % b;
    case ScalarOp::Min:
      return std::min(a, b);
    case ScalarOp::Max:
      return std::max(a, b);
    case ScalarOp::ShiftRight:
      return b < 64 ? a >> b : 0;
    default:
      return integer_result(op, static_cast<int64_t>(a), static_cast<int64_t>(b));
  }
}

/// The vector unit's function, because the host's library differs from one host to the next.
double like_a_lane(VectorOp op, double value) {
  auto lane = static_cast<float>(value);
  simd::elementwise(op, Dtype::F32, &lane, &lane, nullptr, ScalarSide::None, 0, 1);
  return lane;
}

// A double has over twice the digits of the narrower floats, so rounding its result again is exact.
double float_result(ScalarOp op, double a, double b) {
  switch (op) {
    case ScalarOp::Add:
      return a + b;
    case ScalarOp::Sub:
      return a - b;
    case ScalarOp::Mul:
      return a * b;
    case ScalarOp::Div:
      return a / b;
    case ScalarOp::Min:
      return b < a ? b : a;
    case ScalarOp::Max:
      return a < b ? b : a;
    case ScalarOp::Negate:
      return -a;
    case ScalarOp::Sqrt:
      return std::sqrt(a);
    case ScalarOp::Exp:
      return like_a_lane(VectorOp::Exp, a);
    case ScalarOp::Erf:
      return like_a_lane(VectorOp::Erf, a);
    default:
      throw InternalError("no float form of this scalar operation");
  }
}

}  // namespace

std::optional<Bits> evaluate(ScalarOp op, Dtype result, Dtype operands, Bits a, Bits b) {
  if (op == ScalarOp::Convert) return convert_number(result, operands, a);
  if (op == ScalarOp::Bitcast) return wrap(result, a);
  if (is_float(operands)) {
    const double x = to_double(operands, a), y = to_double(operands, b);
    return info(op).is_comparison ? Bits{compare(op, x, y)} : from_double(operands, float_result(op, x, y));
  }
  if (operands == Dtype::U64) {
    const auto x = static_cast<uint64_t>(a), y = static_cast<uint64_t>(b);
    return info(op).is_comparison ? Bits{compare(op, x, y)} : unsigned_result(op, x, y);
  }
  if (info(op).is_comparison) return Bits{compare(op, a, b)};
  const std::optional<int64_t> value = integer_result(op, a, b);
  return value ? std::optional(wrap(operands, *value)) : std::nullopt;
}

bool keeps_value(Dtype to, Dtype from, Bits bits) {
  const Bits converted = convert_number(to, from, bits);
  if (is_float(to)) return std::isfinite(to_double(to, converted)) || !std::isfinite(to_double(from, bits));
  if (is_float(from)) return to_double(to, converted) == to_double(from, bits);
  return converted == bits && (bits >= 0 || (to == Dtype::U64) == (from == Dtype::U64));
}

bool keeps_every_value(Dtype to, Dtype from) {
  if (to == from || from == Dtype::I1) return true;
  if (is_float(from)) return is_float(to) && to != Dtype::F16 && from != Dtype::F64;
  return keeps_value(to, from, from_double(from, -INFINITY)) && keeps_value(to, from, from_double(from, INFINITY));
}

}  // namespace ascsim::ir
