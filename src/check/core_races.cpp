#include "check/core_races.h"

#include <algorithm>
#include <queue>
#include <set>

#include "base/integer.h"
#include "base/text.h"
#include "check/scalar_cache.h"

namespace ascsim::check {
namespace {

using isa::Pipe;
using Records = std::vector<const Record*>;
using PairVisitor = FunctionRef<void(const Record& earlier, const Record& later)>;

/// Accesses of one kind do not conflict with one another, but for stores.
enum Kind : uint8_t { kStore, kLoad, kAtomicAdd, kAtomicMax, kAtomicMin, kKinds };

Kind kind_of(const Record& record) {
  if (record.atomic != isa::Atomic::None) return static_cast<Kind>(kLoad + static_cast<int>(record.atomic));
  return record.writes ? kStore : kLoad;
}

/// Goes up through memory, and shows the conflicting accesses of different cores that meet on a unit of `grain` bytes.
/// The records lie in an array in an order that agrees with every signal, so their addresses say which is the earlier.
class Sweep {
 public:
  Sweep(int64_t grain, Kind (*kind)(const Record&), PairVisitor visit) : grain_(grain), kind_(kind), visit_(visit) {}

  void run(Records records) {
    std::ranges::sort(records, {}, [](const Record* record) { return std::pair(record->region.hull.low, record); });
    for (size_t first = 0, end = 0; first < records.size(); first = end) {
      bool may_conflict = false, has_two_cores = false;
      int64_t reach = widen(records[first]->region.hull).high;
      for (end = first + 1; end < records.size() && widen(records[end]->region.hull).low < reach; ++end) {
        reach = std::max(reach, widen(records[end]->region.hull).high);
        may_conflict |= kind_(*records[end]) == kStore || kind_(*records[end]) != kind_(*records[first]);
        has_two_cores |= records[end]->core != records[first]->core;
      }
      if (may_conflict && has_two_cores) walk(std::span(records).subspan(first, end - first));
    }
  }

 private:
  /// No more cores than this are under way at once, so an access is not compared with older ones of any one kind.
  static constexpr size_t kHorizon = 256;

  struct Cursor {
    Span run;
    const Record* record;
    int64_t index;
  };

  Span widen(Span bytes) const { return {bytes.low / grain_ * grain_, round_up(bytes.high, grain_)}; }

  void walk(std::span<const Record* const> records) {
    const auto starts_later = [](const Cursor& a, const Cursor& b) { return a.run.low > b.run.low; };
    std::priority_queue<Cursor, std::vector<Cursor>, decltype(starts_later)> waiting;
    std::vector<Cursor> open;
    for (auto next = records.begin(); next != records.end() || !waiting.empty();) {
      for (; next != records.end(); ++next) {
        const Span run = widen((*next)->region.run(0));
        if (!waiting.empty() && run.low > waiting.top().run.low) break;
        waiting.push({run, *next, 0});
      }
      const int64_t here = waiting.top().run.low;
      std::erase_if(open, [&](const Cursor& cursor) { return cursor.run.high <= here; });
      while (!waiting.empty() && waiting.top().run.low == here) {
        const Cursor cursor = open.emplace_back(waiting.top());
        waiting.pop();
        const Region& region = cursor.record->region;
        if (cursor.index + 1 < region.runs())
          waiting.push({widen(region.run(cursor.index + 1)), cursor.record, cursor.index + 1});
      }
      if (open.size() == 1) continue;
      std::ranges::sort(open, {}, &Cursor::record);
      compare(open);
    }
  }

  /// A store hides what other cores did before it: that is either ordered before it, or now reported.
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

class Judge {
 public:
  Judge(const Scene& scene, const std::map<CoreId, std::vector<Signal>>& signals, Findings& findings)
      : scene_(scene), signals_(signals), findings_(findings) {}

  void on_same_bytes(const Record& a, const Record& b) {
    const Clock seen = clock_of(a.core, b.peers, b.core.block);
    const bool is_ordered = seen[a.pipe] >= a.time;
    const bool is_cached_load = b.is_cached && !b.writes;
    if (is_ordered && (!is_cached_load || clock_of(a.core, b.peers_at_fetch, b.core.block)[a.pipe] >= a.time)) return;
    if (a.is_signal && b.is_signal && (a.writes != b.writes || (a.atomic != isa::Atomic::None && a.is_scalar())))
      return;
    const Span bytes = shared_bytes(a.region, b.region).value_or(Span());
    const Record &store = a.writes ? a : b, &other = a.writes ? b : a;
    if (is_ordered || (store.is_signal && other.is_cached && !other.writes)) {
      return report({"scalar-cache-stale", other.where, store.where}, b, [&] {
        return Words{cat(describe(other, bytes), " through its data cache, which may hold the line from before ",
                         scene_.name(store.core), " wrote to it"),
                     "call DataCacheCleanAndInvalid on that address after the synchronisation, and before each read",
                     {note(store)}};
      });
    }
    if (a.is_cached && a.writes && seen[Pipe::S] >= a.issued) {
      return report({"scalar-cache-stale", b.where, a.where}, b, [&] {
        return Words{cat(describe(b, bytes), ", but what ", scene_.name(a.core),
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
    const PeersPtr& peers = b.is_cached ? b.peers_at_fetch : b.peers;
    if (clock_of(a.core, peers, b.core.block)[a.pipe] >= a.time || shared_bytes(a.region, b.region)) return;
    const Record &scalar = b.is_cached ? b : a, &other = b.is_cached ? a : b;
    report({other.is_cached ? "scalar-line-shared" : "scalar-cache-stale", scalar.where, other.where}, b, [&] {
      const auto [mine, theirs] = neighbours(scalar, other, kLineBytes);
      return Words{cat(describe(scalar, mine), " through its data cache, and ", describe(other, theirs),
                       ": the cache writes the whole 64-byte line back, so one of them may be lost"),
                   "give each core a 64-byte line of its own, or store the values with a copy",
                   {note(other)}};
    });
  }

  void on_same_block(const Record& a, const Record& b) {
    if (clock_of(a.core, b.peers, b.core.block)[a.pipe] >= a.time || shared_bytes(a.region, b.region)) return;
    report({"gm-block-shared", b.where, a.where, Severity::Warning}, b, [&] {
      const auto [mine, theirs] = neighbours(b, a, isa::kBlockBytes);
      return Words{cat(describe(b, mine), ", and ", describe(a, theirs),
                       ": on A3, such copies into one 32-byte block have damaged each other"),
                   "split the work between cores at multiples of 32 bytes",
                   {note(a)}};
    });
  }

 private:
  /// Each record counts once, however many others it meets.
  void report(const Cause& cause, const Record& counted, FunctionRef<Words()> words) {
    if (counted_.emplace(&counted, cause).second) findings_.report(cause, words);
  }

  void report_early_signal(const Record& store, const Record& load, Span bytes) {
    const std::vector<Signal>& sent = signals_.at(store.core);
    const Signal& signal =
        *std::ranges::lower_bound(sent, store.time, {}, [](const Signal& each) { return each.told[Pipe::All]; });
    report({"signal-before-data", signal.where, store.where}, load, [&] {
      return Words{
          cat("this signal leaves on pipe ", signal.pipe, " while ", describe(store, bytes), " on pipe ", store.pipe,
              ", so ", scene_.name(load.core), " may read them too soon"),
          cat("signal on PIPE_", store.pipe, ", or make pipe ", signal.pipe, " wait for ", store.pipe, " first"),
          {note(store), note(load)}};
    });
  }

  void report_race(const Record& a, const Record& b, Span bytes) {
    const bool is_harmless = kind_of(a) == kStore && kind_of(b) == kStore &&
                             ((a.region == b.region && a.written == b.written) || (survives(a) && survives(b)));
    // The compiler orders all else between the two cores of an asc2 block.
    const bool crosses_passes = scene_.launch().language == Language::Asc2 && a.core.block == b.core.block &&
                                signals_.contains(a.core) && signals_.contains(b.core);
    // One pair of lines is one finding, whichever of them the lower core ran.
    const bool swaps = a.writes == b.writes ? a.where.line > b.where.line : b.writes;
    const Record &first = swaps ? b : a, &second = swaps ? a : b;
    const Cause cause{crosses_passes ? "parallel-dependence" : "cross-core-race", second.where, first.where,
                      is_harmless ? Severity::Warning : Severity::Error};
    report(cause, b, [&] {
      return Words{cat(describe(second, bytes), ", which ", scene_.name(first.core), " writes",
                       is_harmless ? " with the same values" : "", ", and nothing orders the two"),
                   crosses_passes ? kOrderPassesHint
                   : scene_.launch().language == Language::Asc2
                       ? "let each block work on its own part, add with atomic_add, or use a second launch"
                       : "let each core work on its own part, or put SyncAll, or CrossCoreSetFlag and "
                         "CrossCoreWaitFlag, between "
                         "the two; a buffer that is used again needs a signal that it is free, too",
                   {note(first)}};
    });
  }

  bool survives(const Record& store) {
    const auto [known, is_new] = survivors_.try_emplace(&store);
    if (is_new) known->second = scene_.survives(store);
    return known->second;
  }

  /// The bytes of each in the first unit that they share.
  static std::pair<Span, Span> neighbours(const Record& a, const Record& b, int64_t grain) {
    for (int64_t index = 0;; ++index) {
      const Span run = a.region.run(index);
      for (const int64_t edge : {run.low, run.high - 1}) {
        const Region unit = Region::of({edge / grain * grain, edge / grain * grain + grain});
        const std::optional<Span> mine = shared_bytes(a.region, unit), theirs = shared_bytes(b.region, unit);
        if (mine && theirs) return {*mine, *theirs};
      }
    }
  }

  std::string describe(const Record& record, Span bytes) const {
    return cat(record.call, " in ", scene_.name(record.core), record.writes ? " writes " : " reads ",
               scene_.name(Memory::GM, record.buffer, bytes));
  }

  Note note(const Record& record) const {
    return {record.where, cat(scene_.name(record.core), record.writes ? " writes" : " reads", " here")};
  }

  const Scene& scene_;
  const std::map<CoreId, std::vector<Signal>>& signals_;
  Findings& findings_;
  std::set<std::pair<const Record*, Cause>> counted_;
  std::map<const Record*, bool> survivors_;
};

bool ends_inside_a_block(const Region& region) {
  const int64_t all =
      region.hull.low | region.bytes | region.axes[0].stride | region.axes[1].stride | region.axes[2].stride;
  return all % isa::kBlockBytes != 0;
}

}  // namespace

void CoreRaces::add(const PipeOrder& order, std::span<History> copies, std::vector<Record> scalar_accesses) {
  std::vector<Record> records = std::move(scalar_accesses);
  for (History& area : copies) {
    for (History::Lane& lane : area.lanes()) {
      for (Log* log : {&lane.reads, &lane.writes}) condense(log->take(), order.signalled(lane.pipe), records);
    }
  }
  const std::scoped_lock lock(mutex_);
  for (Record& record : records) by_area_[scene_.area_of(record.buffer)].push_back(std::move(record));
  if (!order.signals().empty()) signals_[order.core()] = order.signals();
}

void CoreRaces::judge(Findings& findings) {
  Judge judge(scene_, signals_, findings);
  // The numbers of allocations depend on which core reached them first, but their ids do not.
  const GlobalBuffers& buffers = scene_.launch().buffers;
  std::vector<int> areas;
  areas.reserve(by_area_.size());
  for (const auto& [area, records] : by_area_) areas.push_back(area);
  std::ranges::sort(areas, {}, [&](int area) { return std::pair(buffers[area].allocation, area); });
  for (const int area : areas) {
    std::vector<Record>& records = by_area_[area];
    if (std::ranges::none_of(records, &Record::writes)) continue;
    std::ranges::sort(records, {}, [](const Record& record) {
      return std::tuple(record.peers != nullptr ? record.peers->depth : 0, record.core, record.time, record.writes,
                        record.where.line, record.region.hull.low, record.region.hull.high, record.issued,
                        record.is_signal);
    });
    const auto those = [&](const auto& is_wanted) {
      Records chosen;
      for (const Record& record : records) {
        if (is_wanted(record)) chosen.push_back(&record);
      }
      return chosen;
    };
    Sweep(1, kind_of, [&](const Record& a, const Record& b) {
      judge.on_same_bytes(a, b);
    }).run(those([](const Record&) { return true; }));
    Sweep(
        kLineBytes, [](const Record& record) { return record.is_cached ? kStore : kLoad; },
        [&](const Record& a, const Record& b) { judge.on_same_line(a, b); })
        .run(those([](const Record& record) { return record.writes; }));
    Sweep(isa::kBlockBytes, kind_of, [&](const Record& a, const Record& b) {
      judge.on_same_block(a, b);
    }).run(those([](const Record& record) {
      return kind_of(record) == kStore && record.pipe == Pipe::Mte3 && ends_inside_a_block(record.region);
    }));
  }
}

}  // namespace ascsim::check
