#pragma once

#include <array>
#include <memory>
#include <vector>

#include "isa/operand.h"

/// Vector clocks. A core's time is the count of the instructions that it has issued.
namespace ascsim::check {

using Time = int64_t;

/// For each pipe of one core, the time up to which its work is done. `Pipe::All` has the time up to which work is
/// issued.
struct VectorClock {
  std::array<Time, isa::kPipeCount + 1> times{};

  Time& operator[](isa::Pipe pipe) { return times[static_cast<int>(pipe)]; }
  Time operator[](isa::Pipe pipe) const { return times[static_cast<int>(pipe)]; }

  void join(const VectorClock& other) {
    for (size_t i = 0; i < times.size(); ++i) times[i] = std::max(times[i], other.times[i]);
  }
  bool covers(const VectorClock& other) const;
};

struct CoreId {
  static constexpr int kSlots = 3;

  int32_t block = 0;
  int32_t slot = 0;  ///< 0 for the cube core, then the vector cores.

  auto operator<=>(const CoreId&) const = default;
};

/// The work of other cores that a pipe is ordered after. In most kernels there is none, and the pointer is null.
struct RemoteClocks {
  using CoreClocks = std::vector<std::pair<CoreId, VectorClock>>;  ///< Sorted.

  /// The block's own cores are kept apart, so that the many signals inside a block do not copy every core's clock.
  std::array<VectorClock, CoreId::kSlots> in_block{};
  std::shared_ptr<const CoreClocks> in_launch;
  /// The length of the longest chain of signals that led here. Work that is ordered after another core's has the
  /// greater depth.
  int64_t depth = 0;
};
using RemoteClocksPtr = std::shared_ptr<const RemoteClocks>;

RemoteClocksPtr join(const RemoteClocksPtr& a, const RemoteClocksPtr& b);

/// The clock of `core` in `remote`, which belongs to a core of `block`.
VectorClock clock_of(CoreId core, const RemoteClocksPtr& remote, int32_t block);

/// All the work that is sure to be done before a pipe's next instruction starts.
struct HappensBefore {
  VectorClock own;
  RemoteClocksPtr remote;

  void join(const HappensBefore& other) {
    own.join(other.own);
    if (other.remote != nullptr && other.remote != remote) remote = check::join(remote, other.remote);
  }

  /// The same work, as a signal from `sender` passes it on: to a core of its block, or to any core.
  RemoteClocksPtr for_block(CoreId sender) const;
  RemoteClocksPtr for_launch(CoreId sender) const;
};

}  // namespace ascsim::check
