#pragma once

#include <deque>
#include <vector>

#include "ascendc/buffers.h"

namespace ascsim::ascendc::cube {

/// Orders the accesses of one pipe after those of another to the same bytes, with few flags. The first pipe runs in
/// order, so one flag covers all that it was given before.
class Hazards {
 public:
  /// At most `ids` flags are set and not yet waited for, which also bounds how far the second pipe can run ahead.
  Hazards(Event event, int ids) : event_(event), ids_(ids) {}

  /// The first pipe has been given an access to these bytes.
  void note(const isa::Address& start, int64_t bytes);
  /// Sets a flag behind the accesses so far.
  void signal(Here here);
  /// The second pipe is about to touch these bytes.
  void wait_for(const isa::Address& start, int64_t bytes, Here here);

 private:
  struct Access {
    Memory memory;
    int64_t low, high, signal;
  };
  struct Flag {
    int id;
    int64_t signal;
  };

  void wait_until(int64_t signal, Here here);

  Event event_;
  int ids_;
  std::vector<Access> accesses_;
  std::deque<Flag> flags_;
  int64_t next_signal_ = 1;
  bool has_new_accesses_ = false;
};

}  // namespace ascsim::ascendc::cube
