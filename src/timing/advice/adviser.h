#pragma once

#include "timing/advice/edits.h"
#include "timing/bottleneck.h"

/// A cheap test finds each slow pattern. The edit that its hint asks for is then made in a copy of the recording, and
/// the saving is what a replay of that copy saves. What cannot be replayed is not advised.
namespace ascsim::timing {

/// One launch, and the advice that has been found for it. Times are in cycles.
class Adviser {
 public:
  Adviser(const Prediction& prediction, const Recording& recording, const Timing& timing);

  const Prediction& prediction() const { return prediction_; }
  const Recording& recording() const { return recording_; }
  const Timing& timing() const { return timing_; }
  /// Whether our compiler placed the buffers and the flags, so that hints must speak of loops and tiles.
  bool is_compiler_scheduled() const { return recording_.properties.is_compiler_scheduled; }

  double total() const { return prediction_.totals.cycles; }
  /// Whether a saving is worth the user's time.
  bool matters(double cycles) const { return cycles >= kLeastSaving * total(); }
  /// What an edit can save at most, unless it moves fewer bytes.
  double above_bandwidth() const;
  /// What more overlap can save at most.
  double above_busiest_pipe() const;

  /// A sum over all the cores of that site, as a mean.
  double per_core(const Site& site, double sum) const { return sum / cores_[static_cast<int>(site.kind)]; }
  int64_t per_block(const Site& site) const;
  /// Whether it is in a main loop.
  bool is_often(const Site& site) const { return per_block(site) >= 4; }
  /// The user's own calls for which `cycles_of` is not 0, the largest first. Empty if together they do not matter.
  std::vector<const Site*> heaviest(FunctionRef<double(const Site&)> cycles_of) const;

  /// 0 if the edited cores cannot run to their end.
  double saved_by(Recording edited) const;
  /// With that edit in every core.
  double saved_by(FunctionRef<void(CoreRecording&)> edit) const;

  /// Returns false, and drops the advice, if its saving does not matter.
  bool report(Advice advice);
  bool has_advice_at(SourceLocation where) const;
  std::vector<Advice> take_advice();

 private:
  static constexpr double kLeastSaving = 0.05;

  const Prediction& prediction_;
  const Recording& recording_;
  const Timing& timing_;
  int64_t cores_[2] = {};
  std::vector<Advice> advice_;
};

/// Such as " (also at lines 7 and 9)", for the sites after the first. Empty if they are all on its line.
std::string other_lines(std::span<const Site* const> sites);

/// How the work is shared among blocks and cores.
void advise_on_blocks(Adviser& adviser);
/// What keeps the pipes from working at once.
void advise_on_overlap(Adviser& adviser);
/// Calls that are too small, too slow or badly placed.
void advise_on_calls(Adviser& adviser);

}  // namespace ascsim::timing
