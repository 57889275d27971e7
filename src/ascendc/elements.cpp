#include "ascendc/elements.h"

#include <atomic>
#include <cstring>

#include "ascendc/kernel_state.h"
#include "machine/ai_core.h"
#include "machine/observer.h"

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

/// In GM, only what bounds and the checker depend on.
isa::Address plain_address(const GmPointer& start, int64_t offset) {
  return isa::Address{.offset = start.address.offset, .buffer = start.address.buffer} + offset;
}

isa::Address plain_address(ElementPlace place, int64_t offset) { return address_of(place, offset); }

// The rest does what `issue` would, for an access that needs only its bounds checked. An observed one is listed in the
// observer's journal, or else offered to the observer. What is left is issued. A loop of such accesses alone is stopped
// by a hook. `Start` is a `const GmPointer&` or an `ElementPlace`. The line is passed in parts, because a `Here` that
// finds no registers is slow to copy.

/// After `state_on_this_stack` has found it.
[[gnu::always_inline]] inline KernelState& running_state() {
  return *static_cast<StackHeader*>(Fiber::header_of(__builtin_dwarf_cfa()))->state;
}

template <int kBytes>
std::byte* word_of(const KernelState& state, const isa::Address& address, Dtype dtype, isa::Role role) {
  return isa::kWholeBytes.contains(dtype) ? state.core.plain_word(address, kBytes, role) : nullptr;
}

template <int kBytes>
Bits read_word(const std::byte* word) {
  Bits value = 0;
  std::memcpy(&value, word, kBytes);
  std::atomic_thread_fence(std::memory_order_acquire);
  return value;
}

template <int kBytes>
void write_word(KernelState& state, Memory memory, std::byte* word, Bits value) {
  ++state.instructions;
  if (memory == Memory::GM) state.core.waiter->has_published();
  std::atomic_thread_fence(std::memory_order_release);
  std::memcpy(word, &value, kBytes);
}

/// Lists the access if the journal accepts it, and `is_ready` then agrees.
template <int kBytes>
bool try_list(const Core& core, ScalarOperand operand, int64_t offset, SourceLocation where, Bits value,
              const auto& is_ready) {
  ScalarJournal* const journal = core.scalar_journal();
  if (journal == nullptr || offset % kBytes != 0) return false;
  const size_t slot = ScalarWindow::slot_of(operand, where.line);
  if (!journal->accepts(slot, operand, offset, where) || !is_ready()) return false;
  journal->add({slot, offset, value});
  return true;
}

bool try_offer(Core& core, ScalarOperand operand, int64_t offset, SourceLocation where, Bits value) {
  CoreObserver* const observer = core.only_observer();
  return observer != nullptr && observer->take(operand, offset, where, value);
}

template <int kBytes>
bool try_load(KernelState& state, const isa::Address& from, Dtype dtype, Bits& value) {
  const std::byte* const word = word_of<kBytes>(state, from, dtype, isa::Role::Read);
  if (word == nullptr || (from.memory == Memory::GM && !state.core.waiter->skip_read(word))) return false;
  value = read_word<kBytes>(word);
  return true;
}

template <int kBytes>
bool try_observed_load(KernelState& state, const isa::Address& from, Dtype dtype, SourceLocation where, Bits& value) {
  const std::byte* const word = word_of<kBytes>(state, from, dtype, isa::Role::Read);
  if (word == nullptr) return false;
  // The load comes first, so that the observer finds every signal that the load has seen.
  value = read_word<kBytes>(word);
  const ScalarOperand operand = ScalarOperand::of(from, dtype, false);
  if (from.memory != Memory::GM) return try_offer(state.core, operand, from.offset, where, 0);
  const auto skips_waiter = [&] { return state.core.waiter->skip_read(word); };
  if (try_list<kBytes>(state.core, operand, from.offset, where, 0, skips_waiter)) return true;
  if (!try_offer(state.core, operand, from.offset, where, 0)) return false;
  if (!skips_waiter()) state.core.waiter->has_read(word, kBytes, false, {where.file, where.line});
  return true;
}

template <int kBytes, class Start>
[[gnu::noinline, gnu::flatten]] Bits load_observed(Start start, int64_t offset, Dtype dtype, const char* file,
                                                   int32_t line) {
  KernelState& state = running_state();
  Bits value = 0;
  if (!try_observed_load<kBytes>(state, plain_address(start, offset), dtype, {file, line}, value))
    return issue_load<Start>(start, offset, dtype, {{}, file, line});
  ++state.instructions;
  return value;
}

template <int kBytes, class Start>
[[gnu::noinline, gnu::flatten]] void store_observed(Start start, int64_t offset, Dtype dtype, Bits value,
                                                    const char* file, int32_t line) {
  KernelState& state = running_state();
  const isa::Address to = plain_address(start, offset);
  const ScalarOperand operand = ScalarOperand::of(to, dtype, true);
  std::byte* const word = word_of<kBytes>(state, to, dtype, isa::Role::Write);
  const auto is_listed = [&] {
    return to.memory == Memory::GM &&
           try_list<kBytes>(state.core, operand, to.offset, {file, line}, value, [] { return true; });
  };
  if (word == nullptr || !(is_listed() || try_offer(state.core, operand, to.offset, {file, line}, value)))
    return issue_store<Start>(start, offset, dtype, value, {{}, file, line});
  ++state.changes;
  write_word<kBytes>(state, to.memory, word, value);
}

template <int kBytes, class Start>
Bits load_scalar(Start start, int64_t offset, Dtype dtype, const Here& here) {
  if (KernelState* const state = state_on_this_stack()) [[likely]] {
    if (state->core.is_observed()) [[unlikely]]
      return load_observed<kBytes, Start>(start, offset, dtype, here.file, here.line);
    if (Bits value = 0; try_load<kBytes>(*state, plain_address(start, offset), dtype, value)) [[likely]] {
      ++state->instructions;
      return value;
    }
  }
  return issue_load<Start>(start, offset, dtype, here);
}

template <int kBytes, class Start>
void store_scalar(Start start, int64_t offset, Dtype dtype, Bits value, const Here& here) {
  if (KernelState* const state = state_on_this_stack(); state != nullptr && !state->crash.is_unwinding()) [[likely]] {
    if (state->core.is_observed()) [[unlikely]]
      return store_observed<kBytes, Start>(start, offset, dtype, value, here.file, here.line);
    const isa::Address to = plain_address(start, offset);
    if (std::byte* const word = word_of<kBytes>(*state, to, dtype, isa::Role::Write)) [[likely]]
      return write_word<kBytes>(*state, to.memory, word, value);
  }
  issue_store<Start>(start, offset, dtype, value, here);
}

}  // namespace

template <int kBytes>
[[gnu::flatten]] Bits load_element(const GmPointer& start, int64_t offset, Dtype dtype, Here here) {
  if (!start.is_inside) return issue_load<const GmPointer&>(start, offset, dtype, here);
  return load_scalar<kBytes, const GmPointer&>(start, offset, dtype, here);
}

template <int kBytes>
[[gnu::flatten]] Bits load_element(ElementPlace place, int64_t offset, Here here) {
  return load_scalar<kBytes>(place, offset, place.dtype, here);
}

template <int kBytes>
[[gnu::flatten]] void store_element(const GmPointer& start, int64_t offset, Dtype dtype, Bits value, Here here) {
  if (!start.is_inside) return issue_store<const GmPointer&>(start, offset, dtype, value, here);
  store_scalar<kBytes, const GmPointer&>(start, offset, dtype, value, here);
}

template <int kBytes>
[[gnu::flatten]] void store_element(ElementPlace place, int64_t offset, Bits value, Here here) {
  store_scalar<kBytes>(place, offset, place.dtype, value, here);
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
