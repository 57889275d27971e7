#pragma once

#include "timing/history.h"
#include "timing/track.h"

namespace ascsim::timing {

/// One call on one line of the kernel, over all cores. Times are in cycles.
struct Site {
  SourceLocation where;
  std::string_view call;
  Pipe pipe;
  CoreKind kind;
  bool is_routine = false;  ///< A library routine: its steps on this pipe count as one call.
  Action action = Action::Work;
  int64_t count = 0, gm_bytes = 0;
  double busy = 0, stall = 0, scalar = 0;

  // What advice looks for.
  double conflict_cycles = 0, unaligned_bytes = 0;
  int64_t short_count = 0;
};

/// One core of the chip, over all the blocks that it ran.
struct CoreTimes {
  CoreKind kind;
  int64_t blocks = 0;
  double active = 0, start_up = 0;
  std::array<double, isa::kPipeCount> busy{};
  std::vector<Track> tracks;  ///< One for each pipe, or none.
};

struct TimedAccess {
  LocalAccess access;
  int core;
  int32_t site;
  double start, end;
};

struct Advice {
  std::string_view code;
  SourceLocation where;
  std::string message, hint;
  double cycles;  ///< What its edit saves.
};

/// A launch, as the chip would run it.
struct Prediction {
  LaunchInfo launch;
  Totals totals;
  int64_t instructions = 0;
  std::vector<Site> sites;
  std::vector<CoreTimes> cores;
  std::array<int64_t, kMemoryCount> bytes_used{};
  /// For each kind of core: its arithmetic operations, and the cycles that they would take at its peak rate.
  std::array<int64_t, 2> operations{};
  std::array<double, 2> peak_cycles{};
  int64_t bytes_read = 0, bytes_written = 0;
  std::vector<TimedAccess> accesses;
  bool has_all_accesses = true;
  std::vector<Advice> advice;

  double microseconds(double cycles) const { return cycles / launch.chip->megahertz; }
  int64_t slices() const;
};

/// The timeline keeps about `exact_slices` instructions one by one. With 0 there is no timeline and no memory map.
Prediction predict(Recording& recording, const Timing& timing, History& history, int64_t exact_slices);

/// The patterns that cost the launch a twentieth of its time or more, the most costly first.
std::vector<Advice> advise(const Prediction& prediction, Recording& recording, const Timing& timing);

}  // namespace ascsim::timing
