#include "compiler/device/taint_tracker.h"

#include <algorithm>

#include "base/text.h"

namespace ascsim::device {

TaintTracker::TaintTracker(const Bytecode& code, std::span<Core* const> cores, Core& any_core, const Bits* registers)
    : code_(code), core_(any_core), registers_(registers), states_(code.registers.size()) {
  std::ranges::transform(cores, watchers_,
                         [](Core* core) { return core != nullptr ? core->value_watcher() : nullptr; });
}

void TaintTracker::follow(const Step& step) {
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
      return report_tainted_use({states_[step.a].undefined}, "a branch", step.statement->where);
    case Opcode::JumpUnlessLess:
    case Opcode::Repeat:
      for (const int32_t bound : {step.a, step.b})
        report_tainted_use(states_[bound], "a loop's bounds", step.statement->where);
      if (step.opcode == Opcode::Repeat) end_iteration(step);
      return;
    case Opcode::RequireInRange:
      return report_tainted_use(states_[step.a], "an address or a length", step.statement->where);
    case Opcode::Issue:
      return issue(code_.sites[step.target]);
    default:
      return;
  }
}

/// The interpreter steps an index in 64 bits, so it ends a loop that would go on with the chip's int32 index.
void TaintTracker::end_iteration(const Step& step) {
  const int64_t next = registers_[step.result] + registers_[step.b];
  if (next > INT32_MAX && registers_[step.a] <= INT32_MAX) {
    report_tainted_use({.wrapped_at = &step, .exact = next}, "whether the loop ends", step.statement->where);
  }
  for (ValueWatcher* watcher : watchers_) {
    if (watcher != nullptr) watcher->next_iteration();
  }
}

/// A hash wraps on purpose, and then keeps only some of its bits: a result that loses its magnitude is not tainted.
void TaintTracker::compute(const Step& step, bool keeps_magnitude, int64_t exact) {
  const RegisterState &a = states_[step.a], &b = states_[step.b];
  RegisterState result = !keeps_magnitude ? RegisterState() : a.wrapped_at != nullptr ? a : b;
  result.undefined = std::max(a.undefined, b.undefined);
  if (result.wrapped_at == nullptr && exact != static_cast<int32_t>(exact)) {
    result.wrapped_at = &step;
    result.exact = exact;
    has_taint_ = true;
  }
  states_[step.result] = result;
}

void TaintTracker::evaluate(const Step& step) {
  using enum ir::ScalarOp;
  const Compute& action = *step.statement->as<Compute>();
  const int64_t a = registers_[step.a], b = registers_[step.b];
  if (action.op == ShiftLeft && action.dtype == Dtype::I32 && b >= 0 && b < 32) {
    return compute(step, true, a * (int64_t{1} << b));
  }
  compute(step, action.op == Div || action.op == Negate || action.op == Convert);
}

void TaintTracker::issue(const Site& site) {
  for (const Site::Patch& patch : site.patches) {
    const RegisterState& state = states_[patch.a];
    if (!patch.is_datum) report_tainted_use(state, "an address or a length", site.where);
    if (patch.is_datum && state.undefined != 0) {
      watchers_[static_cast<int>(site.core)]->taint_next_operand(state.undefined);
    }
  }
}

void TaintTracker::take_result(const Step& step) {
  ValueWatcher& watcher = *watchers_[static_cast<int>(code_.sites[step.target].core)];
  watcher.taint_next_operand(0);  // The watcher does not see an empty instruction, which would leave this set.
  states_[step.result] = {watcher.last_result()};
  has_taint_ |= states_[step.result].undefined != 0;
}

void TaintTracker::report_tainted_use(const RegisterState& state, std::string_view what, const SourceLocation& where) {
  if (state.undefined != 0) watchers_[static_cast<int>(core_.kind())]->report_tainted_use(state.undefined, what, where);
  if (state.wrapped_at == nullptr) return;
  core_.remark({state.wrapped_at->statement->where,
                "index-overflow",
                cat("this gives ", state.exact, ", which wraps around to ", static_cast<int32_t>(state.exact),
                    " in int32", core_.place()),
                "give the tensor more dimensions, so that each index is small, or widen to int64 before the arithmetic",
                {{where, cat("the wrapped value decides ", what, " here")}}});
}

}  // namespace ascsim::device
