#include "compiler/lower/emitter.h"

#include <algorithm>
#include <bit>

#include "base/overloaded.h"
#include "base/text.h"

namespace ascsim::lower {

using ir::ScalarOp;

Expr Expr::apply(ScalarOp op, Expr a, Expr b) {
  const Dtype dtype = a.dtype_ == b.dtype_ ? a.dtype_ : Dtype::I64;
  if (Emitter* emitter = a.emitter_ != nullptr ? a.emitter_ : b.emitter_) return emitter->compute(op, dtype, a, b);
  return {nullptr, ir::evaluate(op, dtype, dtype, a.field_, b.field_).value_or(0),
          info(op).is_comparison ? Dtype::I1 : dtype};
}

Expr Emitter::constant(Bits bits, Dtype dtype) {
  return device::is_register(bits) ? add_register({dtype, device::Register::Source::Constant, bits})
                                   : Expr(this, bits, dtype);
}

Expr Emitter::add_register(device::Register added) {
  const Dtype dtype = added.dtype;
  return {this, program_.add(std::move(added)), dtype};
}

int Emitter::low_zero_bits(Expr value) const {
  if (value.is_known()) return std::countr_zero(static_cast<uint64_t>(value.field()));
  const auto found = low_zero_bits_.find(value.field());
  return found == low_zero_bits_.end() ? 0 : found->second;
}

Expr Emitter::loop_index(Dtype dtype, Expr start, Expr step) {
  const Expr index = add_register({.dtype = dtype, .role = "i"});
  low_zero_bits_[index.field()] = std::min(low_zero_bits(start), low_zero_bits(step));
  return index;
}

bool Emitter::is_multiple(Expr value, int64_t power_of_two) const {
  return low_zero_bits(value) >= std::countr_zero(static_cast<uint64_t>(power_of_two));
}

std::optional<Expr> Emitter::simplify(ScalarOp op, Dtype dtype, Expr a, Expr b) {
  const auto same = [&](Expr value) { return Expr(this, value.field(), dtype); };
  if (a.is_known() && b.is_known()) {
    const std::optional<Bits> bits =
        ir::evaluate(op, dtype, op == ScalarOp::Convert ? a.dtype() : dtype, a.field(), b.field());
    if (bits) return constant(*bits, info(op).is_comparison ? Dtype::I1 : dtype);
  }
  if (is_float(dtype)) return std::nullopt;
  const bool is_sum = op == ScalarOp::Add || op == ScalarOp::Or;
  const bool is_product = op == ScalarOp::Mul || (op == ScalarOp::And && dtype == Dtype::I1);
  if ((is_sum && a.is(0)) || (is_product && (a.is(1) || b.is(0)))) return same(b);
  if (((is_sum || op == ScalarOp::Sub) && b.is(0)) || (is_product && (b.is(1) || a.is(0)))) return same(a);
  if (op == ScalarOp::Or && dtype == Dtype::I1 && (a.is(1) || b.is(1))) return same(1);
  if (op == ScalarOp::Div && b.is(1)) return same(a);
  if (op == ScalarOp::Sub && a.field() == b.field()) return same(0);
  if ((op == ScalarOp::Or || op == ScalarOp::And) && a.field() == b.field()) return same(a);
  if (info(op).is_comparison && a.field() == b.field()) return compute(op, dtype, 0, 0);
  if (op == ScalarOp::Rem && b.is_known() && std::has_single_bit(static_cast<uint64_t>(b.field())) &&
      is_multiple(a, b.field())) {
    return same(0);
  }
  return std::nullopt;
}

Expr Emitter::compute(ScalarOp op, Dtype dtype, Expr a, Expr b) {
  if (const std::optional<Expr> simpler = simplify(op, dtype, a, b)) return *simpler;
  const Key key{op, dtype, a.field(), b.field()};
  if (const auto found = computed_.find(key); found != computed_.end()) return found->second;

  const Expr result = add_register({info(op).is_comparison ? Dtype::I1 : dtype});
  append(device::Compute{op, dtype, result.field(), a.field(), b.field()});
  computed_.emplace(key, result);
  scopes_.back().computed.push_back(key);
  if (op == ScalarOp::Mul) low_zero_bits_[result.field()] = std::min(low_zero_bits(a) + low_zero_bits(b), 64);
  if (op == ScalarOp::Add || op == ScalarOp::Sub || op == ScalarOp::Min || op == ScalarOp::Max) {
    low_zero_bits_[result.field()] = std::min(low_zero_bits(a), low_zero_bits(b));
  }
  return result;
}

Expr Emitter::variable(Expr initial, std::string name) {
  const Expr result = add_register({.dtype = initial.dtype(), .name = std::move(name)});
  assign(result, initial);
  return result;
}

void Emitter::assign(Expr variable, Expr value) {
  append(device::Compute{ScalarOp::Convert, variable.dtype(), variable.field(), value.field()});
}

void Emitter::name(Expr value, const std::string& name) {
  if (value.is_known()) return;
  std::string& current = program_.registers[device::register_index(value.field())].name;
  if (current.empty()) current = name;
}

Expr Emitter::describe(Expr value, const std::string& role) {
  if (value.is_known()) return value;
  std::string& current = program_.registers[device::register_index(value.field())].role;
  if (current.empty()) current = role;
  return value;
}

void Emitter::require(Expr condition, Code code, device::Text message, std::string hint) {
  if (condition.is(1)) return;
  const auto is_known = [](const auto& piece) {
    const auto* number = std::get_if<device::Number>(&piece);
    return number == nullptr || !device::is_register(number->value);
  };
  if (condition.is(0) && certain_scope() == 0 && std::ranges::all_of(message, is_known)) {
    throw DeviceError({where_, code.name(), format(message, nullptr), std::move(hint)});
  }
  append(device::Require{condition.field(), code, std::move(message), std::move(hint)});
}

void Emitter::require_in_range(device::Require check) {
  const bool is_known = !device::is_register(check.value) && !device::is_register(check.bound);
  if (is_known && check.value >= 0 && check.value < check.bound) return;
  check.test = device::Require::Test::IsInRange;
  append(std::move(check));
}

device::Block Emitter::block(bool is_certain, Body body) {
  const SourceLocation where = where_;
  scopes_.push_back({.id = ++last_scope_, .is_certain = is_certain});
  body();
  for (const Key& key : scopes_.back().computed) computed_.erase(key);
  device::Block result = std::move(scopes_.back().block);
  scopes_.pop_back();
  where_ = where;
  return result;
}

void Emitter::branch(Expr condition, Body if_true, Body if_false) {
  if (condition.is_known()) return condition.is(0) ? if_false() : if_true();
  append(device::Branch{condition.field(), block(false, if_true), block(false, if_false)});
}

void Emitter::for_each(Expr stop, Expr step, FunctionRef<void(Expr)> body, bool overlap) {
  if (stop.is_known() && step.is_known() && stop.field() <= step.field()) return stop.field() > 0 ? body(0) : void();
  const Expr index = loop_index(Dtype::I64, 0, step);
  append(device::Loop{.index = index.field(),
                      .stop = stop.field(),
                      .step = step.field(),
                      .body = block(stop.is_known(), [&] { body(index); }),
                      .iterations_are_disjoint = !overlap});
}

int Emitter::certain_scope() const {
  return std::ranges::find(scopes_.rbegin(), scopes_.rend(), false, &Scope::is_certain)->id;
}

bool Emitter::is_open(int scope) const { return std::ranges::find(scopes_, scope, &Scope::id) != scopes_.end(); }

}  // namespace ascsim::lower
