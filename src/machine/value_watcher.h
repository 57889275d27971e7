#pragma once

#include <string_view>

#include "base/codes.h"
#include "base/source_location.h"
#include "isa/operand.h"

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

  /// `DataSyncBarrier`: the scalar unit's earlier stores have reached GM.
  virtual void finish_scalar_stores() = 0;
  /// `NdDmaDci`.
  virtual void drop_copy_cache() = 0;

 protected:
  ~ValueWatcher() = default;
};

}  // namespace ascsim
