#pragma once

#include "compiler/device/flag_plan.h"

namespace ascsim::device {

/// A program with its planned flags, cut down to what bears on order: every path through it, as a list of nodes.
struct OrderGraph {
  /// What is known of the conditions that the program sets to constants, such as "no product has run yet". Each has a
  /// bit for true and one for false.
  using Facts = uint64_t;

  /// An access to a buffer or a parameter. A flag's wait reads its event id, and its set writes it.
  struct Use {
    enum class Space : uint8_t { Local, Parameter, EventId };

    Space space;
    int index;  ///< Of the buffer, the parameter or the channel.
    Lane lane;
    bool writes;
    bool keeps_own_order = true;
    int tile_load = 0;
    const Block* ring = nullptr;  ///< The block at whose end the next of its slots becomes current.
    int slots = 1;
    int slot = 0;  ///< Others meet it when this has come round to 0.
    Memory memory = Memory::GM;
    int64_t low = 0, high = 1;  ///< In that memory: its bytes in the first slot,
    int64_t end = 1;            ///< and where they end in the last.
    int end_of_instruction = 0;
    Facts facts = 0;  ///< On every path to it.
  };

  struct Node {
    enum class Kind : uint8_t {
      Use,
      Set,    ///< The flag takes what `senders` have done and know.
      Wait,   ///< `receivers` learn what the flag's oldest set took.
      Relay,  ///< Both at once, as in a barrier.
      BlockEnd,
      Assign,  ///< Makes the facts `holds` true, and ends `fails`.
      Fork,    ///< On to the next node unless one of `fails` is known, or to `target` unless one of `holds` is.
      Jump,
      Join,
      Repeat,  ///< A fork back to the start of a loop.
    };

    Kind kind;
    int pair = -1;  ///< The node is there only if that is not dropped.
    Lanes senders = 0, receivers = 0;
    int pending = 0;  ///< The sets of that flag that this one queues behind.
    int target = 0;
    int use = 0;
    const Block* block = nullptr;
    const Loop* loop = nullptr;
    Facts holds = 0, fails = 0;
  };

  OrderGraph(const Program& program, int max_slots, const FlagPlan& plan);

  std::vector<Node> nodes;
  std::vector<Use> uses;
  /// For each node, the end of the outermost loop around it that orders GM between its passes; -1 if there is none.
  std::vector<int> gm_barriers;
};

}  // namespace ascsim::device
