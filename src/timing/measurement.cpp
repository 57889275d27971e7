#include "timing/measurement.h"

#include <stdexcept>

#include "base/text.h"
#include "timing/pricing.h"

namespace ascsim::timing {
namespace {

constexpr int64_t kSampleSteps = 40'000;

bool is_worth_sampling(const Recording& recording) {
  int64_t steps = 0;
  for (const CoreRecording& core : recording.cores) {
    steps += std::ssize(core.steps);
    // A sample could end before the step that has all the work of a SIMT region.
    if (std::ranges::count(core.ops, Resource::ThreadsEnd, &Op::resource) > 0) steps -= std::ssize(core.transfers);
  }
  return steps > 3 * kSampleSteps;
}

}  // namespace

Measurement::Measurement(std::vector<SavedLaunch> launches, std::vector<int64_t> chosen, L2Mode mode, int megahertz)
    : mode_(mode) {
  if (launches.empty()) throw std::invalid_argument("the recording has no launch");
  if (chosen.empty()) chosen.push_back(std::ssize(launches) - 1);
  for (const int64_t index : chosen) {
    if (index < 0 || index >= std::ssize(launches))
      throw std::invalid_argument(cat("the recording has launches 0 to ", launches.size() - 1, ", but not ", index));
  }
  const int64_t last = std::ranges::max(chosen);
  for (int64_t index = 0; index <= last; ++index) {
    const bool is_chosen = std::ranges::count(chosen, index) > 0;
    if (is_chosen) chosen_.push_back({launches_.size()});
    if (is_chosen || mode == L2Mode::Carry) launches_.push_back(std::move(launches[index]));
  }
  chip_ = std::make_unique<Chip>(*launches_.back().recording.chip);
  if (megahertz > 0) chip_->megahertz = megahertz;
  for (auto& [process, recording] : launches_) {
    if (recording.chip->name != chip_->name) throw std::invalid_argument("the launches ran on different chips");
    recording.chip = chip_.get();
  }
}

double Measurement::predict(const Timing& timing) {
  History history(mode_);
  double total = 0;
  auto next = chosen_.begin();
  for (size_t index = 0; index < launches_.size(); ++index) {
    auto& [process, recording] = launches_[index];
    if (index > 0 && process != launches_[index - 1].process) history = History(mode_);
    const double cycles = history.add(recording, timing).cycles;
    if (index != next->launch) continue;
    total += cycles;
    if (is_worth_sampling(recording)) next->cycles_per_sample = cycles / replay_sample(recording, timing, kSampleSteps);
    ++next;
  }
  return total / chip().megahertz;
}

double Measurement::estimate(const Timing& timing) {
  double total = 0;
  for (const auto& [launch, cycles_per_sample] : chosen_) {
    Recording& recording = launches_[launch].recording;
    price(recording, timing);
    total += cycles_per_sample == 0 ? replay_again(recording, timing)
                                    : cycles_per_sample * replay_sample(recording, timing, kSampleSteps);
  }
  return total / chip().megahertz;
}

}  // namespace ascsim::timing
