#include "check/pipe_races.h"

#include <algorithm>

#include "base/integer.h"
#include "base/text.h"

namespace ascsim::check {
namespace {

using isa::Pipe;

isa::Atomic atomic_of(const isa::Instruction& instruction) {
  return std::visit(
      [](const auto& each) {
        if constexpr (requires { each.atomic; }) return each.atomic;
        return isa::Atomic::None;
      },
      instruction);
}

bool has_unit_flag(const isa::Instruction& instruction) {
  return std::visit(
      [](const auto& each) {
        if constexpr (requires { each.unit_flag; }) return each.unit_flag != 0;
        return false;
      },
      instruction);
}

/// The vendor's compiler or the hardware sees to the vector unit. The cube keeps order only for large products.
bool keeps_own_order(const Step& step) {
  if (const auto* mmad = step.as<isa::Mmad>()) return ceil_div(mmad->m, 16) * ceil_div(mmad->n, 16) >= 10;
  return step.pipe == Pipe::V || step.pipe == Pipe::S;
}

std::string mend(const Step& step, Pipe from) {
  if (from == step.pipe) return cat("put PipeBarrier<PIPE_", from, ">() between the two");
  if (!isa::has_event(step.core.arch(), step.core.kind(), from, step.pipe)) {
    return "put PipeBarrier<PIPE_ALL>() between the two";
  }
  const std::string event = cat("<HardEvent::", from, '_', step.pipe, ">(id)");
  return cat("put SetFlag", event, " and WaitFlag", event, " between the two");
}

}  // namespace

History* PipeRaces::history_of(const Touch& touch) {
  if (!touch.is_global()) return &local_[block_memory(step_.core, touch.start)];
  const int area = step_.scene.area_of(touch.start.buffer);
  return step_.scene.areas()[area].is_written ? &global_[area] : nullptr;
}

void PipeRaces::before(bool is_signal) {
  PipeOrder& order = step_.order;
  records_.clear();
  for (const Touch& touch : step_.touches) {
    Record& record = records_.emplace_back(step_.record_of(touch));
    record.has_unit_flag = touch.start.memory == Memory::L0C && has_unit_flag(*step_.instruction);
    if (!touch.is_global() || !touch.writes() || record.is_scalar()) continue;
    record.atomic = atomic_of(*step_.instruction);
    record.is_signal = is_signal;
  }

  // A race is taken to be mended as its report says, so that one missing flag is one finding.
  while (const std::optional<Conflict> conflict = newest_conflict()) {
    const Record& earlier = conflict->earlier;
    if (earlier.core != order.core()) {
      if (earlier.writes && conflict->touch->role == isa::Role::Write) {
        overtaken_ = conflict;
        overwritten_ = local_digest(*conflict->touch);
      } else {
        report_across_cores(*conflict, Severity::Error);
      }
      Knowledge done;
      done.own[earlier.pipe] = earlier.time;
      order.acquire(step_.pipe, {.peers = done.for_block(earlier.core)});
    } else if (is_automatic(*conflict)) {
      order.await(step_.pipe, earlier.pipe, earlier.time);
    } else {
      const bool is_store = earlier.pipe == step_.pipe && conflict->touch->is_global() && conflict->touch->writes();
      is_store&& earlier.writes ? void(overtaken_ = conflict) : report(*conflict, Severity::Error);
      order.await(step_.pipe, earlier.pipe, order.now() - 1);
    }
  }

  bool has_digest = false;
  for (size_t i = 0; i < records_.size(); ++i) {
    const Touch& touch = step_.touches[i];
    Record& record = records_[i];
    History* const history = history_of(touch);
    // Whatever this core issues later comes after the scalar unit's work, so only another core can race with that.
    const bool is_private = touch.is_global() || step_.scene.launch().mix.cubes == 0;
    if (history == nullptr || (record.is_scalar() && is_private)) continue;
    if (touch.is_global()) record.peers = order.known(step_.pipe).peers;
    if (touch.is_global() && touch.role == isa::Role::Write && !std::exchange(has_digest, true))
      record.written = digest();
    // A small read stays apart, as it may yet be marked as a poll.
    history->log_for(record).add(record, is_signal ? order.now() : order.last_release(step_.pipe));
  }
}

std::optional<PipeRaces::Conflict> PipeRaces::newest_conflict() {
  const Knowledge& known = step_.order.known(step_.pipe);
  const CoreId core = step_.order.core();
  const bool skips_own_pipe = keeps_own_order(step_);
  const Touch* found_touch = nullptr;
  const Record* found = nullptr;
  for (size_t i = 0; i < records_.size(); ++i) {
    const Touch& touch = step_.touches[i];
    History* const history = history_of(touch);
    if (history == nullptr) continue;
    const auto counts = [atomic = records_[i].atomic](const Record& other) {
      return atomic == isa::Atomic::None || other.atomic != atomic;
    };
    for (const History::Lane& lane : history->lanes()) {
      const bool is_own = lane.slot == core.slot;
      if (is_own && (lane.pipe == Pipe::S || (lane.pipe == step_.pipe && skips_own_pipe))) continue;
      const Time done = (is_own ? known.own : clock_of({core.block, lane.slot}, known.peers, core.block))[lane.pipe];
      for (const Log* log : {&lane.writes, &lane.reads}) {
        if (log == &lane.reads && !touch.writes()) continue;
        const Record* earlier = log->newest(touch.region, done, counts);
        if (earlier == nullptr || (found != nullptr && found->time >= earlier->time)) continue;
        found = earlier;
        found_touch = &touch;
      }
    }
  }
  if (found == nullptr) return std::nullopt;
  return Conflict{found_touch, *found, shared_bytes(found->region, found_touch->region).value_or(Span())};
}

/// On a vector core the vendor's compiler puts a flag before each scalar access that needs one, but for stores to GM.
bool PipeRaces::is_automatic(const Conflict& conflict) const {
  if (step_.pipe == Pipe::S) {
    return step_.core.kind() == isa::CoreKind::Vector && !(conflict.touch->is_global() && conflict.touch->writes());
  }
  return conflict.earlier.has_unit_flag && conflict.earlier.pipe != step_.pipe && has_unit_flag(*step_.instruction);
}

void PipeRaces::after() {
  if (!overtaken_) return;
  const Record& earlier = overtaken_->earlier;
  const Touch& touch = *overtaken_->touch;
  const auto severity = [](bool has_same_values) { return has_same_values ? Severity::Warning : Severity::Error; };
  if (touch.is_global()) {
    const bool is_repeat = earlier.region == touch.region && earlier.written == digest();
    report(*overtaken_, severity(touch.role == isa::Role::Write && (is_repeat || step_.scene.survives(earlier))));
  } else {
    report_across_cores(*overtaken_, severity(local_digest(touch) == overwritten_));
  }
  overtaken_.reset();
}

void PipeRaces::mark_poll(int32_t buffer) {
  const Record read{.core = step_.order.core(), .pipe = Pipe::Mte2};
  global_[step_.scene.area_of(buffer)].log_for(read).records().back().is_signal = true;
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
                     severity == Severity::Warning ? ", with the same values" : "", step_.on_core()),
                 crosses_passes ? "give the loop gm_barrier=True (in the older spelling, parallel=False)"
                                : mend(step_, earlier.pipe),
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
  const Touch& target = *std::ranges::find_if(step_.touches, &Touch::is_global);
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
