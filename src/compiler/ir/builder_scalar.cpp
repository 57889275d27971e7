#include <algorithm>
#include <cmath>

#include "base/overloaded.h"
#include "base/text.h"
#include "compiler/ir/builder.h"

namespace ascsim::ir {
namespace {

std::string spell_number(Dtype dtype, Bits bits) {
  if (is_float(dtype)) return cat(to_double(dtype, bits));
  return dtype == Dtype::U64 ? cat(static_cast<uint64_t>(bits)) : cat(bits);
}

/// "the constant 300 does not fit in int8: the vendor's compiler would use 44"
std::string changed_constant(const Literal& constant, Dtype dtype) {
  return cat("the constant ", spell_number(constant.dtype, constant.bits), " does not fit in dtype ", dtype,
             ": the vendor's compiler would use ",
             spell_number(dtype, convert_number(dtype, constant.dtype, constant.bits)));
}

/// As in NumPy, a float may lose its fraction or overflow to infinity. Infinity gives an integer's limit.
bool can_be_converted(const Literal& constant, Dtype dtype) {
  if (is_float(dtype) || dtype == Dtype::I1) return true;
  if (!is_float(constant.dtype)) return keeps_value(dtype, constant.dtype, constant.bits);
  const double value = to_double(Dtype::F64, constant.bits);
  return std::isinf(value) || keeps_value(dtype, Dtype::F64, from_double(Dtype::F64, std::trunc(value)));
}

}  // namespace

std::optional<Literal> literal_of(const Operand& operand) {
  using Result = std::optional<Literal>;
  using enum Dtype;
  return std::visit(Overloaded{
                        [](Value) -> Result { return std::nullopt; },
                        [](bool flag) -> Result { return Literal{I1, I64, flag ? 1 : 0}; },
                        [](int64_t integer) -> Result { return Literal{I32, I64, integer}; },
                        [](uint64_t integer) -> Result { return Literal{I32, U64, static_cast<Bits>(integer)}; },
                        [](double real) -> Result { return Literal{F32, F64, from_double(F64, real)}; },
                    },
                    operand);
}

Value Builder::parameter_value(Action action, Parameter& parameter) {
  const Value value = append_one(std::move(action), {}, {parameter.dtype});
  if (!is_float(parameter.dtype)) origins_[value.id].at_launch = parameter.value;
  origins_[value.id].parameter = &parameter;
  return value;
}

Value Builder::argument(int parameter) {
  return parameter_value(Argument{parameter}, kernel_.parameters.at(parameter));
}
Value Builder::block_count() { return parameter_value(BlockCount{}, kernel_.block_count); }
Value Builder::block_index() { return append_one(BlockIndex{}, {}, {Dtype::I32}); }

Value Builder::sub_block_index() {
  return kernel_.vector_cores == 1 ? scalar(int64_t{0}, Dtype::I32) : append_one(SubBlockIndex{}, {}, {Dtype::I32});
}

Value Builder::sub_block_count() {
  return kernel_.vector_cores == 1 ? scalar(int64_t{1}, Dtype::I32) : append_one(SubBlockCount{}, {}, {Dtype::I32});
}

void Builder::require_number(Value value) const {
  if (!origins_[value.id].is_only_truth) return;
  refuse(Mistake::Kind,
         "`and` and `or` of scalars give 0 or 1 in the vendor's compiler, but one of the operands in Python",
         "write `a if a else b` for Python's `a or b`, or `a != 0 or b != 0` for 0 or 1");
}

Value Builder::convert(Value value, Dtype dtype, bool must_be_exact) {
  const Dtype from = type(value).dtype;
  if (dtype == from) return value;
  require_number(value);
  if (is_narrow_float(dtype)) {
    refuse(Mistake::Dtype, cat("the scalar unit cannot convert a run-time number to dtype ", dtype),
           "make a tile of float32, and convert that");
  }
  const Value result =
      append_one(Arithmetic{ScalarOp::Convert, must_be_exact && !keeps_every_value(dtype, from)}, {value}, {dtype});
  if (const std::optional<Bits> known = origins_[value.id].at_launch) {
    origins_[result.id].at_launch = convert_number(dtype, from, *known);
    origins_[result.id].inputs = {value};
  }
  return result;
}

Value Builder::scalar(const Operand& number, std::optional<Dtype> dtype) {
  if (is_tile(number)) refuse(Mistake::Kind, "a number is needed here, not a tile");
  const std::optional<Literal> constant = literal_of(number);
  if (!constant) {
    const Value value = std::get<Value>(number);
    if (!dtype) require_number(value);
    return dtype ? convert(value, *dtype, false) : value;
  }
  const Dtype to = dtype.value_or(constant->natural);
  require_on_chip(to);
  if (kFp4.contains(to)) require_dtype_argument("a number", to, kHeldDtypes);
  if (dtype ? !can_be_converted(*constant, to) : !keeps_value(to, constant->dtype, constant->bits)) {
    refuse(Mistake::Dtype, changed_constant(*constant, to),
           "use a wider dtype, as in asc2.number(value, asc2.int64), or write the value that you mean");
  }
  const Bits bits = convert_number(to, constant->dtype, constant->bits);
  const Value value = append_one(Constant{bits}, {}, {to});
  origins_[value.id].at_launch = bits;
  return value;
}

Value Builder::arithmetic_operand(const Operand& number, Dtype dtype, bool is_for_tile) {
  const std::optional<Literal> constant = literal_of(number);
  if (!constant) return convert(std::get<Value>(number), dtype, true);
  if (keeps_value(dtype, constant->dtype, constant->bits)) return scalar(number, dtype);
  const Dtype wider = !is_float(dtype) && !is_float(constant->dtype) ? Dtype::I64 : Dtype::F32;
  const std::string hint = bit_width(dtype) >= bit_width(wider) && is_float(dtype) == is_float(wider)
                               ? "write the value that you mean"
                               : cat("convert the ", is_for_tile ? "tile" : "scalar", " first, with .to(asc2.", wider,
                                     ')', is_float(wider) ? "" : ", or write the value that you mean");
  refuse_unless_rebuilt({Mistake::Dtype, where_, changed_constant(*constant, dtype), hint});
  return scalar(int64_t{1}, dtype);
}

bool Builder::is_float_in_python(const Operand& number) const {
  const auto* value = std::get_if<Value>(&number);
  if (value == nullptr) return std::holds_alternative<double>(number);
  return is_float(type(*value).dtype) || origins_[value->id].is_float_in_python;
}

Value Builder::arithmetic(ScalarOp op, const Operands& operands) { return compute(op, operands, op == ScalarOp::Div); }

Value Builder::compute(ScalarOp op, const Operands& operands, bool is_true_division) {
  const ScalarOpInfo& row = info(op);
  const Operand& leader = std::holds_alternative<Value>(operands.at(0)) ? operands[0] : operands.back();
  const std::optional<Literal> constant = literal_of(leader);
  Dtype dtype = constant ? constant->natural : type(std::get<Value>(leader)).dtype;
  const bool is_logical = op == ScalarOp::And || op == ScalarOp::Or || op == ScalarOp::Xor;
  if (dtype == Dtype::I1 && !is_logical) dtype = Dtype::I32;
  if (op == ScalarOp::Sqrt || op == ScalarOp::Exp || op == ScalarOp::Erf) dtype = Dtype::F32;
  if (is_narrow_float(dtype)) require_dtype(row.name, dtype, kLanguageDtypes);
  if (row.integers_only && is_float(dtype)) {
    refuse(Mistake::Dtype, cat(row.name, " takes integer scalars, not dtype ", dtype));
  }
  const bool drops_float =
      !is_float(dtype) && std::ranges::any_of(operands, [&](const Operand& each) { return is_float_in_python(each); });
  if (drops_float && is_true_division && std::holds_alternative<double>(operands[0])) {
    refuse_unless_rebuilt({Mistake::Dtype, where_,
                           cat("a float constant is divided by a scalar of dtype ", dtype,
                               ": the vendor's compiler would divide integers, so that 1.0 / 8 is 0"),
                           "convert the scalar first, with .to(asc2.float32)"});
  }
  Values values;
  for (const Operand& operand : operands) values.push_back(arithmetic_operand(operand, dtype, false));
  const Value result =
      append_one(Arithmetic{op, drops_float && is_true_division}, values, {row.is_comparison ? Dtype::I1 : dtype});
  origins_[result.id].is_float_in_python = drops_float && !row.is_comparison;
  const std::optional<Bits> a = origins_[values.front().id].at_launch, b = origins_[values.back().id].at_launch;
  if (a && b) {
    origins_[result.id].at_launch = evaluate(op, dtype, dtype, *a, *b);
    origins_[result.id].inputs = values;
  }
  return result;
}

Value Builder::floor_divide(const Operand& a, const Operand& b) {
  const Value result =
      is_tile(a) || is_tile(b) ? elementwise(VectorOp::Div, {a, b}) : compute(ScalarOp::Div, {a, b}, false);
  if (!is_float(type(result).dtype)) return result;
  const std::string message = "the vendor's compiler does not round `//` of floats down, so that 7.0 // 2 is 3.5";
  if (!is_tile(result))
    refuse(Mistake::Dtype, message, "write `a / b`, or `(a / b).to(asc2.int32)` to drop the fraction");
  warn(message, "write `a / b`, or `asc2.floor(a / b)` for Python's result");
  return result;
}

Value Builder::logical(ScalarOp op, const Operand& a, const Operand& b) {
  const auto is_0_or_1 = [&](const Operand& number) {
    if (const std::optional<Literal> constant = literal_of(number)) {
      return keeps_value(Dtype::I1, constant->dtype, constant->bits);
    }
    // A launch passes a bool as an int8.
    const Value value = std::get<Value>(number);
    const Origin& origin = origins_[value.id];
    return type(value).dtype == Dtype::I1 ? !origin.is_only_truth
                                          : type(value).dtype == Dtype::I8 && origin.parameter != nullptr;
  };
  const Value result = arithmetic(op, {condition(a), condition(b)});
  origins_[result.id].is_only_truth = !is_0_or_1(b) || (op == ScalarOp::Or && !is_0_or_1(a));
  return result;
}

Value Builder::narrow_to_int32(Value value, const std::string& what) {
  const Dtype dtype = type(value).dtype;
  const Value narrow = scalar(value, Dtype::I32);
  if (keeps_every_value(Dtype::I32, dtype)) return narrow;
  const Value fits = is_unsigned(dtype) ? arithmetic(ScalarOp::LessEqual, {value, int64_t{INT32_MAX}})
                                        : arithmetic(ScalarOp::Equal, {value, narrow});
  append(Assert{"index-overflow", what + " must fit in int32, but is ",
                "give the tensor more dimensions, so that each is small"},
         {fits, value}, {});
  return narrow;
}

std::optional<int64_t> Builder::specialise(Value value) {
  if (is_float(type(value).dtype) || !origins_[value.id].at_launch) return std::nullopt;
  require_number(value);
  for (Values pending{value}; !pending.empty();) {
    Origin& origin = origins_[pending.back().id];
    pending.pop_back();
    if (origin.parameter != nullptr) origin.parameter->is_specialised = true;
    for (const Value input : std::exchange(origin.inputs, {})) pending.push_back(input);
  }
  return origins_[value.id].at_launch;
}

Value Builder::index(const Operand& number, std::string_view what) {
  const std::optional<Literal> constant = literal_of(number);
  if (constant && !is_float(constant->dtype) && !keeps_value(Dtype::I32, constant->dtype, constant->bits)) {
    refuse(Mistake::Value,
           cat(what, " is ", spell_number(constant->dtype, constant->bits), ", which does not fit in int32"));
  }
  const Value value = scalar(number, std::nullopt);
  if (is_float(type(value).dtype)) {
    refuse(Mistake::Kind, cat(what, " must be an integer, not ", type(value).dtype),
           "between two constants `/` gives a float; use `//`");
  }
  return value;
}

Value Builder::condition(const Operand& number) { return scalar(number, Dtype::I1); }

}  // namespace ascsim::ir
