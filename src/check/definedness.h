#pragma once

#include "check/shadow.h"

namespace ascsim::check {

/// Follows undefined values through one core's instructions, and reports those that reach GM, an address or a branch.
class Definedness {
 public:
  Definedness(CoreState& state, ShadowMemory& marks) : state_(state), shadows_(marks) {}

  void before();
  void finish() { report_escaped_scalar(); }

  Taint last_result() const { return result_; }
  void taint_next_operand(Taint taint) { operand_ = taint; }
  void report_tainted_use(Taint taint, std::string_view what, const SourceLocation& where);
  /// The copy that is running has filled these local bytes from outside its GM buffer.
  void mark_outside(const isa::Address& start, int64_t bytes);
  /// A queue hands out that tensor, with undefined contents.
  void mark_unwritten(const isa::Address& tensor);

 private:
  /// An undefined scalar that C++ code has read. The checker can follow it only if it is stored at once.
  struct Escaped {
    Taint taint;
    SourceLocation where;
    Bits value;
    std::string_view call;
  };

  Taint taint_of(const OperandAccess& read);
  bool stores_only_defined_bytes_inside(const OperandAccess& source);
  void mark_fillers();
  void report_escaped_scalar();
  void report(Taint taint, const SourceLocation& where, FunctionRef<std::string()> message);

  CoreState& state_;
  ShadowMemory& shadows_;
  Taint result_ = 0, operand_ = 0;
  std::optional<Escaped> escaped_;
};

}  // namespace ascsim::check
