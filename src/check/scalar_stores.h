#pragma once

#include <atomic>
#include <mutex>

#include "check/core_state.h"

namespace ascsim::check {

/// Two stores past the data cache may reach GM in either order, unless `DataSyncBarrier` lies between them. This finds
/// a core that sees the second, and takes it as a sign that the first has arrived. Any host thread may call.
class ScalarStores {
 public:
  struct Store {
    int area;
    ByteRange bytes;
    SourceLocation where;
    CoreId core;
    Time time;
  };

  /// The core's next such store, at `next`, may overtake this one.
  void add_overtaken(const Store& store, const SourceLocation& next);
  /// All the core's stores up to now have arrived.
  void finish(CoreId core, Time now);
  bool empty() const { return is_empty_; }
  /// For an instruction that reads GM.
  void check_read(CoreState& state);

 private:
  struct Overtaken {
    Store store;
    SourceLocation next;
    Time finished = INT64_MAX;
  };

  std::atomic<bool> is_empty_ = true;
  std::mutex mutex_;
  std::map<CoreId, std::vector<Overtaken>> by_core_;  ///< The last few of each.
};

}  // namespace ascsim::check
