#include "timing/history.h"

#include <utility>

#include "timing/pricing.h"
#include "timing/sharing.h"

namespace ascsim::timing {

Totals History::add(Recording& recording, const Timing& timing, ReplayListener* listener) {
  if (std::exchange(chip_, recording.chip) != recording.chip || mode_ != L2Mode::Carry || !l2_) {
    l2_.emplace(*chip_, timing);
    kernels_.clear();
  }
  L2Cache& l2 = *l2_;
  const bool is_new = kernels_.insert(recording.kernel).second;
  const bool was_last = std::exchange(last_kernel_, recording.kernel) == recording.kernel;
  recording.start = mode_ == L2Mode::Warm ? Start::Repeat
                    : is_new              ? Start::Cold
                    : was_last            ? Start::Repeat
                                          : Start::Warm;
  price(recording, timing);
  find_sharers(recording);
  if (mode_ == L2Mode::Warm) replay(recording, timing, l2, nullptr);
  return replay(recording, timing, l2, listener);
}

}  // namespace ascsim::timing
