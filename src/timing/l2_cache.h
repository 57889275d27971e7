#pragma once

#include <vector>

#include "timing/recording.h"

namespace ascsim::timing {

/// L2, empty at the start of a launch: fully associative, write-back, with LRU replacement. Lines that were last
/// used by the same transfer form a group, which is evicted as a whole. So an access costs only a few additions.
class L2Cache {
 public:
  L2Cache(const Recording& recording, const Timing& timing);

  /// Passes the transfer through the cache, and records its hits and evictions in it.
  void serve(const Rows& rows, Transfer& transfer);

 private:
  struct LineGroup {
    int32_t lines = 0, dirty_lines = 0;
  };

  void note_requests(const Rows& rows, Transfer& transfer) const;
  int64_t evict();

  const Recording& recording_;
  int line_shift_;
  int64_t alignment_, capacity_;
  /// For each line of each buffer: twice its group, plus 1 if it is dirty.
  std::vector<std::vector<uint32_t>> lines_;
  std::vector<LineGroup> groups_{1};  ///< LineGroup 0 stands for lines that were never cached.
  uint32_t oldest_ = 1;
  int64_t resident_ = 0;
};

}  // namespace ascsim::timing
