#include "compiler/device/hazards.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "base/integer.h"

namespace ascsim::device {
namespace {

using isa::Pipe;

/// Times are statement numbers in the current run of a block; earlier runs have negative ones.
constexpr int kNever = -(1 << 30);

/// For each lane, the time up to which its work is known to be done.
struct Clock : std::array<int, Lane::kCount> {
  Clock() { fill(kNever); }

  void learn(const Clock& other, int age) {
    for (int lane = 0; lane < Lane::kCount; ++lane) {
      if (other[lane] != kNever) (*this)[lane] = std::max((*this)[lane], other[lane] - age);
    }
  }
};

using Lanes = uint16_t;  ///< One bit for each.
constexpr bool has(Lanes lanes, int lane) { return (lanes >> lane & 1) != 0; }

struct Touch {
  int segment;  ///< A stretch of a local memory that no buffer's edge cuts, or a whole parameter.
  int lane;
  int buffer;  ///< -1 in GM.
  bool writes;
  bool keeps_own_order;                 ///< The lane orders it after its own earlier work unasked.
  bool is_ordered_across_runs = false;  ///< Against its own lane, by a loop around it.
  /// What the flags inside its loop or branch already give: the lanes whose work before that statement it waits for,
  /// and those that have waited for it when the statement ends.
  Lanes follows = 0, precedes = 0;
  /// The same for the statement of the kernel's body that holds it, with the flags that prime and drain its loops.
  Lanes follows_primed = 0, precedes_drained = 0;

  auto operator<=>(const Touch&) const = default;
};

struct Edge {
  int from, to;
  Hazard hazard;
  int distance;
  Clock sent;             ///< What its set proves.
  bool is_given = false;  ///< It primes and drains an inner loop, so it is there whether needed or not.
  bool is_kept = false;

  /// The last statement whose work on `from` it covers. A loop is primed as it starts.
  int covers() const { return is_given ? hazard.after - 1 : hazard.after; }
};

/// Lanes that can stand in for the two of a hazard, as the flags inside its statements do the rest.
struct StandIns {
  Lanes senders = 0, receivers = 0;

  auto operator<=>(const StandIns&) const = default;
};

/// What one lane must wait for on another.
struct Need {
  int time = kNever;
  int signal_at = kNever;  ///< Later, if the lane signals late.
  std::map<StandIns, int> parts;
};

struct Context {
  bool repeats = false;
  bool orders_gm = false;
  /// Its runs write different bytes, or are the parent's runs: a lane's hazards with itself are left to the parent.
  bool defers_own_lane = false;
};

bool keeps_own_order(const Issue& issue, Pipe pipe) {
  // The cube does only for products of at least 10 fractals. The vendor's compiler sees to the vector unit.
  if (const auto* mmad = std::get_if<isa::Mmad>(&issue.instruction)) return (mmad->m / 16) * (mmad->n / 16) >= 10;
  return pipe == Pipe::V || pipe == Pipe::S;
}

/// The vendor's compiler orders the scalar unit against its own core's pipes.
bool is_automatic(Lane a, Lane b) { return a.core == b.core && (a.pipe == Pipe::S || b.pipe == Pipe::S); }

/// The hazards among the statements of one block.
class BlockAnalysis {
 public:
  BlockAnalysis(const Program& program, const Block& block, const std::vector<std::set<Touch>>& touches,
                Context context, Economy economy)
      : program_(program),
        block_(block),
        touches_(touches),
        context_(context),
        economy_(economy),
        period_(static_cast<int>(touches.size())),
        needs_(touches.size()),
        waited_for_(touches.size()) {}

  void run(BlockOrder& order, bool counts_on_priming) {
    find_needs();
    auto inner = order.inner.begin();
    for (int before = 0; before < period_; ++before) {
      for (; counts_on_priming && inner != order.inner.end() && inner->statement < before; ++inner) {
        add_primed(*inner, {inner->statement, before});
      }
      for (const auto& [lanes, need] : needs_[before]) {
        const int time = need.signal_at;
        const int distance = time >= 0 ? 0 : static_cast<int>(ceil_div(-time, period_));
        if (lanes.first != lanes.second)
          edges_.push_back({lanes.first, lanes.second, {time + distance * period_, before}, distance});
      }
    }
    drop_relayed_edges();
    while (propagate(nullptr) && context_.repeats) {
    }
    propagate(&order);
    follow_first_run();
  }

  /// The touch of that statement, as the block around this one sees it.
  Touch from_outside(Touch touch, int now) const {
    for (int lane = 0; lane < Lane::kCount; ++lane) {
      if (at_end_[lane][touch.lane] >= now) touch.precedes |= 1U << lane;
    }
    touch.follows |= waited_for_[now][touch.lane];
    touch.follows_primed |= touch.follows | primed_by_[now][touch.lane];
    touch.precedes_drained |= touch.precedes;
    for (const Edge& edge : edges_) {
      if (edge.is_kept && edge.sent[touch.lane] >= now) touch.precedes_drained |= 1U << edge.to;
    }
    return touch;
  }

 private:
  struct LastUse {
    Clock read, write;
  };

  void add_primed(const BlockOrder& order, Hazard around) {
    for (const Handshake& handshake : order.handshakes) {
      if (handshake.distance > 0) edges_.push_back({handshake.from.index(), handshake.to.index(), around, 0, {}, true});
    }
    for (const BlockOrder& inner : order.inner) add_primed(inner, around);
  }

  /// Drops the edges whose need the others meet through a stand-in, or sooner than the edge would. Later edges cannot
  /// count on one that is dropped.
  void drop_relayed_edges() {
    std::vector<std::array<Clock, Lane::kCount>> known_at;
    std::array<Clock, Lane::kCount> known;
    std::vector<Edge> rest;
    auto next = edges_.begin();
    for (int now = 0; now < period_; ++now) {
      const auto take = [&](const Edge& edge) {
        rest.push_back(edge);
        if (edge.distance > 0) return;
        known[edge.to].learn(known_at[edge.hazard.after][edge.from], 0);
        known[edge.to][edge.from] = std::max(known[edge.to][edge.from], edge.covers());
      };
      std::vector<Edge> doubtful;
      for (; next != edges_.end() && next->hazard.before == now; ++next) {
        const auto is_exact = [&](const auto& part) {
          return part.first == StandIns() && part.second == next->hazard.after;
        };
        const bool is_certain = next->is_given || next->distance > 0 ||
                                std::ranges::any_of(needs_[now].at({next->from, next->to}).parts, is_exact);
        is_certain ? take(*next) : doubtful.push_back(*next);
      }
      for (const Edge& edge : doubtful) {
        const auto is_met = [&](const auto& part) {
          for (int pair = 0; pair < Lane::kCount * Lane::kCount; ++pair) {
            const int from = pair / Lane::kCount, to = pair % Lane::kCount;
            const bool fits = (from == edge.from || has(part.first.senders, from)) &&
                              (to == edge.to || has(part.first.receivers, to));
            if (fits && known[to][from] >= part.second) return true;
          }
          return false;
        };
        if (!std::ranges::all_of(needs_[now].at({edge.from, edge.to}).parts, is_met)) take(edge);
      }
      known_at.push_back(known);
    }
    edges_ = std::move(rest);
  }

  /// In the first runs, a wait for an earlier run takes a set that primed the loop.
  void follow_first_run() {
    std::array<Lanes, Lane::kCount> heard{};
    auto edge = edges_.begin();
    for (int now = 0; now < period_; ++now) {
      for (; edge != edges_.end() && edge->hazard.before == now; ++edge) {
        if (!edge->is_kept) continue;
        heard[edge->to] |= 1U << edge->from | (edge->distance == 0 ? primed_by_[edge->hazard.after][edge->from] : 0U);
      }
      primed_by_.push_back(heard);
    }
  }

  void find_needs() {
    std::map<int, std::map<Lanes, LastUse>> last;  // By segment, and by the lanes that need not wait for it.
    Clock latest;
    const auto look_back = [&](int now, const Touch& touch, int distance) {
      for (const auto& [precedes, uses] : last[touch.segment]) {
        for (int lane = 0; lane < Lane::kCount && !has(precedes, touch.lane); ++lane) {
          const int time = touch.writes ? std::max(uses.read[lane], uses.write[lane]) : uses.write[lane];
          const bool is_own = lane == touch.lane;
          if (time == kNever || (is_own && touch.keeps_own_order) || is_automatic(Lane::at(lane), Lane::at(touch.lane)))
            continue;
          if (has(touch.follows, lane) || (touch.follows & precedes) != 0) continue;
          if (distance > 0 && (time < now || (is_own && context_.defers_own_lane))) continue;
          if (distance > 0 && time == now && (!is_own || touch.is_ordered_across_runs)) continue;
          Need& need = needs_[now][{lane, touch.lane}];
          need.time = std::max(need.time, time - distance * period_);
          need.signal_at =
              std::max(need.signal_at, (economy_.signals_late && !is_own ? latest[lane] : time) - distance * period_);
          int& part = need.parts.try_emplace({precedes, touch.follows}, kNever).first->second;
          part = std::max(part, time - distance * period_);
        }
      }
    };
    for (int now = 0; now < period_; ++now) {
      for (const Touch& touch : touches_[now]) look_back(now, touch, 0);
      for (const Touch& touch : touches_[now]) {
        LastUse& use = last[touch.segment][touch.precedes];
        latest[touch.lane] = (touch.writes ? use.write : use.read)[touch.lane] = now;
      }
    }
    for (int now = 0; context_.repeats && now < period_; ++now) {
      for (const Touch& touch : touches_[now]) {
        if (touch.buffer >= 0 || context_.orders_gm) look_back(now, touch, reuse_distance(touch));
      }
    }
  }

  int reuse_distance(const Touch& touch) const {
    const bool is_own_ring = std::ranges::binary_search(block_.buffers, touch.buffer);
    return is_own_ring ? std::min(program_.buffers[touch.buffer].slots, economy_.max_distance) : 1;
  }

  /// Follows one run of the block, and says whether it taught any lane more than the last. With `order`, also keeps
  /// the edges that nothing else implies.
  bool propagate(BlockOrder* order) {
    std::multimap<int, Edge*> sets;
    for (Edge& edge : edges_) sets.emplace(edge.hazard.after, &edge);
    std::array<Clock, Lane::kCount> known;
    for (int lane = 0; context_.repeats && lane < Lane::kCount; ++lane) known[lane].learn(at_end_[lane], period_);

    bool changed = false;
    auto waits = edges_.begin();
    auto set = sets.begin();
    for (int now = 0; now < period_; ++now) {
      const auto waits_end =
          std::find_if(waits, edges_.end(), [&](const Edge& edge) { return edge.hazard.before != now; });
      for (auto edge = waits; order != nullptr && edge != waits_end; ++edge) {
        if (edge->is_given) continue;
        Clock otherwise = known[edge->to];
        for (auto other = waits; other != waits_end; ++other) {
          if (other != edge && other->to == edge->to) otherwise.learn(other->sent, other->distance * period_);
        }
        if (otherwise[edge->from] < edge->hazard.after - edge->distance * period_) keep(*edge, *order);
      }
      for (; waits != waits_end; ++waits) known[waits->to].learn(waits->sent, waits->distance * period_);
      learn_from_scalar_unit(now, known);
      for (int lane = 0; order != nullptr && lane < Lane::kCount; ++lane) {
        for (int other = 0; other < Lane::kCount; ++other)
          waited_for_[now][lane] |= known[lane][other] >= 0 ? 1U << other : 0;
      }
      for (const auto& [lanes, need] : needs_[now]) {
        const int lane = lanes.first;
        if (order != nullptr && lane == lanes.second && known[lane][lane] < need.time)
          order->barriers.emplace_back(now, Lane::at(lane));
      }
      for (; set != sets.end() && set->first == now; ++set) {
        Clock sent = known[set->second->from];
        sent[set->second->from] = set->second->covers();
        changed |= std::exchange(set->second->sent, sent) != sent;
      }
    }
    return std::exchange(at_end_, known) != known || changed;
  }

  /// When the scalar unit waits, so does all that it issues later. It waits for every pipe at a full barrier, and for
  /// the vector unit when it reads the result of the reduction just before.
  void learn_from_scalar_unit(int now, std::array<Clock, Lane::kCount>& known) const {
    const auto* issue = block_.statements[now].as<Issue>();
    if (issue == nullptr) return;
    const auto* barrier = std::get_if<isa::Barrier>(&issue->instruction);
    const auto* load = std::get_if<isa::ScalarLoad>(&issue->instruction);
    const auto* previous = now > 0 ? block_.statements[now - 1].as<Issue>() : nullptr;
    const auto* reduction = previous != nullptr ? std::get_if<isa::ReduceAll>(&previous->instruction) : nullptr;
    const bool drains = barrier != nullptr && barrier->on == Pipe::All;
    const bool awaits_result = load != nullptr && reduction != nullptr && load->src.memory == Memory::UB &&
                               load->src.buffer == reduction->dst.buffer && load->src.offset == reduction->dst.offset;
    if (!drains && !awaits_result) return;
    const int first = Lane{issue->core, Pipe::S}.index();
    Clock done;
    for (int lane = first; lane < first + isa::kPipeCount; ++lane) {
      if (!drains && Lane::at(lane).pipe != Pipe::V) continue;
      done.learn(known[lane], 0);
      done[lane] = now - 1;
    }
    for (int lane = first; lane < first + isa::kPipeCount; ++lane) known[lane].learn(done, 0);
  }

  /// A flag must not be set again before its wait has passed, which only a signal the other way can prove.
  void keep(Edge& edge, BlockOrder& order) {
    edge.is_kept = true;
    const int answered = edge.sent[edge.to];
    const Lane from = Lane::at(edge.from), to = Lane::at(edge.to);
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
  const std::vector<std::set<Touch>>& touches_;
  Context context_;
  Economy economy_;
  int period_;
  /// By statement and pair of lanes.
  std::vector<std::map<std::pair<int, int>, Need>> needs_;
  /// For each statement and lane, the lanes that it has heard from since this run of the block began.
  std::vector<std::array<Lanes, Lane::kCount>> waited_for_;
  std::vector<std::array<Lanes, Lane::kCount>> primed_by_;  ///< The same, since before the first run.
  std::vector<Edge> edges_;
  std::array<Clock, Lane::kCount> at_end_;
  /// For each pair of lanes, the handshakes that a later hazard may join, and what their first set has been told.
  std::map<std::pair<int, int>, std::vector<std::pair<size_t, int>>> chains_;
};

class Analysis {
 public:
  Analysis(const Program& program, Economy economy) : program_(program), economy_(economy) {
    std::set<Cut> cuts;
    for (const Buffer& buffer : program.buffers) cuts.insert({start(buffer), end(buffer)});
    cuts_.assign(cuts.begin(), cuts.end());
  }

  /// Returns all that the block touches.
  std::set<Touch> analyse(BlockOrder& order, Context context) {
    Block& block = *order.block;
    std::vector<std::set<Touch>> touches(block.statements.size());
    for (int now = 0; now < std::ssize(touches); ++now) {
      Statement& statement = block.statements[now];
      if (const auto* issue = statement.as<Issue>()) touches[now] = touches_of(*issue);
      const bool is_mixed = program_.mix.cubes > 0 && program_.mix.vectors > 0;
      if (const auto* branch = statement.as<Branch>(); branch != nullptr && branch->is_fenced && !is_mixed) continue;
      Context inner{context.repeats, context.orders_gm, true};
      if (const auto* loop = statement.as<Loop>())
        inner = {true, context.orders_gm || loop->gm_barrier, loop->passes_are_disjoint};
      for (Block* body : blocks_of(statement))
        touches[now].merge(analyse(order.inner.emplace_back(BlockOrder{body, now}), inner));
    }
    const bool counts_on_priming = economy_.counts_on_priming && &block == &program_.body;
    for (int now = 0; counts_on_priming && now < std::ssize(touches); ++now) {
      for (Touch touch : std::exchange(touches[now], {})) {
        std::tie(touch.follows, touch.precedes) = std::pair(touch.follows_primed, touch.precedes_drained);
        touches[now].insert(touch);
      }
    }
    BlockAnalysis analysis(program_, block, touches, context, economy_);
    analysis.run(order, counts_on_priming);

    std::set<Touch> all;
    for (int now = 0; now < std::ssize(touches); ++now) {
      for (Touch touch : touches[now]) {
        touch = analysis.from_outside(touch, now);
        touch.is_ordered_across_runs |= !context.defers_own_lane;
        if (std::ranges::binary_search(block.buffers, touch.buffer)) touch.buffer = kOutOfScope;
        all.insert(touch);
      }
    }
    return all;
  }

 private:
  using Cut = std::pair<Memory, int64_t>;
  /// Outside their block all buffers are alike, which keeps a summary as small as the memory's segments.
  static constexpr int kOutOfScope = 1 << 30;

  static Cut start(const Buffer& buffer) { return {buffer.memory, buffer.start}; }
  static Cut end(const Buffer& buffer) { return {buffer.memory, buffer.start + buffer.bytes * buffer.slots}; }
  int segment(Cut cut) const { return static_cast<int>(std::ranges::lower_bound(cuts_, cut) - cuts_.begin()); }

  std::set<Touch> touches_of(const Issue& issue) const {
    std::set<Touch> touches;
    const Pipe pipe = isa::pipe_of(issue.instruction);
    const auto add = [&](const isa::Address& address, bool writes) {
      const int lane = Lane{issue.core, pipe}.index();
      if (address.memory == Memory::GM) {
        touches.insert(
            {static_cast<int>(cuts_.size()) + address.buffer, lane, -1, writes, keeps_own_order(issue, pipe)});
        return;
      }
      const Buffer& buffer = program_.buffers[address.buffer];
      for (int part = segment(start(buffer)); part < segment(end(buffer)); ++part) {
        touches.insert({part, lane, address.buffer, writes, keeps_own_order(issue, pipe)});
      }
    };
    for_each_possible_access(issue, program_.chip->arch(),
                             [&](const isa::Access& access) { add(access.start, access.role != isa::Role::Read); });
    // A scalar store reaches GM only with the flush that follows it.
    if (const auto* flush = std::get_if<isa::FlushDataCache>(&issue.instruction)) add(flush->line, true);
    return touches;
  }

  const Program& program_;
  Economy economy_;
  std::vector<Cut> cuts_;
};

std::set<int> lanes_of(const Block& block) {
  std::set<int> lanes;
  walk(block, [&](const Statement& statement) {
    if (const auto* issue = statement.as<Issue>())
      lanes.insert(Lane{issue->core, isa::pipe_of(issue->instruction)}.index());
  });
  return lanes;
}

}  // namespace

BlockOrder find_hazards(Program& program, Economy economy) {
  BlockOrder order{&program.body};
  Analysis(program, economy).analyse(order, {});
  return order;
}

void separate_arms(Block& block) {
  for (Statement& statement : std::exchange(block.statements, {})) {
    for (Block* inner : blocks_of(statement)) separate_arms(*inner);
    Branch* branch = block.statements.emplace_back(std::move(statement)).as<Branch>();
    if (branch == nullptr) continue;
    const std::set<int> first = lanes_of(branch->if_true), second = lanes_of(branch->if_false);
    if (first.empty() || second.empty() || (first == second && first.size() == 1)) continue;
    Branch otherwise{.condition = branch->condition, .if_false = std::exchange(branch->if_false, {})};
    block.statements.push_back({std::move(otherwise), block.statements.back().where});
  }
}

}  // namespace ascsim::device
