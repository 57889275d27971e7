#pragma once

#include <optional>
#include <set>
#include <string>

#include "timing/replay.h"

namespace ascsim::timing {

/// What a launch finds in the chip's caches.
enum class L2Mode : uint8_t {
  Carry,  ///< What the launches before it have left.
  Cold,   ///< Nothing.
  Warm,   ///< What it would leave itself: the steady state of repeating it.
};

/// Replays one launch after another, and keeps what each leaves in the chip.
class History {
 public:
  explicit History(L2Mode mode) : mode_(mode) {}

  /// Prices and replays the next launch.
  Totals add(Recording& recording, const Timing& timing, ReplayListener* listener = nullptr);

 private:
  L2Mode mode_;
  const Chip* chip_ = nullptr;
  std::optional<L2Cache> l2_;
  std::set<std::string> kernels_;
  std::string last_kernel_;
};

}  // namespace ascsim::timing
