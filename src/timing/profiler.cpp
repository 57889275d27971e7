#include "timing/profiler.h"

#include "timing/parameter_file.h"
#include "timing/recorder.h"

namespace ascsim::timing {

std::unique_ptr<LaunchObserver> Profiler::begin_launch(const Launch& launch) {
  return record(launch, [this](Recording& recording) { add(recording); });
}

void Profiler::add(Recording& recording) {
  const Timing& timing = timing_in_use(recording.chip->arch());
  std::unique_lock lock(mutex_);
  Entry entry{predict(recording, timing, history_, keep_ == Keep::Report ? kExactSlicesPerLaunch : 0)};
  const double microseconds = entry.prediction.microseconds(entry.prediction.totals.cycles);
  if (slices_ < kMaxSlices || microseconds > kSlowerToKeep * slowest_kept_) {
    slowest_kept_ = std::max(slowest_kept_, microseconds);
  } else {
    entry.prediction.accesses = std::vector<TimedAccess>();
    for (CoreTimes& core : entry.prediction.cores) core.tracks = std::vector<Track>();
  }
  lock.unlock();

  if (keep_ == Keep::Report) entry.prediction.advice = advise(entry.prediction, recording, timing);
  if (sink_) sink_(entry.prediction);

  lock.lock();
  cycles_ += entry.prediction.totals.cycles;
  slices_ += entry.prediction.slices();
  if (keep_ != Keep::Cycles && !sink_) entries_.push_back(std::make_shared<Entry>(std::move(entry)));
}

double Profiler::cycles() const {
  const std::scoped_lock lock(mutex_);
  return cycles_;
}

size_t Profiler::size() const {
  const std::scoped_lock lock(mutex_);
  return entries_.size();
}

std::shared_ptr<const Profiler::Entry> Profiler::at(size_t index) const {
  const std::scoped_lock lock(mutex_);
  return entries_.at(index);
}

}  // namespace ascsim::timing
