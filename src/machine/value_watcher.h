#pragma once

#include <string_view>

#include "base/source_location.h"
#include "isa/operand.h"

namespace ascsim {

/// Stands for the place where an undefined value came from; 0 for a defined value.
using Doubt = uint8_t;

/// What a language's run time knows of a core's values, and its instructions do not show.
class ValueWatcher {
 public:
  /// Of the scalar that the last instruction gave.
  virtual Doubt last_result() const = 0;
  /// The next instruction takes such a scalar as data.
  virtual void doubt_next_operand(Doubt doubt) = 0;
  /// Such a scalar decides `what`, such as "a branch".
  virtual void steer(Doubt doubt, std::string_view what, const SourceLocation& where) = 0;
  /// A loop has gone back to its start.
  virtual void next_pass() = 0;

  /// A queue hands out the tensor that starts at this address, with contents that nothing may rely on.
  virtual void allocate(const isa::Address& tensor) = 0;
  /// It is back in its queue, and out of bounds until it is handed out again.
  virtual void release(const isa::Address& tensor, const SourceLocation& where) = 0;

 protected:
  ~ValueWatcher() = default;
};

}  // namespace ascsim
