#include "ascendc/buffers.h"

#include <algorithm>
#include <bit>
#include <exception>
#include <limits>
#include <utility>

#include "ascendc/cube_proxy.h"
#include "ascendc/kernel_state.h"
#include "base/text.h"
#include "machine/launch_state.h"
#include "machine/value_watcher.h"
#include "simd/lookahead.h"

namespace ascsim::ascendc {
namespace {

using isa::CoreKind;
using isa::Pipe;

/// On A2's cube core, `TPipe` reserves this many ids from M to MTE1, and sets their flags.
constexpr int kPresetIds = 3;

/// Tells the observers of the scalar work that the vendor's code would do here.
void count_call(RuntimeCall call, int64_t times = 1) {
  Core& core = kernel_state().core;
  if (core.is_observed()) core.count_runtime_call(call, times);
}

/// The host's memory would be idle during the calls between two long tiles, so each asks for a little of the next one.
void begin_queue_call(int64_t buffer_bytes) {
  constexpr int64_t kLongTileBytes = 8 << 10;
  constexpr int kSteps = 16;
  count_call(RuntimeCall::QueueCall);
  if (buffer_bytes < kLongTileBytes) return;
  simd::Prefetcher prefetcher = simd::Lookahead::of_this_thread().prefetcher(kSteps);
  for (int step = 0; step < kSteps; ++step) prefetcher.step();
}

bool presets_flags(const KernelState& state) {
  return state.identity.is_cube && !has(state.identity.arch, cap::kMutexes);
}

/// The cube core may come to a client's copies and products long after the client has freed their buffer in L1.
ValueWatcher* watcher_of(Memory memory) {
  KernelState& state = kernel_state();
  return memory == Memory::L1 && state.cube_proxy != nullptr ? nullptr : state.core.value_watcher();
}

bool is_own(const KernelState& state, Event event) { return isa::has_event(state.core.kind(), event.from, event.to); }

/// Whether the vendor declares the event although no core has flags for it. A wait for it acts as a barrier.
bool is_drain(Event event) {
  return event.from == event.to || (event.to == Pipe::S && (event.from == Pipe::M || event.from == Pipe::Fix));
}

/// An event of the other kind of core is skipped. An event that no core has is issued, so that it is refused.
bool should_issue(const KernelState& state, Event event) {
  const CoreKind other = state.identity.is_cube ? CoreKind::Vector : CoreKind::Cube;
  return is_own(state, event) || !(is_drain(event) || isa::has_event(other, event.from, event.to));
}

void finish_release(KernelState& state, Event event, int id, Here here) {
  EventIds& ids = state.events(event.from, event.to);
  wait_flag(event, id, here);
  ids.releases[id].is_pending = false;
  ids.reserved &= ~(1U << id);
}

void finish_releases(KernelState& state, Here here, const auto& is_chosen) {
  for (int pair = 0; pair < isa::kPipeCount * isa::kPipeCount; ++pair) {
    const Event event{static_cast<Pipe>(pair / isa::kPipeCount), static_cast<Pipe>(pair % isa::kPipeCount)};
    const EventIds& ids = state.events(event.from, event.to);
    for (int id = 0; id < isa::kEventIds && ids.reserved != 0; ++id) {
      if (ids.releases[id].is_pending && is_chosen(ids.releases[id])) finish_release(state, event, id, here);
    }
  }
}

int64_t padded_size(Memory memory, int64_t buffers, int64_t bytes, Here here) {
  require_range("the number of buffers", buffers, 1, kMaxBuffers, here);
  require_range("the size of a buffer", bytes, 0, std::numeric_limits<uint32_t>::max(), here);
  return round_up(bytes, memory == Memory::BT ? info(memory).alignment : isa::kBlockBytes);
}

isa::Address buffer_at(Memory memory, int64_t start, int64_t bytes) {
  return {.offset = start,
          .memory = memory,
          .tensor_start = static_cast<int32_t>(start),
          .tensor_bytes = static_cast<int32_t>(bytes)};
}

void require_inside(Memory memory, int64_t start, int64_t bytes, Here here) {
  if (start >= 0 && bytes >= 0 && bytes <= allocatable_bytes(memory) - start) return;
  fail(here, "local-overflow", "the queue's buffer of {} bytes at byte {} is not inside its memory",
       "check its start and its size", bytes, start);
}

[[noreturn]] void refuse_overflow(const KernelState& state, Memory memory, Here here) {
  const Chip& chip = *state.core.launch().chip;
  Diagnostic overflow{
      here, "local-overflow",
      cat("the buffers in ", memory, " need ", format_bytes(state.tops[static_cast<int>(memory)]), ", but it holds ",
          format_bytes(allocatable_bytes(memory)), " on ", chip.name),
      "use smaller tiles or fewer buffers; if the last ones are never used, run with --allow local-overflow"};
  note_allocations(overflow, state, memory);
  throw DeviceError(overflow);
}

}  // namespace

void note_allocations(Diagnostic& overflow, const KernelState& state, Memory memory) {
  for (const Allocation& allocation : state.allocations) {
    if (allocation.memory != memory) continue;
    overflow.notes.push_back({allocation.where, cat(allocation.buffers, " x ", format_bytes(allocation.bytes_each))});
  }
}

// Flags

void set_flag(Event event, int64_t id, Here here) {
  const KernelState& state = kernel_state();
  if (should_issue(state, event)) return issue(isa::SetFlag{event.from, event.to, id}, here);
  if (event.from == Pipe::V && event.to == Pipe::V && !state.identity.is_cube &&
      !has(state.identity.arch, cap::kVectorToVectorFlag)) {
    remark(here, false, "illegal-sync", "this chip has no flag from V to V, and a kernel that used one has hung",
           "remove the pair: this chip orders vector calls by itself");
  }
}

void wait_flag(Event event, int64_t id, Here here) {
  const KernelState& state = kernel_state();
  if (should_issue(state, event)) return issue(isa::WaitFlag{event.from, event.to, id}, here);
  // The vendor's table gives a cube core no flag to the scalar unit, but its page on atomics orders cube cores by them.
  const bool is_cube_alone = state.identity.is_cube && state.identity.vectors_per_block == 0;
  if ((is_drain(event) || (is_cube_alone && event.to == Pipe::S)) && isa::has_pipe(state.core.kind(), event.from)) {
    pipe_barrier(event.to == Pipe::S ? Pipe::All : event.to, here);
  }
}

void pipe_barrier(Pipe pipe, Here here) {
  if (pipe == Pipe::All || isa::has_pipe(kernel_state().core.kind(), pipe)) issue(isa::Barrier{pipe}, here);
}

void finish_scalar_stores() {
  if (ValueWatcher* watcher = kernel_state().core.value_watcher()) watcher->finish_scalar_stores();
}

void drop_copy_cache() {
  if (ValueWatcher* watcher = kernel_state().core.value_watcher()) watcher->drop_copy_cache();
}

void order_pipes(isa::Pipe from, isa::Pipe to, Here here) {
  const int id = free_event_id({from, to}, here);
  set_flag({from, to}, id, here);
  wait_flag({from, to}, id, here);
}

int free_event_id(Event event, Here here) {
  KernelState& state = kernel_state();
  const EventIds& ids = state.events(event.from, event.to);
  if (ids.reserved != 0xff) return std::countr_one(ids.reserved);
  const std::string message = cat("all 8 event ids from ", event.from, " to ", event.to, " are in use");
  const char* hint = "use fewer buffers at this position, or call FreeAllEvent() on a queue that is done";
  const auto* release = std::ranges::find_if(ids.releases, &EventIds::Release::is_pending);
  if (release == std::end(ids.releases)) fail(here, "event-id-clash", message.c_str(), hint);
  // Waiting early for a freed buffer keeps the results right. The 950's queues use mutexes, and have no such limit.
  if (!has(state.identity.arch, cap::kMutexes)) remark(here, true, "event-id-clash", message.c_str(), hint);
  const auto id = static_cast<int>(release - std::begin(ids.releases));
  finish_release(state, event, id, here);
  return id;
}

int reserve_event_id(Event event, Here here) {
  const int id = free_event_id(event, here);
  kernel_state().events(event.from, event.to).reserved |= 1U << id;
  return id;
}

void release_event_id(Event event, int64_t id, Here here) {
  require_range("the event id", id, 0, isa::kEventIds - 1, here);
  kernel_state().events(event.from, event.to).reserved &= ~(1U << id);
}

// The pipe

void open_pipe(void* pipe, Here here) {
  KernelState& state = kernel_state();
  if (state.pipe != nullptr && state.pipe != pipe) {
    remark(here, true, "queue-misuse", "another TPipe is still alive", "call Destroy() on it first");
  }
  close_pipe(state.pipe, false, here);
  state.pipe = pipe;
  for (int preset = 0; preset < kPresetIds && presets_flags(state); ++preset) {
    set_flag({Pipe::M, Pipe::Mte1}, reserve_event_id({Pipe::M, Pipe::Mte1}, here), here);
  }
}

void reset_pipe(Here here) {
  KernelState& state = kernel_state();
  finish_releases(state, here, [](const EventIds::Release&) { return true; });
  std::ranges::fill(state.tops, 0);
  state.allocations.clear();
  for (auto& row : state.event_ids) {
    for (EventIds& ids : row) ids.reserved = 0;
  }
  if (state.pipe != nullptr && presets_flags(state))
    state.events(Pipe::M, Pipe::Mte1).reserved = (1U << kPresetIds) - 1;
}

void close_pipe(const void* pipe, bool with_barrier, Here here) {
  KernelState& state = kernel_state();
  if (pipe == nullptr || state.pipe != pipe || std::uncaught_exceptions() > 0) return;
  state.pipe = nullptr;
  reset_pipe(here);
  for (int id = 0; id < kPresetIds && presets_flags(state); ++id) wait_flag({Pipe::M, Pipe::Mte1}, id, here);
  if (with_barrier) pipe_barrier(Pipe::All, here);
}

void* open_pipe() { return kernel_state().pipe; }

int64_t allocatable_bytes(Memory memory) {
  // The fixpipe buffer has more parts than the one for scales, and libraries allocate all of them at once.
  constexpr int64_t kAllFixpipeParts = 16 << 10;
  return memory == Memory::FB ? kAllFixpipeParts : kernel_state().core.launch().chip->addressable(memory);
}

isa::Address take_from_pipe(Memory memory, int64_t buffers, int64_t bytes, Here here) {
  KernelState& state = kernel_state();
  const int64_t each = padded_size(memory, buffers, bytes, here);
  count_call(RuntimeCall::BufferSetUp, buffers);
  int64_t& top = state.tops[static_cast<int>(memory)];
  const FreeBytes room = bytes_beside_arrays(memory);
  const int64_t start = std::max(top, room.start);
  top = start + buffers * each;
  state.allocations.push_back({here, memory, buffers, each});
  // The chip faults only when a buffer that does not fit is used, and that still stops if the code is allowed.
  const bool may_overflow = top <= isa::kMax31 && state.core.state().is_allowed("local-overflow");
  if (top > room.end && !may_overflow) refuse_overflow(state, memory, here);
  int64_t total = 0;
  for (const Allocation& allocation : state.allocations) total += allocation.buffers;
  if (total > kMaxBuffers) {
    fail(here, "queue-misuse", "this makes {} buffers, but a TPipe has at most {}", "cut one TBuf into several tensors",
         total, kMaxBuffers);
  }
  if (memory != Memory::L1 || state.cube_proxy == nullptr) return buffer_at(memory, start, each);
  return buffer_at(memory, state.cube_proxy->place_in_l1(start, buffers * each, here), each);
}

isa::Scratch stack_space(Memory memory) {
  const KernelState& state = kernel_state();
  if (state.pipe == nullptr) return {};
  const FreeBytes room = bytes_beside_arrays(memory);
  const int64_t top = std::max(state.tops[static_cast<int>(memory)], room.start);
  // On A2 the library keeps the last bytes of UB for its messages.
  const int64_t kept = memory == Memory::UB ? ByArch{128, 0}[state.identity.arch] : 0;
  const int64_t bytes = std::max<int64_t>(std::min(capacity(memory) - kept, room.end) - top, 0);
  return {buffer_at(memory, top, bytes), bytes};
}

isa::Address cut_view(const isa::Address& start, int64_t bytes) {
  const int64_t rounded = round_up(bytes, isa::kBlockBytes);
  const bool is_whole = start.offset == start.tensor_start && rounded == start.tensor_bytes;
  if (bytes <= 0 || is_whole || start.offset < 0 || bytes > INT32_MAX / 2 - start.offset) return start;
  isa::Address view = buffer_at(start.memory, start.offset, rounded);
  view.buffer = isa::kViewBuffer;
  if (ValueWatcher* watcher = kernel_state().core.value_watcher()) watcher->cut(view, start);
  return view;
}

// Pools

isa::Address BufferPool::take(int64_t buffers, int64_t bytes, Here here) {
  const int64_t each = padded_size(memory_, buffers, bytes, here);
  const int64_t start = std::exchange(top_, top_ + buffers * each);
  if (top_ > end_) {
    fail(here, "local-overflow",
         cat("the buffers need {} bytes of ", memory_, ", but only {} are there for them").c_str(),
         "use smaller tiles or fewer buffers", top_ - start_, end_ - start_);
  }
  return buffer_at(memory_, start, each);
}

void BufferPool::reset(Here here) {
  finish_releases(kernel_state(), here, [&](const EventIds::Release& release) {
    return release.memory == memory_ && release.start >= start_ && release.start < end_;
  });
  top_ = start_;
}

BufferPool BufferPool::shared(int64_t bytes, Here here) const {
  require_range("the size of a pool that shares another", bytes, 0, end_ - start_, here);
  return {memory_, start_, bytes};
}

// Queues

// NOLINTNEXTLINE(bugprone-exception-escape): only a kernel can have buffers in use, and there `remark` cannot fail.
Queue::~Queue() {
  if (KernelState* state = running_kernel()) std::erase(state->queues, this);
  const auto in_use = std::count_if(slots_, slots_ + count_, [](const Slot& slot) { return slot.use != Use::Free; });
  if (in_use == 0 || std::uncaught_exceptions() > 0) return;
  remark(last_use_, false, "queue-misuse", "{} of this queue's buffers are never freed", "call FreeTensor on each",
         in_use);
}

void Queue::assign(const isa::Address& first, int64_t count, Event filled) {
  std::vector<Queue*>& queues = kernel_state().queues;
  if (std::ranges::count(queues, this) == 0) queues.push_back(this);
  memory_ = first.memory;
  filled_ = filled;
  count_ = static_cast<int>(count);
  next_ = head_ = queued_ = 0;
  for (int slot = 0; slot < count_; ++slot) {
    slots_[slot] = {};
    extents_[slot] = {static_cast<int32_t>(first.tensor_start + int64_t{slot} * first.tensor_bytes),
                      first.tensor_bytes};
  }
}

void Queue::place(int64_t slot, int64_t start, int64_t bytes, Here here) {
  require_range("the index of a buffer", slot, 0, count_ - 1, here);
  require_inside(memory_, start, bytes, here);
  extents_[slot] = {static_cast<int32_t>(start), static_cast<int32_t>(bytes)};
}

isa::Address Queue::address_of(int slot) const {
  return buffer_at(memory_, extents_[slot].start, extents_[slot].bytes);
}

int Queue::slot_of(const isa::Address& buffer, Use expected, Here here) const {
  bool is_known = false;
  for (int slot = 0; slot < count_ && buffer.memory == memory_; ++slot) {
    if (extents_[slot].start != buffer.tensor_start || extents_[slot].bytes != buffer.tensor_bytes) continue;
    if (slots_[slot].use == expected) return slot;
    is_known = true;
  }
  if (!is_known)
    fail(here, "queue-misuse", "the tensor is not a buffer of this queue", "use the queue that allocated it");
  fail(
      here, "queue-misuse",
      expected == Use::Queued ? "the tensor is not in the queue" : "the tensor is already freed, or still in the queue",
      "take each buffer through AllocTensor, EnQue, DeQue and FreeTensor once, in that order");
}

bool Queue::has_free_buffer() const {
  return std::any_of(slots_, slots_ + count_, [](const Slot& slot) { return slot.use == Use::Free; });
}

void Queue::wait_for_release(int slot, Here here) {
  const int id = std::exchange(slots_[slot].id, -1);
  if (id < 0) return;
  KernelState& state = kernel_state();
  const Event event = slots_[slot].event;
  const EventIds::Release& release = state.events(event.from, event.to).releases[id];
  const bool is_still_ours =
      release.is_pending && release.memory == memory_ && release.start == address_of(slot).offset;
  if (is_still_ours) finish_release(state, event, id, here);
}

isa::Address Queue::allocate(Here here) {
  begin_queue_call(extents_[0].bytes);
  if (count_ == 0) fail(here, "queue-misuse", "the queue has no buffers", "call InitBuffer on it first");
  for (int tried = 0; tried < count_; ++tried) {
    const int slot = std::exchange(next_, next_ + 1 == count_ ? 0 : next_ + 1);
    if (slots_[slot].use != Use::Free) continue;
    // `InitStartBufHandle` alone gives the buffers any size.
    require_inside(memory_, extents_[slot].start, extents_[slot].bytes, here);
    wait_for_release(slot, here);
    slots_[slot].use = Use::Held;
    last_use_ = here;
    ++kernel_state().changes;
    if (ValueWatcher* watcher = watcher_of(memory_)) watcher->allocate(address_of(slot));
    return address_of(slot);
  }
  fail(here, "queue-misuse", "all {} buffers of the queue are in use, so the chip would wait for ever",
       "free one with FreeTensor first, or give InitBuffer more", count_);
}

void Queue::enqueue(const Buffer& buffer, Event filled, int depth, Here here) {
  begin_queue_call(extents_[0].bytes);
  const int slot = slot_of(buffer.address, Use::Held, here);
  if (depth > 0 && queued_ == depth) {
    fail(here, "queue-misuse", "the queue is full: its depth is {}", "call DeQue first, or raise the depth", depth);
  }
  slots_[slot] = {Use::Queued, -1, filled, buffer.tag};
  if (depth > 0) order_[(head_ + queued_++) % kMaxBuffers] = slot;
  if (filled.is_none()) return;
  slots_[slot].id = static_cast<int8_t>(reserve_event_id(filled, here));
  set_flag(filled, slots_[slot].id, here);
}

void Queue::take_out(int slot, Here here) {
  begin_queue_call(extents_[0].bytes);
  slots_[slot].use = Use::Held;
  const int id = std::exchange(slots_[slot].id, -1);
  if (id < 0) return;
  wait_flag(slots_[slot].event, id, here);
  release_event_id(slots_[slot].event, id, here);
}

Queue::Buffer Queue::dequeue(Here here) {
  if (queued_ == 0) fail(here, "queue-misuse", "the queue is empty", "call EnQue before DeQue");
  const int slot = order_[std::exchange(head_, (head_ + 1) % kMaxBuffers)];
  --queued_;
  take_out(slot, here);
  return {address_of(slot), slots_[slot].tag};
}

void Queue::dequeue(const isa::Address& buffer, Here here) { take_out(slot_of(buffer, Use::Queued, here), here); }

void Queue::free(const isa::Address& buffer, Here here) {
  const auto holds_it = [&](const Queue* queue) {
    for (int slot = 0; slot < queue->count_ && queue->memory_ == buffer.memory; ++slot) {
      const auto [start, bytes] = queue->extents_[slot];
      if (start == buffer.tensor_start && bytes == buffer.tensor_bytes) return true;
    }
    return false;
  };
  // On the chip the state is the buffer's own, so any queue between the same pipes frees it.
  for (Queue* owner : holds_it(this) ? std::span<Queue*>() : std::span(kernel_state().queues)) {
    if (!holds_it(owner) || owner->filled_.from != filled_.from || owner->filled_.to != filled_.to) continue;
    remark(here, false, "queue-misuse", "the tensor is a buffer of another queue", "use the queue that allocated it");
    return owner->free(buffer, here);
  }
  begin_queue_call(extents_[0].bytes);
  const int slot = slot_of(buffer, Use::Held, here);
  const Event released = filled_.reversed();
  slots_[slot] = {Use::Free, -1, released};
  ++kernel_state().changes;
  if (ValueWatcher* watcher = watcher_of(memory_)) watcher->release(address_of(slot), here);
  if (released.is_none()) return;
  const int id = reserve_event_id(released, here);
  slots_[slot].id = static_cast<int8_t>(id);
  kernel_state().events(released.from, released.to).releases[id] = {true, memory_, buffer.tensor_start};
  set_flag(released, id, here);
}

void Queue::wait_for_releases(Here here) {
  for (int slot = 0; slot < count_; ++slot) {
    if (slots_[slot].use == Use::Free) wait_for_release(slot, here);
  }
}

}  // namespace ascsim::ascendc
