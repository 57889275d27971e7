#include "ascendc/elements.h"

#include <cstring>

#include "ascendc/kernel_state.h"

namespace ascsim::ascendc {

int64_t read_unobserved(void* to, const isa::Address& from, int64_t bytes) {
  const std::byte* data = peek(from, bytes);
  if (data == nullptr) return -1;
  std::memcpy(to, data, bytes);
  return kernel_state().changes;
}

void tell_of_read(const isa::Address& from, Dtype dtype, int64_t stamp, Here here) {
  const KernelState& state = kernel_state();
  if (!state.core.is_observed() || state.changes != stamp) return;
  if (from.memory == Memory::GM || (from.memory == Memory::UB && !state.identity.is_cube))
    state.core.issue(isa::ScalarLoad{dtype, from}, here);
}

}  // namespace ascsim::ascendc
