#pragma once

#include <functional>

#include "machine/observer.h"
#include "timing/recording.h"

namespace ascsim::timing {

using RecordingSink = std::function<void(Recording&)>;

/// Records a launch, and hands it to `sink` if it ends without a fault.
std::unique_ptr<LaunchObserver> record(const Launch& launch, RecordingSink sink);

/// Records every launch.
class RecordingObserver final : public Observer {
 public:
  explicit RecordingObserver(RecordingSink sink) : sink_(std::move(sink)) {}

  std::unique_ptr<LaunchObserver> begin_launch(const Launch& launch) override { return record(launch, sink_); }
  bool counts_scalar_work() const override { return true; }

 private:
  RecordingSink sink_;
};

}  // namespace ascsim::timing
