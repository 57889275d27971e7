#pragma once

#include "compiler/device/lanes.h"

/// Finds the order that a program's pipes need.
///
/// Two accesses that conflict are ordered in the innermost block that holds both, between the two statements of that
/// block that hold them. A flag's set and wait then run equally often, whatever the loops and branches inside those
/// statements do. A block that runs again and again also has hazards from one run to a later one; its runs are
/// counted across all the loops around it, so these cover the outer loops too.
namespace ascsim::device {

/// Work on one lane up to statement `after` must end before work on the other starts, from statement `before`.
struct Hazard {
  int after, before;
};

/// Hazards between two lanes that can share flags, because each is waited for before the next is set. A lane's hazards
/// with itself take a barrier on its pipe, and have no `after`.
struct Handshake {
  Lane from, to;
  std::vector<Hazard> hazards;
  int distance = 0;  ///< How many runs of the block lie between a set and its wait.
  /// How many runs may have their sets pending at once. 0 if there is no bound, so that a barrier must stand in.
  int in_flight = 0;
};

struct BlockOrder {
  Block* block;
  int statement = -1;  ///< The one that holds it, in the block around it.
  std::vector<Handshake> handshakes;
  std::vector<BlockOrder> inner;
};

/// Ways to need fewer flags, at the price of less overlap.
struct Economy {
  int max_distance;
  bool signals_late = false;  ///< A lane signals once for a run of statements, not after each.
};

/// Leaves out every hazard that the others of its block imply.
BlockOrder find_hazards(Program& program, Economy economy);

/// Gives the arms of a branch a statement each if they use different lanes, so that hazards between one run's
/// `if` and another's `else` have two statements to stand between.
void separate_arms(Block& block);

}  // namespace ascsim::device
