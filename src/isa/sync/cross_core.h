#pragma once

#include "isa/sync/events.h"

namespace ascsim::isa {

inline constexpr int kCrossCoreIds = 16;

/// More cross-core signals than this on one id, not yet waited for, hang the chip.
inline constexpr int kMaxPendingSignals = 15;

/// `SyncAll` uses the cross-core ids from this one on.
inline constexpr int kFirstSyncAllId = 11;

/// The values are the vendor's mode numbers.
enum class CrossCoreMode : uint8_t { AllOfKind = 0, VectorPair = 1, CubeAndVectors = 2, CubeAndOneVector = 4 };

inline void check_cross_core(CrossCoreMode mode, int64_t id, Target target) {
  const bool picks_a_vector_core = mode == CrossCoreMode::CubeAndOneVector;
  if (picks_a_vector_core) require(target, cap::kSignalToOneVectorCore);
  require_id(id, picks_a_vector_core && target.kind == CoreKind::Cube ? 2 * kCrossCoreIds : kCrossCoreIds);
}

}  // namespace ascsim::isa
