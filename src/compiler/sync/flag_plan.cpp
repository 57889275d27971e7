#include "compiler/sync/flag_plan.h"

#include <algorithm>
#include <array>

namespace ascsim::device {
namespace {

constexpr int kUsableEventIds = 6;  // The vendor's compiler keeps the last two.

bool has_flags(const BlockOrder& order) {
  return std::ranges::any_of(order.handshakes, [](const Handshake& each) { return each.from != each.to; }) ||
         std::ranges::any_of(order.inner, has_flags);
}

}  // namespace

FlagPlan::FlagPlan(const BlockOrder& order, bool closes_loops) : closes_loops_(closes_loops) {
  add(order, {});
  // The sets before a loop come after the waits there, so that they pass on the order that those waits give.
  for (auto& [statement, frame] : frames_) std::ranges::stable_sort(frame.before, {}, &Mark::is_set);
}

void FlagPlan::add(const BlockOrder& order, Context context) {
  const auto is_busy_loop = [&](const BlockOrder& inner) {
    return order.block->statements[inner.statement].as<Loop>() != nullptr && has_flags(inner);
  };
  const bool closes = closes_loops_ && std::ranges::count_if(order.inner, is_busy_loop) > 1;
  for (const BlockOrder& inner : order.inner) {
    const Statement* const statement = &order.block->statements[inner.statement];
    Context within = context;
    if (within.depth++ == 0) within.outermost = within.closed = statement;
    if (closes && is_busy_loop(inner)) {
      frames_[statement].has_closing_barrier = true;
      within.closed = statement;
      within.scope = static_cast<int>(outer_scopes_.size());
      outer_scopes_.push_back(context.scope);
    }
    add(inner, within);
  }
  for (const Handshake& handshake : order.handshakes) add(handshake, *order.block, context);
}

/// A flag that one run of a block sets for a later run is first set before an enclosing statement, and waited for
/// once more after it. That statement is the innermost loop with a closing barrier, or else the outermost statement.
void FlagPlan::add(const Handshake& handshake, Block& block, Context context) {
  const auto& [from, to, hazards, distance, in_flight] = handshake;
  const int index = static_cast<int>(channels.size());
  const Channel& channel =
      channels.emplace_back(Channel{from, to, distance, in_flight, &block, context.depth, context.scope,
                                    static_cast<int>(hazards.size()), -1, in_flight == 0});
  for (const Hazard hazard : hazards) {
    const int pair = static_cast<int>(pairs.size());
    pairs.push_back({index});
    frames_[&block.statements[hazard.before]].before.push_back({pair, false});
    if (channel.is_barrier) continue;
    frames_[&block.statements[hazard.after]].after.push_back({pair, true});
    for (int run = 0; run < distance; ++run) {
      Frame& frame = frames_[channel.crosses_cores() ? context.outermost : context.closed];
      frame.before.push_back({pair, true, run});
      frame.after.push_back({pair, false, run});
    }
  }
}

const FlagPlan::Frame& FlagPlan::frame(const Statement& statement) const {
  static const Frame kEmpty;
  const auto found = frames_.find(&statement);
  return found != frames_.end() ? found->second : kEmpty;
}

void FlagPlan::drop(int pair) {
  pairs[pair].is_dropped = true;
  --channels[pairs[pair].channel].pairs;
}

int FlagPlan::assign_ids(int cross_core_ids) {
  std::vector<std::vector<Channel*>> by_scope(outer_scopes_.size());
  for (Channel& channel : channels) {
    if (channel.pairs > 0 && channel.from != channel.to) by_scope[channel.scope].push_back(&channel);
  }
  std::vector<std::array<int, size_t{CorePipe::kCount} * CorePipe::kCount>> used(by_scope.size());
  int cross_core_used[2] = {}, barriers = 0;
  for (size_t scope = 0; scope < by_scope.size(); ++scope) {
    used[scope] = used[outer_scopes_[scope]];
    for (Channel* channel : by_scope[scope]) {
      const CorePipe from = channel->from, to = channel->to;
      // A cross-core flag counts its sets, so one id holds them all.
      const bool crosses = channel->crosses_cores();
      int& next = crosses ? cross_core_used[static_cast<int>(to.core)]
                          : used[scope][from.index() * CorePipe::kCount + to.index()];
      const int ids = crosses ? 1 : channel->in_flight;
      const bool fits = crosses ? next < cross_core_ids && channel->in_flight <= isa::kMaxPendingSignals
                                : next + ids <= kUsableEventIds && isa::has_event(from.core, from.pipe, to.pipe);
      channel->is_barrier |= !fits;
      if (channel->is_barrier) barriers += channel->pairs;
      if (!channel->is_barrier) channel->first_id = std::exchange(next, next + ids);
    }
  }
  return barriers;
}

}  // namespace ascsim::device
