#pragma once

#include <atomic>
#include <deque>
#include <map>
#include <mutex>

#include "check/findings.h"
#include "check/pipe_order.h"
#include "check/scene.h"
#include "isa/instruction_set.h"

/// The ways in which one core's knowledge reaches another. Any host thread may call.
namespace ascsim::check {

/// The cross-core flags of one launch.
class CrossCoreFlags {
 public:
  explicit CrossCoreFlags(const Launch& launch) : launch_(launch) {}

  void set(PipeOrder& order, const isa::CrossCoreSet& set, const SourceLocation& where);
  /// What the signal that this core has just waited for tells it.
  PeersPtr take(CoreId core, const isa::CrossCoreWait& wait);
  void report_leftovers(Findings& findings) const;

 private:
  /// Who signals to whom. Each signal needs one set from every sender, and goes to every receiver.
  struct Route {
    int32_t block;  ///< -1 for all.
    isa::CrossCoreMode mode;
    bool from_cube;
    int64_t id;  ///< As the cube core numbers it.

    auto operator<=>(const Route&) const = default;
  };

  struct Round {
    PeersPtr told;
    int64_t sets = 0, waits = 0;
    CoreId lowest_sender;
    SourceLocation where;
  };

  struct Channel {
    std::deque<Round> rounds;
    int64_t finished = 0;  ///< The rounds before these.
    std::map<CoreId, int64_t> sets, waits;
  };

  int64_t cores(const Route& route, bool cubes) const;
  int64_t senders(const Route& route) const { return cores(route, route.from_cube); }
  int64_t receivers(const Route& route) const;

  const Launch& launch_;
  std::mutex mutex_;
  std::map<Route, Channel> channels_;
};

/// What the last stores to GM that may be signals tell whoever reads them.
class Mailboxes {
 public:
  void post(int area, Span bytes, const PeersPtr& news, CoreId sender);
  /// Null if only the reader itself has stored there.
  PeersPtr read(int area, Span bytes, CoreId reader);

 private:
  struct Mail {
    PeersPtr news;
    std::optional<CoreId> only_sender;
  };

  std::atomic<bool> is_empty_ = true;
  std::mutex mutex_;
  std::map<std::pair<int, int64_t>, Mail> by_block_;  ///< By area and 32-byte block.
};

}  // namespace ascsim::check
