#pragma once

#include <unordered_map>
#include <vector>

#include "timing/recording.h"

/// How the cores of a launch meet in GM.
namespace ascsim::timing {

/// Fills in `Transfer::sharers`. Cores that run the same program stay in step, so their n-th transfers meet.
void find_sharers(Recording& recording);

/// For each read that may be a poll, the writes of other cores that it saw. Both are named by `Transfer::order`.
using SeenWrites = std::unordered_map<uint32_t, std::vector<uint32_t>>;
SeenWrites find_seen_writes(const Recording& recording);

}  // namespace ascsim::timing
