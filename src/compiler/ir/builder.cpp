#include "compiler/ir/builder.h"

#include "base/overloaded.h"
#include "base/text.h"

namespace ascsim::ir {

Builder::Builder(std::string name, SourceLocation where, const Chip& chip, std::vector<Parameter> parameters,
                 int64_t blocks)
    : kernel_{std::move(name), where, &chip, std::move(parameters), {"block_num", Dtype::I32, false, blocks}},
      where_(where) {
  open_.emplace_back();
  open_region();
}

Kernel Builder::finish() {
  kernel_.body = std::move(close_op().regions[0]);
  return std::move(kernel_);
}

void Builder::name(Value value, std::string name) {
  if (kernel_[value].name.empty()) kernel_[value].name = std::move(name);
}

const Type& Builder::type(Value value) const {
  if (!scope_is_open_[origins_.at(value.id).scope]) {
    refuse(Mistake::Unsupported,
           cat("this uses a value from line ", kernel_[value].where.line, ", whose loop or branch has ended"),
           "give a variable its first value before the loop or branch, and assign to it inside");
  }
  return kernel_[value].type;
}

void Builder::refuse(Mistake mistake, std::string message, std::string hint) const {
  throw CompileError(mistake, where_, std::move(message), std::move(hint));
}

void Builder::require_valid(const Shape& shape) const {
  constexpr int64_t kMaxElements = int64_t{1} << 40;
  if (shape.empty() || shape.size() > kMaxRank) {
    refuse(Mistake::Shape, cat("a tile's shape needs 1 to ", kMaxRank, " dimensions, not ", shape.size()));
  }
  int64_t size = 1;
  for (const int64_t extent : shape) {
    if (extent <= 0) refuse(Mistake::Shape, cat("every dimension of a shape must be positive: ", to_string(shape)));
    if (extent > kMaxElements / size) refuse(Mistake::Shape, cat("the shape ", to_string(shape), " fits in no memory"));
    size *= extent;
  }
}

void Builder::require_dtype(std::string_view operation, Dtype dtype, DtypeSet allowed) const {
  if (allowed.contains(dtype)) return;
  refuse(Mistake::Dtype, cat(operation, " does not take dtype ", dtype, "; it takes ", allowed),
         dtype == Dtype::I1 ? "a comparison's result can only be the first argument of asc2.where"
                            : "convert the operand with .to(dtype) first");
}

void Builder::require_chip(std::string_view what, FunctionRef<bool(Arch)> supports) const {
  if (supports(arch())) return;
  const Arch other = arch() == Arch::C220 ? Arch::C310 : Arch::C220;
  refuse(Mistake::Unsupported, cat(kernel_.chip->name, " (", generation(arch()).name, ") has no ", what),
         std::string(supports(other) ? hint_to_use(other) : "no chip has it; compute in another dtype"));
}

void Builder::grow() {
  if (++size_ <= kMaxSize) return;
  refuse(Mistake::Unsupported, cat("the kernel has more than ", kMaxSize, " operations"),
         "use asc2.range, which is not unrolled, in place of asc2.static_range");
}

Value Builder::define(Type type) {
  grow();
  origins_.push_back({open_.back().scope});
  return kernel_.add({std::move(type), where_});
}

Values Builder::append(Action action, Values operands, const std::vector<Type>& results) {
  for (const Value operand : operands) type(operand);
  if (results.empty()) grow();
  Op op{std::move(action), std::move(operands), {}, where_};
  for (const Type& result : results) op.results.push_back(define(result));
  return open_.back().op.regions.back().ops.emplace_back(std::move(op)).results;
}

Value Builder::append_one(Action action, Values operands, Type result) {
  return append(std::move(action), std::move(operands), {std::move(result)})[0];
}

void Builder::open_region() {
  grow();
  open_.back().op.regions.emplace_back();
  open_.back().scope = static_cast<int>(scope_is_open_.size());
  scope_is_open_.push_back(true);
}

Op Builder::close_op() {
  scope_is_open_[open_.back().scope] = false;
  Op op = std::move(open_.back().op);
  open_.pop_back();
  return op;
}

bool Builder::is_tile(const Operand& operand) const {
  const auto* value = std::get_if<Value>(&operand);
  return value != nullptr && type(*value).is_tile();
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

Value Builder::scalar(const Operand& number, std::optional<Dtype> dtype) {
  const auto constant = [&](Dtype natural, Dtype from, Bits bits) {
    const Dtype to = dtype.value_or(natural);
    const Bits converted = convert_number(to, from, bits);
    const Value value = append_one(Constant{converted}, {}, {to});
    origins_[value.id].at_launch = converted;
    return value;
  };
  const auto converted = [&](Value value) {
    if (type(value).is_tile()) refuse(Mistake::Kind, "a number is needed here, not a tile");
    const Dtype from = type(value).dtype;
    if (!dtype || *dtype == from) return value;
    const Value result = append_one(Arithmetic{ScalarOp::Convert}, {value}, {*dtype});
    if (const std::optional<Bits> known = origins_[value.id].at_launch) {
      origins_[result.id].at_launch = convert_number(*dtype, from, *known);
      origins_[result.id].inputs = {value};
    }
    return result;
  };
  return std::visit(Overloaded{
                        converted,
                        [&](bool flag) { return constant(Dtype::I1, Dtype::I64, flag ? 1 : 0); },
                        [&](int64_t integer) { return constant(Dtype::I32, Dtype::I64, integer); },
                        [&](double real) { return constant(Dtype::F32, Dtype::F64, from_double(Dtype::F64, real)); },
                    },
                    number);
}

Value Builder::arithmetic(ScalarOp op, const Operands& operands) {
  const ScalarOpInfo& row = info(op);
  const Operand& leader = std::holds_alternative<Value>(operands.at(0)) ? operands[0] : operands.back();
  Dtype dtype = type(scalar(leader, std::nullopt)).dtype;
  const bool is_logical = op == ScalarOp::And || op == ScalarOp::Or || op == ScalarOp::Xor;
  if (dtype == Dtype::I1 && !is_logical) dtype = Dtype::I32;
  if (op == ScalarOp::Sqrt || op == ScalarOp::Exp || op == ScalarOp::Erf) dtype = Dtype::F32;
  if (row.integers_only && is_float(dtype)) {
    refuse(Mistake::Dtype, cat(row.name, " takes integer scalars, not dtype ", dtype));
  }
  Values values;
  for (const Operand& operand : operands) values.push_back(scalar(operand, dtype));
  const Value result = append_one(Arithmetic{op}, values, {row.is_comparison ? Dtype::I1 : dtype});
  const std::optional<Bits> a = origins_[values.front().id].at_launch, b = origins_[values.back().id].at_launch;
  if (a && b) {
    origins_[result.id].at_launch = evaluate(op, dtype, dtype, *a, *b);
    origins_[result.id].inputs = values;
  }
  return result;
}

std::optional<int64_t> Builder::specialise(Value value) {
  if (is_float(type(value).dtype) || !origins_[value.id].at_launch) return std::nullopt;
  for (Values pending{value}; !pending.empty();) {
    Origin& origin = origins_[pending.back().id];
    pending.pop_back();
    if (origin.parameter != nullptr) origin.parameter->is_specialised = true;
    for (const Value input : std::exchange(origin.inputs, {})) pending.push_back(input);
  }
  return origins_[value.id].at_launch;
}

Value Builder::index(const Operand& number, std::string_view what) {
  const auto* integer = std::get_if<int64_t>(&number);
  if (integer != nullptr && *integer != wrap(Dtype::I32, *integer)) {
    refuse(Mistake::Value, cat(what, " is ", *integer, ", which does not fit in int32"));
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
