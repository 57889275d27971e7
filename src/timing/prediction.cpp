#include "timing/prediction.h"

#include <map>
#include <utility>

namespace ascsim::timing {
namespace {

/// Adds a replay up into a prediction.
class Accountant final : public Ledger {
 public:
  Accountant(const Recording& recording, Prediction& prediction, int64_t exact_spans)
      : recording_(recording), out_(prediction), runs_(recording.slots() * recording.cores_per_block()) {
    int64_t steps = 0;
    for (const CoreRecording& core : recording.cores) steps += std::ssize(core.steps) + 1;
    // A step makes up to two spans. Where they will not all fit, the first block's cores get half of the room.
    const int64_t tracks_per_block = 4 * recording.cores_per_block(), share = exact_spans / 2 / tracks_per_block;
    for (size_t id = 0; id < runs_.size(); ++id) {
      CoreTimes& core = out_.cores.emplace_back(CoreTimes{recording.cores[id].kind});
      const bool is_first = std::cmp_less(id, recording.cores_per_block());
      const int64_t quota = steps <= exact_spans ? 2 * steps : share / recording.slots() + (is_first ? share : 0);
      if (exact_spans > 0) core.tracks.assign(isa::kPipeCount, Track(quota));
    }
  }

  void begin(int id, int64_t index, double start, double end_of_start_up) override {
    Run& run = runs_[id];
    run = {&recording_.cores[index], start};
    for (const Place& place : run.recording->places) run.sites.push_back(site_of(place, run.recording->kind));
    for (int memory = 0; memory < kMemoryCount; ++memory) {
      out_.bytes_used[memory] = std::max(out_.bytes_used[memory], run.recording->bytes_used[memory]);
    }
    out_.has_all_touches &= run.recording->has_all_touches;
    CoreTimes& core = out_.cores[id];
    ++core.blocks;
    core.start_up += end_of_start_up - start;
    charge(core, Pipe::S, {start, end_of_start_up, end_of_start_up - start, kStartUp});
  }

  void step(int id, size_t index, const Op& op, const Outcome& outcome) override {
    Run& run = runs_[id];
    CoreTimes& core = out_.cores[id];
    const int32_t site_id = run.sites[op.place];
    Site& site = out_.sites[site_id];
    site.scalar += outcome.scalar_busy;
    site.busy += outcome.busy;
    site.stall += outcome.stall;
    // A scalar span runs on over the few cycles that issuing takes, so that the scalar track stays readable.
    if (run.scalar.busy > 0 && (outcome.scalar_start > run.scalar.end || outcome.scalar_busy > kIssueCycles)) flush(id);
    const double scalar_end = outcome.scalar_start + outcome.scalar_busy;
    if (run.scalar.busy == 0) run.scalar = {outcome.scalar_start, 0, 0, site_id};
    run.scalar.end = scalar_end;
    run.scalar.busy += outcome.scalar_busy;
    if (op.action == Action::Fetch || op.action == Action::ScalarWork || op.action == Action::Await) return;

    const uint32_t argument = run.recording->steps[index].argument;
    const int64_t count = op.action == Action::ScalarAccess ? argument : 1;
    site.action = op.action;
    site.count += count;
    out_.instructions += count;
    if (op.action != Action::Work && op.action != Action::Transfer) return;

    if (op.pipe == Pipe::S) flush(id);
    charge(core, op.pipe, {outcome.end - outcome.busy, outcome.end, outcome.busy, site_id});
    site.conflict_cycles += op.conflict_cycles;
    site.short_count += op.is_short ? 1 : 0;
    out_.operations[static_cast<int>(core.kind)] += op.operations;
    out_.peak_cycles[static_cast<int>(core.kind)] += op.peak_cycles;
    if (op.action == Action::Transfer) {
      const int64_t bytes = op.rows.total_bytes();
      site.gm_bytes += bytes;
      site.unaligned_bytes += run.recording->transfers[argument].unaligned_share * bytes;
      (is_load(op.rows.route) ? out_.bytes_read : out_.bytes_written) += bytes;
    }
    const std::vector<Touch>& touches = run.recording->touches;
    for (; !core.tracks.empty() && run.touch < touches.size() && touches[run.touch].step <= index; ++run.touch) {
      out_.touches.push_back({touches[run.touch], id, site_id, outcome.start, outcome.end});
    }
  }

  void end(int id, double time) override {
    flush(id);
    out_.cores[id].active += time - runs_[id].start;
  }

 private:
  static constexpr double kIssueCycles = 20;

  struct Run {
    const CoreRecording* recording = nullptr;
    double start = 0;
    std::vector<int32_t> sites;  ///< Of its places.
    size_t touch = 0;
    Span scalar{};  ///< Not yet charged.
  };

  int32_t site_of(const Place& place, CoreKind kind) {
    const auto [entry, is_new] = site_ids_.emplace(
        std::tuple(std::string_view(place.where.file), place.where.line, place.call, place.pipe, kind),
        out_.sites.size());
    if (is_new) out_.sites.push_back({place.where, place.call, place.pipe, kind});
    Site& site = out_.sites[entry->second];
    site.refills += place.refills;
    if (place.bytes_filled > site.bytes_filled) {
      site.bytes_filled = place.bytes_filled;
      site.fills = place.fills;
      site.tile = place.tile;
    }
    return entry->second;
  }

  static void charge(CoreTimes& core, Pipe pipe, const Span& span) {
    core.busy[static_cast<int>(pipe)] += span.busy;
    if (!core.tracks.empty() && span.busy > 0) core.tracks[static_cast<int>(pipe)].add(span);
  }
  void flush(int id) { charge(out_.cores[id], Pipe::S, std::exchange(runs_[id].scalar, {})); }

  const Recording& recording_;
  Prediction& out_;
  std::vector<Run> runs_;
  std::map<std::tuple<std::string_view, int32_t, std::string_view, Pipe, CoreKind>, int32_t> site_ids_;
};

}  // namespace

int64_t Prediction::spans() const {
  int64_t count = std::ssize(touches);
  for (const CoreTimes& core : cores) {
    for (const Track& track : core.tracks) count += std::ssize(track.spans());
  }
  return count;
}

Prediction predict(Recording& recording, const Timing& timing, int64_t exact_spans) {
  Prediction prediction{static_cast<const LaunchFacts&>(recording)};
  Accountant accountant(recording, prediction, exact_spans);
  prediction.totals = replay(recording, timing, accountant);
  return prediction;
}

}  // namespace ascsim::timing
