#include "timing/prediction.h"

#include <map>
#include <utility>

namespace ascsim::timing {
namespace {

/// Sums the steps of a replay into a prediction.
class PredictionBuilder final : public ReplayListener {
 public:
  PredictionBuilder(const Recording& recording, Prediction& prediction, int64_t exact_slices)
      : recording_(recording), out_(prediction), runs_(recording.slots() * recording.cores_per_block()) {
    int64_t steps = 0;
    for (const CoreRecording& core : recording.cores) steps += std::ssize(core.steps) + 1;
    // A step makes up to two slices. If they do not all fit, the first block's cores get half of the quota.
    const int64_t tracks_per_block = 4 * recording.cores_per_block(), share = exact_slices / 2 / tracks_per_block;
    for (size_t id = 0; id < runs_.size(); ++id) {
      CoreTimes& core = out_.cores.emplace_back(CoreTimes{recording.cores[id].kind});
      const bool is_first = std::cmp_less(id, recording.cores_per_block());
      const int64_t quota = steps <= exact_slices ? 2 * steps : share / recording.slots() + (is_first ? share : 0);
      if (exact_slices > 0) core.tracks.assign(isa::kPipeCount, Track(quota));
    }
  }

  void begin(int id, int64_t index, double start, double end_of_start_up) override {
    Run& run = runs_[id];
    run = {&recording_.cores[index], start};
    run.sites.reserve(run.recording->call_sites.size());
    for (const CallSite& call_site : run.recording->call_sites)
      run.sites.push_back(site_of(call_site, run.recording->kind));
    run.ops.resize(run.recording->ops.size());
    for (int memory = 0; memory < kMemoryCount; ++memory) {
      out_.bytes_used[memory] = std::max(out_.bytes_used[memory], run.recording->bytes_used[memory]);
    }
    out_.has_all_accesses &= run.recording->has_all_accesses;
    CoreTimes& core = out_.cores[id];
    ++core.blocks;
    core.start_up += end_of_start_up - start;
    add_busy_time(core, Pipe::S, {start, end_of_start_up, end_of_start_up - start, kStartUp});
  }

  void step(int id, size_t index, const Op& op, const StepTimes& times) override {
    Run& run = runs_[id];
    CoreTimes& core = out_.cores[id];
    const RecordedStep step = run.recording->steps[index];
    const int32_t site_id = run.sites[op.call_site];
    OpSums& sums = run.ops[step.op];
    sums.count += op.action == Action::ScalarAccess ? step.argument : 1;
    ++sums.steps;
    sums.scalar += times.scalar_busy;
    sums.stall += times.stall;
    // The few cycles of issuing extend the current scalar slice, so that the scalar track stays readable.
    if (run.scalar.busy > 0 && (times.scalar_start > run.scalar.end || times.scalar_busy > kIssueCycles)) flush(id);
    const double scalar_end = times.scalar_start + times.scalar_busy;
    if (run.scalar.busy == 0) run.scalar = {times.scalar_start, 0, 0, site_id};
    run.scalar.end = scalar_end;
    run.scalar.busy += times.scalar_busy;
    if (op.action != Action::Work && op.action != Action::Transfer) return;

    if (op.pipe == Pipe::S) flush(id);
    add_busy_time(core, op.pipe, {times.end - times.busy, times.end, times.busy, site_id});
    sums.busy += times.busy;
    if (op.action == Action::Transfer) sums.unaligned += run.recording->transfers[step.argument].unaligned_share;
    const std::vector<LocalAccess>& accesses = run.recording->accesses;
    for (; !core.tracks.empty() && run.next_access < accesses.size() && accesses[run.next_access].step <= index;
         ++run.next_access) {
      out_.accesses.push_back({accesses[run.next_access], id, site_id, times.start, times.end});
    }
  }

  void end(int id, double time) override {
    flush(id);
    out_.cores[id].active += time - runs_[id].start;
    const Run& run = runs_[id];
    for (size_t index = 0; index < run.ops.size(); ++index) {
      const Op& op = run.recording->ops[index];
      if (run.ops[index].steps > 0) add(op, run.ops[index], out_.sites[run.sites[op.call_site]]);
    }
  }

 private:
  static constexpr double kIssueCycles = 20;

  /// Over the steps of one block that share an op. What the op itself says is added once, when the block ends.
  struct OpSums {
    int64_t steps = 0, count = 0;
    double scalar = 0, busy = 0, stall = 0, unaligned = 0;
  };

  struct Run {
    const CoreRecording* recording = nullptr;
    double start = 0;
    std::vector<int32_t> sites;  ///< The site of each of its call sites.
    std::vector<OpSums> ops;
    size_t next_access = 0;
    TimeSlice scalar{};  ///< Scalar work that is not yet on the timeline.
  };

  void add(const Op& op, const OpSums& sums, Site& site) {
    site.scalar += sums.scalar;
    site.busy += sums.busy;
    site.stall += sums.stall;
    if (op.action == Action::ScalarWork || op.action == Action::Await) return;
    const int64_t calls = op.continues_call ? 0 : site.is_routine ? sums.steps : sums.count;
    if (op.pipe != Pipe::V || op.action != Action::Transfer) site.action = op.action;
    site.count += calls;
    out_.instructions += sums.count;
    site.conflict_cycles += op.conflict_cycles * sums.steps;
    site.short_count += op.is_short ? sums.steps : 0;
    out_.operations[static_cast<int>(site.kind)] += op.operations * sums.steps;
    out_.peak_cycles[static_cast<int>(site.kind)] += double{op.peak_cycles} * sums.steps;
    if (op.action != Action::Transfer) return;
    const int64_t bytes = op.rows.total_bytes();
    site.gm_bytes += bytes * sums.steps;
    site.unaligned_bytes += sums.unaligned * bytes;
    (is_load(op.rows.route) ? out_.bytes_read : out_.bytes_written) += bytes * sums.steps;
  }

  int32_t site_of(const CallSite& call_site, CoreKind kind) {
    const auto [entry, is_new] = site_ids_.try_emplace(
        std::tuple(std::string_view(call_site.where.file), call_site.where.line, call_site.call, call_site.pipe, kind),
        out_.sites.size());
    if (is_new) out_.sites.push_back({call_site.where, call_site.call, call_site.pipe, kind, call_site.is_routine});
    return entry->second;
  }

  [[gnu::always_inline]] static void add_busy_time(CoreTimes& core, Pipe pipe, const TimeSlice& slice) {
    core.busy[static_cast<int>(pipe)] += slice.busy;
    if (!core.tracks.empty() && slice.busy > 0) core.tracks[static_cast<int>(pipe)].add(slice);
  }
  void flush(int id) { add_busy_time(out_.cores[id], Pipe::S, std::exchange(runs_[id].scalar, {})); }

  const Recording& recording_;
  Prediction& out_;
  std::vector<Run> runs_;
  std::map<std::tuple<std::string_view, int32_t, std::string_view, Pipe, CoreKind>, int32_t> site_ids_;
};

}  // namespace

int64_t Prediction::slices() const {
  int64_t count = std::ssize(accesses);
  for (const CoreTimes& core : cores) {
    for (const Track& track : core.tracks) count += std::ssize(track.slices());
  }
  return count;
}

Prediction predict(Recording& recording, const Timing& timing, History& history, int64_t exact_slices) {
  Prediction prediction{static_cast<const LaunchInfo&>(recording)};
  PredictionBuilder builder(recording, prediction, exact_slices);
  prediction.totals = history.add(recording, timing, &builder);
  prediction.launch.start = recording.start;
  return prediction;
}

}  // namespace ascsim::timing
