#pragma once

#include "check/shadow.h"

namespace ascsim::check {

/// Follows undefined values through one core's instructions, and reports those that reach GM, an address or a branch.
class Definedness {
 public:
  Definedness(Step& step, Marks& marks) : step_(step), marks_(marks) {}

  void before();
  void finish() { give_up_on_scalar(); }

  Doubt last_result() const { return result_; }
  void doubt_next_operand(Doubt doubt) { operand_ = doubt; }
  void steer(Doubt doubt, std::string_view what, const SourceLocation& where);
  void forget(const isa::Address& tensor);

 private:
  /// An undefined scalar that C++ code has read. There is no following it further, unless it is stored at once.
  struct Escaped {
    Doubt doubt;
    SourceLocation where;
    Bits value;
  };

  Doubt doubt_of(const Touch& read);
  void mark_fillers();
  void give_up_on_scalar();
  void report(Doubt doubt, const SourceLocation& where, FunctionRef<std::string()> message);

  Step& step_;
  Marks& marks_;
  Doubt result_ = 0, operand_ = 0;
  std::optional<Escaped> escaped_;
};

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
