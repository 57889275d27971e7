#include "check/sync.h"

#include <algorithm>

#include "base/text.h"

namespace ascsim::check {
namespace {

using isa::Pipe;

auto same_flag(const auto& flag) {
  return [&flag](const auto& raised) {
    return raised.flag.from == flag.from && raised.flag.to == flag.to && raised.flag.id == flag.id;
  };
}

std::string name(const isa::SetFlag& flag) { return cat("flag ", flag.id, " from ", flag.from, " to ", flag.to); }

}  // namespace

bool Sync::is_small_copy_of_words() const {
  const auto* copy = step_.as<isa::Copy>();
  const auto* padded = step_.as<isa::CopyPad>();
  if ((copy == nullptr && padded == nullptr) || !is_word(copy != nullptr ? copy->dtype : padded->dtype)) return false;
  const Span bytes = step_.shared->region.hull;
  return bytes.high - bytes.low <= (step_.shared->writes() ? isa::kBlockBytes : kLargestPoll);
}

std::vector<Time> Sync::pending() const {
  std::vector<Time> times;
  times.reserve(raised_.size() + mutexes_.size());
  for (const Raised& raised : raised_) times.push_back(raised.done.own[step_.pipe]);
  for (const auto& [id, done] : mutexes_) times.push_back(done.own[step_.pipe]);
  return times;
}

void Sync::before() {
  PipeOrder& order = step_.order;
  if (last_posted_ != nullptr && (step_.pipe != Pipe::S || step_.touches.empty())) last_posted_.reset();
  if (const auto* flag = step_.as<isa::SetFlag>()) return set(*flag);
  if (const auto* flag = step_.as<isa::WaitFlag>()) return wait(*flag);
  if (const auto* barrier = step_.as<isa::Barrier>()) return order.barrier(barrier->on);
  if (const auto* flush = step_.as<isa::FlushDataCache>()) return cache_.flush(*flush);
  if (const auto* mutex = step_.as<isa::MutexOp>()) {
    if (mutex->locks) return order.acquire(mutex->on, mutexes_[mutex->id]);
    mutexes_[mutex->id] = order.release(mutex->on);
  } else if (const auto* flag = step_.as<isa::CrossCoreSet>()) {
    cross_core_.set(order, *flag, step_.where);
    cache_.next_epoch();
  } else if (step_.shared != nullptr) {
    poll_.reset();
    touch_gm(*step_.shared);
  } else if (poll_ && step_.as<isa::ScalarLoad>() != nullptr && !step_.touches[0].is_global()) {
    races_.mark_poll(poll_->area);
    order.acquire(Pipe::S, {.peers = poll_->news});
    poll_.reset();
  }
}

/// A signal is posted before the store that others can see, and read after the load.
void Sync::touch_gm(const Touch& touch) {
  if (step_.pipe != Pipe::S) {
    cache_.note_direct(touch);
    if (!touch.writes() || !may_signal()) return;
    post(touch);
    return cache_.next_epoch();
  }
  if (const auto* store = step_.as<isa::ScalarStore>()) {
    const bool is_signal = is_word(store->dtype);
    if (is_signal) post(touch);
    if (!store->bypass_cache) return cache_.access(touch, store->value, is_signal);
    cache_.bypass(touch, store->value, is_signal);
    last_posted_.reset();
  } else if (step_.as<isa::ScalarAtomic>() != nullptr) {
    last_posted_.reset();
    post(touch);
    last_posted_.reset();
  }
}

void Sync::hear(const isa::CrossCoreWait& wait) {
  const Pipe held = step_.core.arch() == Arch::C220 ? Pipe::S : wait.before;
  step_.order.acquire(held, {.peers = cross_core_.take(step_.order.core(), wait)});
}

void Sync::read_gm(const Touch& touch) {
  if (step_.pipe != Pipe::S) {
    if (!touch.writes() && may_signal()) poll_ = {touch.place, read(touch)};
    return;
  }
  const auto* load = step_.as<isa::ScalarLoad>();
  const bool is_cached = load != nullptr && !load->bypass_cache, may_poll = load == nullptr || is_word(load->dtype);
  const bool is_poll = may_poll && (!is_cached || cache_.is_flushed(touch));
  // A read that could have come from the cache is judged without what it learns, and so the same on every run.
  if (!is_poll) is_cached ? cache_.access(touch, 0, false) : cache_.bypass(touch, 0, false);
  if (const PeersPtr news = may_poll ? read(touch) : nullptr) {
    step_.order.acquire(Pipe::S, {.peers = news});
    last_posted_.reset();
  }
  if (is_poll) is_cached ? cache_.access(touch, 0, true) : cache_.bypass(touch, 0, true);
}

void Sync::post(const Touch& touch) {
  if (last_posted_ == nullptr)
    last_posted_ = step_.order.signal(step_.pipe, step_.where).for_launch(step_.order.core());
  mailboxes_.post(touch.place, touch.region.hull, last_posted_, step_.order.core());
  if (step_.pipe != Pipe::S) last_posted_.reset();
}

PeersPtr Sync::read(const Touch& touch) { return mailboxes_.read(touch.place, touch.region.hull, step_.order.core()); }

Sync::Wait& Sync::last_wait(const auto& flag) {
  if (last_waits_.empty()) last_waits_.resize(size_t{isa::kPipeCount} * isa::kPipeCount * isa::kEventIds);
  return last_waits_[(static_cast<int>(flag.from) * isa::kPipeCount + static_cast<int>(flag.to)) * isa::kEventIds +
                     flag.id];
}

/// The vendor's queues take an id again as soon as its wait is issued, so Ascend C may. Our compiler promises more.
void Sync::check_last_wait(const isa::SetFlag& flag) {
  const Wait& last = last_wait(flag);
  if (step_.order.known(flag.from).own[flag.to] >= last.time) return;
  step_.findings.report({"event-id-clash", step_.where, last.where}, [&] {
    return Words{cat(name(flag), " may be set again before its last wait has passed", step_.core.place()),
                 "this is a bug in the compiler's flags; please report it",
                 {{last.where, "that wait is here"}}};
  });
}

void Sync::set(const isa::SetFlag& flag) {
  if (step_.is_asc2()) check_last_wait(flag);
  if (const auto first = std::ranges::find_if(raised_, same_flag(flag)); first != raised_.end()) {
    const SourceLocation first_where = first->where;
    step_.findings.report({"event-id-clash", step_.where, first_where}, [&] {
      return Words{
          cat(name(flag), " is set again before its wait; a flag is one bit, so a wait takes the wrong set or hangs",
              step_.core.place()),
          "give each handshake that is under way its own id, for instance from AllocEventID",
          {{first_where, "it is first set here"}}};
    });
    // The later set stands for both, but for the number of waits.
    constexpr int64_t kMostKept = 8;
    if (std::ranges::count_if(raised_, same_flag(flag)) == kMostKept) raised_.erase(first);
  }
  raised_.emplace_back(flag, step_.where, step_.order);
}

void Sync::wait(const isa::WaitFlag& flag) {
  const auto first = std::ranges::find_if(raised_, same_flag(flag));
  if (first == raised_.end()) return;
  step_.order.acquire(flag.to, first->done);
  raised_.erase(first);
  if (step_.is_asc2()) last_wait(flag) = {step_.order.now(), step_.where};
}

std::vector<Record> Sync::finish() {
  for (const Raised& raised : raised_) {
    step_.findings.report({"flag-left-set", raised.where}, [&] {
      return Words{cat("the kernel ends with ", name(raised.flag),
                       " still set, so a wait in the next kernel passes too early", step_.core.place()),
                   "wait for every set, the last ones after the loop"};
    });
  }
  return cache_.finish();
}

}  // namespace ascsim::check
