#include <atomic>
#include <cstring>

#include "machine/issue.h"

namespace ascsim {

using namespace isa;

namespace {

/// Calls `visit` with an unsigned integer of the dtype's size, so that an access is one host instruction.
auto with_word(Dtype dtype, const auto& visit) {
  switch (byte_width(dtype)) {
    case 1:
      return visit(uint8_t{});
    case 2:
      return visit(uint16_t{});
    case 4:
      return visit(uint32_t{});
    default:
      return visit(uint64_t{});
  }
}

/// Under `run_blocks` one body drives all the cores of a block, so what is not ready now never will be.
void wait_until(Context on, const auto& is_ready, std::string_view code, const auto& reason, std::string_view hint) {
  if (is_ready()) return;
  if (on.core.waiter == nullptr) refuse(code, hint, on.core.name(), ' ', reason());
  on.core.waiter->wait_until(is_ready, code, reason, on.where);
}

}  // namespace

static Bits execute(const ScalarLoad& i, Context on) {
  const std::byte* from = on[i.src];
  if (on.core.waiter != nullptr && i.src.memory == Memory::GM) {
    on.core.waiter->has_read(from, byte_width(i.dtype), i.bypass_cache, on.where);
  }
  const Bits bits = with_word(i.dtype, [&](auto word) {
    std::memcpy(&word, from, sizeof word);
    return static_cast<Bits>(word);
  });
  std::atomic_thread_fence(std::memory_order_acquire);
  return wrap(i.dtype, bits);
}

static void execute(const ScalarStore& i, Context on) {
  std::atomic_thread_fence(std::memory_order_release);
  with_word(i.dtype, [&](auto word) {
    word = i.value;
    std::memcpy(on[i.dst], &word, sizeof word);
  });
  if (on.core.waiter != nullptr && i.dst.memory == Memory::GM) on.core.waiter->has_published();
}

/// The host's memory is coherent: only the observers model the cache.
static void execute(const FlushDataCache&, Context on) {
  if (on.core.waiter != nullptr) on.core.waiter->has_flushed();
}

static void execute(const SetFlag& i, Context on) {
  uint8_t& raised = on.core.raised(i.from, i.to, i.id);
  raised += raised < 255 ? 1 : 0;
}

static void execute(const WaitFlag& i, Context on) {
  uint8_t& raised = on.core.raised(i.from, i.to, i.id);
  if (raised == 0) {
    refuse("flag-deadlock", "set the flag first, for instance once before the loop", "pipe ", i.to, " waits for flag ",
           i.id, " from ", i.from,
           ", which has not been set. A set that comes later in the program, though legal on "
           "the chip, is not supported");
  }
  --raised;
}

static void execute(const Barrier&, Context) {}

[[gnu::noinline]] static void execute(const CrossCoreSet& i, Context on) {
  AiCore& ai_core = on.core.ai_core();
  wait_until(
      on, [&] { return ai_core.can_signal(on.core, i); }, "barrier-mismatch",
      [&] { return cat("sets cross-core flag ", i.id, " with ", kMaxPendingSignals, " signals already pending"); },
      "wait for each signal");
  ai_core.signal(on.core, i);
  if (on.core.waiter != nullptr) on.core.waiter->has_published();
}

[[gnu::noinline]] static void execute(const CrossCoreWait& i, Context on) {
  AiCore& ai_core = on.core.ai_core();
  wait_until(
      on, [&] { return ai_core.pending(on.core, i.id) > 0; },
      ai_core.is_at_barrier(on.core, i.id) ? "barrier-mismatch" : "flag-deadlock",
      [&] { return cat("waits for cross-core flag ", i.id); }, "set the flag on every core that takes part");
  ai_core.consume(on.core, i.id);
  if (on.core.waiter != nullptr) on.core.waiter->has_published();
}

template Bits Core::issue(const ScalarLoad&, const SourceLocation&);
template void Core::issue(const ScalarStore&, const SourceLocation&);
template void Core::issue(const FlushDataCache&, const SourceLocation&);
template void Core::issue(const SetFlag&, const SourceLocation&);
template void Core::issue(const WaitFlag&, const SourceLocation&);
template void Core::issue(const Barrier&, const SourceLocation&);
template void Core::issue(const CrossCoreSet&, const SourceLocation&);
template void Core::issue(const CrossCoreWait&, const SourceLocation&);

}  // namespace ascsim
