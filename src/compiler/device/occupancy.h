#pragma once

#include <cstdint>
#include <vector>

namespace ascsim::device {

/// From one statement to another, both included.
struct Interval {
  int first = 0, last = 0;
  bool holds(int time) const { return first <= time && time <= last; }
};

/// Which bytes of a memory are taken at which times. It is a segment tree over time whose nodes keep merged byte
/// ranges, so a call costs about the logarithm of the kernel's length, however many buffers are alive.
class Occupancy {
 public:
  explicit Occupancy(int times);

  /// The lowest address from which that many bytes are free for the whole interval.
  int64_t lowest_gap(Interval when, int64_t bytes) const;
  void take(Interval when, int64_t start, int64_t bytes);

 private:
  struct Range {
    int64_t start, end;
  };
  /// Both lists are sorted, and the ranges in each do not touch.
  struct Node {
    std::vector<Range> always, ever;  ///< Taken for all of the node's times; and for any of them, here or below.
  };

  /// Calls `visit` with the highest nodes that lie within the interval, and with those above them.
  void for_each_node(Interval when, const auto& visit, int node, Interval span) const;
  static void add(std::vector<Range>& ranges, Range added);

  Interval all_;
  std::vector<Node> nodes_;
};

}  // namespace ascsim::device
