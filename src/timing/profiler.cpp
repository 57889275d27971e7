#include "timing/profiler.h"

#include <map>

#include "timing/recorder.h"

namespace ascsim::timing {

class Profiler::LaunchProfiler final : public LaunchObserver {
 public:
  LaunchProfiler(Profiler& profiler, const Launch& launch)
      : profiler_(profiler), launch_(launch), timing_(timing_of(launch.chip->arch())) {
    recording_ = {
        {std::string(launch.kernel), launch.where, launch.properties, launch.chip, launch.blocks, launch.mix}};
    add_new_buffers();
    recording_.tiles.assign(launch.tiles.begin(), launch.tiles.end());
    recording_.cores.resize(launch.blocks * recording_.cores_per_block());
  }

  std::unique_ptr<CoreObserver> begin_core(const Core& core) override { return record(core, timing_, recording_); }

  void finish() override {
    add_new_buffers();
    std::unique_lock lock(profiler_.mutex_);
    const bool keeps_timeline = profiler_.keep_ == Keep::Report && profiler_.slices_ < kMaxSlices;
    lock.unlock();

    Entry entry{predict(recording_, timing_, keeps_timeline ? kExactSlicesPerLaunch : 0)};
    if (profiler_.keep_ == Keep::Report) entry.prediction.advice = advise(entry.prediction, recording_, timing_);
    if (profiler_.keep_ == Keep::Recording) entry.recording = std::make_shared<Recording>(std::move(recording_));

    if (profiler_.sink_) profiler_.sink_(entry.prediction);

    lock.lock();
    profiler_.cycles_ += entry.prediction.totals.cycles;
    profiler_.slices_ += entry.prediction.slices();
    if (profiler_.keep_ == Keep::Cycles || profiler_.sink_) return;
    profiler_.entries_.push_back(std::make_shared<Entry>(std::move(entry)));
  }

 private:
  /// A launch starts with its arguments, and gains each device allocation that a kernel points into.
  void add_new_buffers() {
    for (size_t index = recording_.buffers.size(); index < launch_.buffers.size(); ++index) {
      const GlobalBuffer& buffer = launch_.buffers[index];
      recording_.buffers.push_back({buffer.bytes, aliases_.emplace(buffer.data, index).first->second});
    }
  }

  Profiler& profiler_;
  const Launch& launch_;
  std::map<const std::byte*, int32_t> aliases_;
  const Timing& timing_;
  Recording recording_;
};

std::unique_ptr<LaunchObserver> Profiler::begin_launch(const Launch& launch) {
  return std::make_unique<LaunchProfiler>(*this, launch);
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
