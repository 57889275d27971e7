#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

namespace ascsim::timing {

/// A cache of the scalar unit: 4-way set associative, with LRU replacement.
class LineCache {
 public:
  LineCache(double bytes, double line_bytes) : set_count_(static_cast<size_t>(bytes / line_bytes) / kWays) {}

  /// Brings the line in, and returns whether it was a hit.
  bool touch(uint64_t line) {
    if (sets_.empty()) sets_.resize(set_count_);
    Set& set = sets_[line % set_count_];
    const auto found = std::ranges::find(set, line + 1);
    const auto taken = found == set.end() ? found - 1 : found;
    std::shift_right(set.begin(), taken + 1, 1);
    set[0] = line + 1;
    return found != set.end();
  }

  void drop(uint64_t line) {
    if (!sets_.empty()) std::ranges::replace(sets_[line % set_count_], line + 1, 0);
  }
  void clear() { sets_.clear(); }

 private:
  static constexpr size_t kWays = 4;
  using Set = std::array<uint64_t, kWays>;  ///< Lines counted from 1, the latest first.

  size_t set_count_;
  std::vector<Set> sets_;
};

}  // namespace ascsim::timing
