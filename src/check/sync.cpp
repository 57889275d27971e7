#include "check/sync.h"

#include <algorithm>

#include "base/text.h"

namespace ascsim::check {
namespace {

using isa::Pipe;

auto same_flag(const auto& flag) {
  return [&flag](const auto& pending) {
    return pending.flag.from == flag.from && pending.flag.to == flag.to && pending.flag.id == flag.id;
  };
}

std::string name(const isa::SetFlag& flag) { return cat("flag ", flag.id, " from ", flag.from, " to ", flag.to); }

}  // namespace

bool Sync::is_small_copy_of_words() const {
  const auto* copy = state_.as<isa::Copy>();
  const auto* padded = state_.as<isa::CopyPad>();
  if ((copy == nullptr && padded == nullptr) || !is_word(copy != nullptr ? copy->dtype : padded->dtype)) return false;
  const ByteRange bytes = state_.shared->footprint.hull;
  return bytes.high - bytes.low <= (state_.shared->writes() ? isa::kBlockBytes : kLargestPoll);
}

std::vector<Time> Sync::pending_times() const {
  std::vector<Time> times;
  times.reserve(pending_.size() + mutexes_.size());
  for (const PendingFlag& pending : pending_) times.push_back(pending.done.own[state_.pipe]);
  for (const auto& [id, done] : mutexes_) times.push_back(done.own[state_.pipe]);
  return times;
}

void Sync::before() {
  PipeOrder& order = state_.order;
  if (last_posted_ != nullptr && (state_.pipe != Pipe::S || state_.operands.empty())) last_posted_.reset();
  if (const auto* flag = state_.as<isa::SetFlag>()) return set(*flag);
  if (const auto* flag = state_.as<isa::WaitFlag>()) return wait(*flag);
  if (const auto* barrier = state_.as<isa::Barrier>()) {
    if (barrier->on == Pipe::All) finish_scalar_stores();
    return order.barrier(barrier->on);
  }
  if (const auto* flush = state_.as<isa::FlushDataCache>()) {
    finish_scalar_stores();
    return cache_.flush(*flush);
  }
  if (const auto* mutex = state_.as<isa::MutexOp>()) {
    if (mutex->locks) return order.acquire(mutex->on, mutexes_[mutex->id]);
    mutexes_[mutex->id] = order.release(mutex->on);
  } else if (const auto* flag = state_.as<isa::CrossCoreSet>()) {
    finish_scalar_stores();
    cross_core_.set(order, *flag, state_.where, state_.findings);
    cache_.next_epoch();
  } else if (state_.shared != nullptr) {
    poll_.reset();
    if (state_.shared->reads()) stores_.check_read(state_);
    access_gm(*state_.shared);
  } else if (poll_ && state_.as<isa::ScalarLoad>() != nullptr && !state_.operands[0].is_global()) {
    auto& poll = *poll_;
    races_.mark_poll(poll.read.place);
    note_poll(poll);
    order.acquire(Pipe::S, {.remote = poll.announced});
    poll_.reset();
  }
}

/// A signal is posted before its store runs, and read after the load has run, so a core that sees the value finds it.
void Sync::access_gm(const OperandAccess& operand) {
  if (state_.pipe != Pipe::S) {
    cache_.note_direct(operand);
    if (!operand.writes() || !may_signal()) return;
    post(operand);
    return cache_.next_epoch();
  }
  if (const auto* store = state_.as<isa::ScalarStore>()) {
    const bool is_signal = is_word(store->dtype);
    if (store->bypass_cache) store_past_cache(operand);
    if (is_signal) post_scalar(operand.place, operand.footprint.hull, state_.where);
    if (!store->bypass_cache) return cache_.access(operand, store->value, is_signal);
    cache_.bypass(operand, store->value, is_signal);
    last_posted_.reset();
  } else if (state_.as<isa::ScalarAtomic>() != nullptr) {
    post(operand);
  }
}

void Sync::wait_across_cores(const isa::CrossCoreWait& wait) {
  const Pipe held = has(state_.core.arch(), cap::kCrossCoreWaitOnOnePipe) ? wait.before : Pipe::S;
  state_.order.acquire(held, {.remote = cross_core_.take(state_.order, wait)});
}

void Sync::read_gm(const OperandAccess& operand) {
  if (state_.pipe != Pipe::S) {
    if (!operand.writes() && may_signal()) poll_ = {operand, read(operand), state_.where, state_.call};
    return;
  }
  const auto* load = state_.as<isa::ScalarLoad>();
  const bool is_cached = load != nullptr && !load->bypass_cache, may_poll = load == nullptr || is_word(load->dtype);
  const bool is_poll = may_poll && (!is_cached || cache_.is_flushed(operand));
  // A read that could come from the cache is logged before it gains any order, so it is logged the same on every run.
  if (!is_poll) is_cached ? cache_.access(operand, 0, false) : cache_.bypass(operand, 0, false);
  if (may_poll) acquire_signals(operand, is_poll);
  if (is_poll) is_cached ? cache_.access(operand, 0, true) : cache_.bypass(operand, 0, true);
}

void Sync::acquire_signals(const OperandAccess& operand, bool is_poll) {
  const RemoteClocksPtr announced = read(operand);
  if (!operand.writes() && (is_poll || announced != nullptr))
    note_poll({operand, announced, state_.where, state_.call});
  if (announced == nullptr) return;
  state_.order.acquire(Pipe::S, {.remote = announced});
  last_posted_.reset();
}

/// A store past the cache is also posted as a signal, so an area with no signal has no such store.
bool Sync::may_find_signal(int area, ByteRange bytes, bool is_word) {
  if (!gm_signals_.may_have_any(area)) return false;
  if (!stores_.empty() && state_.order.known(Pipe::S).remote != nullptr) return true;
  return is_word && gm_signals_.read(area, bytes, state_.order.core()) != nullptr;
}

void Sync::note_poll(const Poll& poll) {
  const OperandAccess& read = poll.read;
  bool is_repeated = false;
  for (EmptyPoll& earlier : empty_polls_) {
    if (!earlier.read.footprint.hull.overlaps(read.footprint.hull)) continue;
    if (state_.context.area_of(earlier.read.buffer) == read.place) is_repeated = earlier.is_repeated = true;
  }
  constexpr size_t kMostKept = 64;
  if (is_repeated || poll.announced != nullptr || empty_polls_.size() == kMostKept) return;
  empty_polls_.push_back({{.footprint = read.footprint,
                           .where = poll.where,
                           .call = poll.call,
                           .time = state_.order.now(),
                           .buffer = read.start.buffer,
                           .core = state_.order.core(),
                           .pipe = Pipe::S,
                           .remote = state_.order.known(Pipe::S).remote,
                           .is_lone_read = true}});
}

void Sync::store_past_cache(const OperandAccess& operand) {
  const ScalarStores::Store store{operand.place, operand.footprint.hull, state_.where, state_.order.core(),
                                  state_.order.now()};
  if (unfinished_store_ && (unfinished_store_->area != store.area || unfinished_store_->bytes != store.bytes))
    stores_.add_overtaken(*unfinished_store_, store.where);
  unfinished_store_ = store;
}

void Sync::finish_scalar_stores() {
  if (std::exchange(unfinished_store_, std::nullopt)) stores_.finish(state_.order.core(), state_.order.now() - 1);
}

void Sync::post(const OperandAccess& operand) {
  const CoreId core = state_.order.core();
  gm_signals_.post(operand.place, operand.footprint.hull,
                   state_.order.signal(state_.pipe, state_.where).for_launch(core), core);
  last_posted_.reset();
}

void Sync::post_scalar(int area, ByteRange bytes, const SourceLocation& where) {
  const CoreId core = state_.order.core();
  if (last_posted_ == nullptr) last_posted_ = state_.order.signal(Pipe::S, where).for_launch(core);
  gm_signals_.post(area, bytes, last_posted_, core);
}

RemoteClocksPtr Sync::read(const OperandAccess& operand) {
  return gm_signals_.read(operand.place, operand.footprint.hull, state_.order.core());
}

Sync::Wait& Sync::last_wait(const auto& flag) {
  if (last_waits_.empty()) last_waits_.resize(size_t{isa::kPipeCount} * isa::kPipeCount * isa::kEventIds);
  return last_waits_[(static_cast<int>(flag.from) * isa::kPipeCount + static_cast<int>(flag.to)) * isa::kEventIds +
                     flag.id];
}

/// The vendor's queues reuse an id as soon as its wait is issued, so a kernel may too. Our compiler promises more: it
/// reuses an id only after the wait has passed.
void Sync::check_last_wait(const isa::SetFlag& flag) {
  const Wait& last = last_wait(flag);
  if (state_.order.known(flag.from).own[flag.to] >= last.time) return;
  state_.findings.report({"event-id-clash", state_.where, last.where}, [&] {
    return Message{cat(name(flag), " may be set again before its last wait has passed", state_.core.place()),
                   "this is a bug in the compiler's flags; please report it",
                   {{last.where, "that wait is here"}}};
  });
}

void Sync::set(const isa::SetFlag& flag) {
  if (state_.context.kernel().is_compiler_scheduled) check_last_wait(flag);
  if (const auto first = std::ranges::find_if(pending_, same_flag(flag)); first != pending_.end()) {
    const SourceLocation first_where = first->where;
    state_.findings.report({"event-id-clash", state_.where, first_where}, [&] {
      return Message{
          cat(name(flag), " is set again before its wait; a flag is one bit, so a wait takes the wrong set or hangs",
              state_.core.place()),
          "give each pending handshake its own id, for instance from AllocEventID",
          {{first_where, "it is first set here"}}};
    });
    // A later set orders all that an earlier one does, so the oldest can go if there are many.
    constexpr int64_t kMostKept = 8;
    if (std::ranges::count_if(pending_, same_flag(flag)) == kMostKept) pending_.erase(first);
  }
  pending_.emplace_back(flag, state_.where, state_.order);
}

void Sync::wait(const isa::WaitFlag& flag) {
  const auto first = std::ranges::find_if(pending_, same_flag(flag));
  if (first == pending_.end()) return;
  state_.order.acquire(flag.to, first->done);
  pending_.erase(first);
  if (state_.context.kernel().is_compiler_scheduled) last_wait(flag) = {state_.order.now(), state_.where};
}

ScalarAccesses Sync::finish() {
  for (const PendingFlag& pending : pending_) {
    state_.findings.report({"flag-left-set", pending.where}, [&] {
      return Message{cat("the kernel ends with ", name(pending.flag),
                         " still set, so a wait in the next kernel passes too early", state_.core.place()),
                     "wait for every set, the last ones after the loop"};
    });
  }
  ScalarAccesses accesses = cache_.finish();
  for (EmptyPoll& poll : empty_polls_) {
    if (!poll.is_repeated) accesses.records.push_back(std::move(poll.read));
  }
  return accesses;
}

}  // namespace ascsim::check
