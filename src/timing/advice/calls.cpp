#include <bit>
#include <cmath>

#include "timing/advice/adviser.h"

namespace ascsim::timing {
namespace {

/// Copies of this size come close to their full rate.
constexpr int64_t kFullRateBytes = 16384;
constexpr int64_t kLeastIterations = 8;
/// How many short calls we take to fit into one.
constexpr int64_t kRowsInOneCall = 8;
/// A loop of this many scalar accesses is taken to go over a tile's elements.
constexpr int64_t kLeastElements = 64;
/// How much faster we take vector calls and copies to be than such a loop. They usually are much faster still.
constexpr uint32_t kVectorGain = 8;

bool is_copy(const Site& site) {
  return site.action == Action::Transfer && site.pipe != Pipe::S && site.pipe != Pipe::V;
}

/// Replaces each loop of scalar accesses that has that site in it.
void vectorise(CoreRecording& core, const Site& site) {
  std::vector<bool> is_site(core.ops.size());
  for (size_t op = 0; op < core.ops.size(); ++op) is_site[op] = is_at(site, core, core.ops[op]);
  std::vector<RecordedStep> steps;
  for (auto begin = core.steps.begin(), end = begin; begin != core.steps.end(); begin = end) {
    int64_t accesses = 0;
    bool has_site = false;
    for (; end != core.steps.end() && core.ops[end->op].pipe == Pipe::S; ++end) {
      const Action action = core.ops[end->op].action;
      accesses += action == Action::ScalarAccess ? end->argument : action == Action::Transfer ? 1 : 0;
      has_site |= is_site[end->op];
    }
    if (end == begin) ++end;
    uint32_t misses = 0;
    for (RecordedStep step : std::span(begin, end)) {
      const Action action = core.ops[step.op].action;
      if (has_site && accesses >= kLeastElements) {
        if (action == Action::Transfer && misses++ % kVectorGain != 0) continue;
        if (action == Action::ScalarAccess) step.argument = (step.argument + kVectorGain - 1) / kVectorGain;
        step.scalar_operations /= kVectorGain;
      }
      steps.push_back(step);
    }
  }
  core.steps = std::move(steps);
}

/// Our compiler makes such loops for one operation on a tile, and the user cannot change them.
bool is_within_a_line(const CoreRecording& core, const CallLoop& loop) {
  const SourceLocation line = core.call_sites[loop.call_site].where;
  for (size_t site = 0; site < core.call_sites.size(); ++site) {
    if (loop.holds[site] && !is_same_line(core.call_sites[site].where, line)) return false;
  }
  // A one-line loop of the user's both loads a tile and uses it.
  const auto has = [&](Pipe pipe) {
    return std::ranges::any_of(core.ops, [&](const Op& op) { return loop.holds[op.call_site] && op.pipe == pipe; });
  };
  return !has(Pipe::Mte2) || !(has(Pipe::Mte3) || has(Pipe::V) || has(Pipe::M));
}

class CallAdviser {
 public:
  explicit CallAdviser(Adviser& adviser) : adviser_(adviser), launch_(adviser.recording()) {}

  void run() {
    unaligned_copies();
    if (!adviser_.matters(adviser_.above_bandwidth())) return;
    small_copies();
    short_vectors();
    scalar_bound();
    bank_conflicts();
    dominant_call();
  }

 private:
  struct Merged {
    int64_t factor = 0;
    double saved = 0;
    bool has_copies = false;
  };

  /// How many times as large the tiles of that loop can be.
  int64_t room(const CoreRecording& core, const CallLoop& loop) const {
    std::array<int64_t, kMemoryCount> filled{};
    for (size_t index = 0; index < core.call_sites.size(); ++index) {
      const CallSite& site = core.call_sites[index];
      if (loop.holds[index]) filled[static_cast<int>(site.fills)] += 2 * site.bytes_filled;
    }
    int64_t factor = INT64_MAX;
    for (int memory = 1; memory < kMemoryCount; ++memory) {
      const int64_t used = adviser_.prediction().bytes_used[memory], own = std::min(used, filled[memory]);
      if (own > 0) factor = std::min(factor, 1 + (launch_.chip->capacity(static_cast<Memory>(memory)) - used) / own);
    }
    return factor;
  }

  /// Merges up to `wanted` iterations of the loop around that site. A loop is advised on only once.
  Merged merge(const Site& site, int64_t wanted) {
    const CoreRecording& first = launch_.cores[site.kind == CoreKind::Cube ? 0 : launch_.mix.cubes];
    const CallLoop loop = loop_around(site, first);
    if (!loop.can_merge || loop.iterations < kLeastIterations) return {};
    if (adviser_.is_compiler_scheduled() && is_within_a_line(first, loop)) return {};
    if (merged_core_ == &first && merged_.holds[loop.call_site]) return {};
    const int64_t most = std::min({wanted, loop.iterations / 2, loop.has_copies ? room(first, loop) : wanted});
    if (most < 2) return {};
    const auto factor = static_cast<int64_t>(std::bit_floor(static_cast<uint64_t>(most)));
    const double saved = adviser_.saved_by([&](CoreRecording& core) {
      const CallLoop own = loop_around(site, core);
      if (own.can_merge && own.iterations >= factor) merge_iterations(core, own, factor, adviser_.timing());
    });
    merged_core_ = &first;
    merged_ = loop;
    return {factor, saved, loop.has_copies};
  }

  static std::string merge_hint(const Merged& merged) {
    return merged.has_copies ? cat("make the tiles of this loop ", merged.factor, " times as large")
                             : cat("put the data of ", merged.factor, " iterations into one call");
  }

  void small_copies() {
    const std::vector<const Site*> sites = adviser_.heaviest([&](const Site& site) {
      const bool is_small = is_copy(site) && 2 * site.gm_bytes <= kFullRateBytes * site.count;
      return is_small && adviser_.is_often(site) ? site.busy : 0;
    });
    if (sites.empty()) return;
    const Site& site = *sites.front();
    const int64_t bytes = std::max<int64_t>(1, site.gm_bytes / site.count);
    const Merged merged = merge(site, kFullRateBytes / bytes);
    adviser_.report(
        {"small-copies", site.where,
         cat("each block makes ", adviser_.per_block(site), " copies here, of ", format_bytes(bytes), " each"),
         merge_hint(merged), merged.saved});
  }

  void short_vectors() {
    const std::vector<const Site*> sites = adviser_.heaviest([&](const Site& site) {
      return 2 * site.short_count > site.count && adviser_.is_often(site) ? site.busy + site.scalar : 0;
    });
    if (sites.empty()) return;
    const Site& site = *sites.front();
    const Merged merged = merge(site, kRowsInOneCall);
    adviser_.report(
        {"short-vectors", site.where,
         cat("each block calls ", site.call, ' ', adviser_.per_block(site), " times here, on 512 bytes or fewer"),
         merge_hint(merged), merged.saved});
  }

  void scalar_bound() {
    const auto scalar_time = [](const Site& site) { return site.scalar + (site.pipe == Pipe::S ? site.busy : 0); };
    double busiest = 0;
    for (const CoreTimes& core : adviser_.prediction().cores)
      busiest = std::max(busiest, core.busy[static_cast<int>(Pipe::S)] - core.start_up);
    if (busiest < adviser_.total() / 4) return;

    std::vector<const Site*> sites = adviser_.heaviest([&](const Site& site) {
      const bool accesses = site.action == Action::ScalarAccess || site.action == Action::Transfer;
      return site.pipe == Pipe::S && accesses && adviser_.per_block(site) >= kLeastElements ? scalar_time(site) : 0;
    });
    if (!sites.empty()) {
      const Site& site = *sites.front();
      if (adviser_.report({"scalar-bound", site.where,
                           cat("the scalar unit of each block makes ", adviser_.per_block(site),
                               " accesses here, one element at a time"),
                           "do this loop's work on whole tiles, with copies and vector calls",
                           adviser_.saved_by([&](CoreRecording& core) { vectorise(core, site); })})) {
        return;
      }
    }
    if (busiest < adviser_.total() / 2) return;
    // Flags and queue calls take the scalar unit's time too, but the loop is found by a call that works.
    sites = adviser_.heaviest([&](const Site& site) {
      const bool works = site.pipe != Pipe::S && (site.action == Action::Work || site.action == Action::Transfer);
      return works && adviser_.is_often(site) ? site.scalar + site.count : 0;
    });
    if (sites.empty()) return;
    const Merged merged = merge(*sites.front(), kRowsInOneCall);
    adviser_.report({"scalar-bound", sites.front()->where,
                     cat("the scalar unit computes addresses and issues calls for ",
                         percent(busiest / adviser_.total()), " of the time"),
                     merge_hint(merged), merged.saved});
  }

  void unaligned_copies() {
    const std::vector<const Site*> sites = adviser_.heaviest([](const Site& site) {
      return is_copy(site) && site.unaligned_bytes > 0 ? site.busy * site.unaligned_bytes / site.gm_bytes : 0;
    });
    if (sites.empty()) return;
    const Timing& timing = adviser_.timing();
    const double saved = adviser_.saved_by([&](CoreRecording& core) {
      std::vector<bool> is_named;
      is_named.reserve(core.ops.size());
      for (const Op& op : core.ops)
        is_named.push_back(std::ranges::any_of(sites, [&](const Site* site) { return is_at(*site, core, op); }));
      for (const RecordedStep& step : core.steps) {
        const Op& op = core.ops[step.op];
        if (op.action != Action::Transfer || !is_named[step.op]) continue;
        Transfer& transfer = core.transfers[step.argument];
        transfer.unaligned_share = transfer.off_block_share = 0;
        transfer.requests = op.rows.count() * std::ceil(op.rows.bytes / timing.l2_line_bytes);
      }
    });
    const Site& site = *sites.front();
    adviser_.report({"gm-unaligned", site.where,
                     cat(percent(site.unaligned_bytes / site.gm_bytes), " of this copy's rows start off a ",
                         timing.gm_alignment, "-byte boundary in GM"),
                     cat("start each of its rows", other_lines(sites), " at a multiple of ", timing.l2_line_bytes,
                         " bytes: pad the tensor's rows, or choose other tile offsets"),
                     saved});
  }

  /// Our compiler places asc2's tiles, so the user has no edit for their banks.
  void bank_conflicts() {
    if (adviser_.is_compiler_scheduled()) return;
    const std::vector<const Site*> sites = adviser_.heaviest([](const Site& site) { return site.conflict_cycles; });
    if (sites.empty()) return;
    const Site& site = *sites.front();
    const double saved = adviser_.saved_by([&](CoreRecording& core) {
      for (Op& op : core.ops) op.cycles -= is_at(site, core, op) ? op.conflict_cycles : 0;
    });
    adviser_.report({"bank-conflict", site.where,
                     cat("the operands of ", site.call, " conflict in the banks of UB, which takes ",
                         percent(site.conflict_cycles / site.busy), " of its time"),
                     "put the two sources an odd multiple of 256 bytes apart, start the result at a multiple of 256 "
                     "bytes from them, and use odd block strides",
                     saved});
  }

  /// The share of its time that a site's products keep with HF32. It is 1 unless they are in float32.
  double share_with_hf32(const Site& site) const {
    const CoreRecording& core = launch_.cores[0];
    const bool is_float32 = std::ranges::any_of(
        core.ops, [&](const Op& op) { return is_at(site, core, op) && op.amounts[CubeAmount::Float32Steps] > 0; });
    return is_float32 ? 1 / adviser_.timing().mmad_float32_cycles : 1;
  }

  /// Copies and other products are left out: a kernel that they limit is at the chip's limit.
  void dominant_call() {
    for (const Site& site : adviser_.prediction().sites) {
      const double share = adviser_.per_core(site, site.busy) / adviser_.total();
      if (share < 0.5 || site.action != Action::Work || adviser_.has_advice_at(site.where)) continue;
      const double factor = site.pipe == Pipe::V ? 0.5 : site.pipe == Pipe::M ? share_with_hf32(site) : 1;
      if (factor == 1) continue;
      const double saved = adviser_.saved_by(
          [&](CoreRecording& core) { scale(core, [&](const Op& op) { return is_at(site, core, op) ? factor : 1; }); });
      adviser_.report(
          {"dominant-call", site.where, cat(site.call, " alone takes ", percent(share), " of the time"),
           site.pipe == Pipe::V
               ? "halve the elements that it works on: leave out padding, or move what does not change out of the loop"
               : cat(adviser_.is_compiler_scheduled() ? "pass hf32=True" : "turn on HF32",
                     ", if operands with the precision of float16 are enough"),
           saved});
    }
  }

  Adviser& adviser_;
  const Recording& launch_;
  const CoreRecording* merged_core_ = nullptr;
  CallLoop merged_;
};

}  // namespace

void advise_on_calls(Adviser& adviser) { CallAdviser(adviser).run(); }

}  // namespace ascsim::timing
