#pragma once

#include "check/gm_shadows.h"
#include "check/shadow.h"

namespace ascsim::check {

/// Follows undefined values through one core's instructions, and reports those that reach a result, an address or a
/// branch.
class Definedness {
 public:
  Definedness(CoreState& state, ShadowMemory& marks, GmShadows& gm) : state_(state), shadows_(marks), gm_(gm) {}

  void before();
  void finish() { report_escaped_scalar(); }

  Taint last_result() const { return result_; }
  void taint_next_operand(Taint taint) { operand_ = taint; }
  void report_tainted_use(Taint taint, std::string_view what, const SourceLocation& where);
  /// The copy that is running has filled these local bytes from outside its GM buffer.
  void mark_outside(const isa::Address& start, int64_t bytes);
  /// A queue hands out that tensor, with undefined contents.
  void mark_unwritten(const isa::Address& tensor);
  /// As `ValueWatcher::overwrite`.
  void mark_overwritten(ByteRange bytes, Code code, std::string_view call, const SourceLocation& where);

  const GmShadows::View& gm_view(int32_t buffer);
  Shadow& ub_shadow(int place) { return shadows_.shadow(place, Memory::UB); }
  /// Scalar accesses of defined values follow, and update the shadows by themselves. Returns false if they cannot,
  /// because an undefined scalar is being followed.
  bool begin_defined_scalars() {
    result_ = 0;
    return operand_ == 0 && !escaped_;
  }

  // As in `ValueWatcher`.
  void region_loads(const isa::Address& start, int64_t bytes, const RegionSite& site,
                    FunctionRef<void(int64_t, int64_t, Taint)> visit);
  void region_stores(isa::Role role, const isa::Address& start, int64_t bytes, const RegionSite& site, Taint taint);
  Taint new_taint(Code code, const SourceLocation& where, std::string_view description);

 private:
  /// An undefined scalar that C++ code has read. The checker can follow it only if it is stored at once.
  struct Escaped {
    Taint taint;
    SourceLocation where;
    Bits value;
    std::string_view call;
  };

  /// Undefined bytes of a GM buffer, or bytes that are about to be.
  struct Marked {
    ByteRange bytes;
    Taint taint;
  };

  Taint taint_of(const OperandAccess& read);
  Taint taint_of_unwritten(const OperandAccess& read);
  /// The taint of what this instruction makes of such values.
  Taint passed_on(Taint taint);
  void mark_fillers();
  void report_escaped_scalar();
  void report(Taint taint, const SourceLocation& where, FunctionRef<std::string()> message);

  // definedness_gm.cpp: values on their way from and to GM
  GmShadows::View gm_view() { return gm_view(state_.global->start.buffer); }
  void for_each_undefined_in_gm(const GmShadows::View& gm, FunctionRef<void(ByteRange, GmShadow::StoreId)> visit) const;
  Taint taint_from_gm(const GmShadows::View& gm, ByteRange bytes, GmShadow::StoreId id);
  Taint taint_of_gm_word();
  void mark_loaded();
  void store_to_gm(const OperandAccess* source, Taint operand);
  void check_update(const GmShadows::View& gm);
  std::vector<Marked> stored_marks(const OperandAccess& source);
  int64_t count_defined(const std::vector<Marked>& marks) const;
  bool look_like_padding(const std::vector<Marked>& marks) const;
  std::string describe_store() const;
  UndefinedStore record_of(Taint taint) const;

  CoreState& state_;
  ShadowMemory& shadows_;
  GmShadows& gm_;
  std::vector<std::optional<GmShadows::View>> views_;  ///< By buffer.
  Taint result_ = 0, operand_ = 0;
  std::optional<Escaped> escaped_;
};

}  // namespace ascsim::check
