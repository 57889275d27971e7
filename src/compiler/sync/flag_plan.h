#pragma once

#include <unordered_map>

#include "compiler/sync/hazards.h"

namespace ascsim::device {

/// Where a program's flags and barriers will be inserted.
class FlagPlan {
 public:
  /// A handshake and its event ids.
  struct Channel {
    CorePipe from, to;
    int distance, in_flight;
    Block* block;
    int depth;  ///< The nesting depth of that block.
    /// The kernel's body is scope 0, and each loop with a closing barrier has a higher one than the scope around it.
    int scope;
    int pairs;  ///< How many of its pairs are not dropped.
    int first_id = -1;
    bool is_barrier = false;  ///< A barrier replaces each wait, and there are no sets.

    bool crosses_cores() const { return from.core != to.core; }
    /// The scalar unit cannot signal another core. Another pipe can do it, since what the unit issues follows its work.
    static CorePipe signalling(CorePipe sender) {
      if (sender.pipe != isa::Pipe::S) return sender;
      return {sender.core, sender.core == CoreKind::Cube ? isa::Pipe::Fix : isa::Pipe::Mte3};
    }
  };

  /// The set and the wait of one hazard, and, if the wait is in a later run, the sets before the loop and the waits
  /// after it.
  struct Pair {
    int channel;
    bool is_dropped = false;
  };

  /// One set or wait.
  struct Mark {
    int pair;
    bool is_set;
    int primed = -1;  ///< For a set before the loop or a wait after it: which of the first runs it serves.
  };

  /// What is inserted around one statement.
  struct Frame {
    std::vector<Mark> before, after;
    bool has_closing_barrier =
        false;  ///< A full barrier follows, so that the loops beside it can use its event ids again.
  };

  FlagPlan(const BlockOrder& order, bool closes_loops);

  const Frame& frame(const Statement& statement) const;
  const Channel& channel_of(const Mark& mark) const { return channels[pairs[mark.pair].channel]; }
  void drop(int pair);

  /// Assigns event ids, to inner loops first. Returns how many hazards between pipes need barriers instead.
  int assign_ids(int cross_core_ids);

  std::vector<Channel> channels;
  std::vector<Pair> pairs;

 private:
  struct Context {
    const Statement *outermost = nullptr, *closed = nullptr;
    int depth = 0, scope = 0;
  };

  void add(const BlockOrder& order, Context context);
  void add(const Handshake& handshake, Block& block, Context context);

  bool closes_loops_;
  std::unordered_map<const Statement*, Frame> frames_;
  std::vector<int> outer_scopes_{0};
};

/// Drops pairs until each that is left is the only order, on some path through the program, between two accesses that
/// conflict or between a flag's wait and its next set. No ring has more than `max_slots`. The effort is bounded by the
/// program's size, and pairs that it has no time for are kept.
void drop_redundant_pairs(const Program& program, int max_slots, FlagPlan& plan);

}  // namespace ascsim::device
