#include "compiler/sync/order_graph.h"

#include <algorithm>
#include <span>

namespace ascsim::device {
namespace {

using isa::Pipe;
using Use = OrderGraph::Use;
using Node = OrderGraph::Node;
using Kind = Node::Kind;
using Facts = OrderGraph::Facts;

/// Whether they are the two statements that `separate_arms` makes of one branch.
bool are_arms(const Statement& first, const Statement& second) {
  const auto *a = first.as<Branch>(), *b = second.as<Branch>();
  return a != nullptr && b != nullptr && b->follows_other_arm;
}

/// For each register, the bit that says that it is true; the next bit says that it is false. When the bits run out, the
/// remaining registers get none.
std::vector<Facts> number_facts(const Program& program) {
  std::vector<bool> is_set(program.registers.size());
  std::vector<Facts> facts(is_set.size());
  Facts next = 1;
  walk(program.body, [&](const Statement& statement) {
    if (const auto* compute = statement.as<Compute>(); compute != nullptr && !is_register(compute->a))
      is_set[register_index(compute->result)] = compute->op == ir::ScalarOp::Convert;
    const auto* branch = statement.as<Branch>();
    if (branch == nullptr || !is_register(branch->condition)) return;
    const int condition = register_index(branch->condition);
    if (is_set[condition] && facts[condition] == 0) facts[condition] = std::exchange(next, next << 2);
  });
  return facts;
}

class Builder {
 public:
  Builder(const Program& program, int max_slots, const FlagPlan& plan, OrderGraph& graph)
      : program_(program),
        max_slots_(max_slots),
        plan_(plan),
        graph_(graph),
        homes_(program.buffers.size()),
        truths_(number_facts(program)) {}

  void add(const Block& block) {
    for (const int buffer : block.buffers) homes_[buffer] = &block;
    const std::vector<Statement>& statements = block.statements;
    for (int now = 0; now < std::ssize(statements); ++now) {
      const Statement& statement = statements[now];
      add(plan_.frame(statement).before);
      if (now + 1 < std::ssize(statements) && are_arms(statement, statements[now + 1])) {
        add_arms(statement, statements[++now]);
      } else if (const auto* branch = statement.as<Branch>()) {
        either(*branch, [&] { add(branch->if_true); }, [&] { add(branch->if_false); });
      } else if (const auto* loop = statement.as<Loop>()) {
        add(*loop);
      } else if (const auto* issue = statement.as<Issue>()) {
        if (const PipeSet awaited = awaited_by_scalar_unit(block, now)) add_full_barrier(awaited, issue->core);
        add_uses(statement);
      }
      add_assignment(statement);
      add_after(statements[now]);
    }
    add({.kind = Kind::BlockEnd, .block = &block});
  }

 private:
  int here() const { return static_cast<int>(graph_.nodes.size()); }
  int add(const Node& node) {
    graph_.nodes.push_back(node);
    graph_.gm_barriers.push_back(-1);
    return here() - 1;
  }
  void bind_target(int jump) {
    const int join = add({Kind::Join});
    graph_.nodes[jump].target = join;
  }
  void add_full_barrier(PipeSet senders, CoreKind core, int pair = -1) {
    add({Kind::Barrier, pair, senders, pipes_of(core)});
  }

  Facts truth_of(std::optional<Field> field) const {
    return field && is_register(*field) ? truths_[register_index(*field)] : 0;
  }
  Facts all_of(std::optional<Field> field) const { return truth_of(field) * 3; }

  void add_assignment(const Statement& statement) {
    const Facts truth = truth_of(result_of(statement));
    if (truth == 0) return;
    const auto* compute = statement.as<Compute>();
    const bool copies = compute != nullptr && compute->op == ir::ScalarOp::Convert;
    const Facts holds = copies && compute->a == 1 ? truth : copies && compute->a == 0 ? truth << 1 : 0;
    add({.kind = Kind::Assign, .holds = holds, .fails = truth * 3});
    facts_ = (facts_ & ~(truth * 3)) | holds;
  }

  void either(const Branch& branch, FunctionRef<void()> if_true, FunctionRef<void()> if_false) {
    const Facts truth = truth_of(branch.condition);
    const int fork = add({.kind = Kind::Fork, .holds = truth, .fails = truth << 1});
    Facts other = facts_;
    if_true();
    const int jump = add({Kind::Jump});
    graph_.nodes[fork].target = here();
    std::swap(facts_, other);
    if_false();
    facts_ &= other;
    bind_target(jump);
  }

  /// Exactly one of the two runs, so the flags between them are on both paths.
  void add_arms(const Statement& first, const Statement& second) {
    const auto between = [&] { add_after(first), add(plan_.frame(second).before); };
    either(
        *first.as<Branch>(), [&] { add(first.as<Branch>()->if_true), between(); },
        [&] { between(), add(second.as<Branch>()->if_false); });
  }

  void add(const Loop& loop) {
    const bool is_counted = loop.index && !is_register(loop.start) && !is_register(loop.stop);
    const bool runs = is_counted && loop.start < loop.stop;
    const bool runs_once = runs && !is_register(loop.step) && loop.stop - loop.start <= loop.step;
    const int skip = runs ? -1 : add({Kind::Fork});
    const int start = add({Kind::Join});
    if (facts_ != 0) walk(loop.body, [&](const Statement& each) { facts_ &= ~all_of(result_of(each)); });
    const Facts at_start = facts_;
    add(loop.body);
    if (!runs) facts_ &= at_start;
    if (!runs_once) add({.kind = Kind::Repeat, .target = start, .loop = &loop});
    if (loop.gm_barrier) std::fill(graph_.gm_barriers.begin() + start, graph_.gm_barriers.end(), here() - 1);
    if (!runs) bind_target(skip);
  }

  void add_after(const Statement& statement) {
    const FlagPlan::Frame& frame = plan_.frame(statement);
    add(frame.after);
    if (!frame.has_closing_barrier) return;
    for (const CoreKind core : {CoreKind::Cube, CoreKind::Vector}) add_full_barrier(pipes_of(core), core);
  }

  void add(std::span<const FlagPlan::Mark> marks) {
    for (const FlagPlan::Mark& mark : marks) {
      if (plan_.pairs[mark.pair].is_dropped) continue;
      if (!plan_.channel_of(mark).is_barrier) {
        add_flag(mark);
      } else if (!mark.is_set && mark.primed <= 0) {
        add_barrier(mark);
      }
    }
  }

  void add_flag(const FlagPlan::Mark& mark) {
    const FlagPlan::Channel& channel = plan_.channel_of(mark);
    const bool holds_core = channel.to.pipe == Pipe::S ||
                            (channel.crosses_cores() && !has(program_.chip->arch(), cap::kCrossCoreWaitOnOnePipe));
    add({.kind = mark.is_set ? Kind::Set : Kind::Wait,
         .pair = mark.pair,
         .senders = FlagPlan::Channel::signalling(channel.from).bit(),
         .receivers = holds_core ? pipes_of(channel.to.core) : channel.to.bit(),
         .pending = mark.primed >= 0 ? mark.primed : std::max(channel.distance - 1, 0)});
    if (mark.primed >= 0) return;
    // A cross-core flag counts its sets, so it may get as many runs ahead as its counter has room for.
    const int runs_ahead = (isa::kMaxPendingSignals - channel.distance) / channel.pairs;
    const bool runs_free = channel.crosses_cores() && runs_ahead >= channel.in_flight;
    add({.space = Use::Space::EventId,
         .index = plan_.pairs[mark.pair].channel,
         .owner = mark.is_set ? channel.from : channel.to,
         .writes = mark.is_set,
         .ring = channel.block,
         .slots = runs_free ? runs_ahead + 1 : channel.in_flight,
         .slot = runs_free ? 1 : 0,
         .end_of_instruction = here() + 1},
        mark.pair);
  }

  void add_barrier(const FlagPlan::Mark& mark) {
    const FlagPlan::Channel& channel = plan_.channel_of(mark);
    const CorePipe from = channel.from, to = channel.to;
    if (from == to) return void(add({Kind::Barrier, mark.pair, from.bit(), from.bit()}));
    add_full_barrier(pipes_of(from.core), from.core, mark.pair);
    if (!channel.crosses_cores()) return;
    add_full_barrier(pipes_of(from.core), to.core, mark.pair);
    add_full_barrier(FlagPlan::Channel::signalling({to.core, Pipe::S}).bit(), from.core, mark.pair);
  }

  void add(const Use& use, int pair) {
    add({.kind = Kind::Use, .pair = pair, .use = static_cast<int>(graph_.uses.size())});
    graph_.uses.emplace_back(use).facts = facts_;
  }

  void add_uses(const Statement& statement) {
    const Issue& issue = *statement.as<Issue>();
    bool is_static = true;
    for_each_input(statement, [&](int) { is_static = false; });
    std::vector<Use> uses;
    for_each_ordered_access(issue, program_.chip->arch(), [&](const isa::Access& access) {
      const Use use = use_of(issue, access, is_static);
      const auto same = std::ranges::find_if(uses, [&](const Use& other) {
        return other.space == use.space && other.index == use.index && other.writes == use.writes;
      });
      if (same == uses.end()) return uses.push_back(use);
      same->low = std::min(same->low, use.low);
      same->high = std::max(same->high, use.high);
      same->end = std::max(same->end, use.end);
    });
    const int end = here() + static_cast<int>(uses.size());
    for (Use& use : uses) {
      use.end_of_instruction = end;
      add(use, -1);
    }
  }

  Use use_of(const Issue& issue, const isa::Access& access, bool is_static) const {
    const isa::Address& start = access.start;
    Use use{Use::Space::Parameter, start.buffer, CorePipe::of(issue), access.role != isa::Role::Read,
            keeps_own_order(issue)};
    const std::optional<int> id = buffer_of(start);
    if (!id) return use;
    const Buffer& buffer = program_.buffers[*id];
    use.index = *id;
    use.space = Use::Space::Local;
    use.tile_load = issue.tile_load;
    use.ring = homes_[*id];
    use.slots = std::min(buffer.slots, max_slots_);
    use.memory = buffer.memory;
    use.low = buffer.start + (is_static ? std::max<int64_t>(start.offset + access.extent().low, 0) : 0);
    use.high = buffer.start + (is_static ? std::min(start.offset + access.extent().high, buffer.bytes) : buffer.bytes);
    use.end = use.high + (use.slots - 1) * buffer.bytes;
    return use;
  }

  const Program& program_;
  int max_slots_;
  const FlagPlan& plan_;
  OrderGraph& graph_;
  std::vector<const Block*> homes_;  ///< By buffer.
  std::vector<Facts> truths_;        ///< By register.
  Facts facts_ = 0;
};

}  // namespace

OrderGraph::OrderGraph(const Program& program, int max_slots, const FlagPlan& plan) {
  Builder(program, max_slots, plan, *this).add(program.body);
}

}  // namespace ascsim::device
