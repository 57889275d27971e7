#include "ascendc/simt/block.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "ascendc/kernel_state.h"
#include "ascendc/scalar_work.h"
#include "ascendc/simt/limits.h"
#include "ascendc/simt/switch.h"
#include "ascendc/simt/warp.h"
#include "base/text.h"
#include "machine/ai_core.h"
#include "machine/observer.h"
#include "machine/region.h"
#include "machine/sanitizers.h"

namespace ascsim::ascendc::simt {
namespace {

/// `switch_thread` calls the observers, and may report a fault.
constexpr size_t kSideStackBytes = size_t{96} << 10;
constexpr uint32_t kPollsPerTurn = 16;
/// Many samples are taken before the waiter would see a deadlock.
constexpr uint32_t kSpinsBetweenSamples = 4096, kAccessesInSample = 16;

constexpr uint32_t bit_of(int thread) { return uint32_t{1} << thread % kWarpSize; }

}  // namespace

bool Block::is_whole_kernel() const { return state_->thread_launch != nullptr; }

/// The hooks give only a size. But an access to an argument, of the size of its elements, has their type.
int Block::alignment_of(const ThreadAccess& access) const {
  for (int index = 0; access.is_global() && index < state_->kernel.parameter_count; ++index) {
    const Parameter& parameter = state_->kernel.parameters[index];
    if (parameter.kind != Parameter::Kind::Pointer || parameter.alignment == 0 || parameter.bytes != access.bytes)
      continue;
    const GlobalBuffer& buffer = state_->core.launch().buffers[access.buffer];
    const HostRange range{reinterpret_cast<uintptr_t>(buffer.data), static_cast<uintptr_t>(buffer.bytes)};
    if (range.contains(*static_cast<void**>(state_->arguments[index]))) return parameter.alignment;
  }
  return access.bytes & -access.bytes;
}

void Block::run(KernelState& state, Dim3 threads, Row row, const void* closure, Here here) {
  state_ = &state;
  header_ = &StackHeader::here();
  row_ = row;
  closure_ = closure;
  where_ = here;
  count_ = static_cast<int>(threads.x * threads.y * threads.z);
  warp_count_ = static_cast<int>(ceil_div(count_, kWarpSize));
  is_switching_ = has_progressed_ = has_warned_of_stack_ = false;
  last_poller_ = -1;
  lowest_polled_ = UINTPTR_MAX;
  highest_polled_ = 0;
  if (std::exchange(spins_, 0) >= kSpinsBetweenSamples) sampled_.clear();
  samples_due_ = 0;

  Registers& registers = header_->registers;
  const Identity& self = state.identity;
  const Dim3 grid = is_whole_kernel() ? state.thread_launch->grid : Dim3(self.blocks * self.vectors_per_block);
  const auto index = static_cast<uint32_t>(self.block * self.vectors_per_block + self.sub_block);
  Scope* const callers_scope = registers.scope;
  registers = {.thread_idx = {0, 0, 0},
               .block_dim = threads,
               .block_idx = {index % grid.x, index / grid.x % grid.y, index / grid.x / grid.y},
               .grid_dim = grid,
               .launch_bound = kDefaultLaunchBound};
  header_->math_calls = 0;
  header_->close_windows();

  Region& region = state.core.region();
  memory_.begin(state, region.begin({RegionKind::Simt, "a block of threads", here, count_}));
  for (const auto& observer : state.core.observers()) {
    if (ThreadObserver* watching = observer->begin_threads(*this)) memory_.add_observer(watching);
  }

  constexpr uintptr_t kOwnFrame = 4096;
  side_ = reinterpret_cast<std::byte*>((reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) - kOwnFrame) & ~63UL);
  top_ = side_ - kSideStackBytes;
  if (Fiber::is_nearly_full(top_) || !Fiber::share_a_stack(top_, side_)) throw_stack_overflow(state, here);
  state.threads = this;
  switch_stack(
      this,
      [](void* block, std::byte* stopped) {
        static_cast<Block*>(block)->caller_ = stopped;
        return prepare_stack(static_cast<Block*>(block)->top_, serve);
      },
      side_);
  state.threads = nullptr;

  header_->close_windows();
  registers.scope = callers_scope;
  registers.stop = 0;  // As `require_thread` tests.
  state.core.waiter->has_published();
  memory_.notify([&](ThreadObserver& observer) { observer.finish({.math_calls = header_->math_calls}); });
  region.end();
}

/// It and the last `stop` never return, so TSan must not record their calls.
[[gnu::no_sanitize_thread]] void Block::serve() {
  KernelState& state = kernel_state();
  Block& block = *state.threads;
  run_in_hook(state, [&] { block.is_switching_ ? block.row_(block.closure_) : block.run_rows(); });
  block.stop(Stop::End);
  __builtin_unreachable();
}

/// Until some thread has to wait. After that `switch_thread` starts each thread by itself.
void Block::run_rows() {
  Registers& registers = header_->registers;
  const Dim3 size = registers.block_dim;
  // The compiler may do once what all the threads of a call have in common, but the profiler must count it for each.
  const uint32_t together = BlockCounting::is_on() ? 1 : size.x;
  for (uint32_t row = 0; row < size.y * size.z && !is_switching_; ++row) {
    for (uint32_t x = 0; x < size.x && !is_switching_; x += together) {
      registers.thread_idx = {x, row % size.y, row / size.y};
      registers.stop = x + together;
      row_(closure_);
    }
    require_within_bound();
  }
}

void Block::require_within_bound() const {
  if (count_ <= launch_bound()) return;
  state_->threads = nullptr;  // No one thread is at fault.
  throw DeviceError({where_, "launch-invalid",
                     cat("a block has ", count_, " threads, but its function allows only ", launch_bound()),
                     cat("start fewer threads, or mark the function __launch_bounds__(", count_, ')')});
}

Note Block::describe_current() const {
  const Dim3 index = header_->registers.thread_idx;
  return {where_,
          cat("the thread is threadIdx (", index.x, ", ", index.y, ", ", index.z, ") of the block that starts here")};
}

const ThreadMemory::Place* Block::access(const volatile void* address, size_t bytes, isa::Role role,
                                         ThreadAccess::Order order, const void* code,
                                         FunctionRef<SourceLocation()> where) {
  if (samples_due_ > 0 && order == ThreadAccess::Order::Plain) [[unlikely]] {
    --samples_due_;
    has_progressed_ |= sampled_.insert(address).second;
  }
  const ThreadMemory::Place* place = memory_.find(address, bytes, role != isa::Role::Read, where);
  if (place == nullptr) {
    announce_access(*state_, const_cast<const void*>(address), bytes, role != isa::Role::Read, code);
  } else if (memory_.is_observed()) {
    memory_.record(*place, address, bytes, role, order, current(), code, where);
  }
  return place;
}

void Block::check_depth(const void* frame, FunctionRef<SourceLocation()> where) {
  // The host's frames are not the chip's, so only a clear excess counts.
  const int64_t depth = top_ - static_cast<const std::byte*>(frame);
  if (depth <= kThreadStackBytes + kEngineFrameBytes || std::exchange(has_warned_of_stack_, true)) return;
  const SourceLocation line = where();
  remark({{}, line.file, line.line}, false, "suspect-call",
         "a thread's variables and calls take more stack here than the {} bytes that the chip gives it by default",
         "use smaller local arrays, or raise simt_stack_size in the configuration of aclInit", kThreadStackBytes);
}

uint64_t Block::wait_at_barrier(uint32_t size, uint64_t value, int32_t source, const Here& here) {
  if (!is_switching_) begin_switching();
  Thread& self = threads_[current()];
  self.tile = size;
  self.request.source = source;
  self.request.value = value;
  self.where.file = here.file;
  self.where.line = here.line;
  stop(Stop::Barrier);
  return self.request.value;
}

uint64_t Block::wait_for_warp(Request request, Here here) {
  begin_switching();
  const int thread = current();
  Thread& self = threads_[thread];
  self.request = request;
  self.where = here;
  Scope* const innermost = header_->registers.scope;
  if (innermost != nullptr) ++innermost->position;
  std::vector<uint64_t>& path = paths_[thread];
  path.clear();
  for (const Scope* scope = innermost; scope != nullptr; scope = scope->outer) path.push_back(scope->position);
  std::ranges::reverse(path);
  stop(Stop::Warp);
  return self.request.value;
}

void Block::take_turn() {
  begin_switching();
  if (warps_[current() / kWarpSize].ready != 0) stop(Stop::Turn);
}

void Block::poll(const volatile void* address) {
  // A loop that moves on through memory is not stuck.
  const auto at = reinterpret_cast<uintptr_t>(address);
  if (at != 0 && (at < lowest_polled_ || at > highest_polled_)) {
    lowest_polled_ = std::min(lowest_polled_, at);
    highest_polled_ = std::max(highest_polled_, at);
    has_progressed_ = true;
  }
  const int thread = current();
  if (!is_switching_) {
    polls_ = std::exchange(last_poller_, thread) == thread ? polls_ + 1 : 0;
    if (polls_ < kPollsPerTurn) return;
    begin_switching();
  }
  if (++threads_[thread].polls % kPollsPerTurn == 0) stop(Stop::Spin);
}

void Block::begin_switching() {
  if (is_switching_) return;
  require_within_bound();
  is_switching_ = true;
  frames_used_ = 0;
  threads_.resize(count_);
  if (std::ssize(paths_) < count_) paths_.resize(count_);
  warps_.fill({});
  const Dim3 size = header_->registers.block_dim;
  Dim3 index = header_->registers.thread_idx;
  header_->registers.stop = index.x + 1;
  const int running = current();
  for (int thread = running; thread < count_; ++thread) {
    threads_[thread] = {.index = index};
    if (thread > running) warps_[thread / kWarpSize].ready |= bit_of(thread);
    if (++index.x < size.x) continue;
    index.x = 0;
    if (++index.y == size.y) index = {0, 0, index.z + 1};
  }
}

[[gnu::no_sanitize_thread]] void Block::stop(Stop reason) {
  reason_ = reason;
  switch_stack(
      this,
      [](void* argument, std::byte* stopped) {
        Block& block = *static_cast<Block*>(argument);
        try {
          return block.switch_thread(stopped);
        } catch (...) {
          block.state_->crash.error = std::current_exception();
        }
        abandon_kernel(*block.state_);
      },
      side_);
}

std::byte* Block::switch_thread(std::byte* stopped) {
  sanitizers::allow(stopped, top_ - stopped);  // Another thread's frames will take their place.
  if (!is_switching_) return caller_;
  const int thread = current();
  Warp& warp = warps_[thread / kWarpSize];
  switch (reason_) {
    case Stop::Turn:
      warp.ready |= bit_of(thread);
      break;
    case Stop::Spin:
      warp.spinning |= bit_of(thread);
      note_spin();
      break;
    case Stop::Warp:
      warp.at_operation |= bit_of(thread);
      break;
    case Stop::Barrier:
      warp.at_barrier |= bit_of(thread);
      break;
    case Stop::End:
      has_progressed_ = true;
      break;
  }
  if (reason_ != Stop::End) park(stopped);
  const int next = choose(thread);
  return next < 0 ? caller_ : resume(next);
}

/// The core yields from time to time, and the launch ends if no core can do anything but spin.
void Block::note_spin() {
  static constexpr std::byte kUnchanged{};
  // An atomic that changes nothing looks like a poll. But if plain accesses still reach new addresses, it is work.
  if (++spins_ % kSpinsBetweenSamples == 0) {
    header_->close_windows();
    samples_due_ = kAccessesInSample;
  }
  Waiter& waiter = *state_->core.waiter;
  if (std::exchange(has_progressed_, false)) waiter.has_published();
  waiter.has_read(&kUnchanged, 1, true, where_);
}

void Block::park(std::byte* stopped) {
  Thread& self = threads_[current()];
  self.scope = header_->registers.scope;
  self.saved_bytes = top_ - stopped;
  if (self.saved_bytes > self.room) {
    self.room = std::max(self.saved_bytes, 2 * self.room);
    self.saved_at = std::exchange(frames_used_, frames_used_ + self.room);
    if (frames_used_ > frames_.size()) frames_.resize(2 * frames_used_);
  }
  std::memcpy(frames_.data() + self.saved_at, stopped, self.saved_bytes);
}

std::byte* Block::resume(int thread) {
  const Thread& self = threads_[thread];
  warps_[thread / kWarpSize].ready &= ~bit_of(thread);
  Registers& registers = header_->registers;
  registers.thread_idx = self.index;
  registers.stop = self.index.x + 1;
  registers.scope = self.scope;
  if (self.saved_bytes == 0) return prepare_stack(top_, serve);
  return static_cast<std::byte*>(
      std::memcpy(top_ - self.saved_bytes, frames_.data() + self.saved_at, self.saved_bytes));
}

/// The next lane of the same warp if there is one, and else the next warp. -1 if all threads have ended.
int Block::choose(int after) {
  int index = after / kWarpSize;
  uint32_t later_lanes = ~uint32_t{1} << after % kWarpSize;
  for (int idle = 0; idle <= 2 * warp_count_; ++idle, later_lanes = 0) {
    Warp& warp = warps_[index];
    // A lane that spins may still be on its way to the operation that the others wait at.
    if (warp.ready == 0 && warp.spinning == 0 && warp.at_operation != 0) {
      do_warp_operation(index);
      later_lanes = 0;
    }
    if (warp.ready != 0) {
      const uint32_t later = warp.ready & later_lanes;
      return index * kWarpSize + std::countr_zero(later != 0 ? later : warp.ready);
    }
    if (++index == warp_count_) {
      index = 0;
      release_barriers();
    }
    warps_[index].ready |= std::exchange(warps_[index].spinning, 0);
  }
  const auto waiting = std::ranges::find_if(warps_, [](const Warp& warp) { return warp.at_barrier != 0; });
  if (waiting == warps_.end()) return -1;
  const auto thread = (waiting - warps_.begin()) * kWarpSize + std::countr_zero(waiting->at_barrier);
  state_->threads = nullptr;
  throw DeviceError({threads_[thread].where, "barrier-mismatch",
                     cat("thread ", thread, " waits here for threads that wait at the barrier of another group",
                         state_->core.place()),
                     "let all threads of a group reach its barriers in the same order"});
}

/// The lanes that are furthest behind go first, since the others may be waiting where their paths join again.
void Block::do_warp_operation(int warp) {
  const int first = warp * kWarpSize;
  const auto compare = [&](int a, int b) {
    const auto order = paths_[first + a] <=> paths_[first + b];
    const Thread &one = threads_[first + a], &other = threads_[first + b];
    return order != 0 ? order
                      : std::tie(one.where.line, one.request.op) <=> std::tie(other.where.line, other.request.op);
  };
  uint32_t lanes = 0;
  for (uint32_t rest = warps_[warp].at_operation; rest != 0; rest &= rest - 1) {
    const int lane = std::countr_zero(rest);
    const auto order = lanes == 0 ? std::strong_ordering::less : compare(lane, std::countr_zero(lanes));
    if (order <= 0) lanes = (order < 0 ? 0 : lanes) | bit_of(lane);
  }

  LaneValues values{};
  for (uint32_t rest = lanes; rest != 0; rest &= rest - 1)
    values[std::countr_zero(rest)] = threads_[first + std::countr_zero(rest)].request.value;
  const Request lead = threads_[first + std::countr_zero(lanes)].request;
  const uint64_t common = lead.op == WarpOp::Shuffle ? 0 : combine(lead.op, lead.dtype, values, lanes);
  for (uint32_t rest = lanes; rest != 0; rest &= rest - 1) {
    Request& request = threads_[first + std::countr_zero(rest)].request;
    request.value = lead.op == WarpOp::Shuffle ? read_lane(values, lanes, request.source) : common;
  }
  warps_[warp].at_operation &= ~lanes;
  warps_[warp].ready |= lanes;
  if (memory_.is_observed()) memory_.notify([&](ThreadObserver& observer) { observer.met(warp, lanes); });
}

/// Releases each barrier that all the threads of its group have reached, unless they have ended.
void Block::release_barriers() {
  for (int warp = 0; warp < warp_count_; ++warp) {
    if (warps_[warp].at_barrier == 0) continue;
    const uint32_t tile = threads_[warp * kWarpSize + std::countr_zero(warps_[warp].at_barrier)].tile;
    const int size = tile == 0 ? count_ : static_cast<int>(tile);
    const int first = warp * kWarpSize / size * size, end = std::min(first + size, count_);
    bool is_complete = true;
    for (int member = first / kWarpSize; is_complete && member * kWarpSize < end; ++member)
      is_complete = (warps_[member].ready | warps_[member].spinning | warps_[member].at_operation) == 0;
    for (int thread = first; is_complete && thread < end; ++thread)
      is_complete = !is_at_barrier(thread) || threads_[thread].tile == tile;
    if (is_complete) release_barrier(first, end - first);
  }
}

void Block::release_barrier(int first, int count) {
  if (memory_.is_observed()) {
    check_barrier(first, count);
    memory_.notify([](ThreadObserver& observer) { observer.passed_barrier(); });
  }
  int lead = first;
  while (!is_at_barrier(lead)) ++lead;
  if (threads_[lead].tile != 0) {
    uint64_t sum = 0;
    for (int thread = first; thread < first + count; ++thread)
      sum += is_at_barrier(thread) ? threads_[thread].request.value : 0;
    const int32_t source = threads_[lead].request.source;
    const bool has_source = source >= 0 && source < count && is_at_barrier(first + source);
    const uint64_t result = source < 0 ? sum : has_source ? threads_[first + source].request.value : kInactiveLane;
    for (int thread = first; thread < first + count; ++thread) threads_[thread].request.value = result;
  }
  for (int warp = first / kWarpSize; warp * kWarpSize < first + count; ++warp)
    warps_[warp].ready = std::exchange(warps_[warp].at_barrier, 0);
}

void Block::check_barrier(int first, int count) {
  int lead = first;
  while (!is_at_barrier(lead)) ++lead;
  const SourceLocation& here = threads_[lead].where;
  for (int thread = first; thread < first + count; ++thread) {
    if (is_at_barrier(thread) && is_same_line(threads_[thread].where, here)) continue;
    Diagnostic mismatch{here, "barrier-mismatch", cat("thread ", lead, " waits at this barrier, but thread ", thread),
                        "let every thread reach each barrier: guard the work with the condition, and not the barrier"};
    if (is_at_barrier(thread)) {
      mismatch.message += " waits at another";
      mismatch.notes.push_back({threads_[thread].where, cat("thread ", thread, " waits here")});
    } else {
      mismatch.message += " has ended";
    }
    mismatch.message += state_->core.place();
    return state_->core.remark(mismatch);
  }
}

}  // namespace ascsim::ascendc::simt
