#include <algorithm>
#include <array>
#include <limits>

#include "compiler/device/hazards.h"
#include "compiler/device/passes.h"

namespace ascsim::device {
namespace {

using isa::Pipe;

constexpr int kUsableEventIds = 6;  // The vendor's compiler keeps the last two.
constexpr int kRendezvousId = 10;   // The cross-core ids above it are `SyncAll`'s.
constexpr int kMaxPendingSignals = 15;

/// A sealed loop ends with a full barrier, so the loops beside it can use its event ids again.
struct Strategy {
  Economy economy;
  bool seals_loops = false;
};

/// From the most overlap to the fewest flags.
constexpr Strategy kStrategies[] = {
    {{8}}, {{8, true}}, {{3, true}}, {{2}}, {{2, true}}, {{2}, true}, {{2, true}, true}, {{1, true}, true},
};

bool crosses_cores(const Handshake& handshake) { return handshake.from.core != handshake.to.core; }

bool has_handshakes(const BlockOrder& order) {
  return !order.handshakes.empty() || std::ranges::any_of(order.inner, has_handshakes);
}

bool is_sealed(const BlockOrder& parent, int statement, Strategy strategy) {
  const auto is_busy_loop = [&](const BlockOrder& inner) {
    return parent.block->statements[inner.statement].as<Loop>() != nullptr && has_handshakes(inner);
  };
  return strategy.seals_loops && std::ranges::count_if(parent.inner, is_busy_loop) > 1 &&
         std::ranges::any_of(parent.inner, [&](const BlockOrder& inner) {
           return inner.statement == statement && is_busy_loop(inner);
         });
}

/// Slots beyond those that the flags let be in flight would only take turns for nothing.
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

/// Hands out event ids, to inner loops first.
class IdAllocator {
 public:
  IdAllocator(Arch arch, Strategy strategy) : arch_(arch), strategy_(strategy) {}

  /// Returns how many hazards are left to barriers.
  int run(BlockOrder& root, std::array<int, Lane::kCount * Lane::kCount> used = {}) {
    std::vector<BlockOrder*> sealed;
    int barriers = assign(root, used, sealed);
    for (BlockOrder* loop : sealed) barriers += run(*loop, used);
    return barriers;
  }

 private:
  int assign(BlockOrder& order, std::span<int> used, std::vector<BlockOrder*>& sealed) {
    int barriers = 0;
    for (BlockOrder& inner : order.inner) {
      if (is_sealed(order, inner.statement, strategy_)) {
        sealed.push_back(&inner);
      } else {
        barriers += assign(inner, used, sealed);
      }
    }
    for (Handshake& handshake : order.handshakes) {
      const auto [from, to] = std::pair(handshake.from, handshake.to);
      // A cross-core flag counts its sets, so one id holds them all.
      const bool crosses = crosses_cores(handshake);
      int& next =
          crosses ? cross_core_used_[static_cast<int>(to.core)] : used[from.index() * Lane::kCount + to.index()];
      const int ids = crosses ? 1 : handshake.in_flight;
      const bool fits = crosses ? next < kRendezvousId && handshake.in_flight <= kMaxPendingSignals
                                : next + ids <= kUsableEventIds && isa::has_event(arch_, from.core, from.pipe, to.pipe);
      if (handshake.in_flight > 0 && fits) {
        handshake.first_id = std::exchange(next, next + ids);
      } else {
        barriers += static_cast<int>(handshake.hazards.size());
      }
    }
    return barriers;
  }

  Arch arch_;
  Strategy strategy_;
  int cross_core_used_[2] = {};
};

class Inserter {
 public:
  Inserter(Program& program, Strategy strategy, std::optional<int> omitted)
      : program_(program), strategy_(strategy), omitted_(omitted) {}

  /// What goes around one statement.
  struct Frame {
    SourceLocation where;
    std::vector<Statement> before, after;
    std::vector<Statement> primes;  ///< After the waits of `before`, so that they pass on what those have learnt.
  };

  /// A flag that one run of a block sets for a later run is first set before `outermost` or `seal`, and waited for
  /// once more after it.
  void insert(const BlockOrder& order, Frame* outermost, Frame* seal) {
    Block& block = *order.block;
    std::vector<Frame> frames;
    frames.reserve(block.statements.size());
    for (const Statement& statement : block.statements) frames.push_back({statement.where});
    for (const BlockOrder& inner : order.inner) {
      Frame* const frame = &frames[inner.statement];
      const bool seals = is_sealed(order, inner.statement, strategy_);
      insert(inner, outermost != nullptr ? outermost : frame, seals || seal == nullptr ? frame : seal);
      if (seals && program_.mix.cubes > 0) add(frame->after, *frame, {CoreKind::Cube, isa::Barrier{}});
      if (seals && program_.mix.vectors > 0) add(frame->after, *frame, {CoreKind::Vector, isa::Barrier{}});
    }
    std::vector<Statement> ids;
    for (const Handshake& handshake : order.handshakes) {
      if (handshake.first_id < 0) {
        for (const Hazard hazard : handshake.hazards) add_barrier(frames[hazard.before], handshake);
        continue;
      }
      const Field id = current_id(block, handshake, ids);
      // A flag that reaches a later run has one hazard, and is omitted with the sets that prime it.
      if (handshake.distance > 0 && omitted_ == pairs_++) continue;
      for (const Hazard hazard : handshake.hazards) {
        if (handshake.distance == 0 && omitted_ == pairs_++) continue;
        add(frames[hazard.after].after, frames[hazard.after], set(handshake, id));
        add(frames[hazard.before].before, frames[hazard.before], wait(handshake, id));
      }
      for (int run = 0; run < handshake.distance; ++run) {
        Frame& frame = *(crosses_cores(handshake) ? outermost : seal);
        const Field primed = handshake.first_id + (crosses_cores(handshake) ? 0 : run);
        add(frame.primes, frame, set(handshake, primed));
        add(frame.after, frame, wait(handshake, primed));
      }
    }
    for (const auto& [statement, lane] : order.barriers) {
      add(frames[statement].before, frames[statement], {lane.core, isa::Barrier{lane.pipe}});
    }

    std::vector<Statement> statements = std::exchange(block.statements, std::move(ids));
    for (size_t i = 0; i < statements.size(); ++i) {
      std::ranges::move(frames[i].before, std::back_inserter(block.statements));
      std::ranges::move(frames[i].primes, std::back_inserter(block.statements));
      block.statements.push_back(std::move(statements[i]));
      std::ranges::move(frames[i].after, std::back_inserter(block.statements));
    }
  }

 private:
  static void add(std::vector<Statement>& to, const Frame& frame, const Issue& issue) {
    to.push_back({issue, frame.where});
  }

  /// The scalar unit cannot signal another core, but whatever it issues comes after its own work.
  static Pipe signalling_pipe(Lane lane) {
    if (lane.pipe != Pipe::S) return lane.pipe;
    return lane.core == CoreKind::Cube ? Pipe::Fix : Pipe::Mte3;
  }

  static Issue set(const Handshake& handshake, Field id) {
    const Lane from = handshake.from;
    if (crosses_cores(handshake)) return {from.core, isa::CrossCoreSet{.after = signalling_pipe(from), .id = id}};
    return {from.core, isa::SetFlag{from.pipe, handshake.to.pipe, id}};
  }

  static Issue wait(const Handshake& handshake, Field id) {
    const Lane to = handshake.to;
    if (crosses_cores(handshake)) return {to.core, isa::CrossCoreWait{.before = to.pipe, .id = id}};
    return {to.core, isa::WaitFlag{handshake.from.pipe, to.pipe, id}};
  }

  /// Across cores the receiver answers, so that the sender cannot run ahead.
  static void add_barrier(Frame& frame, const Handshake& handshake) {
    add(frame.before, frame, {handshake.from.core, isa::Barrier{}});
    if (!crosses_cores(handshake)) return;
    const Lane sender{handshake.from.core, Pipe::S}, receiver{handshake.to.core, Pipe::S};
    for (const Handshake& signal : {Handshake{sender, receiver}, Handshake{receiver, sender}}) {
      add(frame.before, frame, set(signal, kRendezvousId));
      add(frame.before, frame, wait(signal, kRendezvousId));
    }
  }

  Field current_id(Block& block, const Handshake& handshake, std::vector<Statement>& ids) {
    if (crosses_cores(handshake) || handshake.in_flight == 1) return handshake.first_id;
    const Field counter = program_.counter(block, handshake.in_flight);
    if (handshake.first_id == 0) return counter;
    for (const Statement& known : ids) {
      const Compute& sum = *known.as<Compute>();
      if (sum.a == counter && sum.b == handshake.first_id) return sum.result;
    }
    const Field id = program_.add({.dtype = Dtype::I32, .name = "event"});
    ids.push_back({Compute{ir::ScalarOp::Add, Dtype::I32, id, counter, handshake.first_id}, block.statements[0].where});
    return id;
  }

  Program& program_;
  Strategy strategy_;
  std::optional<int> omitted_;
  int pairs_ = 0;
};

}  // namespace

void insert_flags(Program& program, std::optional<int> omitted) {
  separate_arms(program.body);
  BlockOrder best{};
  Strategy chosen{};
  int fewest = std::numeric_limits<int>::max();
  for (Strategy strategy : kStrategies) {
    for (const bool counts_on_priming : {true, false}) {
      if (fewest == 0) break;
      strategy.economy.counts_on_priming = counts_on_priming;
      BlockOrder order = find_hazards(program, strategy.economy);
      const int barriers = IdAllocator(program.chip->arch(), strategy).run(order);
      if (barriers < (counts_on_priming ? 1 : fewest)) best = std::move(order), chosen = strategy, fewest = barriers;
    }
  }
  shorten_rings(program, program.body, chosen.economy.max_distance);
  Inserter(program, chosen, omitted).insert(best, nullptr, nullptr);
}

}  // namespace ascsim::device
