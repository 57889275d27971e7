#pragma once

#include <string_view>

#include "base/codes.h"
#include "base/function_ref.h"
#include "base/source_location.h"
#include "isa/operand.h"
#include "machine/region_events.h"

namespace ascsim {

/// Identifies the place where an undefined value came from; 0 for a defined value.
using Taint = uint8_t;

/// Hears what the machine or a language's run time knows about a core's values, and the instructions do not show.
class ValueWatcher {
 public:
  /// The taint of the scalar that the last instruction gave.
  virtual Taint last_result() const = 0;
  /// The next instruction takes a scalar with that taint as data.
  virtual void taint_next_operand(Taint taint) = 0;
  /// A scalar with that taint decides `what`, such as "a branch".
  virtual void report_tainted_use(Taint taint, std::string_view what, const SourceLocation& where) = 0;
  /// A loop begins its next iteration.
  virtual void next_iteration() = 0;

  /// The copy that is running has filled these local bytes from outside its GM buffer.
  virtual void loaded_from_outside(const isa::Address& start, int64_t bytes) = 0;

  /// A queue hands out the tensor that starts at this address. Its contents are undefined.
  virtual void allocate(const isa::Address& tensor) = 0;
  /// The tensor is back in its queue, and must not be used until it is handed out again.
  virtual void release(const isa::Address& tensor, const SourceLocation& where) = 0;
  /// The kernel cuts a view from the tensor of `whole`.
  virtual void cut(const isa::Address& view, const isa::Address& whole) = 0;
  /// On the chip, `call` keeps values of its own in these bytes of UB. Using them afterwards is a fault of that code.
  virtual void overwrite(int64_t start, int64_t bytes, Code code, std::string_view call,
                         const SourceLocation& where) = 0;

  // The values of a region, at the time of each access. Its races are found from its batches.

  /// Visits each run of undefined bytes that a load finds, counted from `start`.
  virtual void region_loads(const isa::Address& start, int64_t bytes, const RegionSite& site,
                            FunctionRef<void(int64_t low, int64_t high, Taint)> visit) = 0;
  /// `role` is `Update` for an atomic.
  virtual void region_stores(isa::Role role, const isa::Address& start, int64_t bytes, const RegionSite& site,
                             Taint taint) = 0;
  /// The taint of values that become undefined at that line. `description` says how.
  virtual Taint new_taint(Code code, const SourceLocation& where, std::string_view description) = 0;

  /// `DataSyncBarrier`: the scalar unit's earlier stores have reached GM.
  virtual void finish_scalar_stores() = 0;
  /// `NdDmaDci`.
  virtual void drop_copy_cache() = 0;

 protected:
  ~ValueWatcher() = default;
};

}  // namespace ascsim
