#include "compiler/device/occupancy.h"

#include <algorithm>
#include <bit>

namespace ascsim::device {

Occupancy::Occupancy(int times) : all_{0, times - 1}, nodes_(2 * std::bit_ceil(static_cast<size_t>(times))) {}

void Occupancy::for_each_node(Interval when, const auto& visit, int node, Interval span) const {
  const bool is_within = when.holds(span.first) && when.holds(span.last);
  visit(node, is_within);
  if (is_within) return;
  const int middle = (span.first + span.last) / 2;
  if (when.first <= middle) for_each_node(when, visit, 2 * node, {span.first, middle});
  if (when.last > middle) for_each_node(when, visit, 2 * node + 1, {middle + 1, span.last});
}

void Occupancy::add(std::vector<Range>& ranges, Range added) {
  const auto first = std::ranges::lower_bound(ranges, added.start, {}, &Range::end);
  const auto last = std::ranges::upper_bound(ranges, added.end, {}, &Range::start);
  if (first != last) added = {std::min(added.start, first->start), std::max(added.end, std::prev(last)->end)};
  ranges.insert(ranges.erase(first, last), added);
}

int64_t Occupancy::lowest_gap(Interval when, int64_t bytes) const {
  std::vector<Range> taken;
  const auto gather = [&](int node, bool is_within) {
    const std::vector<Range>& ranges = is_within ? nodes_[node].ever : nodes_[node].always;
    taken.insert(taken.end(), ranges.begin(), ranges.end());
  };
  for_each_node(when, gather, 1, all_);
  std::ranges::sort(taken, {}, &Range::start);
  int64_t start = 0;
  for (const Range& range : taken) {
    if (start + bytes <= range.start) break;
    start = std::max(start, range.end);
  }
  return start;
}

void Occupancy::take(Interval when, int64_t start, int64_t bytes) {
  const auto mark = [&](int node, bool is_within) {
    add(nodes_[node].ever, {start, start + bytes});
    if (is_within) add(nodes_[node].always, {start, start + bytes});
  };
  for_each_node(when, mark, 1, all_);
}

}  // namespace ascsim::device
