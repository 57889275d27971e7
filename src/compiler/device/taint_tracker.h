#pragma once

#include "compiler/device/bytecode.h"
#include "machine/core.h"
#include "machine/value_watcher.h"

namespace ascsim::device {

/// Under a checker, follows the registers that hold an undefined value or an int32 that has wrapped around.
class TaintTracker {
 public:
  /// `cores` are by `CoreKind`, and `any_core` is one of them.
  TaintTracker(const Bytecode& code, std::span<Core* const> cores, Core& any_core, const Bits* registers);

  void before(const Step& step) {
    if (has_taint_ || may_add_taint(step)) follow(step);
  }
  void after_issue(const Step& step) {
    if (has_taint_ || code_.sites[step.target].instruction.is<isa::ScalarLoad>()) take_result(step);
  }

 private:
  struct RegisterState {
    Taint undefined = 0;
    const Step* wrapped_at = nullptr;
    int64_t exact = 0;  ///< What that step should have given.
  };

  /// Whether a step must be followed even while no register is tainted. In most kernels none ever is.
  bool may_add_taint(const Step& step) const {
    if (step.opcode == Opcode::Repeat || step.opcode == Opcode::Evaluate) return true;
    const int64_t exact = exact_result(step);
    return exact != static_cast<int32_t>(exact);
  }
  /// Of int32 arithmetic; 0 for any other step.
  int64_t exact_result(const Step& step) const {
    const int64_t a = static_cast<int32_t>(registers_[step.a]), b = static_cast<int32_t>(registers_[step.b]);
    return step.opcode == Opcode::Add32   ? a + b
           : step.opcode == Opcode::Sub32 ? a - b
           : step.opcode == Opcode::Mul32 ? a * b
                                          : 0;
  }

  void follow(const Step& step);
  void end_iteration(const Step& step);
  void take_result(const Step& step);
  void compute(const Step& step, bool keeps_magnitude, int64_t exact = 0);
  void evaluate(const Step& step);
  void issue(const Site& site);
  void report_tainted_use(const RegisterState& state, std::string_view what, const SourceLocation& where);

  const Bytecode& code_;
  ValueWatcher* watchers_[2] = {};
  Core& core_;
  const Bits* registers_;
  std::vector<RegisterState> states_;
  bool has_taint_ = false;
};

}  // namespace ascsim::device
