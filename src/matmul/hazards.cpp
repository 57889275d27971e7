#include "matmul/hazards.h"

#include <algorithm>

#include "ascendc/kernel_state.h"

namespace ascsim::ascendc::cube {

void Hazards::note(const isa::Address& start, int64_t bytes) {
  const Access access{start.memory, start.offset, start.offset + bytes, next_signal_};
  std::erase_if(accesses_, [&](const Access& old) {
    return old.memory == access.memory && old.low >= access.low && old.high <= access.high;
  });
  accesses_.push_back(access);
  has_new_accesses_ = true;
}

/// A flag is listed as the release of a buffer, so that the `TPipe` waits for those that are left when it ends.
void Hazards::signal(Here here) {
  if (!std::exchange(has_new_accesses_, false)) return;
  if (std::ssize(flags_) == ids_) wait_until(flags_.front().signal, here);
  const int id = reserve_event_id(event_, here);
  kernel_state().events(event_.from, event_.to).releases[id] = {true, Memory::GM, static_cast<int32_t>(next_signal_)};
  set_flag(event_, id, here);
  flags_.push_back({id, next_signal_++});
}

void Hazards::wait_for(const isa::Address& start, int64_t bytes, Here here) {
  int64_t needed = 0;
  for (const Access& access : accesses_) {
    if (access.memory == start.memory && access.low < start.offset + bytes && start.offset < access.high)
      needed = std::max(needed, access.signal);
  }
  if (needed == next_signal_) signal(here);
  if (needed != 0) wait_until(needed, here);
}

void Hazards::wait_until(int64_t signal, Here here) {
  for (; !flags_.empty() && flags_.front().signal <= signal; flags_.pop_front()) {
    const Flag flag = flags_.front();
    EventIds::Release& release = kernel_state().events(event_.from, event_.to).releases[flag.id];
    if (!release.is_pending || release.memory != Memory::GM || release.start != static_cast<int32_t>(flag.signal))
      continue;  // The pipe has waited for it already.
    wait_flag(event_, flag.id, here);
    release.is_pending = false;
    release_event_id(event_, flag.id, here);
  }
  std::erase_if(accesses_, [&](const Access& access) { return access.signal <= signal; });
}

}  // namespace ascsim::ascendc::cube
