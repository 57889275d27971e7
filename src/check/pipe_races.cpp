#include "check/pipe_races.h"

#include <algorithm>

#include "base/integer.h"
#include "base/text.h"

namespace ascsim::check {
namespace {

using isa::Pipe;

/// The vendor's compiler or the hardware sees to the vector unit.
bool keeps_own_order(const Step& step) {
  if (const auto* mmad = step.as<isa::Mmad>()) return follows_earlier_products(*mmad);
  return step.pipe == Pipe::V || step.pipe == Pipe::S;
}

std::string mend(const Step& step, Pipe from) {
  if (from == step.pipe) return cat("put PipeBarrier<PIPE_", from, ">() between the two");
  if (!isa::has_event(step.core.kind(), from, step.pipe)) {
    return "put PipeBarrier<PIPE_ALL>() between the two";
  }
  const std::string event = cat("<HardEvent::", from, '_', step.pipe, ">(id)");
  return cat("put SetFlag", event, " and WaitFlag", event, " between the two");
}

}  // namespace

History* PipeRaces::history_of(const Touch& touch) {
  if (!touch.is_global()) return &local_[touch.place];
  if (step_.shared == nullptr) return nullptr;
  if (touch.place >= std::ssize(global_)) global_.resize(touch.place + 1);
  return &global_[touch.place];
}

void PipeRaces::before(bool is_signal, FunctionRef<std::vector<Time>()> pending) {
  while (settle_newest_conflict()) {
  }
  log(is_signal, pending);
}

bool PipeRaces::settle_newest_conflict() {
  const Knowledge& known = step_.order.known(step_.pipe);
  const CoreId core = step_.order.core();
  const bool skips_own_pipe = keeps_own_order(step_);
  const auto counts = [&](const Record& other) {
    return other.atomic == isa::Atomic::None || other.atomic != step_.atomic;
  };
  const Touch* found_touch = nullptr;
  const Record* found = nullptr;
  for (const Touch& touch : step_.touches) {
    History* const history = history_of(touch);
    if (history == nullptr) continue;
    for (const History::Lane& lane : history->lanes()) {
      const bool is_own = lane.slot == core.slot;
      if (is_own && (lane.pipe == Pipe::S || (lane.pipe == step_.pipe && skips_own_pipe))) continue;
      const Time done =
          is_own ? known.own[lane.pipe] : clock_of({core.block, lane.slot}, known.peers, core.block)[lane.pipe];
      const auto look_in = [&](const Log& log) {
        const Record* earlier = log.newest(touch.region, done, counts);
        if (earlier != nullptr && (found == nullptr || found->time < earlier->time))
          found = earlier, found_touch = &touch;
      };
      look_in(lane.writes);
      if (touch.writes()) look_in(lane.reads);
    }
  }
  if (found != nullptr)
    settle({found_touch, *found, shared_bytes(found->region, found_touch->region).value_or(Span())});
  return found != nullptr;
}

/// A race is taken to be mended as its report says, so that one missing flag is one finding.
void PipeRaces::settle(const Conflict& conflict) {
  PipeOrder& order = step_.order;
  const Record& earlier = conflict.earlier;
  const Touch& touch = *conflict.touch;
  if (earlier.core != order.core()) {
    if (earlier.writes && touch.role == isa::Role::Write) {
      overtaken_ = conflict;
      overwritten_ = local_digest(touch);
    } else {
      report_across_cores(conflict, Severity::Error);
    }
    Knowledge done;
    done.own[earlier.pipe] = earlier.time;
    order.acquire(step_.pipe, {.peers = done.for_block(earlier.core)});
  } else if (is_automatic(conflict)) {
    order.await(step_.pipe, earlier.pipe, earlier.time);
  } else {
    const bool overtakes = earlier.pipe == step_.pipe && earlier.writes && touch.is_global() && touch.writes();
    overtakes ? void(overtaken_ = conflict) : report(conflict, Severity::Error);
    order.await(step_.pipe, earlier.pipe, order.now() - 1);
  }
}

void PipeRaces::log(bool is_signal, FunctionRef<std::vector<Time>()> pending) {
  const PipeOrder& order = step_.order;
  for (const Touch& touch : step_.touches) {
    const bool is_global = touch.is_global(), is_store = is_global && touch.writes();
    History* const history = history_of(touch);
    // Whatever this core issues later comes after the scalar unit's work, so only another core can race with that.
    if (history == nullptr || (step_.pipe == Pipe::S && (is_global || step_.scene.launch().mix.cubes == 0))) continue;
    step_.describe(touch, record_);
    record_.has_unit_flag = step_.has_unit_flag && touch.start.memory == Memory::L0C;
    record_.atomic = is_store ? step_.atomic : isa::Atomic::None;
    record_.is_signal = is_store && is_signal;
    record_.peers = is_global ? order.known(step_.pipe).peers : nullptr;
    record_.written = &touch == step_.global && touch.role == isa::Role::Write ? digest() : 0;

    Log& log = history->log_for(record_);
    if (!is_global && log.renew(record_)) continue;
    // Local memories are small, but a core can touch GM in more places than it pays to remember apart. All that a pipe
    // can still learn of past work is a time that one of them knows, or that is on its way.
    const auto cuts = [&] {
      if (!is_global) return std::vector<Time>();
      std::vector<Time> times = order.heard_of(step_.pipe);
      std::ranges::copy(pending(), std::back_inserter(times));
      times.push_back(last_pass_);
      return times;
    };
    if (log.is_untidy()) log.tidy(cuts);
    // A small read stays apart, as it may yet be marked as a poll.
    log.add(record_, is_signal ? order.now() : order.last_release(step_.pipe));
  }
}

/// On a vector core the vendor's compiler puts a flag before each scalar access that needs one, but for stores to GM.
bool PipeRaces::is_automatic(const Conflict& conflict) const {
  if (step_.pipe == Pipe::S) {
    return step_.core.kind() == isa::CoreKind::Vector && !(conflict.touch->is_global() && conflict.touch->writes());
  }
  return conflict.earlier.has_unit_flag && conflict.earlier.pipe != step_.pipe && step_.has_unit_flag;
}

void PipeRaces::judge_overtaking(const Conflict& conflict) {
  const Record& earlier = conflict.earlier;
  const Touch& touch = *conflict.touch;
  const auto severity = [](bool has_same_values) { return has_same_values ? Severity::Warning : Severity::Error; };
  if (touch.is_global()) {
    const bool is_repeat = earlier.region == touch.region && earlier.written == digest();
    report(conflict, severity(touch.role == isa::Role::Write && (is_repeat || step_.scene.survives(earlier))));
  } else {
    report_across_cores(conflict, severity(local_digest(touch) == overwritten_));
  }
}

void PipeRaces::mark_poll(int area) {
  const Record read{.core = step_.order.core(), .pipe = Pipe::Mte2};
  global_[area].log_for(read).last().is_signal = true;
}

void PipeRaces::report(const Conflict& conflict, Severity severity) {
  const Touch& touch = *conflict.touch;
  const Record& earlier = conflict.earlier;
  const bool crosses_passes = touch.is_global() && earlier.time <= last_pass_;
  const std::string_view code = crosses_passes               ? "parallel-dependence"
                                : earlier.pipe == step_.pipe ? "same-pipe-race"
                                                             : "pipe-race";
  step_.findings.report({code, step_.where, earlier.where, severity}, [&] {
    return Words{cat(step_.call, " on pipe ", step_.pipe, ' ', touch.verb(), ' ', step_.name(touch, conflict.bytes),
                     ", which ", earlier.call, " on pipe ", earlier.pipe, " may still be ",
                     earlier.writes ? "writing" : "reading", crosses_passes ? " for an earlier pass of the loop" : "",
                     severity == Severity::Warning ? ", with the same values" : "", step_.core.place()),
                 crosses_passes ? kOrderPassesHint : mend(step_, earlier.pipe),
                 {{earlier.where,
                   cat("this ", earlier.writes ? "write" : "read", " on pipe ", earlier.pipe, " is not waited for")}}};
  });
}

void PipeRaces::report_across_cores(const Conflict& conflict, Severity severity) {
  const Record& earlier = conflict.earlier;
  step_.findings.report({"cross-core-race", step_.where, earlier.where, severity}, [&] {
    return Words{
        cat(step_.call, " in ", step_.core.name(), ' ', conflict.touch->verb(), ' ',
            step_.name(*conflict.touch, conflict.bytes), ", which ", step_.scene.name(earlier.core), " may still be ",
            earlier.writes ? "writing" : "reading", severity == Severity::Warning ? ", with the same values" : ""),
        cat("put CrossCoreSetFlag on PIPE_", earlier.pipe, " after the one, and CrossCoreWaitFlag on PIPE_", step_.pipe,
            " before the other"),
        {{earlier.where, cat("this ", earlier.writes ? "write" : "read", " is not waited for")}}};
  });
}

Digest PipeRaces::local_digest(const Touch& touch) const {
  const std::byte* memory = step_.core.peek(touch.start) - touch.start.offset;
  Digest sum = 0;
  touch.region.for_each_run([&](Span run) { sum += digest_of(memory + run.low, run); });
  return sum;
}

/// Of the values that a store puts into GM. It is taken from their source, as a racing core may be changing GM.
Digest PipeRaces::digest() const {
  const Touch& source = step_.touches[0];
  const Touch& target = *step_.global;
  const std::byte* memory = step_.core.peek(source.start) - source.start.offset;
  Digest sum = 0;
  if (const auto* fixpipe = step_.as<isa::Fixpipe>()) {
    // It converts on the way, so its digest can match only that of another fixpipe.
    for (const Touch& touch : step_.touches) {
      if (touch.start.memory != Memory::L0C) continue;
      const int64_t start = source.start.offset;
      touch.region.for_each_run(
          [&](Span run) { sum += digest_of(memory + run.low, {run.low - start, run.high - start}); });
    }
    return sum + (fixpipe->relu ? 1 : 0) + 2 * static_cast<Digest>(fixpipe->scale);
  }
  const int64_t bytes = std::min(source.region.bytes, target.region.bytes);
  const auto piece = [&](const Region& region, int64_t index) {
    return region.hull.low + index * (region.rank == 0 ? bytes : region.axes[0].stride);
  };
  for (int64_t i = 0; i < target.region.runs() * target.region.bytes / bytes; ++i) {
    sum += digest_of(memory + piece(source.region, i), {piece(target.region, i), piece(target.region, i) + bytes});
  }
  return sum;
}

}  // namespace ascsim::check
