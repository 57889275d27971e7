#pragma once

#include "isa/footprint.h"

namespace ascsim::isa {

inline constexpr int kEventIds = 8;
inline constexpr int kCrossCoreIds = 16;

/// More cross-core signals than this on one id, not yet waited for, hang the chip.
inline constexpr int kMaxPendingSignals = 15;
/// `SyncAll` takes the cross-core ids from this one on.
inline constexpr int kFirstSyncAllId = 11;

constexpr bool has_pipe(CoreKind kind, Pipe pipe) {
  using enum Pipe;
  return (kind == CoreKind::Vector ? EnumSet{S, V, Mte2, Mte3} : EnumSet{S, M, Mte1, Mte2, Mte3, Fix}).contains(pipe);
}

/// Whether that kind of core has flags from one pipe to the other. Both generations have the same.
constexpr bool has_event(CoreKind kind, Pipe from, Pipe to) {
  if (from == to || !has_pipe(kind, from) || !has_pipe(kind, to)) return false;
  const EnumSet pair{from, to};
  return kind == CoreKind::Vector || (!pair.contains(Pipe::S) && pair != EnumSet{Pipe::M, Pipe::Mte3});
}

/// `SetFlag`.
struct SetFlag {
  Pipe from, to;
  Field id = 0;
};

/// `WaitFlag`.
struct WaitFlag {
  Pipe from, to;
  Field id = 0;
};

/// `PipeBarrier`.
struct Barrier {
  Pipe on = Pipe::All;
};

inline constexpr int kMutexIds = 32;

/// `Mutex::Lock` and `Mutex::Unlock` (950). A lock holds its pipe back until the last unlock of that id has run.
struct MutexOp {
  Pipe on;
  Field id = 0;
  bool locks = true;
};

/// The values are the vendor's mode numbers.
enum class CrossCoreMode : uint8_t { AllOfKind = 0, VectorPair = 1, CubeAndVectors = 2, CubeAndOneVector = 4 };

/// `CrossCoreSetFlag`: signals once earlier work on `after` is done.
struct CrossCoreSet {
  CrossCoreMode mode = CrossCoreMode::CubeAndVectors;
  Pipe after;
  Field id = 0;
};

/// `CrossCoreWaitFlag`. The 950 holds back only `before`; A2 stops all further issue.
struct CrossCoreWait {
  CrossCoreMode mode = CrossCoreMode::CubeAndVectors;
  Pipe before = Pipe::S;
  Field id = 0;
};

}  // namespace ascsim::isa
