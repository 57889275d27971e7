#pragma once

#include "compiler/device/bytecode.h"
#include "machine/core.h"
#include "machine/value_watcher.h"

namespace ascsim::device {

/// Under a checker, follows the registers that hold an undefined value or an int32 that has wrapped around.
class Suspects {
 public:
  /// `cores` are by `CoreKind`, and `any_core` is one of them.
  Suspects(const Bytecode& code, std::span<Core* const> cores, Core& any_core, const Bits* registers);

  void before(const Step& step);
  void after_issue(const Step& step);

 private:
  struct Suspect {
    Doubt undefined = 0;
    const Step* wrapped_at = nullptr;
    int64_t exact = 0;  ///< What that step should have given.
  };

  void compute(const Step& step, bool keeps_magnitude, std::optional<int64_t> exact = {});
  void evaluate(const Step& step);
  void issue(const Site& site);
  void steer(const Suspect& suspect, std::string_view what, const SourceLocation& where);

  const Bytecode& code_;
  ValueWatcher* watchers_[2] = {};
  Core& core_;
  const Bits* registers_;
  std::vector<Suspect> suspects_;
};

}  // namespace ascsim::device
