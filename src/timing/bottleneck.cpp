#include "timing/bottleneck.h"

#include <functional>
#include <tuple>

namespace ascsim::timing {
namespace {

/// Shares of the working time from which a shared memory, or a pipe, explains that time.
constexpr double kSaturatedShare = 0.85, kDominantShare = 0.6;
/// A second pipe is mentioned if it is busy for this share of the first one's time.
constexpr double kCloseShare = 0.9;

std::string pipe_with_work(const PipeUse& use) { return cat(use.pipe->pipe, " (", use.pipe->work, ')'); }

}  // namespace

std::vector<PipeUse> pipe_uses(const Prediction& prediction) {
  std::vector<PipeUse> uses;
  for (const CorePipe& pipe : kCorePipes) {
    PipeUse use{&pipe};
    double busy = 0, active = 0;
    int cores = 0;
    for (const CoreTimes& core : prediction.cores) {
      if (core.kind != pipe.kind) continue;
      const double cycles = core.busy[static_cast<int>(pipe.pipe)];
      busy += cycles;
      active += core.active;
      ++cores;
      const std::pair here(cycles - (pipe.pipe == Pipe::S ? core.start_up : 0), cycles / core.active);
      std::tie(use.most_cycles, use.most_ratio) = std::max(here, std::pair(use.most_cycles, use.most_ratio));
    }
    if (cores == 0) continue;
    use.mean_cycles = busy / cores;
    use.ratio = busy / active;
    uses.push_back(use);
  }
  return uses;
}

double working_cycles(const Prediction& prediction) {
  double cycles = 0;
  for (const CoreTimes& core : prediction.cores) cycles = std::max(cycles, core.active - core.start_up);
  return cycles;
}

Bottleneck find_bottleneck(const Prediction& prediction) {
  const Totals& totals = prediction.totals;
  const double working = working_cycles(prediction);
  if (working <= totals.cycles / 2) {
    return {"start-up",
            cat("starting the launch and its blocks takes ", percent(1 - working / totals.cycles), " of the time")};
  }
  for (const auto& [memory, busy] : {std::pair("HBM", totals.hbm_cycles), std::pair("L2", totals.l2_cycles)}) {
    if (busy <= kSaturatedShare * working) continue;
    return {memory, cat(memory, " bandwidth, which all cores share, is in use ", percent(busy / totals.cycles),
                        " of the time")};
  }
  std::vector<PipeUse> uses = pipe_uses(prediction);
  std::ranges::stable_sort(uses, std::greater(), &PipeUse::most_cycles);
  const PipeUse &first = uses[0], &second = uses[1];
  if (first.most_cycles < kDominantShare * working) {
    return {"waiting", cat("the pipes wait for each other; the busiest, ", pipe_with_work(first), ", works ",
                           percent(first.most_ratio), " of the time")};
  }
  const bool is_close = second.most_cycles > kCloseShare * first.most_cycles;
  return {first.pipe->column,
          cat("pipe ", first.pipe->pipe, " works ", percent(first.most_ratio), " of the time on the busiest core",
              is_close ? cat(", with ", pipe_with_work(second), " close behind") : "")};
}

}  // namespace ascsim::timing
