#pragma once

#include <vector>

#include "timing/recording.h"

namespace ascsim::timing {

/// L2, empty at the start of a launch: fully associative, write-back, and least recently used. The lines that one
/// transfer touched last age together and leave together, so a touch is a few additions and no list is kept.
class L2Cache {
 public:
  L2Cache(const Recording& recording, const Timing& timing);

  /// Passes the transfer through the cache, and notes in it what happened.
  void serve(const Rows& rows, Transfer& transfer);

 private:
  struct Cohort {
    int32_t lines = 0, dirty_lines = 0;
  };

  void note_requests(const Rows& rows, Transfer& transfer) const;
  int64_t evict();

  const Recording& recording_;
  int line_shift_;
  int64_t alignment_, capacity_;
  /// For each line of each buffer: twice its cohort, plus 1 if it is dirty.
  std::vector<std::vector<uint32_t>> lines_;
  std::vector<Cohort> cohorts_{1};  ///< Cohort 0 stands for lines that were never there.
  uint32_t oldest_ = 1;
  int64_t resident_ = 0;
};

}  // namespace ascsim::timing
