#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace ascsim::timing {

/// A stretch of a pipe's time, in cycles.
struct Span {
  double start, end;
  double busy;
  int32_t site;  ///< `kMerged` if it stands for many instructions.
};
inline constexpr int32_t kMerged = -1, kStartUp = -2;

/// One pipe's timeline. It keeps its first spans as they are, and the rest merged, ever more coarsely, into a bounded
/// number that still add up to the exact busy time.
class Track {
 public:
  explicit Track(int64_t exact_spans) : exact_spans_(exact_spans) {}

  void add(const Span& span) {
    if (std::ssize(spans_) < exact_spans_) return spans_.push_back(span);
    if (std::ssize(spans_) > exact_spans_ && merge(spans_.back(), span)) return;
    spans_.push_back({span.start, span.end, span.busy, kMerged});
    while (std::ssize(spans_) > exact_spans_ + kMaxMerged) coarsen();
  }

  const std::vector<Span>& spans() const { return spans_; }

 private:
  static constexpr int64_t kMaxMerged = 128;

  bool merge(Span& into, const Span& span) const {
    if (span.end - into.start > resolution_) return false;
    into.end = span.end;
    into.busy += span.busy;
    return true;
  }

  void coarsen() {
    auto kept = spans_.begin() + exact_spans_;
    resolution_ = std::max(2 * resolution_, 2 * (spans_.back().end - kept->start) / kMaxMerged);
    for (auto next = kept + 1; next != spans_.end(); ++next) {
      if (!merge(*kept, *next)) *++kept = *next;
    }
    spans_.erase(kept + 1, spans_.end());
  }

  int64_t exact_spans_;
  double resolution_ = 0;
  std::vector<Span> spans_;
};

}  // namespace ascsim::timing
