#pragma once

#include <functional>
#include <mutex>

#include "base/fork_safety.h"
#include "machine/observer.h"
#include "timing/prediction.h"

namespace ascsim::timing {

/// Predicts how long each launch would take on its chip. A launch that faults has no prediction.
class Profiler final : public Observer {
 public:
  enum class Keep : uint8_t {
    Cycles,   ///< Only the sum over all launches.
    Figures,  ///< Each launch's figures.
    Report,   ///< Those, with advice and a timeline.
  };

  /// A launch's timeline keeps about this many slices one by one, and merges the rest.
  static constexpr int64_t kExactSlicesPerLaunch = 60'000;
  /// Once the timelines hold this many slices, later launches get none,
  static constexpr int64_t kMaxSlices = 240'000;
  /// unless they are this many times slower than all that have one: a report opens on its slowest launch.
  static constexpr double kSlowerToKeep = 1.25;

  struct Entry {
    Prediction prediction;
  };

  /// With a `sink`, each prediction goes there when its launch ends, and is not stored.
  explicit Profiler(Keep keep = Keep::Report, L2Mode l2 = L2Mode::Carry,
                    std::function<void(const Prediction&)> sink = {})
      : keep_(keep), sink_(std::move(sink)), history_(l2) {}

  std::unique_ptr<LaunchObserver> begin_launch(const Launch& launch) override;
  bool counts_scalar_work() const override { return true; }

  /// The sum over all launches so far.
  double cycles() const;
  size_t size() const;
  std::shared_ptr<const Entry> at(size_t index) const;

 private:
  void add(Recording& recording);

  Keep keep_;
  std::function<void(const Prediction&)> sink_;
  mutable ForkSafeMutex mutex_;  ///< For the rest.
  History history_;
  double cycles_ = 0, slowest_kept_ = 0;
  int64_t slices_ = 0;
  std::vector<std::shared_ptr<const Entry>> entries_;
};

}  // namespace ascsim::timing
