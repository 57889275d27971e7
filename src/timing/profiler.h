#pragma once

#include <functional>
#include <mutex>

#include "machine/observer.h"
#include "timing/prediction.h"

namespace ascsim::timing {

/// Predicts how long each launch would take on its chip. A launch that faults has no prediction.
class Profiler final : public Observer {
 public:
  enum class Keep : uint8_t {
    Cycles,     ///< Only the sum over all launches.
    Figures,    ///< Each launch's figures.
    Report,     ///< Those, with advice and a timeline.
    Recording,  ///< The figures, and what is needed to replay the launch.
  };

  /// A launch's timeline keeps about this many slices one by one, and merges the rest.
  static constexpr int64_t kExactSlicesPerLaunch = 60'000;
  /// Once the timelines hold this many slices, later launches get none.
  static constexpr int64_t kMaxSlices = 240'000;

  struct Entry {
    Prediction prediction;
    std::shared_ptr<Recording> recording;
  };

  /// With a `sink`, each prediction goes there when its launch ends, and is not stored.
  explicit Profiler(Keep keep = Keep::Report, std::function<void(const Prediction&)> sink = {})
      : keep_(keep), sink_(std::move(sink)) {}

  std::unique_ptr<LaunchObserver> begin_launch(const Launch& launch) override;

  /// The sum over all launches so far.
  double cycles() const;
  size_t size() const;
  std::shared_ptr<const Entry> at(size_t index) const;

 private:
  class LaunchProfiler;

  Keep keep_;
  std::function<void(const Prediction&)> sink_;
  mutable std::mutex mutex_;
  double cycles_ = 0;
  int64_t slices_ = 0;
  std::vector<std::shared_ptr<const Entry>> entries_;
};

}  // namespace ascsim::timing
