#include "compiler/device/suspects.h"

#include <algorithm>

#include "base/text.h"

namespace ascsim::device {

Suspects::Suspects(const Bytecode& code, std::span<Core* const> cores, Core& any_core, const Bits* registers)
    : code_(code), core_(any_core), registers_(registers), suspects_(code.registers.size()) {
  std::ranges::transform(cores, watchers_,
                         [](Core* core) { return core != nullptr ? core->value_watcher() : nullptr; });
}

void Suspects::follow(const Step& step) {
  switch (step.opcode) {
    case Opcode::Add32:
    case Opcode::Sub32:
    case Opcode::Mul32:
      return compute(step, true, exact_result(step));
    case Opcode::Add:
    case Opcode::Sub:
    case Opcode::Mul:
    case Opcode::Min:
    case Opcode::Max:
    case Opcode::Move:
      return compute(step, true);
    case Opcode::And:
    case Opcode::Or:
    case Opcode::Less:
    case Opcode::LessEqual:
      return compute(step, false);
    case Opcode::Evaluate:
      return evaluate(step);
    case Opcode::JumpIfZero:
      return steer({suspects_[step.a].undefined}, "a branch", step.statement->where);
    case Opcode::JumpUnlessLess:
    case Opcode::Repeat:
      for (const int32_t bound : {step.a, step.b}) steer(suspects_[bound], "a loop's bounds", step.statement->where);
      if (step.opcode == Opcode::Repeat) end_pass(step);
      return;
    case Opcode::Issue:
      return issue(code_.sites[step.target]);
    default:
      return;
  }
}

/// The interpreter steps an index in 64 bits, and so ends a loop that the chip's int32 would take round again.
void Suspects::end_pass(const Step& step) {
  const int64_t next = registers_[step.result] + registers_[step.b];
  if (next > INT32_MAX && registers_[step.a] <= INT32_MAX) {
    steer({.wrapped_at = &step, .exact = next}, "whether the loop ends", step.statement->where);
  }
  for (ValueWatcher* watcher : watchers_) {
    if (watcher != nullptr) watcher->next_pass();
  }
}

/// A hash wraps on purpose, and then keeps only some of its bits: a result that loses its magnitude is above suspicion.
void Suspects::compute(const Step& step, bool keeps_magnitude, int64_t exact) {
  const Suspect &a = suspects_[step.a], &b = suspects_[step.b];
  Suspect result = !keeps_magnitude ? Suspect() : a.wrapped_at != nullptr ? a : b;
  result.undefined = std::max(a.undefined, b.undefined);
  if (result.wrapped_at == nullptr && exact != static_cast<int32_t>(exact)) {
    result.wrapped_at = &step;
    result.exact = exact;
    has_suspects_ = true;
  }
  suspects_[step.result] = result;
}

void Suspects::evaluate(const Step& step) {
  using enum ir::ScalarOp;
  const Compute& action = *step.statement->as<Compute>();
  const int64_t a = registers_[step.a], b = registers_[step.b];
  if (action.op == ShiftLeft && action.dtype == Dtype::I32 && b >= 0 && b < 32) {
    return compute(step, true, a * (int64_t{1} << b));
  }
  compute(step, action.op == Div || action.op == Negate || action.op == Convert);
}

void Suspects::issue(const Site& site) {
  for (const Site::Patch& patch : site.patches) {
    const Suspect& suspect = suspects_[patch.a];
    if (!patch.is_datum) steer(suspect, "an address or a length", site.where);
    if (patch.is_datum && suspect.undefined != 0) {
      watchers_[static_cast<int>(site.core)]->doubt_next_operand(suspect.undefined);
    }
  }
}

void Suspects::take_result(const Step& step) {
  ValueWatcher& watcher = *watchers_[static_cast<int>(code_.sites[step.target].core)];
  watcher.doubt_next_operand(0);  // An instruction with nothing to do is not shown to it.
  suspects_[step.result] = {watcher.last_result()};
  has_suspects_ |= suspects_[step.result].undefined != 0;
}

void Suspects::steer(const Suspect& suspect, std::string_view what, const SourceLocation& where) {
  if (suspect.undefined != 0) watchers_[static_cast<int>(core_.kind())]->steer(suspect.undefined, what, where);
  if (suspect.wrapped_at == nullptr) return;
  core_.remark({suspect.wrapped_at->statement->where,
                "index-overflow",
                cat("this gives ", suspect.exact, ", which wraps around to ", static_cast<int32_t>(suspect.exact),
                    " in int32", core_.place()),
                "give the tensor more dimensions, so that each index is small, or widen to int64 before the arithmetic",
                {{where, cat("the wrapped value decides ", what, " here")}}});
}

}  // namespace ascsim::device
