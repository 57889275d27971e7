#include "compiler/device/hazards.h"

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

/// What one lane must wait for on another.
struct Need {
  int time = kNever;
  int signal_at = kNever;  ///< Later, if the lane signals late.
};

struct Context {
  bool repeats = false;
  bool orders_gm = false;
  /// Its runs write different bytes, or are the parent's runs: a lane's hazards with itself are left to the parent.
  bool defers_own_lane = false;
};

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
      for (const auto& [lanes, need] : needs_[before]) {
        const int time = need.signal_at;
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
    std::map<int, LastUse> last;  // By segment.
    Clock latest;
    const auto look_back = [&](int now, const Touch& touch, int distance) {
      const LastUse& uses = last[touch.segment];
      for (int lane = 0; lane < Lane::kCount; ++lane) {
        const int time = touch.writes ? std::max(uses.read[lane], uses.write[lane]) : uses.write[lane];
        const bool is_own = lane == touch.lane;
        if (time == kNever || (is_own && touch.keeps_own_order) || is_automatic(Lane::at(lane), Lane::at(touch.lane)))
          continue;
        if (distance > 0 && (time < now || (is_own && context_.defers_own_lane))) continue;
        if (distance > 0 && time == now && (!is_own || touch.is_ordered_across_runs)) continue;
        Need& need = needs_[now][{lane, touch.lane}];
        need.time = std::max(need.time, time - distance * period_);
        need.signal_at =
            std::max(need.signal_at, (economy_.signals_late && !is_own ? latest[lane] : time) - distance * period_);
      }
    };
    for (int now = 0; now < period_; ++now) {
      for (const Touch& touch : touches_[now]) look_back(now, touch, 0);
      for (const Touch& touch : touches_[now]) {
        LastUse& use = last[touch.segment];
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
        Clock otherwise = known[edge->to];
        for (auto other = waits; other != waits_end; ++other) {
          if (other != edge && other->to == edge->to) otherwise.learn(other->sent, other->distance * period_);
        }
        if (otherwise[edge->from] < edge->hazard.after - edge->distance * period_) keep(*edge, *order);
      }
      for (; waits != waits_end; ++waits) known[waits->to].learn(waits->sent, waits->distance * period_);
      learn_from_scalar_unit(now, known);
      for (const auto& [lanes, need] : needs_[now]) {
        const int lane = lanes.first;
        if (order != nullptr && lane == lanes.second && known[lane][lane] < need.time)
          order->handshakes.push_back({Lane::at(lane), Lane::at(lane), {{.before = now}}});
      }
      for (; set != sets.end() && set->first == now; ++set) {
        Clock sent = known[set->second->from];
        sent[set->second->from] = now;
        changed |= std::exchange(set->second->sent, sent) != sent;
      }
    }
    return std::exchange(at_end_, known) != known || changed;
  }

  void learn_from_scalar_unit(int now, std::array<Clock, Lane::kCount>& known) const {
    const Lanes awaited = awaited_by_scalar_unit(block_, now);
    if (awaited == 0) return;
    const int first = Lane{block_.statements[now].as<Issue>()->core, isa::Pipe::S}.index();
    Clock done;
    for (int lane = first; lane < first + isa::kPipeCount; ++lane) {
      if ((awaited & Lane::at(lane).bit()) == 0) continue;
      done.learn(known[lane], 0);
      done[lane] = now - 1;
    }
    for (int lane = first; lane < first + isa::kPipeCount; ++lane) known[lane].learn(done, 0);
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
  /// By statement and pair of lanes.
  std::vector<std::map<std::pair<int, int>, Need>> needs_;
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
    BlockAnalysis(program_, block, touches, context, economy_).run(order);

    std::set<Touch> all;
    for (int now = 0; now < std::ssize(touches); ++now) {
      for (Touch touch : touches[now]) {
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
    const int lane = Lane::of(issue).index();
    for_each_touch(issue, program_.chip->arch(), [&](const isa::Access& access) {
      const isa::Address& address = access.start;
      const bool writes = access.role != isa::Role::Read;
      if (address.memory == Memory::GM) {
        touches.insert({static_cast<int>(cuts_.size()) + address.buffer, lane, -1, writes, keeps_own_order(issue)});
        return;
      }
      const Buffer& buffer = program_.buffers[address.buffer];
      for (int part = segment(start(buffer)); part < segment(end(buffer)); ++part) {
        touches.insert({part, lane, address.buffer, writes, keeps_own_order(issue)});
      }
    });
    return touches;
  }

  const Program& program_;
  Economy economy_;
  std::vector<Cut> cuts_;
};

Lanes lanes_in(const Block& block) {
  Lanes lanes = 0;
  walk(block, [&](const Statement& statement) {
    if (const auto* issue = statement.as<Issue>()) lanes |= Lane::of(*issue).bit();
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
    const Lanes first = lanes_in(branch->if_true), second = lanes_in(branch->if_false);
    if (first == 0 || second == 0 || std::popcount<Lanes>(first | second) == 1) continue;
    Branch otherwise{
        .condition = branch->condition, .if_false = std::exchange(branch->if_false, {}), .follows_other_arm = true};
    block.statements.push_back({std::move(otherwise), block.statements.back().where});
  }
}

}  // namespace ascsim::device
