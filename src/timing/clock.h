#pragma once

#include <mutex>
#include <thread>

#include "machine/observer.h"
#include "timing/prediction.h"

namespace ascsim::timing {

/// Predicts how long each launch would take on its chip. A launch that faults has no prediction.
class Clock final : public Observer {
 public:
  /// What it keeps: the sum of all cycles; or the figures of each launch, alone, with advice and a timeline, or with
  /// what it takes to replay the launch.
  enum class Keep : uint8_t { Cycles, Figures, Report, Recording };

  /// Timelines are kept one instruction at a time up to about the first figure, and not at all past the second.
  static constexpr int64_t kExactSpansPerLaunch = 60'000, kSpansInAll = 240'000;

  struct Entry {
    Prediction prediction;
    std::shared_ptr<Recording> recording;
  };

  /// With a `thread`, it watches only the launches that that one starts.
  explicit Clock(Keep keep = Keep::Report, std::optional<std::thread::id> thread = {}) : keep_(keep), thread_(thread) {}

  std::unique_ptr<LaunchObserver> begin_launch(const Launch& launch) override;

  /// Of all launches so far.
  double cycles() const;
  size_t size() const;
  std::shared_ptr<const Entry> at(size_t index) const;
  /// Every launch's summary and timeline.
  std::string json() const;

 private:
  class OfLaunch;

  Keep keep_;
  std::optional<std::thread::id> thread_;
  mutable std::mutex mutex_;
  double cycles_ = 0;
  int64_t spans_ = 0;
  std::vector<std::shared_ptr<const Entry>> entries_;
};

}  // namespace ascsim::timing
