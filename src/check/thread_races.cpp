#include "check/thread_races.h"

#include <bit>

#include "base/text.h"

namespace ascsim::check {

void ThreadRaces::begin(CoreState& state, const ThreadBlock& block) {
  state_ = &state;
  block_ = &block;
  lines_.clear();
  stored_areas_ = 0;
  now_ = 1;
  warps_.fill({});
  threads_.assign(block.threads(), {});
}

void ThreadRaces::met(int warp, uint32_t lanes) {
  ++now_;
  for (; lanes != 0; lanes &= lanes - 1) threads_[warp * kWarpSize + std::countr_zero(lanes)].met = now_;
}

void ThreadRaces::fenced(int thread) { threads_[thread].fenced = warps_[thread / kWarpSize].fenced = ++now_; }

void ThreadRaces::accessed(const ThreadAccess& access) {
  const bool is_store = access.role != isa::Role::Read, is_sync = is_synchronising(access);
  if (is_sync) {
    Warp& warp = warps_[access.thread / kWarpSize];
    if (is_store) warp.signalled = ++now_;
    if (!is_store || access.order == ThreadAccess::Order::Atomic) warp.acquired = ++now_;
  }

  uint64_t area = 0;
  int64_t low = access.offset;
  if (access.is_global()) {
    const int index = state_->context.area_of(access.buffer);
    if (is_store) stored_areas_ |= uint64_t{1} << index % 64;
    // A block may read gigabytes. Past this many lines it is trusted not to write to what it has only read so far.
    constexpr size_t kMostLinesRead = 4096;
    const bool is_input = (stored_areas_ >> index % 64 & 1) == 0;
    if (is_input && (lines_.entries().size() > kMostLinesRead || !state_->context.area(index).is_written)) return;
    area = static_cast<uint64_t>(index + 1) << 40;
    low += state_->context.shift(access.buffer);
  }

  constexpr int64_t kLineBytes = LineTable<Line>::kLineBytes;
  Mark mark{now_, access.site, access.thread, 0, is_sync, access.order == ThreadAccess::Order::Coherent};
  for (int64_t at = low, end = low + access.bytes; at < end;) {
    const int64_t bytes = std::min(4 - at % 4, end - at);
    mark.bytes = static_cast<uint8_t>(((1U << bytes) - 1) << at % 4);
    std::optional<uint32_t> value;
    if (access.bytes <= 8)
      value =
          static_cast<uint32_t>((access.value >> 8 * (at - low) & ((uint64_t{1} << 8 * bytes) - 1)) << 8 * (at % 4));
    touch(lines_[area | at / kLineBytes][at % kLineBytes / 4], mark, access, value);
    at += bytes;
  }
}

void ThreadRaces::touch(Word& word, const Mark& mark, const ThreadAccess& access, std::optional<uint32_t> value) {
  if (access.role == isa::Role::Read) {
    if (conflict(word.store, true, mark)) report(word.store, true, access);
    if (word.loads[0].thread != mark.thread) word.loads[1] = word.loads[0];
    word.loads[0] = mark;
    return;
  }
  // Many threads may set one flag, or all compute one shared value and then use it.
  const bool changes_nothing = access.role == isa::Role::Write && word.store.bytes == mark.bytes && value == word.value;
  if (!changes_nothing) {
    if (conflict(word.store, true, mark)) report(word.store, true, access);
    for (const Mark& load : word.loads) {
      if (conflict(load, false, mark)) report(load, false, access);
    }
  }
  word.store = mark;
  word.value = value.value_or(~word.value);
}

bool ThreadRaces::conflict(const Mark& earlier, bool was_store, const Mark& now) const {
  if ((earlier.bytes & now.bytes) == 0 || earlier.thread == now.thread) return false;
  if (earlier.is_synchronising && now.is_synchronising) return false;
  const Warp &theirs = warps_[earlier.thread / kWarpSize], &own = warps_[now.thread / kWarpSize];
  if (&theirs == &own) {
    // The lanes run in step, and the compiler moves no access across a volatile one or a fence.
    const Thread &other = threads_[earlier.thread], &self = threads_[now.thread];
    if (earlier.is_coherent || now.is_coherent || std::min(other.met, self.met) > earlier.epoch) return false;
    if (other.fenced > earlier.epoch && self.fenced != 0) return false;
  }
  const Epoch released = was_store ? theirs.fenced : std::max(theirs.fenced, theirs.signalled);
  return released <= earlier.epoch || own.acquired <= earlier.epoch;
}

void ThreadRaces::report(const Mark& earlier, bool was_store, const ThreadAccess& access) {
  struct Side {
    SourceLocation where;
    int thread;
    bool is_store;
  } first{block_->line_of(earlier.site), earlier.thread, was_store},
      second{block_->line_of(access.site), access.thread, access.role != isa::Role::Read};
  // One pair of lines is one finding, whichever of them ran first.
  if (first.is_store == second.is_store ? first.where.line > second.where.line : second.is_store)
    std::swap(first, second);
  state_->findings.report({"thread-race", second.where, first.where}, [&] {
    const int64_t low = access.offset + (access.is_global() ? state_->context.shift(access.buffer) : 0);
    return Message{
        cat("thread ", second.thread, second.is_store ? " writes " : " reads ",
            state_->context.name(access.address().memory, access.buffer, {low, low + access.bytes}), ", which thread ",
            first.thread, " writes, and nothing orders the two", state_->core.place()),
        "put asc_syncthreads() between the two, or use an atomic; a flag needs asc_threadfence() before it is set",
        {{first.where, cat("thread ", first.thread, " writes here")}}};
  });
}

}  // namespace ascsim::check
