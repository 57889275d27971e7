#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <set>
#include <string>

#include "compiler/device/probes.h"

namespace ascsim::device {

/// What the blocks of one launch print. They run in any order, and their text comes out in block order.
class Output {
 public:
  void print(int64_t block, const std::string& text);
  void finish(int64_t block);

  /// Removes the text that nothing can come before any more: up to the lowest block that has not finished.
  std::string take_ready() { return take(false); }
  std::string take_all() { return take(true); }

  /// Is called at each probe, on the thread that runs its block.
  Debugger debugger;

 private:
  std::string take(bool all);

  std::mutex mutex_;
  std::map<int64_t, std::string> texts_;
  int64_t lowest_unfinished_ = 0;
  std::set<int64_t> finished_later_;
};

}  // namespace ascsim::device
