#pragma once

#include "compiler/sync/core_pipe.h"

/// Finds the order that a program's pipes need.
///
/// Two accesses that conflict are ordered in the innermost block that holds both, between the two statements of that
/// block that hold them. A flag's set and wait then run equally often, whatever the loops and branches inside those
/// statements do. A block that runs repeatedly also has hazards from one run to a later one; its runs are
/// counted across all the loops around it, so these cover the outer loops too.
namespace ascsim::device {

/// Work on one pipe up to statement `after` must end before work on the other starts, from statement `before`.
struct Hazard {
  int after, before;
};

/// Hazards between two pipes that can share flags, because each is waited for before the next is set. A pipe's hazards
/// with itself need a barrier, and have no `after`.
struct Handshake {
  CorePipe from, to;
  std::vector<Hazard> hazards;
  int distance = 0;  ///< How many runs of the block lie between a set and its wait.
  /// How many runs may have their sets pending at once. 0 if there is no bound, so that a barrier is needed instead.
  int in_flight = 0;
};

struct BlockOrder {
  Block* block;
  int statement = -1;  ///< The statement of the enclosing block that holds this one.
  std::vector<Handshake> handshakes;
  std::vector<BlockOrder> inner;
};

/// Ways to need fewer flags, at the price of less overlap.
struct FlagBudget {
  int max_distance;           ///< The most runs between a set and its wait.
  bool signals_late = false;  ///< A pipe signals once for consecutive statements, not after each.
};

/// Leaves out every hazard that the others of its block imply.
BlockOrder find_hazards(Program& program, FlagBudget budget);

/// Gives each arm of a branch a statement of its own if they use different pipes, so that hazards between one run's
/// `if` and another's `else` lie between two statements.
void separate_arms(Block& block);

}  // namespace ascsim::device
