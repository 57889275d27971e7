#pragma once

#include <unordered_map>

#include "compiler/device/hazards.h"

namespace ascsim::device {

/// Where a program's flags and barriers are to go.
class FlagPlan {
 public:
  /// A handshake and its event ids.
  struct Channel {
    Lane from, to;
    int distance, in_flight;
    Block* block;
    int depth;  ///< Of that block.
    /// The kernel's body is scope 0, and each sealed loop has a later one than the scope around it.
    int scope;
    int pairs;  ///< Those that are not dropped.
    int first_id = -1;
    bool is_barrier = false;  ///< A barrier stands where each wait would, and there are no sets.

    bool crosses_cores() const { return from.core != to.core; }
    /// The scalar unit cannot signal another core, but whatever it issues comes after its own work.
    static Lane signalling(Lane lane) {
      if (lane.pipe != isa::Pipe::S) return lane;
      return {lane.core, lane.core == CoreKind::Cube ? isa::Pipe::Fix : isa::Pipe::Mte3};
    }
  };

  /// The set and the wait of one hazard, with those that prime and drain it if it reaches a later run.
  struct Pair {
    int channel;
    bool is_dropped = false;
  };

  struct Mark {
    int pair;
    bool is_set;
    int primed = -1;  ///< Outside the loop, which of the first runs it stands in for.
  };

  /// What goes around one statement.
  struct Frame {
    std::vector<Mark> before, after;
    bool is_sealed = false;  ///< A full barrier follows, so that the loops beside it can use its event ids again.
  };

  FlagPlan(const BlockOrder& order, bool seals_loops);

  const Frame& frame(const Statement& statement) const;
  const Channel& channel_of(const Mark& mark) const { return channels[pairs[mark.pair].channel]; }
  void drop(int pair);

  /// Hands out event ids, to inner loops first. Returns how many hazards between lanes are left to barriers.
  int assign_ids();

  std::vector<Channel> channels;
  std::vector<Pair> pairs;

 private:
  struct Context {
    const Statement *outermost = nullptr, *seal = nullptr;
    int depth = 0, scope = 0;
  };

  void add(const BlockOrder& order, Context context);
  void add(const Handshake& handshake, Block& block, Context context);

  bool seals_loops_;
  std::unordered_map<const Statement*, Frame> frames_;
  std::vector<int> outer_scopes_{0};
};

/// For a barrier between cores.
inline constexpr int kRendezvousId = isa::kFirstSyncAllId - 1;

/// Drops pairs until each that is left is the only order, on some path through the program, between two accesses that
/// conflict or between a flag's wait and its next set. No ring has more than `max_slots`. The effort is bounded by the
/// program's size, and the pairs that it does not get to stay.
void drop_redundant_pairs(const Program& program, int max_slots, FlagPlan& plan);

}  // namespace ascsim::device
