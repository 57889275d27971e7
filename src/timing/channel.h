#pragma once

#include <algorithm>
#include <vector>

namespace ascsim::timing {

/// Bandwidth that all cores share. Reservations are only roughly in time order, so one may fill an earlier gap.
class Channel {
 public:
  /// Takes the first `cycles` that are free from `from` on. Returns when the last of them ends.
  double reserve(double from, double cycles) {
    if (cycles <= 0) return from;
    busy_cycles_ += cycles;
    if (!reserved_.empty() && reserved_.back().start <= from && from <= reserved_.back().end)
      return reserved_.back().end += cycles;  // The usual case when the channel is the limit.
    auto first = reserved_.end();
    while (first != reserved_.begin() && std::prev(first)->end >= from) --first;
    Interval joined{from, from};
    auto next = first;
    for (; next != reserved_.end() && next->start - joined.end < cycles; ++next) {
      cycles -= std::max(0.0, next->start - joined.end);
      joined = {std::min(joined.start, next->start), next->end};
    }
    joined.end += cycles;
    reserved_.insert(reserved_.erase(first, next), joined);
    if (reserved_.size() == 2 * kRemembered) reserved_.erase(reserved_.begin(), reserved_.begin() + kRemembered);
    return joined.end;
  }

  double busy_cycles() const { return busy_cycles_; }

 private:
  static constexpr size_t kRemembered = 512;
  struct Interval {
    double start, end;
  };

  std::vector<Interval> reserved_;  ///< Disjoint, and in order.
  double busy_cycles_ = 0;
};

}  // namespace ascsim::timing
