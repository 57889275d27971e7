#pragma once

#include "check/shadow.h"

namespace ascsim::check {

/// Follows the infinities and NaNs that float16 arithmetic makes of finite numbers, and reports those that reach GM.
class HalfOverflow {
 public:
  HalfOverflow(Step& step, Marks& marks) : step_(step), marks_(marks) {}

  void before();
  void after();

 private:
  int64_t count_special(const Touch& touch, Dtype dtype, FunctionRef<void(Span)> visit) const;
  Doubt new_origin();
  void report(Doubt doubt, const Touch& store);

  Step& step_;
  Marks& marks_;
  int64_t special_inputs_ = 0;
};

}  // namespace ascsim::check
