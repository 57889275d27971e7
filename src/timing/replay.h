#pragma once

#include "timing/l2_cache.h"
#include "timing/recording.h"

namespace ascsim::timing {

/// What a step did to its pipe, in cycles from the first block's dispatch.
struct StepTimes {
  double start = 0, end = 0;
  double busy = 0;                           ///< The part of that time in which the pipe was not already busy.
  double stall = 0;                          ///< How long a wait stalled the pipe.
  double scalar_start = 0, scalar_busy = 0;  ///< The scalar unit's work to get there and issue it.
};

/// Is told of each step of a replay. `core` is a core of the chip, counted slot by slot, and `run` indexes
/// `Recording::cores`.
class ReplayListener {
 public:
  virtual void begin(int core, int64_t run, double start, double end_of_start_up) = 0;
  virtual void step(int core, size_t index, const Op& op, const StepTimes& times) = 0;
  virtual void end(int core, double time) = 0;

 protected:
  ~ReplayListener() = default;
};

struct Totals {
  double cycles = 0;  ///< The whole launch, with its overhead.
  double overhead_cycles = 0;
  double l2_cycles = 0, hbm_cycles = 0, hbm_bytes = 0;
  double hbm_rate = 0;  ///< In bytes per cycle.
};

/// What each further block of the first wave adds to the start of the last.
double dispatch_cycles(const LaunchInfo& launch, const Timing& timing);

/// Replays all cores of a priced recording together, and records in each transfer how `l2` served it.
Totals replay(Recording& recording, const Timing& timing, L2Cache& l2, ReplayListener* listener);

/// Replays it again, with L2's hits and misses as `replay` found them. Returns the cycles.
double replay_again(Recording& recording, const Timing& timing);

/// As `replay_again`, but it stops after that many steps. Returns the cycles that the second half of them took, summed
/// over the cores. For a long launch that is a cheap measure of how its time changes with the parameters.
double replay_sample(Recording& recording, const Timing& timing, int64_t steps);

}  // namespace ascsim::timing
