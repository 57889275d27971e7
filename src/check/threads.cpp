#include "check/threads.h"

namespace ascsim::check {

void Threads::begin(const ThreadBlock& block) {
  block_ = &block;
  tables_->races.begin(state_, block);
  tables_->footprints.begin();
}

void Threads::accessed(std::span<const ThreadAccess> accesses) {
  // With no other pipe at work, nothing can race with the threads in UB.
  const bool shares_ub = !block_->is_whole_kernel();
  for (const ThreadAccess& access : accesses) {
    follow_values(access);
    tables_->races.accessed(access);
    if (access.is_global() ? state_.context.area(state_.context.area_of(access.buffer)).is_written : shares_ub)
      tables_->footprints.accessed(access, tables_->races.is_synchronising(access));
  }
}

void Threads::fenced(int thread, bool is_device_wide) {
  tables_->races.fenced(thread);
  if (is_device_wide) tables_->footprints.fenced_device();
}

void Threads::finish(const ThreadCounts& /*counts*/) {
  for (const Loaded& load : std::exchange(loaded_, {})) report_use(load.access, load.taint);
  // The launch keeps a record of each footprint until it ends.
  constexpr int64_t kRecordsPerLoad = 1 << 16;
  tables_->footprints.finish(*block_, std::max<int64_t>(kRecordsPerLoad / state_.context.launch().blocks, 8),
                             [&](const RegionAccess& footprint, Handover handover) {
                               state_.handover = handover;
                               check_footprint_(footprint);
                             });
  state_.handover = {};
}

void Threads::follow_values(const ThreadAccess& access) {
  constexpr size_t kMostFollowed = 64;
  if (!loaded_.empty() && (loaded_[0].access.thread != access.thread || loaded_.size() > kMostFollowed)) {
    for (const Loaded& load : std::exchange(loaded_, {})) report_use(load.access, load.taint);
  }
  if (access.role != isa::Role::Write) {
    const Taint taint = may_be_undefined(access) ? taint_of(access) : 0;
    if (taint == 0) return;
    return access.role == isa::Role::Read ? loaded_.push_back({access, taint}) : report_use(access, taint);
  }

  Taint taint = 0;
  const auto source = std::ranges::find_if(loaded_, [&](const Loaded& load) {
    return load.access.bytes == access.bytes && load.access.value == access.value;
  });
  if (source != loaded_.end()) {
    taint = source->taint;
    loaded_.erase(source);
  }
  if (taint != 0 || !access.is_global()) {
    definedness_.region_stores(access.role, access.address(), access.bytes,
                               {kThreadAccess, block_->line_of(access.site)}, taint);
  } else {
    definedness_.gm_view(access.buffer).define({access.offset, access.offset + access.bytes});
  }
}

bool Threads::may_be_undefined(const ThreadAccess& access) {
  return !access.is_global() ||
         definedness_.gm_view(access.buffer).has_undefined({access.offset, access.offset + access.bytes});
}

/// A struct may have padding, and a wide load may reach past the data, so a load counts only if no byte is defined.
Taint Threads::taint_of(const ThreadAccess& access) {
  Taint worst = 0;
  int64_t undefined = 0;
  definedness_.region_loads(access.address(), access.bytes, {kThreadAccess, block_->line_of(access.site)},
                            [&](int64_t low, int64_t high, Taint taint) {
                              undefined += high - low;
                              worst = std::max(worst, taint);
                            });
  return undefined == access.bytes ? worst : 0;
}

void Threads::report_use(const ThreadAccess& access, Taint taint) {
  definedness_.report_tainted_use(taint,
                                  access.role == isa::Role::Read ? "what a thread computes" : "the result of an atomic",
                                  block_->line_of(access.site));
}

}  // namespace ascsim::check
