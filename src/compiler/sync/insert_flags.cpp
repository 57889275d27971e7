#include <algorithm>

#include "compiler/device/passes.h"
#include "compiler/sync/flag_plan.h"

namespace ascsim::device {
namespace {

using isa::Pipe;
using Channel = FlagPlan::Channel;

struct Strategy {
  FlagBudget budget;
  bool closes_loops = false;
};

/// From the most overlap to the fewest flags.
constexpr Strategy kStrategies[] = {
    {{ir::kMaxBuffersInFlight}},
    {{ir::kMaxBuffersInFlight, true}},
    {{3, true}},
    {{2}},
    {{2, true}},
    {{2}, true},
    {{2, true}, true},
    {{1, true}, true},
};

/// A ring gains nothing from more slots than the flags allow to be in use at once.
void shorten_rings(Program& program, Block& block, int slots) {
  std::erase_if(block.counters, [&](const Counter& counter) { return counter.period > slots; });
  for (const int id : block.buffers) {
    if (program.buffers[id].slots <= slots) continue;
    program.buffers[id].slots = slots;
    program.buffers[id].slot = program.counter(block, slots);
  }
  for (Statement& statement : block.statements) {
    for (Block* inner : blocks_of(statement)) shorten_rings(program, *inner, slots);
  }
}

/// Leaves out the pair of flags with that number, among those that the plan has kept.
void omit(FlagPlan& plan, int number) {
  for (int pair = 0; pair < std::ssize(plan.pairs); ++pair) {
    const auto [channel, is_dropped] = plan.pairs[pair];
    if (!is_dropped && !plan.channels[channel].is_barrier && number-- == 0) return plan.drop(pair);
  }
}

/// Rewrites one block as the plan says.
class Inserter {
 public:
  Inserter(Program& program, const FlagPlan& plan, Block& block) : program_(program), plan_(plan), block_(block) {}

  void run() {
    for (Statement& statement : block_.statements) {
      for (Block* inner : blocks_of(statement)) Inserter(program_, plan_, *inner).run();
      const FlagPlan::Frame& frame = plan_.frame(statement);
      where_ = statement.where;
      for (const FlagPlan::Mark& mark : frame.before) add(mark);
      statements_.push_back(std::move(statement));
      for (const FlagPlan::Mark& mark : frame.after) add(mark);
      if (frame.has_closing_barrier && program_.mix.cubes > 0) add({CoreKind::Cube, isa::Barrier{}});
      if (frame.has_closing_barrier && program_.mix.vectors > 0) add({CoreKind::Vector, isa::Barrier{}});
    }
    std::ranges::move(statements_, std::back_inserter(ids_));
    block_.statements = std::move(ids_);
  }

 private:
  void add(const Issue& issue) { statements_.push_back({issue, where_}); }

  void add(const FlagPlan::Mark& mark) {
    const Channel& channel = plan_.channel_of(mark);
    if (plan_.pairs[mark.pair].is_dropped) return;
    if (!channel.is_barrier) {
      const Field id = id_of(channel, mark.primed);
      add(mark.is_set ? set(channel.from, channel.to, id) : wait(channel.from, channel.to, id));
    } else if (!mark.is_set && mark.primed <= 0) {
      add_barrier(channel);
    }
  }

  static Issue set(CorePipe from, CorePipe to, Field id) {
    if (from.core != to.core) return {from.core, isa::CrossCoreSet{.after = Channel::signalling(from).pipe, .id = id}};
    return {from.core, isa::SetFlag{from.pipe, to.pipe, id}};
  }

  static Issue wait(CorePipe from, CorePipe to, Field id) {
    if (from.core != to.core) return {to.core, isa::CrossCoreWait{.before = to.pipe, .id = id}};
    return {to.core, isa::WaitFlag{from.pipe, to.pipe, id}};
  }

  /// Across cores the receiver answers, so that the sender cannot run ahead.
  void add_barrier(const Channel& channel) {
    add({channel.from.core, isa::Barrier{channel.from == channel.to ? channel.from.pipe : Pipe::All}});
    if (!channel.crosses_cores()) return;
    const CorePipe sender{channel.from.core, Pipe::S}, receiver{channel.to.core, Pipe::S};
    for (const auto& [from, to] : {std::pair(sender, receiver), std::pair(receiver, sender)}) {
      add(set(from, to, kRendezvousId));
      add(wait(from, to, kRendezvousId));
    }
  }

  Field id_of(const Channel& channel, int primed) {
    if (channel.crosses_cores() || channel.in_flight == 1) return channel.first_id;
    if (primed >= 0) return channel.first_id + primed;
    const Field counter = program_.counter(block_, channel.in_flight);
    if (channel.first_id == 0) return counter;
    for (const Statement& known : ids_) {
      const Compute& sum = *known.as<Compute>();
      if (sum.a == counter && sum.b == channel.first_id) return sum.result;
    }
    const Field id = program_.add({.dtype = Dtype::I32, .name = "event"});
    ids_.push_back({Compute{ir::ScalarOp::Add, Dtype::I32, id, counter, channel.first_id}, block_.statements[0].where});
    return id;
  }

  Program& program_;
  const FlagPlan& plan_;
  Block& block_;
  SourceLocation where_;
  std::vector<Statement> ids_, statements_;  ///< The block computes its event ids first.
};

}  // namespace

void insert_flags(Program& program, std::optional<int> omitted) {
  separate_arms(program.body);
  struct Choice {
    FlagPlan plan;
    int slots, barriers;
  };
  std::optional<Choice> best;
  for (const auto& [budget, closes_loops] : kStrategies) {
    FlagPlan plan(find_hazards(program, budget), closes_loops);
    drop_redundant_pairs(program, budget.max_distance, plan);
    const int barriers = plan.assign_ids(program.syncs_all ? kAllBlocksId : kRendezvousId);
    if (!best || barriers < best->barriers) best = {std::move(plan), budget.max_distance, barriers};
    if (barriers == 0) break;
  }
  auto& [plan, slots, barriers] = *best;  // NOLINT(bugprone-unchecked-optional-access): there are strategies.
  // A barrier orders more than the flag that it replaces, so more pairs may now be redundant.
  if (barriers > 0) drop_redundant_pairs(program, slots, plan);
  if (omitted) omit(plan, *omitted);
  shorten_rings(program, program.body, slots);
  Inserter(program, plan, program.body).run();
}

}  // namespace ascsim::device
