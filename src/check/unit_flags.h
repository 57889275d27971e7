#pragma once

#include "check/core_state.h"

namespace ascsim::check {

/// Reports a `Fixpipe` that waits on its unit flag for a result that no `Mmad` has released.
class UnitFlags {
 public:
  explicit UnitFlags(CoreState& state) : state_(state) {}

  void before() {
    if (state_.has_unit_flag || !kept_.empty()) update();
  }

 private:
  /// Bytes of L0C whose last `Mmad` had unit flag 2.
  struct KeptResult {
    ByteSet footprint;
    SourceLocation where;
  };

  void update();

  CoreState& state_;
  std::vector<KeptResult> kept_;
};

}  // namespace ascsim::check
