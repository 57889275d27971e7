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

struct Touch {
  int segment;  ///< A stretch of a local memory that no buffer's edge cuts, or a whole parameter.
  int lane;
  int buffer;  ///< -1 in GM.
  bool writes;
  bool keeps_own_order;                 ///< The lane orders it after its own earlier work unasked.
  bool is_ordered_across_runs = false;  ///< Against its own lane, by a loop around it.

  auto operator<=>(const Touch&) const = default;
};

struct Edge {
  int from, to;
  Hazard hazard;
  int distance;
  Clock sent;  ///< What its set proves.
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
        needs_(touches.size()) {}

  void run(BlockOrder& order) {
    find_needs();
    for (int before = 0; before < period_; ++before) {
      for (const auto& [lanes, time] : needs_[before]) {
        const int distance = time >= 0 ? 0 : static_cast<int>(ceil_div(-time, period_));
        if (lanes.first != lanes.second)
          edges_.push_back({lanes.first, lanes.second, {time + distance * period_, before}, distance});
      }
    }
    while (propagate(nullptr) && context_.repeats) {
    }
    propagate(&order);
  }

 private:
  struct LastUse {
    Clock read, write;
  };

  void find_needs() {
    std::map<int, LastUse> last;
    Clock latest;
    const auto look_back = [&](int now, const Touch& touch, int distance) {
      const LastUse& uses = last[touch.segment];
      for (int lane = 0; lane < Lane::kCount; ++lane) {
        int time = touch.writes ? std::max(uses.read[lane], uses.write[lane]) : uses.write[lane];
        const bool is_own = lane == touch.lane;
        if (time == kNever || (is_own && touch.keeps_own_order) || is_automatic(Lane::at(lane), Lane::at(touch.lane)))
          continue;
        if (distance > 0 && (time < now || (is_own && context_.defers_own_lane))) continue;
        if (distance > 0 && time == now && (!is_own || touch.is_ordered_across_runs)) continue;
        if (economy_.signals_late && !is_own) time = latest[lane];
        int& need = needs_[now].try_emplace({lane, touch.lane}, kNever).first->second;
        need = std::max(need, time - distance * period_);
      }
    };
    for (int now = 0; now < period_; ++now) {
      for (const Touch& touch : touches_[now]) look_back(now, touch, 0);
      for (const Touch& touch : touches_[now]) {
        latest[touch.lane] = (touch.writes ? last[touch.segment].write : last[touch.segment].read)[touch.lane] = now;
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
        Clock otherwise = known[edge->to];
        for (auto other = waits; other != waits_end; ++other) {
          if (other != edge && other->to == edge->to) otherwise.learn(other->sent, other->distance * period_);
        }
        if (otherwise[edge->from] < edge->hazard.after - edge->distance * period_) keep(*edge, *order);
      }
      for (; waits != waits_end; ++waits) known[waits->to].learn(waits->sent, waits->distance * period_);
      for (const auto& [lanes, time] : needs_[now]) {
        const int lane = lanes.first;
        if (order != nullptr && lane == lanes.second && known[lane][lane] < time)
          order->barriers.emplace_back(now, Lane::at(lane));
      }
      for (; set != sets.end() && set->first == now; ++set) {
        Clock sent = known[set->second->from];
        sent[set->second->from] = now;
        changed |= std::exchange(set->second->sent, sent) != sent;
      }
    }
    return std::exchange(at_end_, known) != known || changed;
  }

  /// A flag must not be set again before its wait has passed, which only a signal the other way can prove.
  void keep(const Edge& edge, BlockOrder& order) {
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
  /// For each statement and pair of lanes, the time on the first lane that the second must wait for.
  std::vector<std::map<std::pair<int, int>, int>> needs_;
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
        touches[now].merge(analyse(order.inner.emplace_back(now, BlockOrder{body}).second, inner));
    }
    BlockAnalysis(program_, block, touches, context, economy_).run(order);

    std::set<Touch> all;
    for (const std::set<Touch>& some : touches) {
      for (Touch touch : some) {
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
