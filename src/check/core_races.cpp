#include "check/core_races.h"

#include <algorithm>
#include <queue>
#include <set>

#include "base/integer.h"
#include "base/text.h"
#include "machine/thread_observer.h"
#include "platform/capabilities/hazards.h"

namespace ascsim::check {
namespace {

using isa::Pipe;
using Records = std::vector<const Record*>;
using PairVisitor = FunctionRef<void(const Record& earlier, const Record& later)>;

/// Two accesses of the same kind do not conflict, unless they are stores.
enum Kind : uint8_t { kStore, kLoad, kAtomicAdd, kAtomicMax, kAtomicMin, kKinds };

Kind kind_of(const Record& record) {
  if (record.atomic != isa::Atomic::None) return static_cast<Kind>(kLoad + static_cast<int>(record.atomic));
  return record.writes ? kStore : kLoad;
}

/// Sweeps over memory, and visits the conflicting accesses of different cores that share a unit of `grain` bytes.
/// The records lie in an array in an order that agrees with every signal, so their addresses say which is the earlier.
class Sweep {
 public:
  Sweep(int64_t grain, Kind (*kind)(const Record&), PairVisitor visit) : grain_(grain), kind_(kind), visit_(visit) {}

  void run(Records records) {
    std::ranges::sort(records, {}, [](const Record* record) { return std::pair(record->footprint.hull.low, record); });
    for (size_t first = 0, end = 0; first < records.size(); first = end) {
      bool may_conflict = false, has_two_cores = false;
      int64_t reach = widen(records[first]->footprint.hull).high;
      for (end = first + 1; end < records.size() && widen(records[end]->footprint.hull).low < reach; ++end) {
        reach = std::max(reach, widen(records[end]->footprint.hull).high);
        may_conflict |= kind_(*records[end]) == kStore || kind_(*records[end]) != kind_(*records[first]);
        has_two_cores |= records[end]->core != records[first]->core;
      }
      if (may_conflict && has_two_cores) walk(std::span(records).subspan(first, end - first));
    }
  }

 private:
  /// No more cores than this run at once, so an access is compared with at most this many earlier ones of each kind.
  static constexpr size_t kHorizon = 256;

  struct Cursor {
    ByteRange run;
    const Record* record;
    int64_t index;
  };

  ByteRange widen(ByteRange bytes) const { return {bytes.low / grain_ * grain_, round_up(bytes.high, grain_)}; }

  void walk(std::span<const Record* const> records) {
    const auto starts_later = [](const Cursor& a, const Cursor& b) { return a.run.low > b.run.low; };
    std::priority_queue<Cursor, std::vector<Cursor>, decltype(starts_later)> waiting;
    std::vector<Cursor> open;
    for (auto next = records.begin(); next != records.end() || !waiting.empty();) {
      for (; next != records.end(); ++next) {
        const ByteRange run = widen((*next)->footprint.run(0));
        if (!waiting.empty() && run.low > waiting.top().run.low) break;
        waiting.push({run, *next, 0});
      }
      const int64_t here = waiting.top().run.low;
      std::erase_if(open, [&](const Cursor& cursor) { return cursor.run.high <= here; });
      while (!waiting.empty() && waiting.top().run.low == here) {
        const Cursor cursor = open.emplace_back(waiting.top());
        waiting.pop();
        const ByteSet& footprint = cursor.record->footprint;
        if (cursor.index + 1 < footprint.runs())
          waiting.push({widen(footprint.run(cursor.index + 1)), cursor.record, cursor.index + 1});
      }
      if (open.size() == 1) continue;
      std::ranges::sort(open, {}, &Cursor::record);
      compare(open);
    }
  }

  /// After a store, the earlier accesses of other cores are dropped: each was either ordered before it, or reported.
  void compare(const std::vector<Cursor>& open) {
    for (Records& seen : seen_) seen.clear();
    for (const Cursor& cursor : open) {
      const Record& later = *cursor.record;
      const Kind kind = kind_(later);
      for (int other = 0; other < kKinds; ++other) {
        if (other == kind && kind != kStore) continue;
        for (const Record* earlier : std::span(seen_[other]).last(std::min(seen_[other].size(), kHorizon))) {
          if (earlier->core != later.core) visit_(*earlier, later);
        }
        if (kind != kStore) continue;
        const auto own = std::find_if(seen_[other].rbegin(), seen_[other].rend(),
                                      [&](const Record* earlier) { return earlier->core == later.core; });
        const Record* const kept = own != seen_[other].rend() ? *own : nullptr;
        seen_[other].assign(kept != nullptr ? 1 : 0, kept);
      }
      seen_[kind].push_back(&later);
    }
  }

  int64_t grain_;
  Kind (*kind_)(const Record&);
  PairVisitor visit_;
  std::array<Records, kKinds> seen_;
};

class RaceReporter {
 public:
  RaceReporter(const LaunchContext& context, const std::map<CoreId, std::vector<Signal>>& signals, Findings& findings)
      : context_(context), signals_(signals), findings_(findings) {}

  void on_same_bytes(const Record& a, const Record& b) {
    if (a.handover.orders(b.handover)) return;
    const VectorClock seen = clock_of(a.core, b.remote, b.core.block);
    const bool is_ordered = seen[a.pipe] >= a.time;
    if (a.is_lone_read || b.is_lone_read) {
      if (!is_ordered && (a.is_signal || b.is_signal))
        report_race(a, b, shared_bytes(a.footprint, b.footprint).value_or(ByteRange()));
      return;
    }
    const bool is_cached_load = b.is_cached && !b.writes;
    if (is_ordered && (!is_cached_load || clock_of(a.core, b.remote_at_fetch, b.core.block)[a.pipe] >= a.time)) return;
    if (a.is_signal && b.is_signal && (a.writes != b.writes || (a.atomic != isa::Atomic::None && a.is_scalar())))
      return;
    const ByteRange bytes = shared_bytes(a.footprint, b.footprint).value_or(ByteRange());
    const Record &store = a.writes ? a : b, &other = a.writes ? b : a;
    if (is_ordered || (store.is_signal && other.is_cached && !other.writes)) {
      return report({"scalar-cache-stale", other.where, store.where}, b, [&] {
        return Message{cat(describe(other, bytes), " through its data cache, which may hold the line from before ",
                           context_.name(store.core), " wrote to it"),
                       "call DataCacheCleanAndInvalid on that address after the synchronisation, and before each read",
                       {note(store)}};
      });
    }
    if (a.is_cached && a.writes && seen[Pipe::S] >= a.issued) {
      return report({"scalar-cache-stale", b.where, a.where}, b, [&] {
        return Message{cat(describe(b, bytes), ", but what ", context_.name(a.core),
                           " stored there may still be in its data cache: flags and barriers do not flush it"),
                       "call DataCacheCleanAndInvalid after the store, and before the signal",
                       {note(a)}};
      });
    }
    if (a.writes && !b.writes && seen[Pipe::All] >= a.time) return report_early_signal(a, b, bytes);
    report_race(a, b, bytes);
  }

  /// A line is written back whole, with whatever its other bytes held when it was fetched.
  void on_same_line(const Record& a, const Record& b) {
    const RemoteClocksPtr& remote = b.is_cached ? b.remote_at_fetch : b.remote;
    if (clock_of(a.core, remote, b.core.block)[a.pipe] >= a.time || shared_bytes(a.footprint, b.footprint)) return;
    const Record &scalar = b.is_cached ? b : a, &other = b.is_cached ? a : b;
    report({other.is_cached ? Code("scalar-line-shared") : Code("scalar-cache-stale"), scalar.where, other.where}, b,
           [&] {
             const auto [mine, theirs] = neighbours(scalar, other, kLineBytes);
             return Message{cat(describe(scalar, mine), " through its data cache, and ", describe(other, theirs),
                                ": the cache writes the whole 64-byte line back, so one of them may be lost"),
                            "give each core a 64-byte line of its own, or store with DataCopyPad. In asc2, a tile of "
                            "one element is a scalar: copy_out a longer one with real_shape=[1]",
                            {note(other)}};
           });
  }

  void on_same_block(const Record& a, const Record& b) {
    if (clock_of(a.core, b.remote, b.core.block)[a.pipe] >= a.time || shared_bytes(a.footprint, b.footprint)) return;
    report({"gm-block-shared", b.where, a.where, Severity::Warning}, b, [&] {
      const auto [mine, theirs] = neighbours(b, a, isa::kBlockBytes);
      return Message{cat(describe(b, mine), ", and ", describe(a, theirs),
                         ": on A3, such copies into one 32-byte block have damaged each other"),
                     "split the work between cores at multiples of 32 bytes",
                     {note(a)}};
    });
  }

 private:
  /// Each record counts once, however many others it conflicts with.
  void report(const Cause& cause, const Record& counted, FunctionRef<Message()> describe_cause) {
    if (counted_.emplace(&counted, cause).second) findings_.report(cause, describe_cause);
  }

  void report_early_signal(const Record& store, const Record& load, ByteRange bytes) {
    const std::vector<Signal>& sent = signals_.at(store.core);
    const Signal& signal =
        *std::ranges::lower_bound(sent, store.time, {}, [](const Signal& each) { return each.announced[Pipe::All]; });
    report({"signal-before-data", signal.where, store.where}, load, [&] {
      return Message{
          cat("this signal leaves on pipe ", signal.pipe, " while ", describe(store, bytes), " on pipe ", store.pipe,
              ", so ", context_.name(load.core), " may read them too soon"),
          cat("signal on PIPE_", store.pipe, ", or make pipe ", signal.pipe, " wait for ", store.pipe, " first"),
          {note(store), note(load)}};
    });
  }

  void report_race(const Record& a, const Record& b, ByteRange bytes) {
    const bool is_harmless =
        kind_of(a) == kStore && kind_of(b) == kStore &&
        ((a.footprint == b.footprint && a.written == b.written) || (still_holds(a) && still_holds(b)));
    // Between a cube core and its vector cores, our compiler orders everything but the iterations of a loop.
    const bool crosses_iterations = context_.kernel().is_compiler_scheduled && a.core.block == b.core.block &&
                                    (a.core.slot == 0 || b.core.slot == 0) && signals_.contains(a.core) &&
                                    signals_.contains(b.core);
    // One pair of lines is one finding, whichever of them the lower core ran.
    const bool swaps = a.writes == b.writes ? a.where.line > b.where.line : b.writes;
    const Record &first = swaps ? b : a, &second = swaps ? a : b;
    const Cause cause{crosses_iterations ? Code("parallel-dependence") : Code("cross-core-race"), second.where,
                      first.where, is_harmless ? Severity::Warning : Severity::Error};
    report(cause, b, [&] {
      return Message{
          cat(describe(second, bytes), ", which ", context_.name(first.core), " writes",
              is_harmless ? " with the same values" : "", ", and nothing orders the two"),
          crosses_iterations            ? kOrderIterationsHint
          : first.call == kThreadAccess ? "let each block work on its own part, use atomics, or hand the data over "
                                          "with asc_threadfence() and an atomic"
          : context_.kernel().is_compiler_scheduled
              ? "let each block work on its own part, add with atomic_add, or use a second launch"
              : "let each core work on its own part, or put SyncAll, or CrossCoreSetFlag and "
                "CrossCoreWaitFlag, between the two; a buffer that is used again also needs a signal that it is free",
          {note(first)}};
    });
  }

  bool still_holds(const Record& store) {
    const auto [known, is_new] = still_held_.try_emplace(&store);
    if (is_new) known->second = context_.still_holds(store);
    return known->second;
  }

  /// The bytes that each record has in the first unit of `grain` bytes that they share.
  static std::pair<ByteRange, ByteRange> neighbours(const Record& a, const Record& b, int64_t grain) {
    for (int64_t index = 0;; ++index) {
      const ByteRange run = a.footprint.run(index);
      for (const int64_t edge : {run.low, run.high - 1}) {
        const ByteSet unit = ByteSet::of({edge / grain * grain, edge / grain * grain + grain});
        const std::optional<ByteRange> mine = shared_bytes(a.footprint, unit), theirs = shared_bytes(b.footprint, unit);
        if (mine && theirs) return {*mine, *theirs};
      }
    }
  }

  std::string describe(const Record& record, ByteRange bytes) const {
    return cat(record.call, " in ", context_.name(record.core), record.writes ? " writes " : " reads ",
               context_.name(Memory::GM, record.buffer, bytes));
  }

  Note note(const Record& record) const {
    return {record.where, cat(context_.name(record.core), record.writes ? " writes" : " reads", " here")};
  }

  const LaunchContext& context_;
  const std::map<CoreId, std::vector<Signal>>& signals_;
  Findings& findings_;
  std::set<std::pair<const Record*, Cause>> counted_;
  std::map<const Record*, bool> still_held_;
};

bool ends_inside_a_block(const ByteSet& footprint) {
  const int64_t all = footprint.hull.low | footprint.bytes | footprint.axes[0].stride | footprint.axes[1].stride |
                      footprint.axes[2].stride;
  return all % isa::kBlockBytes != 0;
}

}  // namespace

void CoreRaces::add(const PipeOrder& order, std::span<History> copies, ScalarAccesses scalars) {
  std::vector<Record> records = std::exchange(scalars.records, {});
  for (History& area : copies) {
    for (History::PipeLogs& logs : area.pipes()) {
      for (Log* log : {&logs.reads, &logs.writes}) merge_records(log->take(), order.signal_times(logs.pipe), records);
    }
  }
  const std::scoped_lock lock(mutex_);
  for (Record& record : records) by_area_[context_.area_of(record.buffer)].push_back(std::move(record));
  if (!order.signals().empty()) signals_[order.core()] = order.signals();
  if (!scalars.other_reads.empty()) scalars_.push_back(std::move(scalars));
}

void CoreRaces::add_other_reads(int area, std::vector<Record>& records) const {
  for (const ScalarAccesses& core : scalars_) {
    const auto reads = core.other_reads.find(area);
    if (reads == core.other_reads.end()) continue;
    ScalarLog log;
    for (const LineUses& uses : reads->second) log.add(uses, {});
    std::ranges::move(std::move(log).take(), std::back_inserter(records));
  }
}

void CoreRaces::report(Findings& findings) {
  RaceReporter reporter(context_, signals_, findings);
  // The numbers of allocations depend on which core reached them first, but their ids do not.
  const GlobalBuffers& buffers = context_.launch().buffers;
  std::vector<int> areas;
  areas.reserve(by_area_.size());
  for (const auto& [area, records] : by_area_) areas.push_back(area);
  std::ranges::sort(areas, {}, [&](int area) { return std::pair(buffers[area].allocation, area); });
  for (const int area : areas) {
    std::vector<Record>& records = by_area_[area];
    if (std::ranges::none_of(records, &Record::writes)) continue;
    add_other_reads(area, records);
    std::ranges::sort(records, {}, [](const Record& record) {
      return std::tuple(record.remote != nullptr ? record.remote->depth : 0, record.core, record.time, record.writes,
                        record.where.line, record.footprint.hull.low, record.footprint.hull.high, record.issued,
                        record.is_signal, record.is_lone_read);
    });
    const auto those = [&](const auto& is_wanted) {
      Records chosen;
      for (const Record& record : records) {
        if (is_wanted(record)) chosen.push_back(&record);
      }
      return chosen;
    };
    Sweep(1, kind_of, [&](const Record& a, const Record& b) {
      reporter.on_same_bytes(a, b);
    }).run(those([](const Record&) { return true; }));
    Sweep(
        kLineBytes, [](const Record& record) { return record.is_cached ? kStore : kLoad; },
        [&](const Record& a, const Record& b) { reporter.on_same_line(a, b); })
        .run(those([](const Record& record) { return record.writes; }));
    if (!has(context_.launch().chip->arch(), cap::kSharedBlockHazard)) continue;
    Sweep(isa::kBlockBytes, kind_of, [&](const Record& a, const Record& b) {
      reporter.on_same_block(a, b);
    }).run(those([](const Record& record) {
      return kind_of(record) == kStore && record.pipe == Pipe::Mte3 && ends_inside_a_block(record.footprint);
    }));
  }
}

}  // namespace ascsim::check
