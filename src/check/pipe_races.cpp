#include "check/pipe_races.h"

#include <algorithm>

#include "base/text.h"
#include "platform/capabilities/hazards.h"

namespace ascsim::check {
namespace {

using isa::Pipe;

constexpr std::string_view kSameValues = ", with the same values", kNeverRead = "; nothing reads them afterwards";

/// Whether the vendor makes the instruction of several vector instructions, with barriers between them.
bool has_inner_barriers(const CoreState& state) {
  if (const auto* elementwise = state.as<isa::Elementwise>()) return info(elementwise->op).is_library;
  return state.instruction->visit([]<class Kind>(const Kind&) {
    return kIsOneOf<Kind, isa::ReduceAll, isa::Broadcast, isa::CumSum, isa::Reduce2d, isa::RmsNorm, isa::Softmax>;
  });
}

}  // namespace

PipeRaces::PipeRaces(CoreState& state, LocalHistories& local)
    : state_(state),
      local_(local),
      needs_vector_barriers_(!state.context.kernel().auto_sync && !has(state.core.arch(), cap::kVectorPipeKeepsOrder)) {
}

/// Whether the instruction follows the earlier work of its own pipe with no barrier in the kernel.
bool PipeRaces::keeps_own_order() const {
  if (const auto* mmad = state_.as<isa::Mmad>()) return follows_earlier_products(*mmad);
  return state_.pipe == Pipe::S || (state_.pipe == Pipe::V && !needs_vector_barriers_);
}

/// Whether the flags around this scalar access come from the vendor's compiler or from a library routine.
bool PipeRaces::has_automatic_flags() const {
  return call_start_ || (state_.context.kernel().auto_sync && !state_.is_raw);
}

bool PipeRaces::needs_flag(const OperandAccess& operand) const {
  return state_.pipe == Pipe::S && !operand.is_global() && operand.writes() && !has_automatic_flags();
}

/// A scalar access that needs no flag comes before all that this core issues later, so only the block's other cores can
/// race with it. Scalar accesses to GM are logged by the scalar cache.
bool PipeRaces::is_logged(const OperandAccess& operand) const {
  return state_.pipe != Pipe::S || needs_flag(operand) ||
         (!operand.is_global() && state_.context.launch().mix.cubes > 0);
}

/// The time up to which that pipe's work is done before the instruction starts.
Time PipeRaces::done_before(const History::PipeLogs& logs) const {
  const HappensBefore& known = state_.order.known(state_.pipe);
  const CoreId core = state_.order.core();
  if (logs.slot == core.slot) return known.own[logs.pipe];
  return clock_of({core.block, logs.slot}, known.remote, core.block)[logs.pipe];
}

ByteRange PipeRaces::ordered_window(ByteRange window) {
  const OperandAccess& operand = state_.operands[0];
  if (!operand.is_global() && !overwrites_.empty()) return {};
  History* const history = history_of(operand);
  if (history == nullptr) return window;
  const ByteRange own = operand.footprint.hull;
  int cuts_left = 8;
  const auto avoid = [&](const Log& log, Time done) {
    while (const Record* other = log.newest(ByteSet::of(window), done, [](const Record&) { return true; })) {
      if (window == own) return false;
      const ByteRange hull = other->footprint.hull;
      window = hull.overlaps(own) || --cuts_left < 0 ? own
               : hull.low < own.low                  ? ByteRange{hull.high, window.high}
                                                     : ByteRange{window.low, hull.low};
    }
    return true;
  };
  for (const History::PipeLogs& logs : history->pipes()) {
    if (logs.slot == state_.order.core().slot && logs.pipe == Pipe::S) continue;
    const Time done = done_before(logs);
    if (!avoid(logs.writes, done) || (operand.writes() && !avoid(logs.reads, done))) return {};
  }
  return window;
}

History* PipeRaces::history_of(const OperandAccess& operand) {
  if (!operand.is_global()) return operand.is_internal() ? nullptr : &local_[operand.place];
  if (state_.shared == nullptr) return nullptr;
  if (operand.place >= std::ssize(global_)) global_.resize(operand.place + 1);
  return &global_[operand.place];
}

void PipeRaces::before(bool is_signal, FunctionRef<std::vector<Time>()> pending) {
  if (!overwrites_.empty()) settle_overwrites();
  // The order that a conflict adds may also cover the overwrites that the same search has passed.
  for (const auto known = std::ssize(overwrites_); resolve_newest_conflict();)
    overwrites_.erase(overwrites_.begin() + known, overwrites_.end());
  log(is_signal, pending);
  if (needs_vector_barriers_ && has_inner_barriers(state_))
    state_.order.await(Pipe::V, Pipe::V, state_.order.now() - 1);
}

/// A routine has barriers of its own, so the vector work before it is done when it ends.
void PipeRaces::leave_call() {
  if (needs_vector_barriers_ && call_start_) state_.order.await(Pipe::V, Pipe::V, *call_start_);
  call_start_.reset();
}

/// Only in memory that no other core reads. When there are many, a further one is an error at once.
bool PipeRaces::is_overwrite(const OperandAccess& operand, const Record& earlier) const {
  constexpr size_t kMostPending = 64;
  const bool is_own_memory = (operand.start.memory == Memory::UB) == (state_.core.kind() == isa::CoreKind::Vector);
  return operand.role == isa::Role::Write && earlier.writes && !operand.is_global() && is_own_memory &&
         earlier.core == state_.order.core() && !is_automatic(operand, earlier) && overwrites_.size() < kMostPending;
}

void PipeRaces::settle_overwrites() {
  std::erase_if(overwrites_, [&](const Overwrite& race) {
    const ByteSet &first = race.earlier.footprint, &second = race.later.footprint;
    const ByteRange common{std::max(first.hull.low, second.hull.low), std::min(first.hull.high, second.hull.high)};
    bool is_read = false, is_replaced = false;
    for (const OperandAccess& operand : state_.operands) {
      if (operand.is_global() || operand.place != race.place || !operand.footprint.hull.overlaps(common)) continue;
      is_read |= operand.reads() && shared_bytes(operand.footprint, first) && shared_bytes(operand.footprint, second);
      is_replaced |= operand.writes() && operand.footprint.rank == 0 && operand.footprint.hull.contains(common);
    }
    if (!is_read && !is_replaced) return false;
    // The vendor's own examples let a load into L0 overwrite the tail of the one before.
    const bool is_in_examples = race.earlier.pipe == Pipe::Mte1 && race.later.pipe == Pipe::Mte1;
    report(race, !is_read         ? kNeverRead
                 : is_in_examples ? "; the vendor documents this hazard only for MTE2 and MTE3"
                                  : "");
    if (!is_read) return true;
    for (const Pipe waiting : {race.later.pipe, state_.pipe})
      state_.order.await(waiting, race.earlier.pipe, race.later.time - 1);
    return true;
  });
}

void PipeRaces::finish() {
  for (const Overwrite& race : std::exchange(overwrites_, {})) report(race, kNeverRead);
}

void PipeRaces::excuse_equal_overwrites() {
  std::erase_if(overwrites_, [&](Overwrite& race) {
    const OperandAccess* const operand = std::exchange(race.operand, nullptr);
    const bool is_equal = operand != nullptr && local_digest(*operand) == race.before;
    if (is_equal) report(race, kSameValues);
    return is_equal;
  });
}

void PipeRaces::report(const Overwrite& race, std::string_view excuse) {
  report(race.earlier, race.later, race.memory, race.bytes, excuse);
}

bool PipeRaces::resolve_newest_conflict() {
  const CoreId core = state_.order.core();
  const bool skips_own_pipe = keeps_own_order();
  const OperandAccess* found_operand = nullptr;
  const Record* found = nullptr;
  for (const OperandAccess& operand : state_.operands) {
    History* const history = history_of(operand);
    if (history == nullptr) continue;
    const auto counts = [&](const Record& other) {
      if (other.is_scalar() && other.core == core && !other.needs_flag) return false;
      if (!is_overwrite(operand, other)) return other.atomic == isa::Atomic::None || other.atomic != state_.atomic;
      Overwrite race{other,
                     {},
                     operand.place,
                     operand.start.memory,
                     shared_bytes(other.footprint, operand.footprint).value_or(ByteRange())};
      state_.describe(operand, race.later);
      // Scratch is not really written, and a raw store or a region has run already, so they would seem to change
      // nothing.
      if (!operand.is_filler && !state_.is_raw && !state_.is_in_region)
        std::tie(race.operand, race.before) = std::pair(&operand, local_digest(operand));
      overwrites_.push_back(std::move(race));
      return false;
    };
    for (const History::PipeLogs& logs : history->pipes()) {
      const bool is_own = logs.slot == core.slot;
      if (is_own && (logs.pipe == state_.pipe ? skips_own_pipe : logs.pipe == Pipe::S && !has_unflagged_stores_))
        continue;
      const Time done = done_before(logs);
      const auto look_in = [&](const Log& log) {
        const Record* earlier = log.newest(operand.footprint, done, counts);
        if (earlier != nullptr && (found == nullptr || found->time < earlier->time))
          std::tie(found, found_operand) = std::pair(earlier, &operand);
      };
      look_in(logs.writes);
      if (operand.writes()) look_in(logs.reads);
    }
  }
  if (found != nullptr)
    resolve_conflict(
        {found_operand, *found, shared_bytes(found->footprint, found_operand->footprint).value_or(ByteRange())});
  return found != nullptr;
}

/// After a race, the checker adds the order that its hint asks for, so that one missing flag is one finding.
void PipeRaces::resolve_conflict(const Conflict& conflict) {
  PipeOrder& order = state_.order;
  const Record& earlier = conflict.earlier;
  const OperandAccess& operand = *conflict.operand;
  if (earlier.core != order.core()) {
    if (earlier.writes && operand.role == isa::Role::Write && !state_.is_in_region) {
      overtaken_ = conflict;
      overwritten_ = local_digest(operand);
    } else {
      report_across_cores(conflict, Severity::Error);
    }
    HappensBefore done;
    done.own[earlier.pipe] = earlier.time;
    order.acquire(state_.pipe, {.remote = done.for_block(earlier.core)});
  } else if (is_automatic(operand, earlier)) {
    order.await(state_.pipe, earlier.pipe, earlier.time);
  } else {
    const bool overtakes = earlier.pipe == state_.pipe && earlier.writes && operand.is_global() && operand.writes();
    if (overtakes) {
      overtaken_ = conflict;
    } else {
      report(conflict);
    }
    order.await(state_.pipe, earlier.pipe, order.now() - 1);
  }
}

void PipeRaces::log(bool is_signal, FunctionRef<std::vector<Time>()> pending) {
  const PipeOrder& order = state_.order;
  for (const OperandAccess& operand : state_.operands) {
    const bool is_global = operand.is_global(), is_store = is_global && operand.writes();
    History* const history = history_of(operand);
    if (history == nullptr || !is_logged(operand)) continue;
    record_.needs_flag = needs_flag(operand);
    has_unflagged_stores_ |= record_.needs_flag;
    state_.describe(operand, record_);
    record_.has_unit_flag = state_.has_unit_flag && operand.start.memory == Memory::L0C;
    record_.atomic = is_store ? state_.atomic : isa::Atomic::None;
    record_.is_signal = is_store && is_signal;
    record_.remote = is_global ? order.known(state_.pipe).remote : nullptr;
    record_.written = &operand == state_.global && operand.role == isa::Role::Write ? digest() : 0;

    Log& log = history->log_for(record_);
    if (!is_global && log.refresh(record_)) continue;
    // A core can touch GM in too many places to keep a record for each. Records may merge unless a pipe can still
    // become ordered after one and not the other, which needs a pipe's clock or a pending flag with a time between
    // them.
    const auto cuts = [&] {
      if (!is_global) return std::vector<Time>();
      std::vector<Time> times = order.cut_times(state_.pipe);
      std::ranges::copy(pending(), std::back_inserter(times));
      times.push_back(iteration_start_);
      return times;
    };
    if (log.needs_compaction()) log.compact(cuts);
    // A small read stays apart, as it may yet be marked as a poll.
    log.add(record_, is_signal ? order.now() : order.last_release(state_.pipe));
  }
}

/// Whether the order comes from the vendor's compiler, a library routine or the hardware, and not from the kernel.
bool PipeRaces::is_automatic(const OperandAccess& operand, const Record& earlier) const {
  if (state_.pipe == Pipe::S) {
    // The vendor's compiler adds flags only on a vector core, and none for a store to GM.
    const bool is_store_to_gm = operand.is_global() && operand.writes();
    return has_automatic_flags() && state_.core.kind() == isa::CoreKind::Vector && !is_store_to_gm;
  }
  if (state_.pipe == Pipe::V && earlier.pipe == Pipe::V) return call_start_ && earlier.time > *call_start_;
  return earlier.has_unit_flag && earlier.pipe != state_.pipe && state_.has_unit_flag;
}

std::string PipeRaces::ordering_hint(const Record& earlier, const Record& later) const {
  const Pipe from = earlier.pipe, to = later.pipe;
  const bool is_usually_automatic = state_.core.kind() == isa::CoreKind::Vector &&
                                    (from == Pipe::S || to == Pipe::S || (from == Pipe::V && to == Pipe::V));
  const std::string_view reason =
      !is_usually_automatic                ? ""
      : !state_.context.kernel().auto_sync ? "; this build has automatic synchronisation off"
      : later.is_raw || earlier.is_raw     ? "; automatic synchronisation does not see raw pointers"
                                           : "";
  if (from == to) return cat("put PipeBarrier<PIPE_", from, ">() between the two", reason);
  if (!isa::has_event(state_.core.kind(), from, to)) return cat("put PipeBarrier<PIPE_ALL>() between the two", reason);
  const std::string event = cat("<HardEvent::", from, '_', to, ">(id)");
  return cat("put SetFlag", event, " and WaitFlag", event, " between the two", reason);
}

void PipeRaces::report_overtaking(const Conflict& conflict) {
  const Record& earlier = conflict.earlier;
  const OperandAccess& operand = *conflict.operand;
  if (operand.is_global()) {
    const bool is_repeat = earlier.footprint == operand.footprint && earlier.written == digest();
    const bool is_equal = operand.role == isa::Role::Write && (is_repeat || state_.context.still_holds(earlier));
    report(conflict, is_equal ? kSameValues : std::string_view());
  } else {
    report_across_cores(conflict, local_digest(operand) == overwritten_ ? Severity::Warning : Severity::Error);
  }
}

void PipeRaces::mark_poll(int area) {
  const Record read{.core = state_.order.core(), .pipe = Pipe::Mte2};
  global_[area].log_for(read).last().is_signal = true;
}

void PipeRaces::report(const Conflict& conflict, std::string_view excuse) {
  Record later;
  state_.describe(*conflict.operand, later);
  report(conflict.earlier, later, conflict.operand->start.memory, conflict.bytes, excuse);
}

void PipeRaces::report(const Record& earlier, const Record& later, Memory memory, ByteRange bytes,
                       std::string_view excuse) {
  const bool crosses_iterations = memory == Memory::GM && earlier.time <= iteration_start_;
  const Code code = crosses_iterations           ? Code("parallel-dependence")
                    : earlier.pipe == later.pipe ? Code("same-pipe-race")
                                                 : Code("pipe-race");
  const Severity severity = excuse.empty() ? Severity::Error : Severity::Warning;
  state_.findings.report({code, later.where, earlier.where, severity}, [&] {
    return Message{cat(later.call, " on pipe ", later.pipe, later.writes ? " writes " : " reads ",
                       state_.context.name(memory, later.buffer, bytes), ", which ", earlier.call, " on pipe ",
                       earlier.pipe, " may still be ", earlier.writes ? "writing" : "reading",
                       crosses_iterations ? " for an earlier iteration of the loop" : "", excuse, state_.core.place()),
                   crosses_iterations ? kOrderIterationsHint : ordering_hint(earlier, later),
                   {{earlier.where, cat("this ", earlier.writes ? "write" : "read", " on pipe ", earlier.pipe,
                                        " is not waited for")}}};
  });
}

void PipeRaces::report_across_cores(const Conflict& conflict, Severity severity) {
  const Record& earlier = conflict.earlier;
  state_.findings.report({"cross-core-race", state_.where, earlier.where, severity}, [&] {
    return Message{
        cat(state_.call, " in ", state_.core.name(), ' ', conflict.operand->verb(), ' ',
            state_.name(*conflict.operand, conflict.bytes), ", which ", state_.context.name(earlier.core),
            " may still be ", earlier.writes ? "writing" : "reading", severity == Severity::Warning ? kSameValues : ""),
        cat("put CrossCoreSetFlag on PIPE_", earlier.pipe, " after the first access, and CrossCoreWaitFlag on PIPE_",
            state_.pipe, " before the second"),
        {{earlier.where, cat("this ", earlier.writes ? "write" : "read", " is not waited for")}}};
  });
}

Digest PipeRaces::local_digest(const OperandAccess& operand) const {
  const std::byte* memory = state_.core.peek(operand.start) - operand.start.offset;
  Digest sum = 0;
  operand.footprint.for_each_run([&](ByteRange run) { sum += digest_of(memory + run.low, run); });
  return sum;
}

/// The digest of the values that a store puts into GM. It is taken from their source, as a racing core may be changing
/// GM.
Digest PipeRaces::digest() const {
  const OperandAccess& source = state_.operands[0];
  if (state_.is_in_region)
    return state_.context.digest_in_gm({.footprint = source.footprint, .buffer = source.start.buffer});
  const std::byte* memory = state_.core.peek(source.start) - source.start.offset;
  Digest sum = 0;
  if (const auto* fixpipe = state_.as<isa::Fixpipe>()) {
    // It converts on the way, so its digest can match only that of another fixpipe.
    for (const OperandAccess& operand : state_.operands) {
      if (operand.start.memory != Memory::L0C) continue;
      const int64_t start = source.start.offset;
      operand.footprint.for_each_run(
          [&](ByteRange run) { sum += digest_of(memory + run.low, {run.low - start, run.high - start}); });
    }
    return sum + (fixpipe->relu ? 1 : 0) + 2 * static_cast<Digest>(fixpipe->scale);
  }
  state_.for_each_stored_run([&](ByteRange local, ByteRange target) { sum += digest_of(memory + local.low, target); });
  return sum;
}

}  // namespace ascsim::check
