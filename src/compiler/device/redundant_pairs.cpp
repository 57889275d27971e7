#include <algorithm>
#include <numeric>

#include "compiler/device/order_graph.h"

namespace ascsim::device {
namespace {

using Use = OrderGraph::Use;
using Node = OrderGraph::Node;
using Kind = Node::Kind;

/// How far the news that one use is done has spread, at one point of one path.
struct News {
  /// A flag that carries it, and how many waits go by before the one that takes it.
  struct Letter {
    int pair, pending;
    Lanes receivers;
  };

  int node;
  Lanes known = 0;
  int slot = 0;  ///< How far the use's ring has turned.
  OrderGraph::Facts facts = 0;
  int repeated = -1;  ///< The end of the outermost loop around the use that has gone on to another pass.
  std::vector<Letter> letters;

  /// Whether all that goes wrong from here also goes wrong from there.
  bool covers(const News& other) const {
    return slot == other.slot && repeated == other.repeated && (other.known & ~known) == 0 &&
           (other.facts & ~facts) == 0 && std::ranges::all_of(other.letters, [&](const Letter& theirs) {
             return (theirs.receivers & ~known) == 0 || std::ranges::any_of(letters, [&](const Letter& mine) {
                      return mine.pair == theirs.pair && mine.pending <= theirs.pending;
                    });
           });
  }
};

/// Follows the news of one use down every path, until all that could conflict with it have heard, or a later use stands
/// in for it. That is seldom far.
class Prover {
 public:
  Prover(const OrderGraph& graph, const std::vector<bool>& is_absent)
      : graph_(graph),
        is_absent_(is_absent),
        seen_(graph.nodes.size()),
        steps_left_(kSteps + kStepsPerNode * std::ssize(graph.nodes)) {
    for (const Use& use : graph.uses) {
      Audience& audience = audiences_[place_of(use)];
      (use.writes ? audience.writers : audience.readers) |= use.lane.bit();
      if (!use.keeps_own_order) audience.unordered |= use.lane.bit();
    }
  }

  /// Whether all that conflicts with the use at that node comes after it, with no help from absent pairs.
  /// The proof holds for as long as the pairs that it leaves in `helpers` stay.
  bool is_ordered(int source, std::vector<int>& helpers) {
    helpers.clear();
    source_ = source;
    if (!is_there(graph_.nodes[source])) return true;
    const Use& use = graph_.uses[graph_.nodes[source].use];
    const Lanes listeners = listeners_of(use);
    // All that a core issues comes after its scalar unit's work.
    paths_.assign({{use.end_of_instruction, use.lane.pipe == isa::Pipe::S ? lanes_of(use.lane.core) : Lanes{}, use.slot,
                    use.facts}});
    bool is_ordered = true;
    while (is_ordered && !paths_.empty()) {
      News news = std::move(paths_.back());
      paths_.pop_back();
      is_ordered = follow(use, listeners, std::move(news), helpers);
    }
    for (const int join : std::exchange(joins_, {})) seen_[join].clear();
    return is_ordered;
  }

 private:
  static constexpr int64_t kSteps = 200'000, kStepsPerNode = 500;

  struct Audience {
    Lanes readers = 0, writers = 0;
    Lanes unordered = 0;  ///< Those that need telling even of their own work.
  };

  static int64_t place_of(const Use& use) {
    return int64_t{use.space == Use::Space::Local ? static_cast<int>(use.memory) : use.index} << 2 |
           static_cast<int>(use.space);
  }

  Lanes listeners_of(const Use& use) {
    if (use.space == Use::Space::EventId && use.writes) return 0;
    const Audience& audience = audiences_[place_of(use)];
    const Lanes lanes = audience.writers | (use.writes ? audience.readers : 0);
    return lanes & ~(use.lane.bit() & ~audience.unordered) & ~Lane{use.lane.core, isa::Pipe::S}.bit();
  }

  bool is_there(const Node& node) const { return node.pair < 0 || !is_absent_[node.pair]; }

  /// Goes down the path that skips most, whose poor news spare the others much of their way. It leaves those in
  /// `paths_`.
  bool follow(const Use& use, Lanes listeners, News news, std::vector<int>& helpers) {
    const auto would_tell = [&](const Node& node) {
      return ((news.known | use.lane.bit()) & node.senders) != 0 && (node.receivers & ~news.known) != 0;
    };
    const auto letter_of = [&](const Node& node) {
      return std::ranges::find(news.letters, node.pair, &News::Letter::pair);
    };
    const auto tell = [&](const Node& node) {
      if (node.pair >= 0) helpers.push_back(node.pair);
      news.known |= node.receivers;
      std::erase_if(news.letters, [&](const News::Letter& letter) { return (letter.receivers & ~news.known) == 0; });
    };
    while ((listeners & ~news.known) != 0 && news.node < std::ssize(graph_.nodes)) {
      steps_left_ -= 1 + std::ssize(news.letters);
      if (steps_left_ < 0) return false;
      const int at = news.node++;
      const Node& node = graph_.nodes[at];
      if (!is_there(node)) continue;
      switch (node.kind) {
        case Kind::Use:
          if (const Use& later = graph_.uses[node.use]; meets(use, later, news)) {
            if (must_follow(use, later, at, news) && (news.known & later.lane.bit()) == 0) return false;
            if (stands_in(use, later, at, news)) return true;
          }
          break;
        case Kind::Set:
          if (would_tell(node) && letter_of(node) == news.letters.end())
            news.letters.push_back({node.pair, node.pending, node.receivers});
          break;
        case Kind::Wait:
          if (const auto letter = letter_of(node); letter != news.letters.end() && letter->pending-- == 0) tell(node);
          break;
        case Kind::Relay:
          if (would_tell(node)) tell(node);
          break;
        case Kind::BlockEnd:
          if (node.block == use.ring) news.slot = (news.slot + 1) % use.slots;
          break;
        case Kind::Assign:
          news.facts = (news.facts & ~node.fails) | node.holds;
          break;
        case Kind::Fork:
          if ((news.facts & node.holds) != 0) break;
          if ((news.facts & node.fails) == 0) paths_.push_back(news);
          news.node = node.target;
          break;
        case Kind::Jump:
          news.node = node.target;
          break;
        case Kind::Join:
          if (!is_new_at(at, news)) return true;
          break;
        case Kind::Repeat:
          paths_.emplace_back(news).node = node.target;
          if (node.target < source_ && source_ < at) paths_.back().repeated = std::max(news.repeated, at);
          break;
      }
    }
    return true;
  }

  bool is_new_at(int join, const News& news) {
    std::vector<News>& seen = seen_[join];
    steps_left_ -= std::ssize(seen);
    if (std::ranges::any_of(seen, [&](const News& old) { return news.covers(old); })) return false;
    if (seen.empty()) joins_.push_back(join);
    seen.push_back(news);
    return true;
  }

  static bool meets(const Use& use, const Use& later, const News& news) {
    if (later.space != use.space || later.memory != use.memory) return false;
    if (later.index == use.index) return news.slot == 0 && use.low < later.high && later.low < use.high;
    return use.space == Use::Space::Local && use.low < later.end && later.low < use.end;
  }

  /// Of two uses that meet.
  bool must_follow(const Use& use, const Use& later, int at, const News& news) const {
    const bool is_own = later.lane == use.lane;
    if (!(use.writes || later.writes) || (is_own && later.keeps_own_order) || is_automatic(use.lane, later.lane))
      return false;
    if (news.repeated < 0 || at > news.repeated || at < graph_.nodes[news.repeated].target) {
      return use.tile_load == 0 || use.tile_load != later.tile_load;
    }
    // They are in different passes of one loop.
    if (is_own && graph_.nodes[news.repeated].loop->passes_are_disjoint) return false;
    const int barrier = graph_.gm_barriers[source_];
    return use.space != Use::Space::Parameter || (barrier >= 0 && barrier == graph_.gm_barriers[at]);
  }

  /// Whether all that conflicts with the use conflicts with the later one too, and so is ordered through it.
  bool stands_in(const Use& use, const Use& later, int at, const News& news) const {
    if (use.space != Use::Space::Local || later.lane.pipe == isa::Pipe::S || (use.writes && !later.writes))
      return false;
    const int64_t high = later.index == use.index ? use.high : use.end;
    if (later.low > use.low || later.high < high || (later.index != use.index && later.slots > 1)) return false;
    // A load and its padding need not wait for one another, and so neither passes on the news.
    if (later.tile_load != 0) return false;
    return must_follow(use, later, at, news) || (later.lane == use.lane && (later.keeps_own_order || !later.writes));
  }

  const OrderGraph& graph_;
  const std::vector<bool>& is_absent_;
  std::unordered_map<int64_t, Audience> audiences_;
  std::vector<std::vector<News>> seen_;  ///< By node.
  std::vector<int> joins_;               ///< Those that have seen any.
  std::vector<News> paths_;
  int64_t steps_left_;
  int source_ = 0;
};

/// Tries each pair against just the proofs that have counted on it.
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
    // Of two that do the same, the one goes that holds back more: a barrier, or else a flag around a loop or branch.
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
  /// A pair that only frees another's event id for its next set can go if that one can.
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
    if (!prover_.is_ordered(source, helpers_)) return false;
    for (const int pair : helpers_) {
      if (dependants_[pair].empty() || dependants_[pair].back() != source) dependants_[pair].push_back(source);
    }
    return true;
  }

  const OrderGraph& graph_;
  FlagPlan& plan_;
  std::vector<bool> is_absent_;  ///< By pair.
  Prover prover_;
  std::vector<std::vector<int>> dependants_;  ///< By pair, the uses whose proofs have counted on it.
  std::vector<int> helpers_;
};

}  // namespace

void drop_redundant_pairs(const Program& program, int max_slots, FlagPlan& plan) {
  if (!plan.pairs.empty()) Pruner(OrderGraph(program, max_slots, plan), plan).run();
}

}  // namespace ascsim::device
