#include "ascendc/simt/threads.h"

#include <atomic>
#include <cmath>
#include <cstring>

#include "ascendc/kernel_state.h"
#include "ascendc/simt/block.h"
#include "ascendc/simt/limits.h"
#include "ascendc/simt/warp.h"
#include "base/float_codec.h"
#include "base/text.h"
#include "machine/launch_state.h"

namespace ascsim::ascendc::simt {
namespace {

using Order = ThreadAccess::Order;

Block& running_block(Here here) {
  Block* const block = kernel_state().threads;
  if (block == nullptr) {
    fail(here, "unsupported", "this call works only in a SIMT thread",
         "start the function with asc_vf_call and a dim3, or build the kernel with --enable-simt");
  }
  return *block;
}

/// Gives the old word and the new one.
template <class Word>
std::pair<uint64_t, uint64_t> update_word(volatile void* address, bool is_shared, const auto& change) {
  Word& word = *static_cast<Word*>(const_cast<void*>(address));
  Word old = std::atomic_ref(word).load(std::memory_order_acquire);
  while (true) {
    const auto next = static_cast<Word>(change(old));
    if (!is_shared) word = next;
    if (!is_shared || next == old || std::atomic_ref(word).compare_exchange_weak(old, next)) return {old, next};
  }
}

/// The scalar unit has only some of the operations. It makes the others of compare-and-swap.
uint64_t update_as_scalar(AtomicOp op, Dtype dtype, int64_t bytes, const volatile void* word, uint64_t value,
                          uint64_t expected, FunctionRef<uint64_t(uint64_t)> change, Here here) {
  using Op = isa::ScalarAtomic::Op;
  const isa::Address address = locate(const_cast<const void*>(word));
  const Dtype raw = bytes == 8 ? Dtype::U64 : bytes == 4 ? Dtype::U32 : dtype;
  const auto scalar = [&](Op scalar_op, Dtype as, uint64_t operand, uint64_t compared) -> uint64_t {
    const isa::ScalarAtomic atomic{scalar_op, as, address, wrap(as, static_cast<Bits>(operand)),
                                   static_cast<Bits>(compared)};
    return wrap(raw, issue(atomic, here));
  };
  if (op == AtomicOp::Add || op == AtomicOp::Max || op == AtomicOp::Min)
    return scalar(op == AtomicOp::Add ? Op::Add : op == AtomicOp::Max ? Op::Max : Op::Min, dtype, value, 0);
  if (op == AtomicOp::Exchange) return scalar(Op::Exchange, raw, value, 0);
  if (op == AtomicOp::CompareExchange) return scalar(Op::CompareExchange, raw, value, expected);
  for (uint64_t guess = 0;;) {
    const uint64_t old = scalar(Op::CompareExchange, raw, change(guess), guess);
    if (std::exchange(guess, old) == old) return old;
  }
}

double round_whole(double value, Rounding rounding) {
  switch (rounding) {
    case Rounding::NearestEven:
      return std::nearbyint(value);
    case Rounding::Floor:
      return std::floor(value);
    case Rounding::Ceil:
      return std::ceil(value);
    case Rounding::NearestAway:
      return std::round(value);
    default:
      return std::trunc(value);
  }
}

/// Of a conversion to a float. One that does not narrow the range follows the core's mode alone.
Saturation saturation_of(Dtype to, Dtype from, bool asks_to_saturate) {
  if (bit_width(to) > 16 || !is_in_kernel()) return Saturation::Off;
  const Modes& state = modes();
  const bool narrows = bit_width(to) < bit_width(from) || (to == Dtype::F16 && from == Dtype::BF16);
  if (!(narrows && state.casts_choose_saturation ? asks_to_saturate : state.saturates)) return Saturation::Off;
  return kFp8.contains(to) && state.keeps_fp8_nan() ? Saturation::KeepsNan : Saturation::On;
}

}  // namespace

int64_t volume(Dim3 size) {
  constexpr uint64_t kHuge = uint64_t{1} << 32;
  return static_cast<int64_t>(std::min(std::min(uint64_t{size.x} * size.y, kHuge) * size.z, kHuge));
}

std::optional<std::string> refuse_block(Dim3 threads) {
  if (volume(threads) >= 1 && volume(threads) <= kMaxThreads) return std::nullopt;
  return cat("a block of ", threads.x, " x ", threads.y, " x ", threads.z, " threads must have 1 to ", kMaxThreads);
}

std::optional<std::string> refuse_shared_memory(const Chip& chip, int64_t bytes) {
  const int64_t most = chip.capacity(Memory::UB) - kLeastDataCacheBytes;
  if (bytes >= 0 && bytes <= most) return std::nullopt;
  return cat("a block asks for ", bytes, " bytes of UB, but the threads' cache of GM leaves it ", most);
}

void run(Dim3 threads, Row row, const void* closure, Here here) {
  KernelState& state = kernel_state();
  if (state.identity.is_cube) return;
  if (state.threads != nullptr)
    fail(here, "unsupported", "a thread cannot start threads", "call the function directly");
  if (const std::optional<std::string> problem = refuse_block(threads))
    fail(here, "launch-invalid", problem->c_str(), "let each thread loop over several elements");
  if (state.threads_owner == nullptr) state.threads_owner = std::make_shared<Recycled<Block>>();
  ++state.changes;
  (*state.threads_owner)->run(state, threads, row, closure, here);
}

KernelBlock kernel_block() {
  const KernelState& state = kernel_state();
  return {state.thread_launch->threads, {{}, state.kernel.where.file, state.kernel.where.line}};
}

void barrier(Here here) { running_block(here).wait_at_barrier(0, 0, 0, here); }

uint64_t meet_in_tile(uint32_t threads, uint64_t value, int32_t source, Here here) {
  return running_block(here).wait_at_barrier(threads, value, source, here);
}

void fence(bool is_device_wide, Here here) {
  Block& block = running_block(here);
  if (block.memory().is_observed())
    block.memory().notify([&](ThreadObserver& observer) { observer.fenced(block.current(), is_device_wide); });
  if (is_device_wide) std::atomic_thread_fence(std::memory_order_acq_rel);
  block.take_turn();
  block.poll();
}

void pause() {
  if (Block* block = kernel_state().threads) block->poll();
}

uint64_t across_warp(WarpOp op, Dtype dtype, uint64_t value, uint32_t source, Here here) {
  return running_block(here).wait_for_warp({op, dtype, static_cast<int32_t>(source % kWarpSize), value}, here);
}

uint64_t update(AtomicOp op, Dtype dtype, int count, volatile void* word, uint64_t value, uint64_t expected,
                Here here) {
  const int64_t bytes = count * byte_width(dtype);
  const auto change = [&](uint64_t old) {
    if (op == AtomicOp::CompareExchange) return old == expected ? value : old;
    if (count == 1) return updated(op, dtype, old, value);
    return updated(op, dtype, old & 0xffff, value & 0xffff) | updated(op, dtype, old >> 16, value >> 16) << 16;
  };
  KernelState& state = kernel_state();
  if (state.threads == nullptr) return update_as_scalar(op, dtype, bytes, word, value, expected, change, here);

  Block& block = *state.threads;
  const ThreadMemory::Place* place =
      block.access(word, bytes, op == AtomicOp::Exchange ? isa::Role::Write : isa::Role::Update, Order::Atomic,
                   __builtin_return_address(0), [&] { return SourceLocation(here); });
  const bool is_global = place == nullptr || place->buffer >= 0;
  if (!is_global && bytes == 8) fail(here, "unsupported", "UB has no 64-bit atomics", "use 32 bits, or a word in GM");
  if (reinterpret_cast<uintptr_t>(word) % bytes != 0) {
    fail(here, "unsupported", "the address of this atomic is not a multiple of its {} bytes", "align the word", bytes);
  }
  // Another core may read the word at once, so the checker must know by then that it is defined.
  if (is_global && op == AtomicOp::Exchange) block.memory().notify([](ThreadObserver&) {});

  // Only a kernel that is not all SIMT can have the atomics of other units, which take this lock.
  std::unique_lock<std::mutex> lock;
  if (is_global && !block.is_whole_kernel())
    lock = std::unique_lock(state.core.state().lock_for(static_cast<const std::byte*>(const_cast<void*>(word))));
  const auto [old, next] = bytes == 2   ? update_word<uint16_t>(word, is_global, change)
                           : bytes == 4 ? update_word<uint32_t>(word, is_global, change)
                                        : update_word<uint64_t>(word, is_global, change);
  lock = {};
  old == next ? block.poll(word) : block.publish();
  return old;
}

void load_coherent(void* to, const volatile void* from, int bytes, Here here) {
  Block& block = running_block(here);
  block.poll(from);
  block.access(from, bytes, isa::Role::Read, Order::Coherent, __builtin_return_address(0),
               [&] { return SourceLocation(here); });
  std::memcpy(to, const_cast<const void*>(from), bytes);
}

void store_coherent(volatile void* to, const void* from, int bytes, Here here) {
  running_block(here).access(to, bytes, isa::Role::Write, Order::Coherent, __builtin_return_address(0),
                             [&] { return SourceLocation(here); });
  std::memcpy(const_cast<void*>(to), from, bytes);
}

uintptr_t start_of(Space space) {
  if (space == Space::Stack) return reinterpret_cast<uintptr_t>(&StackHeader::here());
  return space == Space::Ub ? host_address({.memory = Memory::UB}) : 0;
}

Space space_of(const volatile void* pointer) {
  if (Fiber::share_a_stack(pointer, __builtin_frame_address(0))) return Space::Stack;
  const HostRange ub{start_of(Space::Ub), static_cast<uintptr_t>(capacity(Memory::UB))};
  return ub.contains(pointer) ? Space::Ub : Space::Global;
}

Bits convert(Dtype to, Dtype from, Bits value, Rounding rounding, bool asks_to_saturate) {
  if (!is_float(to)) return from_double(to, round_whole(to_double(from, value), rounding));
  if (!is_float(from)) value = integer_to_float(to, from, value, rounding);
  if (to == from) value = from_double(to, round_whole(to_double(from, value), rounding));
  return round_float(to, is_float(from) ? from : to, value, rounding, saturation_of(to, from, asks_to_saturate));
}

Bits fused_multiply_add(Dtype dtype, float a, float b, float c) {
  // The product is exact. Rounding the sum to odd makes the second rounding give what one rounding would.
  const double product = double{a} * b, sum = product + c, part = sum - product;
  const double error = (product - (sum - part)) + (c - part);
  const bool must_move = std::isfinite(sum) && error != 0 && (std::bit_cast<uint64_t>(sum) & 1) == 0;
  return from_double(dtype, must_move ? std::nextafter(sum, std::copysign(HUGE_VAL, error)) : sum);
}

}  // namespace ascsim::ascendc::simt
