#pragma once

#include "isa/sync/events.h"

namespace ascsim::isa {

inline constexpr int kCrossCoreIds = 16;

/// More cross-core signals than this on one id, not yet waited for, hang the chip.
inline constexpr int kMaxPendingSignals = 15;

/// `SyncAll` uses the cross-core ids from this one on.
inline constexpr int kFirstSyncAllId = 11;

/// The values are the vendor's mode numbers, but for the last.
enum class CrossCoreMode : uint8_t {
  AllOfKind = 0,
  VectorPair = 1,
  CubeAndVectors = 2,
  CubeAndOneVector = 4,
  /// A message of a served `Matmul`. The run time carries it and does the waiting, so any number may be pending.
  Mailbox = 8,
};

/// In these modes a cube core adds `kCrossCoreIds` to an id to mean its second vector core.
constexpr bool picks_a_vector_core(CrossCoreMode mode) {
  return mode == CrossCoreMode::CubeAndOneVector || mode == CrossCoreMode::Mailbox;
}

inline void check_cross_core(CrossCoreMode mode, int64_t id, Target target) {
  if (mode == CrossCoreMode::CubeAndOneVector) require(target, cap::kSignalToOneVectorCore);
  require_id(id, picks_a_vector_core(mode) && target.kind == CoreKind::Cube ? 2 * kCrossCoreIds : kCrossCoreIds);
}

}  // namespace ascsim::isa
