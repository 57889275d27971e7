#include "compiler/sync/hazards.h"

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <set>

#include "base/integer.h"

namespace ascsim::device {
namespace {

/// Times are statement numbers in the current run of a block; earlier runs have negative ones.
constexpr int kNever = -(1 << 30);

/// For each pipe, the time up to which its work is known to be done.
struct PipeTimes : std::array<int, CorePipe::kCount> {
  PipeTimes() { fill(kNever); }

  void join(const PipeTimes& other, int age) {
    for (int pipe = 0; pipe < CorePipe::kCount; ++pipe) {
      if (other[pipe] != kNever) (*this)[pipe] = std::max((*this)[pipe], other[pipe] - age);
    }
  }
};

struct SegmentAccess {
  int segment;  ///< A range of a local memory in which no buffer starts or ends, or a whole parameter.
  int pipe;
  int buffer;  ///< -1 for a parameter.
  bool writes;
  bool keeps_own_order;                 ///< As the function of that name.
  bool is_ordered_across_runs = false;  ///< A loop around it orders it against its own pipe.

  auto operator<=>(const SegmentAccess&) const = default;
};

struct Edge {
  int from, to;
  Hazard hazard;
  int distance;
  PipeTimes sent;  ///< The work that is done when its flag is set.
};

/// The work of another pipe that a pipe must wait for.
struct Need {
  int time = kNever;
  int signal_at = kNever;  ///< After `time`, if the pipe signals late.
};

struct Context {
  bool repeats = false;
  bool orders_gm = false;
  /// Its runs write different bytes, or are the parent's runs: a pipe's hazards with itself are left to the parent.
  bool defers_own_pipe = false;
};

/// The hazards among the statements of one block.
class BlockAnalysis {
 public:
  BlockAnalysis(const Program& program, const Block& block, const std::vector<std::set<SegmentAccess>>& accesses,
                Context context, FlagBudget budget)
      : program_(program),
        block_(block),
        accesses_(accesses),
        context_(context),
        budget_(budget),
        period_(static_cast<int>(accesses.size())),
        needs_(accesses.size()) {}

  void run(BlockOrder& order) {
    find_needs();
    for (int before = 0; before < period_; ++before) {
      for (const auto& [pipes, need] : needs_[before]) {
        const int time = need.signal_at;
        const int distance = time >= 0 ? 0 : static_cast<int>(ceil_div(-time, period_));
        if (pipes.first != pipes.second)
          edges_.push_back({pipes.first, pipes.second, {time + distance * period_, before}, distance});
      }
    }
    while (propagate(nullptr) && context_.repeats) {
    }
    propagate(&order);
  }

 private:
  struct LastUse {
    PipeTimes read, write;
  };

  void find_needs() {
    std::map<int, LastUse> last;  // By segment.
    PipeTimes latest;
    const auto look_back = [&](int now, const SegmentAccess& access, int distance) {
      const LastUse& uses = last[access.segment];
      for (int pipe = 0; pipe < CorePipe::kCount; ++pipe) {
        const int time = access.writes ? std::max(uses.read[pipe], uses.write[pipe]) : uses.write[pipe];
        const bool is_own = pipe == access.pipe;
        if (time == kNever || (is_own && access.keeps_own_order) ||
            is_automatic(CorePipe::at(pipe), CorePipe::at(access.pipe)))
          continue;
        if (distance > 0 && (time < now || (is_own && context_.defers_own_pipe))) continue;
        if (distance > 0 && time == now && (!is_own || access.is_ordered_across_runs)) continue;
        Need& need = needs_[now][{pipe, access.pipe}];
        need.time = std::max(need.time, time - distance * period_);
        need.signal_at =
            std::max(need.signal_at, (budget_.signals_late && !is_own ? latest[pipe] : time) - distance * period_);
      }
    };
    for (int now = 0; now < period_; ++now) {
      for (const SegmentAccess& access : accesses_[now]) look_back(now, access, 0);
      for (const SegmentAccess& access : accesses_[now]) {
        LastUse& uses = last[access.segment];
        latest[access.pipe] = (access.writes ? uses.write : uses.read)[access.pipe] = now;
      }
    }
    for (int now = 0; context_.repeats && now < period_; ++now) {
      for (const SegmentAccess& access : accesses_[now]) {
        if (access.buffer >= 0 || context_.orders_gm) look_back(now, access, reuse_distance(access));
      }
    }
  }

  int reuse_distance(const SegmentAccess& access) const {
    const bool is_own_ring = std::ranges::binary_search(block_.buffers, access.buffer);
    return is_own_ring ? std::min(program_.buffers[access.buffer].slots, budget_.max_distance) : 1;
  }

  /// Follows one run of the block, and returns whether any pipe's clock differs from the last run's. With `order`, also
  /// keeps the edges that nothing else implies.
  bool propagate(BlockOrder* order) {
    std::multimap<int, Edge*> sets;
    for (Edge& edge : edges_) sets.emplace(edge.hazard.after, &edge);
    std::array<PipeTimes, CorePipe::kCount> known;
    for (int pipe = 0; context_.repeats && pipe < CorePipe::kCount; ++pipe) known[pipe].join(at_end_[pipe], period_);

    bool changed = false;
    auto waits = edges_.begin();
    auto set = sets.begin();
    for (int now = 0; now < period_; ++now) {
      const auto waits_end =
          std::find_if(waits, edges_.end(), [&](const Edge& edge) { return edge.hazard.before != now; });
      for (auto edge = waits; order != nullptr && edge != waits_end; ++edge) {
        PipeTimes otherwise = known[edge->to];
        for (auto other = waits; other != waits_end; ++other) {
          if (other != edge && other->to == edge->to) otherwise.join(other->sent, other->distance * period_);
        }
        if (otherwise[edge->from] < edge->hazard.after - edge->distance * period_) keep(*edge, *order);
      }
      for (; waits != waits_end; ++waits) known[waits->to].join(waits->sent, waits->distance * period_);
      join_scalar_waits(now, known);
      for (const auto& [pipes, need] : needs_[now]) {
        const int pipe = pipes.first;
        if (order != nullptr && pipe == pipes.second && known[pipe][pipe] < need.time)
          order->handshakes.push_back({CorePipe::at(pipe), CorePipe::at(pipe), {{.before = now}}});
      }
      for (; set != sets.end() && set->first == now; ++set) {
        PipeTimes sent = known[set->second->from];
        sent[set->second->from] = now;
        changed |= std::exchange(set->second->sent, sent) != sent;
      }
    }
    return std::exchange(at_end_, known) != known || changed;
  }

  void join_scalar_waits(int now, std::array<PipeTimes, CorePipe::kCount>& known) const {
    const PipeSet awaited = awaited_by_scalar_unit(block_, now);
    if (awaited == 0) return;
    const int first = CorePipe{block_.statements[now].as<Issue>()->core, isa::Pipe::S}.index();
    PipeTimes done;
    for (int pipe = first; pipe < first + isa::kPipeCount; ++pipe) {
      if ((awaited & CorePipe::at(pipe).bit()) == 0) continue;
      done.join(known[pipe], 0);
      done[pipe] = now - 1;
    }
    for (int pipe = first; pipe < first + isa::kPipeCount; ++pipe) known[pipe].join(done, 0);
  }

  /// A flag must not be set again before its wait has passed, which only a signal the other way can prove.
  void keep(const Edge& edge, BlockOrder& order) {
    const int answered = edge.sent[edge.to];
    const CorePipe from = CorePipe::at(edge.from), to = CorePipe::at(edge.to);
    if (edge.distance > 0) {
      order.handshakes.push_back(
          {from, to, {edge.hazard}, edge.distance, answered >= edge.hazard.before ? edge.distance : 0});
      return;
    }
    std::vector<std::pair<size_t, int>>& chains = chains_[{edge.from, edge.to}];
    auto chain = std::ranges::find_if(chains, [&](const auto& each) {
      return order.handshakes[each.first].hazards.back().before <= answered &&
             (!context_.repeats || each.second != kNever);
    });
    if (chain == chains.end()) {
      constexpr size_t kRemembered = 8;
      if (chains.size() == kRemembered) chains.pop_back();
      chain = chains.emplace(chains.end(), order.handshakes.size(), answered);
      order.handshakes.push_back({from, to});
    }
    Handshake& shared = order.handshakes[chain->first];
    shared.hazards.push_back(edge.hazard);
    const int first_answered = chain->second;
    shared.in_flight = !context_.repeats ? 1
                       : first_answered == kNever
                           ? 0
                           : static_cast<int>(ceil_div(edge.hazard.before - first_answered, period_));
  }

  const Program& program_;
  const Block& block_;
  const std::vector<std::set<SegmentAccess>>& accesses_;
  Context context_;
  FlagBudget budget_;
  int period_;
  /// By statement and pair of pipes.
  std::vector<std::map<std::pair<int, int>, Need>> needs_;
  std::vector<Edge> edges_;
  std::array<PipeTimes, CorePipe::kCount> at_end_;
  /// For each pair of pipes, the handshakes that a later hazard may join. Each comes with the time up to which its
  /// first set is ordered after the waiting pipe.
  std::map<std::pair<int, int>, std::vector<std::pair<size_t, int>>> chains_;
};

class Analysis {
 public:
  Analysis(const Program& program, FlagBudget budget) : program_(program), budget_(budget) {
    std::set<Cut> cuts;
    for (const Buffer& buffer : program.buffers) cuts.insert({start(buffer), end(buffer)});
    cuts_.assign(cuts.begin(), cuts.end());
  }

  /// Returns all the accesses of the block.
  std::set<SegmentAccess> analyse(BlockOrder& order, Context context) {
    Block& block = *order.block;
    std::vector<std::set<SegmentAccess>> accesses(block.statements.size());
    for (int now = 0; now < std::ssize(accesses); ++now) {
      Statement& statement = block.statements[now];
      if (const auto* issue = statement.as<Issue>()) accesses[now] = accesses_of(*issue);
      const bool is_mixed = program_.mix.cubes > 0 && program_.mix.vectors > 0;
      if (const auto* branch = statement.as<Branch>(); branch != nullptr && branch->is_fenced && !is_mixed) continue;
      Context inner{context.repeats, context.orders_gm, true};
      if (const auto* loop = statement.as<Loop>())
        inner = {true, context.orders_gm || loop->gm_barrier, loop->iterations_are_disjoint};
      for (Block* body : blocks_of(statement))
        accesses[now].merge(analyse(order.inner.emplace_back(BlockOrder{body, now}), inner));
    }
    BlockAnalysis(program_, block, accesses, context, budget_).run(order);

    std::set<SegmentAccess> all;
    for (int now = 0; now < std::ssize(accesses); ++now) {
      for (SegmentAccess access : accesses[now]) {
        access.is_ordered_across_runs |= !context.defers_own_pipe;
        if (std::ranges::binary_search(block.buffers, access.buffer)) access.buffer = kOutOfScope;
        all.insert(access);
      }
    }
    return all;
  }

 private:
  using Cut = std::pair<Memory, int64_t>;
  /// Outside their block all buffers have this number, so a block's summary grows only with the number of segments.
  static constexpr int kOutOfScope = 1 << 30;

  static Cut start(const Buffer& buffer) { return {buffer.memory, buffer.start}; }
  static Cut end(const Buffer& buffer) { return {buffer.memory, buffer.start + buffer.bytes * buffer.slots}; }
  int segment(Cut cut) const { return static_cast<int>(std::ranges::lower_bound(cuts_, cut) - cuts_.begin()); }

  std::set<SegmentAccess> accesses_of(const Issue& issue) const {
    std::set<SegmentAccess> accesses;
    const int pipe = CorePipe::of(issue).index();
    for_each_ordered_access(issue, program_.chip->arch(), [&](const isa::Access& access) {
      const isa::Address& address = access.start;
      const bool writes = access.role != isa::Role::Read;
      const std::optional<int> id = buffer_of(address);
      if (!id) {
        accesses.insert({static_cast<int>(cuts_.size()) + address.buffer, pipe, -1, writes, keeps_own_order(issue)});
        return;
      }
      const Buffer& buffer = program_.buffers[*id];
      for (int part = segment(start(buffer)); part < segment(end(buffer)); ++part) {
        accesses.insert({part, pipe, *id, writes, keeps_own_order(issue)});
      }
    });
    return accesses;
  }

  const Program& program_;
  FlagBudget budget_;
  std::vector<Cut> cuts_;
};

PipeSet pipes_in(const Block& block) {
  PipeSet pipes = 0;
  walk(block, [&](const Statement& statement) {
    if (const auto* issue = statement.as<Issue>()) pipes |= CorePipe::of(*issue).bit();
  });
  return pipes;
}

}  // namespace

BlockOrder find_hazards(Program& program, FlagBudget budget) {
  BlockOrder order{&program.body};
  Analysis(program, budget).analyse(order, {});
  return order;
}

void separate_arms(Block& block) {
  for (Statement& statement : std::exchange(block.statements, {})) {
    for (Block* inner : blocks_of(statement)) separate_arms(*inner);
    Branch* branch = block.statements.emplace_back(std::move(statement)).as<Branch>();
    if (branch == nullptr) continue;
    const PipeSet first = pipes_in(branch->if_true), second = pipes_in(branch->if_false);
    if (first == 0 || second == 0 || std::popcount<PipeSet>(first | second) == 1) continue;
    Branch otherwise{
        .condition = branch->condition, .if_false = std::exchange(branch->if_false, {}), .follows_other_arm = true};
    block.statements.push_back({std::move(otherwise), block.statements.back().where});
  }
}

}  // namespace ascsim::device
