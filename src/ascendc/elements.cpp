#include "ascendc/elements.h"

#include <atomic>
#include <cstring>

#include "ascendc/kernel_state.h"
#include "machine/ai_core.h"

namespace ascsim::ascendc {
namespace {

isa::Address address_of(const GmPointer& start, int64_t offset) {
  if (start.is_inside) return start.address + offset;
  return locate(reinterpret_cast<const void*>(reinterpret_cast<uintptr_t>(start.host) + offset));
}

isa::Address address_of(ElementPlace place, int64_t offset) {
  return {offset,       place.memory,       place.sub_block,   place.bypasses_l2,
          place.buffer, place.tensor_start, place.tensor_bytes};
}

// The next two do what `issue` would, for an access that needs nothing but its bounds checked. If it needs more, they
// do nothing and return false. A loop of these alone is stopped by a hook.

template <int kBytes>
[[gnu::always_inline]] inline bool try_load(const isa::Address& from, Dtype dtype, Bits& value) {
  KernelState* const state = state_on_this_stack();
  if (state == nullptr || !isa::kWholeBytes.contains(dtype)) return false;
  const std::byte* const word = state->core.plain_word(from, kBytes, isa::Role::Read);
  if (word == nullptr || (from.memory == Memory::GM && !state->core.waiter->skip_read(word))) return false;
  ++state->instructions;
  std::memcpy(&value, word, kBytes);
  std::atomic_thread_fence(std::memory_order_acquire);
  return true;
}

template <int kBytes>
[[gnu::always_inline]] inline bool try_store(const isa::Address& to, Dtype dtype, Bits value) {
  KernelState* const state = state_on_this_stack();
  if (state == nullptr || state->crash.is_unwinding() || !isa::kWholeBytes.contains(dtype)) return false;
  std::byte* const word = state->core.plain_word(to, kBytes, isa::Role::Write);
  if (word == nullptr) return false;
  ++state->instructions;  // Only observers need `changes`.
  if (to.memory == Memory::GM) state->core.waiter->has_published();
  std::atomic_thread_fence(std::memory_order_release);
  std::memcpy(word, &value, kBytes);
  return true;
}

/// Held loads keep accesses off the short path, so a scalar loop soon runs them.
void flush_now_and_then() {
  const KernelState& state = kernel_state();
  if (state.instructions % 61 == 60) state.core.ai_core().held_gm_loads().flush_all();
}

template <class Start>
[[gnu::noinline]] Bits issue_load(Start start, int64_t offset, Dtype dtype, Here here) {
  flush_now_and_then();
  return issue(isa::ScalarLoad{dtype, address_of(start, offset)}, here);
}

template <class Start>
[[gnu::noinline]] void issue_store(Start start, int64_t offset, Dtype dtype, Bits value, Here here) {
  flush_now_and_then();
  issue(isa::ScalarStore{dtype, address_of(start, offset), wrap(dtype, value)}, here);
}

/// What bounds depend on.
isa::Address in_gm(const GmPointer& start, int64_t offset) {
  return isa::Address{.offset = start.address.offset, .buffer = start.address.buffer} + offset;
}

}  // namespace

template <int kBytes>
[[gnu::flatten]] Bits load_element(const GmPointer& start, int64_t offset, Dtype dtype, Here here) {
  if (Bits value = 0; start.is_inside && try_load<kBytes>(in_gm(start, offset), dtype, value)) [[likely]]
    return value;
  return issue_load<const GmPointer&>(start, offset, dtype, here);
}

template <int kBytes>
[[gnu::flatten]] Bits load_element(ElementPlace place, int64_t offset, Here here) {
  if (Bits value = 0; try_load<kBytes>(address_of(place, offset), place.dtype, value)) [[likely]]
    return value;
  return issue_load(place, offset, place.dtype, here);
}

template <int kBytes>
[[gnu::flatten]] void store_element(const GmPointer& start, int64_t offset, Dtype dtype, Bits value, Here here) {
  if (start.is_inside && try_store<kBytes>(in_gm(start, offset), dtype, value)) [[likely]]
    return;
  issue_store<const GmPointer&>(start, offset, dtype, value, here);
}

template <int kBytes>
[[gnu::flatten]] void store_element(ElementPlace place, int64_t offset, Bits value, Here here) {
  if (try_store<kBytes>(address_of(place, offset), place.dtype, value)) [[likely]]
    return;
  issue_store(place, offset, place.dtype, value, here);
}

template Bits load_element<1>(const GmPointer&, int64_t, Dtype, Here);
template Bits load_element<1>(ElementPlace, int64_t, Here);
template void store_element<1>(const GmPointer&, int64_t, Dtype, Bits, Here);
template void store_element<1>(ElementPlace, int64_t, Bits, Here);
template Bits load_element<2>(const GmPointer&, int64_t, Dtype, Here);
template Bits load_element<2>(ElementPlace, int64_t, Here);
template void store_element<2>(const GmPointer&, int64_t, Dtype, Bits, Here);
template void store_element<2>(ElementPlace, int64_t, Bits, Here);
template Bits load_element<4>(const GmPointer&, int64_t, Dtype, Here);
template Bits load_element<4>(ElementPlace, int64_t, Here);
template void store_element<4>(const GmPointer&, int64_t, Dtype, Bits, Here);
template void store_element<4>(ElementPlace, int64_t, Bits, Here);
template Bits load_element<8>(const GmPointer&, int64_t, Dtype, Here);
template Bits load_element<8>(ElementPlace, int64_t, Here);
template void store_element<8>(const GmPointer&, int64_t, Dtype, Bits, Here);
template void store_element<8>(ElementPlace, int64_t, Bits, Here);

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
