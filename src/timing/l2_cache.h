#pragma once

#include <map>
#include <span>
#include <vector>

#include "timing/recording.h"

namespace ascsim::timing {

/// L2: fully associative, write-back, with LRU replacement. It starts empty, and may serve one launch after another.
/// Lines that were last used by the same transfer form a group, which is evicted as a whole. So an access costs only a
/// few additions.
class L2Cache {
 public:
  L2Cache(const Chip& chip, const Timing& timing);

  /// The transfers that follow are this launch's, and their times start again at 0.
  void begin_launch(const LaunchInfo& launch);
  /// Passes a transfer that starts at that time through the cache, and records in it how it was served.
  void serve(const Rows& rows, Transfer& transfer, double start);
  /// The lines that the last transfer missed are there from this time on.
  void arrive(double time);

 private:
  struct LineGroup {
    int32_t lines = 0, dirty_lines = 0;
    float requested = 0, arrival = 0;  ///< When its lines were fetched, if that was in this launch.
  };
  /// Host memory that one buffer or several overlapping ones cover.
  struct Span {
    uint64_t end = 0;
    std::vector<uint32_t> lines;  ///< For each: twice its group, plus 1 if it is dirty.
  };

  void add_span(uint64_t start, uint64_t end);
  void drop_empty_groups();
  void note_requests(const Rows& rows, Transfer& transfer) const;
  int64_t evict();

  int line_shift_;
  int64_t alignment_, capacity_;
  std::map<uint64_t, Span> spans_;            ///< Disjoint, by their start.
  std::vector<std::span<uint32_t>> buffers_;  ///< The lines of each of the launch's buffers.
  std::vector<LineGroup> groups_{1};          ///< Group 0 stands for lines that were never cached.
  uint32_t oldest_ = 1, first_of_launch_ = 1;
  int64_t resident_ = 0;
  bool has_missed_ = false;  ///< In the last transfer.
};

}  // namespace ascsim::timing
