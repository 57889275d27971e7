#include "timing/clock.h"

#include <map>

#include "base/text.h"
#include "timing/recorder.h"

namespace ascsim::timing {

class Clock::OfLaunch final : public LaunchObserver {
 public:
  OfLaunch(Clock& clock, const Launch& launch) : clock_(clock), timing_(timing_of(launch.chip->arch())) {
    recording_ = {{std::string(launch.kernel), launch.where, launch.language, launch.chip, launch.blocks, launch.mix}};
    std::map<const std::byte*, int32_t> aliases;
    for (const GlobalBuffer& buffer : launch.buffers) {
      const int32_t alias = aliases.emplace(buffer.data, recording_.buffers.size()).first->second;
      recording_.buffers.push_back({buffer.bytes, alias});
    }
    recording_.tiles.assign(launch.tiles.begin(), launch.tiles.end());
    recording_.cores.resize(launch.blocks * recording_.cores_per_block());
  }

  std::unique_ptr<CoreObserver> begin_core(const Core& core) override { return record(core, timing_, recording_); }

  void finish() override {
    std::unique_lock lock(clock_.mutex_);
    const bool keeps_timeline = clock_.keep_ == Keep::Report && clock_.spans_ < kSpansInAll;
    lock.unlock();

    Entry entry{predict(recording_, timing_, keeps_timeline ? kExactSpansPerLaunch : 0)};
    if (clock_.keep_ == Keep::Report) entry.prediction.advice = advise(entry.prediction, recording_, timing_);
    if (clock_.keep_ == Keep::Recording) entry.recording = std::make_shared<Recording>(std::move(recording_));

    lock.lock();
    clock_.cycles_ += entry.prediction.totals.cycles;
    clock_.spans_ += entry.prediction.spans();
    if (clock_.keep_ != Keep::Cycles) clock_.entries_.push_back(std::make_shared<Entry>(std::move(entry)));
  }

 private:
  Clock& clock_;
  const Timing& timing_;
  Recording recording_;
};

std::unique_ptr<LaunchObserver> Clock::begin_launch(const Launch& launch) {
  if (thread_ && *thread_ != std::this_thread::get_id()) return nullptr;
  return std::make_unique<OfLaunch>(*this, launch);
}

double Clock::cycles() const {
  const std::scoped_lock lock(mutex_);
  return cycles_;
}

size_t Clock::size() const {
  const std::scoped_lock lock(mutex_);
  return entries_.size();
}

std::shared_ptr<const Clock::Entry> Clock::at(size_t index) const {
  const std::scoped_lock lock(mutex_);
  return entries_.at(index);
}

std::string Clock::json() const {
  std::vector<std::string> launches;
  for (size_t index = 0; index < size(); ++index) {
    const Prediction& prediction = at(index)->prediction;
    launches.push_back(
        cat(R"({"summary":)", summary_json(prediction), R"(,"timeline":)", timeline_json(prediction), '}'));
  }
  return cat(R"({"version":1,"launches":[)", join(launches, ","), "]}");
}

}  // namespace ascsim::timing
