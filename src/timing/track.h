#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace ascsim::timing {

/// An interval of a pipe's time, in cycles.
struct TimeSlice {
  double start, end;
  double busy;
  int32_t site;  ///< `kMerged` if it stands for many instructions.
};
inline constexpr int32_t kMerged = -1, kStartUp = -2;

/// One pipe's timeline. It keeps its first slices as they are. It merges the rest into a bounded number of coarser
/// slices, whose busy times still sum to the exact total.
class Track {
 public:
  explicit Track(int64_t exact_slices) : exact_slices_(exact_slices) {}

  void add(const TimeSlice& slice) {
    if (std::ssize(slices_) < exact_slices_ && slices_.size() + kAhead < slices_.capacity()) {
      // Hundreds of tracks grow in turn, which is too many for the host to see a pattern.
      __builtin_prefetch(slices_.data() + slices_.size() + kAhead, 1);
      return slices_.push_back(slice);
    }
    if (std::ssize(slices_) <= exact_slices_ || !merge(slices_.back(), slice)) append(slice);
  }

  const std::vector<TimeSlice>& slices() const { return slices_; }

 private:
  static constexpr int64_t kMaxMerged = 128, kMostReserved = 512;
  static constexpr size_t kAhead = 6;

  [[gnu::noinline]] void append(const TimeSlice& slice) {
    if (slices_.empty()) slices_.reserve(std::min(exact_slices_ + kMaxMerged + 1, kMostReserved));
    if (std::ssize(slices_) < exact_slices_) return slices_.push_back(slice);
    slices_.push_back({slice.start, slice.end, slice.busy, kMerged});
    while (std::ssize(slices_) > exact_slices_ + kMaxMerged) coarsen();
  }

  bool merge(TimeSlice& into, const TimeSlice& slice) const {
    if (slice.end - into.start > resolution_) return false;
    into.end = slice.end;
    into.busy += slice.busy;
    return true;
  }

  void coarsen() {
    auto kept = slices_.begin() + exact_slices_;
    resolution_ = std::max(2 * resolution_, 2 * (slices_.back().end - kept->start) / kMaxMerged);
    for (auto next = kept + 1; next != slices_.end(); ++next) {
      if (!merge(*kept, *next)) *++kept = *next;
    }
    slices_.erase(kept + 1, slices_.end());
  }

  int64_t exact_slices_;
  double resolution_ = 0;
  std::vector<TimeSlice> slices_;
};

}  // namespace ascsim::timing
