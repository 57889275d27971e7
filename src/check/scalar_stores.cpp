#include "check/scalar_stores.h"

#include "base/text.h"

namespace ascsim::check {

void ScalarStores::add_overtaken(const Store& store, const SourceLocation& next) {
  constexpr size_t kMostStores = 16, kMostCores = 128;
  const std::scoped_lock lock(mutex_);
  is_empty_ = false;
  if (by_core_.size() == kMostCores && !by_core_.contains(store.core)) by_core_.erase(by_core_.begin());
  std::vector<Overtaken>& own = by_core_[store.core];
  if (own.size() == kMostStores) own.erase(own.begin());
  own.push_back({store, next});
}

void ScalarStores::finish(CoreId core, Time now) {
  if (is_empty_) return;
  const std::scoped_lock lock(mutex_);
  const auto own = by_core_.find(core);
  if (own == by_core_.end()) return;
  for (Overtaken& each : own->second) each.finished = std::min(each.finished, now);
}

void ScalarStores::check_read(CoreState& state) {
  const RemoteClocksPtr& remote = state.order.known(state.pipe).remote;
  if (is_empty_ || remote == nullptr) return;
  const OperandAccess& read = *state.shared;
  const std::scoped_lock lock(mutex_);
  for (const auto& [core, stores] : by_core_) {
    const Time seen = core == state.order.core() ? 0 : clock_of(core, remote, state.order.core().block)[isa::Pipe::All];
    for (const Overtaken& each : stores) {
      const Store& store = each.store;
      if (seen <= store.time || seen > each.finished || store.area != read.place) continue;
      if (!shared_bytes(read.footprint, ByteSet::of(store.bytes))) continue;
      state.findings.report({"signal-before-data", each.next, store.where, Severity::Warning}, [&] {
        return Message{cat("this store may reach GM before the one to ", state.name(read, store.bytes), ", so ",
                           state.core.name(), " may read those too soon"),
                       "put DataSyncBarrier<MemDsbT::DDR>() between the two stores",
                       {{store.where, cat(state.context.name(store.core), " writes here")},
                        {state.where, cat(state.core.name(), " reads here")}}};
      });
    }
  }
}

}  // namespace ascsim::check
