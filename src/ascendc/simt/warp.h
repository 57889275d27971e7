#pragma once

#include <array>

#include "ascendc/simt/threads.h"
#include "machine/thread_observer.h"

/// The arithmetic of warps and atomics. Values are bit patterns, with zeros above their dtype.
namespace ascsim::ascendc::simt {

using LaneValues = std::array<uint64_t, kWarpSize>;

/// What a shuffle reads from a lane that takes no part. The chip gives any value; this one is NaN in every float dtype.
inline constexpr uint64_t kInactiveLane = ~uint64_t{0};

inline uint64_t read_lane(const LaneValues& values, uint32_t lanes, int32_t source) {
  return (lanes >> source % kWarpSize & 1) != 0 ? values[source % kWarpSize] : kInactiveLane;
}

/// The result of a ballot or a reduction over those lanes.
uint64_t combine(WarpOp op, Dtype dtype, LaneValues values, uint32_t lanes);

/// What an atomic operation makes of one element.
uint64_t updated(AtomicOp op, Dtype dtype, uint64_t old, uint64_t value);

}  // namespace ascsim::ascendc::simt
