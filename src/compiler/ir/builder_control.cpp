#include <algorithm>

#include "base/overloaded.h"
#include "base/text.h"
#include "compiler/ir/builder.h"

namespace ascsim::ir {

Values Builder::begin_loop(const Operands& bounds, const Values& carried, int64_t unroll_factor, bool gm_barrier) {
  if (unroll_factor < 1) refuse(Mistake::Value, cat("unroll_factor must be at least 1, not ", unroll_factor));
  Loop loop{.unroll_factor = static_cast<int>(std::min<int64_t>(unroll_factor, kMaxBuffersInFlight)),
            .gm_barrier = gm_barrier};
  Values limits;
  for (const Operand& bound : bounds) limits.push_back(scalar(index(bound, "a range's bound"), Dtype::I32));
  std::vector<Type> types;
  for (const Value value : carried) types.push_back({type(value).dtype, type(value).shape});

  open_.push_back({{Loop{}, carried, {}, where_}});
  open_region();
  Values visible;
  if (!limits.empty()) {
    visible.push_back(define({Dtype::I32}));
    loop.range = {visible[0], limits.at(0), limits.at(1), limits.at(2)};
  }
  Op& op = open_.back().op;
  op.action = loop;
  for (const Type& carried_type : types) op.regions[0].arguments.push_back(visible.emplace_back(define(carried_type)));
  return visible;
}

Values Builder::end_loop(const Values& yields) {
  for (const Value value : yields) type(value);
  const std::optional<CompileError> error = open_.back().deferred_error;
  Op op = close_op();
  if (error) refuse_unless_rebuilt(*error);
  op.regions[0].yields = yields;
  for (const Value argument : op.regions[0].arguments) op.results.push_back(define(kernel_[argument].type));
  return open_.back().op.regions.back().ops.emplace_back(std::move(op)).results;
}

void Builder::discard_loop() { close_op(); }

void Builder::begin_if(const Operand& condition) {
  const Value value = this->condition(condition);
  open_.push_back({{If{value}, {}, {}, where_}});
  open_region();
}

void Builder::begin_else() {
  scope_is_open_[open_.back().scope] = false;
  open_region();
}

std::optional<Dtype> Builder::merged_dtype(const Operand& a, const Operand& b) const {
  const std::optional<Literal> first = literal_of(a), second = literal_of(b);
  if (first && second) return a.index() > b.index() ? first->natural : second->natural;
  if (first) return merged_dtype(b, a);
  const Type& held = kernel_[std::get<Value>(a)].type;
  if (!second) {
    const Type& other = kernel_[std::get<Value>(b)].type;
    return held.dtype == other.dtype && held.shape == other.shape ? std::optional(held.dtype) : std::nullopt;
  }
  const bool is_same_kind =
      held.dtype == Dtype::I1 ? second->natural == Dtype::I1 : is_float(held.dtype) || !is_float(second->dtype);
  const bool fits = !held.is_tile() && is_same_kind && keeps_value(held.dtype, second->dtype, second->bits);
  return fits ? std::optional(held.dtype) : std::nullopt;
}

Values Builder::end_if(const Operands& if_true, const Operands& if_false) {
  Op op = close_op();
  std::vector<Type> types;
  for (size_t i = 0; i < if_true.size(); ++i) {
    const Operand &first = if_true[i], &second = if_false.at(i);
    const std::optional<Dtype> dtype = merged_dtype(first, second);
    if (!dtype) throw InternalError("the arms of a branch give values of different types");
    const auto* model = std::get_if<Value>(&first);
    const Type& result = types.emplace_back(Type{*dtype, model != nullptr ? kernel_[*model].type.shape : Shape{}});
    for (const int arm : {0, 1}) {
      const Operand& operand = arm == 0 ? first : second;
      const auto* value = std::get_if<Value>(&operand);
      op.regions[arm].yields.push_back(value != nullptr ? *value : scalar(operand, result.dtype));
    }
  }
  const Value test = op.as<If>()->condition;
  for (size_t i = 0; i < types.size(); ++i) {
    const Value result = op.results.emplace_back(define(types[i]));
    if (const std::optional<Bits> taken = origins_[test.id].at_launch) {
      const Value chosen = op.regions[*taken != 0 ? 0 : 1].yields[i];
      origins_[result.id].at_launch = origins_[chosen.id].at_launch;
      origins_[result.id].inputs = {test, chosen};
    }
  }
  return open_.back().op.regions.back().ops.emplace_back(std::move(op)).results;
}

void Builder::print(const std::vector<std::variant<Value, std::string, GlobalTensor>>& pieces, bool is_silent) {
  Print print{.is_silent = is_silent};
  Values operands;
  for (const auto& piece : pieces) {
    std::visit(Overloaded{
                   [&](const std::string& text) { print.pieces.emplace_back(text); },
                   [&](const GlobalTensor& tensor) { print.pieces.emplace_back(WholeTensor{window(tensor, {}, 0)}); },
                   [&](Value value) {
                     if (type(value).is_tile()) {
                       require_dtype("print", type(value).dtype, kHeldDtypes | kFp4 | DtypeSet{Dtype::F64});
                     }
                     operands.push_back(value);
                     print.pieces.emplace_back();
                   },
               },
               piece);
  }
  append(std::move(print), operands, {});
}

void Builder::probe(int number, const Values& shown, bool needs_every_tile, const std::optional<Operand>& assertion) {
  for (const Value value : shown) type(value);
  append(Probe{number, shown, needs_every_tile, assertion ? std::optional(condition(*assertion)) : std::nullopt}, {},
         {});
}

void Builder::assert_true(const Operand& condition, const std::vector<std::variant<Value, std::string>>& message,
                          bool is_exported) {
  Assert action{.code = "assertion-failed", .is_exported = is_exported};
  Values operands{this->condition(condition)};
  for (const auto& piece : message) {
    if (const auto* text = std::get_if<std::string>(&piece)) {
      (action.texts_after.empty() ? action.message : action.texts_after.back()) += *text;
    } else {
      operands.push_back(scalar(std::get<Value>(piece), std::nullopt));
      action.texts_after.emplace_back();
    }
  }
  append(std::move(action), std::move(operands), {});
}

}  // namespace ascsim::ir
