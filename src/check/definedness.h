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
  /// The copy that is running has filled these local bytes from outside its GM buffer.
  void mark_outside(const isa::Address& start, int64_t bytes);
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

}  // namespace ascsim::check
