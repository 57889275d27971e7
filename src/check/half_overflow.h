#pragma once

#include "check/shadow.h"

namespace ascsim::check {

/// Follows the infinities and NaNs that float16 arithmetic makes of finite numbers, and reports those that reach GM.
class HalfOverflow {
 public:
  HalfOverflow(CoreState& state, ShadowMemory& marks) : state_(state), shadows_(marks) {}

  void before();
  void after();

 private:
  int64_t count_special(const OperandAccess& operand, Dtype dtype, FunctionRef<void(ByteRange)> visit) const;
  Taint new_origin();
  void report(Taint taint, const OperandAccess& store);

  CoreState& state_;
  ShadowMemory& shadows_;
  int64_t special_inputs_ = 0;
};

}  // namespace ascsim::check
