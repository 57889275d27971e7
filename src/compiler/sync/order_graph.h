#pragma once

#include "compiler/sync/flag_plan.h"

namespace ascsim::device {

/// A program with its planned flags, reduced to what affects order: every path through it, as a list of nodes.
struct OrderGraph {
  /// What is known of the conditions that the program sets to constants, such as "no product has run yet". Each has a
  /// bit for true and one for false.
  using Facts = uint64_t;

  /// An access to a buffer or a parameter. A flag's wait reads its event id, and its set writes it.
  struct Use {
    enum class Space : uint8_t { Local, Parameter, EventId };

    Space space;
    int index;       ///< Of the buffer, the parameter or the channel.
    CorePipe owner;  ///< The pipe that makes the access.
    bool writes;
    bool keeps_own_order = true;
    int tile_load = 0;
    const Block* ring = nullptr;  ///< At the end of this block, the next of its slots becomes the current one.
    int slots = 1;
    int slot = 0;  ///< A later use of the same buffer overlaps it when this count has wrapped to 0.
    Memory memory = Memory::GM;
    int64_t low = 0, high = 1;  ///< Its bytes in the first slot of the ring.
    int64_t end = 1;            ///< The end of its bytes in the last slot.
    int end_of_instruction = 0;
    Facts facts = 0;  ///< Those that hold on every path to it.
  };

  struct Node {
    enum class Kind : uint8_t {
      Use,
      Set,      ///< The flag announces the work of `senders`, and all that they are ordered after.
      Wait,     ///< `receivers` become ordered after what the flag's oldest set announced.
      Barrier,  ///< Both at once, as in a barrier.
      BlockEnd,
      Assign,  ///< Makes the facts `holds` true, and forgets those of `fails`.
      Fork,    ///< Goes to the next node unless one of `fails` is known, or to `target` unless one of `holds` is.
      Jump,
      Join,
      Repeat,  ///< A fork back to the start of a loop.
    };

    Kind kind;
    int pair = -1;  ///< The node exists only while this pair is not dropped.
    PipeSet senders = 0, receivers = 0;
    int pending = 0;  ///< How many earlier sets of that flag are still pending.
    int target = 0;
    int use = 0;
    const Block* block = nullptr;
    const Loop* loop = nullptr;
    Facts holds = 0, fails = 0;
  };

  OrderGraph(const Program& program, int max_slots, const FlagPlan& plan);

  std::vector<Node> nodes;
  std::vector<Use> uses;
  /// For each node, the end of the outermost loop around it that orders GM between its iterations; -1 if there is none.
  std::vector<int> gm_barriers;
};

}  // namespace ascsim::device
