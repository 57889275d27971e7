#include "machine/waiter.h"

#include <algorithm>
#include <functional>

namespace ascsim {

void PollDetector::allow_skips() {
  skippable_ = std::min(interval_ - steps_, kReadsInOneTurn - 1 - steps_ % kReadsInOneTurn);
  steps_ += skippable_;
}

bool PollDetector::note_read(const std::byte* data, int64_t bytes, bool past_cache) {
  if (skip_read(data)) return false;
  if (data != anchor_) {
    const bool is_due = ++steps_ % kReadsInOneTurn == 0;
    if (steps_ > interval_) {
      const int64_t interval = 2 * interval_ + 1;
      *this = {};
      anchor_ = data;
      interval_ = interval;
      steps_ = 0;
    }
    allow_skips();
    return is_due;
  }
  const size_t seen = std::hash<std::string_view>{}({reinterpret_cast<const char*>(data), static_cast<size_t>(bytes)});
  if (std::exchange(seen_, seen) != seen) iterations_ = weight_ = 0;
  steps_ = 0;
  allow_skips();
  weight_ += std::exchange(has_flushed_, false) || past_cache ? 256 : 1;
  return ++iterations_ % 256 == 0;
}

}  // namespace ascsim
