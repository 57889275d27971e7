#include "machine/execute/atomic_store.h"

#include <cstring>

#include "machine/execute/lanes.h"
#include "machine/launch_state.h"
#include "simd/simd.h"

namespace ascsim {

void store_with_mode(Core& core, std::byte* to, const std::byte* from, int64_t bytes, StoreMode mode) {
  using enum isa::Atomic;
  if (mode.atomic == None) {
    std::memmove(to, from, bytes);
    return;
  }
  const VectorOp op = mode.atomic == Add ? VectorOp::Add : mode.atomic == Max ? VectorOp::Max : VectorOp::Min;
  const int64_t width = byte_width(mode.dtype);
  for (int64_t done = 0; done < bytes;) {
    const int64_t room = LaunchState::kStripeBytes - reinterpret_cast<uintptr_t>(to + done) % LaunchState::kStripeBytes;
    const int64_t count = ceil_div(std::min(room, bytes - done), width);
    const std::scoped_lock lock(core.state().lock_for(to + done));
    simd::elementwise(op, mode.dtype, to + done, to + done, from + done, ScalarSide::None, 0, count);
    if (mode.saturates) saturate(mode.dtype, to + done, count);
    done += count * width;
  }
}

}  // namespace ascsim
