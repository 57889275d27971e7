#pragma once

#include <memory>
#include <vector>

#include "timing/history.h"
#include "timing/recording_file.h"

namespace ascsim::timing {

/// The launches of a saved recording whose times were measured together, for fitting the parameters.
class Measurement {
 public:
  /// `chosen` counts from 0; if it is empty, the last launch is meant. `megahertz` is the clock that the card
  /// ran at, or 0 for the chip's usual one. Throws std::invalid_argument.
  Measurement(std::vector<SavedLaunch> launches, std::vector<int64_t> chosen, L2Mode mode, int megahertz);

  const Chip& chip() const { return *chip_; }

  /// Their microseconds, as a profile would predict them.
  double predict(const Timing& timing);
  /// Estimates `predict` cheaply, for parameters near those of its last call. It keeps L2's hits and misses as they
  /// were, and replays only a sample of a long launch.
  double estimate(const Timing& timing);

 private:
  struct Chosen {
    size_t launch;
    double cycles_per_sample = 0;  ///< 0 if it is short enough to be replayed whole.
  };

  std::vector<SavedLaunch> launches_;
  std::vector<Chosen> chosen_;
  L2Mode mode_;
  std::unique_ptr<Chip> chip_;
};

}  // namespace ascsim::timing
