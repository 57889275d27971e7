#pragma once

#include <algorithm>
#include <vector>

namespace ascsim::timing {

/// Bandwidth that all cores share. Bookings come only roughly in order of time, so a late one may use an earlier gap.
class Channel {
 public:
  /// Takes the first `cycles` that are free from `from` on. Returns when the last of them ends.
  double book(double from, double cycles) {
    if (cycles <= 0) return from;
    busy_cycles_ += cycles;
    auto first = booked_.end();
    while (first != booked_.begin() && std::prev(first)->end >= from) --first;
    Interval joined{from, from};
    auto next = first;
    for (; next != booked_.end() && next->start - joined.end < cycles; ++next) {
      cycles -= std::max(0.0, next->start - joined.end);
      joined = {std::min(joined.start, next->start), next->end};
    }
    joined.end += cycles;
    booked_.insert(booked_.erase(first, next), joined);
    if (booked_.size() == 2 * kRemembered) booked_.erase(booked_.begin(), booked_.begin() + kRemembered);
    return joined.end;
  }

  double busy_cycles() const { return busy_cycles_; }

 private:
  static constexpr size_t kRemembered = 512;
  struct Interval {
    double start, end;
  };

  std::vector<Interval> booked_;  ///< Disjoint, and in order.
  double busy_cycles_ = 0;
};

}  // namespace ascsim::timing
