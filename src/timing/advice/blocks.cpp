#include <bit>

#include "base/integer.h"
#include "isa/instruction_set.h"
#include "timing/advice/adviser.h"
#include "timing/sharing.h"

namespace ascsim::timing {
namespace {

/// `split_tiles` multiplies the steps to replay. It may make this many, or twice those of the launch.
constexpr int64_t kMostSplitSteps = 200'000;
/// Cores whose work differs by less are even.
constexpr double kLeastImbalance = 1.1;

std::string blocks_text(int64_t count) { return cat(count, count == 1 ? " block" : " blocks"); }

/// Whether blocks wait for one another. Their work then has phases, which no edit here keeps apart.
bool blocks_meet(const Recording& recording) {
  const auto meets = [](const Op& op) {
    return op.action == Action::CrossSet && static_cast<isa::CrossCoreMode>(op.mode) == isa::CrossCoreMode::AllOfKind;
  };
  return std::ranges::any_of(recording.cores,
                             [&](const CoreRecording& core) { return std::ranges::any_of(core.ops, meets); }) ||
         !find_seen_writes(recording).empty();
}

/// The largest power of two, up to `wanted`, by which those tiles can be split.
int64_t parts_for(const Recording& recording, const Jobs& jobs, int64_t wanted) {
  int64_t steps = 1;
  for (const CoreRecording& core : recording.cores) steps += std::ssize(core.steps);
  const int64_t most = std::min({wanted, jobs.most_parts(), std::max<int64_t>(2, kMostSplitSteps / steps)});
  return static_cast<int64_t>(std::bit_floor(static_cast<uint64_t>(most)));
}

class BlockAdviser {
 public:
  explicit BlockAdviser(Adviser& adviser)
      : adviser_(adviser),
        launch_(adviser.recording()),
        working_(working_cycles(adviser.prediction())),
        dispatch_(dispatch_cycles(launch_, adviser.timing())) {}

  void run() {
    start_up_bound();
    idle_vector_cores();
    if (blocks_meet(launch_)) return;
    // Each of these asks for another way to share the work, so only one is given.
    if (!repeated_work() && !too_many_blocks() && !too_few_blocks() && !staggered_start()) uneven_work();
  }

 private:
  struct Best {
    int64_t blocks = 0;
    double saved = 0;
  };

  /// Halves the number from `most` down to `least`, until that saves less again.
  Best best_of(int64_t most, int64_t least, FunctionRef<Recording(int64_t)> edit) {
    Best best;
    for (int64_t number = most; number >= least; number /= 2) {
      Recording edited = edit(number);
      const int64_t blocks = edited.blocks;
      const double saved = adviser_.saved_by(std::move(edited));
      if (best.blocks != 0 && saved <= best.saved) break;
      best = {blocks, saved};
      if (!adviser_.matters(dispatch_ * blocks / 2)) break;  // Fewer blocks could only start sooner.
    }
    return best;
  }

  const Jobs& jobs() { return jobs_ ? *jobs_ : jobs_.emplace(launch_); }

  bool report(std::string_view code, double saved, std::string message, std::string hint) {
    return adviser_.report({code, launch_.where, std::move(message), std::move(hint), saved});
  }

  void start_up_bound() {
    const double start_up = adviser_.prediction().totals.overhead_cycles + adviser_.timing().block_start_cycles;
    if (start_up < adviser_.total() / 2) return;
    report("start-up-bound", start_up, cat("launching takes ", percent(start_up / adviser_.total()), " of the time"),
           "do this work inside the launch before it or after it");
  }

  void idle_vector_cores() {
    if (launch_.mix.cubes == 0 || launch_.mix.vectors != 1 ||
        launch_.chip->vector_cores() < 2 * launch_.chip->cube_cores)
      return;
    double busy = 0;
    for (const CoreTimes& core : adviser_.prediction().cores)
      busy = std::max(busy, core.busy[static_cast<int>(Pipe::V)]);
    if (!adviser_.matters(busy / 2)) return;
    const double saved = adviser_.saved_by(
        [](CoreRecording& core) { scale(core, [](const Op& op) { return op.pipe == Pipe::V ? 0.5 : 1; }); });
    report("idle-vector-cores", saved,
           cat("each block uses one of its two vector cores, whose arithmetic takes ", percent(busy / adviser_.total()),
               " of the time"),
           adviser_.is_compiler_scheduled()
               ? "pass cv_ratio=2, and give each core half the rows with asc2.cv_strategy(asc2.DistribMode.SplitByM)"
               : "declare the kernel __mix__(1, 2), and give each core half of each tile by GetSubBlockIdx()");
  }

  bool repeated_work() {
    if (launch_.blocks == 1) return false;
    const std::vector<int64_t> blocks = distinct_blocks(launch_);
    if (std::ssize(blocks) == launch_.blocks) return false;
    const Recording distinct = with_only(launch_, blocks);
    const int64_t wanted = std::max<int64_t>(1, launch_.slots() / distinct.blocks);
    const Best best = best_of(parts_for(distinct, Jobs(distinct), wanted), 1,
                              [&](int64_t parts) { return split_tiles(distinct, parts); });
    const char* index = adviser_.is_compiler_scheduled() ? "asc2.block_idx()" : "GetBlockIdx()";
    report("repeated-work", best.saved,
           distinct.blocks == 1
               ? cat("all ", launch_.blocks, " blocks load the same data, and store to the same addresses")
               : cat(launch_.blocks - distinct.blocks, " of the ", launch_.blocks,
                     " blocks load the same data as another, and store to the same addresses"),
           best.blocks == distinct.blocks
               ? cat("launch only ", blocks_text(best.blocks))
               : cat("give each of ", best.blocks, " blocks its own part of the output, by ", index));
    return true;  // Sharing out repeated work in another way would not help.
  }

  bool too_many_blocks() {
    const int64_t capacity = launch_.capacity(), waves = ceil_div(launch_.blocks, capacity);
    const double restarts = (waves - 1) * adviser_.timing().block_start_cycles;
    if (launch_.blocks < 2 * capacity || !adviser_.matters(std::min(restarts, adviser_.above_bandwidth())))
      return false;
    if (jobs().count() == 0) return false;
    return report("too-many-blocks", adviser_.saved_by(jobs().dealt_to(capacity)),
                  cat(launch_.blocks, " blocks queue for ", capacity, " cores, and each pays for its own start"),
                  cat("launch ", capacity, " blocks, and loop over the tiles in each"));
  }

  bool too_few_blocks() {
    const int64_t blocks = launch_.blocks, capacity = launch_.capacity();
    const double spread = working_ * (capacity - blocks) / capacity;
    if (!adviser_.matters(std::min(spread, adviser_.above_bandwidth()))) return false;
    const int64_t count = jobs().count();
    if (count == 0) return false;
    const std::string message = cat("the launch uses ", blocks, " of ", capacity, " cores");
    // The fewest blocks among which the busiest has no more jobs than among that many.
    const auto fewest = [&](int64_t most) { return ceil_div(count, ceil_div(count, most)); };
    if (fewest(capacity) > blocks) {
      const Best best =
          best_of(std::min(count, capacity), blocks + 1, [&](int64_t most) { return jobs().dealt_to(fewest(most)); });
      if (report("idle-cores", best.saved, cat(message, " for ", count, " tiles of output"),
                 cat("share those tiles among ", best.blocks, " blocks"))) {
        return true;
      }
    }
    const Best best = best_of(parts_for(launch_, jobs(), capacity / blocks), 2,
                              [&](int64_t parts) { return split_tiles(launch_, parts); });
    return report(
        "idle-cores", best.saved, message,
        cat("cut each tile of the output into ", best.blocks / blocks, " parts, and launch ", best.blocks, " blocks"));
  }

  bool staggered_start() {
    const double stagger = dispatch_ * (launch_.slots() - 1);
    if (!adviser_.matters(stagger / 2) || stagger < working_ / 2 || jobs().count() == 0) return false;
    const Best best = best_of(launch_.slots() / 2, 1, [&](int64_t blocks) { return jobs().dealt_to(blocks); });
    return report("staggered-start", best.saved,
                  cat("the blocks start one after another, and the last waits for ",
                      percent(stagger / adviser_.total()), " of the time"),
                  cat("launch ", blocks_text(best.blocks), ", and loop over the tiles in each"));
  }

  void uneven_work() {
    // A cheap test first. It cannot tell uneven work from uneven waiting.
    double most = 0, sum = 0;
    const std::vector<CoreTimes>& cores = adviser_.prediction().cores;
    for (const CoreTimes& core : cores) most = std::max(most, core.active), sum += core.active;
    if (!adviser_.matters(std::min(most - sum / std::ssize(cores), adviser_.above_bandwidth()))) return;
    const double imbalance = jobs().imbalance();
    if (imbalance < kLeastImbalance) return;
    const int64_t slots = launch_.slots();
    const std::string message = cat("the busiest core has ", percent(imbalance - 1), " more work than the mean");
    if (report(
            "idle-cores", adviser_.saved_by(jobs().dealt_to(slots)), message,
            cat("share the ", jobs().count(), " tiles of output so that each of ", slots, " blocks has equal work")) ||
        jobs().most_parts() < 2) {
      return;
    }
    const Recording halved = split_tiles(launch_, 2);
    report("idle-cores", adviser_.saved_by(Jobs(halved).dealt_to(slots)), message,
           cat("halve the tiles, and share them evenly among ", slots, " blocks"));
  }

  Adviser& adviser_;
  const Recording& launch_;
  double working_, dispatch_;
  std::optional<Jobs> jobs_;
};

}  // namespace

void advise_on_blocks(Adviser& adviser) { BlockAdviser(adviser).run(); }

}  // namespace ascsim::timing
