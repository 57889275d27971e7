#pragma once

#include <atomic>
#include <deque>
#include <map>
#include <mutex>

#include "check/findings.h"
#include "check/launch_context.h"
#include "check/pipe_order.h"
#include "isa/instruction_set.h"

/// The signals that order one core's work before another's. Any host thread may call.
namespace ascsim::check {

/// The cross-core flags of one launch.
class CrossCoreFlags {
 public:
  explicit CrossCoreFlags(const Launch& launch) : launch_(launch) {}

  /// Reports a set that the receiver's counter may have no room for.
  void set(PipeOrder& order, const isa::CrossCoreSet& set, const SourceLocation& where, Findings& findings);
  /// The work that the signal announces for which this core has just waited.
  RemoteClocksPtr take(const PipeOrder& order, const isa::CrossCoreWait& wait);
  void report_leftovers(Findings& findings) const;

 private:
  /// The senders and receivers of a flag. Each signal needs one set from every sender, and goes to every receiver.
  struct Route {
    int32_t block;  ///< -1 for all.
    isa::CrossCoreMode mode;
    bool from_cube;
    int64_t id;  ///< As the cube core numbers it.

    auto operator<=>(const Route&) const = default;
  };

  struct Round {
    RemoteClocksPtr announced;
    int64_t sets = 0, waits = 0;
    CoreId lowest_sender;
    SourceLocation where;
  };

  struct Channel {
    std::deque<Round> rounds;
    int64_t finished = 0;  ///< How many rounds came before those in `rounds`.
    std::map<CoreId, int64_t> sets, waits;
  };

  /// One core's sets and waits on a route between a cube core and its vector cores, over the whole launch.
  struct Traffic {
    int64_t sets = 0, waits = 0;
    std::array<Time, isa::kMaxPendingSignals> wait_times{};  ///< The last ones, in a ring.
  };

  bool counts_signals(isa::CrossCoreMode mode) const;
  bool may_overflow(const Route& route, CoreId sender, const HappensBefore& done);
  int64_t cores(const Route& route, bool cubes) const;
  int64_t senders(const Route& route) const { return cores(route, route.from_cube); }
  int64_t receivers(const Route& route) const;

  const Launch& launch_;
  std::mutex mutex_;
  std::map<Route, Channel> channels_;
  std::map<Route, std::array<Traffic, CoreId::kSlots>> traffic_;
};

/// The last stores to GM that may be signals, each with the work that it announces to a core that reads it.
class GmSignals {
 public:
  void post(int area, ByteRange bytes, const RemoteClocksPtr& announced, CoreId sender);
  /// The bits of the areas that have had a signal. Some areas share a bit.
  const std::atomic<uint64_t>& areas() const { return areas_; }
  static uint64_t bit_of(int area) { return uint64_t{1} << (area & 63); }
  bool may_have_any(int area) const { return (areas_ & bit_of(area)) != 0; }
  /// Null if only the reader itself has stored there.
  RemoteClocksPtr read(int area, ByteRange bytes, CoreId reader);

 private:
  struct Posted {
    RemoteClocksPtr announced;
    std::optional<CoreId> only_sender;
  };

  std::atomic<uint64_t> areas_ = 0;
  alignas(64) std::mutex mutex_;                        ///< Apart from `areas_`, which every scalar load reads.
  std::map<std::pair<int, int64_t>, Posted> by_block_;  ///< By area and 32-byte block.
};

}  // namespace ascsim::check
