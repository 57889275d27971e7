#include <atomic>
#include <cstring>

#include "base/text.h"
#include "machine/issue.h"
#include "machine/launch_state.h"
#include "simd/simd.h"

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

/// Under `run_blocks` one body drives all the cores of a block, so a condition that is false now stays false.
void wait_until(Context on, const auto& is_ready, Code code, const auto& reason, std::string_view hint) {
  if (is_ready()) return;
  if (on.core.waiter == nullptr) refuse(code, hint, on.core.name(), ' ', reason());
  on.core.waiter->wait_until(is_ready, code.name(), reason, on.where);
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

[[gnu::noinline]] static Bits execute(const ScalarAtomic& i, Context on) {
  using Op = ScalarAtomic::Op;
  std::byte* word = on[i.dst];
  const int64_t width = byte_width(i.dtype);
  Bits old = 0;
  bool has_changed = false;
  {
    const std::scoped_lock lock(on.core.state().lock_for(word));
    std::memcpy(&old, word, width);
    if (i.op == Op::Add || i.op == Op::Max || i.op == Op::Min) {
      const VectorOp op = i.op == Op::Add ? VectorOp::Add : i.op == Op::Max ? VectorOp::Max : VectorOp::Min;
      simd::elementwise(op, i.dtype, word, word, nullptr, ScalarSide::Right, i.value, 1);
    } else if (i.op == Op::Exchange || std::memcmp(&old, &i.expected, width) == 0) {
      std::memcpy(word, &i.value, width);
    }
    has_changed = std::memcmp(&old, word, width) != 0;
  }
  // A spin lock polls with updates that change nothing.
  if (Waiter* waiter = on.core.waiter)
    has_changed ? waiter->has_published() : waiter->has_read(word, width, true, on.where);
  return wrap(i.dtype, old);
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

static void execute(const MutexOp& i, Context on) {
  std::optional<Pipe>& holder = on.core.mutex_holder(i.id);
  if (i.locks && holder) {
    refuse("flag-deadlock", "unlock it first", "pipe ", i.on, " locks mutex ", i.id, ", which ", *holder,
           " still holds");
  }
  if (!i.locks && holder != i.on) {
    refuse("illegal-sync", "lock and unlock in pairs, on one pipe", "pipe ", i.on, " does not hold mutex ", i.id);
  }
  holder = i.locks ? std::optional(i.on) : std::nullopt;
}

[[gnu::noinline]] static void execute(const CrossCoreSet& i, Context on) {
  AiCore& ai_core = on.core.ai_core();
  wait_until(
      on, [&] { return ai_core.can_signal(on.core, i); }, "barrier-mismatch",
      [&] { return cat("sets cross-core flag ", i.id, " with ", kMaxPendingSignals, " signals already pending"); },
      "wait for each signal");
  if (i.mode == CrossCoreMode::AllOfKind) ai_core.held_gm_loads().flush_all();  // No other mode leaves the block.
  ai_core.signal(on.core, i);
  if (on.core.waiter != nullptr) on.core.waiter->has_published();
}

[[gnu::noinline]] static void execute(const CrossCoreWait& i, Context on) {
  if (i.mode == CrossCoreMode::Mailbox) return;
  AiCore& ai_core = on.core.ai_core();
  wait_until(
      on, [&] { return ai_core.pending(on.core, i) > 0; },
      ai_core.is_at_barrier(on.core, i) ? Code("barrier-mismatch") : Code("flag-deadlock"),
      [&] { return cat("waits for cross-core flag ", i.id); }, "set the flag on every core that takes part");
  ai_core.consume(on.core, i);
  if (on.core.waiter != nullptr) on.core.waiter->has_published();
}

template Bits Core::issue(const ScalarLoad&, const SourceLocation&);
template void Core::issue(const ScalarStore&, const SourceLocation&);
template Bits Core::issue(const ScalarAtomic&, const SourceLocation&);
template void Core::issue(const MutexOp&, const SourceLocation&);
template void Core::issue(const FlushDataCache&, const SourceLocation&);
template void Core::issue(const SetFlag&, const SourceLocation&);
template void Core::issue(const WaitFlag&, const SourceLocation&);
template void Core::issue(const Barrier&, const SourceLocation&);
template void Core::issue(const CrossCoreSet&, const SourceLocation&);
template void Core::issue(const CrossCoreWait&, const SourceLocation&);

}  // namespace ascsim
