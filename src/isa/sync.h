#pragma once

#include "isa/footprint.h"

namespace ascsim::isa {

inline constexpr int kEventIds = 8;
inline constexpr int kCrossCoreIds = 16;

/// Whether that kind of core has flags from one pipe to the other.
bool has_event(Arch arch, CoreKind kind, Pipe from, Pipe to);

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
