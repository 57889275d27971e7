#include "check/happens_before.h"

#include <algorithm>
#include <functional>

namespace ascsim::check {
namespace {

using CoreClocks = RemoteClocks::CoreClocks;
using CoreClocksPtr = std::shared_ptr<const CoreClocks>;

auto find(auto& clocks, CoreId core) {
  return std::ranges::lower_bound(clocks, core, {}, &CoreClocks::value_type::first);
}

void join_into(CoreClocks& clocks, CoreId core, const VectorClock& clock) {
  const auto known = find(clocks, core);
  if (known != clocks.end() && known->first == core) return known->second.join(clock);
  clocks.emplace(known, core, clock);
}

bool covers(const CoreClocksPtr& a, const CoreClocksPtr& b) {
  if (a == b || b == nullptr) return true;
  return a != nullptr && std::ranges::all_of(*b, [&](const auto& entry) {
           const auto known = find(*a, entry.first);
           return known != a->end() && known->first == entry.first && known->second.covers(entry.second);
         });
}

CoreClocksPtr join(const CoreClocksPtr& a, const CoreClocksPtr& b) {
  if (covers(a, b)) return a;
  if (covers(b, a)) return b;
  CoreClocks both = *a;
  for (const auto& [core, clock] : *b) join_into(both, core, clock);
  return std::make_shared<const CoreClocks>(std::move(both));
}

}  // namespace

bool VectorClock::covers(const VectorClock& other) const {
  return std::ranges::equal(times, other.times, std::greater_equal());
}

RemoteClocksPtr join(const RemoteClocksPtr& a, const RemoteClocksPtr& b) {
  if (a == nullptr || b == nullptr) return a == nullptr ? b : a;
  RemoteClocks both{a->in_block, join(a->in_launch, b->in_launch), std::max(a->depth, b->depth)};
  for (int slot = 0; slot < CoreId::kSlots; ++slot) both.in_block[slot].join(b->in_block[slot]);
  for (const RemoteClocksPtr* known : {&a, &b}) {
    const RemoteClocks& remote = **known;
    const bool is_same = remote.in_launch == both.in_launch && remote.depth == both.depth &&
                         std::ranges::equal(remote.in_block, both.in_block, &VectorClock::covers);
    if (is_same) return *known;
  }
  return std::make_shared<const RemoteClocks>(std::move(both));
}

VectorClock clock_of(CoreId core, const RemoteClocksPtr& remote, int32_t block) {
  if (remote == nullptr) return {};
  VectorClock clock = core.block == block ? remote->in_block[core.slot] : VectorClock();
  if (remote->in_launch == nullptr) return clock;
  const auto known = find(*remote->in_launch, core);
  if (known != remote->in_launch->end() && known->first == core) clock.join(known->second);
  return clock;
}

RemoteClocksPtr HappensBefore::for_block(CoreId sender) const {
  RemoteClocks announced = remote != nullptr ? *remote : RemoteClocks();
  announced.in_block[sender.slot].join(own);
  ++announced.depth;
  return std::make_shared<const RemoteClocks>(std::move(announced));
}

RemoteClocksPtr HappensBefore::for_launch(CoreId sender) const {
  const RemoteClocksPtr near = for_block(sender);
  CoreClocks clocks = near->in_launch != nullptr ? *near->in_launch : CoreClocks();
  for (int slot = 0; slot < CoreId::kSlots; ++slot) {
    if (!VectorClock().covers(near->in_block[slot])) join_into(clocks, {sender.block, slot}, near->in_block[slot]);
  }
  return std::make_shared<const RemoteClocks>(
      RemoteClocks{{}, std::make_shared<const CoreClocks>(std::move(clocks)), near->depth});
}

}  // namespace ascsim::check
