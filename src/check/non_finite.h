#pragma once

#include "check/shadow.h"

namespace ascsim::check {

/// Follows the infinities and NaNs that arithmetic makes from finite numbers, and reports those that reach GM.
class NonFinite {
 public:
  enum class Scope : uint8_t {
    Float16,    ///< `half-overflow`.
    AllFloats,  ///< `non-finite`, which also lists the lines that a value passes through.
  };

  NonFinite(CoreState& state, ShadowMemory& shadows, Scope scope);

  void before();
  void after();
  /// Values are not followed through a region, so what it stores has no mark.
  void in_region() { shadows_.fill_results(state_, 0); }

 private:
  /// The dtypes of the instruction, if it computes results that this rule watches.
  std::optional<isa::Arithmetic> watched_arithmetic() const;
  int64_t count_special(const OperandAccess& operand, Dtype dtype, FunctionRef<void(ByteRange)> visit) const;
  void mark_inherited(isa::Arithmetic arithmetic);
  void check_store(Taint taint, const OperandAccess& store);
  Taint new_origin(Dtype dtype);
  void report(Taint taint, const OperandAccess& store);

  CoreState& state_;
  ShadowMemory& shadows_;
  Scope scope_;
  /// Marks the results of the current instruction that depend on an input that was not finite.
  ShadowMemory inherited_;
  int64_t special_inputs_ = 0;
  bool has_special_scalar_ = false;
};

}  // namespace ascsim::check
