#include <algorithm>
#include <numeric>

#include "compiler/sync/order_graph.h"

namespace ascsim::device {
namespace {

using Use = OrderGraph::Use;
using Node = OrderGraph::Node;
using Kind = Node::Kind;

/// Which pipes are ordered after one use, at one point of one path.
struct SearchState {
  /// A flag that was set after the use. `pending` waits for earlier sets come before its own wait.
  struct PendingFlag {
    int pair, pending;
    PipeSet receivers;
  };

  int node;
  PipeSet ordered = 0;
  int slot = 0;  ///< How many slots the use's ring has advanced.
  OrderGraph::Facts facts = 0;
  int repeated = -1;  ///< The end of the outermost loop around the use that has begun another iteration.
  std::vector<PendingFlag> flags;

  /// Whether every race that the search can find from this state can also be found from `other`.
  bool covers(const SearchState& other) const {
    return slot == other.slot && repeated == other.repeated && (other.ordered & ~ordered) == 0 &&
           (other.facts & ~facts) == 0 && std::ranges::all_of(other.flags, [&](const PendingFlag& theirs) {
             return (theirs.receivers & ~ordered) == 0 || std::ranges::any_of(flags, [&](const PendingFlag& mine) {
                      return mine.pair == theirs.pair && mine.pending <= theirs.pending;
                    });
           });
  }
};

/// Searches every path from one use, until all pipes that could conflict with it are ordered after it, or a later use
/// subsumes it. The paths are usually short.
class Prover {
 public:
  Prover(const OrderGraph& graph, const std::vector<bool>& is_absent)
      : graph_(graph),
        is_absent_(is_absent),
        seen_(graph.nodes.size()),
        steps_left_(kSteps + kStepsPerNode * std::ssize(graph.nodes)) {
    for (const Use& use : graph.uses) {
      ConflictingPipes& users = users_by_place_[place_of(use)];
      (use.writes ? users.writers : users.readers) |= use.owner.bit();
      if (!use.keeps_own_order) users.unordered |= use.owner.bit();
    }
  }

  /// Whether all that conflicts with the use at that node comes after it, with no help from absent pairs.
  /// The proof holds for as long as the pairs that it leaves in `used_pairs` stay.
  bool is_ordered(int source, std::vector<int>& used_pairs) {
    used_pairs.clear();
    source_ = source;
    if (!is_present(graph_.nodes[source])) return true;
    const Use& use = graph_.uses[graph_.nodes[source].use];
    const PipeSet conflicting = conflicting_pipes(use);
    // All that a core issues comes after its scalar unit's work.
    paths_.assign({{use.end_of_instruction, use.owner.pipe == isa::Pipe::S ? pipes_of(use.owner.core) : PipeSet{},
                    use.slot, use.facts}});
    bool is_ordered = true;
    while (is_ordered && !paths_.empty()) {
      SearchState state = std::move(paths_.back());
      paths_.pop_back();
      is_ordered = follow(use, conflicting, std::move(state), used_pairs);
    }
    for (const int join : std::exchange(joins_, {})) seen_[join].clear();
    return is_ordered;
  }

 private:
  static constexpr int64_t kSteps = 200'000, kStepsPerNode = 500;

  struct ConflictingPipes {
    PipeSet readers = 0, writers = 0;
    PipeSet unordered = 0;  ///< The pipes that need a barrier even against their own work.
  };

  static int64_t place_of(const Use& use) {
    return int64_t{use.space == Use::Space::Local ? static_cast<int>(use.memory) : use.index} << 2 |
           static_cast<int>(use.space);
  }

  PipeSet conflicting_pipes(const Use& use) {
    if (use.space == Use::Space::EventId && use.writes) return 0;
    const ConflictingPipes& users = users_by_place_[place_of(use)];
    const PipeSet pipes = users.writers | (use.writes ? users.readers : 0);
    return pipes & ~(use.owner.bit() & ~users.unordered) & ~CorePipe{use.owner.core, isa::Pipe::S}.bit();
  }

  bool is_present(const Node& node) const { return node.pair < 0 || !is_absent_[node.pair]; }

  /// Follows the path that skips the most, and leaves the others in `paths_`. That path gains the least order, so its
  /// states cover most of theirs, and they end early.
  bool follow(const Use& use, PipeSet conflicting, SearchState state, std::vector<int>& used_pairs) {
    const auto would_order = [&](const Node& node) {
      return ((state.ordered | use.owner.bit()) & node.senders) != 0 && (node.receivers & ~state.ordered) != 0;
    };
    const auto pending_flag_of = [&](const Node& node) {
      return std::ranges::find(state.flags, node.pair, &SearchState::PendingFlag::pair);
    };
    const auto add_order = [&](const Node& node) {
      if (node.pair >= 0) used_pairs.push_back(node.pair);
      state.ordered |= node.receivers;
      std::erase_if(state.flags,
                    [&](const SearchState::PendingFlag& flag) { return (flag.receivers & ~state.ordered) == 0; });
    };
    while ((conflicting & ~state.ordered) != 0 && state.node < std::ssize(graph_.nodes)) {
      steps_left_ -= 1 + std::ssize(state.flags);
      if (steps_left_ < 0) return false;
      const int at = state.node++;
      const Node& node = graph_.nodes[at];
      if (!is_present(node)) continue;
      switch (node.kind) {
        case Kind::Use:
          if (const Use& later = graph_.uses[node.use]; overlaps(use, later, state)) {
            if (must_follow(use, later, at, state) && (state.ordered & later.owner.bit()) == 0) return false;
            if (subsumes(use, later, at, state)) return true;
          }
          break;
        case Kind::Set:
          if (would_order(node) && pending_flag_of(node) == state.flags.end())
            state.flags.push_back({node.pair, node.pending, node.receivers});
          break;
        case Kind::Wait:
          if (const auto flag = pending_flag_of(node); flag != state.flags.end() && flag->pending-- == 0)
            add_order(node);
          break;
        case Kind::Barrier:
          if (would_order(node)) add_order(node);
          break;
        case Kind::BlockEnd:
          if (node.block == use.ring) state.slot = (state.slot + 1) % use.slots;
          break;
        case Kind::Assign:
          state.facts = (state.facts & ~node.fails) | node.holds;
          break;
        case Kind::Fork:
          if ((state.facts & node.holds) != 0) break;
          if ((state.facts & node.fails) == 0) paths_.push_back(state);
          state.node = node.target;
          break;
        case Kind::Jump:
          state.node = node.target;
          break;
        case Kind::Join:
          if (!is_new_at(at, state)) return true;
          break;
        case Kind::Repeat:
          paths_.emplace_back(state).node = node.target;
          if (node.target < source_ && source_ < at) paths_.back().repeated = std::max(state.repeated, at);
          break;
      }
    }
    return true;
  }

  bool is_new_at(int join, const SearchState& state) {
    std::vector<SearchState>& seen = seen_[join];
    steps_left_ -= std::ssize(seen);
    if (std::ranges::any_of(seen, [&](const SearchState& old) { return state.covers(old); })) return false;
    if (seen.empty()) joins_.push_back(join);
    seen.push_back(state);
    return true;
  }

  static bool overlaps(const Use& use, const Use& later, const SearchState& state) {
    if (later.space != use.space || later.memory != use.memory) return false;
    if (later.index == use.index) return state.slot == 0 && use.low < later.high && later.low < use.high;
    return use.space == Use::Space::Local && use.low < later.end && later.low < use.end;
  }

  /// Whether the later of two overlapping uses needs a flag or a barrier after the first.
  bool must_follow(const Use& use, const Use& later, int at, const SearchState& state) const {
    const bool is_own = later.owner == use.owner;
    if (!(use.writes || later.writes) || (is_own && later.keeps_own_order) || is_automatic(use.owner, later.owner))
      return false;
    if (state.repeated < 0 || at > state.repeated || at < graph_.nodes[state.repeated].target) {
      return use.tile_load == 0 || use.tile_load != later.tile_load;
    }
    // They are in different iterations of one loop.
    if (is_own && graph_.nodes[state.repeated].loop->iterations_are_disjoint) return false;
    const int barrier = graph_.gm_barriers[source_];
    return use.space != Use::Space::Parameter || (barrier >= 0 && barrier == graph_.gm_barriers[at]);
  }

  /// Whether all that conflicts with the use conflicts with the later one too, and so is ordered through it.
  bool subsumes(const Use& use, const Use& later, int at, const SearchState& state) const {
    if (use.space != Use::Space::Local || later.owner.pipe == isa::Pipe::S || (use.writes && !later.writes))
      return false;
    const int64_t high = later.index == use.index ? use.high : use.end;
    if (later.low > use.low || later.high < high || (later.index != use.index && later.slots > 1)) return false;
    // A load and its padding need not wait for one another, so neither passes on the order.
    if (later.tile_load != 0) return false;
    return must_follow(use, later, at, state) || (later.owner == use.owner && (later.keeps_own_order || !later.writes));
  }

  const OrderGraph& graph_;
  const std::vector<bool>& is_absent_;
  std::unordered_map<int64_t, ConflictingPipes> users_by_place_;
  std::vector<std::vector<SearchState>> seen_;  ///< By node.
  std::vector<int> joins_;                      ///< The nodes whose entry of `seen_` is not empty.
  std::vector<SearchState> paths_;
  int64_t steps_left_;
  int source_ = 0;
};

/// Tries to drop each pair, and repeats only the proofs that depend on it.
class Pruner {
 public:
  Pruner(const OrderGraph& graph, FlagPlan& plan)
      : graph_(graph),
        plan_(plan),
        is_absent_(plan.pairs.size()),
        prover_(graph, is_absent_),
        dependants_(plan.pairs.size()) {}

  void run() {
    for (int node = 0; node < std::ssize(graph_.nodes); ++node) {
      if (graph_.nodes[node].kind == Kind::Use && !prove(node)) return;
    }
    // Of two equivalent pairs, drop the one that delays more work: a barrier, or else a flag around a loop or branch.
    std::vector<int> order(plan_.pairs.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int pair) {
      const FlagPlan::Channel& channel = plan_.channels[plan_.pairs[pair].channel];
      return std::tuple(!channel.is_barrier, channel.from == channel.to, channel.depth);
    });
    for (const int pair : order) {
      if (!plan_.pairs[pair].is_dropped) try_to_drop(pair);
    }
  }

 private:
  /// A pair that only frees another's event id for its next set can be dropped together with that one.
  void try_to_drop(int first) {
    constexpr size_t kMostTogether = 6;
    std::vector<int> together{first};
    is_absent_[first] = true;
    bool can_go = true;
    for (size_t next = 0; can_go && next < together.size(); ++next) {
      std::vector<int>& sources = dependants_[together[next]];
      std::ranges::sort(sources, {}, [&](int source) { return std::pair(graph_.nodes[source].pair >= 0, -source); });
      sources.erase(std::unique(sources.begin(), sources.end()), sources.end());
      can_go = std::ranges::all_of(sources, [&](int source) {
        if (prove(source)) return true;
        const int other = graph_.nodes[source].pair;
        if (other < 0 || together.size() == kMostTogether) return false;
        is_absent_[together.emplace_back(other)] = true;
        return true;
      });
    }
    for (const int pair : together) can_go ? plan_.drop(pair) : void(is_absent_[pair] = false);
  }

  bool prove(int source) {
    if (!prover_.is_ordered(source, used_pairs_)) return false;
    for (const int pair : used_pairs_) {
      if (dependants_[pair].empty() || dependants_[pair].back() != source) dependants_[pair].push_back(source);
    }
    return true;
  }

  const OrderGraph& graph_;
  FlagPlan& plan_;
  std::vector<bool> is_absent_;  ///< By pair.
  Prover prover_;
  std::vector<std::vector<int>> dependants_;  ///< By pair, the uses whose proofs depend on it.
  std::vector<int> used_pairs_;
};

}  // namespace

void drop_redundant_pairs(const Program& program, int max_slots, FlagPlan& plan) {
  if (!plan.pairs.empty()) Pruner(OrderGraph(program, max_slots, plan), plan).run();
}

}  // namespace ascsim::device
