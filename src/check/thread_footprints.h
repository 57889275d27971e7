#pragma once

#include <vector>

#include "check/history.h"
#include "check/line_table.h"
#include "machine/region_events.h"
#include "machine/thread_observer.h"

namespace ascsim::check {

/// Merges the accesses of a block's threads into a few footprints, which the rules for pipes and cores then see as
/// they see any instruction's.
class ThreadFootprints {
 public:
  void begin();
  void accessed(const ThreadAccess& access, bool is_synchronising);
  void fenced_device() { fenced_ = ++now_; }

  /// Leaves out the loads of a site that scatters them over more than `most_per_load` footprints.
  void finish(const ThreadBlock& block, int64_t most_per_load, FunctionRef<void(const RegionAccess&, Handover)> visit);

 private:
  using Epoch = uint64_t;

  /// The accesses of one site to one buffer.
  struct Group {
    uint32_t site;
    int32_t buffer;
    isa::Role role;
    bool is_synchronising;
    Epoch first = 0;
    bool follows_acquire = false;
    uint64_t line = 0, bytes = 0;  ///< The bytes of its last line that are not in the table yet, as bits.
  };

  size_t group_of(const ThreadAccess& access, bool is_synchronising);
  void store_line(size_t group);

  std::vector<Group> groups_;
  std::vector<uint32_t> last_groups_;  ///< By site.
  LineTable<uint64_t> lines_;
  Epoch now_ = 0, fenced_ = 0, signalled_ = 0;
  bool has_acquired_ = false;
};

}  // namespace ascsim::check
