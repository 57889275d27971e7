#include "check/knowledge.h"

#include <algorithm>
#include <functional>

namespace ascsim::check {
namespace {

using Distant = Peers::Distant;
using DistantPtr = std::shared_ptr<const Distant>;

auto find(auto& clocks, CoreId core) { return std::ranges::lower_bound(clocks, core, {}, &Distant::value_type::first); }

void learn(Distant& clocks, CoreId core, const Clock& clock) {
  const auto known = find(clocks, core);
  if (known != clocks.end() && known->first == core) return known->second.learn(clock);
  clocks.emplace(known, core, clock);
}

bool covers(const DistantPtr& a, const DistantPtr& b) {
  if (a == b || b == nullptr) return true;
  return a != nullptr && std::ranges::all_of(*b, [&](const auto& entry) {
           const auto known = find(*a, entry.first);
           return known != a->end() && known->first == entry.first && known->second.covers(entry.second);
         });
}

DistantPtr join(const DistantPtr& a, const DistantPtr& b) {
  if (covers(a, b)) return a;
  if (covers(b, a)) return b;
  Distant both = *a;
  for (const auto& [core, clock] : *b) learn(both, core, clock);
  return std::make_shared<const Distant>(std::move(both));
}

}  // namespace

bool Clock::covers(const Clock& other) const { return std::ranges::equal(times, other.times, std::greater_equal()); }

PeersPtr join(const PeersPtr& a, const PeersPtr& b) {
  if (a == nullptr || b == nullptr) return a == nullptr ? b : a;
  Peers both{a->in_block, join(a->distant, b->distant), std::max(a->depth, b->depth)};
  for (int slot = 0; slot < CoreId::kSlots; ++slot) both.in_block[slot].learn(b->in_block[slot]);
  for (const PeersPtr* known : {&a, &b}) {
    const Peers& peers = **known;
    const bool is_same = peers.distant == both.distant && peers.depth == both.depth &&
                         std::ranges::equal(peers.in_block, both.in_block, &Clock::covers);
    if (is_same) return *known;
  }
  return std::make_shared<const Peers>(std::move(both));
}

Clock clock_of(CoreId core, const PeersPtr& peers, int32_t block) {
  if (peers == nullptr) return {};
  Clock clock = core.block == block ? peers->in_block[core.slot] : Clock();
  if (peers->distant == nullptr) return clock;
  const auto known = find(*peers->distant, core);
  if (known != peers->distant->end() && known->first == core) clock.learn(known->second);
  return clock;
}

PeersPtr Knowledge::for_block(CoreId sender) const {
  Peers told = peers != nullptr ? *peers : Peers();
  told.in_block[sender.slot].learn(own);
  ++told.depth;
  return std::make_shared<const Peers>(std::move(told));
}

PeersPtr Knowledge::for_launch(CoreId sender) const {
  const PeersPtr near = for_block(sender);
  Distant clocks = near->distant != nullptr ? *near->distant : Distant();
  for (int slot = 0; slot < CoreId::kSlots; ++slot) {
    if (!Clock().covers(near->in_block[slot])) check::learn(clocks, {sender.block, slot}, near->in_block[slot]);
  }
  return std::make_shared<const Peers>(Peers{{}, std::make_shared<const Distant>(std::move(clocks)), near->depth});
}

}  // namespace ascsim::check
